use crate::{Unit, c_options};

#[track_caller]
fn is_refused(unit: Unit) {
    let codes: Vec<_> = unit.diagnostics.iter().map(|it| it.code.name).collect();
    assert_eq!(codes, ["preprocessor-limit"]);
    assert!(unit.output.stopped_early);
}

fn nested(open: &str, depth: usize) -> String {
    format!("{}1{}", open.repeat(depth), ")".repeat(depth))
}

#[test]
fn expansions_that_double_are_refused() {
    is_refused(Unit::c(format!("#define D(x) x x\n{}", nested("D(", 40))));
    is_refused(Unit::c(format!("#define J(x) x ## x\n#define D(x) J(x)\n{}", nested("D(", 40))));
}

#[test]
fn runaway_includes_are_refused() {
    let twice = "#include \"h\"\n#include \"h\"";
    is_refused(Unit::new(twice, &c_options(), &[("h", twice)]));
    let bounded = format!("#if __INCLUDE_LEVEL__ < 40\n{twice}\n#endif");
    is_refused(Unit::new(twice, &c_options(), &[("h", &bounded)]));
}

#[test]
fn deep_nesting_is_refused_without_exhausting_the_stack() {
    is_refused(Unit::c(format!("#if {}\n#endif", nested("(", 200_000))));
    is_refused(Unit::c(format!("#if {}1\n#endif", "!".repeat(200_000))));
    is_refused(Unit::c(format!("#define F(x) x\n{}", nested("F(", 1_000))));
    is_refused(Unit::c(nested("__has_attribute(", 1_000)));
}

#[test]
fn parentheses_in_an_argument_may_nest_freely() {
    let unit = Unit::c(format!("#define F(x) x\nF({})", nested("(", 200_000)));
    assert!(unit.problems().is_empty());
    assert_eq!(unit.output.tokens.len(), 400_002);
}

#[test]
fn a_file_that_is_no_source_text_is_given_up() {
    let unit = Unit::c(b"\x01\xff".repeat(100_000));
    assert_eq!(unit.diagnostics.iter().count(), 1001);
    assert!(unit.output.stopped_early);
}
