//! The instructions that only move values: within vectors and aggregates, and by a condition.

use amdcc_llvm::ir::{self, TypeKind};

use super::function::Body;
use super::shape::Shape;
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Cause, Wave};
use crate::value::Operand;

pub(super) fn freeze(op: &mut Operation) -> Decoded {
    let registers =
        |values: &[Operand]| values.iter().flat_map(|it| it.registers()).collect::<Vec<_>>();
    let moves = registers(&op.results).into_iter().zip(registers(&op.arguments));
    op.moves(moves.collect())
}

pub(super) fn select(op: &mut Operation) -> Decoded {
    let (arguments, results) = (op.arguments.clone(), op.results.clone());
    let (chosen, others) = arguments[1..].split_at(results.len());
    for ((result, chosen), other) in results.iter().zip(chosen).zip(others) {
        for index in 0..result.len {
            let [to, chosen, other] = [result, chosen, other].map(|it| it.element(index).words());
            let choose = |condition: bool, a: u32, b: u32| if condition { a } else { b };
            op.sweep(to, &[arguments[0].element(index), chosen, other], choose)?;
        }
    }
    Ok(())
}

/// The optimizer makes vectors of small private arrays, so an index may be an array's. One that is
/// outside reads 0, and writes nothing.
pub(super) fn extract(op: &mut Operation) -> Decoded {
    let ([vector, index], result) = (op.arguments()?, op.result()?);
    if let Some(at) = constant_index(op, 1) {
        return op.copy(result, vector.element(at));
    }
    op.each_lane(move |wave, lane| {
        let element = checked_index(wave, lane, index, vector, result).map(|it| vector.element(it));
        for word in 0..result.scalar.words() {
            let value: u32 = element.map_or(0, |element| wave.get(element.word(word), lane));
            wave.set(result.word(word), lane, value);
        }
        Ok(())
    })
}

pub(super) fn insert(op: &mut Operation) -> Decoded {
    let ([vector, value, index], result) = (op.arguments()?, op.result()?);
    op.copy(result, vector)?;
    if let Some(at) = constant_index(op, 2) {
        return op.copy(result.element(at), value);
    }
    op.each_lane(move |wave, lane| {
        if let Some(at) = checked_index(wave, lane, index, vector, result) {
            for word in 0..value.scalar.words() {
                let value: u32 = wave.get(value.word(word), lane);
                wave.set(result.element(at).word(word), lane, value);
            }
        }
        Ok(())
    })
}

/// An index outside the vector makes all of the result undefined.
#[inline]
fn checked_index(
    wave: &mut Wave,
    lane: usize,
    index: Operand,
    Operand { len, .. }: Operand,
    result: Operand,
) -> Option<u32> {
    let at = wave.unsigned(index, lane);
    if at >= len.into() {
        // A narrower one has been cut from a number that is not negative.
        let index =
            if index.scalar.bits() < 32 { at as i64 } else { wave.signed(index, lane) as i64 };
        wave.mark_undefined(result.registers(), lane, Cause::OutsideVector { index, len });
        return None;
    }
    Some(at as u32)
}

/// The operand at `place`, if it is a constant index inside the first. An index is unsigned.
fn constant_index(op: &Operation, place: usize) -> Option<u32> {
    let index = op.instruction.operand(place)?.as_unsigned()?;
    u32::try_from(index).ok().filter(|&index| index < op.arguments[0].len)
}

pub(super) fn shuffle(op: &mut Operation) -> Decoded {
    let ([first, second], result) = (op.arguments()?, op.result()?);
    let sources: Vec<_> = first.elements().chain(second.elements()).collect();
    let mask = op.instruction.shuffle_mask().ok_or(Unsupported::Operation)?;
    let picked =
        mask.into_iter().flat_map(|index| sources[index.unwrap_or(0) as usize].registers());
    op.moves(result.registers().zip(picked).collect())
}

impl<'m> Body<'_, 'm> {
    /// `extractvalue` and `insertvalue`.
    pub fn field(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let whole = instruction.operand(0).ok_or(Unsupported::Operation)?;
        let skipped =
            self.words_before(whole.ty(), instruction.field_indices().unwrap_or_default())?;
        let (result, whole) =
            (self.shape(instruction)?.registers(), self.shape(whole)?.registers());
        let sources: Vec<_> = match instruction.operand(1) {
            None => whole.skip(skipped).collect(),
            Some(part) => {
                let part = self.shape(part)?.registers();
                let rest = whole.clone().skip(skipped + part.len());
                whole.take(skipped).chain(part).chain(rest).collect()
            }
        };
        self.decoder.emitter.moves(result.zip(sources).collect())
    }

    fn words_before(&self, mut ty: ir::Type<'m>, path: &[u32]) -> Decoded<usize> {
        let words = |ty| Shape::of(ty, self.decoder.layout).map(|shape| shape.words as usize);
        let mut skipped = 0;
        for index in path.iter().map(|&index| index as usize) {
            (skipped, ty) = match ty.kind() {
                TypeKind::Array(element, _) => (skipped + index * words(element)?, element),
                TypeKind::Struct(fields) => {
                    let before = fields[..index].iter().map(|&field| words(field));
                    (skipped + before.sum::<Decoded<usize>>()?, fields[index])
                }
                _ => return Err(Unsupported::Operation),
            };
        }
        Ok(skipped)
    }
}
