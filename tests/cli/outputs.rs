//! What each action makes, and where it goes.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use crate::{KERNEL, MODULE, Project, Run};

const BITCODE: &[u8] = b"BC\xc0\xde";
const IR: &[u8] = b"; ModuleID";
const ASSEMBLY: &[u8] = b"\t.amdgcn_target";

/// An ELF header up to its type: 64 bits, little-endian, for HSA with code object version 6.
const OBJECT: &[u8] = b"\x7fELF\x02\x01\x01\x40\x04\0\0\0\0\0\0\0\x01";
const SHARED_OBJECT: &[u8] = b"\x7fELF\x02\x01\x01\x40\x04\0\0\0\0\0\0\0\x03";

#[test]
fn the_action_and_the_extension_choose_the_output() {
    for (arguments, file, start) in [
        ("-o a.ll", "a.ll", IR),
        ("-o a.bc", "a.bc", BITCODE),
        ("-o a.s", "a.s", ASSEMBLY),
        ("-oa.o", "a.o", OBJECT),
        ("-o a.hsaco", "a.hsaco", SHARED_OBJECT),
        ("-o a.co", "a.co", SHARED_OBJECT),
        ("-S", "m.s", ASSEMBLY),
        ("-c", "m.o", OBJECT),
        ("-emit-obj -o a.s", "a.s", OBJECT),
        ("-c -emit-llvm", "m.bc", BITCODE),
        ("-emit-llvm -o a.bc", "a.bc", BITCODE),
        ("-emit-llvm -o a.o", "a.o", IR),
        ("-emit-llvm -S -o a", "a", IR),
        ("-fsyntax-only -S -o a -c -o b", "b", OBJECT),
    ] {
        let project = Project::new();
        assert_eq!(project.output(&format!("{arguments} m.ll")), "");
        assert!(project.read(file).starts_with(start), "{arguments}");
        assert_eq!(project.file_names().len(), 3, "{arguments}");
    }
}

#[test]
fn streams_leave_no_file() {
    let project = Project::new();
    for arguments in ["m.ll", "m.ll -o -", "m.ll -emit-llvm", "m.ll -o /dev/stdout"] {
        assert!(project.output(arguments).contains("store i32 42"), "{arguments}");
    }
    for arguments in ["m.ll -o /dev/null", "m.ll -c -o /dev/null", "m.ll -fsyntax-only -o a.o"] {
        assert_eq!(project.output(arguments), "");
    }
    assert!(Run::of(project.command("-S - -x ir").write_stdin(MODULE)).stdout.contains("s_endpgm"));
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
}

#[test]
fn bitcode_is_read_back() {
    let project = Project::new();
    project.output("m.ll -o a.bc");
    assert!(project.output("a.bc").contains("store i32 42"));
}

#[test]
fn one_bad_input_does_not_stop_the_others() {
    let project = Project::new();
    project.write("bad.ll", "nonsense");
    project.write("bad.o", "old");
    project.write("sub/n.ll", MODULE);
    let run = project.run("-c m.ll bad.ll sub/n.ll -Wnonsense");
    run.fails(1, &["bad.ll:1:1: error:"]);
    assert_eq!(run.stderr.matches("`nonsense`").count(), 1);
    assert_eq!(project.file_names(), ["bad.ll", "bad.o", "k.cl", "m.ll", "m.o", "n.o", "sub"]);
    assert_eq!(project.text("bad.o"), "old");
}

#[test]
fn a_symbolic_link_is_written_through() {
    let project = Project::new();
    project.write("real.o", "old");
    symlink("real.o", project.path("link.o")).unwrap();
    project.output("m.ll -o link.o");
    assert!(project.path("link.o").is_symlink() && project.read("real.o").starts_with(OBJECT));
}

