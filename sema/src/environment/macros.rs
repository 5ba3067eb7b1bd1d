//! The predefined macros, which are clang 22's wherever amdcc has what they promise.

use amdcc_builtins::{Extension, Target};
use amdcc_syntax::{CStandard, ClVersion, Language, Predefined};

use super::{Environment, MathMode, Optimization, Source, numeric};

const FLAGS: &[&str] = &[
    "__amdcc__",
    "__clang__",
    "__llvm__",
    "__STDC__",
    "__STDC_HOSTED__",
    "__STDC_UTF_16__",
    "__STDC_UTF_32__",
    "__AMD__",
    "__AMDGPU__",
    "__AMDGCN__",
    "__ELF__",
    "__PRAGMA_REDEFINE_EXTNAME",
    "__GCC_ATOMIC_TEST_AND_SET_TRUEVAL",
    "_LP64",
    "__LP64__",
    "__LITTLE_ENDIAN__",
    "__NO_MATH_ERRNO__",
    "__HAS_FMAF__",
    "__HAS_FP64__",
    "__HAS_LDEXPF__",
    "FP_FAST_FMA",
];

const VALUES: &[(&str, &str)] = &[
    ("__VERSION__", concat!("\"amdcc ", env!("CARGO_PKG_VERSION"), "\"")),
    ("__amdcc_buffer", "__attribute__((address_space(7)))"),
    ("__GNUC__", "4"),
    ("__GNUC_MINOR__", "2"),
    ("__GNUC_PATCHLEVEL__", "1"),
    ("__clang_major__", "22"),
    ("__clang_minor__", "1"),
    ("__clang_patchlevel__", "0"),
    ("__clang_version__", "\"22.1.0\""),
    ("__clang_literal_encoding__", "\"UTF-8\""),
    ("__clang_wide_literal_encoding__", "\"UTF-32\""),
    ("__ORDER_LITTLE_ENDIAN__", "1234"),
    ("__ORDER_BIG_ENDIAN__", "4321"),
    ("__ORDER_PDP_ENDIAN__", "3412"),
    ("__BYTE_ORDER__", "__ORDER_LITTLE_ENDIAN__"),
    ("__BIGGEST_ALIGNMENT__", "8"),
    ("__BITINT_MAXWIDTH__", "128"),
    ("__STDC_EMBED_NOT_FOUND__", "0"),
    ("__STDC_EMBED_FOUND__", "1"),
    ("__STDC_EMBED_EMPTY__", "2"),
    ("__GCC_CONSTRUCTIVE_SIZE", "128"),
    ("__GCC_DESTRUCTIVE_SIZE", "128"),
    ("__USER_LABEL_PREFIX__", ""),
];

/// Prefixes, each with names that are numbered from 0.
const ENUMERATIONS: &[(&str, &[&str])] = &[
    ("__ATOMIC_", &["RELAXED", "CONSUME", "ACQUIRE", "RELEASE", "ACQ_REL", "SEQ_CST"]),
    ("__MEMORY_SCOPE_", &["SYSTEM", "DEVICE", "WRKGRP", "WVFRNT", "SINGLE", "CLUSTR"]),
    (
        "__OPENCL_MEMORY_SCOPE_",
        &["WORK_ITEM", "WORK_GROUP", "DEVICE", "ALL_SVM_DEVICES", "SUB_GROUP"],
    ),
];

/// The bits of `__builtin_isfpclass`'s mask, lowest first.
const FLOAT_CLASSES: &[&str] = &[
    "SNAN",
    "QNAN",
    "NEGINF",
    "NEGNORMAL",
    "NEGSUBNORMAL",
    "NEGZERO",
    "POSZERO",
    "POSSUBNORMAL",
    "POSNORMAL",
    "POSINF",
];

pub(super) fn predefined(environment: &Environment) -> Predefined {
    let mut source = Source::new();
    for name in FLAGS {
        source.flag(name);
    }
    for (name, value) in VALUES {
        source.define(&[name], &[value]);
    }
    for (prefix, names) in ENUMERATIONS {
        for (value, name) in names.iter().enumerate() {
            source.define(&[prefix, name], &[&value.to_string()]);
        }
    }
    for (bit, name) in FLOAT_CLASSES.iter().enumerate() {
        source.define(&["__FPCLASS_", name], &[&format!("{:#06x}", 1 << bit)]);
    }
    describe_language(&mut source, environment);
    describe_options(&mut source, environment);
    describe_target(&mut source, environment.language, environment.target);
    Predefined { text: source.0, families: vec![numeric::family(environment.language)] }
}

