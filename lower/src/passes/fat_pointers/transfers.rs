//! `memcpy`, `memmove` and `memset` with a fat pointer on either side.
//!
//! Bytes go in chunks that are no wider than the fat side is aligned, or 16 bytes from a dword up.
//! So a loop that the optimizer has made a transfer of still meets the end of its buffer as it did.

use amdcc_llvm::ir::{Call, IntegerPredicate::*, Opcode::*, Type, Value};

use super::memory::{Place, Pointer};
use super::rewriter::Rewriter;
use crate::analysis::Alignment;
use crate::spaces::is_full_address;

/// A transfer of more chunks, or of a length that is not constant, is made of loops.
const MOST_UNROLLED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Copy,
    Move,
    Fill,
}

#[derive(Clone, Copy)]
enum Source<'m> {
    Memory(Place<'m>),
    /// An `i32` with the same four bytes.
    Pattern(Value<'m>),
}

/// The bytes from `start` to `end`, in chunks of `size`.
#[derive(Clone, Copy)]
struct Stage<'m> {
    start: Value<'m>,
    end: Value<'m>,
    size: u32,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
}

impl<'m> Rewriter<'_, 'm> {
    pub(super) fn transfer(&self, call: Call<'m>, kind: Kind) {
        let (b, word) = (&self.b, self.word(0).ty());
        let place =
            |at| self.place(self.operand(at), Alignment::promised(call.argument_alignment(at)));
        let pattern =
            || b.binary(LLVMMul, b.cast(LLVMZExt, self.operand(1), word), self.word(0x0101_0101));
        let to = place(0);
        let from =
            if kind == Kind::Fill { Source::Pattern(pattern()) } else { Source::Memory(place(1)) };
        let stages = self.stages(to, from, b.resize(self.operand(2), word, LLVMZExt));

        if let Some(chunks) = few_chunks(&stages) {
            // All is read before any is written, so the two may overlap.
            let values = Vec::from_iter(
                chunks.iter().map(|&(at, size)| self.read(from, self.word(at), size)),
            );
            for ((at, _), value) in chunks.into_iter().zip(values) {
                self.store(value.ty(), value, self.at(to, at.into()));
            }
            return;
        }
        let descends = if let (Kind::Move, Source::Memory(from)) = (kind, from) {
            self.is_above(to, from)
        } else {
            None
        };
        let ascends = descends.map(|it| b.compare(LLVMIntEQ, it, it.ty().zero()));
        for &stage in &stages {
            self.transfer_in_loop(to, from, stage, Direction::Up, ascends);
        }
        for &stage in stages.iter().rev().filter(|_| descends.is_some()) {
            self.transfer_in_loop(to, from, stage, Direction::Down, descends);
        }
    }

    fn stages(&self, to: Place<'m>, from: Source<'m>, length: Value<'m>) -> Vec<Stage<'m>> {
        let from = if let Source::Memory(from) = from { Some(from) } else { None };
        let fat = from.into_iter().chain([to]).filter(|it| matches!(it.pointer, Pointer::Fat(_)));
        let sizes: &[u32] = match fat.map(|place| place.alignment.bytes()).min() {
            Some(1) => &[1],
            Some(2) => &[2, 1],
            _ => &[16, 4, 1],
        };
        let stage = |start: &mut Value<'m>, &size: &u32| {
            let end = self.b.binary(LLVMAnd, length, self.word(size.wrapping_neg()));
            Some(Stage { start: std::mem::replace(start, end), end, size })
        };
        sizes.iter().scan(self.word(0), stage).filter(|it| it.start != it.end).collect()
    }

    fn transfer_in_loop(
        &self,
        to: Place<'m>,
        from: Source<'m>,
        Stage { start, end, size }: Stage<'m>,
        direction: Direction,
        only_if: Option<Value<'m>>,
    ) {
        let has_bytes = self.b.compare(LLVMIntNE, start, end);
        let enter = only_if.map_or(has_bytes, |it| self.b.binary(LLVMAnd, it, has_bytes));
        let (first, last, step) = match direction {
            Direction::Up => (start, end, LLVMAdd),
            Direction::Down => (end, start, LLVMSub),
        };
        self.repeat(Some(enter), first, |inner, current| {
            let next = inner.b.binary(step, current, self.word(size));
            let at = if step == LLVMAdd { current } else { next };
            let value = inner.read(from, at, size);
            inner.store(value.ty(), value, inner.advance(to, at, Alignment::of(size.into())));
            (next, inner.b.compare(LLVMIntNE, next, last))
        });
    }

    fn read(&self, from: Source<'m>, at: Value<'m>, size: u32) -> Value<'m> {
        let ty = self.chunk_type(size);
        let step = Alignment::of(at.as_integer().map_or(size.into(), i64::cast_unsigned));
        match from {
            Source::Memory(place) => self.load(ty, self.advance(place, at, step)),
            Source::Pattern(word) if size <= 4 => self.b.cast(LLVMTrunc, word, ty),
            Source::Pattern(word) => self.b.assemble(ty, (0..size / 4).map(|_| word)),
        }
    }

    fn chunk_type(&self, size: u32) -> Type<'m> {
        let word = self.word(0).ty();
        if size <= 4 { word.integer(8 * size) } else { word.vector(size / 4) }
    }

    /// Compares addresses, since two resources may describe the same memory. `None` if the two
    /// cannot overlap.
    fn is_above(&self, to: Place<'m>, from: Place<'m>) -> Option<Value<'m>> {
        let (b, long) = (&self.b, self.old.ty().integer(64));
        let address = |place: Place<'m>| match place.pointer {
            Pointer::Fat(fat) => Some(fat.parts.address(b)),
            Pointer::Plain(plain) => {
                is_full_address(plain).then(|| b.cast(LLVMPtrToInt, plain, long))
            }
        };
        let [to, from] =
            [address(to)?, address(from)?].map(|it| b.binary(LLVMShl, it, long.constant(16)));
        Some(b.compare(LLVMIntUGT, to, from))
    }
}

/// The offset and the size of each chunk, if they are known and few.
fn few_chunks(stages: &[Stage]) -> Option<Vec<(u32, u32)>> {
    let mut chunks = Vec::new();
    for stage in stages {
        let (start, end) = (stage.start.as_integer()? as u32, stage.end.as_integer()? as u32);
        let offsets = (start..end).step_by(stage.size as usize).take(MOST_UNROLLED + 1);
        chunks.extend(offsets.map(|offset| (offset, stage.size)));
    }
    (chunks.len() <= MOST_UNROLLED).then_some(chunks)
}
