//! An object in LDS, with a record of who last wrote and read each part of it.
//!
//! The record has a cell for each word, until some access covers part of a word; from then on it
//! has one for each byte.

use multiversion::multiversion;

use super::batch::RUN;
use super::order::Clock;
use super::{Batch, Direction};
use crate::site::Site;
use crate::value::Lanes;

pub(crate) struct LocalObject {
    pub bytes: Vec<u8>,
    /// Empty without checks.
    cells: Vec<Cell>,
    cell_size_log2: u32,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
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
pub(crate) struct Stamp(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Atomicity {
    Plain,
    Atomic,
}

impl Stamp {
    pub fn new(time: u32, site: Site, atomicity: Atomicity, wave: usize) -> Stamp {
        let low = site.0 << 6 | (atomicity as u32) << 5 | wave as u32;
        Stamp(u64::from(time) << 32 | u64::from(low))
    }

    fn time(self) -> u32 {
        (self.0 >> 32) as u32
    }

    pub fn site(self) -> Site {
        Site(self.0 as u32 >> 6)
    }

    pub fn wave(self) -> usize {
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

    /// 0 if the two are equal. Unlike `==`, it has no branches.
    #[inline(always)]
    fn difference(&self, other: &Cell) -> u64 {
        (self.write.0 ^ other.write.0)
            | (self.atomic_write.0 ^ other.atomic_write.0)
            | (self.reads[0].0 ^ other.reads[0].0)
            | (self.reads[1].0 ^ other.reads[1].0)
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
pub(crate) struct Verdict {
    pub unwritten: u32,
    pub racing: u32,
    pub first_race: Option<(Stamp, Direction)>,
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

    #[inline(always)]
    fn fit_cells(&mut self, access: &LocalAccess) {
        let is_whole = access.batch.is_aligned && access.len.is_multiple_of(4);
        if !is_whole && self.cell_size_log2 != 0 {
            self.cells = self.cells.iter().flat_map(|&cell| [cell; 4]).collect();
            self.cell_size_log2 = 0;
        }
    }

    #[inline(always)]
    pub fn record(&mut self, access: &LocalAccess, now: Stamp, known: &Clock) -> Verdict {
        record(self, access, now, known)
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
        let (batch, mut verdict) = (access.batch, Verdict::default());
        let mut lanes = batch.distinct_lanes();
        if batch.stride == Some(access.len) {
            for first in [0, RUN] {
                let run = Lanes(Lanes::lowest(RUN as u32).0 << first);
                let start = (batch.offset(first) >> self.cell_size_log2) as usize;
                if run.without(lanes).is_empty()
                    && record_alike(&mut self.cells[start..][..RUN * count], direction, now, known)
                {
                    lanes = lanes.without(run);
                }
            }
        }
        for lane in lanes {
            let first = batch.offset(lane) >> self.cell_size_log2;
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

#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
fn record(object: &mut LocalObject, access: &LocalAccess, now: Stamp, known: &Clock) -> Verdict {
    object.fit_cells(access);
    // Constants give the commonest cases loops of their own.
    match (access.len >> object.cell_size_log2, access.direction) {
        (1, Direction::Read) => object.record_cells(access, 1, Direction::Read, now, known),
        (1, Direction::Write) => object.record_cells(access, 1, Direction::Write, now, known),
        (count, direction) => object.record_cells(access, count as usize, direction, now, known),
    }
}

/// Neighbours have mostly had the same history. If all of `cells` have, and nothing is wrong with
/// the access, records it and gives `true`.
#[inline(always)]
fn record_alike(cells: &mut [Cell], direction: Direction, now: Stamp, known: &Clock) -> bool {
    let (mut first, mut difference) = (cells[0], 0);
    for cell in &*cells {
        difference |= cell.difference(&first);
    }
    let is_unwritten = direction == Direction::Read && first.is_unwritten();
    if difference != 0 || is_unwritten || first.race(direction, now, known).is_some() {
        return false;
    }
    first.record(direction, now);
    cells.fill(first);
    true
}

#[derive(Clone, Copy)]
pub(crate) struct LocalAccess<'a> {
    pub batch: &'a Batch,
    pub len: u32,
    pub direction: Direction,
    pub atomicity: Atomicity,
}
