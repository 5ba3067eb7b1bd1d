//! How the alignment of each kind of value follows from its operands. `None` is "unknown".
//!
//! Low bits do not depend on high ones, so wrapping, truncation and extension change nothing.

use amdcc_llvm::ir::{Call, Opcode, Value};

use super::{KnownAlignment, Part, Question, Rule, Subject, Term};
use crate::analysis::assumptions::Assumed;
use crate::analysis::stack::{Fill, Slot};
use crate::analysis::{Alignment, own_bases};
use crate::buffer_access::{is_buffer_pointer, is_fat_pointer};
use crate::spaces::has_odd_null;

impl<'m> KnownAlignment<'m> {
    pub(super) fn rule(&self, question: Question<'m>) -> Rule<'m> {
        let unknown = || Rule::constant(Alignment::ONE);
        match question.subject {
            Subject::Contents(slot) => self.contents(question, slot).unwrap_or_else(unknown),
            Subject::AnyBase => Rule::least(
                own_bases::uses(question.function)
                    .map(|(base, user)| self.term_at(question, base, user)),
            ),
            Subject::Value(value, assumed) => {
                let any_base = || {
                    let term = (Question { subject: Subject::AnyBase, ..question }, 0);
                    own_bases::include(value, self.layout).then(|| Rule::least([term]))
                };
                let rule = self.derivation(question, value, assumed).or_else(any_base);
                let mut rule = rule.unwrap_or_else(unknown);
                if question.part == Part::LowBits {
                    // What is assumed of a fat pointer is about the sum of its base and its offset.
                    let assumed = if is_fat_pointer(value) { Assumed::default() } else { assumed };
                    let assumed = self.assumptions.about(question.function, value, assumed);
                    rule.floor = assumed.max(Alignment::promised(value.declared_alignment()));
                }
                rule
            }
        }
    }

    fn contents(&self, question: Question<'m>, slot: Slot<'m>) -> Option<Rule<'m>> {
        let fills = slot.fills(self.layout).filter(|fills| !fills.is_empty())?;
        let term = |fill| match fill {
            Fill::Store(store) => Some(self.term_at(question, store.operand(0)?, store)),
            Fill::Copy(from) => {
                Some((Question { subject: Subject::Contents(from), ..question }, 0))
            }
        };
        Some(Rule::least(fills.into_iter().map(term).collect::<Option<Vec<_>>>()?))
    }

