//! Hands out registers.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Emitter;
use crate::value::{Operand, Register, Scalar};

#[derive(Default)]
pub(super) struct Allocator {
    known_constants: FxHashMap<Vec<u32>, Register>,
    /// By the first register of a value that other lanes read.
    computed_flags: FxHashMap<Register, Operand>,
    /// Runs of this function's registers that can be used again, by length.
    free: FxHashMap<u32, Vec<Register>>,
    temporaries: Vec<Operand>,
}

impl Emitter {
    /// Registers for use within the steps of one instruction.
    pub fn temporary(&mut self, scalar: Scalar, len: u32) -> Operand {
        let operand = Operand { first: self.recycled(scalar.words() * len), scalar, len };
        self.allocator.temporaries.push(operand);
        operand
    }

    /// A scalar that has these bits in every lane.
    pub fn constant(&mut self, scalar: Scalar, bits: u128) -> Operand {
        let bits = bits & scalar.mask();
        let word = |index| bits.unbounded_shr(32 * index) as u32;
        let first = self.constant_words((0..scalar.words()).map(word).collect());
        Operand { first, scalar, len: 1 }
    }

    /// For an argument of an intrinsic that reads inactive lanes, a flag that is set in the lanes
    /// that computed it. A constant has none.
    pub fn computed_flag(&self, value: Operand) -> Option<Operand> {
        self.allocator.computed_flags.get(&value.first).copied()
    }

    pub fn add_computed_flag(&mut self, value: Operand) -> Operand {
        let flag = Operand { first: self.fresh(1), scalar: Scalar::Integer(1), len: 1 };
        self.allocator.computed_flags.insert(value.first, flag);
        flag
    }

    pub fn constant_words(&mut self, words: Vec<u32>) -> Register {
        if let Some(&first) = self.allocator.known_constants.get(&words) {
            return first;
        }
        let first = self.fresh(words.len() as u32);
        self.code.constants.extend((first..).zip(words.iter().copied()));
        self.allocator.known_constants.insert(words, first);
        first
    }

    /// Registers that nothing else uses.
    pub fn fresh(&mut self, count: u32) -> Register {
        self.code.register_count += count;
        self.code.register_count - count
    }

    /// Registers for a value that does not outlive its block.
    pub fn recycled(&mut self, count: u32) -> Register {
        self.allocator.free.get_mut(&count).and_then(Vec::pop).unwrap_or_else(|| self.fresh(count))
    }

    pub fn recycle(&mut self, registers: Range<Register>) {
        self.allocator.free.entry(registers.len() as u32).or_default().push(registers.start);
    }

    pub fn end_instruction(&mut self) {
        while let Some(temporary) = self.allocator.temporaries.pop() {
            self.recycle(temporary.registers());
        }
    }

    pub fn end_function(&mut self) {
        self.allocator.free.clear();
    }
}
