//! Seeded kernels that must give the same buffers with `s_buffer_load` and without.
//! `AMDCC_SEEDS` says how many.

use fastrand::Rng;

use crate::Project;

const HEADER: &str = include_str!("../cases/scalar_loads/rsrc.h");
const PROCESSORS: [&str; 7] =
    ["gfx600", "gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1250"];
const LOADS: usize = 24;

/// Four groups of four work-items, with 16 bytes of `out` for each load of each.
const LAUNCH: &str = "--no-checks --global 16 --local 4 --arg zeros:1536 --arg iota:64 --arg 5";

const VECTOR_LOAD: &str = "@llvm.amdgcn.raw.ptr.buffer.load.i32(";
const UNPROVED_LOAD: &str = "
define i32 @unproved(ptr addrspace(8) %r, i32 %offset, i32 %soffset, i32 %aux) {
  %bits = ptrtoint ptr addrspace(8) %r to i128
  %words = bitcast i128 %bits to <4 x i32>
  %sum = add i32 %offset, %soffset
  %loaded = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %words, i32 %sum, i32 0)
  ret i32 %loaded
}
";

#[test]
fn promotion_keeps_results_for_any_base_offset_and_size() {
    check(|rng| (0..LOADS).map(|slot| load(rng, slot)).collect());
}

#[test]
fn promotion_keeps_results_under_any_control_flow() {
    check(|rng| {
        let statements: String = (0..6).map(|_| statement(rng, 3, false)).collect();
        format!("uint a = GROUP, b = n, c = 1;\n{statements}")
    });
}

/// Also promotes loads without proof, to show that these kernels would notice.
fn check(body: impl Fn(&mut Rng) -> String) {
    let seeds = std::env::var("AMDCC_SEEDS").map_or(7, |it| it.parse().unwrap());
    let (project, mut promoted, mut is_sensitive) = (Project::new(), 0, false);
    for (seed, processor) in (0..seeds).zip(PROCESSORS.iter().cycle()) {
        let source = format!(
            "{HEADER}kernel void k(global uint *out, constant uint *p, uint n) {{\n\
             out += 4 * {LOADS} * get_global_id(0);\n{}}}\n",
            body(&mut Rng::with_seed(seed))
        );
        project.write("k.cl", &source);
        let off = format!("k.cl -w -mcpu={processor} -fno-scalar-buffer-loads");
        let expected = project.output(&format!("run {off} {LAUNCH}"));
        let on =
            project.run(&format!("run {off} -fscalar-buffer-loads -Rpass=scalar-buffer {LAUNCH}"));
        assert_eq!(on.stdout, expected, "seed {seed} on {processor}:\n{source}{}", on.stderr);
        promoted += on.stderr.matches("[scalar-buffer-loads]").count() as u64;

        if !is_sensitive {
            let ir = project.output(&format!("{off} -cl-kernel-arg-info"));
            project.write("k.ll", promote_without_proof(&ir));
            is_sensitive = project.output(&format!("run k.ll {LAUNCH}")) != expected;
        }
    }
    assert!(promoted >= seeds && is_sensitive, "{promoted} loads promoted");
}

fn promote_without_proof(ir: &str) -> String {
    let replace = |line: &str| match line.starts_with("declare") {
        true => format!("{line}\n"),
        false => line.replace(VECTOR_LOAD, "@unproved(") + "\n",
    };
    ir.lines().map(replace).collect::<String>() + UNPROVED_LOAD
}

fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

/// Each operand is more often fit for a scalar load than not, so that most loads fail at most one
/// condition. Many are out of range, in whole or in part.
fn load(rng: &mut Rng, slot: usize) -> String {
    let skew = pick(rng, [0, 0, 0, 4, 8, 16, 1, 2]);
    let base = format!("(constant char *)p + {skew} + {}", pick(rng, ["0", "0", "GROUP * 4"]));
    let size = match rng.bool() {
        true => rng.u32(..48).to_string(),
        false => format!("n * {} + {}", pick(rng, [4, 4, 8, 16, 2]), pick(rng, [0, 0, 4, 16, 3])),
    };
    let (stride, flags) = match rng.u32(..16) {
        0 => (4, "RAW"),
        1 => (0, pick(rng, ["0", "RAW ^ 1 << 28", "RAW | 1 << 23", "RAW | 2", "RAW | 1 << 30"])),
        _ => (0, "RAW"),
    };
    let resource = format!("__builtin_amdgcn_make_buffer_rsrc({base}, {stride}, {size}, {flags})");
    let index = pick(rng, ["GROUP", "GROUP", "GROUP % 2", "GROUP % 3", "(GROUP - 1)", "LANE"]);
    let (lanes, bits) = pick(rng, [("", 32), ("", 32), ("2", 64), ("3", 96), ("4", 128)]);
    let value = if bits == 32 && rng.bool() {
        // The address is aligned, whatever its two parts are.
        let start = format!("(__amdcc_buffer char *)__builtin_amdcc_buffer_pointer({resource})");
        format!("((__amdcc_buffer uint *)({start} + {}))[{index}]", 4 - skew % 4)
    } else {
        let (scale, addend) = (pick(rng, [4, 4, 8, 16, 2]), pick(rng, [0, 0, 4, 16, -4, 2]));
        let soffset = pick(rng, [0, 0, 0, 0, 4, 16, 2, -4]);
        format!(
            "__builtin_amdgcn_raw_buffer_load_b{bits}({resource}, {index} * {scale} + {addend}, {soffset}, 0)"
        )
    };
    format!("*(global uint{lanes} *)(out + {}) = {value};\n", 4 * slot)
}

/// The variables pick a load's base, and a scalar load would take that of the first lane.
fn statement(rng: &mut Rng, depth: u32, in_loop: bool) -> String {
    let [x, y] = [(); 2].map(|()| pick(rng, ["a", "b", "c"]));
    let condition = format!("({x} + {}) % 3 == 1", pick(rng, ["LANE", "LANE", "n", "GROUP"]));
    let block = |rng: &mut Rng, in_loop| -> String {
        (0..rng.u32(1..4)).map(|_| statement(rng, depth - 1, in_loop)).collect()
    };
    match rng.u32(..if depth == 0 { 6 } else { 10 }) {
        0 => format!("{x} = {};\n", pick(rng, ["n", "GROUP", "2"])),
        1 | 2 => format!("{x} += {y} / 2 + 1;\n"),
        3 if in_loop => {
            format!("if ({condition}) {};\n", pick(rng, ["break", "continue", "return"]))
        }
        3..=5 => format!("*out = *out * 31 + LOAD(RSRC(p + {x} % 32, 16), {y} % 5 * 4);\n"),
        6 | 7 => {
            let [then, otherwise] = [(); 2].map(|()| block(rng, in_loop));
            format!("if ({condition}) {{\n{then}}} else {{\n{otherwise}}}\n")
        }
        _ => {
            let (rounds, body) = (pick(rng, ["n", "n", "LANE"]), block(rng, true));
            format!("#pragma nounroll\nfor (uint i = 0; i < {rounds}; i++, {y}++) {{\n{body}}}\n")
        }
    }
}
