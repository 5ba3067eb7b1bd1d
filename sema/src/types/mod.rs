//! Interned types.
//!
//! A [`TypeId`] remembers the typedefs it was spelled with, for messages and kernel metadata, so
//! ids are equal only when the spellings are. [`Types::kind`] looks through typedefs, and
//! [`Types::same`] compares what they stand for.
//!
//! A [`QualType`] holds all the qualifiers that apply, also those that came with a typedef. An
//! array's qualifiers stand on the array and apply to its elements.

mod compatibility;
mod complex;
mod display;
mod extent;
mod layout;
mod qualifiers;
mod scalar;
mod tagged;

pub use amdcc_builtins::ImageKind;
pub use amdcc_syntax::ast::{Access, Arity, Cvr, FloatKind, IntKind, RecordKind};
pub use display::Spelled;
pub(crate) use extent::Extent;
pub use layout::{Align, Layout};
pub use qualifiers::{AddressSpace, QualType};
pub use scalar::{FloatFormat, Integer};
pub use tagged::{BitField, Enum, EnumId, Field, Record, RecordBody, RecordId, Typedef, TypedefId};

pub(crate) use layout::{FieldRequest, Packing};

use amdcc_syntax::Language;
use la_arena::Arena;
use rustc_hash::FxHashMap;

use crate::tree::VariableId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Int(IntKind),
    Float(FloatKind),
    Pointer(QualType),
    Array(TypeId, Length),
    Vector(Vector),
    Function(Signature),
    Record(RecordId),
    Enum(EnumId),
    Atomic(TypeId),
    Opaque(Opaque),
    /// Only [`Types::written`] gives this.
    Typedef(TypedefId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u64),
    Unknown,
    /// The unnamed `size_t` variable that was set when the array's declarator was reached.
    Variable(VariableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vector {
    pub element: TypeId,
    pub lanes: u32,
    pub flavor: VectorFlavor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorFlavor {
    /// `ext_vector_type`, which has swizzles and takes a scalar for all its lanes.
    OpenCl,
    /// `vector_size`
    Gnu,
}

/// Parameters have decayed and have no qualifiers of their own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: TypeId,
    pub parameters: Box<[TypeId]>,
    pub arity: Arity,
}

/// A built-in type whose values can be held and passed, but not looked into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opaque {
    /// C23's `nullptr_t`.
    NullPointer,
    BufferResource,
    /// Points to an image's descriptor, and takes as much room as that does.
    Texture,
    /// Stands for a barrier in local memory, and elsewhere is 16 plain bytes.
    NamedBarrier,
    Image(ImageKind, Access),
    Sampler,
    Event,
    DeviceEvent,
    Queue,
    ReserveId,
    /// With the type of its packets.
    Pipe(TypeId, Access),
    /// Points to a block's literal. With the type of a function that takes the block's arguments.
    Block(TypeId),
}

impl Opaque {
    /// Whether a value is only ever passed on: it is in no array, pointer or result, and no
    /// operator takes it.
    pub(crate) fn is_confined(self) -> bool {
        matches!(self, Opaque::Image(..) | Opaque::Sampler | Opaque::Pipe(..) | Opaque::Block(_))
    }
}

#[derive(Debug)]
pub struct Types {
    language: Language,
    entries: Vec<Entry>,
    ids: FxHashMap<Type, TypeId>,
    /// Each complex type, by the canonical type of its parts.
    complexes: FxHashMap<TypeId, TypeId>,
    pub(crate) transparent_unions: Vec<RecordId>,
    pub records: Arena<Record>,
    pub enums: Arena<Enum>,
    pub typedefs: Arena<Typedef>,
}

#[derive(Debug)]
struct Entry {
    written: Type,
    /// Without the outermost typedefs.
    bare: TypeId,
    /// Without any typedef.
    canonical: TypeId,
    extent: Extent,
}

impl TypeId {
    pub const VOID: TypeId = TypeId(0);
    pub const BOOL: TypeId = TypeId::int(IntKind::Bool);
    pub const CHAR: TypeId = TypeId::int(IntKind::Char);
    pub const INT: TypeId = TypeId::int(IntKind::Int);
    pub const UINT: TypeId = TypeId::int(IntKind::UnsignedInt);
    pub const SIZE: TypeId = TypeId::int(IntKind::UnsignedLong);
    pub(crate) const PTRDIFF: TypeId = TypeId::int(IntKind::Long);
    pub const FLOAT: TypeId = TypeId::float(FloatKind::Float);
    pub const DOUBLE: TypeId = TypeId::float(FloatKind::Double);

