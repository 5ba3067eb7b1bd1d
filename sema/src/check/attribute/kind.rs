//! Which attributes there are.

use super::derived_type::TypeAttribute;
use super::launch::LaunchAttribute;
use super::positions::Role;
use crate::tree::FunctionFlags;
use crate::types::AddressSpace;

#[derive(Clone, Copy)]
pub(in crate::check) enum AttributeKind {
    Type(TypeAttribute),
    Launch(LaunchAttribute),
    Function(FunctionFlags),
    NoSanitize,
    Aligned,
    Alignas,
    AlignValue,
    Packed,
    MayAlias,
    Alias,
    Target,
    Section,
    Visibility,
    Weak,
    Used,
    Unused,
    Format,
    /// Is advisory, but names parameters that must exist.
    Positions(Role),
    Cleanup,
    InternalLinkage,
    TransparentUnion,
    UnrollHint,
    /// Only helps a compiler to warn or optimize, so ignoring it changes no result.
    Advisory,
    Unsupported,
}

/// Answers `__has_attribute`.
pub(crate) fn is_known(word: &str) -> bool {
    AttributeKind::named(word).is_some_and(|kind| !matches!(kind, AttributeKind::Unsupported))
}

impl AttributeKind {
    pub(super) fn named(word: &str) -> Option<AttributeKind> {
        use AttributeKind::*;
        Some(match word {
            "ext_vector_type" => Type(TypeAttribute::VectorLanes),
            "vector_size" => Type(TypeAttribute::VectorBytes),
            "address_space" => Type(TypeAttribute::NumberedSpace),
            "opencl_global" => Type(TypeAttribute::Space(AddressSpace::Global)),
            "opencl_local" => Type(TypeAttribute::Space(AddressSpace::Local)),
            "opencl_constant" => Type(TypeAttribute::Space(AddressSpace::Constant)),
            "opencl_private" => Type(TypeAttribute::Space(AddressSpace::Private)),
            "opencl_generic" => Type(TypeAttribute::Space(AddressSpace::Generic)),
            "mode" => Type(TypeAttribute::Mode),
            "reqd_work_group_size" => Launch(LaunchAttribute::RequiredGroupSize),
            "work_group_size_hint" => Launch(LaunchAttribute::GroupSizeHint),
            "vec_type_hint" => Launch(LaunchAttribute::VectorTypeHint),
            "amdgpu_flat_work_group_size" => Launch(LaunchAttribute::FlatGroupSize),
            "amdgpu_waves_per_eu" => Launch(LaunchAttribute::WavesPerEu),
            "amdgpu_max_num_work_groups" => Launch(LaunchAttribute::MaxGroups),
            "amdgpu_num_vgpr" => Launch(LaunchAttribute::Vgprs),
            "amdgpu_num_sgpr" => Launch(LaunchAttribute::Sgprs),
            "amdgpu_kernel" | "device_kernel" => Function(FunctionFlags::KERNEL),
            "overloadable" => Function(FunctionFlags::OVERLOADABLE),
            "always_inline" => Function(FunctionFlags::ALWAYS_INLINE),
            "noinline" => Function(FunctionFlags::NO_INLINE),
            "noreturn" | "_Noreturn" => Function(FunctionFlags::NO_RETURN),
            "const" | "__const" => Function(FunctionFlags::CONST),
            "pure" => Function(FunctionFlags::PURE),
            "convergent" => Function(FunctionFlags::CONVERGENT),
            "noduplicate" => Function(FunctionFlags::NO_DUPLICATE),
            "optnone" => Function(FunctionFlags::OPT_NONE),
            "cold" => Function(FunctionFlags::COLD),
            "hot" => Function(FunctionFlags::HOT),
            "flatten" => Function(FunctionFlags::FLATTEN),
            "gnu_inline" => Function(FunctionFlags::GNU_INLINE),
            "no_sanitize_address"
            | "no_address_safety_analysis"
            | "disable_sanitizer_instrumentation" => Function(FunctionFlags::NO_SANITIZE),
            "no_sanitize" => NoSanitize,
            "aligned" => Aligned,
            "alignas" | "_Alignas" => Alignas,
            "align_value" => AlignValue,
            "packed" => Packed,
            "may_alias" => MayAlias,
            "alias" => Alias,
            "target" => Target,
            "section" => Section,
            "visibility" => Visibility,
            "weak" => Weak,
            "used" | "retain" => Used,
            "unused" | "maybe_unused" => Unused,
            "format" => Format,
            "format_arg" => Positions(Role::Translated),
            "alloc_align" => Positions(Role::Alignment),
            "alloc_size" => Positions(Role::Size),
            "nonnull" => Positions(Role::NonNull),
            "opencl_unroll_hint" => UnrollHint,
            "access"
            | "annotate"
            | "artificial"
            | "assume_aligned"
            | "deprecated"
            | "endian"
            | "fallthrough"
            | "flag_enum"
            | "leaf"
            | "likely"
            | "loader_uninitialized"
            | "malloc"
            | "minsize"
            | "no_builtin"
            | "nodebug"
            | "nodiscard"
            | "noescape"
            | "nomerge"
            | "nonstring"
            | "nosvm"
            | "nothrow"
            | "returns_nonnull"
            | "sentinel"
            | "uninitialized"
            | "unlikely"
            | "warn_unused_result" => Advisory,
            "cleanup" => Cleanup,
            "internal_linkage" => InternalLinkage,
            "transparent_union" => TransparentUnion,
            "atomic"
            | "constructor"
            | "destructor"
            | "enable_if"
            | "ifunc"
            | "matrix_type"
            | "ms_struct"
            | "musttail"
            | "naked"
            | "pass_dynamic_object_size"
            | "pass_object_size"
            | "unavailable"
            | "weakref" => Unsupported,
            _ => return None,
        })
    }
}
