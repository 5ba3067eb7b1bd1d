//! Projects that are built at run time: `amdcc check`, `--concat` and `--runtime`.

use serde_json::{Value, json};

use crate::Project;

const TILED: &str = "#include \"common.h\"
kernel void k(global int *out) { _Static_assert(TILE <= 32, \"too wide\"); *out = tag(); }
";

fn with_database(entries: Value) -> Project {
    let project = Project::new();
    project.write("include/common.h", "int tag(void) { return 'ab'; }\n");
    project.write("src/tiled.cl", TILED);
    project.write("src/other.cl", "#include \"../include/common.h\"\n");
    project.write("build/compile_commands.json", entries.to_string());
    project
}

fn variant(tile: u32) -> Value {
    let command = format!("clang -I ../include -D 'TILE=({tile})' -c ../src/tiled.cl -o {tile}.o");
    json!({ "directory": ".", "file": "../src/tiled.cl", "command": command })
}

#[test]
fn equal_diagnostics_of_all_entries_are_merged() {
    let other =
        json!({ "directory": "../src", "file": "other.cl", "arguments": ["cc", "other.cl"] });
    let host =
        json!({ "directory": ".", "file": "host.cpp", "command": "g++ -std=c++20 host.cpp" });
    let project = with_database(json!([variant(16), variant(64), variant(128), other, host]));
    for database in ["", "-p build", "-p build/compile_commands.json"] {
        let run = project.run(&format!("check {database}"));
        assert_eq!(run.status, 1, "{}", run.stderr);
        assert_eq!(run.stderr.matches("common.h:1:24: warning:").count(), 1, "{}", run.stderr);
        assert_eq!(run.stderr.matches("src/tiled.cl:2:49: error:").count(), 1, "{}", run.stderr);
        let entries = "`src/tiled.cl -D TILE=(64)` and `src/tiled.cl -D TILE=(128)`";
        assert!(run.stderr.contains(entries), "{}", run.stderr);
        let summary =
            "Entries that build: 2 of 4, and 1 skipped\n  fails  src/tiled.cl -D TILE=(64)\n";
        assert!(run.stdout.starts_with(summary), "{}", run.stdout);
    }
    assert_eq!(project.output("check -p build -w src/other.cl"), "Entries that build: 1 of 1\n");
}

#[test]
fn the_flags_of_the_command_follow_those_of_each_entry() {
    let project = with_database(json!([variant(16)]));
    assert_eq!(project.run("check").status, 0);
    assert_eq!(project.run("check -Werror").status, 1);
    project.write("src/tiled.cl", "#ifdef __GFX7__\n#error old\n#endif\n");
    let run = project.run("check --offload-arch=all");
    assert!(run.stderr.contains("error: on gfx7: #error old"), "{}", run.stderr);
    assert!(run.stdout.ends_with("fails  src/tiled.cl, on gfx7\n"), "{}", run.stdout);
}

#[test]
fn an_entry_is_read_as_its_command_would_be_in_its_directory() {
    let command = "clang @own.rsp -Wp,-DB=2,-MD,k.d -mlink-builtin-bitcode lib.bc k.cl";
    let project = with_database(json!([{ "directory": ".", "file": "k.cl", "command": command }]));
    // Inline assembly takes the check through LLVM, which reads the library.
    project.write("build/k.cl", "kernel void k(void) { __asm(\"s_nop %0\" : : \"n\"(A + B)); }");
    project.output("m.ll -o build/lib.bc");
    let run = project.run("check");
    assert!(run.status == 2 && run.stderr.contains("own.rsp`: no such file"), "{}", run.stderr);
    project.write("build/own.rsp", "@inner.rsp");
    project.write("build/inner.rsp", "-DA=1");
    assert_eq!(project.output("check"), "Entries that build: 1 of 1\n");
}

#[test]
fn a_bad_entry_does_not_hide_the_others() {
    let entry = |command: &str| json!({ "directory": "..", "file": "k.cl", "command": command });
    let entries =
        [entry("clang -fconserve-stack k.cl"), entry("clang -mcpu=gfx9000 k.cl"), variant(64)];
    let run = with_database(json!(entries)).run("check");
    assert_eq!(run.status, 2);
    for code in ["[unused-command-line-argument]", "[bad-target]", "[static-assert]"] {
        assert!(run.stderr.contains(code), "{}", run.stderr);
    }
    assert!(run.stdout.starts_with("Entries that build: 1 of 3\n"), "{}", run.stdout);
}

#[test]
fn a_database_that_checks_nothing_is_an_error() {
    Project::new().run("check").fails(2, &["compile_commands.json", "[cannot-read]"]);
    with_database(json!({})).run("check").fails(2, &["line 1", "[cannot-read]"]);
    with_database(json!([{ "file": "k.cl" }])).run("check").fails(2, &["entry 1", "[cannot-read]"]);
    with_database(json!([])).run("check").fails(2, &["[no-input]"]);
    with_database(json!([variant(16)])).run("check -p build k.cl").fails(2, &["[no-input]"]);
    Project::new().run("-p build k.cl").fails(2, &["[unknown-flag]"]);
}

#[test]
fn joined_inputs_are_one_unit_and_keep_their_own_lines() {
    let project = Project::new();
    project
        .write("lib/first.inc", "#include \"n.h\"\nint twice(int x) { return 2 * x; } // no end");
    project.write("lib/n.h", "#define N 21\n");
    project.write("second.cl", "kernel void k(global int *out) { *out = twice(N); }\n");
    assert!(project.output("--concat lib/first.inc second.cl").contains("store i32 42"));
    let launch = "run --concat lib/first.inc second.cl --global 1 --arg zeros:1";
    assert_eq!(project.output(launch), "out = [42]\n");
    project.run("check --concat second.cl lib/first.inc").fails(1, &["second.cl:1:41: error"]);
    project.run("--concat absent.cl second.cl").fails(2, &["[cannot-read]"]);
    project.run("--concat m.ll second.cl").fails(2, &["[language-conflict]"]);

    let command = "amdcc --concat lib/first.inc second.cl";
    let entries = json!([{ "directory": "..", "file": "second.cl", "command": command }]);
    project.write("build/compile_commands.json", entries.to_string());
    assert_eq!(project.output("check"), "Entries that build: 1 of 1\n");
}

#[test]
fn the_runtime_defines_its_macros_before_the_flags_do() {
    let project = Project::new();
    project.write("k.cl", "__OPENCL_VERSION__ __IMAGE_SUPPORT__\n");
    assert_eq!(project.output("-E -P k.cl"), "__OPENCL_VERSION__ __IMAGE_SUPPORT__\n");
    assert_eq!(project.output("-E -P k.cl --runtime=rocm"), "200 1\n");
    let without_images = "-E -P k.cl -U__IMAGE_SUPPORT__ --runtime=rocm";
    assert_eq!(project.output(without_images), "200 __IMAGE_SUPPORT__\n");
    project.run("k.cl --runtime=pocl").fails(2, &["[bad-flag-value]"]);
}
