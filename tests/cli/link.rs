//! Code objects: several inputs, several processors, and device libraries.

use object::{Object, ObjectSymbol};

use crate::{Project, Run};

const CALLER: &str =
    "int twice(int);\nkernel void k(global int *out) {\n  *out = twice(*out);\n}\n";
const CALLEE: &str = "int twice(int x) { return 2 * x; }\n";
const SINE: &str = "kernel void k(global float *x) {\n  *x = sin(*x);\n}\n";

impl Project {
    /// The symbols that a runtime sees, all of which must be defined.
    fn exports(&self, name: &str) -> Vec<String> {
        let bytes = self.read(name);
        let file = object::File::parse(&*bytes).unwrap();
        assert!(file.dynamic_symbols().all(|symbol| symbol.is_definition()));
        let mut names = Vec::from_iter(file.dynamic_symbols().map(|it| it.name().unwrap().into()));
        names.sort();
        names
    }

    /// Libraries laid out as ROCm's are. Their `sin` tells which controls were linked.
    fn install_libraries(&self, directory: &str) {
        let sine = "extern constant int __oclc_finite_only_opt, __oclc_ISA_version;
            float __ocml_sin_f32(float x) { return __oclc_ISA_version + __oclc_finite_only_opt * 0.5f; }
            float __ocml_cos_f32(float x) { return x; }";
        for (name, source) in [
            (
                "opencl",
                "float __ocml_sin_f32(float);
                __attribute__((overloadable)) float sin(float x) { return __ocml_sin_f32(x); }",
            ),
            ("ocml", sine),
            ("ockl", ""),
            ("oclc_finite_only_off", "constant int __oclc_finite_only_opt = 0;"),
            ("oclc_finite_only_on", "constant int __oclc_finite_only_opt = 1;"),
            ("oclc_isa_version_942", "constant int __oclc_ISA_version = 942;"),
            ("oclc_isa_version_1100", "constant int __oclc_ISA_version = 1100;"),
        ] {
            self.write(&format!("{directory}/{name}.cl"), source);
            self.output(&format!("-nogpulib {directory}/{name}.cl -o {directory}/{name}.bc"));
        }
    }
}

#[test]
fn sources_and_objects_link_into_one() {
    let project = Project::new();
    project.write("a.cl", CALLER);
    project.write("b.c", CALLEE);
    project.output("-c a.cl b.c");
    for inputs in ["a.cl b.c", "a.o b.o", "a.cl b.o", "b.c a.o"] {
        project.output(&format!("{inputs} m.ll -o all.hsaco"));
        assert_eq!(project.exports("all.hsaco"), ["fill", "fill.kd", "k", "k.kd"], "{inputs}");
    }
}

#[test]
fn a_symbol_that_no_input_defines_is_reported_at_its_use() {
    let project = Project::new();
    project.write("a.cl", CALLER);
    let run = project.run("k.cl a.cl -o all.hsaco");
    run.fails(1, &["a.cl:3:10: error: `twice`", "[undefined-symbol]"]);
    assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
    assert_eq!(project.file_names(), ["a.cl", "k.cl", "m.ll"]);
}

#[test]
fn a_symbol_that_two_inputs_define_names_both() {
    let run = Project::new().run("k.cl m.ll -o all.hsaco");
    run.fails(1, &["`fill` is defined in both `k.cl` and `m.ll`", "[duplicate-symbol]"]);
    assert_eq!(run.stderr.matches("error:").count(), 1, "{}", run.stderr);
}

#[test]
fn each_processor_has_an_output() {
    let project = Project::new();
    project.output("k.cl --offload-arch=gfx90a:xnack+,gfx1100 -o k.hsaco");
    for (file, id) in [("k.gfx90a-xnack+.hsaco", "gfx90a:xnack+"), ("k.gfx1100.hsaco", "gfx1100")] {
        project.output(&format!("k.cl -mcpu={id} -o alone.hsaco"));
        assert!(project.read(file) == project.read("alone.hsaco"), "{file}");
    }
}

