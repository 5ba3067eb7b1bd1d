//! `load` and `store` by a whole wave.
//!
//! The first active lane tells the object. One vector comparison then finds all the lanes that are
//! inside it, which is nearly always every lane, and they move their words together.

use std::ops::Range;

use multiversion::multiversion;

use super::PointerOperand;
use crate::memory::{Atomicity, Batch, Direction, Home, LocalAccess, Object, Piece};
use crate::run::{Stop, Wave};
use crate::value::{Lanes, Operand, ROW_LANES, Register, lanes_where};

pub(crate) struct Transfer {
    direction: Direction,
    pointer: PointerOperand,
    /// Whether an address takes two registers.
    is_wide: bool,
    pieces: Vec<Piece>,
    len: u32,
    /// See [`Transfer::marking`].
    marked: Option<Range<Register>>,
}

impl Transfer {
    /// Each field has an offset in bytes, and elements that are whole bytes.
    pub fn new(
        direction: Direction,
        pointer: PointerOperand,
        fields: &[(u32, Operand)],
    ) -> Transfer {
        let mut pieces = Vec::new();
        for &(start, field) in fields {
            let size = field.element(0).bytes();
            for (index, element) in (0..).zip(field.elements()) {
                pieces.extend((0..size.div_ceil(4)).map(|word| Piece {
                    register: element.first + word,
                    offset: start + index * size + word * 4,
                    len: (size - word * 4).min(4),
                }));
            }
        }
        let len = pieces.last().map_or(0, |last| last.offset + last.len);
        let is_wide = pointer.address.scalar.words() == 2;
        Transfer { direction, pointer, is_wide, pieces, len, marked: None }
    }

    /// Makes a load into consecutive registers mark what is unwritten or races, and not warn yet.
    pub fn marking(self) -> Transfer {
        let ends = self.pieces.first().zip(self.pieces.last());
        Transfer { marked: ends.map(|(first, last)| first.register..last.register + 1), ..self }
    }

    pub fn run(&self, wave: &mut Wave) -> Result<(), Stop> {
        self.run_in(wave, wave.active())
    }

    /// The same for some of the active lanes.
    pub fn run_in(&self, wave: &mut Wave, lanes: Lanes) -> Result<(), Stop> {
        let mut remaining = lanes;
        while !remaining.is_empty() {
            remaining = remaining.without(run_batch(self, wave, remaining, lanes)?);
        }
        Ok(())
    }

    /// Those of `lanes` that can go with the first, which is at `offset` in `object`.
    #[inline(always)]
    fn batch(&self, wave: &mut Wave, lanes: Lanes, object: Object, offset: u32) -> Batch {
        let half = lanes.first() / ROW_LANES;
        if matches!(object.home, Home::Private(index) if !wave.state.stack.has_one_size(index)) {
            return Batch::of_lane(lanes.first(), offset);
        }
        let address = &wave.state.registers.half(half)[self.pointer.address.first as usize..];
        let (low, base, last) = (&address[0], object.base as u32, object.size - self.len);
        let mut mask = lanes.half(half) & lanes_where(|lane| low[lane].wrapping_sub(base) <= last);
        if self.is_wide {
            let high = &address[1];
            mask &= lanes_where(|lane| high[lane] == (object.base >> 32) as u32);
        }
        Batch::new(half, mask, low, base, offset)
    }

    /// Whether `lane` has read a sanitizer's shadow, which is no object.
    fn reads_shadow(&self, wave: &mut Wave, lane: usize, address: u64) -> bool {
        self.direction == Direction::Read
            && self.pieces.iter().all(|piece| {
                let word =
                    wave.read_shadow(lane, address.wrapping_add(piece.offset.into()), piece.len);
                let row = &mut wave.state.registers.half(lane / ROW_LANES)[piece.register as usize];
                word.map(|word| row[lane % ROW_LANES] = word).is_some()
            })
    }

    /// Handles an access outside its object, by `lane` among `lanes`.
    #[cold]
    fn miss(&self, wave: &mut Wave, lane: usize, lanes: Lanes) -> Result<(), Stop> {
        if self.reads_shadow(wave, lane, self.pointer.get(wave, lane).address) {
            return Ok(());
        }
        let (len, direction) = (self.len.into(), self.direction);
        if wave.checks() {
            let is_invalid =
                |lane| wave.place(lane, self.pointer.get(wave, lane), len, direction).is_none();
            let lanes = lanes.those(is_invalid);
            return Err(wave.refuse(lanes, self.pointer.get(wave, lanes.first()), len, direction));
        }
        if direction == Direction::Read {
            for piece in &self.pieces {
                wave.state.registers.half(lane / ROW_LANES)[piece.register as usize]
                    [lane % ROW_LANES] = 0;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn move_words(&self, wave: &mut Wave, object: Object, batch: &Batch) {
        let half = batch.half;
        let registers = wave.state.registers.half(half);
        if let Home::Private(index) = object.home {
            let rows = wave.state.stack.rows(index, half);
            for &piece in &self.pieces {
                let register = &mut registers[piece.register as usize];
                batch.move_private(self.direction, rows, piece, register);
            }
            return;
        }
        let memory = wave.group.bytes_of(object, wave.dispatch);
        for &piece in &self.pieces {
            let register = &mut registers[piece.register as usize];
            match self.direction {
                Direction::Read => batch.gather(memory, piece, register),
                Direction::Write => batch.scatter(memory, piece, register),
            }
        }
    }
}

/// Does the access of the first of `lanes`, and of the others that can go with it. Gives those.
#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn run_batch(
    transfer: &Transfer,
    wave: &mut Wave,
    lanes: Lanes,
    all: Lanes,
) -> Result<Lanes, Stop> {
    let (direction, len, lane) = (transfer.direction, transfer.len, lanes.first());
    let pointer = transfer.pointer.get(wave, lane);
    let Some((object, offset)) = wave.place(lane, pointer, len.into(), direction) else {
        transfer.miss(wave, lane, all)?;
        return Ok(Lanes::only(lane));
    };
    let batch = transfer.batch(wave, lanes, object, offset);
    if wave.checks() {
        let access = LocalAccess { batch: &batch, len, direction, atomicity: Atomicity::Plain };
        wave.watch_local(object, access, transfer.marked.as_ref());
    }
    transfer.move_words(wave, object, &batch);
    Ok(Lanes::in_half(batch.half, batch.mask))
}
