//! Checked accesses by one lane, for functions that take pointers.

use crate::memory::{Atomicity, Batch, Direction, Home, LocalAccess, Object, Pointer, private};
use crate::run::{Stop, Wave};
use crate::space::{Space, convert_address};
use crate::value::bytes::little_endian;
use crate::value::{Lanes, Operand, ROW_LANES};

/// An operand that points to memory, with what it was computed from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PointerOperand {
    pub address: Operand,
    pub origin: Operand,
}

impl PointerOperand {
    /// One that is its own origin.
    pub fn new(address: Operand) -> PointerOperand {
        PointerOperand { address, origin: address }
    }

    #[inline(always)]
    pub fn get(self, wave: &Wave, lane: usize) -> Pointer {
        let origin = wave.pointer(self.origin, lane).address;
        Pointer { origin, ..wave.pointer(self.address, lane) }
    }
}

impl Wave<'_> {
    /// A lane's value of a pointer operand, in any space whose pointers have at most 64 bits.
    #[inline(always)]
    pub fn pointer(&self, pointer: Operand, lane: usize) -> Pointer {
        let widen =
            |space| convert_address(self.get::<u32>(pointer, lane).into(), space, Space::Flat);
        Pointer::new(match pointer.space() {
            Some(Space::Local) => widen(Space::Local),
            Some(Space::Private) => widen(Space::Private),
            Some(_) => self.get(pointer, lane),
            None => self.unsigned(pointer, lane) as u64,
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

    pub(super) fn watch(
        &mut self,
        lane: usize,
        object: Object,
        offset: u32,
        len: u32,
        direction: Direction,
        atomicity: Atomicity,
    ) {
        if self.checks() && matches!(object.home, Home::Local(_)) && len != 0 {
            let batch = &Batch::of_lane(lane, offset);
            self.watch_local(object, LocalAccess { batch, len, direction, atomicity }, None);
        }
    }

    pub(super) fn read_inside(
        &mut self,
        lane: usize,
        object: Object,
        offset: usize,
        bytes: &mut [u8],
    ) {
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
                let memory = self.group.bytes_of(object, self.dispatch);
                read_words(&|at, len| memory.load(at, len));
            }
        }
    }

    pub(super) fn write_inside(
        &mut self,
        lane: usize,
        object: Object,
        offset: usize,
        bytes: &[u8],
    ) {
        let word = |chunk: &[u8]| little_endian(chunk) as u32;
        let chunks = (offset..).step_by(4).zip(bytes.chunks(4));
        match object.home {
            Home::Private(index) => {
                let rows = self.state.stack.rows(index, lane / ROW_LANES);
                for (at, chunk) in chunks {
                    private::store(rows, lane % ROW_LANES, at, chunk.len(), word(chunk));
                }
            }
            _ => {
                let memory = self.group.bytes_of(object, self.dispatch);
                chunks.for_each(|(at, chunk)| memory.store(at, chunk.len(), word(chunk)));
            }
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
