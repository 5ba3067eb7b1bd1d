//! `--report`. The figures are those of `llc-22`; `cargo xtask oracle report` compares many more.

use crate::Project;

const TILED: &str = "kernel void tiled(global float *out, local int *extra) {
  local char flags[3];
  local float tile[4096];
  int i = get_local_id(0);
  tile[i] = out[i];
  flags[i % 3] = extra[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = tile[4095 - i] + flags[(i + 1) % 3];
}";

fn report(source: &str, flags: &str) -> String {
    let project = Project::new();
    project.write("k.cl", source);
    project.output(&format!("--report k.cl {flags}"))
}

#[track_caller]
fn has_lines(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.lines().any(|own| own.trim() == *line), "no `{line}` in:\n{text}");
    }
}

#[test]
fn lds_is_mapped_and_limits_occupancy() {
    // Three groups of four waves fit in 64 KiB, and there are four SIMDs.
    let lines = [
        "tiled on gfx900, with waves of 64 and work-groups of 1 to 256",
        "Occupancy  3 of 10 waves for each SIMD, limited by LDS",
        "LDS        16388 of 65536 bytes",
        "at      0   16384 bytes  tile",
        "at  16384       3 bytes  flags",
        "and what the launch gives its `local` parameter",
    ];
    has_lines(&report(TILED, "-mcpu=gfx900"), &lines);
}

#[test]
fn variables_that_a_callee_reaches_are_in_the_map() {
    let project = Project::new();
    project.write(
        "k.c",
        "#define LDS __attribute__((address_space(3)))
        static LDS volatile int shared[4], own[8];
        __attribute__((noinline)) static void touch(int i) { shared[i] = 1; }
        __attribute__((amdgpu_kernel)) void both(int i) { touch(i); own[i] = 2; }
        __attribute__((amdgpu_kernel)) void neither(void) {}
        __attribute__((amdgpu_kernel)) void one(int i) { touch(i); }",
    );
    let text = project.output("--report -O2 k.c");
    let [both, neither, one] = Vec::from_iter(text.split("\n\n"))[..] else { panic!("{text}") };
    assert!(one.ends_with("bytes  shared\n"), "{one}");
    has_lines(both, &["at      0      16 bytes  shared", "at     16      32 bytes  own"]);
    assert!(neither.ends_with("LDS        0 of 65536 bytes"), "{neither}");
}

#[test]
fn each_limit_is_named() {
    let using =
        |register| format!("kernel void k(void) {{ __asm volatile(\"\" : : : \"{register}\"); }}");
    let capped = "__attribute__((amdgpu_waves_per_eu(1, 2))) kernel void k(void) {}";
    let large = "__attribute__((reqd_work_group_size(1024, 1, 1))) kernel void k(void) {}";
    for (source, waves, limit) in [
        (&*using("v99"), 2, "VGPRs"),
        (&using("s90"), 8, "SGPRs"),
        (&using("v0"), 10, "the processor's wave slots"),
        (capped, 2, "`amdgpu_waves_per_eu`"),
        (large, 8, "the work-group size"),
    ] {
        let line = format!("Occupancy  {waves} of 10 waves for each SIMD, limited by {limit}");
        has_lines(&report(source, "-mcpu=gfx900"), &[&line]);
    }
    has_lines(&report(&using("v99"), "-mcpu=gfx900"), &["VGPRs      100"]);
}

#[test]
fn spills_and_an_unknown_stack_are_shown() {
    let spilling = "kernel void k(global volatile float16 *p) {
      float16 a = p[0], b = p[1], c = p[2], d = p[3];
      p[4] = a; p[5] = b; p[6] = c; p[7] = d;
    }";
    let text = report(&format!("__attribute__((amdgpu_num_vgpr(32))) {spilling}"), "-mcpu=gfx900");
    assert!(!text.contains("Spills     0 VGPRs") && !text.contains("Scratch    0 "), "{text}");
    has_lines(&report(spilling, "-mcpu=gfx900"), &["Spills     0 VGPRs, 0 SGPRs"]);
    let calling = report("void elsewhere(void); kernel void k(void) { elsewhere(); }", "");
    assert!(
        calling.contains("a stack of unknown depth") && calling.contains("16 of 16"),
        "{calling}"
    );
}

#[test]
fn a_report_goes_with_an_output_with_ir_and_with_several_processors() {
    let project = Project::new();
    assert!(project.output("--report -c k.cl").starts_with("fill on gfx1100"));
    assert!(project.read("k.o").starts_with(b"\x7fELF"));
    assert!(project.output("--report m.ll").contains("work-groups of 1 to 1024"));
    let both = project.output("--report k.cl --offload-arch=gfx942,gfx1200");
    assert!(both.starts_with("fill on gfx942") && both.contains("\n\nfill on gfx1200"), "{both}");
    project.run("--report k.cl --target=amdgcn-mesa-mesa3d").fails(1, &["[report-target]"]);
}
