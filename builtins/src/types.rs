//! The types that builtins and library functions take and return.

use std::fmt;

include!(concat!(env!("OUT_DIR"), "/types.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Scalar(Scalar),
    /// An OpenCL or `ext_vector_type` vector with this many lanes.
    Vector(Scalar, u8),
    /// A `vector_size` vector with this many lanes.
    GnuVector(Scalar, u8),
    Pointer(Pointer),
    Atomic(Scalar),
    Image(ImageKind, ImageAccess),
    Sampler,
    Event,
    /// `clk_event_t`
    DeviceEvent,
    Queue,
    ReserveId,
    /// `__amdgpu_buffer_rsrc_t`
    BufferResource,
    /// `__amdgpu_texture_t`, which points to an image's descriptor.
    Texture,
    Named(NamedType),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    /// Plain `char`.
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    /// 64 bits in C and 128 in OpenCL C.
    LongLong,
    ULongLong,
    /// The language's own 16-bit type: `half` in OpenCL C, `_Float16` in C.
    Half,
    /// `_Float16` in both languages.
    Float16,
    /// `__bf16`
    BFloat16,
    Float,
    Double,
    /// As wide as `double`.
    LongDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pointee: TypeId,
    /// `None` for whichever the argument points into; it is passed with no cast.
    pub space: Option<AddressSpace>,
    /// Whether the pointee is `const`.
    pub is_const: bool,
    /// Whether the pointee is `volatile`.
    pub is_volatile: bool,
}

/// Its discriminant is LLVM's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    Generic = 0,
    Global = 1,
    Local = 3,
    Constant = 4,
    Private = 5,
    /// A buffer resource with an offset.
    Buffer = 7,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageKind {
    Image1d,
    Image1dArray,
    Image1dBuffer,
    Image2d,
    Image2dArray,
    Image2dDepth,
    Image2dArrayDepth,
    Image2dMsaa,
    Image2dArrayMsaa,
    Image2dMsaaDepth,
    Image2dArrayMsaaDepth,
    Image3d,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageAccess {
    ReadOnly,
    WriteOnly,
    ReadWrite,
}

/// A typedef or enum that the language declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamedType {
    /// `unsigned long`
    SizeT,
    /// `long`
    PtrdiffT,
    /// `unsigned int`
    ClMemFenceFlags,
    /// `enum memory_order`
    MemoryOrder,
    /// `enum memory_scope`
    MemoryScope,
    /// `_Atomic(int)`
    AtomicFlag,
    /// A struct.
    NdrangeT,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(pub u16);

impl TypeId {
    pub fn get(self) -> Type {
        TYPES[usize::from(self.0)]
    }
}

impl Pointer {
    pub fn pointee(self) -> Type {
        self.pointee.get()
    }
}

impl AddressSpace {
    pub const ALL: [AddressSpace; 6] = {
        use AddressSpace::*;
        [Global, Constant, Local, Private, Generic, Buffer]
    };

    /// Its qualifier in OpenCL C.
    pub fn qualifier(self) -> &'static str {
        match self {
            AddressSpace::Generic => "generic",
            AddressSpace::Global => "global",
            AddressSpace::Local => "local",
            AddressSpace::Constant => "constant",
            AddressSpace::Private => "private",
            AddressSpace::Buffer => "__amdcc_buffer",
        }
    }
}

impl NamedType {
    pub fn name(self) -> &'static str {
        match self {
            NamedType::SizeT => "size_t",
            NamedType::PtrdiffT => "ptrdiff_t",
            NamedType::ClMemFenceFlags => "cl_mem_fence_flags",
            NamedType::MemoryOrder => "memory_order",
            NamedType::MemoryScope => "memory_scope",
            NamedType::AtomicFlag => "atomic_flag",
            NamedType::NdrangeT => "ndrange_t",
        }
    }
}

impl Scalar {
    fn name(self) -> &'static str {
        match self {
            Scalar::Bool => "bool",
            Scalar::Char => "char",
            Scalar::UChar => "uchar",
            Scalar::Short => "short",
            Scalar::UShort => "ushort",
            Scalar::Int => "int",
            Scalar::UInt => "uint",
            Scalar::Long => "long",
            Scalar::ULong => "ulong",
            Scalar::LongLong => "long long",
            Scalar::ULongLong => "unsigned long long",
            Scalar::Half => "half",
            Scalar::Float16 => "_Float16",
            Scalar::BFloat16 => "__bf16",
            Scalar::LongDouble => "long double",
            Scalar::Float => "float",
            Scalar::Double => "double",
        }
    }
}

impl ImageKind {
    pub const ALL: [ImageKind; 12] = {
        use ImageKind::*;
        [
            Image1d,
            Image1dArray,
            Image1dBuffer,
            Image2d,
            Image2dArray,
            Image2dDepth,
            Image2dArrayDepth,
            Image2dMsaa,
            Image2dArrayMsaa,
            Image2dMsaaDepth,
            Image2dArrayMsaaDepth,
            Image3d,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            ImageKind::Image1d => "image1d_t",
            ImageKind::Image1dArray => "image1d_array_t",
            ImageKind::Image1dBuffer => "image1d_buffer_t",
            ImageKind::Image2d => "image2d_t",
            ImageKind::Image2dArray => "image2d_array_t",
            ImageKind::Image2dDepth => "image2d_depth_t",
            ImageKind::Image2dArrayDepth => "image2d_array_depth_t",
            ImageKind::Image2dMsaa => "image2d_msaa_t",
            ImageKind::Image2dArrayMsaa => "image2d_array_msaa_t",
            ImageKind::Image2dMsaaDepth => "image2d_msaa_depth_t",
            ImageKind::Image2dArrayMsaaDepth => "image2d_array_msaa_depth_t",
            ImageKind::Image3d => "image3d_t",
        }
    }
}

/// Writes the type in OpenCL C.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Type::Void => f.write_str("void"),
            Type::Scalar(scalar) => f.write_str(scalar.name()),
            Type::Vector(scalar, lanes) => write!(f, "{}{lanes}", scalar.name()),
            Type::GnuVector(scalar, lanes) => {
                write!(f, "{0} __attribute__((vector_size({lanes} * sizeof({0}))))", scalar.name())
            }
            Type::Pointer(pointer) => pointer.fmt(f),
            Type::Atomic(scalar) => write!(f, "atomic_{}", scalar.name()),
            Type::Image(kind, ImageAccess::ReadOnly) => write!(f, "read_only {}", kind.name()),
            Type::Image(kind, ImageAccess::WriteOnly) => write!(f, "write_only {}", kind.name()),
            Type::Image(kind, ImageAccess::ReadWrite) => write!(f, "read_write {}", kind.name()),
            Type::Sampler => f.write_str("sampler_t"),
            Type::Event => f.write_str("event_t"),
            Type::DeviceEvent => f.write_str("clk_event_t"),
            Type::Queue => f.write_str("queue_t"),
            Type::ReserveId => f.write_str("reserve_id_t"),
            Type::BufferResource => f.write_str("__amdgpu_buffer_rsrc_t"),
            Type::Texture => f.write_str("__amdgpu_texture_t"),
            Type::Named(named) => f.write_str(named.name()),
        }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let constness = if self.is_const { "const " } else { "" };
        let volatility = if self.is_volatile { "volatile " } else { "" };
        let space = self.space.map_or(String::new(), |space| format!("{} ", space.qualifier()));
        write!(f, "{constness}{volatility}{space}{}*", self.pointee())
    }
}
