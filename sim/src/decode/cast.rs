//! Conversions. One from floating point to an integer saturates, as on the hardware.

use amdcc_llvm::ir::{Opcode, Opcode::*};

use crate::operation::{Decoded, Operation};
use crate::value::{Operand, Scalar};

pub(super) fn decode(opcode: Opcode, op: &mut Operation) -> Decoded {
    let ([from], to) = (op.arguments()?, op.result()?);
    match opcode {
        LLVMBitCast => op.repack(to, from),
        LLVMAddrSpaceCast => op.convert_pointer(to, from),
        LLVMSExt => sign_extend(op, to, from),
        LLVMFPTrunc | LLVMFPExt => match (from.scalar, to.scalar) {
            (Scalar::Float, Scalar::Double) => op.vectorized(|value: f32| f64::from(value)),
            (Scalar::Double, Scalar::Float) => op.vectorized(|value: f64| value as f32),
            _ => op.floats(|[value]| value),
        },
        LLVMFPToSI | LLVMFPToUI => float_to_integer(op, opcode == LLVMFPToSI),
        LLVMSIToFP | LLVMUIToFP => integer_to_float(op, opcode == LLVMSIToFP),
        _ => to.elements().zip(from.elements()).try_for_each(|(to, from)| op.repack(to, from)),
    }
}

fn sign_extend(op: &mut Operation, to: Operand, from: Operand) -> Decoded {
    let extend = from.scalar.sign_extension();
    let mask = to.scalar.mask() as u64;
    match (from.scalar.words(), to.scalar.words()) {
        (1, 1) => op.vectorized(move |value| extend(value).cast_unsigned() & mask as u32),
        (1, 2) => op.vectorized(move |value| i64::from(extend(value)).cast_unsigned() & mask),
        (_, ..=4) => op.signed(|[value], _| value),
        _ => super::wide::arithmetic(LLVMSExt, op),
    }
}

pub(super) fn float_to_integer(op: &mut Operation, is_signed: bool) -> Decoded {
    let ([from], to) = op.elementwise(|it| it.scalar.bits() <= 128)?;
    let unused = 128 - to.scalar.bits();
    match (from.scalar, to.scalar.bits(), is_signed) {
        (Scalar::Float, 32, true) => op.vectorized(|value: f32| value as i32),
        (Scalar::Float, 32, false) => op.vectorized(|value: f32| value as u32),
        _ => op.each_element(to, move |wave, lane, index| {
            let value = wave.float(from.element(index), lane);
            let bits = match is_signed {
                true => {
                    (value as i128).clamp(i128::MIN >> unused, i128::MAX >> unused).cast_unsigned()
                }
                false => (value as u128).min(u128::MAX >> unused),
            };
            wave.set_bits(to.element(index), lane, bits);
        }),
    }
}

fn integer_to_float(op: &mut Operation, is_signed: bool) -> Decoded {
    let ([from], to) = op.elementwise(|it| it.scalar.bits() <= 128)?;
    let extend = from.scalar.sign_extension();
    match (from.scalar.words(), to.scalar, is_signed) {
        (1, Scalar::Float, true) => op.vectorized(move |value| extend(value) as f32),
        (1, Scalar::Float, false) => op.vectorized(|value: u32| value as f32),
        (1, Scalar::Double, true) => op.vectorized(move |value| f64::from(extend(value))),
        (1, Scalar::Double, false) => op.vectorized(|value: u32| f64::from(value)),
        _ => op.each_element(to, move |wave, lane, index| {
            let (from, to) = (from.element(index), to.element(index));
            let signed = wave.signed(from, lane);
            let (sign, magnitude) = match is_signed && signed < 0 {
                true => (-1.0, signed.unsigned_abs()),
                false => (1.0, wave.unsigned(from, lane)),
            };
            let magnitude = if to.scalar == Scalar::Double { magnitude } else { sticky(magnitude) };
            wave.set_float(to, lane, sign * magnitude as f64);
        }),
    }
}

/// Keeps the bits that a `double` holds, and sets the last if any others were set. Rounding that
/// to a narrower type gives what rounding `value` would.
fn sticky(value: u128) -> u128 {
    let lost = (128 - f64::MANTISSA_DIGITS).saturating_sub(value.leading_zeros());
    (value >> lost | u128::from(value.trailing_zeros() < lost)) << lost
}
