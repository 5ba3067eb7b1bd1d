//! A wave's private memory.
//!
//! An `alloca` has the same address in every lane. As in the hardware's scratch memory, the lanes'
//! words are interleaved, so a word that all lanes access at one address is a row.

use crate::value::{Lanes, MOST_LANES, ROW_LANES, Row};

/// Between one object and the next.
const GAP: u32 = 1 << 15;

pub(crate) struct Stack {
    slots: Vec<Slot>,
    /// One list for each half of the wave.
    halves: Vec<Vec<Row>>,
}

struct Slot {
    base: u32,
    /// The largest that a lane asked for.
    size: u32,
    /// Present if the lanes' sizes differ.
    lane_sizes: Option<Box<[u32; MOST_LANES]>>,
    first_row: usize,
    /// The lanes that have not freed it.
    owners: Lanes,
    variable: usize,
}

impl Stack {
    /// The bytes that one work-item may have.
    pub const LIMIT: u32 = 1 << 20;

    pub fn new(wave_size: usize) -> Stack {
        Stack { slots: Vec::new(), halves: vec![Vec::new(); wave_size / ROW_LANES] }
    }

    /// Above every object, and below the next one.
    pub fn top(&self) -> u32 {
        self.slots.last().map_or(0, |slot| slot.base + slot.size) + 1
    }

    /// Makes a zeroed object and gives its address, or `None` when private memory is used up.
    pub fn allocate(
        &mut self,
        variable: usize,
        owners: Lanes,
        size: u32,
        lane_sizes: Option<Box<[u32; MOST_LANES]>>,
    ) -> Option<u32> {
        let first_row = self.halves[0].len();
        let rows = first_row + size.div_ceil(4) as usize;
        let base = (self.top() + GAP).next_multiple_of(GAP);
        if rows > Self::LIMIT as usize / 4 || base > u32::MAX - 2 * Self::LIMIT {
            return None;
        }
        self.halves.iter_mut().for_each(|half| half.resize(rows, [0; ROW_LANES]));
        self.slots.push(Slot { base, size, lane_sizes, first_row, owners, variable });
        Some(base)
    }

    /// Frees, for `lanes`, the objects made since [`Self::top`] gave `top`.
    pub fn restore(&mut self, top: u32, lanes: Lanes) {
        for slot in self.slots.iter_mut().rev().take_while(|slot| slot.base >= top) {
            slot.owners = slot.owners.without(lanes);
        }
        while let Some(slot) = self.slots.pop_if(|slot| slot.owners.is_empty()) {
            self.halves.iter_mut().for_each(|half| half.truncate(slot.first_row));
        }
    }

    /// The index, address and size of a lane's object at or near `address`.
    #[inline]
    pub fn object_near(&self, lane: usize, address: u32) -> Option<(usize, u32, u32)> {
        let above = self.slots.partition_point(|slot| slot.base - GAP / 2 <= address);
        let slot = &self.slots[above.checked_sub(1)?];
        let size = slot.lane_sizes.as_ref().map_or(slot.size, |sizes| sizes[lane]);
        let is_near = address < slot.base + slot.size + GAP / 2 && slot.owners.contains(lane);
        is_near.then_some((above - 1, slot.base, size))
    }

    pub fn has_one_size(&self, index: usize) -> bool {
        self.slots[index].lane_sizes.is_none()
    }

    pub fn variable(&self, index: usize) -> usize {
        self.slots[index].variable
    }

    /// An object's words in one half of the wave.
    #[inline(always)]
    pub fn rows(&mut self, index: usize, half: usize) -> &mut [Row] {
        &mut self.halves[half][self.slots[index].first_row..]
    }
}

/// Reads one to four bytes of the lane in `column`.
#[inline(always)]
pub(crate) fn load(rows: &[Row], column: usize, offset: usize, len: usize) -> u32 {
    let (row, skipped) = (offset / 4, offset % 4);
    let next = if skipped + len > 4 { rows[row + 1][column] } else { 0 };
    let both = u64::from(next) << 32 | u64::from(rows[row][column]);
    (both >> (8 * skipped)) as u32 & u32::MAX >> (32 - 8 * len)
}

#[inline(always)]
pub(crate) fn store(rows: &mut [Row], column: usize, offset: usize, len: usize, word: u32) {
    let (row, skipped) = (offset / 4, offset % 4);
    let mask = u64::from(u32::MAX >> (32 - 8 * len)) << (8 * skipped);
    let bits = u64::from(word) << (8 * skipped) & mask;
    rows[row][column] = rows[row][column] & !(mask as u32) | bits as u32;
    if skipped + len > 4 {
        let next = &mut rows[row + 1][column];
        *next = *next & !((mask >> 32) as u32) | (bits >> 32) as u32;
    }
}
