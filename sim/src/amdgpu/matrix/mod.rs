//! MFMA and WMMA: `D = A × B + C`, with each matrix spread over the lanes of a wave.
//!
//! Decoding works out the lane and the item that hold each element. A step then gathers the
//! matrices, multiplies them, and scatters the result.

mod mfma;
mod wmma;

use super::messages::PartialWave;
use super::number::{Format, Number};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::Wave;
use crate::value::{Operand, Scalar};

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    let name = Name::parse(name).ok_or(Unsupported::Operation)?;
    let product = match name.instruction {
        "mfma" => mfma::product(&name, op)?,
        "wmma" => wmma::product(&name, op)?,
        _ => return Err(Unsupported::Operation),
    };
    op.act(move |wave| {
        product.run(wave);
        Ok(())
    })
}

/// Such as `mfma.f32.32x32x8f16` or `wmma.f32.16x16x16.fp8.bf8`.
struct Name<'a> {
    instruction: &'a str,
    output: &'a str,
    /// The rows of A, which are as many as the columns of B.
    side: u32,
    /// The columns of A.
    depth: u32,
    a: &'a str,
    b: &'a str,
}

impl Name<'_> {
    fn parse(name: &str) -> Option<Name<'_>> {
        let (instruction, rest) = name.split_once('.')?;
        let (output, rest) = rest.split_once('.')?;
        let (rows, rest) = rest.split_once('x')?;
        let rest = rest.strip_prefix(rows)?.strip_prefix('x')?;
        let (depth, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        let mut inputs = rest.split('.').filter(|part| !["", "1k", "tied"].contains(part));
        let a = inputs.next()?;
        let (side, depth, b) =
            (rows.parse().ok()?, depth.parse().ok()?, inputs.next().unwrap_or(a));
        Some(Name { instruction, output, side, depth, a, b })
    }
}

/// Several independent blocks may be multiplied at once.
struct Product {
    side: usize,
    depth: usize,
    /// By block, row and column.
    a: Matrix,
    /// By block, column and row.
    b: Matrix,
    /// By block, row and column, as is `d`.
    c: Matrix,
    d: Matrix,
    clamp: bool,
    /// Whether subnormal inputs and results count as 0.
    flushes: bool,
}

struct Matrix {
    operand: Operand,
    number: Number,
    places: Vec<Place>,
    modify: fn(f64) -> f64,
}

#[derive(Clone, Copy)]
struct Place {
    lane: u32,
    item: u32,
}

impl Matrix {
    /// `place` gets three indices below `sizes`. Refuses an operand that is too small for it.
    fn new(
        op: &Operation,
        (operand, number): (Operand, Number),
        sizes: [u32; 3],
        place: impl Fn([u32; 3]) -> Place,
    ) -> Decoded<Matrix> {
        let [blocks, outer, inner] = sizes;
        let indices = |index| [index / inner / outer, index / inner % outer, index % inner];
        let places: Vec<_> = (0..blocks * outer * inner).map(indices).map(place).collect();
        let (lanes, items) = (op.target.wave_size() as u32, number.count_in(operand)?);
        if places.iter().any(|place| place.lane >= lanes || place.item >= items) {
            return Err(Unsupported::Operation);
        }
        Ok(Matrix { operand, number, places, modify: |value| value })
    }

    fn negated_if(self, is_negated: bool) -> Matrix {
        if is_negated { Matrix { modify: |value| -value, ..self } } else { self }
    }

    fn gather(&self, wave: &Wave) -> Vec<f64> {
        let read = |at: &Place| self.number.read(wave, self.operand, at.lane as usize, at.item);
        self.places.iter().map(read).map(self.modify).collect()
    }

    fn flush(&self, values: &mut [f64]) {
        if let Number::Float(scalar) = self.number
            && let Ok(format) = Format::of(scalar)
        {
            values.iter_mut().for_each(|value| *value = format.flush(*value));
        }
    }
}

impl Product {
    fn run(&self, wave: &mut Wave) {
        let (lanes, size) = (wave.active(), wave.size());
        if lanes.len() as usize != size {
            wave.warn(lanes, |_, item| PartialWave { item, active: lanes.len(), size });
        }
        let [a, b, mut sums] = [&self.a, &self.b, &self.c].map(|matrix| {
            let mut values = matrix.gather(wave);
            if self.flushes {
                matrix.flush(&mut values);
            }
            values
        });
        self.accumulate(&a, &b, &mut sums);
        if self.flushes {
            self.d.flush(&mut sums);
        }
        for (place, sum) in self.d.places.iter().zip(sums) {
            if lanes.contains(place.lane as usize) {
                let bits = self.d.number.accumulator_bits(sum, self.clamp);
                wave.set_bits(self.d.operand.element(place.item), place.lane as usize, bits.into());
            }
        }
    }

    /// `float` and `double` take one fused multiply-add after another. Products of narrower types
    /// are exact in `f64`, and their sum is rounded when it is stored.
    fn accumulate(&self, a: &[f64], b: &[f64], sums: &mut [f64]) {
        match self.a.number {
            Number::Float(Scalar::Float) => {
                self.fold(a, b, sums, |a, b, sum| (a as f32).mul_add(b as f32, sum as f32).into())
            }
            Number::Float(Scalar::Double) => self.fold(a, b, sums, f64::mul_add),
            _ => self.fold(a, b, sums, |a, b, sum| a * b + sum),
        }
    }

    fn fold(&self, a: &[f64], b: &[f64], sums: &mut [f64], step: impl Fn(f64, f64, f64) -> f64) {
        let Product { side, depth, .. } = *self;
        for (index, (row, sums)) in a.chunks(depth).zip(sums.chunks_mut(side)).enumerate() {
            let columns = b[index / side * side * depth..].chunks(depth);
            for (column, sum) in columns.zip(sums) {
                *sum = row.iter().zip(column).fold(*sum, |sum, (&a, &b)| step(a, b, sum));
            }
        }
    }
}
