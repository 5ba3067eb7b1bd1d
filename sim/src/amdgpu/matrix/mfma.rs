//! The layouts of CDNA's matrix instructions, on a wave of 64.

use amdcc_builtins::Feature;

use super::{Matrix, Name, Place, Product};
use crate::amdgpu::number::Number;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Scalar;

const LANES: u32 = 64;

pub(super) fn product(name: &Name, op: &Operation) -> Decoded<Product> {
    let ([a, b, c, _, _, _], d) = (op.arguments()?, op.result()?);
    let [a_type, b_type, output] =
        [name.a, name.b, name.output].map(|it| Number::named(it, op.target));
    let (a, b, output) = ((a, a_type?), (b, b_type?), output?);
    let Name { side, depth, .. } = *name;
    let shape = Shape { side, depth, blocks: d.len * LANES / (side * side) };

    let is_double = output == Number::Float(Scalar::Double);
    let fields = [op.immediate(3)?, op.immediate(4)?, op.immediate(5)?].map(|it| it as u32);
    // For `double` nothing is broadcast, and since gfx942 the last field negates A, B and C.
    let [cbsz, abid, blgp] = if is_double { [0; 3] } else { fields };
    let negations = if is_double && op.target.has(Feature::Gfx940Insts) { fields[2] } else { 0 };
    let sharing = 1u32.checked_shl(cbsz).filter(|&blocks| blocks <= shape.blocks && blgp < 8);
    let sharing = sharing.ok_or_else(|| {
        Unsupported::Because("an MFMA that broadcasts to more blocks than it has".to_owned())
    })?;

    let (inputs, outputs) = ([shape.blocks, side, depth], [shape.blocks, side, side]);
    let of_a = |[block, row, k]: [u32; 3]| {
        shape.input([block / sharing * sharing + abid % sharing, row, k])
    };
    let of_b = |indices| {
        let place = shape.input(indices);
        Place { lane: lane_group_pattern(blgp, place.lane), ..place }
    };
    let of_output = |indices| shape.output(indices, if is_double { 1 } else { 4 });
    let is_gfx90a = op.target.has(Feature::Gfx90aInsts) && !op.target.has(Feature::Gfx940Insts);
    Ok(Product {
        side: side as usize,
        depth: depth as usize,
        a: Matrix::new(op, a, inputs, of_a)?.negated_if(negations & 1 != 0),
        b: Matrix::new(op, b, inputs, of_b)?.negated_if(negations & 2 != 0),
        c: Matrix::new(op, (c, output), outputs, of_output)?.negated_if(negations & 4 != 0),
        d: Matrix::new(op, (d, output), outputs, of_output)?,
        clamp: false,
        flushes: is_gfx90a && a.1.bits() == 16,
    })
}

#[derive(Clone, Copy)]
struct Shape {
    side: u32,
    depth: u32,
    blocks: u32,
}

impl Shape {
    /// Lanes go through a block's rows, then the blocks, then runs of consecutive `k`.
    fn input(self, [block, row, k]: [u32; 3]) -> Place {
        let run = self.depth * self.side * self.blocks / LANES;
        Place { lane: row + self.side * (block + self.blocks * (k / run)), item: k % run }
    }

    /// A lane holds runs of `height` rows of one column. The runs go to one group of lanes after
    /// another, except that blocks too small to fill the wave go first.
    fn output(self, [block, row, column]: [u32; 3], height: u32) -> Place {
        let (groups, runs) = (LANES / self.side, self.side / height);
        let abreast = groups.div_ceil(runs);
        let slot = (block / abreast * runs + row / height) * abreast + block % abreast;
        Place {
            lane: slot % groups * self.side + column,
            item: slot / groups * height + row % height,
        }
    }
}

/// The lane that B is read from in place of `lane`.
fn lane_group_pattern(blgp: u32, lane: u32) -> u32 {
    match blgp {
        0 => lane,
        1 => lane % 32,
        2 => lane % 32 + 32,
        3 => (lane + 16) % LANES,
        _ => lane % 16 + (blgp - 4) * 16,
    }
}
