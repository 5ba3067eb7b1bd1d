//! Matrix instructions against a triple loop.
//!
//! The runner maps an element to its lane. These tests go the other way, from a lane's item to its
//! element, as AMD's matrix instruction calculator also states the layouts.

use amdcc_sim::Argument;
use half::{bf16, f16};

use super::{keep, kernel};
use crate::support::{decode, launch, run, target};

/// From a lane and an item to the block, and then the row and `k` of A, the column and `k` of B, or
/// the row and the column of C and D.
type Layout = fn(usize, usize) -> [usize; 3];

/// An IR type, its items' format, how many it holds, and where they belong.
#[derive(Clone, Copy)]
struct Spread(&'static str, &'static str, usize, Layout);

fn a([block, row, k]: [usize; 3]) -> i32 {
    ((block * 3 + row * 5 + k * k + row * k / 3) % 7) as i32 - 3
}

fn b([block, column, k]: [usize; 3]) -> i32 {
    ((block + column * column + k * 3 + column * k / 5) % 5) as i32 - 2
}

fn c([block, row, column]: [usize; 3]) -> i32 {
    (block + row * 3) as i32 - column as i32
}

impl Spread {
    fn bytes(self, lanes: usize, element: impl Fn([usize; 3]) -> i32) -> Vec<u8> {
        let Spread(_, format, count, layout) = self;
        let items = (0..lanes * count).map(|index| element(layout(index / count, index % count)));
        let encode = |value: i32| match format {
            "i8" | "i4" => vec![value as u8],
            "ocp fp8" => {
                vec![[0, 0x38, 0x40, 0x44][value.unsigned_abs() as usize] | value as u8 & 0x80]
            }
            "fnuz fp8" => {
                vec![[0, 0x40, 0x48, 0x4c][value.unsigned_abs() as usize] | value as u8 & 0x80]
            }
            "f16" => f16::from_f32(value as f32).to_le_bytes().to_vec(),
            "bf16" => bf16::from_f32(value as f32).to_le_bytes().to_vec(),
            "f32" => (value as f32).to_le_bytes().to_vec(),
            "f64" => f64::from(value).to_le_bytes().to_vec(),
            _ => value.to_le_bytes().to_vec(),
        };
        let bytes: Vec<_> = items.flat_map(encode).collect();
        if format == "i4" {
            bytes.chunks(2).map(|it| it[0] & 15 | it[1] << 4).collect()
        } else {
            bytes
        }
    }
}

/// In `call`, `A`, `B` and `C` stand for the operands.
fn multiply(input: Spread, output: Spread, call: &str) -> String {
    let mut call = call.to_owned();
    let mut body = String::new();
    for (name, ty) in [('A', input.0), ('B', input.0), ('C', output.0)] {
        let own = name.to_ascii_lowercase();
        call = call.replace(name, &format!("{ty} %{own}"));
        body += &format!(
            "%at.{own} = getelementptr {ty}, ptr addrspace(1) %all.{own}, i32 %lane
            %{own} = load {ty}, ptr addrspace(1) %at.{own} "
        );
    }
    let parameters = ", ptr addrspace(1) %all.a, ptr addrspace(1) %all.b, ptr addrspace(1) %all.c";
    kernel(parameters, &format!("{body} %r = call {} @.{call} {}", output.0, keep(output.0)))
}

fn operands(lanes: usize, input: Spread, output: Spread) -> [Argument; 4] {
    [
        output.bytes(lanes, |_| 0),
        input.bytes(lanes, a),
        input.bytes(lanes, b),
        output.bytes(lanes, c),
    ]
    .map(Argument::Buffer)
}

#[track_caller]
fn check_with(
    processor: &str,
    call: &str,
    [input, output]: [Spread; 2],
    expected: impl Fn([usize; 3]) -> i32,
) {
    let lanes = if processor.starts_with("gfx1") && !processor.contains('+') { 32 } else { 64 };
    let mut arguments = operands(lanes, input, output);
    let ir = multiply(input, output, call);
    let outcome = run(processor, &ir, &launch(lanes as u32, lanes as u32), &mut arguments);
    assert_eq!(outcome.findings, [], "{call}");
    assert!(
        arguments[0] == Argument::Buffer(output.bytes(lanes, expected)),
        "{call} on {processor}"
    );
}

#[track_caller]
fn check(processor: &str, call: &str, depth: usize, input: Spread, output: Spread) {
    check_with(processor, call, [input, output], |[block, i, j]| {
        (0..depth).map(|k| a([block, i, k]) * b([block, j, k])).sum::<i32>() + c([block, i, j])
    });
}

const MFMA_16: Layout = |lane, item| [item / 4, lane / 16 * 4 + item % 4, lane % 16];
const MFMA_32: Layout =
    |lane, item| [item / 16, item / 4 % 4 * 8 + lane / 32 * 4 + item % 4, lane % 32];
const FOUR_BLOCKS: [Spread; 2] = [
    Spread("<4 x half>", "f16", 4, |lane, item| [lane / 16, lane % 16, item]),
    Spread("<16 x float>", "f32", 16, MFMA_16),
];

