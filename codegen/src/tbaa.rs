//! Type-based alias analysis: the metadata that says which accesses cannot overlap (C17 6.5p7).
//!
//! Nodes are identified by their contents, so these have clang's names and shapes. Otherwise the
//! accesses of a library that is linked in would seem unrelated to ours.

use std::cell::RefCell;

use amdcc_llvm::Context;
use amdcc_sema::tree::Unit;
use amdcc_sema::types::{IntKind, RecordKind, Type, TypeId};
use inkwell::values::{BasicMetadataValueEnum, MetadataValue};
use rustc_hash::FxHashMap;

use crate::types::has_flexible_array;

/// A larger copy is not split into its fields, so a list of them would not be read.
const LARGEST_DESCRIBED_COPY: u64 = 1024;

/// What an access through an address may overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Alias {
    /// Any object, as a union's member does.
    Any,
    /// Any object of the type that is accessed.
    Typed,
    /// Only this part of a struct.
    Field { record: TypeId, offset: u64 },
}

type Node<'ctx> = MetadataValue<'ctx>;

pub(crate) struct Tbaa<'a, 'ctx> {
    context: &'ctx Context,
    unit: &'a Unit,
    any: Node<'ctx>,
    tags: RefCell<FxHashMap<(Alias, TypeId), Node<'ctx>>>,
    structs: RefCell<FxHashMap<TypeId, Node<'ctx>>>,
}

impl Alias {
    /// For the field at `offset` of a `record` that is accessed as `self` says.
    pub fn field(self, unit: &Unit, record: TypeId, offset: u64) -> Alias {
        let is_union = unit.types.record(record).is_some_and(|it| it.kind == RecordKind::Union);
        match self {
            _ if is_union || may_alias(unit, record) || unit.types.is_complex(record) => Alias::Any,
            Alias::Any => Alias::Any,
            Alias::Typed => Alias::Field { record: unit.types.canonical(record), offset },
            Alias::Field { record, offset: outer } => {
                Alias::Field { record, offset: outer + offset }
            }
        }
    }

    /// For an element of an array, through which LLVM follows no path.
    pub fn element(self) -> Alias {
        if self == Alias::Any { Alias::Any } else { Alias::Typed }
    }
}

impl<'a, 'ctx> Tbaa<'a, 'ctx> {
    pub fn new(context: &'ctx Context, unit: &'a Unit) -> Self {
        let root = context.metadata_node(&[context.metadata_string("Simple C/C++ TBAA").into()]);
        let mut tbaa = Tbaa {
            context,
            unit,
            any: root,
            tags: RefCell::default(),
            structs: RefCell::default(),
        };
        tbaa.any = tbaa.named("omnipotent char", root);
        tbaa
    }

