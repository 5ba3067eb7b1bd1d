//! An object in LDS, with a record of who last wrote and read each part of it.
//!
//! The record has a cell for each word, until some access covers part of a word; from then on it
//! has one for each byte.

use std::ops::Range;

use super::Direction;
use super::object::{Home, Object};
use super::order::Clock;
use crate::program::Site;
use crate::run::{Cause, Race, Wave};
use crate::value::{Lanes, ROW_LANES, Register, Row, lanes_where, union};

pub(crate) struct LocalObject {
    pub(super) bytes: Vec<u8>,
    /// Empty without checks.
    cells: Vec<Cell>,
    cell_size_log2: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    write: Stamp,
    /// Apart from the plain write, which other waves' atomics may still race with.
    atomic_write: Stamp,
    /// The latest read, and the latest by any other wave.
    reads: [Stamp; 2],
}

/// An access: from the top, 32 bits of time, 26 of site, whether it is atomic, and 5 of wave. Time
/// 0 is no access.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stamp(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Atomicity {
    Plain,
    Atomic,
}

impl Stamp {
    fn new(time: u32, site: Site, atomicity: Atomicity, wave: usize) -> Stamp {
        let low = site.0 << 6 | (atomicity as u32) << 5 | wave as u32;
        Stamp(u64::from(time) << 32 | u64::from(low))
    }

    fn time(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn site(self) -> Site {
        Site(self.0 as u32 >> 6)
    }

    fn wave(self) -> usize {
        (self.0 & 31) as usize
    }

    fn is_atomic(self) -> bool {
        self.0 & 32 != 0
    }

    #[inline(always)]
    fn races_with(self, now: Stamp, known: &Clock) -> bool {
        self.time() > known[self.wave()] && !(self.is_atomic() && now.is_atomic())
    }
}

impl Cell {
    fn is_unwritten(&self) -> bool {
        self.write.0 | self.atomic_write.0 == 0
    }

    /// An earlier access that races with this one.
    #[inline(always)]
    fn race(&self, direction: Direction, now: Stamp, known: &Clock) -> Option<(Stamp, Direction)> {
        for write in [self.write, self.atomic_write] {
            if write.races_with(now, known) {
                return Some((write, Direction::Write));
            }
        }
        for read in self.reads {
            if direction == Direction::Write && read.races_with(now, known) {
                return Some((read, Direction::Read));
            }
        }
        None
    }

    #[inline(always)]
    fn record(&mut self, direction: Direction, now: Stamp) {
        match direction {
            Direction::Read if self.reads[0].wave() == now.wave() => self.reads[0] = now,
            Direction::Read => self.reads = [now, self.reads[0]],
            Direction::Write if now.is_atomic() => self.atomic_write = now,
            Direction::Write => self.write = now,
        }
    }
}

/// What is wrong with the accesses of half a wave. Each mask has a bit for each lane.
#[derive(Default)]
struct Verdict {
    unwritten: u32,
    racing: u32,
    first_race: Option<(Stamp, Direction)>,
}

impl LocalObject {
    pub fn new(size: u32, checks: bool) -> LocalObject {
        let cells = vec![Cell::default(); if checks { size.div_ceil(4) as usize } else { 0 }];
        LocalObject { bytes: vec![0; size as usize], cells, cell_size_log2: 2 }
    }

    pub fn reset(&mut self) {
        self.bytes.fill(0);
        self.cells.fill(Cell::default());
    }

    /// `bits` is the union of the bits of the offsets and the length that are about to be recorded.
    #[inline(always)]
    fn fit_cells(&mut self, bits: u32) {
        if bits & 3 != 0 && self.cell_size_log2 != 0 {
            self.cells = self.cells.iter().flat_map(|&cell| [cell; 4]).collect();
            self.cell_size_log2 = 0;
        }
    }

    #[inline(always)]
    fn record(&mut self, access: &LocalAccess, now: Stamp, known: &Clock) -> Verdict {
        self.fit_cells(access.len | union(|lane| access.offsets[lane]));
        // Constants give the commonest case a loop of its own.
        match (access.len >> self.cell_size_log2, access.direction) {
            (1, Direction::Read) => self.record_cells(access, 1, Direction::Read, now, known),
            (count, direction) => self.record_cells(access, count as usize, direction, now, known),
        }
    }

    #[inline(always)]
    fn record_cells(
        &mut self,
        access: &LocalAccess,
        count: usize,
        direction: Direction,
        now: Stamp,
        known: &Clock,
    ) -> Verdict {
        let mut verdict = Verdict::default();
        for lane in access.distinct_lanes() {
            let first = access.offsets[lane % ROW_LANES] >> self.cell_size_log2;
            // One written byte is enough, since a copy of a struct or a vector reads its padding.
            let mut is_unwritten = direction == Direction::Read;
            for cell in &mut self.cells[first as usize..][..count] {
                is_unwritten &= cell.is_unwritten();
                if let Some(race) = cell.race(direction, now, known) {
                    verdict.racing |= 1 << lane;
                    verdict.first_race.get_or_insert(race);
                }
                cell.record(direction, now);
            }
            if is_unwritten {
                verdict.unwritten |= 1 << lane;
            }
        }
        verdict
    }
}

/// Accesses to one LDS object by lanes of one half of a wave.
#[derive(Clone, Copy)]
pub(super) struct LocalAccess<'a> {
    pub object: Object,
    pub half: usize,
    pub mask: u32,
    pub offsets: &'a Row,
    pub len: u32,
    pub direction: Direction,
    pub atomicity: Atomicity,
    /// The registers to mark if a read is at fault. Without them, that is warned of now.
    pub marked: Option<&'a Range<Register>>,
}

impl LocalAccess<'_> {
    /// Leaves out most lanes that repeat an earlier lane's offset, as those of a tile's row or
    /// column do. Lanes outside the mask have the first lane's offset.
    #[inline(always)]
    fn distinct_lanes(&self) -> Lanes {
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
    fn lanes_like(&self, mask: u32) -> Lanes {
        let offset = |lane: usize| self.offsets[lane % ROW_LANES];
        let is_like = |lane| Lanes(mask.into()).into_iter().any(|it| offset(it) == offset(lane));
        Lanes::in_half(self.half, self.mask).those(is_like)
    }
}

impl Wave<'_> {
    /// Records accesses, and warns of those that race or that read what nothing wrote.
    #[inline(always)]
    pub(super) fn watch_local(&mut self, access: LocalAccess) {
        let Home::Local(index) = access.object.home else { return };
        let (wave, site) = (self.state.index, self.site());
        let known = self.group.order.known(wave);
        let now = Stamp::new(known[wave], site, access.atomicity, wave);
        let verdict = self.group.local[index].record(&access, now, known);
        if verdict.unwritten != 0 {
            self.accuse(access, verdict.unwritten, Cause::UnwrittenLds);
        }
        if let Some((stamp, earlier)) = verdict.first_race {
            let (direction, site, wave) = (access.direction, stamp.site(), stamp.wave() as u32);
            let race = |address| Cause::Race(Race { address, direction, earlier, site, wave });
            self.accuse(access, verdict.racing, race);
        }
    }

    /// `cause` gets a lane's flat address.
    #[cold]
    fn accuse(&mut self, access: LocalAccess, mask: u32, cause: impl Fn(u64) -> Cause) {
        for lane in access.lanes_like(mask) {
            let cause = cause(access.object.base + u64::from(access.offsets[lane % ROW_LANES]));
            match access.marked {
                Some(result) => self.mark_undefined(result.clone(), lane, cause),
                None => _ = self.report_cause(self.site(), lane, cause),
            }
        }
    }
}
