//! What build systems ask of a compiler.

use crate::{Project, Run};

#[test]
fn flags_come_from_response_files() {
    let project = Project::new();
    project.write("v.c", "A B C\n");
    project.write("outer", "\u{feff}-E -P\r\n'-DA=1 + 1' @inner\r\n");
    project.write("inner", "-Wp,-DB=2,-DC=3 v.c");
    assert_eq!(project.output("@outer").trim(), "1 + 1 2 3");
    project.write("inner", "@outer");
    project.run("@outer").fails(2, &["[bad-flag-value]"]);
    project.run("@gone").fails(2, &["[cannot-read]", "`gone`"]);
}

#[test]
fn a_flag_with_no_effect_changes_nothing() {
    let project = Project::new();
    let flags =
        "-fPIC -pipe -fno-exceptions -fstack-protector-strong -Xclang -finclude-default-header";
    assert_eq!(project.output(&format!("k.cl -S -o - {flags}")), project.output("k.cl -S -o -"));
}

#[test]
fn the_flags_that_clangs_driver_adds_change_nothing() {
    let project = Project::new();
    let own = "-cc1 k.cl -S -o - -g -ffast-math";
    let added = "-fdwarf2-cfi-asm -menable-no-infs -menable-no-nans -mreassociate \
        -complex-range=basic -flto-unit -stack-protector 2 -fdiagnostics-format clang";
    assert_eq!(project.output(&format!("{own} {added}")), project.output(own));
}

#[test]
fn the_claimed_version_of_gcc_can_be_chosen() {
    let project = Project::new();
    project.write("v.c", "__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__\n");
    let claimed = |flag| project.output(&format!("-E -P v.c {flag}")).trim().to_owned();
    assert_eq!(claimed(""), "4 2 1");
    assert_eq!(claimed("-fgnuc-version=9.3"), "9 3 0");
    assert_eq!(claimed("-fgnuc-version=0"), "__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__");
    project.run("-E v.c -fgnuc-version=new").fails(2, &["4.2.1"]);
}

#[test]
fn xnack_has_a_flag() {
    let project = Project::new();
    for (flag, id) in [("-mxnack", "gfx90a:xnack+"), ("-mno-xnack", "gfx90a:xnack-")] {
        assert!(project.output(&format!("k.cl -S -o - -mcpu=gfx90a {flag}")).contains(id));
    }
}

#[test]
fn a_dependency_file_is_valid_and_replaces_nothing() {
    let project = Project::new();
    for (header, name) in [("a:b.h", "a.cl"), ("a;b.h", "b.cl")] {
        project.write(header, "");
        project.write(name, format!("#include \"{header}\"\n"));
    }
    assert_eq!(project.output("-MM a.cl"), "a.o: \\\n  a.cl \\\n  a\\:b.h\n");
    project.run("-MM b.cl").fails(2, &["`a;b.h`", "[cannot-write]"]);
    project.run("-c k.cl -MD -MF k.cl").fails(2, &["overwrite", "[output-conflict]"]);
    project.run("-c k.cl -MD -o k.d").fails(2, &["`k.d`", "[output-conflict]"]);
    assert_eq!(project.text("k.cl"), crate::KERNEL);
}

#[test]
fn a_symbol_cannot_command_the_terminal() {
    let project = Project::new();
    project.write("K.CL", r#"kernel void k(void) __asm__("a\033[m"); kernel void k(void) {}"#);
    assert!(project.output("K.CL --report").starts_with("a<U+001B>[m on gfx1100"));
}

#[test]
fn llvm_takes_its_own_options() {
    let project = Project::new();
    let preloads = |flags: &str| {
        let assembly = project.output(&format!("k.cl -mcpu=gfx942 -S -o - {flags}"));
        assembly.contains(".amdhsa_user_sgpr_kernarg_preload_length 2")
    };
    assert_eq!(["", "-mllvm -amdgpu-kernarg-preload-count=1"].map(preloads), [false, true]);
    project.run("k.cl -mllvm -amdgpu-nonsense").fails(2, &["-amdgpu-nonsense", "[bad-flag-value]"]);
}

#[test]
fn rules_can_be_the_only_output() {
    let project = Project::new();
    project.write("a.cl", "#include \"a.h\"\n");
    project.write("a.h", "");
    assert_eq!(project.output("-MM a.cl k.cl"), "a.o: \\\n  a.cl \\\n  a.h\nk.o: \\\n  k.cl\n");
}

#[test]
fn output_is_the_same_in_any_directory_and_on_any_number_of_threads() {
    let build = |threads: &str| {
        let project = Project::new();
        project.write("own/name.h", "constant char name[] = __FILE__;\n");
        project.write(
            "a.cl",
            "#include <name.h>\nkernel void a(global char *c, int i) { *c = name[i]; }",
        );
        let root = project.0.path().canonicalize().unwrap().display().to_string();
        let flags =
            format!("-g -I{root}/own -ffile-prefix-map={root}=. {root}/a.cl k.cl -o all.hsaco");
        let run = Run::of(project.command(&flags).env("RAYON_NUM_THREADS", threads));
        assert_eq!((run.status, &*run.stderr), (0, ""));
        project.read("all.hsaco")
    };
    assert!(build("1") == build("4"));
}
