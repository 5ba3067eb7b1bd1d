//! Arithmetic and comparisons.
//!
//! Where LLVM leaves the result open, nothing stops: a shift takes its amount modulo the width of
//! the registers, and a division by zero gives all ones.

use amdcc_llvm::ir::{FloatPredicate, IntegerPredicate, Opcode, Opcode::*};

use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Operand, Scalar};

/// Expands `$body` for the host integers `U` and `S` that hold `$bits`. In it, `$mask` has those
/// bits set, and `$signed` extends their sign.
macro_rules! with_integers {
    ($bits:expr, |$mask:ident, $signed:ident| $body:expr) => {
        match $bits {
            bits @ ..=32 => with_integers!(@ u32 i32, bits, $mask, $signed, $body),
            bits @ ..=64 => with_integers!(@ u64 i64, bits, $mask, $signed, $body),
            bits @ ..=128 => with_integers!(@ u128 i128, bits, $mask, $signed, $body),
            _ => Err($crate::decode::Unsupported::Operation),
        }
    };
    (@ $unsigned:ident $twin:ident, $bits:ident, $mask:ident, $signed:ident, $body:expr) => {{
        type U = $unsigned;
        let unused = U::BITS - $bits;
        let $mask = U::MAX >> unused;
        let $signed = move |value: U| (value.wrapping_shl(unused) as $twin).wrapping_shr(unused);
        $body
    }};
}

/// Maps one expression over floats of any type: with vector instructions for `float` and `double`,
/// and through `double` for the 16-bit types, where rounding twice changes nothing. In the
/// expression, `F` is the host's type.
macro_rules! float_operation {
    ($op:ident, |$($argument:ident),+| $body:expr) => {
        match $op.result()?.scalar {
            Scalar::Float => float_operation!(@ f32, $op.vectorized(|$($argument: F),+| $body)),
            Scalar::Double => float_operation!(@ f64, $op.vectorized(|$($argument: F),+| $body)),
            _ => float_operation!(@ f64, $op.floats(|[$($argument),+]: [F; _]| $body)),
        }
    };
    (@ $host:ident, $decode:expr) => {{
        type F = $host;
        $decode
    }};
}
pub(super) use float_operation;

pub(super) fn decode(opcode: Opcode, op: &mut Operation) -> Decoded {
    match opcode {
        LLVMFAdd => float_operation!(op, |a, b| a + b),
        LLVMFSub => float_operation!(op, |a, b| a - b),
        LLVMFMul => float_operation!(op, |a, b| a * b),
        LLVMFDiv => float_operation!(op, |a, b| a / b),
        LLVMFRem => op.floats(|[a, b]| a % b),
        LLVMFNeg => with_sign_bit(op, |sign| move |a: u32, _: u32| a ^ sign),
        LLVMAnd => wordwise(op, |a, b| a & b),
        LLVMOr => wordwise(op, |a, b| a | b),
        LLVMXor => wordwise(op, |a, b| a ^ b),
        _ if op.result()?.scalar.bits() > 128 => super::wide::arithmetic(opcode, op),
        _ => integers(opcode, op),
    }
}

fn integers(opcode: Opcode, op: &mut Operation) -> Decoded {
    with_integers!(op.result()?.scalar.bits(), |mask, signed| match opcode {
        LLVMAdd => op.vectorized(move |a: U, b: U| a.wrapping_add(b) & mask),
        LLVMSub => op.vectorized(move |a: U, b: U| a.wrapping_sub(b) & mask),
        LLVMMul => op.vectorized(move |a: U, b: U| a.wrapping_mul(b) & mask),
        LLVMShl => op.vectorized(move |a: U, b: U| a.wrapping_shl(b as _) & mask),
        LLVMLShr => op.vectorized(move |a: U, b: U| a.wrapping_shr(b as _)),
        LLVMAShr => op.vectorized(move |a: U, b: U| signed(a).wrapping_shr(b as _) as U & mask),
        LLVMUDiv => op.vectorized(move |a: U, b: U| a.checked_div(b).unwrap_or(mask)),
        LLVMURem => op.vectorized(move |a: U, b: U| a.checked_rem(b).unwrap_or(a)),
        LLVMSDiv => op.vectorized(move |a: U, b: U| match signed(b) {
            0 => mask,
            b => signed(a).wrapping_div(b) as U & mask,
        }),
        LLVMSRem => op.vectorized(move |a: U, b: U| match signed(b) {
            0 => a,
            b => signed(a).wrapping_rem(b) as U & mask,
        }),
        _ => Err(Unsupported::Operation),
    })
}

