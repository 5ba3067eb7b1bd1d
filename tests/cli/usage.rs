//! Wrong usage and missing tools: exit status 2, a clear error, and no file.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::{MODULE, Project, Run};

#[test]
fn each_mistake_is_named() {
    let project = Project::new();
    for (arguments, code, words) in [
        ("", "[no-input]", "--help"),
        ("-c gone.cl", "[cannot-read]", "`gone.cl`: no such file or directory"),
        ("-c m.ll gone.cl", "[cannot-read]", "`gone.cl`"),
        ("-x cl .", "[cannot-read]", "is a directory"),
        ("-c k.cl -fsyntax-onyl", "[unknown-flag]", "did you mean `-fsyntax-only`?"),
        ("-c k.cl -cl-sdt=CL2.0", "[unknown-flag]", "did you mean `-cl-std=CL2.0`?"),
        ("-c k.cl -target-cpu=gfx90a", "[unknown-flag]", "`-target-cpu` takes no `=`"),
        ("k.cl -o", "[bad-flag-value]", "`-o FILE`"),
        ("-c k.cl -cl-std=CL2.1", "[bad-flag-value]", "CL2.0 or CL3.0"),
        ("-c k.cl -ferror-limit=many", "[bad-flag-value]", "a number"),
        ("-c k.cl -mcpu=gfx1l00", "[bad-target]", "did you mean `gfx1100`?"),
        ("-c k.cl -triple x86_64-linux-gnu", "[bad-target]", "amdgcn-amd-amdhsa"),
        ("-c k.cl -target-feature +cumod", "[bad-target]", "did you mean `cumode`?"),
        ("-c k.cl -mcpu=gfx1100:xnack+", "[bad-target]", "xnack"),
        ("-c k.cl -cl-ext=+cl_intel_subgroups", "[not-supported]", "clang -emit-llvm"),
        ("-c k.cl -cl-std=CL3.0 -cl-ext=-cl_khr_fp64", "[bad-target]", "needs `cl_khr_fp64`"),
        ("-c k.cl -std=c11", "[language-conflict]", "-cl-std"),
        ("-E m.ll", "[language-conflict]", "preprocessed"),
        ("-c k.txt", "[unknown-file-kind]", "-x cl"),
        ("-c -", "[unknown-file-kind]", "-x cl"),
        ("k.cl -o k.out", "[unknown-file-kind]", ".hsaco"),
        ("-c k.cl m.ll -o both.o", "[output-conflict]", "`-o`"),
        ("-S -emit-llvm m.ll", "[output-conflict]", "overwrite"),
        ("m.ll -o ./m.ll", "[output-conflict]", "overwrite"),
    ] {
        project.run(arguments).fails(2, &[code, words]);
        assert_eq!(project.file_names(), ["k.cl", "m.ll"], "{arguments}");
    }
}

#[test]
fn block_saves_are_refused_before_gfx12() {
    for flags in ["-mblock-vgpr-csr", "-mcpu=gfx942 -target-feature +block-vgpr-csr"] {
        let refusal = ["does not support `block-vgpr-csr`", "[bad-target]"];
        Project::new().run(&format!("k.cl {flags}")).fails(2, &refusal);
    }
}

#[test]
fn what_is_not_implemented_is_refused() {
    let project = Project::new();
    for arguments in
        ["k.cl -Rpass-analysis=.*", "k.cl -funsigned-char", "k.cl -cl-std=CLC++", "k.hip"]
    {
        let run = project.run(arguments);
        run.fails(2, &["[not-supported]"]);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    }
}

#[test]
fn an_argument_must_be_utf8() {
    let run = Run::of(Project::new().command("").arg(OsStr::from_bytes(b"caf\xe9.cl")));
    run.fails(2, &["[bad-flag-value]", "UTF-8"]);
}

#[test]
fn ir_keeps_its_processor() {
    let project = Project::new();
    project.write("m.ll", MODULE.replace(") {", ") \"target-cpu\"=\"gfx90a\" {"));
    assert!(project.output("-S m.ll -o -").contains("amdhsa--gfx90a"));
    assert!(project.output("-S m.ll -o - -mcpu=gfx90a:xnack+").contains("gfx90a:xnack+"));
    project.run("-S m.ll -mcpu=gfx942").fails(2, &["[target-conflict]", "gfx90a", "gfx942"]);
}

#[test]
fn a_missing_llvm_is_named() {
    let project = Project::new();
    let run = Run::of(project.command("-c m.ll").env("AMDCC_LLVM", "gone.so"));
    run.fails(2, &["[missing-llvm]", "gone.so"]);
    assert_eq!(project.file_names(), ["k.cl", "m.ll"]);
}

#[test]
fn too_little_address_space_is_named() {
    let project = Project::new();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "ulimit -v 200000 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_amdcc")]);
    Run::of(shell.arg(project.path("m.ll"))).fails(2, &["[out-of-resources]"]);
}

#[test]
fn wrong_usage_comes_in_the_chosen_format() {
    let run = Project::new().run("--bogus -fdiagnostics-format=json -O9");
    let codes = run.diagnostics().into_iter().map(|mut it| it["code"].take());
    assert_eq!(codes.collect::<Vec<_>>(), ["unknown-flag", "bad-flag-value"]);
}

#[test]
fn questions_need_no_input() {
    let project = Project::new();
    let help = project.output("--help");
    assert!(
        help.contains("-cl-std=VERSION") && help.lines().all(|line| line.len() <= 100),
        "{help}"
    );
    let version = project.output("--version");
    assert!(version.starts_with(concat!("amdcc ", env!("CARGO_PKG_VERSION"), "\nLLVM 22.")));
    let processors = project.output("--print-supported-cpus");
    assert!(["gfx1100", "verde"].iter().all(|name| processors.lines().any(|line| line == *name)));
}
