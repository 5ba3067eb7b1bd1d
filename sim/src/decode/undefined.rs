//! The [`Rule`] of each instruction, in a function that can make an undefined value.
//!
//! An instruction that only computes passes marks on to the elements that depend on them. Any
//! other uses its operands.

use std::ops::Range;

use amdcc_llvm::ir::{self, Opcode::*};
use rustc_hash::FxHashSet;

use super::function::{Body, origin};
use crate::amdgpu;
use crate::operation::{Decoded, Unsupported};
use crate::run::{Action, Flow, Rule, Wave};
use crate::space::Space;
use crate::value::{Lanes, Operand, Register};

/// Where a function's undefined values may come from.
#[derive(Default)]
pub(super) struct Sources<'m> {
    any: bool,
    /// The values that may be read from a lane that is not active.
    across_lanes: FxHashSet<ir::Value<'m>>,
}

impl<'m> Sources<'m> {
    pub fn of(function: ir::Function<'m>) -> Sources<'m> {
        let mut sources = Sources::default();
        for instruction in function.instructions() {
            sources.any |= is_followed_load(instruction) || may_index_outside(instruction);
            if let Some(call) = instruction.as_call()
                && call.callee().is_some_and(|it| amdgpu::reads_inactive_lanes(&it.name()))
            {
                sources.any = true;
                sources.across_lanes.extend(call.arguments());
            }
        }
        sources
    }
}

/// A load that may be of LDS, and that the source need not have asked for.
pub(super) fn is_followed_load(instruction: ir::Value) -> bool {
    let space = || Space::from_number(origin(instruction.operand(0)?).ty().address_space()?);
    instruction.opcode() == Some(LLVMLoad)
        && matches!(space(), Some(Space::Local | Space::Flat))
        && instruction.is_used()
}

fn may_index_outside(instruction: ir::Value) -> bool {
    let index = match instruction.opcode() {
        Some(LLVMExtractElement) => instruction.operand(1),
        Some(LLVMInsertElement) => instruction.operand(2),
        _ => return false,
    };
    match (
        instruction.operand(0).and_then(|it| it.ty().lanes()),
        index.and_then(ir::Value::as_integer),
    ) {
        (Some(len), Some(index)) => !(0..len.into()).contains(&index),
        _ => true,
    }
}

impl<'m> Body<'_, 'm> {
    /// Records which lanes have just computed `value`, if other lanes will read it.
    pub fn note_lanes(&mut self, value: ir::Value<'m>) -> Decoded {
        if !self.sources.across_lanes.contains(&value) {
            return Ok(());
        }
        let value = self.operand(Some(value))?;
        let emitter = &mut self.decoder.emitter;
        let flag = emitter.add_computed_flag(value);
        emitter.act(move |wave| {
            let (all, active) = (Lanes::lowest(wave.size() as u32), wave.active());
            wave.broadcast(flag.first, 0, all);
            wave.broadcast(flag.first, 1, active);
            Ok(())
        })
    }

    /// For an instruction that has been decoded, into the steps from `step` on.
    pub fn add_rule(&mut self, instruction: ir::Value<'m>, step: usize) -> Decoded {
        // The moves of an edge take the marks of phis along.
        if !self.sources.any || instruction.opcode() == Some(LLVMPHI) {
            return Ok(());
        }
        let registers = |value| self.values.get(&value).map_or(0..0, |shape| shape.registers());
        let operands: Vec<_> = instruction.operands().map(registers).collect();
        let result = registers(instruction);
        let action = if only_computes(instruction) {
            self.propagation(instruction, operands.clone(), result.clone())?
        } else {
            self.usage(instruction, operands.clone())?
        };
        let rules = &mut self.decoder.emitter.code.rules;
        rules.resize_with(rules.len().max(step + 1), Vec::new);
        rules[step].push(Rule { operands, result, action });
        Ok(())
    }

    /// For an instruction that does more than compute, and so uses each of its operands.
    fn usage(
        &mut self,
        instruction: ir::Value<'m>,
        operands: Vec<Range<Register>>,
    ) -> Decoded<Action> {
        if instruction.opcode() != Some(LLVMStore) {
            return Ok(Box::new(move |wave| {
                operands.iter().try_for_each(|it| wave.depend_on(it.clone(), |_, _| None))
            }));
        }
        let address = self.operand(instruction.operand(1))?;
        Ok(Box::new(move |wave| {
            wave.depend_on(address.registers(), |_, _| None)?;
            let destination = |wave: &Wave, lane| Some(wave.pointer(address, lane).address);
            wave.depend_on(operands[0].clone(), destination)
        }))
    }