fn rows_of<const SIDE: usize, const RUN: usize>(lane: usize, item: usize) -> [usize; 3] {
    [0, lane % SIDE, lane / SIDE * RUN + item]
}

#[test]
fn mfma() {
    let (f4, f16) =
        (Spread("<4 x float>", "f32", 4, MFMA_16), Spread("<16 x float>", "f32", 16, MFMA_32));
    let (i4, i16) =
        (Spread("<4 x i32>", "i32", 4, MFMA_16), Spread("<16 x i32>", "i32", 16, MFMA_32));
    let two_blocks = Spread("float", "f32", 1, |lane, _| [lane / 32, lane % 32, 0]);
    let small = Spread("i32", "i8", 4, |lane, item| [lane / 4, lane % 4, item]);
    let cases = [
        ("gfx942", "f32.16x16x4f32", 4, Spread("float", "f32", 1, rows_of::<16, 1>), f4),
        ("gfx942", "f32.32x32x2f32", 2, Spread("float", "f32", 1, rows_of::<32, 1>), f16),
        ("gfx942", "f32.32x32x1f32", 1, two_blocks, Spread("<32 x float>", "f32", 32, MFMA_32)),
        ("gfx942", "f32.16x16x16f16", 16, Spread("<4 x half>", "f16", 4, rows_of::<16, 4>), f4),
        ("gfx90a", "f32.32x32x8f16", 8, Spread("<4 x half>", "f16", 4, rows_of::<32, 4>), f16),
        ("gfx942", "f32.16x16x4f16", 4, FOUR_BLOCKS[0], FOUR_BLOCKS[1]),
        ("gfx908", "f32.16x16x8bf16", 8, Spread("<2 x i16>", "bf16", 2, rows_of::<16, 2>), f4),
        ("gfx942", "f32.32x32x8bf16.1k", 8, Spread("<4 x i16>", "bf16", 4, rows_of::<32, 4>), f16),
        (
            "gfx950",
            "f32.16x16x32.bf16",
            32,
            Spread("<8 x bfloat>", "bf16", 8, rows_of::<16, 8>),
            f4,
        ),
        ("gfx942", "f32.16x16x8.xf32", 8, Spread("<2 x float>", "f32", 2, rows_of::<16, 2>), f4),
        ("gfx942", "f32.16x16x32.fp8.fp8", 32, Spread("i64", "fnuz fp8", 8, rows_of::<16, 8>), f4),
        ("gfx950", "f32.16x16x32.fp8.fp8", 32, Spread("i64", "ocp fp8", 8, rows_of::<16, 8>), f4),
        ("gfx942", "i32.32x32x16.i8", 16, Spread("i64", "i8", 8, rows_of::<32, 8>), i16),
        ("gfx950", "i32.16x16x64.i8", 64, Spread("<4 x i32>", "i8", 16, rows_of::<16, 16>), i4),
        (
            "gfx942",
            "i32.4x4x4i8",
            4,
            small,
            Spread("<4 x i32>", "i32", 4, |lane, item| [lane / 4, item, lane % 4]),
        ),
        (
            "gfx90a",
            "f64.16x16x4f64",
            4,
            Spread("double", "f64", 1, rows_of::<16, 1>),
            Spread("<4 x double>", "f64", 4, |lane, item| [0, item * 4 + lane / 16, lane % 16]),
        ),
        (
            "gfx90a",
            "f64.4x4x4f64",
            4,
            Spread("double", "f64", 1, |lane, _| [lane / 4 % 4, lane % 4, lane / 16]),
            Spread("double", "f64", 1, |lane, _| [lane / 4 % 4, lane / 16, lane % 4]),
        ),
    ];
    for (processor, name, depth, input, output) in cases {
        check(
            processor,
            &format!("mfma.{name}(A, B, C, i32 0, i32 0, i32 0)"),
            depth,
            input,
            output,
        );
    }
}

#[test]
fn mfma_broadcasts_blocks_of_a_and_lanes_of_b() {
    let call = "mfma.f32.16x16x4f16(A, B, C, i32 1, i32 1, i32 3)";
    check_with("gfx942", call, FOUR_BLOCKS, |[block, i, j]| {
        let product = |k| a([[1, 1, 3, 3][block], i, k]) * b([[1, 2, 3, 0][block], j, k]);
        (0..4).map(product).sum::<i32>() + c([block, i, j])
    });
    let [input, output] = FOUR_BLOCKS;
    assert!(
        decode(target("gfx942"), &multiply(input, output, &call.replacen("i32 1", "i32 3", 1)))
            .is_err()
    );
}

const COPIES: Spread = Spread("<16 x half>", "f16", 16, |lane, item| [0, lane % 16, item]);
const ALTERNATE: Spread =
    Spread("<8 x float>", "f32", 8, |lane, item| [0, item * 2 + lane / 16, lane % 16]);

