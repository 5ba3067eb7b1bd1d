//! Checked accesses by one lane, for atomics and for functions that take pointers.

use std::fmt;
use std::sync::atomic::{Ordering, fence};

use super::address::{HEAP, HEAP_OBJECTS, LARGEST_HEAP_OBJECT};
use super::local::{Atomicity, LocalAccess};
use super::object::{Home, Object};
use super::{SharedBytes, private};
use crate::messages::{self, ConstantWrite, NoObject, OutsideObject, StackOverflow, ThroughNull};
use crate::run::{Stop, Wave};
use crate::space::{Space, convert_address};
use crate::value::{Lanes, Operand, ROW_LANES};

/// A flat address, and the one that it was computed from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pointer {
    pub origin: u64,
    pub address: u64,
}

impl Pointer {
    pub fn new(address: u64) -> Pointer {
        Pointer { origin: address, address }
    }

    /// Wraps, so `bytes` may be a negative number.
    pub fn plus(self, bytes: u64) -> Pointer {
        Pointer { address: self.address.wrapping_add(bytes), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Read,
    Write,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Direction::Read { "reads" } else { "writes" })
    }
}

/// A null pointer plus less than this is reported as null.
const NEAR_NULL: u64 = 1 << 32;

impl Wave<'_> {
    /// A lane's value of a pointer operand, in any space whose pointers have at most 64 bits.
    #[inline]
    pub fn pointer(&self, pointer: Operand, lane: usize) -> Pointer {
        let space = pointer.space().unwrap_or(Space::Flat);
        Pointer::new(match space.pointer_bits() {
            32 => convert_address(self.get::<u32>(pointer, lane).into(), space, Space::Flat),
            _ => self.unsigned(pointer, lane) as u64,
        })
    }

    pub fn read(&mut self, lane: usize, from: Pointer, bytes: &mut [u8]) -> Result<(), Stop> {
        let len = bytes.len() as u64;
        let Some((object, offset)) = self.admit(lane, from, len, Direction::Read)? else {
            bytes.fill(0);
            return Ok(());
        };
        self.watch(lane, object, offset, len as u32, Direction::Read, Atomicity::Plain);
        self.read_inside(lane, object, offset as usize, bytes);
        Ok(())
    }

    pub fn write(&mut self, lane: usize, to: Pointer, bytes: &[u8]) -> Result<(), Stop> {
        let len = bytes.len() as u64;
        if let Some((object, offset)) = self.admit(lane, to, len, Direction::Write)? {
            self.watch(lane, object, offset, len as u32, Direction::Write, Atomicity::Plain);
            self.write_inside(lane, object, offset as usize, bytes);
        }
        Ok(())
    }

    /// The bytes before the first NUL.
    pub fn read_string(&mut self, lane: usize, start: Pointer) -> Result<Vec<u8>, Stop> {
        let mut text = Vec::new();
        loop {
            let mut byte = [0];
            self.read(lane, start.plus(text.len() as u64), &mut byte)?;
            if byte == [0] {
                return Ok(text);
            }
            text.extend(byte);
        }
    }

    /// Reads a scalar or a vector into a lane's registers.
    pub fn load(&mut self, lane: usize, from: Pointer, value: Operand) -> Result<(), Stop> {
        self.with_scratch(value.bytes() as usize, |wave, bytes| {
            wave.read(lane, from, bytes).map(|()| wave.set_bytes(value, lane, bytes))
        })
    }

    pub fn store(&mut self, lane: usize, to: Pointer, value: Operand) -> Result<(), Stop> {
        self.with_scratch(value.bytes() as usize, |wave, bytes| {
            wave.to_bytes(value, lane, bytes);
            wave.write(lane, to, bytes)
        })
    }

    /// The two ranges may overlap.
    pub fn copy_bytes(
        &mut self,
        lane: usize,
        to: Pointer,
        from: Pointer,
        len: u64,
    ) -> Result<(), Stop> {
        if len == 0 {
            return Ok(());
        }
        // Checked first, so that a wild length is not allocated.
        let is_readable = self.admit(lane, from, len, Direction::Read)?.is_some();
        if self.admit(lane, to, len, Direction::Write)?.is_none() {
            return Ok(());
        }
        self.with_scratch(len as usize, |wave, bytes| {
            if is_readable {
                wave.read(lane, from, bytes)?;
            }
            wave.write(lane, to, bytes)
        })
    }

    pub fn fill_bytes(&mut self, lane: usize, to: Pointer, byte: u8, len: u64) -> Result<(), Stop> {
        if len == 0 || self.admit(lane, to, len, Direction::Write)?.is_none() {
            return Ok(());
        }
        self.with_scratch(len as usize, |wave, bytes| {
            bytes.fill(byte);
            wave.write(lane, to, bytes)
        })
    }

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

    /// Zeroed global memory that this work-group alone can use, until it ends.
    pub fn allocate(&mut self, size: u32) -> Option<Pointer> {
        let heap = &mut self.group.heap;
        (heap.len() < HEAP_OBJECTS && size <= LARGEST_HEAP_OBJECT).then(|| {
            let index = self.group.recycled.pop().unwrap_or(heap.len());
            heap.resize(heap.len().max(index + 1), Vec::new());
            heap[index] = vec![0; size as usize];
            Pointer::new(HEAP.base(index))
        })
    }

    /// Gives back a block from [`Self::allocate`], whose address a later one may have.
    pub fn recycle(&mut self, block: Pointer) {
        let index = HEAP.index(block.address);
        if self.group.heap.get_mut(index).is_some_and(|it| !std::mem::take(it).is_empty()) {
            self.group.recycled.push(index);
        }
    }

    /// Runs an `alloca`, and gives the object's private address.
    pub fn allocate_private(
        &mut self,
        variable: usize,
        size: u32,
        lane_sizes: Option<Box<[u32; 64]>>,
    ) -> Result<u32, Stop> {
        let lanes = self.active();
        self.state.stack.allocate(variable, lanes, size, lane_sizes).ok_or_else(|| {
            let limit = format!("{} KiB of private memory", private::LIMIT >> 10);
            self.fault(lanes, |_, item| StackOverflow { item, limit })
        })
    }

    /// The object and offset of a valid access. An invalid one is a fault, or `None` without checks.
    #[inline]
    pub(super) fn admit(
        &mut self,
        lane: usize,
        pointer: Pointer,
        len: u64,
        direction: Direction,
    ) -> Result<Option<(Object, u32)>, Stop> {
        match self.place(lane, pointer, len, direction) {
            None if self.checks() => Err(self.refuse(Lanes::only(lane), pointer, len, direction)),
            place => Ok(place),
        }
    }

    #[inline(always)]
    pub(super) fn place(
        &self,
        lane: usize,
        pointer: Pointer,
        len: u64,
        direction: Direction,
    ) -> Option<(Object, u32)> {
        let object = self.object_of(lane, pointer)?;
        let is_allowed = direction == Direction::Read || self.space_of(object) != Space::Constant;
        Some((object, object.offset_of(pointer.address, len).filter(|_| is_allowed)?))
    }

    /// Reports invalid accesses. `pointer` is that of the first of `lanes`.
    #[cold]
    pub(super) fn refuse(
        &mut self,
        lanes: Lanes,
        pointer: Pointer,
        len: u64,
        direction: Direction,
    ) -> Stop {
        let bytes = messages::bytes(len);
        let Some(found) = self.object_of(lanes.first(), pointer) else {
            if pointer.origin < NEAR_NULL {
                return self.fault(lanes, |_, item| ThroughNull { item, direction, bytes });
            }
            let space = Space::of_address(pointer.address);
            let address = pointer.address - space.aperture();
            return self.fault(lanes, |_, item| NoObject {
                item,
                direction,
                bytes,
                address,
                space,
            });
        };
        let (object, space) = (self.name_of(found), self.space_of(found));
        if let Some(offset) = found.offset_of(pointer.address, len) {
            return self.fault(lanes, |_, item| ConstantWrite { item, object, offset });
        }
        let offset = match pointer.address.wrapping_sub(found.base).cast_signed() {
            // Addresses in these spaces wrap at 32 bits.
            offset if space.pointer_bits() == 32 => (offset as i32).into(),
            offset => offset,
        };
        let size = messages::bytes(found.size);
        self.fault(lanes, |_, item| OutsideObject {
            item,
            direction,
            bytes,
            offset,
            object,
            size,
            space,
        })
    }

    fn watch(
        &mut self,
        lane: usize,
        object: Object,
        offset: u32,
        len: u32,
        direction: Direction,
        atomicity: Atomicity,
    ) {
        if self.checks() && matches!(object.home, Home::Local(_)) && len != 0 {
            let (half, mask) = (lane / ROW_LANES, 1 << (lane % ROW_LANES));
            let offsets = &[offset; ROW_LANES];
            self.watch_local(LocalAccess {
                object,
                half,
                mask,
                offsets,
                len,
                direction,
                atomicity,
                marked: None,
            });
        }
    }

    fn read_inside(&mut self, lane: usize, object: Object, offset: usize, bytes: &mut [u8]) {
        let mut read_words = |load: &dyn Fn(usize, usize) -> u32| {
            for (at, chunk) in (offset..).step_by(4).zip(bytes.chunks_mut(4)) {
                chunk.copy_from_slice(&load(at, chunk.len()).to_le_bytes()[..chunk.len()]);
            }
        };
        match object.home {
            Home::Private(index) => {
                let rows = self.state.stack.rows(index, lane / ROW_LANES);
                read_words(&|at, len| private::load(rows, lane % ROW_LANES, at, len));
            }
            _ => {
                let memory = self.linear_bytes(object);
                read_words(&|at, len| memory.load(at, len));
            }
        }
    }

    fn write_inside(&mut self, lane: usize, object: Object, offset: usize, bytes: &[u8]) {
        let word = |chunk: &[u8]| chunk.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        let chunks = (offset..).step_by(4).zip(bytes.chunks(4));
        match object.home {
            Home::Private(index) => {
                let rows = self.state.stack.rows(index, lane / ROW_LANES);
                for (at, chunk) in chunks {
                    private::store(rows, lane % ROW_LANES, at, chunk.len(), word(chunk));
                }
            }
            _ => {
                let memory = self.linear_bytes(object);
                chunks.for_each(|(at, chunk)| memory.store(at, chunk.len(), word(chunk)));
            }
        }
    }

    /// The bytes of an object that is not private.
    fn linear_bytes(&mut self, object: Object) -> SharedBytes<'_> {
        match object.home {
            Home::Global(index) => self.dispatch.objects[index].bytes,
            Home::Heap(index) => SharedBytes::new(&mut self.group.heap[index]),
            Home::Local(index) => SharedBytes::new(&mut self.group.local[index].bytes),
            Home::Private(_) => unreachable!("the lanes' private words are interleaved"),
        }
    }

    /// Lends `len` zeroed bytes, without allocating each time.
    fn with_scratch<T>(&mut self, len: usize, work: impl FnOnce(&mut Self, &mut [u8]) -> T) -> T {
        let mut bytes = std::mem::take(&mut self.group.scratch);
        bytes.clear();
        bytes.resize(len, 0);
        let result = work(self, &mut bytes);
        self.group.scratch = bytes;
        result
    }
}
