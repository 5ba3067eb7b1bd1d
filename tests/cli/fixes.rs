//! Applies the fix of each warning in the cases.

use std::fs;

use amdcc_expectation::{Case, Expectation, Severity};
use serde_json::Value;

use crate::{Project, Run};

#[test]
fn a_fixed_source_compiles_without_the_warning() {
    let (project, mut applied, mut failed) = (Project::new(), 0, Vec::new());
    for case in Case::all().unwrap().iter().filter(|case| !case.file_name().ends_with(".ll")) {
        for expected in case.expectations.iter().filter(|it| only_warns(it)) {
            let source = fs::read(&case.source).unwrap();
            let check = |text: &[u8]| diagnostics(&project, case, expected, text);
            let before = check(&source);
            for warning in before.iter().filter(|it| it["fixes"][0].is_object()) {
                let after = check(&fixed(&source, &warning["fixes"][0]["edits"][0]));
                let is_same = |other: &&Value| {
                    other["code"] == warning["code"]
                        && other["location"]["line"] == warning["location"]["line"]
                };
                let [before, left] = [&before, &after].map(|it| it.iter().filter(is_same).count());
                let compiles = after.iter().all(|it| it["severity"] != "error");
                failed.extend((!compiles || left >= before).then(|| warning["fixes"].to_string()));
                applied += 1;
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
    assert!(applied > 50, "only {applied} fixes were found");
}

#[test]
fn a_fix_leaves_alone_a_macro_that_serves_other_values() {
    let macros = "#define VMCNT(n) (((n) & 15) | 0x0f70)\n#define TWICE(x) (2 * (x))\n";
    let store = "__builtin_amdgcn_raw_buffer_store_b32";
    // gfx11 has `vmcnt` in bits 15:10, `lgkmcnt` in 9:4 and `expcnt` in 2:0.
    let edits = [
        ("__builtin_amdgcn_s_waitcnt(VMCNT(0))", "__builtin_amdgcn_s_waitcnt(0x03f7)"),
        (
            &format!("{store}(TWICE(x), r, 0, 0, 0)"),
            &format!("{store}(as_uint(TWICE(x)), r, 0, 0, 0)"),
        ),
    ];
    let source =
        |call| format!("{macros}void f(__amdgpu_buffer_rsrc_t r, float x) {{ {call}; }}\n");
    let project = Project::new();
    for (wrong, right) in edits {
        project.write("k.cl", source(wrong).as_bytes());
        let run = project.run("-fsyntax-only -fdiagnostics-format=json -mcpu=gfx1100 k.cl");
        let edit = &run.diagnostics()[0]["fixes"][0]["edits"][0];
        assert_eq!(
            String::from_utf8(fixed(source(wrong).as_bytes(), edit)).unwrap(),
            source(right)
        );
    }
}

fn only_warns(expected: &Expectation) -> bool {
    let mut diagnostics = expected.diagnostics.iter().peekable();
    expected.launch.is_empty()
        && !expected.flags.split(' ').any(|flag| flag == "-E")
        && diagnostics.peek().is_some()
        && diagnostics.all(|it| it.severity == Severity::Warning && it.file.is_none())
}

fn diagnostics(project: &Project, case: &Case, expected: &Expectation, text: &[u8]) -> Vec<Value> {
    project.write(&case.file_name(), text);
    let mut command = project.process("-fdiagnostics-format=json -I.");
    command.current_dir(case.directory()).args(&expected.runs()[0]).arg("-fsyntax-only");
    command.arg(project.path(&case.file_name()));
    Run::of(&mut command.into()).diagnostics()
}

fn fixed(source: &[u8], edit: &Value) -> Vec<u8> {
    let offset = |line: &str, column: &str| {
        let [line, column] =
            [line, column].map(|it| edit["location"][it].as_u64().unwrap() as usize);
        let earlier = source.split_inclusive(|&byte| byte == b'\n').take(line - 1);
        earlier.map(<[u8]>::len).sum::<usize>() + column - 1
    };
    let (start, end) = (offset("line", "column"), offset("end_line", "end_column"));
    [&source[..start], edit["replacement"].as_str().unwrap().as_bytes(), &source[end..]].concat()
}
