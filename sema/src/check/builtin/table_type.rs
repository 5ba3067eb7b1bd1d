//! The types of the builtin and library tables, as types of the unit.

use amdcc_builtins as table;

use crate::check::Checker;
use crate::types::{
    Access, AddressSpace, Cvr, FloatKind, IntKind, Opaque, QualType, Type, TypeId, Vector,
    VectorFlavor,
};

impl Checker<'_> {
    /// A pointer that the table lets point anywhere points into `any`.
    pub(in crate::check) fn table_type(&mut self, ty: table::Type, any: AddressSpace) -> TypeId {
        let vector = |element, lanes: u8, flavor| {
            Type::Vector(Vector { element, lanes: lanes.into(), flavor })
        };
        let ty = match ty {
            table::Type::Void => return TypeId::VOID,
            table::Type::Scalar(scalar) => return self.table_scalar(scalar),
            table::Type::Named(named) => return self.named_table_type(named),
            table::Type::Vector(scalar, lanes) => {
                vector(self.table_scalar(scalar), lanes, VectorFlavor::OpenCl)
            }
            table::Type::GnuVector(scalar, lanes) => {
                vector(self.table_scalar(scalar), lanes, VectorFlavor::Gnu)
            }
            table::Type::Pointer(pointer) => Type::Pointer(self.table_pointee(pointer, any)),
            table::Type::Atomic(scalar) => Type::Atomic(self.table_scalar(scalar)),
            table::Type::Image(kind, access) => {
                Type::Opaque(Opaque::Image(kind, image_access(access)))
            }
            table::Type::Sampler => Type::Opaque(Opaque::Sampler),
            table::Type::Texture => Type::Opaque(Opaque::Texture),
            table::Type::Event => Type::Opaque(Opaque::Event),
            table::Type::DeviceEvent => Type::Opaque(Opaque::DeviceEvent),
            table::Type::Queue => Type::Opaque(Opaque::Queue),
            table::Type::ReserveId => Type::Opaque(Opaque::ReserveId),
            table::Type::BufferResource => Type::Opaque(Opaque::BufferResource),
        };
        self.unit.types.intern(ty)
    }

    pub(in crate::check) fn table_scalar(&self, scalar: table::Scalar) -> TypeId {
        match scalar {
            table::Scalar::Bool => TypeId::BOOL,
            table::Scalar::Char => TypeId::CHAR,
            table::Scalar::UChar => TypeId::int(IntKind::UnsignedChar),
            table::Scalar::Short => TypeId::int(IntKind::Short),
            table::Scalar::UShort => TypeId::int(IntKind::UnsignedShort),
            table::Scalar::Int => TypeId::INT,
            table::Scalar::UInt => TypeId::UINT,
            table::Scalar::Long => TypeId::int(IntKind::Long),
            table::Scalar::ULong => TypeId::int(IntKind::UnsignedLong),
            table::Scalar::LongLong => TypeId::int(IntKind::LongLong),
            table::Scalar::ULongLong => TypeId::int(IntKind::UnsignedLongLong),
            table::Scalar::Half if self.dialect.is_opencl() => TypeId::float(FloatKind::Half),
            table::Scalar::Half | table::Scalar::Float16 => TypeId::float(FloatKind::Float16),
            table::Scalar::BFloat16 => TypeId::float(FloatKind::BFloat16),
            table::Scalar::Float => TypeId::FLOAT,
            table::Scalar::Double => TypeId::DOUBLE,
            table::Scalar::LongDouble => TypeId::float(FloatKind::LongDouble),
        }
    }

    /// OpenCL's prelude has these typedefs. C's builtins need only `size_t` and `ptrdiff_t`.
    fn named_table_type(&mut self, named: table::NamedType) -> TypeId {
        let in_prelude =
            self.dialect.is_opencl().then(|| self.built_in_typedef(named.name())).flatten();
        in_prelude.unwrap_or(if named == table::NamedType::PtrdiffT {
            TypeId::PTRDIFF
        } else {
            TypeId::SIZE
        })
    }

    fn table_pointee(&mut self, pointer: table::Pointer, any: AddressSpace) -> QualType {
        let named = match pointer.space {
            None => any,
            Some(table::AddressSpace::Private) => AddressSpace::Private,
            Some(table::AddressSpace::Global) => AddressSpace::Global,
            Some(table::AddressSpace::Constant) => AddressSpace::Constant,
            Some(table::AddressSpace::Local) => AddressSpace::Local,
            Some(table::AddressSpace::Generic) => AddressSpace::Generic,
            Some(table::AddressSpace::Buffer) => AddressSpace::FAT_POINTER,
        };
        // C names a space by its number, or with an attribute such as `opencl_local`.
        let space = match named.number() {
            _ if self.dialect.is_opencl() && !matches!(any, AddressSpace::Numbered(_)) => named,
            number if number == any.number() => any,
            0 => self.dialect.in_opencl(named),
            number => AddressSpace::Numbered(number),
        };
        let mut cvr = Cvr::empty();
        cvr.set(Cvr::CONST, pointer.is_const);
        cvr.set(Cvr::VOLATILE, pointer.is_volatile);
        QualType { id: self.table_type(pointer.pointee(), any), cvr, space }
    }
}

fn image_access(access: table::ImageAccess) -> Access {
    match access {
        table::ImageAccess::ReadOnly => Access::ReadOnly,
        table::ImageAccess::WriteOnly => Access::WriteOnly,
        table::ImageAccess::ReadWrite => Access::ReadWrite,
    }
}
