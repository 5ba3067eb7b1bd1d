//! The warnings about GPU code on programs that would take forever to follow in full.

use crate::Project;

const MISTAKE: &str = "if (get_local_id(0) < 3) barrier(CLK_LOCAL_MEM_FENCE);";

/// Each program has the mistake once, in a place that the analysis must reach.
#[track_caller]
fn finds_the_mistake(source: &str) {
    let project = Project::new();
    project.write("k.cl", source);
    let run = project.run("-fsyntax-only k.cl");
    let warnings = run.stderr.lines().filter(|line| line.contains(" warning: ")).count();
    assert_eq!((run.status, warnings), (0, 1), "{}", run.stderr);
    assert!(run.stderr.contains("[divergent-barrier]"), "{}", run.stderr);
}

#[test]
fn calls_that_double_at_each_level_are_cut_off() {
    let level = |n| format!("static void f{n}(void) {{ f{0}(); f{0}(); }}\n", n - 1);
    let levels: String = (1..30).map(level).collect();
    let leaf = "static void f0(void) { barrier(CLK_LOCAL_MEM_FENCE); }";
    finds_the_mistake(&format!("{leaf}\n{levels}kernel void k(void) {{ f29(); {MISTAKE} }}"));
}

#[test]
fn nested_loops_are_run_once() {
    let loops = "for (int i = 0; i < n; i++) ".repeat(100);
    finds_the_mistake(&format!("kernel void k(int n) {{ {loops} {MISTAKE} }}"));
}

#[test]
fn a_value_that_doubles_its_ingredients_stays_small() {
    let steps = "x = x * x + x;\n".repeat(3000);
    let body = format!("uint x = get_local_id(0); {steps} if (x) barrier(0); {MISTAKE}");
    finds_the_mistake(&format!("kernel void k(void) {{ {body} }}"));
}

#[test]
fn a_very_long_expression_ends_the_analysis_of_its_function_only() {
    let sum = "n + ".repeat(15_000);
    let long = format!("kernel void a(global int *v, int n) {{ *v = {sum} n; barrier(0); }}");
    finds_the_mistake(&format!("{long}\nkernel void b(void) {{ {MISTAKE} }}"));
}
