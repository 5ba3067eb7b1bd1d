//! The names that `__has_feature` and `__has_extension` know: those of clang's that amdcc reads.

use crate::{CStandard, Language};

const FEATURES: &[&str] = &[
    "attribute_deprecated_with_message",
    "attribute_ext_vector_type",
    "attribute_overloadable",
    "attribute_unavailable_with_message",
    "attribute_unused_on_fields",
    "enumerator_attributes",
    "nullability",
];

/// Features from C11 on, and extensions before.
const C11_FEATURES: &[&str] =
    &["c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert"];

const EXTENSIONS: &[&str] = &["c_countof", "c_fixed_enum", "gnu_asm", "overloadable_unmarked"];

pub(super) fn has_feature(name: &str, language: Language) -> bool {
    FEATURES.contains(&name) || language.is_c_from(CStandard::C11) && C11_FEATURES.contains(&name)
}

pub(super) fn has_extension(name: &str) -> bool {
    [FEATURES, C11_FEATURES, EXTENSIONS].iter().any(|names| names.contains(&name))
}

/// Whether older versions of clang predefined `name`.
pub fn is_removed_macro(name: &str) -> bool {
    matches!(name, "__AMDGCN_WAVEFRONT_SIZE" | "__AMDGCN_WAVEFRONT_SIZE__")
}
