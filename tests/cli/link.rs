//! Code objects: several inputs, several processors, and device libraries.

use amdcc_builtins::Processor;
use object::{Object, ObjectSymbol};

use crate::{Project, Run};

const CALLER: &str =
    "int twice(int);\nkernel void k(global int *out) {\n  *out = twice(*out);\n}\n";
const CALLEE: &str = "int twice(int x) { return 2 * x; }\n";
const SINE: &str = "kernel void k(global float *x) {\n  *x = sin(*x);\n}\n";
/// The place of an ELF header's flags, whose first byte names the processor.
const E_FLAGS: usize = 48;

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
fn an_object_must_suit_the_flags() {
    let project = Project::new();
    project.output("-c k.cl -mcpu=gfx90a:xnack- -o k.o");
    for flags in ["", "-mcpu=gfx90a", "-mcpu=gfx90a:sramecc+:xnack-", "--target=amdgcn--amdhsa"] {
        project.output(format!("k.o -o k.hsaco {flags}").trim_end());
    }
    for (flags, own, asked) in [
        ("-mcpu=gfx1100", "gfx90a:xnack-", "gfx1100"),
        ("-target-cpu gfx908", "gfx90a:xnack-", "gfx908"),
        ("--offload-arch=gfx90a,gfx942", "gfx90a:xnack-", "gfx942"),
        ("-mcpu=gfx90a:xnack+", "gfx90a:xnack-", "gfx90a:xnack+"),
        ("--target=amdgcn-amd-amdpal", "amdgcn-amd-amdhsa", "amdgcn-amd-amdpal"),
        ("-mcode-object-version=5", "-mcode-object-version=6", "-mcode-object-version=5"),
    ] {
        let words = format!("`k.o` was made for `{own}`, but a flag asks for `{asked}`");
        project.run(&format!("k.o {flags} -o k.hsaco")).fails(2, &[&words, "[target-conflict]"]);
    }
}

#[test]
fn inputs_must_be_for_one_target() {
    let project = Project::new();
    project.write("a.cl", CALLER);
    project.write("b.c", CALLEE);
    for (first, second) in [("gfx942", "gfx950"), ("gfx90a:sramecc+", "gfx90a:sramecc-")] {
        project.output(&format!("-c a.cl -mcpu={first}"));
        project.output(&format!("-c b.c -mcpu={second}"));
        let words = format!("`a.o` is for `{first}`, but `b.o` is for `{second}`");
        project.run("a.o b.o -o all.hsaco").fails(2, &[&words, "[target-conflict]"]);
    }
    project.run("a.o b.c -o all.hsaco").fails(2, &["but `b.c` is for `gfx1100`"]);
}

#[test]
fn inputs_must_have_one_version() {
    let project = Project::new();
    project.write("a.cl", CALLER);
    project.write("b.c", CALLEE);
    for version in [4, 5] {
        let flag = format!("-mcode-object-version={version}");
        project.output(&format!("-c a.cl b.c {flag}"));
        project.output("a.o b.o -o all.hsaco");
        project.output(&format!("a.o b.c -o all.hsaco {flag}"));
        let words = format!("`a.o` is for `{flag}`, but `b.c` is for `-mcode-object-version=6`");
        project.run("a.o b.c -o all.hsaco").fails(2, &[&words, "[target-conflict]"]);
    }
}

#[test]
fn an_object_of_bitcode_is_compiled_for_its_processor() {
    const EF_AMDGPU_MACH_AMDGCN_GFX942: u8 = 0x4c;
    let project = Project::new();
    project.write("a.cl", CALLER);
    project.write("b.c", CALLEE);
    project.output("-c b.c -emit-llvm -mcpu=gfx942 -o b.o");
    for kind in ["-c", "-c -emit-llvm"] {
        project.output(&format!("{kind} a.cl -mcpu=gfx942 -o a.o"));
        project.output("a.o b.o -o all.hsaco");
        assert_eq!(project.read("all.hsaco")[E_FLAGS], EF_AMDGPU_MACH_AMDGCN_GFX942, "{kind}");
    }
    project.run("a.o b.o -mcpu=gfx90a -o all.hsaco").fails(2, &["[target-conflict]"]);
}

