//! Collects steps.

use multiversion::multiversion;

use super::registers::Allocator;
use super::{Decoded, Unsupported};
use crate::run::{Code, Meeting, Step, Stop, Wave};
use crate::site::Site;
use crate::value::{Element, LaneFunction, Operand, Register, Row, Scalar, copy_rows};

#[derive(Default)]
pub(crate) struct Emitter {
    pub code: Code,
    /// Of the steps that are being added.
    pub site: Site,
    pub(super) allocator: Allocator,
}

impl Emitter {
    /// Adds a step that works on a whole wave. It must leave inactive lanes' registers alone.
    pub fn act(
        &mut self,
        action: impl Fn(&mut Wave) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Decoded {
        self.push(Step::Act(Box::new(action)));
        Ok(())
    }

    /// Adds a step that runs for each active lane, from the lowest.
    pub fn each_lane(
        &mut self,
        action: impl Fn(&mut Wave, usize) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Decoded {
        self.act(move |wave| wave.active().into_iter().try_for_each(|lane| action(wave, lane)))
    }

    /// Adds a step that every work-item of the group must reach, and that then runs once.
    pub fn meet(
        &mut self,
        action: impl Fn(&mut Meeting) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Decoded {
        self.push(Step::Meet(Box::new(action)));
        Ok(())
    }

    /// Copies a value to one that takes as many registers.
    pub fn copy(&mut self, to: Operand, from: Operand) -> Decoded {
        if to.registers().len() != from.registers().len() {
            return Err(Unsupported::Operation);
        }
        self.moves(to.registers().zip(from.registers()).collect())
    }

    /// `bitcast`. If the sizes differ, the low bits are kept and any others are 0.
    pub fn repack(&mut self, to: Operand, from: Operand) -> Decoded {
        let mut moves = Vec::new();
        let mut sources = bit_ranges(from).filter(|source| source.1 != 0).peekable();
        let (zero, mut used) = (self.constant(Scalar::WORD, 0), 0);
        for (target, bits) in bit_ranges(to) {
            let (mut filled, mut so_far) = (0, zero);
            while let Some(&(source, available)) = sources.peek().filter(|_| filled < bits) {
                let taken = (bits - filled).min(available - used);
                if (filled, used, taken) == (0, 0, available) {
                    so_far = source;
                } else {
                    let (skip, mask, shift) = (used, u32::MAX >> (32 - taken), filled);
                    let insert = move |old: u32, new: u32| old | (new >> skip & mask) << shift;
                    self.sweep(target, &[so_far, source], insert)?;
                    so_far = target;
                }
                (filled, used) = (filled + taken, used + taken);
                if used == available {
                    (used, _) = (0, sources.next());
                }
            }
            if so_far != target {
                moves.push((target.first, so_far.first));
            }
        }
        self.moves(moves)
    }

    /// Computes each element of `result` from that element of each argument, for all lanes at once
    /// with the host's vector instructions. Inactive lanes hold anything, so `function` must be
    /// cheap and must never panic.
    pub fn sweep<A: 'static, F: LaneFunction<A>>(
        &mut self,
        result: Operand,
        arguments: &[Operand],
        function: F,
    ) -> Decoded {
        check_elementwise(result, F::Output::WORDS, arguments, F::WORDS)?;
        for index in 0..result.len {
            let (function, result) = (function.clone(), result.element(index).first);
            let sources = element_registers(arguments, index);
            self.compute(move |rows, mask| sweep(&function, rows, mask, &sources, result));
        }
        Ok(())
    }

    /// Each pair is to, from.
    pub fn moves(&mut self, moves: Vec<(Register, Register)>) -> Decoded {
        if !moves.is_empty() {
            self.compute(move |rows, mask| copy(&moves, rows, mask));
        }
        Ok(())
    }

    fn compute(&mut self, computation: impl Fn(&mut [Row], u32) + Send + Sync + 'static) {
        self.push(Step::Compute(Box::new(computation)));
    }

    pub fn push(&mut self, step: Step) {
        self.code.steps.push(step);
        self.code.step_sites.push(self.site);
    }
}

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn sweep<A, F: LaneFunction<A>>(
    function: &F,
    rows: &mut [Row],
    mask: u32,
    sources: &[Register; 4],
    result: Register,
) {
    function.sweep(rows, sources, result, mask);
}

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn copy(moves: &[(Register, Register)], rows: &mut [Row], mask: u32) {
    copy_rows(rows, moves, mask);
}

/// Each register of a value, with the number of its bits that are in use.
fn bit_ranges(value: Operand) -> impl Iterator<Item = (Operand, u32)> {
    value.elements().flat_map(|element| {
        let used = move |word: u32| element.scalar.bits().saturating_sub(32 * word).min(32);
        (0..element.scalar.words()).map(move |word| (element.word(word), used(word)))
    })
}

pub(super) fn element_registers(arguments: &[Operand], index: u32) -> [Register; 4] {
    std::array::from_fn(|place| arguments.get(place).map_or(0, |it| it.element(index).first))
}

/// Refuses operands that a function of scalars with these numbers of words cannot be mapped over.
pub(super) fn check_elementwise(
    result: Operand,
    result_words: usize,
    arguments: &[Operand],
    words: &[usize],
) -> Decoded {
    let fits = |operand: &Operand, &words: &usize| {
        operand.scalar.words() as usize == words && (operand.len == 1 || operand.len == result.len)
    };
    let all_fit = arguments.len() == words.len()
        && fits(&result, &result_words)
        && arguments.iter().zip(words).all(|(argument, words)| fits(argument, words));
    if all_fit { Ok(()) } else { Err(Unsupported::Operation) }
}