fn wordwise(
    op: &mut Operation,
    function: impl Fn(u32, u32) -> u32 + Copy + Send + Sync + 'static,
) -> Decoded {
    let ([a, b], result) = (op.arguments()?, op.result()?);
    op.sweep(result.words(), &[a.words(), b.words()], function)
}

/// Copies the first argument, but for the word that has the sign. `make` gets that bit, and gives
/// the function of that word in the first and the last argument.
pub(super) fn with_sign_bit<F>(op: &mut Operation, make: impl Fn(u32) -> F) -> Decoded
where
    F: Fn(u32, u32) -> u32 + Copy + Send + Sync + 'static,
{
    let (first, last, result) =
        (op.arguments[0], op.arguments[op.arguments.len() - 1], op.result()?);
    let (top, function) = (result.scalar.words() - 1, make(1 << ((result.scalar.bits() - 1) % 32)));
    if top != 0 {
        op.copy(result, first)?;
    }
    (0..result.len).try_for_each(|index| {
        let word = |value: Operand| value.element(index).word(top);
        op.sweep(word(result), &[word(first), word(last)], function)
    })
}

pub(super) fn compare_integers(op: &mut Operation) -> Decoded {
    use IntegerPredicate::*;
    let predicate = op.instruction.integer_predicate().ok_or(Unsupported::Operation)?;
    if matches!(predicate, LLVMIntUGT | LLVMIntULE | LLVMIntSGT | LLVMIntSLE) {
        op.arguments.swap(0, 1);
    }
    let is_negated =
        matches!(predicate, LLVMIntNE | LLVMIntUGE | LLVMIntULE | LLVMIntSGE | LLVMIntSLE);
    let is_signed = matches!(predicate, LLVMIntSLT | LLVMIntSGT | LLVMIntSGE | LLVMIntSLE);
    let is_equality = matches!(predicate, LLVMIntEQ | LLVMIntNE);
    let bits = op.arguments[0].scalar.bits();
    if bits > 128 {
        let wanted = if is_equality { std::cmp::Ordering::Equal } else { std::cmp::Ordering::Less };
        return super::wide::compare(op, is_signed, move |found| (found == wanted) != is_negated);
    }
    // With a `bool`, the compiler would narrow the lanes and widen them again.
    let negation = u32::from(is_negated);
    with_integers!(bits, |mask, _signed| {
        // With the sign bits flipped, the unsigned order is the signed one.
        let flip = if is_signed { mask ^ mask >> 1 } else { 0 };
        if is_equality {
            op.vectorized(move |a: U, b: U| u32::from(a == b) ^ negation)
        } else {
            op.vectorized(move |a: U, b: U| u32::from(a ^ flip < b ^ flip) ^ negation)
        }
    })
}

pub(super) fn compare_floats(op: &mut Operation) -> Decoded {
    // A predicate's number has a bit for each outcome that it accepts.
    let predicate: FloatPredicate =
        op.instruction.float_predicate().ok_or(Unsupported::Operation)?;
    let [equal, greater, less, unordered] = [1, 2, 4, 8].map(|bit| predicate as u32 & bit != 0);
    macro_rules! test {
        ($ty:ty) => {
            move |a: $ty, b: $ty| {
                (equal & (a == b))
                    | (greater & (a > b))
                    | (less & (a < b))
                    | (unordered & (a.is_nan() | b.is_nan()))
            }
        };
    }
    match op.arguments[0].scalar {
        Scalar::Half => op.map(test!(half::f16)),
        Scalar::BFloat => op.map(test!(half::bf16)),
        Scalar::Float => op.vectorized(test!(f32)),
        _ => op.vectorized(test!(f64)),
    }
}