/// The predefined macros that depend on the target, each with its body.
pub(crate) fn target_macros(language: Language, target: &Target) -> Vec<(String, String)> {
    let mut source = Source(String::new());
    describe_target(&mut source, language, target);
    let definitions =
        source.0.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    definitions.map(|(name, body)| (name.to_owned(), body.to_owned())).collect()
}

pub(crate) fn has_blocks(language: Language, target: &Target) -> bool {
    let Language::OpenCl(version) = language else { return false };
    version == ClVersion::V2_0
        || target.extensions(version.number()).contains(Extension::OpenclCDeviceEnqueue)
}

fn describe_language(source: &mut Source, &Environment { language, .. }: &Environment) {
    let standard = match language {
        Language::C { standard: CStandard::C23, .. } => "202311L",
        Language::C { standard: CStandard::C17, .. } => "201710L",
        Language::C { standard: CStandard::C11, .. } => "201112L",
        Language::C { standard: CStandard::C89 | CStandard::C99, .. } | Language::OpenCl(_) => {
            "199901L"
        }
    };
    if !language.is_c89() {
        source.define(&["__STDC_VERSION__"], &[standard]);
    }
    source.flag(if language.is_c89() { "__GNUC_GNU_INLINE__" } else { "__GNUC_STDC_INLINE__" });
    if !language.is_gnu() {
        source.flag("__STRICT_ANSI__");
    }
    let Language::OpenCl(version) = language else { return };
    source.define(&["__OPENCL_C_VERSION__"], &[&version.number().to_string()]);
    for (major, minor) in [("1", "0"), ("1", "1"), ("1", "2"), ("2", "0"), ("3", "0")] {
        source.define(&["CL_VERSION_", major, "_", minor], &[major, minor, "0"]);
    }
    source.flag("__ENDIAN_LITTLE__");
}

fn describe_options(source: &mut Source, environment: &Environment) {
    let &Environment { optimization, math, sanitizes_addresses, .. } = environment;
    source.flag(if optimization == Optimization::None { "__NO_INLINE__" } else { "__OPTIMIZE__" });
    if optimization == Optimization::Size {
        source.flag("__OPTIMIZE_SIZE__");
    }
    source.define(&["__FINITE_MATH_ONLY__"], &[digit(math != MathMode::Ieee)]);
    if math == MathMode::FastRelaxed {
        source.flag("__FAST_MATH__");
        source.flag("__FAST_RELAXED_MATH__");
    }
    if sanitizes_addresses {
        source.flag("__SANITIZE_ADDRESS__");
    }
}

fn describe_target(source: &mut Source, language: Language, target: &Target) {
    if let Language::OpenCl(version) = language {
        target.extensions(version.number()).iter().for_each(|it| source.flag(it.name()));
    }
    if has_blocks(language, target) {
        source.flag("__BLOCKS__");
    }
    let processor = target.processor();
    let name = processor.name().replace('-', "_");
    source.define(&["__", &name, "__"], &["1"]);
    source.flag(&format!("__GFX{}__", processor.family() as u8));
    source.define(&["__amdgcn_processor__"], &["\"", &name, "\""]);
    source.define(&["__amdgcn_target_id__"], &["\"", &target.id(), "\""]);
    source.define(&["__AMDGCN_CUMODE__"], &[digit(target.cu_mode())]);
    source.define(&["__AMDCC_WAVEFRONT_SIZE__"], &[&(target.wave_size() as u8).to_string()]);
    for feature in Target::ID_FEATURES {
        if let Some(is_on) = target.setting(feature) {
            source.define(&["__amdgcn_feature_", feature.name(), "__"], &[digit(is_on)]);
        }
    }
    if processor.has_fast_fmaf() {
        source.flag("FP_FAST_FMAF");
    }
}

fn digit(truth: bool) -> &'static str {
    if truth { "1" } else { "0" }
}
