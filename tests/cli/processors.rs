//! `-fsyntax-only` for several processors at once.

use std::collections::BTreeSet;
use std::fs::File;

use amdcc::{Emit, Options, Source, SourceKind};
use amdcc_builtins::Processor;
use serde_json::Value;

use crate::Project;

const MATRIX: &str = "kernel void k(global float4 *c) {
  *c = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 1, *c, 0, 0, 0);
  c[1] = 'ab';
}";

/// Each tells processors apart in another way.
const TELLING_SOURCES: &[&str] = &[
    MATRIX,
    "#if defined(__gfx90a__) || defined(__gfx1100__)\n#error these\n#endif",
    "#if defined(__GFX9__) && 1 / 0 && 0\n#endif",
    "#define OLD defined __GFX7__\n#if !(OLD)\n#error new\n#endif",
    "#undef __GFX8__\n#if defined(__GFX8__) || defined(__GFX9__)\n#error nine\n#endif",
    "#define JOIN(a, b) a##b\n#if JOIN(__GFX, 10__)\n#error pasted\n#endif",
    "#ifndef FP_FAST_FMAF\n#warning slow\n#endif",
    "#define FP_FAST_FMAF 2",
    "#pragma push_macro(\"__GFX9__\")\n#undef __GFX9__\n#pragma pop_macro(\"__GFX9__\")\n\
     constant int nine = __GFX9__;",
    "_Static_assert(sizeof(__amdgcn_processor__) == 7, \"\");",
    "#if __has_builtin(__builtin_amdgcn_s_memtime) && !__AMDGCN_CUMODE__\n#error both\n#endif",
    "void f(global int *p, local int *q) { __builtin_amdgcn_global_load_lds(p, q, 16, 0, 0); }",
    "uint f(int x) { return __builtin_amdgcn_ballot_w32(x); }",
    "void *f(global int *p) { return to_global((int *)p); }",
    "__attribute__((target(\"dot7-insts\"))) void f(void) {}",
];

/// A diagnostic's code, severity, line, column and message.
type Summary = (String, String, u64, u64, String);

fn check_json(project: &Project, arguments: &str) -> Vec<Value> {
    project.run(&format!("-fsyntax-only -fdiagnostics-format=json {arguments}")).diagnostics()
}

fn summary(report: &Value, message: &str) -> Summary {
    let text = |key: &str| report[key].as_str().unwrap().to_owned();
    let number = |key: &str| report["location"][key].as_u64().unwrap_or(0);
    (text("code"), text("severity"), number("line"), number("column"), message.to_owned())
}

/// Compares what `all` says of each processor with a check for that one alone.
fn equals_separate_checks(path: &str, flags: &[&str]) -> usize {
    let arguments = format!("{path} -ferror-limit=0 {} --offload-arch=all", flags.join(" "));
    let together = check_json(&Project::new(), &arguments);
    let source = Source::read(path, SourceKind::OpenCl, File::open(path).unwrap()).unwrap();
    let mut outcomes = BTreeSet::new();
    for name in Processor::real().map(Processor::name) {
        let unnamed = |message: &str| message.replace(name, "the processor");
        let is_own = |it: &&Value| it["processors"].as_array().unwrap().contains(&name.into());
        let shared = together.iter().filter(is_own).map(|report| {
            summary(
                report,
                &unnamed(report["message"].as_str().unwrap().split_once(": ").unwrap().1),
            )
        });
        let own = ["-ferror-limit=0", "-target-cpu", name];
        let options = Options::from_flags(flags.iter().copied().chain(own)).unwrap();
        let alone = amdcc::compile(&source, Emit::Nothing, &options).unwrap().diagnostics;
        let alone = alone.iter().map(|it| summary(&serde_json::json!(it), &unnamed(&it.message)));
        let alone = BTreeSet::from_iter(alone);
        assert_eq!(BTreeSet::from_iter(shared), alone, "{path} on {name}");
        outcomes.insert(alone);
    }
    outcomes.len()
}

