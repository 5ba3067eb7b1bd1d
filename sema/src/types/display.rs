//! Types as C spells them.

use std::fmt::{self, Write};

use amdcc_syntax::{Interner, Symbol};

use super::{
    AddressSpace, Arity, Cvr, FloatKind, IntKind, Length, Opaque, QualType, Signature, Type, Types,
    Vector, VectorFlavor,
};

/// A type as the user would write it, without the address spaces that OpenCL deduces.
pub struct Spelled<'a> {
    pub types: &'a Types,
    pub names: &'a Interner,
    pub ty: QualType,
}

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, self.without_private(), String::new())
    }
}

impl Spelled<'_> {
    /// Such as `int (*name)[4]`.
    pub fn declaring(&self, name: &str) -> String {
        fmt::from_fn(|f| self.write(f, self.without_private(), name.to_owned())).to_string()
    }

    fn without_private(&self) -> QualType {
        match self.ty.space {
            AddressSpace::Private => self.ty.in_space(AddressSpace::Unnamed),
            _ => self.ty,
        }
    }

    /// Writes a declaration of `declarator`, which grows from the name outwards, as a `ty`.
    fn write(&self, f: &mut fmt::Formatter<'_>, ty: QualType, declarator: String) -> fmt::Result {
        let grouped = || match declarator.starts_with(['*', '^']) {
            true => format!("({})", declarator.trim_end()),
            false => declarator.clone(),
        };
        match *self.types.written(ty.id) {
            Type::Pointer(pointee) => {
                self.write(f, pointee, format!("*{}{declarator}", qualifiers(ty)))
            }
            Type::Opaque(Opaque::Block(function)) => {
                self.write(f, function.into(), format!("^{}{declarator}", qualifiers(ty)))
            }
            Type::Array(element, length) => {
                let length = match length {
                    Length::Fixed(length) => length.to_string(),
                    Length::Unknown => String::new(),
                    Length::Variable(_) => "*".to_owned(),
                };
                self.write(f, ty.with_type(element), format!("{}[{length}]", grouped()))
            }
            Type::Function(ref signature) => {
                let declarator = format!("{}({})", grouped(), self.parameters(signature));
                self.write(f, signature.result.into(), declarator)
            }
            _ => {
                self.write_base(f, ty)?;
                match declarator.trim_end() {
                    brackets if brackets.is_empty() || brackets.starts_with('[') => {
                        f.write_str(brackets)
                    }
                    declarator => write!(f, " {declarator}"),
                }
            }
        }
    }

    fn write_base(&self, f: &mut fmt::Formatter<'_>, mut ty: QualType) -> fmt::Result {
        let written = self.types.written(ty.id);
        if let Type::Typedef(id) = *written {
            let implied = self.types.typedefs[id].ty;
            ty.cvr -= implied.cvr;
            if ty.space == implied.space {
                ty.space = AddressSpace::Unnamed;
            }
        }
        f.write_str(&qualifiers(ty))?;
        match *written {
            Type::Int(kind) => self.write_integer(f, kind),
            Type::Float(kind) => f.write_str(self.float_name(kind)),
            Type::Vector(vector) => self.write_vector(f, vector),
            Type::Record(_) if let Some(part) = self.types.complex_part(ty.id) => {
                write!(f, "_Complex {}", self.of(part.into()))
            }
            Type::Record(id) => {
                let record = &self.types.records[id];
                self.write_tagged(f, record.kind.spelling(), record.tag, record.typedef_name)
            }
            Type::Enum(id) => {
                let enumeration = &self.types.enums[id];
                self.write_tagged(f, "enum", enumeration.tag, enumeration.typedef_name)
            }
            Type::Atomic(value) => write!(f, "_Atomic({})", self.of(value.into())),
            Type::Opaque(Opaque::Image(kind, access)) => {
                write!(f, "{} {}", access.spelling(), kind.name())
            }
            Type::Opaque(Opaque::Pipe(packet, access)) => {
                write!(f, "{} pipe {}", access.spelling(), self.of(packet.into()))
            }
            Type::Opaque(opaque) => f.write_str(opaque.name()),
            Type::Typedef(id) => f.write_str(self.names.name(self.types.typedefs[id].name)),
            Type::Void | Type::Pointer(_) | Type::Array(..) | Type::Function(_) => {
                f.write_str("void")
            }
        }
    }

    /// OpenCL's names for vectors are short and widely known, so C borrows them too.
    fn write_vector(&self, f: &mut fmt::Formatter<'_>, vector: Vector) -> fmt::Result {
        let element = self.types.canonical(vector.element);
        let name = self.of(element.into()).to_string();
        let is_opencl_name =
            self.types.language.is_opencl() && matches!(vector.lanes, 2..=4 | 8 | 16);
        match vector.flavor {
            VectorFlavor::OpenCl if is_opencl_name && !name.contains([' ', '_']) => {
                write!(f, "{name}{}", vector.lanes)
            }
            VectorFlavor::OpenCl => {
                write!(f, "{name} __attribute__((ext_vector_type({})))", vector.lanes)
            }
            VectorFlavor::Gnu => {
                let size = self.types.size_or_zero(element);
                write!(f, "{name} __attribute__((vector_size({})))", size * u64::from(vector.lanes))
            }
        }
    }

    fn write_tagged(
        &self,
        f: &mut fmt::Formatter<'_>,
        keyword: &str,
        tag: Option<Symbol>,
        typedef_name: Option<Symbol>,
    ) -> fmt::Result {
        match (tag, typedef_name) {
            (Some(tag), _) => write!(f, "{keyword} {}", self.names.name(tag)),
            (None, Some(name)) => f.write_str(self.names.name(name)),
            (None, None) => write!(f, "{keyword} {{...}}"),
        }
    }

    fn parameters(&self, signature: &Signature) -> String {
        let mut list: Vec<_> =
            signature.parameters.iter().map(|&ty| self.of(ty.into()).to_string()).collect();
        match signature.arity {
            Arity::Fixed if list.is_empty() => list.push("void".to_owned()),
            Arity::Variadic => list.push("...".to_owned()),
            Arity::Fixed | Arity::Unspecified => {}
        }
        list.join(", ")
    }

    fn of(&self, ty: QualType) -> Spelled<'_> {
        Spelled { ty, ..*self }
    }

    fn write_integer(&self, f: &mut fmt::Formatter<'_>, kind: IntKind) -> fmt::Result {
        let by_language = |opencl, c| if self.types.language.is_opencl() { opencl } else { c };
        f.write_str(match kind {
            IntKind::Bool => by_language("bool", "_Bool"),
            IntKind::Char => "char",
            IntKind::SignedChar => "signed char",
            IntKind::UnsignedChar => by_language("uchar", "unsigned char"),
            IntKind::Short => "short",
            IntKind::UnsignedShort => by_language("ushort", "unsigned short"),
            IntKind::Int => "int",
            IntKind::UnsignedInt => by_language("uint", "unsigned int"),
            IntKind::Long => "long",
            IntKind::UnsignedLong => by_language("ulong", "unsigned long"),
            IntKind::LongLong => "long long",
            IntKind::UnsignedLongLong => "unsigned long long",
            IntKind::Int128 => "__int128",
            IntKind::UnsignedInt128 => "unsigned __int128",
            IntKind::Precise(bits) => return write!(f, "_BitInt({bits})"),
            IntKind::UnsignedPrecise(bits) => return write!(f, "unsigned _BitInt({bits})"),
        })
    }

    fn float_name(&self, kind: FloatKind) -> &'static str {
        match kind {
            FloatKind::BFloat16 => "__bf16",
            FloatKind::Float16 => "_Float16",
            FloatKind::Half if self.types.language.is_opencl() => "half",
            FloatKind::Half => "__fp16",
            FloatKind::Float => "float",
            FloatKind::Double => "double",
            FloatKind::LongDouble => "long double",
        }
    }
}

