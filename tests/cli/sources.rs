//! How C and OpenCL C are read: languages, headers, encodings and dependency files.

use crate::{KERNEL, Project, Run};

#[test]
fn checking_and_preprocessing_need_no_llvm() {
    let project = Project::new();
    let without_llvm = |arguments| Run::of(project.command(arguments).env("AMDCC_LLVM", "gone.so"));
    assert_eq!(without_llvm("-fsyntax-only k.cl").status, 0);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/buffer_copy.cl");
    project.write("copy.cl", std::fs::read(example).unwrap());
    assert_eq!(without_llvm("-fsyntax-only -cl-std=CL2.0 -mcpu=verde copy.cl").status, 0);
    assert!(without_llvm("-E k.cl").stdout.contains(KERNEL));
    without_llvm("-c k.cl").fails(2, &["[missing-llvm]"]);
    assert_eq!(project.file_names(), ["copy.cl", "k.cl", "m.ll"]);
}

#[test]
fn a_later_flag_overrides_an_earlier_one() {
    let project = Project::new();
    project.write("v.cl", "__OPENCL_C_VERSION__ __amdgcn_processor__ A B\n");
    let flags = "-cl-std=CL3.0 -mcpu=gfx90a -DA=1 -D B -E v.cl -P -UB -D A=2 -w -cl-std=CL2.0";
    let output = project.output(&format!("{flags} -Xclang -target-cpu -Xclang gfx942"));
    assert_eq!(output.trim(), "200 \"gfx942\" 2 B");
}

#[test]
fn standard_input_has_a_name() {
    let run = Run::of(Project::new().command("-E -x c -").write_stdin("\n#error no\n"));
    run.fails(1, &["<stdin>:2:2: error:"]);
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let project = Project::new();
    let plain = project.output("-E k.cl");
    let marked = format!("\u{feff}{}", KERNEL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16] {
        project.write("k.cl", bytes);
        assert_eq!(project.output("-E k.cl"), plain);
    }
}

#[test]
fn a_dependency_file_lists_the_headers() {
    let project = Project::new();
    project.write("a.c", "#include \"a b#$.h\"\n#include <s.h>\n#include <stddef.h>\n");
    project.write("own/a b#$.h", "");
    project.write("system/s.h", "");
    let flags = "-E a.c -iquote own -isystem system";

    project.output(&format!("{flags} -MD"));
    assert_eq!(project.text("a.d"), "a.o: \\\n  a.c \\\n  own/a\\ b\\#$$.h \\\n  system/s.h\n");
    project.output(&format!("{flags} -MMD -o own/b.i"));
    assert_eq!(project.text("own/b.d"), "own/b.i: \\\n  a.c \\\n  own/a\\ b\\#$$.h\n");
    project.output(&format!("{flags} -MMD -MF rule -MT $(A) -MQ $B -MP"));
    let expected = "$(A) $$B: \\\n  a.c \\\n  own/a\\ b\\#$$.h\nown/a\\ b\\#$$.h:\n";
    assert_eq!(project.text("rule"), expected);
}

#[test]
fn errors_stop_at_the_limit() {
    let project = Project::new();
    project.write("e.c", "#error no\n".repeat(30));
    let count =
        |flags: &str| project.run(&format!("-E e.c {flags}")).stderr.matches("#error").count();
    assert_eq!(
        ["", "-ferror-limit=0", "-ferror-limit=3", "-Wfatal-errors"].map(count),
        [20, 30, 3, 1]
    );
}

/// The parser hands a long unit to the checker in parts.
#[test]
fn the_start_of_a_long_unit_holds_at_its_end() {
    let filler = |from| {
        String::from_iter(
            (from..from + 2000)
                .map(|it| format!("static word f{it}(word x) {{ return x * {it}; }}\n")),
        )
    };
    let text = [
        "typedef int word;\n",
        &filler(0),
        "#pragma clang attribute push(__attribute__((section(\"far\"))), apply_to = function)\n",
        &filler(2000),
        "word last(void) { word * unused; return f0(1); }\n",
        "#pragma clang attribute pop\n",
    ]
    .concat();
    let project = Project::new();
    project.write("long.c", &text);
    let ir = project.run("long.c").stdout;
    assert!(ir.lines().any(|line| line.contains("@last()") && line.contains("section \"far\"")));
    assert!(ir.lines().any(|line| line.contains("@f0(i32 noundef %") && !line.contains("section")));

    project.write("long.c", text.replace("x * 1999;", "x * ;").replace("x * 7;", "y;"));
    let errors = project.run("-fsyntax-only -fdiagnostics-format=clang long.c").stderr;
    let lines = Vec::from_iter(errors.lines().filter_map(|it| it.split(':').nth(1)));
    assert_eq!(lines, ["9", "2001"], "{errors}");
}