#[test]
fn wmma_of_gfx11() {
    check("gfx1100", "wmma.f32.16x16x16.f16(A, B, C)", 16, COPIES, ALTERNATE);
    let wide = Spread("<4 x float>", "f32", 4, |lane, item| [0, item * 4 + lane / 16, lane % 16]);
    let bfloats = Spread("<16 x i16>", "bf16", 16, COPIES.3);
    check("gfx1100+wavefrontsize64", "wmma.f32.16x16x16.bf16(A, B, C)", 16, bfloats, wide);
    let (bytes, sums) =
        (Spread("<4 x i32>", "i8", 16, COPIES.3), Spread("<8 x i32>", "i32", 8, ALTERNATE.3));
    check("gfx1100", "wmma.i32.16x16x16.iu8(i1 true, A, i1 true, B, C, i1 false)", 16, bytes, sums);
    check_with(
        "gfx1100",
        "wmma.i32.16x16x16.iu8(i1 false, A, i1 true, B, C, i1 false)",
        [bytes, sums],
        |[_, i, j]| {
            (0..16).map(|k| (a([0, i, k]) & 255) * b([0, j, k])).sum::<i32>() + c([0, i, j])
        },
    );
    // The low halves are block 1, which must come through unchanged.
    let halves = Spread("<16 x half>", "f16", 16, |lane, item| {
        [1 - item % 2, item / 2 * 2 + lane / 16, lane % 16]
    });
    check_with(
        "gfx1100",
        "wmma.f16.16x16x16.f16.tied(A, B, C, i1 true)",
        [COPIES, halves],
        |[block, i, j]| {
            (0..16 * (1 - block)).map(|k| a([0, i, k]) * b([0, j, k])).sum::<i32>()
                + c([block, i, j])
        },
    );
}

#[test]
fn wmma_of_gfx12() {
    let narrow: Layout = |lane, item| [0, lane / 16 * 8 + item, lane % 16];
    let wide: Layout = |lane, item| [0, [0, 8, 4, 12][lane / 16] + item, lane % 16];
    let (floats, integers) =
        (Spread("<8 x float>", "f32", 8, narrow), Spread("<8 x i32>", "i32", 8, narrow));
    let halves = Spread("<8 x half>", "f16", 8, |lane, item| {
        [0, lane % 16, item / 4 * 8 + lane / 16 * 4 + item % 4]
    });
    check("gfx1200", "wmma.f32.16x16x16.f16(A, B, C)", 16, halves, floats);
    check(
        "gfx1200",
        "wmma.f16.16x16x16.f16(A, B, C, i1 false)",
        16,
        halves,
        Spread("<8 x half>", "f16", 8, narrow),
    );
    let bytes = Spread("<2 x i32>", "ocp fp8", 8, rows_of::<16, 8>);
    check("gfx1200", "wmma.f32.16x16x16.fp8.fp8(A, B, C)", 16, bytes, floats);
    let nibbles = Spread("<2 x i32>", "i4", 16, rows_of::<16, 16>);
    check(
        "gfx1200",
        "wmma.i32.16x16x32.iu4(i1 true, A, i1 true, B, C, i1 true)",
        32,
        nibbles,
        integers,
    );
    let (halves, four) =
        (Spread("<4 x half>", "f16", 4, rows_of::<16, 4>), Spread("<4 x float>", "f32", 4, wide));
    check("gfx1200+wavefrontsize64", "wmma.f32.16x16x16.f16(A, B, C)", 16, halves, four);

    let eights: Layout = |lane, item| [0, lane % 16, item / 8 * 16 + lane / 16 * 8 + item % 8];
    let pairs = Spread("<2 x float>", "f32", 2, rows_of::<16, 2>);
    check(
        "gfx1250",
        "wmma.f32.16x16x4.f32(i1 0, A, i1 0, B, i16 0, C, i1 0, i1 0)",
        4,
        pairs,
        floats,
    );
    let bytes = Spread("<8 x i32>", "i8", 32, eights);
    check(
        "gfx1250",
        "wmma.i32.16x16x64.iu8(i1 1, A, i1 1, B, C, i1 0, i1 0, i1 0)",
        64,
        bytes,
        integers,
    );
    let call = "wmma.f32.16x16x32.f16(i1 1, A, i1 0, B, i16 2, C, i1 0, i1 0)";
    check_with("gfx1250", call, [Spread("<16 x half>", "f16", 16, eights), floats], |[_, i, j]| {
        c([0, i, j]).abs() - (0..32).map(|k| a([0, i, k]) * b([0, j, k])).sum::<i32>()
    });
}

#[test]
fn a_partial_wave_and_unequal_copies_are_reported() {
    let ir = multiply(COPIES, ALTERNATE, "wmma.f32.16x16x16.f16(A, B, C)");
    let unequal = Spread(COPIES.0, "f16", 16, |lane, item| [0, lane, item]);
    for (lanes, input, text) in [(16, COPIES, "only 16 of"), (32, unequal, "part of matrix A")] {
        let outcome =
            run("gfx1100", &ir, &launch(lanes, lanes), &mut operands(32, input, ALTERNATE));
        assert!(outcome.findings[0].diagnostic.message.contains(text), "{:?}", outcome.findings);
    }
}
