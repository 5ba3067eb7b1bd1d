//! Input far larger than real programs: refused at a line, or compiled.

use crate::Project;

/// `first`, and then `count` lines in which `A` stands for the line's number and `B` for the next.
fn chain(first: &str, line: &str, count: usize) -> String {
    let numbered =
        |at: usize| line.replace('A', &at.to_string()).replace('B', &(at + 1).to_string());
    [first.to_owned()].into_iter().chain((0..count).map(numbered)).map(|it| it + "\n").collect()
}

#[track_caller]
fn is_refused(text: &str, code: &str) {
    let project = Project::new();
    project.write("big.c", text);
    let run = project.run("big.c -c");
    run.fails(1, &[code]);
    assert!(run.stderr.starts_with("big.c:"), "{}", run.stderr);
    assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
}

#[test]
fn deep_nesting_is_refused_before_the_stack_runs_out() {
    let project = Project::new();
    let nested = |open: &str, close: &str| open.repeat(200_000) + "0" + &close.repeat(200_000);
    for body in [nested("(", ")"), nested("{", ";}"), nested("- ", "")] {
        project.write("deep.c", format!("void f(void) {{ {body}; }}"));
        project.run("deep.c").fails(1, &["deep.c:1:", "[nesting-limit]"]);
    }
}

#[test]
fn text_that_multiplies_is_refused() {
    is_refused("#include __FILE__\n#include __FILE__\n", "[preprocessor-limit]");
    let doubling = chain("#define m0 x", "#define mB mA mA", 40);
    is_refused(&(doubling + "m40"), "[preprocessor-limit]");
}

#[test]
fn types_that_multiply_are_refused() {
    for (first, line, count) in [
        ("typedef struct {} t0;", "typedef struct { tA a, b; } tB;", 80),
        ("typedef int t0(void);", "typedef tA *tB(tA *, tA *);", 80),
        ("typedef char t0;", "typedef tA *tB;", 20_000),
    ] {
        is_refused(&chain(first, line, count), "[object-limit]");
    }
}

#[test]
fn huge_objects_are_refused() {
    for text in [
        "char t[] = {[1000000000000] = 1};",
        "const char t[1L << 40];",
        "char a[200 << 20] = {1}, b[200 << 20] = {1};",
        "void f(void) { char t[1L << 32] = {1}; }",
        "char t[10000][10000] = {[0 ... 9999] = {[0 ... 9999] = 1}};",
    ] {
        is_refused(text, "[object-limit]");
    }
}

#[test]
fn long_chains_compile_and_run() {
    let project = Project::new();
    let cases = chain("", "if (x == A) out[1] = -A; else", 2000);
    let sum = " + x".repeat(19_999);
    project.write(
        "k.cl",
        format!("kernel void k(global int *out, int x) {{ *out = x{sum}; {cases}; }}"),
    );
    let printed = project.output("run k.cl -O0 --global 1 --arg zeros:2 --arg 1999");
    assert!(printed.contains("[39980000, -1999]"), "{printed}");
}
