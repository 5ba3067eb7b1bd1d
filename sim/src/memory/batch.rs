//! The accesses of half a wave to one object, and moving their words together.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::{Direction, SharedBytes, private};
use crate::value::{Lanes, ROW_LANES, Register, Row, blend, lanes_where, union};

/// Lanes of one half whose accesses are inside one object.
pub(crate) struct Batch {
    pub half: usize,
    pub mask: u32,
    /// A lane outside the mask repeats the first lane's offset, so that all lanes may read.
    offsets: Row,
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
        }
    }

    /// `mask` is not empty, and only its lanes of `own` count.
    #[inline(always)]
    pub fn new(half: usize, mask: u32, own: &Row) -> Batch {
        let mut offsets = [own[mask.trailing_zeros() as usize]; ROW_LANES];
        blend(&mut offsets, own, mask);
        Batch { half, mask, offsets }
    }

    #[inline(always)]
    pub fn offset(&self, lane: usize) -> u32 {
        self.offsets[lane % ROW_LANES]
    }

    /// The union of the bits of all offsets.
    #[inline(always)]
    pub fn offset_bits(&self) -> u32 {
        union(|lane| self.offsets[lane])
    }

    /// Leaves out most lanes that repeat an earlier lane's offset, as those of a tile's row or
    /// column do.
    #[inline(always)]
    pub fn distinct_lanes(&self) -> Lanes {
        let repeats = self.repeats::<1>() | self.repeats::<16>();
        let first = self.mask & self.mask.wrapping_neg();
        Lanes((self.mask & !repeats | first).into())
    }

    /// The lanes whose offset is that of the lane `BACK` places before.
    #[inline(always)]
    fn repeats<const BACK: usize>(&self) -> u32 {
        let earlier = |lane: usize| (lane + ROW_LANES - BACK) % ROW_LANES;
        lanes_where(|lane| self.offsets[lane] == self.offsets[earlier(lane)]) & u32::MAX << BACK
    }

    /// The lanes that have the offset of any in `mask`.
    pub fn lanes_like(&self, mask: u32) -> Lanes {
        let offset = |lane| self.offset(lane);
        let is_like = |lane| Lanes(mask.into()).into_iter().any(|it| offset(it) == offset(lane));
        Lanes::in_half(self.half, self.mask).those(is_like)
    }

    /// Whether each lane's offset is `stride` more than the one before.
    #[inline(always)]
    fn has_stride(&self, stride: u32) -> bool {
        let expected = |lane: usize| self.offsets[0].wrapping_add(lane as u32 * stride);
        union(|lane| self.offsets[lane] ^ expected(lane)) == 0
    }

    /// The object's words from `piece`'s offset on, if that piece is an aligned word in every lane.
    #[inline(always)]
    fn words<'a>(&self, memory: SharedBytes<'a>, piece: Piece) -> Option<&'a [AtomicU32]> {
        let start = piece.offset as usize;
        let is_whole = piece.len == 4 && union(|lane| self.offsets[lane]).is_multiple_of(4);
        if is_whole { memory.words(start, (memory.len() - start) / 4) } else { None }
    }

    #[inline(always)]
    fn at(&self, lane: usize, piece: Piece) -> usize {
        self.offsets[lane % ROW_LANES] as usize + piece.offset as usize
    }

    #[inline(always)]
    pub fn gather(&self, memory: SharedBytes, piece: Piece) -> Row {
        if self.has_stride(0) {
            return [memory.load(self.at(0, piece), piece.len as usize); ROW_LANES];
        }
        let mut row = [0; ROW_LANES];
        match self.words(memory, piece) {
            Some(words) if self.has_stride(4) => {
                let words = &words[self.offsets[0] as usize / 4..][..ROW_LANES];
                for lane in 0..ROW_LANES {
                    row[lane] = u32::from_le(words[lane].load(Relaxed));
                }
            }
            Some(words) => {
                for lane in 0..ROW_LANES {
                    row[lane] = u32::from_le(words[self.offsets[lane] as usize / 4].load(Relaxed));
                }
            }
            None => {
                for lane in Lanes(self.mask.into()) {
                    row[lane % ROW_LANES] = memory.load(self.at(lane, piece), piece.len as usize);
                }
            }
        }
        row
    }

    #[inline(always)]
    pub fn scatter(&self, memory: SharedBytes, piece: Piece, row: &Row) {
        let lanes = Lanes(self.mask.into());
        match self.words(memory, piece) {
            Some(words) if self.mask == u32::MAX && self.has_stride(4) => {
                let words = &words[self.offsets[0] as usize / 4..][..ROW_LANES];
                for lane in 0..ROW_LANES {
                    words[lane].store(row[lane].to_le(), Relaxed);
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
        if len == 4 && first % 4 == 0 && self.has_stride(0) {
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