/// LLVM writes the number, and amdcc's table must name it.
#[test]
fn each_processor_is_known_by_its_number_in_an_object() {
    let project = Project::new();
    project.write("empty.c", "");
    let names = Vec::from_iter(Processor::all().map(Processor::name));
    project.output(&format!("-c empty.c --offload-arch={}", names.join(",")));
    for processor in Processor::all() {
        let number = project.read(&format!("empty.{processor}.o"))[E_FLAGS];
        assert_eq!(Processor::from_elf_number(number), Some(processor));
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
fn an_undefined_library_function_says_where_it_was_looked_for() {
    let project = Project::new();
    project.install_libraries("rocm/amdgcn/bitcode");
    project.write("k.cl", "kernel void k(global float *x) {\n  *x = tan(*x);\n}\n");
    project.write("p.cl", "kernel void k(int x) {\n  printf(\"%d\", x);\n}\n");
    project.output("-c k.cl -nogpulib");
    for (arguments, advice) in [
        ("k.cl --rocm-path=gone", "`gone` holds no device libraries"),
        ("k.cl --rocm-device-lib-path=rocm", "`rocm` holds no device libraries"),
        ("k.cl --rocm-path=rocm", "in `rocm/amdgcn/bitcode` do not have it"),
        ("k.cl -nogpulib", "with `-nogpulib`"),
        ("k.o", "the command that makes the object"),
        ("p.cl -nogpulib", "p.cl:2:3: error: `printf`"),
        ("p.cl --rocm-path=rocm", "p.cl:2:3: error: `printf`"),
        ("p.cl --rocm-path=rocm -O0", "p.cl:2:3: error: `printf`"),
    ] {
        project.run(&format!("{arguments} -o k.hsaco")).fails(1, &[advice]);
    }
}

/// As other releases of clang make them: `event_t` is private, and the generic space is spelled.
const OTHER_LIBRARY: &str = r#"
target triple = "amdgcn-amd-amdhsa"
@is_old = constant i1 false
@_Z3sinf = alias float (float), ptr @guarded

define float @guarded(float %x) {
  %is_old = load i1, ptr @is_old
  br i1 %is_old, label %old, label %new
old:
  call void @only_on_old_processors()
  br label %new
new:
  ret float 5.0
}
declare void @only_on_old_processors()

define float @_Z6sincosfPU3AS0f(float %x, ptr %cosine) {
  store float 2.0, ptr %cosine
  ret float 3.0
}

define ptr addrspace(5) @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(
    ptr addrspace(3) %to, ptr addrspace(1) %from, i64 %count, ptr addrspace(5) %event) {
  store float 7.0, ptr addrspace(3) %to
  ret ptr addrspace(5) %event
}

define void @_Z17wait_group_eventsiP9ocl_event(i32 %count, ptr %events) {
  ret void
}

define double @_Z3tanf(double %x) {
  ret double %x
}
"#;

#[test]
fn calls_are_fitted_to_the_library() {
    let project = Project::new();
    project.write("library.ll", OTHER_LIBRARY);
    project.output("library.ll -nogpulib -o library.bc");
    let source = "kernel void k(global float *x, local float *l) {
        event_t event = async_work_group_copy(l, x, 1, 0);
        wait_group_events(1, &event);
        float cosine, sine = sincos(*x, &cosine);
        *x = sine * cosine * sin(*x) * *l;
    }";
    project.write("k.cl", source);
    for standard in ["CL1.2", "CL2.0"] {
        let flags = format!("k.cl -cl-std={standard} -mlink-builtin-bitcode library.bc");
        let ir = project.output(&flags);
        assert!(ir.contains("store float 2.100000e+02") && !ir.contains("call "), "{ir}");
        project.output(&format!("{flags} -O0 -o k.hsaco"));
        assert_eq!(project.exports("k.hsaco"), ["k", "k.kd"]);
        assert!(!project.output(&format!("{flags} -O0")).contains("linkonce"));
    }
    project.write("k.cl", "kernel void k(global float *x) { *x = tan(*x); }");
    let run = project.run("k.cl -mlink-builtin-bitcode library.bc");
    run.fails(1, &["`tan` with other types", "[invalid-library]"]);
}

#[test]
fn images_of_half_are_refused_before_gfx8() {
    let project = Project::new();
    let module = "define <4 x half> @read(<8 x i32> inreg %image) {
        %texel = call <4 x half> @llvm.amdgcn.image.load.1d.v4f16.i32.v8i32(
            i32 15, i32 0, <8 x i32> %image, i32 0, i32 0)
        ret <4 x half> %texel
    }";
    project.write("m.ll", module);
    project.run("-c m.ll -mcpu=gfx700").fails(1, &["gfx8 or later", "[unavailable-builtin]"]);
    project.output("-c m.ll -mcpu=gfx803");
}

#[test]
fn only_objects_for_a_gpu_are_linked() {
    const E_MACHINE: usize = 18;
    const EM_X86_64: u8 = 62;
    let project = Project::new();
    project.output("-c k.cl");
    let mut foreign = project.read("k.o");
    project.write("cut.o", &foreign[..200]);
    foreign[E_MACHINE] = EM_X86_64;
    project.write("host.o", foreign);
    project.write("empty.o", "");
    project.write("text.a", "k.o");
    for input in ["host.o", "empty.o", "text.a", "gone.o"] {
        let run = project.run(&format!("k.o {input} -o k.hsaco"));
        run.fails(2, &[&format!("`{input}`"), "[cannot-read]"]);
    }
    project.run("cut.o -o k.hsaco").fails(1, &["failed: cut.o: "]);
    project.write("empty.bc", "");
    project.run("empty.bc -o k.hsaco").fails(1, &["`empty.bc` is empty"]);
    assert!(!project.path("k.hsaco").exists());
}

#[test]
fn with_a_triple_a_code_object_may_have_any_name() {
    let project = Project::new();
    project.output("--target=amdgcn-amd-amdhsa k.cl -o k");
    assert_eq!(project.exports("k"), ["fill", "fill.kd"]);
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
