use amdcc_diagnostics::{PragmaAction, PragmaLevel};
use amdcc_syntax::{LineMarkers, MacroOption};

use crate::{Unit, c_options, expands};

#[test]
fn conditions_follow_the_arithmetic_of_intmax_t() {
    for truth in [
        "1 + 2 * 3 == 7 && 8 - 4 - 2 == 2 && (1 | 2 ^ 3 & 1) == 3",
        "-1 < 0 && -1 > 0u && (0 ? 0u : -1) > 0",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && -1u >> 63 == 1",
        "0xffffffffffffffff + 1 == 0 && 0b101 == 05",
        "1 || 1 / 0",
        "0 ? 1 % 0 : !(0 && 1 / 0)",
        r"'a' == 97 && '\xff' < 0 && u'\xff' == 255",
        "defined __LINE__ && !defined(NO)",
    ] {
        expands(&format!("#if {truth}\nyes\n#else\nno\n#endif"), "yes");
    }
    Unit::opencl("#if true && 1 << 64\nyes\n#endif").gives("yes", &[]);
}

#[test]
fn a_broken_condition_is_false_and_gives_one_error() {
    for (condition, problem) in [
        ("", "1:5 preprocessor-syntax"),
        ("1 1", "1:7 preprocessor-syntax"),
        ("(1", "1:7 preprocessor-syntax"),
        ("defined(", "1:13 preprocessor-syntax"),
        ("1.0", "1:5 preprocessor-syntax"),
        ("__has_builtin(1)", "1:19 preprocessor-syntax"),
        ("1 / 0", "1:7 invalid-condition"),
        ("F(1)", "1:5 invalid-condition"),
        ("09", "1:5 invalid-number"),
    ] {
        Unit::c(format!("#if {condition}\nyes\n#else\nno\n#endif")).gives("no", &[problem]);
    }
}

#[test]
fn only_the_first_true_group_is_read() {
    expands("#define A\n#ifdef B\n1\n#elifdef A\n2\n#elif 1 / 0\n3\n#else\n4\n#endif", "2");
    expands(
        "#if 0\n#if 1\n#else\n#endif\n#bad don't\na /*\n#endif */ \"/*\"\n/**/ # else\nx\n#endif",
        "x",
    );
    Unit::c("#endif\n#if 1")
        .gives("", &["1:2 unbalanced-conditional", "2:2 unbalanced-conditional"]);
}

#[test]
fn headers_are_searched_in_order() {
    let mut options = c_options();
    options.quote_dirs = vec!["q".into()];
    options.include_dirs = vec!["i".into()];
    options.system_dirs = vec!["s".into()];
    options.built_in.headers = &[("a.h", "built_in")];
    let files = [
        ("q/a.h", "q\n#include_next <a.h>"),
        ("i/a.h", "i\n#include \"b.h\"\n#include_next \"a.h\""),
        ("i/b.h", "beside"),
        ("s/a.h", "s\n#include_next <a.h>"),
    ];
    let unit = Unit::new("#include \"a.h\"\n#define H <a.h>\n#include H", &options, &files);
    unit.gives("q i beside s built_in i beside s built_in", &[]);
    let read: Vec<_> =
        unit.output.files.iter().map(|it| (it.path.to_str().unwrap(), it.is_system)).collect();
    assert_eq!(
        read,
        [("main.c", false), ("q/a.h", false), ("i/a.h", false), ("i/b.h", false), ("s/a.h", true)]
    );
}

#[test]
fn a_header_is_skipped_only_when_it_would_give_nothing() {
    for (header, tokens) in [
        ("#pragma once\nx", "x"),
        ("#ifndef G\n#define G\nx\n#endif", "x x"),
        ("#if !defined(G)\n#define G\nx\n#endif\ny", "x y y y x y"),
        ("#ifndef G\n#define G\nx\n#else\ny\n#endif", "x y y x"),
    ] {
        let text = "#include \"h\"\n#include \"h\"\n#include \"./h\"\n#undef G\n#include \"h\"";
        Unit::new(text, &c_options(), &[("h", header)]).gives(tokens, &[]);
    }
}

#[test]
fn a_missing_header_ends_the_unit() {
    let unit = Unit::c("a\n#if 1\n#include <no.h>\nb @");
    unit.gives("a", &["3:10 missing-header"]);
    assert!(unit.output.stopped_early);
}

#[test]
fn options_apply_in_order_before_forced_includes() {
    let mut options = c_options();
    options.macros = ["A", "B=", "F(x)=x=2", "C"].map(|it| MacroOption::Define(it.into())).into();
    options.macros.push(MacroOption::Undefine("C".into()));
    options.forced_includes = vec!["first.h".into()];
    let unit = Unit::new("B F(y) C", &options, &[("first.h", "A")]);
    unit.gives("1 y = 2 C", &[]);
    assert_eq!(
        unit.output.print_macros(&unit.interner),
        b"#define A 1\n#define B \n#define F(x) x=2\n"
    );
}

#[test]
fn pragmas_reach_the_parser_in_place() {
    let text = "#define N 4\n#define P(x) _Pragma(#x)\n#define ID(x) x\nID(a P(unroll N) b)\n\
                #pragma OPENCL EXTENSION N : enable\n#pragma other";
    let tokens = "a Pragma(Unroll) 4 PragmaEnd b Pragma(Extension) N : enable PragmaEnd";
    Unit::opencl(text).gives(tokens, &["6:9 unknown-pragmas"]);
}

#[test]
fn pragmas_of_the_preprocessor() {
    expands(
        "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA",
        "A 1",
    );
    Unit::c("#define A bad\n#pragma GCC poison bad\nA bad")
        .gives("bad bad", &["3:3 poisoned-name"]);
    let unit =
        Unit::c("#pragma GCC diagnostic pop\n_Pragma(\"clang diagnostic error \\\"-Wundef\\\"\")");
    unit.gives("", &["1:24 ignored-pragmas"]);
    let actions: Vec<_> = unit.output.warning_pragmas.into_iter().map(|it| it.action).collect();
    assert_eq!(actions, [PragmaAction::Set("undef".into(), PragmaLevel::Error)]);
}

#[test]
fn printed_text_keeps_lines_pragmas_and_token_boundaries() {
    let text = "#define ID(x) x\n  ID(+)+ ID(a)ID(1) ID(/)*\n\nb _Pragma(\"unroll 2\") c\n#line 90 \"x\\\\y\"\nd";
    let unit = Unit::c(text);
    assert_eq!(
        unit.printed(LineMarkers::Omit),
        format!("  + + a 1 / *\nb\n#pragma unroll 2\n{:22}c\nd\n", "")
    );
    let again = Unit::c(unit.printed(LineMarkers::Keep));
    assert_eq!(again.tokens(), unit.tokens());
    let lines = |unit: &Unit| -> Vec<(String, u32)> {
        let tokens = unit.output.tokens.split_last().unwrap().1.iter();
        tokens
            .map(|it| unit.sources.position(it.loc).unwrap())
            .map(|it| (it.path.into(), it.line))
            .collect()
    };
    assert_eq!(lines(&again), lines(&unit));
}
