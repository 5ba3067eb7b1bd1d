//! Integers of more than 128 bits, which the optimizer makes of vectors and structs. They are
//! worked on a word at a time, and cannot be divided.

use std::cmp::Ordering;

use amdcc_llvm::ir::{Opcode, Opcode::*};

use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::{Operand, Registers};

/// One lane's value, with as many more words above it as are asked for.
#[derive(Clone, Copy)]
struct Number<'a> {
    registers: &'a Registers,
    value: Operand,
    lane: usize,
    is_signed: bool,
}

impl Number<'_> {
    /// Words below the first are 0.
    fn word(self, index: i64) -> u32 {
        let bits = i64::from(self.value.scalar.bits());
        let stored =
            |index: i64| self.registers.get::<u32>(self.value.word(index as u32), self.lane);
        let is_negative = self.is_signed && stored((bits - 1) / 32) >> ((bits - 1) % 32) != 0;
        let filler = if is_negative { u32::MAX } else { 0 };
        match bits - 32 * index {
            _ if index < 0 => 0,
            ..=0 => filler,
            used => stored(index) | filler.unbounded_shl(used as u32),
        }
    }

    /// The 32 bits from `bit` up.
    fn bits_from(self, bit: i64) -> u32 {
        let (index, skipped) = (bit.div_euclid(32), bit.rem_euclid(32));
        ((u64::from(self.word(index + 1)) << 32 | u64::from(self.word(index))) >> skipped) as u32
    }
}

/// Gives what the operands add to one word of the result, before the carry from below.
type Column = fn(Number, Number, i64) -> i128;

pub(super) fn arithmetic(opcode: Opcode, op: &mut Operation) -> Decoded {
    let column: Column = match opcode {
        LLVMAdd => |a, b, index| i128::from(a.word(index)) + i128::from(b.word(index)),
        LLVMSub => |a, b, index| i128::from(a.word(index)) - i128::from(b.word(index)),
        LLVMMul => |a, b, index| {
            (0..=index).map(|own| i128::from(a.word(own)) * i128::from(b.word(index - own))).sum()
        },
        LLVMShl => |a, b, index| a.bits_from(32 * index - i64::from(b.word(0))).into(),
        LLVMLShr | LLVMAShr => |a, b, index| a.bits_from(32 * index + i64::from(b.word(0))).into(),
        LLVMSExt => |a, _, index| a.word(index).into(),
        _ => return Err(Unsupported::Operation),
    };
    let (result, is_signed) = (op.result()?, matches!(opcode, LLVMAShr | LLVMSExt));
    let operands = [op.arguments[0], op.arguments[op.arguments.len() - 1]];
    op.each_element(result, move |wave, lane, element| {
        let mut carry = 0;
        for index in 0..result.scalar.words() {
            let [a, b] = numbers(wave, operands.map(|it| it.element(element)), lane, is_signed);
            carry += column(a, b, index.into());
            let mask = !u32::MAX.unbounded_shl(result.scalar.bits() - 32 * index);
            wave.set(result.element(element).word(index), lane, carry as u32 & mask);
            carry >>= 32;
        }
    })
}

pub(super) fn compare(
    op: &mut Operation,
    is_signed: bool,
    accepts: impl Fn(Ordering) -> bool + Send + Sync + 'static,
) -> Decoded {
    let (operands, result) = (op.arguments::<2>()?, op.result()?);
    let sign_word = i64::from(operands[0].scalar.words());
    op.each_element(result, move |wave, lane, element| {
        let [a, b] = numbers(wave, operands.map(|it| it.element(element)), lane, is_signed);
        let by_word = (0..sign_word).rev().map(|index| a.word(index).cmp(&b.word(index)));
        let order = by_word.fold(b.word(sign_word).cmp(&a.word(sign_word)), Ordering::then);
        wave.set(result.element(element), lane, accepts(order));
    })
}

fn numbers(
    registers: &Registers,
    values: [Operand; 2],
    lane: usize,
    is_signed: bool,
) -> [Number<'_>; 2] {
    values.map(|value| Number { registers, value, lane, is_signed })
}