#[test]
fn the_header_has_the_code_object_version() {
    const EI_ABIVERSION: usize = 8;
    let project = Project::new();
    // AMDGPUUsage: ELFABIVERSION_AMDGPU_HSA_V4 is 2, and so on.
    for (version, abi) in [(4, 2), (5, 3), (6, 4)] {
        project.output(&format!("k.cl -mcode-object-version={version} -o k.hsaco"));
        assert_eq!(project.read("k.hsaco")[EI_ABIVERSION], abi);
    }
}

#[test]
fn libraries_follow_the_flags_and_leave_nothing_behind() {
    let project = Project::new();
    project.write("k.cl", SINE);
    project.install_libraries("rocm/amdgcn/bitcode");
    for (flags, result) in [
        ("--rocm-path=rocm", "1.100000e+03"),
        ("--rocm-device-lib-path=rocm/amdgcn/bitcode -mcpu=gfx942", "9.420000e+02"),
        ("--rocm-path=rocm -cl-fast-relaxed-math", "1.100500e+03"),
    ] {
        let ir = project.output(&format!("k.cl {flags}"));
        assert!(ir.contains(&format!("store float {result}")) && !ir.contains("__oc"), "{ir}");
    }
    let with_variable = |flags| Run::of(project.command(flags).env("ROCM_PATH", "rocm"));
    assert_eq!(with_variable("k.cl -o k.hsaco").status, 0);
    assert_eq!(project.exports("k.hsaco"), ["k", "k.kd"]);
    assert!(with_variable("k.cl -nogpulib").stdout.contains("@_Z3sinf("));

    let run = project.run("k.cl --rocm-path=rocm -mcpu=gfx90a -o k.hsaco");
    run.fails(1, &["`__oclc_ISA_version` for this target", "[undefined-symbol]"]);
}

#[test]
fn the_sanitizer_runtime_is_linked_into_machine_code_alone() {
    let project = Project::new();
    project.install_libraries("rocm/amdgcn/bitcode");
    project.write("k.cl", "kernel void k(local float *p, int at) { p[at] = sin(p[0]); }");
    let flags = "-fsanitize=address --rocm-path=rocm";
    project
        .run(&format!("k.cl {flags} -o k.hsaco"))
        .fails(1, &["asanrtl.bc", "[undefined-symbol]"]);

    // It needs a control that `sin` has taken already.
    let runtime = "extern constant int __oclc_ISA_version;
        long __asan_malloc_impl(long size, long pc) { return size + __oclc_ISA_version; }
        void __asan_free_impl(long address, long pc) {}
        void __asan_poison_region(long address, long size) {}
        void __asan_report_load4(long address) {}
        void __asan_report_store4(long address) { *(global int *)address = 1; }";
    project.write("asanrtl.cl", runtime);
    project.output("-nogpulib asanrtl.cl -o rocm/amdgcn/bitcode/asanrtl.bc");
    project.output(&format!("k.cl {flags} -o k.ll"));
    assert!(String::from_utf8_lossy(&project.read("k.ll")).contains("declare i64 @__asan_malloc"));
    for input in ["k.cl -O0", "k.cl -O2", "k.ll"] {
        project.output(&format!("{input} {flags} -o k.hsaco"));
        assert_eq!(project.exports("k.hsaco"), ["amdcc.lds.k.md", "k", "k.kd"], "{input}");
    }
    project.run(&format!("k.cl {flags} -mcpu=gfx700 -o k.hsaco")).fails(1, &["gfx8 or later"]);
}

#[test]
fn a_missing_library_matters_only_to_a_kernel_that_needs_it() {
    let project = Project::new();
    project.output("k.cl --rocm-path=gone -o k.hsaco");
    project.write("k.cl", SINE);
    let run = project.run("k.cl --rocm-path=gone -o k.hsaco -fdiagnostics-format=human");
    run.fails(1, &["`sin` is used", "k.cl:2:8", "--rocm-path"]);
}

#[test]
fn a_broken_library_is_named() {
    let project = Project::new();
    project.write("k.cl", SINE);
    project.output("m.ll -o whole.bc");
    project.write("cut.bc", &project.read("whole.bc")[..200]);
    project.write("text.bc", "not bitcode");
    for library in ["cut.bc", "text.bc", "gone.bc"] {
        let run = project.run(&format!("k.cl -mlink-builtin-bitcode {library}"));
        run.fails(1, &[&format!("`{library}`"), "[invalid-library]"]);
    }
}