#[test]
fn a_failed_write_is_an_error() {
    let project = Project::new();
    project.write("directory.o/file", "");
    project.run("m.ll -o /dev/full").fails(2, &["[cannot-write]", "no space"]);
    project.run("m.ll -o gone/a.o").fails(2, &["[cannot-write]", "`gone/a.o`"]);
    project.run("m.ll -o directory.o").fails(2, &["[cannot-write]"]);
    assert_eq!(project.file_names(), ["directory.o", "k.cl", "m.ll"]);
}

#[test]
fn no_file_takes_the_place_of_a_closed_standard_output() {
    let project = Project::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#""$0" -E k.cl -o /dev/fd/1 >&-"#, env!("CARGO_BIN_EXE_amdcc")]);
    assert!(shell.current_dir(&project.0).status().unwrap().success());
    assert_eq!(project.text("k.cl"), KERNEL);
}

#[test]
fn a_closed_pipe_is_an_error() {
    let project = Project::new();
    let mut process = project.process("-x ir -");
    let piped = process.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    // amdcc waits for the end of its input, which comes after this.
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output: broken pipe"));
}

#[test]
fn a_fatal_error_in_llvm_is_a_diagnostic() {
    let project = Project::new();
    let call = "call void @llvm.amdgcn.s.wait.loadcnt(i16 0)\n  ret void";
    project.write("m.ll", MODULE.replace("ret void", call));
    project.run("-c m.ll -mcpu=gfx1100").fails(1, &["[back-end]"]);
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
}

#[test]
fn a_code_object_leaves_nothing_undefined() {
    let project = Project::new();
    let module = MODULE.replace("ret void", "call void @helper()\n  ret void");
    project.write("m.ll", module + "declare void @helper()\n");
    project.run("m.ll -o a.hsaco").fails(1, &["[undefined-symbol]", "`helper`"]);
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
}

#[test]
fn only_the_lds_sanitizer_links_without_a_runtime() {
    let project = Project::new();
    project.write("k.cl", "kernel void k(local int *p, int at) { p[at] = 1; }");
    project
        .run("k.cl -fsanitize=address -o a.hsaco")
        .fails(1, &["[undefined-symbol]", "asanrtl.bc"]);
    project.run("k.cl -fsanitize=thread").fails(2, &["address or lds"]);
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
    project.output("k.cl -fsanitize=lds -o a.hsaco");
    assert!(String::from_utf8_lossy(&project.read("a.hsaco")).contains("__amdcc_lds_fault"));
}

#[test]
fn colour_comes_only_on_request_when_piped() {
    let project = Project::new();
    let has_colour = |flags: &str| {
        project.run(&format!("gone.cl -fdiagnostics-format=human {flags}")).stderr.contains('\x1b')
    };
    assert_eq!([has_colour(""), has_colour("-fcolor-diagnostics")], [false, true]);
}

#[test]
fn null_resources_are_written_as_zeros() {
    use object::{Object, ObjectSection, ObjectSymbol};

    let project = Project::new();
    project.write(
        "views.cl",
        "global __buffer_rsrc_t alone;
         global struct { int tag; __buffer_rsrc_t data; } views[3] = {{7}, {0}, {9}};
         global struct __attribute__((packed)) { char tag; __buffer_rsrc_t data; } tight = {5};",
    );
    project.output("-cl-std=CL2.0 -c views.cl");
    let bytes = project.read("views.o");
    let file = object::File::parse(&*bytes).unwrap();
    let set_bytes = |name| {
        let symbol = file.symbol_by_name(name).unwrap();
        let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
        let data = section.data_range(symbol.address(), symbol.size()).unwrap().unwrap();
        (data.len(), Vec::from_iter(data.iter().copied().enumerate().filter(|it| it.1 != 0)))
    };
    assert_eq!(set_bytes("views"), (96, vec![(0, 7), (64, 9)]));
    assert_eq!(set_bytes("tight"), (17, vec![(0, 5)]));
    assert_eq!(file.symbol_by_name("alone").unwrap().size(), 16);
}
