//! The layouts of the 16 × 16 matrix instructions of gfx11, gfx12 and gfx1250.
//!
//! A lane's number within its group of 16 is its row of A, and its column of B, C and D.

use amdcc_builtins::{Family, Feature, Target};

use super::{Matrix, Name, Place, Product};
use crate::amdgpu::messages::UnequalCopies;
use crate::amdgpu::number::Number;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Operand;

const SIDE: u32 = 16;

pub(super) fn product(name: &Name, op: &mut Operation) -> Decoded<Product> {
    let named = |name| Number::named(name, op.target);
    let (a_type, b_type) = (named(name.a)?, named(name.b)?);
    let (d_type, c_type) = match name.output {
        "bf16f32" => (named("bf16")?, named("f32")?),
        output => (named(output)?, named(output)?),
    };
    let is_integer = matches!(a_type, Number::Unsigned(_));
    let (arguments, d) = (Arguments::of(op, is_integer)?, op.result()?);
    let layout = Layout::of(op.target);
    if d.scalar.bits() != d_type.bits() {
        return Err(Unsupported::Operation);
    }
    if layout.has_copies {
        check_copies(op, 'A', arguments.a.0)?;
        check_copies(op, 'B', arguments.b.0)?;
        // A 16-bit result leaves the other half of each register as it is in C.
        op.copy(d, arguments.c)?;
    }
    let input = |(operand, flag), number: Number| {
        let place = |[_, row, k]: [u32; 3]| layout.input(row, k, name.depth, number.bits());
        let number = number.signed_if(flag && is_integer);
        let matrix = Matrix::new(op, (operand, number), [1, SIDE, name.depth], place)?;
        Ok(matrix.negated_if(flag && !is_integer))
    };
    let output = |operand, number: Number| {
        Matrix::new(op, (operand, number), [1, SIDE, SIDE], |[_, row, column]| {
            layout.output(row, column, number.bits(), arguments.is_high)
        })
    };
    let modify = [|c| c, |c: f64| -c, f64::abs, |c: f64| -c.abs()][arguments.c_modifier];
    Ok(Product {
        side: SIDE as usize,
        depth: name.depth as usize,
        a: input(arguments.a, a_type)?,
        b: input(arguments.b, b_type)?,
        c: Matrix { modify, ..output(arguments.c, c_type)? },
        d: output(d, d_type)?,
        clamp: arguments.clamp,
        flushes: false,
    })
}

#[derive(Clone, Copy)]
struct Arguments {
    /// With the flag that makes integers signed and floats negated.
    a: (Operand, bool),
    b: (Operand, bool),
    c: Operand,
    /// Bit 1 takes the absolute value, and then bit 0 negates.
    c_modifier: usize,
    /// Whether a 16-bit C and D are in the high halves of their registers.
    is_high: bool,
    clamp: bool,
}

impl Arguments {
    fn of(op: &Operation, is_integer: bool) -> Decoded<Arguments> {
        let flag = |index| op.immediate(index).map(|value| value != 0);
        let modifier = |index| op.immediate(index).map(|value| value as usize % 4);
        let plain = |a, b, c| Arguments {
            a: (a, false),
            b: (b, false),
            c,
            c_modifier: 0,
            is_high: false,
            clamp: false,
        };
        let flagged = |a, b, c| -> Decoded<_> {
            Ok(Arguments { a: (a, flag(0)?), b: (b, flag(2)?), ..plain(a, b, c) })
        };
        Ok(match op.arguments[..] {
            [_, a, _, b, c, _, ..] if is_integer => {
                Arguments { clamp: flag(op.arguments.len() - 1)?, ..flagged(a, b, c)? }
            }
            [a, b, c] => plain(a, b, c),
            [a, b, c, _] => Arguments { is_high: flag(3)?, ..plain(a, b, c) },
            // The last two of gfx1250 are hints that A or B is used again.
            [a, b, _, c, _, _] => Arguments { c_modifier: modifier(2)?, ..plain(a, b, c) },
            [_, a, _, b, _, c, _, _] => Arguments { c_modifier: modifier(4)?, ..flagged(a, b, c)? },
            _ => return Err(Unsupported::Operation),
        })
    }
}

#[derive(Clone, Copy)]
struct Layout {
    /// The groups of 16 lanes.
    groups: u32,
    /// Whether each group holds all of A and B, as on gfx11.
    has_copies: bool,
    is_gfx1250: bool,
}

impl Layout {
    fn of(target: &Target) -> Layout {
        Layout {
            groups: target.wave_size() as u32 / SIDE,
            has_copies: target.processor().family() == Family::Gfx11,
            is_gfx1250: target.has(Feature::Gfx1250Insts),
        }
    }

    /// Runs of consecutive `k` go to one group after another.
    fn input(self, row: u32, k: u32, depth: u32, bits: u32) -> Place {
        if self.has_copies {
            return Place { lane: row, item: k };
        }
        let run = match bits {
            _ if self.is_gfx1250 => (depth / 2).min(8),
            16 => 4,
            _ => (depth / self.groups).max(32 / bits),
        };
        let group = k / run % self.groups;
        let group = if bits < 16 && depth / run == 4 { self.split_halves(group) } else { group };
        Place { lane: SIDE * group + row, item: k / run / self.groups * run + k % run }
    }

    fn output(self, row: u32, column: u32, bits: u32, is_high: bool) -> Place {
        let run = SIDE / self.groups;
        let (group, item) = match (self.has_copies, bits) {
            (true, 16) => (row % self.groups, row / self.groups * 2 + u32::from(is_high)),
            (true, _) => (row % self.groups, row / self.groups),
            (false, _) => (self.split_halves(row / run), row % run),
        };
        Place { lane: SIDE * group + column, item }
    }

    /// A wave of 64 keeps in its high lanes the second half of what a wave of 32 has in a lane.
    fn split_halves(self, group: u32) -> u32 {
        if self.groups == 4 { group / 2 + group % 2 * 2 } else { group }
    }
}

fn check_copies(op: &mut Operation, matrix: char, operand: Operand) -> Decoded {
    op.act(move |wave| {
        if wave.checks() {
            let (active, original) = (wave.active(), |lane| lane % SIDE as usize);
            let lanes = active.those(|lane| {
                let differs =
                    |word| wave.get::<u32>(word, lane) != wave.get::<u32>(word, original(lane));
                active.contains(original(lane)) && operand.words().elements().any(differs)
            });
            wave.warn(lanes, |_, item| UnequalCopies {
                item,
                matrix,
                lane: original(lanes.first()),
            });
        }
        Ok(())
    })
}