/// Each qualifier with a space after it. The generic space goes without saying.
fn qualifiers(ty: QualType) -> String {
    let mut text = String::new();
    if !matches!(ty.space, AddressSpace::Unnamed | AddressSpace::Generic) {
        let _ = write!(text, "{} ", ty.space);
    }
    for (flag, word) in
        [(Cvr::CONST, "const "), (Cvr::VOLATILE, "volatile "), (Cvr::RESTRICT, "restrict ")]
    {
        if ty.cvr.contains(flag) {
            text.push_str(word);
        }
    }
    text
}

impl fmt::Display for AddressSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AddressSpace::Unnamed | AddressSpace::Generic => f.write_str("generic"),
            AddressSpace::Global => f.write_str("global"),
            AddressSpace::Local => f.write_str("local"),
            AddressSpace::Constant => f.write_str("constant"),
            AddressSpace::Private => f.write_str("private"),
            &AddressSpace::FAT_POINTER => f.write_str("__amdcc_buffer"),
            AddressSpace::Numbered(number) => write!(f, "address_space({number})"),
        }
    }
}

impl Opaque {
    /// The type's name, without an access qualifier or the types that it is made from.
    pub fn name(self) -> &'static str {
        match self {
            Opaque::BufferResource => "__amdgpu_buffer_rsrc_t",
            Opaque::NullPointer => "nullptr_t",
            Opaque::Texture => "__amdgpu_texture_t",
            Opaque::NamedBarrier => "__amdgpu_named_workgroup_barrier_t",
            Opaque::Image(kind, _) => kind.name(),
            Opaque::Sampler => "sampler_t",
            Opaque::Event => "event_t",
            Opaque::DeviceEvent => "clk_event_t",
            Opaque::Queue => "queue_t",
            Opaque::ReserveId => "reserve_id_t",
            Opaque::Pipe(..) => "pipe",
            Opaque::Block(_) => "block",
        }
    }
}
