//! Collects steps and hands out registers.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::{Decoded, Unsupported};
use crate::memory::{Direction, Transfer};
use crate::program::{Site, Sites, Step};
use crate::run::{Meeting, Rule, Stop, Wave};
use crate::value::{Element, LaneFunction, Operand, Register, Scalar};

#[derive(Default)]
pub(crate) struct Emitter {
    pub(super) steps: Vec<Step>,
    pub(super) step_sites: Vec<Site>,
    pub(super) rules: Vec<Vec<Rule>>,
    pub(super) sites: Sites,
    /// Of the steps that are being added.
    pub(super) site: Site,
    pub(super) register_count: u32,
    pub(super) constants: Vec<(Register, u32)>,
    /// By the first register of a value that other lanes read.
    pub(super) computed_flags: FxHashMap<Register, Operand>,
    known_constants: FxHashMap<Vec<u32>, Register>,
    /// Runs of this function's registers that can be used again, by length.
    free: FxHashMap<u32, Vec<Register>>,
    temporaries: Vec<Operand>,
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

    /// Registers for use within the steps of one instruction.
    pub fn temporary(&mut self, scalar: Scalar, len: u32) -> Operand {
        let operand = Operand { first: self.recycled(scalar.words() * len), scalar, len };
        self.temporaries.push(operand);
        operand
    }

    /// A scalar that has these bits in every lane.
    pub fn constant(&mut self, scalar: Scalar, bits: u128) -> Operand {
        let bits = bits & u128::MAX >> 128u32.saturating_sub(scalar.bits());
        let word = |index| bits.unbounded_shr(32 * index) as u32;
        let first = self.constant_words((0..scalar.words()).map(word).collect());
        Operand { first, scalar, len: 1 }
    }

    /// For an argument of an intrinsic that reads inactive lanes, a flag that is set in the lanes
    /// that computed it. A constant has none.
    pub fn computed_flag(&self, value: Operand) -> Option<Operand> {
        self.computed_flags.get(&value.first).copied()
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

    /// Adds a load by the whole wave. `origin` is what `address` was computed from, or `address`.
    pub fn load(&mut self, value: Operand, address: Operand, origin: Operand) -> Decoded {
        self.transfer(Direction::Read, &[(0, value)], address, origin)
    }

    pub fn store(&mut self, value: Operand, address: Operand, origin: Operand) -> Decoded {
        self.transfer(Direction::Write, &[(0, value)], address, origin)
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
        (0..result.len).try_for_each(|index| {
            let (function, result) = (function.clone(), result.element(index).first);
            let sources = element_registers(arguments, index);
            self.act(move |wave| {
                sweep(wave, &function, &sources, result);
                Ok(())
            })
        })
    }

    pub(super) fn transfer(
        &mut self,
        direction: Direction,
        fields: &[(u32, Operand)],
        address: Operand,
        origin: Operand,
    ) -> Decoded {
        check_pointer(address)?;
        let mut packed = fields.to_vec();
        for (_, field) in &mut packed {
            if is_packed(*field) {
                *field = self.temporary(Scalar::Integer(8), field.bytes());
            }
        }
        let changed = fields.iter().zip(&packed).filter(|(field, packed)| field != packed);
        let changed: Vec<_> = changed.map(|(field, packed)| (field.1, packed.1)).collect();
        if direction == Direction::Write {
            changed.iter().try_for_each(|&(field, packed)| self.repack(packed, field))?;
        }
        if !fields.is_empty() {
            let transfer = Transfer::new(direction, address, origin, &packed);
            self.act(move |wave| transfer.run(wave))?;
        }
        if direction == Direction::Read {
            changed.iter().try_for_each(|&(field, packed)| self.repack(field, packed))?;
        }
        Ok(())
    }

    /// Each pair is to, from.
    pub(super) fn moves(&mut self, moves: Vec<(Register, Register)>) -> Decoded {
        if moves.is_empty() {
            return Ok(());
        }
        self.act(move |wave| {
            copy(wave, &moves);
            Ok(())
        })
    }

    pub(super) fn push(&mut self, step: Step) {
        self.steps.push(step);
        self.step_sites.push(self.site);
    }

    pub(super) fn constant_words(&mut self, words: Vec<u32>) -> Register {
        if let Some(&first) = self.known_constants.get(&words) {
            return first;
        }
        let first = self.fresh(words.len() as u32);
        self.constants.extend((first..).zip(words.iter().copied()));
        self.known_constants.insert(words, first);
        first
    }

    /// Registers that nothing else uses.
    pub(super) fn fresh(&mut self, count: u32) -> Register {
        self.register_count += count;
        self.register_count - count
    }

    /// Registers for a value that does not outlive its block.
    pub(super) fn recycled(&mut self, count: u32) -> Register {
        self.free.get_mut(&count).and_then(Vec::pop).unwrap_or_else(|| self.fresh(count))
    }

    pub(super) fn recycle(&mut self, registers: std::ops::Range<Register>) {
        self.free.entry(registers.len() as u32).or_default().push(registers.start);
    }

    pub(super) fn end_instruction(&mut self) {
        while let Some(temporary) = self.temporaries.pop() {
            self.recycle(temporary.registers());
        }
    }

    pub(super) fn end_function(&mut self) {
        self.free.clear();
    }
}

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn sweep<A, F: LaneFunction<A>>(
    wave: &mut Wave,
    function: &F,
    sources: &[Register; 4],
    result: Register,
) {
    let lanes = wave.active();
    wave.state.registers.sweep(function, sources, result, lanes);
}

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn copy(wave: &mut Wave, moves: &[(Register, Register)]) {
    let lanes = wave.active();
    wave.state.registers.copy(moves, lanes);
}

/// Booleans and odd widths are packed in memory.
pub(super) fn is_packed(field: Operand) -> bool {
    let bits = field.scalar.bits();
    !bits.is_multiple_of(8) || bits.div_ceil(32) != field.scalar.words()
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

pub(super) fn check_pointer(pointer: Operand) -> Decoded {
    match pointer.space() {
        Some(space) if space.pointer_bits() <= 64 => Ok(()),
        Some(space) => Err(Unsupported::Because(format!("an access through a {space} pointer"))),
        None => Err(Unsupported::Operation),
    }
}