    fn propagation(
        &mut self,
        instruction: ir::Value<'m>,
        operands: Vec<Range<Register>>,
        result: Range<Register>,
    ) -> Decoded<Action> {
        let opcode = instruction.opcode().ok_or(Unsupported::Operation)?;
        let op = self.operation(instruction)?;
        Ok(match (opcode, &op.arguments[..], &op.results[..]) {
            // The optimizer adds this where it lets a branch see a value that it speculated.
            (LLVMFreeze, ..) => Box::new(|_| Ok(())),
            (LLVMSelect, &[condition, a, b], &[to]) => each_element(to, move |wave, lane, at| {
                let chosen = if wave.get(condition.element(at), lane) { a } else { b };
                [(condition.element(at), Flow::Computed), (chosen.element(at), Flow::Copied)]
            }),
            (LLVMExtractElement, &[vector, index], &[to]) => {
                each_element(to, move |wave, lane, _| {
                    let at = wave.unsigned(index, lane).min((vector.len - 1).into()) as u32;
                    [(index, Flow::Computed), (vector.element(at), Flow::Copied)]
                })
            }
            (LLVMInsertElement, &[vector, value, index], &[to]) => {
                each_element(to, move |wave, lane, at| {
                    let is_new = wave.unsigned(index, lane) == at.into();
                    let from = if is_new { value } else { vector.element(at) };
                    [(index, Flow::Computed), (from, Flow::Copied)]
                })
            }
            (LLVMShuffleVector, &[a, b], &[to]) => {
                let from: Vec<_> = a.elements().chain(b.elements()).collect();
                let mask = instruction.shuffle_mask().ok_or(Unsupported::Operation)?;
                let picked = to.elements().zip(mask).filter_map(|(to, at)| {
                    Some((to.registers(), from[at? as usize].registers(), Flow::Copied))
                });
                fixed(picked.collect())
            }
            (LLVMAnd | LLVMOr, &[a, b], &[to]) if to.scalar.bits() <= 128 => {
                let decides = if opcode == LLVMAnd { 0 } else { -1 };
                let flow = if keeps_bits(instruction) { Flow::Copied } else { Flow::Computed };
                each_element(to, move |wave, lane, at| {
                    let both = [a, b].map(|it| it.element(at));
                    let decisive = both.into_iter().find(|&it| {
                        wave.signed(it, lane) == decides
                            && wave.state.marks.among(it.registers(), Lanes::only(lane)).is_empty()
                    });
                    both.map(|it| (decisive.unwrap_or(it), flow))
                })
            }
            (LLVMBitCast, ..) if operands[0].len() == result.len() => {
                fixed(vec![(result, operands[0].clone(), Flow::Copied)])
            }
            (_, from, &[to]) if from.iter().all(|it| it.len == 1 || it.len == to.len) => {
                let flows = (0..to.len).flat_map(|at| {
                    let to = move || to.element(at).registers();
                    from.iter().map(move |it| (to(), it.element(at).registers(), Flow::Computed))
                });
                fixed(flows.collect())
            }
            _ => {
                fixed(operands.into_iter().map(|it| (result.clone(), it, Flow::Computed)).collect())
            }
        })
    }
}

fn only_computes(instruction: ir::Value) -> bool {
    match instruction.as_call() {
        Some(call) => {
            call.callee().is_some_and(|it| !it.is_defined() && it.has_flag("speculatable"))
        }
        None => !matches!(
            instruction.opcode(),
            Some(LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMAlloca | LLVMFence)
                | Some(LLVMBr | LLVMSwitch | LLVMIndirectBr | LLVMRet | LLVMUnreachable)
        ),
    }
}

/// Whether an `and` or an `or` may be part of a store to a bit-field, which keeps its neighbours.
fn keeps_bits(instruction: ir::Value) -> bool {
    let has_constant = |value: ir::Value| value.operands().any(ir::Value::is_constant);
    let is_masked = |value: ir::Value| value.opcode() == Some(LLVMAnd) && has_constant(value);
    has_constant(instruction) || instruction.operands().any(is_masked)
}

/// Each of `flows` is to, from and how.
fn fixed(flows: Vec<(Range<Register>, Range<Register>, Flow)>) -> Action {
    Box::new(move |wave| {
        let lanes = wave.active();
        for (to, from, flow) in &flows {
            pass(wave, to.clone(), from.clone(), lanes, *flow);
        }
        Ok(())
    })
}

/// `sources` gives what an element of the result comes from in a lane.
fn each_element(
    result: Operand,
    sources: impl Fn(&Wave, usize, u32) -> [(Operand, Flow); 2] + Send + Sync + 'static,
) -> Action {
    Box::new(move |wave| {
        for lane in wave.active() {
            for (at, to) in (0..).zip(result.elements()) {
                for (from, flow) in sources(wave, lane, at) {
                    pass(wave, to.registers(), from.registers(), Lanes::only(lane), flow);
                }
            }
        }
        Ok(())
    })
}

/// A copy goes word by word. Otherwise each word depends on every one.
fn pass(wave: &mut Wave, to: Range<Register>, from: Range<Register>, lanes: Lanes, flow: Flow) {
    let marks = &mut wave.state.marks;
    match flow {
        Flow::Copied => to.zip(from).for_each(|(to, from)| marks.pass(to, from, lanes, flow)),
        Flow::Computed => {
            to.for_each(|to| from.clone().for_each(|from| marks.pass(to, from, lanes, flow)))
        }
    }
}
