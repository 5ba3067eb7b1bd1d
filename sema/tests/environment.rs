//! Predefined macros, the OpenCL prelude and the built-in headers, as `#if` sees them.

use amdcc_builtins::{Target, Triple};
use amdcc_diagnostics::{Diagnostics, Origin, SourceMap};
use amdcc_sema::environment::{Environment, MathMode, Optimization};
use amdcc_syntax::{
    CStandard, Capabilities, ClVersion, Disk, Interner, Language, MainFile, PreprocessorOptions,
    preprocess,
};

struct Nothing;

impl Capabilities for Nothing {
    fn has_builtin(&self, _: &str) -> bool {
        false
    }

    fn has_attribute(&self, _: &str) -> bool {
        false
    }

    fn c_attribute_version(&self, _: Option<&str>, _: &str) -> u32 {
        0
    }

    fn has_warning(&self, _: &str) -> bool {
        false
    }
}

fn options(language: Language, target: &str) -> PreprocessorOptions {
    let target = &Target::new(Triple::AMDHSA, target).unwrap();
    let environment = Environment {
        language,
        target,
        optimization: Optimization::Size,
        math: MathMode::Ieee,
        sanitizes_addresses: false,
    };
    PreprocessorOptions {
        built_in: environment.built_in_text(),
        ..PreprocessorOptions::new(language)
    }
}

/// Checks that each of `conditions` is true after including `headers`.
#[track_caller]
fn hold(language: Language, target: &str, headers: &[&str], conditions: &[&str]) {
    let options = options(language, target);
    let includes = headers.iter().map(|name| format!("#include <{name}.h>\n"));
    let checks = conditions.iter().map(|it| format!("#if !({it})\n#error {it}\n#endif\n"));
    let main =
        MainFile { path: "main".into(), text: includes.chain(checks).collect::<String>().into() };
    let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
    let interner = &mut Interner::default();
    let unit =
        preprocess(main, &options, &Disk, &Nothing, &mut sources, interner, &mut diagnostics);
    assert_eq!(diagnostics.iter().map(|it| &it.message).collect::<Vec<_>>(), [""; 0]);
    let mut declarations = unit.tokens.iter().rev().skip(1);
    assert!(declarations.all(|token| sources.origin(token.loc) == Origin::BuiltIn));
}

#[test]
fn macros_describe_the_target_and_options() {
    let conditions = [
        "__amdcc__ && __clang_major__ == 22 && __gfx90a__ && __GFX9__ && __AMDGCN_CUMODE__",
        "__is_target_arch(amdgcn) && __is_target_os(amdhsa) && !__is_target_vendor(unknown)",
        "__amdgcn_feature_xnack__ && !defined __amdgcn_feature_sramecc__",
        "__OPTIMIZE_SIZE__ && !__FINITE_MATH_ONLY__ && !defined __OPENCL_C_VERSION__",
    ];
    hold(Language::DEFAULT_C, "gfx90a:xnack+", &[], &conditions);
    hold(Language::DEFAULT_C, "gfx10-3-generic", &[], &["__gfx10_3_generic__ && __GFX10__"]);
}

#[test]
fn the_freestanding_headers_give_the_limits_of_lp64() {
    let headers = [
        "float",
        "iso646",
        "limits",
        "stdalign",
        "stdarg",
        "stdatomic",
        "stdbool",
        "stddef",
        "stdint",
        "stdnoreturn",
    ];
    let conditions = [
        "CHAR_MIN == -128 and USHRT_MAX == 0xffff and UINT_MAX == 0xffffffff and true",
        "LONG_MAX == INT64_MAX and ULLONG_MAX == SIZE_MAX and INT_LEAST16_MIN == -32768",
        "UINT64_C(1) - 2 == UINTMAX_MAX and INT32_C(1) - 2 < 0 and ATOMIC_LLONG_LOCK_FREE == 2",
        "FLT_MANT_DIG == 24 and LDBL_MAX_EXP == 1024 and DBL_DECIMAL_DIG == 17",
    ];
    hold(Language::DEFAULT_C, "gfx1100", &headers, &conditions);
}

/// A macro that lacked the prefixes of its family would be missing until a relative was named.
#[test]
fn each_listed_macro_is_defined_for_a_unit_that_names_no_other() {
    let c23 = Language::C { standard: CStandard::C23, gnu: false };
    for language in [c23, Language::DEFAULT_OPENCL] {
        let options = PreprocessorOptions { lists_macros: true, ..options(language, "gfx1100") };
        let main = MainFile { path: "main".into(), text: Vec::new() };
        let (mut sources, mut names, mut diagnostics) = Default::default();
        let unit =
            preprocess(main, &options, &Disk, &Nothing, &mut sources, &mut names, &mut diagnostics);
        let definitions = unit.macro_definitions(&names);
        assert!(definitions.iter().any(|it| names.name(it.name.symbol) == "__SIZE_MAX__"));
        for definition in definitions {
            hold(
                language,
                "gfx1100",
                &[],
                &[&format!("defined {}", names.name(definition.name.symbol))],
            );
        }
    }
}

#[test]
fn the_prelude_follows_the_version() {
    let common = "cl_khr_fp64 && CLK_RGBA == 0x10b5 && defined as_uint16 && defined M_PI_F";
    let old = "__OPENCL_C_VERSION__ == CL_VERSION_1_2 && !defined CLK_IMAGE_MEM_FENCE";
    hold(Language::DEFAULT_OPENCL, "gfx1100", &["opencl-c", "limits", "stddef"], &[common, old]);
    let new = "CLK_IMAGE_MEM_FENCE == 4 && __opencl_c_generic_address_space";
    hold(Language::OpenCl(ClVersion::V3_0), "gfx1100", &[], &[common, new]);
}
