//! The integer functions of OpenCL C.

use super::Symbol;
use crate::operation::{Decoded, Operation, Unsupported};

/// An integer type of at most 64 bits.
#[derive(Clone, Copy)]
pub(super) struct Integer {
    pub bits: u32,
    pub is_signed: bool,
}

impl Integer {
    /// The value that the lowest bits stand for.
    pub fn value(self, bits: u128) -> i128 {
        let unused = 128 - self.bits;
        match self.is_signed {
            true => (bits << unused).cast_signed() >> unused,
            false => (bits << unused >> unused).cast_signed(),
        }
    }

    pub fn saturate(self, value: i128) -> i128 {
        let limit = 1 << (self.bits - u32::from(self.is_signed));
        value.clamp(if self.is_signed { -limit } else { 0 }, limit - 1)
    }

    fn unsigned(self, value: i128) -> u64 {
        value as u64 & u64::MAX >> (64 - self.bits)
    }

    /// Wraps only in bits that are above the result's.
    fn high_product(self, a: i128, b: i128) -> i128 {
        a.wrapping_mul(b) >> self.bits
    }

    /// As the hardware's 24-bit multipliers, which ignore the other bits.
    fn product_24(self, a: i128, b: i128) -> i128 {
        let narrow = Integer { bits: 24, ..self };
        narrow.value(a.cast_unsigned()) * narrow.value(b.cast_unsigned())
    }
}

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    match symbol.name {
        "abs" => integers(symbol, op, |[x], _| x.abs()),
        "abs_diff" => integers(symbol, op, |[x, y], _| (x - y).abs()),
        "add_sat" => integers(symbol, op, |[x, y], ty| ty.saturate(x + y)),
        "sub_sat" => integers(symbol, op, |[x, y], ty| ty.saturate(x - y)),
        "hadd" => integers(symbol, op, |[x, y], _| (x + y) >> 1),
        "rhadd" => integers(symbol, op, |[x, y], _| (x + y + 1) >> 1),
        "max" => integers(symbol, op, |[x, y], _| x.max(y)),
        "min" => integers(symbol, op, |[x, y], _| x.min(y)),
        "clamp" => integers(symbol, op, |[x, low, high], _| x.max(low).min(high)),
        "clz" => integers(symbol, op, |[x], ty| {
            (ty.unsigned(x).leading_zeros() + ty.bits - u64::BITS).into()
        }),
        "ctz" => integers(symbol, op, |[x], ty| x.trailing_zeros().min(ty.bits).into()),
        "popcount" => integers(symbol, op, |[x], ty| ty.unsigned(x).count_ones().into()),
        "mul_hi" => integers(symbol, op, |[x, y], ty| ty.high_product(x, y)),
        "mad_hi" => integers(symbol, op, |[x, y, z], ty| ty.high_product(x, y) + z),
        "mad_sat" => {
            integers(symbol, op, |[x, y, z], ty| ty.saturate(x.saturating_mul(y).saturating_add(z)))
        }
        "mul24" => integers(symbol, op, |[x, y], ty| ty.product_24(x, y)),
        "mad24" => integers(symbol, op, |[x, y, z], ty| ty.product_24(x, y) + z),
        "rotate" => op.unsigned(|[x, count], bits| {
            let count = count as u32 % bits;
            x << count | x.unbounded_shr(bits - count)
        }),
        "upsample" => op.unsigned(|[high, low], bits| high.unbounded_shl(bits) | low),
        _ => Err(Unsupported::Operation),
    }
}

/// Every argument is read as the type of the first. The result is cut to its width.
pub(super) fn integers<const N: usize>(
    symbol: &Symbol,
    op: &mut Operation,
    function: fn([i128; N], Integer) -> i128,
) -> Decoded {
    let (arguments, result) =
        op.elementwise::<N>(|it| !it.scalar.is_float() && it.scalar.bits() <= 64)?;
    let ty = Integer { bits: arguments[0].scalar.bits(), is_signed: symbol.is_signed() };
    op.each_element(result, move |wave, lane, index| {
        let values = arguments.map(|it| ty.value(wave.unsigned(it.element(index), lane)));
        wave.set_bits(result.element(index), lane, function(values, ty).cast_unsigned());
    })
}