    /// The `!tbaa` of a load or store of a `ty`.
    pub fn tag(&self, alias: Alias, ty: TypeId) -> Node<'ctx> {
        *self.tags.borrow_mut().entry((alias, ty)).or_insert_with(|| {
            let is_exempt = alias == Alias::Any || may_alias(self.unit, ty);
            let accessed = if is_exempt { self.any } else { self.scalar(ty) };
            let (base, offset) = match alias {
                Alias::Field { record, offset } if !is_exempt && self.has_paths(record) => {
                    (self.member(record), offset)
                }
                _ => (accessed, 0),
            };
            self.context.metadata_node(&[base.into(), accessed.into(), self.number(offset)])
        })
    }

    /// The `!tbaa.struct` of a copy of a `ty`.
    pub fn copy_tag(&self, ty: TypeId) -> Option<Node<'ctx>> {
        self.unit.types.layout(ty).filter(|layout| layout.size <= LARGEST_DESCRIBED_COPY)?;
        let mut operands = Vec::new();
        self.list_fields(ty, 0, Alias::Typed, &mut operands)?;
        Some(self.context.metadata_node(&operands))
    }

    fn list_fields(
        &self,
        ty: TypeId,
        offset: u64,
        alias: Alias,
        operands: &mut Vec<BasicMetadataValueEnum<'ctx>>,
    ) -> Option<()> {
        let types = &self.unit.types;
        let size = types.layout(ty)?.size;
        match types.record(ty).filter(|it| it.kind == RecordKind::Struct && !it.is_complex) {
            _ if size == 0 => {}
            Some(record) => {
                let alias = if may_alias(self.unit, ty) { Alias::Any } else { alias };
                for field in record.fields() {
                    field.bits.is_none().then_some(())?;
                    self.list_fields(field.ty.id, offset + field.offset, alias, operands)?;
                }
            }
            None => operands.extend([
                self.number(offset),
                self.number(size),
                self.tag(alias, ty).into(),
            ]),
        }
        Some(())
    }

    fn has_paths(&self, ty: TypeId) -> bool {
        let types = &self.unit.types;
        types.record(ty).is_some_and(|record| record.kind == RecordKind::Struct)
            && !has_flexible_array(types, ty)
            && !types.is_complex(ty)
    }

    /// The node of a type as part of a struct, or as the start of a path.
    fn member(&self, ty: TypeId) -> Node<'ctx> {
        let Some(record) = self.unit.types.record(ty).filter(|_| self.has_paths(ty)) else {
            return if may_alias(self.unit, ty) { self.any } else { self.scalar(ty) };
        };
        if let Some(&known) = self.structs.borrow().get(&ty) {
            return known;
        }
        let name = record.tag.map_or("", |tag| self.unit.names.name(tag));
        let mut operands = vec![self.context.metadata_string(name).into()];
        for field in record.fields().iter().filter(|field| !field.is_padding()) {
            operands.extend([self.member(field.ty.id).into(), self.number(field.offset)]);
        }
        let node = self.context.metadata_node(&operands);
        self.structs.borrow_mut().insert(ty, node);
        node
    }

    fn scalar(&self, ty: TypeId) -> Node<'ctx> {
        match self.scalar_name(ty) {
            Some(name) => self.named(&name, self.any),
            None if self.unit.types.pointee(ty).is_some() => self.pointer(ty),
            None => self.any,
        }
    }

    /// An integer shares its name with its unsigned twin. Characters have none of their own.
    fn scalar_name(&self, ty: TypeId) -> Option<String> {
        use IntKind::*;
        let types = &self.unit.types;
        let named = match types.int_kind(ty) {
            Some(Char | SignedChar | UnsignedChar) => return None,
            Some(Bool) => TypeId::BOOL,
            Some(Short | UnsignedShort) => TypeId::int(Short),
            Some(Int | UnsignedInt) => TypeId::INT,
            Some(Long | UnsignedLong) => TypeId::int(Long),
            Some(LongLong | UnsignedLongLong) => TypeId::int(LongLong),
            Some(Int128 | UnsignedInt128) => TypeId::int(Int128),
            Some(Precise(bits) | UnsignedPrecise(bits)) => TypeId::int(Precise(bits)),
            None => TypeId::float(types.float_kind(ty)?),
        };
        Some(self.unit.spell(named).to_string())
    }

    /// `int **` is "p2 int", a kind of "any p2 pointer", which is a kind of "any pointer".
    fn pointer(&self, mut ty: TypeId) -> Node<'ctx> {
        let types = &self.unit.types;
        let (mut depth, mut parent) = (0, self.any);
        while let Some(pointee) = types.pointee(ty) {
            (ty, depth) = (types.innermost(pointee.id), depth + 1);
            parent = match depth {
                1 => self.named("any pointer", parent),
                _ => self.named(&format!("any p{depth} pointer"), parent),
            };
        }
        let target = match *types.kind(ty) {
            Type::Int(_) | Type::Float(_) => {
                self.scalar_name(ty).or(Some("omnipotent char".into()))
            }
            Type::Record(id) => types.records[id].tag.map(|tag| {
                let tag = self.unit.names.name(tag);
                format!("_ZTS{}{tag}", tag.len())
            }),
            _ => None,
        };
        target.map_or(parent, |target| self.named(&format!("p{depth} {target}"), parent))
    }

    fn named(&self, name: &str, parent: Node<'ctx>) -> Node<'ctx> {
        let name = self.context.metadata_string(name);
        self.context.metadata_node(&[name.into(), parent.into(), self.number(0)])
    }

    fn number(&self, value: u64) -> BasicMetadataValueEnum<'ctx> {
        self.context.i64_type().const_int(value, false).into()
    }
}

fn may_alias(unit: &Unit, ty: TypeId) -> bool {
    let Type::Typedef(id) = *unit.types.written(ty) else { return false };
    let typedef = &unit.types.typedefs[id];
    typedef.may_alias || may_alias(unit, typedef.ty.id)
}