    pub const fn int(kind: IntKind) -> TypeId {
        TypeId(1 + scalar::FLOAT_KINDS.len() as u32 + scalar::int_index(kind))
    }

    pub(crate) fn precise(bits: u8, is_signed: bool) -> TypeId {
        TypeId::int(if is_signed { IntKind::Precise(bits) } else { IntKind::UnsignedPrecise(bits) })
    }

    pub const fn float(kind: FloatKind) -> TypeId {
        TypeId(1 + kind as u32)
    }

    /// Types are numbered densely, so a vector serves as a map from them.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Types {
    pub(crate) fn new(language: Language) -> Types {
        let mut types = Types {
            language,
            entries: Vec::with_capacity(512),
            ids: FxHashMap::with_capacity_and_hasher(256, Default::default()),
            complexes: FxHashMap::default(),
            transparent_unions: Vec::new(),
            records: Arena::new(),
            enums: Arena::new(),
            typedefs: Arena::new(),
        };
        // In the order that the constants of `TypeId` count on.
        for ty in std::iter::once(Type::Void).chain(scalar::FLOAT_KINDS.map(Type::Float)) {
            types.intern(ty);
        }
        types.entries.extend(scalar::int_kinds().map(|kind| {
            let id = TypeId::int(kind);
            Entry { written: Type::Int(kind), bare: id, canonical: id, extent: Extent::LEAF }
        }));
        types
    }

    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        if let Type::Int(kind) = ty {
            return TypeId::int(kind);
        }
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let (bare, canonical) = if let Type::Typedef(typedef) = ty {
            let target = &self.entries[self.typedefs[typedef].ty.id.index()];
            (Some(target.bare), Some(target.canonical))
        } else {
            let canonical = self.with_canonical_parts(&ty);
            (None, (canonical != ty).then(|| self.intern(canonical)))
        };
        let id = TypeId(self.entries.len() as u32);
        self.ids.insert(ty.clone(), id);
        self.entries.push(Entry {
            extent: self.extent_of_new(&ty),
            written: ty,
            bare: bare.unwrap_or(id),
            canonical: canonical.unwrap_or(id),
        });
        id
    }

    fn with_canonical_parts(&self, ty: &Type) -> Type {
        match *ty {
            Type::Pointer(pointee) => Type::Pointer(pointee.with_type(self.canonical(pointee.id))),
            Type::Array(element, length) => Type::Array(self.canonical(element), length),
            Type::Vector(vector) => {
                Type::Vector(Vector { element: self.canonical(vector.element), ..vector })
            }
            Type::Atomic(value) => Type::Atomic(self.canonical(value)),
            Type::Opaque(Opaque::Pipe(packet, access)) => {
                Type::Opaque(Opaque::Pipe(self.canonical(packet), access))
            }
            Type::Opaque(Opaque::Block(function)) => {
                Type::Opaque(Opaque::Block(self.canonical(function)))
            }
            Type::Function(ref signature) => Type::Function(Signature {
                result: self.canonical(signature.result),
                parameters: signature.parameters.iter().map(|&ty| self.canonical(ty)).collect(),
                arity: signature.arity,
            }),
            _ => ty.clone(),
        }
    }

    pub(crate) fn pointer_to(&mut self, pointee: QualType) -> TypeId {
        self.intern(Type::Pointer(pointee))
    }

    /// What `ty` is, whatever typedef names it.
    pub fn kind(&self, ty: TypeId) -> &Type {
        self.written(self.entries[ty.index()].bare)
    }

    /// `ty` as it was spelled.
    pub fn written(&self, ty: TypeId) -> &Type {
        &self.entries[ty.index()].written
    }

    pub fn canonical(&self, ty: TypeId) -> TypeId {
        self.entries[ty.index()].canonical
    }

    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        self.canonical(a) == self.canonical(b)
    }

    pub fn is_void(&self, ty: TypeId) -> bool {
        self.canonical(ty) == TypeId::VOID
    }

    pub fn is_bool(&self, ty: TypeId) -> bool {
        self.canonical(ty) == TypeId::BOOL
    }

    /// The kind of an integer type, or the one that underlies a complete enum.
    pub fn int_kind(&self, ty: TypeId) -> Option<IntKind> {
        match *self.kind(ty) {
            Type::Int(kind) => Some(kind),
            Type::Enum(id) => self.enums[id].underlying,
            _ => None,
        }
    }

    pub fn float_kind(&self, ty: TypeId) -> Option<FloatKind> {
        match *self.kind(ty) {
            Type::Float(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn is_integer(&self, ty: TypeId) -> bool {
        self.int_kind(ty).is_some()
    }

    pub fn is_float(&self, ty: TypeId) -> bool {
        self.float_kind(ty).is_some()
    }

    pub fn is_arithmetic(&self, ty: TypeId) -> bool {
        self.is_integer(ty) || self.is_float(ty)
    }

    pub fn is_scalar(&self, ty: TypeId) -> bool {
        self.is_arithmetic(ty) || self.is_pointer(ty)
    }

    pub(crate) fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), Type::Pointer(_))
    }

    pub(crate) fn is_atomic(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), Type::Atomic(_))
    }

    pub fn pointee(&self, ty: TypeId) -> Option<QualType> {
        match *self.kind(ty) {
            Type::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    pub fn vector(&self, ty: TypeId) -> Option<Vector> {
        match *self.kind(ty) {
            Type::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// The element of a vector, or any other type itself.
    pub fn lane(&self, ty: TypeId) -> TypeId {
        self.vector(ty).map_or(ty, |vector| vector.element)
    }

    /// 1 for anything but a vector.
    pub(crate) fn lane_count(&self, ty: TypeId) -> u32 {
        self.vector(ty).map_or(1, |vector| vector.lanes)
    }

    pub fn array(&self, ty: TypeId) -> Option<(TypeId, Length)> {
        match *self.kind(ty) {
            Type::Array(element, length) => Some((element, length)),
            _ => None,
        }
    }

    /// The element of the innermost array, or any other type itself.
    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Some((element, _)) = self.array(ty) {
            ty = element;
        }
        ty
    }

    /// Whether `ty` is an array of unknown length.
    pub(crate) fn lacks_length(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), Type::Array(_, Length::Unknown))
    }

    pub fn signature(&self, ty: TypeId) -> Option<&Signature> {
        match self.kind(ty) {
            Type::Function(signature) => Some(signature),
            _ => None,
        }
    }

    pub fn record(&self, ty: TypeId) -> Option<&Record> {
        match *self.kind(ty) {
            Type::Record(id) => Some(&self.records[id]),
            _ => None,
        }
    }

    pub fn is_union(&self, ty: TypeId) -> bool {
        self.record(ty).is_some_and(|record| record.kind == RecordKind::Union)
    }

    /// The first member of a `transparent_union`, as which it is passed.
    pub fn transparent_member(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            Type::Record(id) if self.transparent_unions.contains(id) => {
                Some(self.records[*id].fields()[0].ty.id)
            }
            _ => None,
        }
    }

    pub fn opaque(&self, ty: TypeId) -> Option<Opaque> {
        match *self.kind(ty) {
            Type::Opaque(opaque) => Some(opaque),
            _ => None,
        }
    }

    /// Whether `ty` holds no pointer whose null has a bit set.
    pub(crate) fn has_plain_nulls(&self, ty: TypeId) -> bool {
        match *self.kind(self.innermost(ty)) {
            Type::Pointer(pointee) => pointee.space.null_bits() == 0,
            Type::Atomic(value) => self.has_plain_nulls(value),
            Type::Record(id) => {
                self.records[id].fields().iter().all(|it| self.has_plain_nulls(it.ty.id))
            }
            _ => true,
        }
    }

    /// The function type of a block.
    pub fn block(&self, ty: TypeId) -> Option<TypeId> {
        match self.opaque(ty)? {
            Opaque::Block(function) => Some(function),
            _ => None,
        }
    }

    /// The type that an atomic holds, or any other type itself.
    pub fn without_atomic(&self, ty: TypeId) -> TypeId {
        match *self.kind(ty) {
            Type::Atomic(value) => value,
            _ => ty,
        }
    }

    /// Whether `ty` is an array whose size is known only at run time.
    pub fn is_variable_array(&self, ty: TypeId) -> bool {
        self.array(ty).is_some_and(|(element, length)| {
            matches!(length, Length::Variable(_)) || self.is_variable_array(element)
        })
    }

    /// Whether a variable-length array occurs anywhere in `ty` (C17 6.7.6p3).
    pub(crate) fn is_variably_modified(&self, ty: TypeId) -> bool {
        match *self.kind(ty) {
            Type::Array(_, Length::Variable(_)) => true,
            Type::Array(element, _) => self.is_variably_modified(element),
            Type::Pointer(pointee) => self.is_variably_modified(pointee.id),
            _ => false,
        }
    }
}
