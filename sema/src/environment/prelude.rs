//! The types and constants that every OpenCL C unit starts with.
//!
//! The irregular ones are written out under `include/`, and the regular families are made here.

use amdcc_builtins::{Extension, ExtensionSet};
use amdcc_syntax::{ClVersion, MacroFamily, Predefined};

use super::Source;

const ELEMENTS: &[&str] = &[
    "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double",
];
const LENGTHS: &[&str] = &["2", "3", "4", "8", "16"];

/// Each is defined as `M_name` for `double`, `M_name_F` for `float` and `M_name_H` for `half`.
const MATH_CONSTANTS: &[(&str, &str)] = &[
    ("E", "2.71828182845904523536"),
    ("LOG2E", "1.44269504088896340736"),
    ("LOG10E", "0.43429448190325182765"),
    ("LN2", "0.69314718055994530942"),
    ("LN10", "2.30258509299404568402"),
    ("PI", "3.14159265358979323846"),
    ("PI_2", "1.57079632679489661923"),
    ("PI_4", "0.78539816339744830962"),
    ("1_PI", "0.31830988618379067154"),
    ("2_PI", "0.63661977236758134308"),
    ("2_SQRTPI", "1.12837916709551257390"),
    ("SQRT2", "1.41421356237309504880"),
    ("SQRT1_2", "0.70710678118654752440"),
];

const LIMITS: &[&str] = &[
    "CHAR_", "SCHAR_", "UCHAR_", "SHRT_", "USHRT_", "INT_", "UINT_", "LONG_", "ULONG_", "HALF_",
    "FLT_", "DBL_", "FP_ILOGB",
];

pub(super) fn prelude(version: ClVersion, supported: ExtensionSet) -> Predefined {
    let families = vec![
        MacroFamily::new(LIMITS, || include_str!("../../include/prelude/limits.h").into()),
        MacroFamily::new(&["CLK_"], || include_str!("../../include/prelude/flags.h").into()),
        Source::family(&["as_"], move |source| define_reinterpretations(source, supported)),
        Source::family(&["M_"], define_math_constants),
    ];
    Predefined { text: declarations(version, supported), families }
}

fn declarations(version: ClVersion, supported: ExtensionSet) -> String {
    let mut source = Source::new();
    let extensions = [Extension::ClKhrFp16, Extension::ClKhrFp64];
    let needs_pragma = |it: &Extension| supported.contains(*it) && !it.is_core(version.number());
    let switch = |source: &mut Source, state| {
        for extension in extensions.into_iter().filter(needs_pragma) {
            source.line(&["#pragma OPENCL EXTENSION ", extension.name(), " : ", state]);
        }
    };
    switch(&mut source, "enable");
    source.line(&[include_str!("../../include/prelude/opencl-1.0.h")]);
    if version >= ClVersion::V2_0 {
        source.line(&[include_str!("../../include/prelude/opencl-2.0.h")]);
    }
    elements(supported).for_each(|element| declare_vectors(&mut source, element));
    switch(&mut source, "disable");
    source.0
}

fn elements(supported: ExtensionSet) -> impl Iterator<Item = &'static str> {
    ELEMENTS.iter().copied().filter(move |&element| match element {
        "half" => supported.contains(Extension::ClKhrFp16),
        "double" => supported.contains(Extension::ClKhrFp64),
        _ => true,
    })
}

fn declare_vectors(source: &mut Source, element: &str) {
    for length in LENGTHS {
        let attribute = " __attribute__((ext_vector_type(";
        source.line(&["typedef ", element, " ", element, length, attribute, length, ")));"]);
    }
}

fn define_reinterpretations(source: &mut Source, supported: ExtensionSet) {
    let scalars = elements(supported).chain(["size_t", "ptrdiff_t", "intptr_t", "uintptr_t"]);
    let vectors =
        elements(supported).flat_map(|element| LENGTHS.iter().map(move |&it| (element, it)));
    for (element, length) in scalars.map(|scalar| (scalar, "")).chain(vectors) {
        source.define(
            &["as_", element, length, "(x)"],
            &["__builtin_astype((x), ", element, length, ")"],
        );
    }
}

fn define_math_constants(source: &mut Source) {
    for (name, value) in MATH_CONSTANTS {
        for (ending, suffix) in [("", ""), ("_F", "f"), ("_H", "h")] {
            source.define(&["M_", name, ending], &[value, suffix]);
        }
    }
}
