//! An object in LDS, with a record of who last wrote and read each part of it.
//!
//! The record has a cell for each word, until some access covers part of a word; from then on it
//! has one for each byte.

use super::Direction;
use super::object::{Home, Object};
use crate::messages::{Race, UnwrittenRead};
use crate::program::Site;
use crate::run::Wave;
use crate::value::{Lanes, ROW_LANES, Row};

pub(crate) struct LocalObject {
    pub(super) bytes: Vec<u8>,
    /// Empty without checks.
    cells: Vec<Cell>,
    cell_size_log2: u32,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    write: Stamp,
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

    #[inline(always)]
    fn races_with(self, now: Stamp, known: &[u32; 32]) -> bool {
        self.time() > known[self.wave()] && self.0 & now.0 & 32 == 0
    }
}

/// What is wrong with one lane's access.
#[derive(Clone, Copy, Default)]
struct Verdict {
    is_unwritten: bool,
    race: Option<(Stamp, Direction)>,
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

    pub(super) fn size(&self) -> u32 {
        self.bytes.len() as u32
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
    fn record(
        &mut self,
        offset: u32,
        len: u32,
        direction: Direction,
        now: Stamp,
        known: &[u32; 32],
    ) -> Verdict {
        let (first, count) = (offset >> self.cell_size_log2, len >> self.cell_size_log2);
        // One written byte is enough, since a copy of a struct or a vector also reads its padding.
        let mut verdict = Verdict { is_unwritten: direction == Direction::Read, race: None };
        for cell in &mut self.cells[first as usize..][..count as usize] {
            if cell.write.races_with(now, known) {
                verdict.race = Some((cell.write, Direction::Write));
            }
            if direction == Direction::Read {
                verdict.is_unwritten &= cell.write.time() == 0;
                if cell.reads[0].wave() != now.wave() {
                    cell.reads[1] = cell.reads[0];
                }
                cell.reads[0] = now;
            } else {
                if let Some(&read) = cell.reads.iter().find(|read| read.races_with(now, known)) {
                    verdict.race = Some((read, Direction::Read));
                }
                cell.write = now;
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
}

impl Wave<'_> {
    /// Records accesses, and warns of those that race or that read what nothing wrote.
    #[inline(always)]
    pub(super) fn watch_local(&mut self, access: LocalAccess) {
        let LocalAccess { object, half, mask, offsets, len, direction, atomicity } = access;
        let Home::Local(index) = object.home else { return };
        let (wave, site) = (self.state.index, self.site());
        let known = self.group.order.known(wave);
        let now = Stamp::new(known[wave], site, atomicity, wave);
        let local = &mut self.group.local[index];
        let lanes = Lanes(mask.into());
        local.fit_cells(offsets.iter().fold(len, |bits, offset| bits | offset));
        let (mut unwritten, mut racing, mut race) = (0, 0, None);
        let (mut previous, mut verdict) = (u32::MAX, Verdict::default());
        for column in lanes {
            let offset = offsets[column % ROW_LANES];
            if offset != previous {
                (previous, verdict) = (offset, local.record(offset, len, direction, now, known));
                race = race.or(verdict.race);
            }
            unwritten |= u32::from(verdict.is_unwritten) << column;
            racing |= u32::from(verdict.race.is_some()) << column;
        }
        if unwritten != 0 {
            self.warn_unwritten(object, Lanes::in_half(half, unwritten), offsets);
        }
        if let Some(earlier) = race {
            self.warn_race(access, Lanes::in_half(half, racing), earlier);
        }
    }

    #[cold]
    fn warn_unwritten(&mut self, object: Object, lanes: Lanes, offsets: &Row) {
        self.warn(lanes, |wave, item| UnwrittenRead {
            item,
            object: wave.name_of(object),
            offset: offsets[lanes.first() % ROW_LANES],
        });
    }

    #[cold]
    fn warn_race(&mut self, access: LocalAccess, lanes: Lanes, earlier: (Stamp, Direction)) {
        let (stamp, earlier) = earlier;
        let other = || (stamp.site(), format!("wave {} {earlier} it here", stamp.wave()));
        self.report(lanes, Some(&other), |wave, item| Race {
            item,
            direction: access.direction,
            object: wave.name_of(access.object),
            offset: access.offsets[lanes.first() % ROW_LANES],
            wave: stamp.wave() as u32,
            earlier,
        });
    }
}