    fn derivation(
        &self,
        question: Question<'m>,
        value: Value<'m>,
        assumed: Assumed,
    ) -> Option<Rule<'m>> {
        if value.ty().integer_bits().is_none() && !value.is_pointer() {
            return None;
        }
        if value.is_zero() {
            return Some(Rule::constant(Alignment::MAX));
        }
        let operands = Operands { question, value, assumed };
        match value.opcode() {
            // An assumption may be about this round of a loop, and a `phi` reaches into the last.
            Some(Opcode::LLVMPHI) => Some(Rule::least(
                value
                    .incoming()
                    .map(|(value, from)| self.term_at(question, value, from.terminator())),
            )),
            Some(Opcode::LLVMSelect) => Some(Rule::least([operands.get(1)?, operands.get(2)?])),
            Some(Opcode::LLVMLoad) => {
                let slot = Slot::read_by(value, self.layout)?;
                // A resource that is not traced may still be one of the function's own.
                if is_buffer_pointer(value.ty()) {
                    slot.fills(self.layout)?;
                }
                Some(Rule::least([(Question { subject: Subject::Contents(slot), ..question }, 0)]))
            }
            Some(Opcode::LLVMCall) => self.call(value.as_call()?, operands),
            _ if question.part == Part::Stride => None,
            Some(Opcode::LLVMGetElementPtr) if is_fat_pointer(value) => {
                Some(Rule::least([operands.get(0)?]))
            }
            Some(Opcode::LLVMGetElementPtr) => self.address(operands),
            Some(opcode) => arithmetic(opcode, operands),
            None => Some(Rule::constant(Alignment::of(value.as_integer()?.cast_unsigned()))),
        }
    }

    fn call(&self, call: Call<'m>, operands: Operands<'m>) -> Option<Rule<'m>> {
        let name = call.callee().filter(|it| it.is_intrinsic())?.base_name();
        let is = |intrinsic: &str| name == intrinsic;
        if is("llvm.amdgcn.readfirstlane") {
            // The lane that it reads need not reach a later assumption.
            return Some(Rule::least([self.term_at(
                operands.question,
                call.argument(0)?,
                call.value(),
            )]));
        }
        if is("llvm.amdgcn.make.buffer.rsrc") {
            return Some(match operands.question.part {
                Part::LowBits => {
                    let start = Alignment::promised(call.argument_alignment(0));
                    Rule { start, ..Rule::greatest([operands.get(0)?]) }
                }
                Part::Stride => {
                    let question = Question { part: Part::LowBits, ..operands.question };
                    Rule::least([Operands { question, ..operands }.get(1)?])
                }
            });
        }
        if operands.question.part == Part::Stride {
            return None;
        }
        let both = [operands.get(0)?, operands.get(1)?];
        if is("llvm.ptrmask") {
            let masks_offset = is_fat_pointer(call.value());
            return Some(if masks_offset { Rule::least([both[0]]) } else { Rule::greatest(both) });
        }
        ["llvm.umin", "llvm.umax", "llvm.smin", "llvm.smax"]
            .into_iter()
            .any(is)
            .then(|| Rule::least(both))
    }

    fn address(&self, operands: Operands<'m>) -> Option<Rule<'m>> {
        let offset = self.layout.offset_of(operands.value)?;
        let scaled =
            |&(index, scale): &(Value<'m>, u64)| operands.term(index, scale.trailing_zeros() as i8);
        let terms = offset.scaled.iter().map(scaled).chain([operands.get(0)?]);
        Some(Rule { start: Alignment::of(offset.constant), ..Rule::least(terms) })
    }

    /// Asks of `value`, where `at` stands, what `question` asks of its subject.
    fn term_at(&self, question: Question<'m>, value: Value<'m>, at: Value<'m>) -> Term<'m> {
        (self.question(question.part, value, at), 0)
    }
}

/// `freeze` is left out: it may turn poison into any number.
fn arithmetic<'m>(opcode: Opcode, operands: Operands<'m>) -> Option<Rule<'m>> {
    use Opcode::*;
    let first = operands.get(0)?;
    let amount =
        || i8::try_from(operands.value.operand(1)?.as_integer()?).ok().filter(|&bits| bits >= 0);
    Some(match opcode {
        LLVMAdd | LLVMSub | LLVMOr | LLVMXor | LLVMURem | LLVMSRem => {
            Rule::least([first, operands.get(1)?])
        }
        LLVMAnd => Rule::greatest([first, operands.get(1)?]),
        LLVMMul => Rule { combine: Alignment::times, ..Rule::greatest([first, operands.get(1)?]) },
        LLVMShl => Rule::least([(first.0, amount().unwrap_or(0))]),
        LLVMLShr | LLVMAShr => Rule::least([(first.0, -amount()?)]),
        LLVMAddrSpaceCast if has_odd_null(operands.value) => return None,
        // The low bits of a fat pointer are those of its offset.
        LLVMIntToPtr if is_fat_pointer(operands.value) => return None,
        LLVMPtrToInt | LLVMPtrToAddr if is_fat_pointer(operands.value.operand(0)?) => return None,
        LLVMTrunc | LLVMZExt | LLVMSExt | LLVMPtrToInt | LLVMPtrToAddr | LLVMIntToPtr
        | LLVMBitCast | LLVMAddrSpaceCast => Rule::least([first]),
        _ => return None,
    })
}

/// Puts the question that is asked of `value` to its operands.
#[derive(Clone, Copy)]
struct Operands<'m> {
    question: Question<'m>,
    value: Value<'m>,
    assumed: Assumed,
}

impl<'m> Operands<'m> {
    fn get(self, index: usize) -> Option<Term<'m>> {
        Some(self.term(self.value.operand(index)?, 0))
    }

    fn term(self, operand: Value<'m>, shift: i8) -> Term<'m> {
        (Question { subject: Subject::Value(operand, self.assumed), ..self.question }, shift)
    }
}

impl<'m> Rule<'m> {
    fn constant(start: Alignment) -> Rule<'m> {
        Rule { start, ..Rule::least([]) }
    }

    fn least(terms: impl IntoIterator<Item = Term<'m>>) -> Rule<'m> {
        let terms = terms.into_iter().collect();
        Rule { floor: Alignment::ONE, start: Alignment::MAX, combine: Alignment::min, terms }
    }

    fn greatest(terms: impl IntoIterator<Item = Term<'m>>) -> Rule<'m> {
        Rule { start: Alignment::ONE, combine: Alignment::max, ..Rule::least(terms) }
    }
}