#[test]
fn shared_checks_equal_separate_ones() {
    let project = Project::new();
    for text in TELLING_SOURCES {
        project.write("t.cl", text);
        let outcomes =
            equals_separate_checks(project.path("t.cl").to_str().unwrap(), &["-cl-std=CL3.0"]);
        assert!(outcomes > 1, "every processor takes this alike:\n{text}");
    }
}

#[test]
fn a_flat_access_is_found_wherever_gfx6_stands_in_the_list() {
    let project = Project::new();
    project.write("k.c", "int first(int *p) { return *p; }");
    for list in ["gfx1100,gfx600,gfx700", "gfx600,gfx700,gfx1100"] {
        let found = check_json(&project, &format!("k.c --offload-arch={list}"));
        let [only] = &found[..] else { panic!("{found:?}") };
        assert_eq!(only["code"], "flat-access");
        assert_eq!(only["processors"], serde_json::json!(["gfx600"]));
    }
}

#[test]
fn each_diagnostic_is_given_once_with_its_processors() {
    let project = Project::new();
    project.write("k.cl", MATRIX);
    let run = project.run("-fsyntax-only --offload-arch=all k.cl");
    let lines = Vec::from_iter(run.stderr.lines().filter(|line| !line.contains(": note: ")));
    assert_eq!((run.status, lines.len()), (1, 2), "{}", run.stderr);
    let lacking = "k.cl:2:8: error: on gfx6 to gfx906, gfx909, gfx90c and gfx10 to gfx12: ";
    assert!(lines[0].starts_with(lacking), "{}", lines[0]);
    assert!(lines[1].starts_with("k.cl:3:10: warning: on gfx6 to gfx12: "), "{}", lines[1]);
    let table = "Builds for 4 of 47 processors:\n  ok     gfx908 gfx90a gfx942 gfx950\n  \
                 fails  gfx600 gfx601 gfx602\n";
    assert!(run.stdout.starts_with(table), "{}", run.stdout);
}

#[test]
fn every_format_names_the_processors_of_a_list() {
    let project = Project::new();
    project.write("k.cl", MATRIX);
    let list = "k.cl --offload-arch=gfx1100,gfx90a:xnack+ --offload-arch=verde,gfx601";
    for format in ["human", "clang", "json", "sarif"] {
        let run = project.run(&format!("-fsyntax-only {list} -fdiagnostics-format={format}"));
        assert_eq!(run.stderr.matches("on gfx601 and gfx1100: `__builtin").count(), 1, "{format}");
        assert!(run.stdout.starts_with("Builds for 1 of 3 processors:\n  ok     gfx90a:xnack+\n"));
    }
    assert_eq!(
        check_json(&project, list)[0]["processors"],
        serde_json::json!(["gfx601", "gfx1100"])
    );
}

#[test]
fn all_leaves_out_the_processors_that_refuse_a_flag() {
    let project = Project::new();
    let table = project.output("-fsyntax-only --offload-arch=all -mwavefrontsize64 k.cl");
    assert!(table.contains("45 of 45") && !table.contains("gfx1250"), "{table}");
    let unknown = project.run("-fsyntax-only --offload-arch=all -target-feature +fast k.cl");
    unknown.fails(2, &["[bad-target]"]);
    assert_eq!(project.output("-fsyntax-only --offload-arch=all -mcpu=gfx942 k.cl"), "");
}

#[test]
fn inline_assembly_goes_to_each_assembler() {
    let project = Project::new();
    project.write("k.cl", "kernel void k(void) { __asm volatile(\"s_wait_loadcnt 0\"); }");
    let run = project.run("-fsyntax-only --offload-arch=gfx1200,gfx1100,gfx1201 k.cl");
    assert!(run.stdout.ends_with("ok     gfx1200 gfx1201\n  fails  gfx1100\n"), "{}", run.stdout);
}
