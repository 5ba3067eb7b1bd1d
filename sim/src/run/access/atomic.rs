//! Atomic accesses by one lane, and fences.

use std::sync::atomic::{Ordering, fence};

use crate::memory::{Atomicity, Direction, Home, Pointer};
use crate::run::{Stop, Wave};

impl Wave<'_> {
    /// Reads up to 16 bytes atomically.
    pub fn atomic_load(&mut self, lane: usize, from: Pointer, len: u32) -> Result<u128, Stop> {
        self.atomic(lane, from, len, &[Direction::Read], |old| old)
    }

    /// Replaces up to 16 bytes atomically, and gives what they held.
    pub fn exchange(
        &mut self,
        lane: usize,
        at: Pointer,
        len: u32,
        new: u128,
    ) -> Result<u128, Stop> {
        self.atomic(lane, at, len, &[Direction::Write], |_| new)
    }

    /// Changes up to 16 bytes atomically, and gives what they held.
    pub fn update(
        &mut self,
        lane: usize,
        at: Pointer,
        len: u32,
        change: impl Fn(u128) -> u128,
    ) -> Result<u128, Stop> {
        self.atomic(lane, at, len, &[Direction::Read, Direction::Write], change)
    }

    fn atomic(
        &mut self,
        lane: usize,
        at: Pointer,
        len: u32,
        directions: &[Direction],
        change: impl Fn(u128) -> u128,
    ) -> Result<u128, Stop> {
        let strongest = directions[directions.len() - 1];
        let Some((object, offset)) = self.admit(lane, at, len.into(), strongest)? else {
            return Ok(0);
        };
        for &direction in directions {
            self.watch(lane, object, offset, len, direction, Atomicity::Atomic);
            match direction {
                Direction::Read => self.group.order.atomic_read(self.state.index),
                Direction::Write => self.group.order.atomic_write(self.state.index),
            }
        }
        let (offset, len) = (offset as usize, len as usize);
        if let Home::Global(index) = object.home {
            return Ok(self.dispatch.objects[index].bytes.update(offset, len, change));
        }
        let mut bytes = [0; 16];
        self.read_inside(lane, object, offset, &mut bytes[..len]);
        let old = u128::from_le_bytes(bytes);
        self.write_inside(lane, object, offset, &change(old).to_le_bytes()[..len]);
        Ok(old)
    }

    /// Orders the wave's accesses to global memory as other threads see them.
    pub fn fence(&self) {
        // Atomic accesses are all sequentially consistent already.
        fence(Ordering::AcqRel);
    }

    /// Tells the race check of a release fence that covers LDS, or of a wait for LDS: a barrier or
    /// an atomic write that follows orders the wave's accesses so far before other waves'.
    pub fn release(&mut self) {
        self.group.order.release(self.state.index);
    }

    /// Tells the race check of an acquire fence that covers LDS.
    pub fn acquire(&mut self) {
        self.group.order.acquire(self.state.index);
    }
}
