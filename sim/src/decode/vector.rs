//! The instructions that only move values: within vectors and aggregates, and by a condition.

use amdcc_llvm::ir::{self, TypeKind};

use super::function::Body;
use super::shape::Shape;
use super::{Decoded, Operation, Unsupported};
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

/// An index past the end gives poison, for which the last element does.
pub(super) fn extract(op: &mut Operation) -> Decoded {
    let ([vector, index], result) = (op.arguments()?, op.result()?);
    let element = move |index: u128| vector.element(index.min((vector.len - 1).into()) as u32);
    if let Ok(constant) = op.immediate(1) {
        return op.copy(result, element(constant_index(constant, index)));
    }
    op.each_element(result.words(), move |wave, lane, word| {
        let value: u32 = wave.get(element(wave.unsigned(index, lane)).word(word), lane);
        wave.set(result.word(word), lane, value);
    })
}

pub(super) fn insert(op: &mut Operation) -> Decoded {
    let ([vector, value, index], result) = (op.arguments()?, op.result()?);
    let element = move |index: u128| result.element(index.min((result.len - 1).into()) as u32);
    op.copy(result, vector)?;
    if let Ok(constant) = op.immediate(2) {
        return op.copy(element(constant_index(constant, index)), value);
    }
    op.each_element(value.words(), move |wave, lane, word| {
        let (to, value) =
            (element(wave.unsigned(index, lane)), wave.get::<u32>(value.word(word), lane));
        wave.set(to.word(word), lane, value);
    })
}

/// An index is unsigned.
fn constant_index(extended: i64, index: Operand) -> u128 {
    (extended.cast_unsigned() & u64::MAX >> (64 - index.scalar.bits())).into()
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
