//! The accesses of half a wave to one object, and moving their words together.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::{Direction, SharedBytes, private};
use crate::value::{Lanes, ROW_LANES, Register, Row, blend, lanes_where};

/// Lanes are looked at in runs of this many, since a work-group's rows are often no longer.
pub(super) const RUN: usize = 16;

/// Lanes of one half whose accesses are inside one object.
pub(crate) struct Batch {
    pub half: usize,
    pub mask: u32,
    /// A lane outside the mask repeats the first lane's offset, so that all lanes may read.
    offsets: Row,
    /// Whether every offset is a multiple of 4.
    pub is_aligned: bool,
    /// The distance from each offset to the next, if it is the same within every run.
    pub stride: Option<u32>,
}

/// One to four bytes, and the register that holds them.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub register: Register,
    pub offset: u32,
    pub len: u32,
}

impl Batch {
    #[inline(always)]
    pub fn of_lane(lane: usize, offset: u32) -> Batch {
        Batch {
            half: lane / ROW_LANES,
            mask: 1 << (lane % ROW_LANES),
            offsets: [offset; ROW_LANES],
            is_aligned: offset.is_multiple_of(4),
            stride: Some(0),
        }
    }

    /// The lanes of `mask` access `addresses` in the object at `base`. The first is at `first`.
    #[inline(always)]
    pub fn new(half: usize, mask: u32, addresses: &Row, base: u32, first: u32) -> Batch {
        let mut offsets = *addresses;
        for offset in &mut offsets {
            *offset = offset.wrapping_sub(base);
        }
        if mask != u32::MAX {
            blend(&mut offsets, &[first; ROW_LANES], !mask);
        }
        let stride = offsets[1].wrapping_sub(offsets[0]);
        let expected = |lane: usize| {
            offsets[lane / RUN * RUN].wrapping_add(stride.wrapping_mul((lane % RUN) as u32))
        };
        let is_even = lanes_where(|lane| offsets[lane] != expected(lane)) == 0;
        let is_aligned = match is_even {
            true => (offsets[0] | offsets[RUN] | stride).is_multiple_of(4),
            false => lanes_where(|lane| offsets[lane].is_multiple_of(4)) == u32::MAX,
        };
        Batch { half, mask, offsets, is_aligned, stride: is_even.then_some(stride) }
    }

    #[inline(always)]
    pub fn offset(&self, lane: usize) -> u32 {
        self.offsets[lane % ROW_LANES]
    }

    /// Leaves out most lanes that repeat an earlier lane's offset, as those of a tile's row or
    /// column do.
    #[inline(always)]
    pub fn distinct_lanes(&self) -> Lanes {
        let earlier_run = if self.offsets[RUN] == self.offsets[0] { u32::MAX << RUN } else { 0 };
        let repeats = match self.stride {
            Some(0) => earlier_run | !(1 | 1 << RUN),
            Some(_) => earlier_run,
            None => self.repeats::<1>() | self.repeats::<RUN>(),
        };
        let first = self.mask & self.mask.wrapping_neg();
        Lanes((self.mask & !repeats | first).into())
    }

    /// The lanes whose offset is that of the lane `BACK` places before.
    #[inline(always)]
    fn repeats<const BACK: usize>(&self) -> u32 {
        let mut earlier = self.offsets;
        earlier[BACK..].copy_from_slice(&self.offsets[..ROW_LANES - BACK]);
        lanes_where(|lane| self.offsets[lane] == earlier[lane]) & u32::MAX << BACK
    }

    /// The lanes that have the offset of any in `mask`.
    pub fn lanes_like(&self, mask: u32) -> Lanes {
        let offset = |lane| self.offset(lane);
        let is_like = |lane| Lanes(mask.into()).into_iter().any(|it| offset(it) == offset(lane));
        Lanes::in_half(self.half, self.mask).those(is_like)
    }

    /// The object's words from `piece`'s offset on, if that piece is an aligned word in every lane.
    #[inline(always)]
    fn words<'a>(&self, memory: SharedBytes<'a>, piece: Piece) -> Option<&'a [AtomicU32]> {
        let start = piece.offset as usize;
        let is_whole = piece.len == 4 && self.is_aligned;
        if is_whole { memory.words(start, (memory.len() - start) / 4) } else { None }
    }

    #[inline(always)]
    fn at(&self, lane: usize, piece: Piece) -> usize {
        self.offsets[lane % ROW_LANES] as usize + piece.offset as usize
    }

    #[inline(always)]
    pub fn gather(&self, memory: SharedBytes, piece: Piece, register: &mut Row) {
        if self.mask == u32::MAX {
            return self.read(memory, piece, register);
        }
        let mut row = [0; ROW_LANES];
        self.read(memory, piece, &mut row);
        blend(register, &row, self.mask);
    }

    /// May change any lane of `row`.
    #[inline(always)]
    fn read(&self, memory: SharedBytes, piece: Piece, row: &mut Row) {
        match (self.stride, self.words(memory, piece)) {
            (Some(0), _) => {
                for first in [0, RUN] {
                    row[first..][..RUN]
                        .fill(memory.load(self.at(first, piece), piece.len as usize));
                }
            }
            (Some(4), Some(words)) => {
                for first in [0, RUN] {
                    let words = &words[self.offsets[first] as usize / 4..][..RUN];
                    for lane in 0..RUN {
                        row[first + lane] = u32::from_le(words[lane].load(Relaxed));
                    }
                }
            }
            (_, Some(words)) => {
                for lane in 0..ROW_LANES {
                    row[lane] = u32::from_le(words[self.offsets[lane] as usize / 4].load(Relaxed));
                }
            }
            (_, None) => {
                for lane in Lanes(self.mask.into()) {
                    row[lane % ROW_LANES] = memory.load(self.at(lane, piece), piece.len as usize);
                }
            }
        }
    }

    #[inline(always)]
    pub fn scatter(&self, memory: SharedBytes, piece: Piece, row: &Row) {
        let lanes = Lanes(self.mask.into());
        match self.words(memory, piece) {
            Some(words) if self.mask == u32::MAX && self.stride == Some(4) => {
                for first in [0, RUN] {
                    let words = &words[self.offsets[first] as usize / 4..][..RUN];
                    for lane in 0..RUN {
                        words[lane].store(row[first + lane].to_le(), Relaxed);
                    }
                }
            }
            Some(words) => {
                for lane in lanes {
                    let (offset, word) = (self.offsets[lane % ROW_LANES], row[lane % ROW_LANES]);
                    words[offset as usize / 4].store(word.to_le(), Relaxed);
                }
            }
            None => {
                for lane in lanes {
                    memory.store(self.at(lane, piece), piece.len as usize, row[lane % ROW_LANES]);
                }
            }
        }
    }

    #[inline(always)]
    pub fn move_private(
        &self,
        direction: Direction,
        rows: &mut [Row],
        piece: Piece,
        register: &mut Row,
    ) {
        let (first, len) = (self.at(0, piece), piece.len as usize);
        if len == 4
            && first % 4 == 0
            && self.stride == Some(0)
            && self.offsets[0] == self.offsets[RUN]
        {
            return match direction {
                Direction::Read => blend(register, &rows[first / 4], self.mask),
                Direction::Write => blend(&mut rows[first / 4], register, self.mask),
            };
        }
        for lane in Lanes(self.mask.into()) {
            let (at, word) = (self.at(lane, piece), &mut register[lane % ROW_LANES]);
            match direction {
                Direction::Read => *word = private::load(rows, lane, at, len),
                Direction::Write => private::store(rows, lane, at, len, *word),
            }
        }
    }
}
