//! Predefined macros that are read on demand act as if they had been there from the start.

use amdcc_syntax::{MacroFamily, MacroOption, PreprocessorOptions};

use crate::{Unit, c_options};

fn options() -> PreprocessorOptions {
    let mut options = c_options();
    options.built_in.macros.families = vec![
        MacroFamily::new(&["A_"], || "#define A_ONE 1\n#define A_TWICE(x) x x B_TWO\n".into()),
        MacroFamily::new(&["B_"], || "#define B_TWO 2".into()),
    ];
    options.built_in.prelude.families =
        vec![MacroFamily::new(&["C_"], || "#define C_THREE 3".into())];
    options
}

#[track_caller]
fn gives(text: &str, tokens: &str, problems: &[&str]) {
    for lists_macros in [false, true] {
        Unit::new(text, &PreprocessorOptions { lists_macros, ..options() }, &[])
            .gives(tokens, problems);
    }
}

#[test]
fn every_way_of_naming_a_member_finds_it() {
    gives("A_ONE A_OTHER C_THREE", "1 A_OTHER 3", &[]);
    gives("A_TWICE(a)", "a a 2", &[]);
    gives("#define JOIN(a, b) a##b\nJOIN(A, _ONE)", "1", &[]);
    gives("#define LATER A_ONE\nLATER", "1", &[]);
    gives("#ifdef A_ONE\nyes\n#endif", "yes", &[]);
    gives("#if 0\n#A_ONE\n#endif\nA_ONE", "1", &[]);
    gives(
        "#pragma push_macro(\"A_ONE\")\n#undef A_ONE\n#pragma pop_macro(\"A_ONE\")\nA_ONE",
        "1",
        &[],
    );
    gives("#pragma GCC poison x\nA_TWICE(a)", "a a 2", &[]);
}

#[test]
fn a_program_overrides_a_member() {
    gives("#undef A_ONE\nA_TWICE(A_ONE)", "A_ONE A_ONE 2", &[]);
    gives("#define A_ONE 5\nA_TWICE(A_ONE)", "5 5 2", &["1:9 macro-redefined"]);
}

#[test]
fn flags_come_after_the_predefined_macros_and_before_the_prelude() {
    let macros =
        vec![MacroOption::Undefine("A_ONE".into()), MacroOption::Define("C_THREE=4".into())];
    Unit::new("A_ONE C_THREE", &PreprocessorOptions { macros, ..options() }, &[])
        .gives("A_ONE 3", &[]);
}

#[test]
fn a_family_that_is_not_named_is_not_written() {
    let mut options = c_options();
    options.built_in.macros.families = vec![MacroFamily::new(&["A_"], || unreachable!())];
    Unit::new("A B_A_", &options, &[]).gives("A B_A_", &[]);
}
