//! C's types as DWARF's.

use amdcc_diagnostics::Span;
use amdcc_llvm::build::debug::{Declared, Encoding, Node, Space, Tag};
use amdcc_sema::types::{
    AddressSpace, Arity, Cvr, Enum, Field, IntKind, Length, Opaque, QualType, Record, RecordKind,
    Type, TypeId,
};

use super::Debugging;

impl<'ctx> Debugging<'_, 'ctx> {
    pub(super) fn qualified(&self, ty: QualType) -> Node<'ctx> {
        let tags = [
            (Cvr::RESTRICT, Tag::Restrict),
            (Cvr::VOLATILE, Tag::Volatile),
            (Cvr::CONST, Tag::Const),
        ];
        let present = tags.into_iter().filter(|&(qualifier, _)| ty.cvr.contains(qualifier));
        present.fold(self.ty(ty.id), |inner, (_, tag)| self.builder.qualified(tag, inner))
    }

    /// The result and the parameters. A last `void` stands for `...`.
    pub(super) fn signature(&self, function: TypeId) -> Vec<Node<'ctx>> {
        let Some(signature) = self.unit.types.signature(function) else { return Vec::new() };
        let more = (signature.arity == Arity::Variadic).then_some(&TypeId::VOID);
        let types = [&signature.result].into_iter().chain(&signature.parameters).chain(more);
        types.map(|&ty| self.ty(ty)).collect()
    }

    fn ty(&self, id: TypeId) -> Node<'ctx> {
        if let Some(&known) = self.types.borrow().get(&id) {
            return known;
        }
        let node = self.describe(id);
        self.types.borrow_mut().insert(id, node);
        node
    }

    fn describe(&self, id: TypeId) -> Node<'ctx> {
        let (types, builder, bits) = (&self.unit.types, &self.builder, self.bits(id));
        let basic = |encoding| builder.basic_type(&self.unit.spell(id).to_string(), bits, encoding);
        match *types.written(id) {
            Type::Void => Node::VOID,
            Type::Int(kind) => basic(self.encoding(kind)),
            Type::Float(_) => basic(Encoding::Float),
            Type::Pointer(pointee) => {
                builder.pointer(self.qualified(pointee), bits, space(pointee.space))
            }
            Type::Array(element, Length::Fixed(length)) => {
                builder.array(self.ty(element), Some(length), bits)
            }
            Type::Array(element, _) => builder.array(self.ty(element), None, 0),
            Type::Vector(vector) => builder.vector(self.ty(vector.element), vector.lanes, bits),
            Type::Function(_) => builder.function_type(&self.signature(id)),
            Type::Record(_) if let Some(part) = types.complex_part(id) => {
                basic(if types.is_float(part) {
                    Encoding::ComplexFloat
                } else {
                    Encoding::ComplexInteger
                })
            }
            Type::Record(record) => self.record(id, &types.records[record]),
            Type::Enum(enumeration) => self.enumeration(&types.enums[enumeration], bits),
            Type::Atomic(value) => builder.qualified(Tag::Atomic, self.ty(value)),
            Type::Opaque(opaque) => self.opaque(opaque, bits),
            Type::Typedef(typedef) => {
                let typedef = &types.typedefs[typedef];
                let at = self.declared(Some(typedef.name), typedef.span);
                builder.typedef(at, self.qualified(typedef.ty))
            }
        }
    }

    fn record(&self, id: TypeId, record: &Record) -> Node<'ctx> {
        let tag = if record.kind == RecordKind::Union { Tag::Union } else { Tag::Struct };
        let at = self.declared(record.tag, record.span);
        if record.body.is_none() {
            return self.builder.incomplete(tag, at);
        }
        self.builder.record(tag, at, self.bits(id), |own| {
            self.types.borrow_mut().insert(id, own);
            let fields = record.fields().iter().filter(|field| !field.is_padding());
            fields.map(|field| self.member(own, field)).collect()
        })
    }

    fn member(&self, scope: Node<'ctx>, field: &Field) -> Node<'ctx> {
        let at = Declared { scope, ..self.declared(field.name, field.span) };
        let (ty, offset) = (self.qualified(field.ty), 8 * field.offset);
        match field.bits {
            Some(bits) => {
                self.builder.bit_field(at, ty, offset + u64::from(bits.shift), bits.width.into())
            }
            None => self.builder.member(at, ty, offset, self.bits(field.ty.id)),
        }
    }

    fn enumeration(&self, enumeration: &Enum, bits: u64) -> Node<'ctx> {
        let at = self.declared(enumeration.tag, enumeration.span);
        let Some(underlying) = enumeration.underlying else {
            return self.builder.incomplete(Tag::Enum, at);
        };
        let values = (enumeration.enumerators.iter())
            .map(|&(name, value)| self.builder.enumerator(self.unit.names.name(name), value));
        self.builder.enumeration(
            at,
            bits,
            &Vec::from_iter(values),
            self.ty(TypeId::int(underlying)),
        )
    }

    /// A descriptor shows as its four words, and a handle as a pointer to what cannot be seen.
    fn opaque(&self, opaque: Opaque, bits: u64) -> Node<'ctx> {
        let at = Declared { name: opaque.name(), ..self.declared(None, Span::default()) };
        let contents = match opaque {
            Opaque::NullPointer => self.builder.pointer(Node::VOID, bits, Space::Generic),
            Opaque::BufferResource => self.builder.vector(self.ty(TypeId::UINT), 4, bits),
            _ => self.builder.pointer(self.builder.incomplete(Tag::Struct, at), 64, Space::Global),
        };
        self.builder.typedef(at, contents)
    }

    fn encoding(&self, kind: IntKind) -> Encoding {
        let integer = self.unit.types.integer_of(kind);
        match (integer.bits, integer.is_signed) {
            _ if kind == IntKind::Bool => Encoding::Boolean,
            (8, true) => Encoding::SignedChar,
            (8, false) => Encoding::UnsignedChar,
            (_, true) => Encoding::Signed,
            (_, false) => Encoding::Unsigned,
        }
    }

    fn bits(&self, ty: TypeId) -> u64 {
        self.unit.types.layout(ty).map_or(0, |layout| layout.size.saturating_mul(8))
    }
}

pub(super) fn space(space: AddressSpace) -> Space {
    match space.number() {
        0 => Space::Generic,
        3 => Space::Local,
        5 => Space::Private,
        _ => Space::Global,
    }
}
