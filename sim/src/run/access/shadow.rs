//! AddressSanitizer's shadow memory, which is worked out when it is read.
//!
//! A byte of global memory may be used if it is inside an object and has not been poisoned. So each
//! buffer and variable has exact redzones, as ROCm's allocator gives a buffer.

use std::ops::Range;

use crate::memory::{Direction, Home, Pointer, SHADOW};
use crate::messages::{self, OutsideObject, Poisoned};
use crate::run::{Stop, Wave};
use crate::space::Space;
use crate::value::Lanes;

const GRANULE: u64 = 8;
/// What ROCm's runtime writes. Any negative byte would do.
const NONE_USABLE: u8 = 0xfa;

impl Wave<'_> {
    pub fn poison(&mut self, address: u64, len: u64) {
        self.group.poisoned.push(address..address.saturating_add(len));
    }

    /// Poisons the whole of an allocated block. Gives `false` if none starts here that is in use.
    pub fn release_block(&mut self, lane: usize, address: u64) -> bool {
        let block = self.object_of(lane, Pointer::new(address));
        let block = block.filter(|it| matches!(it.home, Home::Heap(_)) && it.base == address);
        let whole = block.map(|it| address..address + u64::from(it.size));
        let whole = whole.filter(|it| !self.group.poisoned.contains(it));
        whole.map(|it| self.group.poisoned.push(it)).is_some()
    }

    /// LDS and private memory have no shadow.
    pub fn is_usable(&self, lane: usize, address: u64, len: u64) -> bool {
        let is_inside = || self.place(lane, Pointer::new(address), len, Direction::Read).is_some();
        let overlaps = |range: &Range<u64>| range.start < address + len && address < range.end;
        len == 0
            || Space::of_address(address) != Space::Global
            || is_inside() && !self.group.poisoned.iter().any(overlaps)
    }

    /// One to four bytes at `address`, if that is in the shadow of a kernel that has one.
    pub(super) fn read_shadow(&self, lane: usize, address: u64, len: u32) -> Option<u32> {
        let byte = |at: u64| {
            let first = (at - SHADOW.start) * GRANULE;
            match (1..=GRANULE).rev().find(|&len| self.is_usable(lane, first, len)) {
                Some(usable) => (usable % GRANULE) as u8,
                None => NONE_USABLE,
            }
        };
        let bytes = (0..len.into()).map(|index: u64| byte(address + index));
        (self.dispatch.program.has_shadow && SHADOW.contains(&address))
            .then(|| bytes.rfold(0, |word, byte| word << 8 | u32::from(byte)))
    }

    /// Reports the accesses of `lanes`, of which the first is to `address`.
    #[cold]
    pub fn report_unusable(
        &mut self,
        lanes: Lanes,
        address: u64,
        len: u64,
        direction: Direction,
    ) -> Stop {
        let (pointer, bytes) = (Pointer::new(address), messages::bytes(len));
        let object = self.object_of(lanes.first(), pointer);
        if let Some((name, extent)) = self.nearest_moved(lanes.first(), address, len) {
            let (object, offset) =
                (name.to_owned(), address.wrapping_sub(extent.start).cast_signed());
            let (size, space) = (messages::bytes(extent.end - extent.start), Space::Local);
            self.fault(lanes, |_, item| OutsideObject {
                item,
                direction,
                bytes,
                offset,
                object,
                size,
                space,
            })
        } else if object.is_some_and(|it| it.offset_of(address, len).is_some()) {
            self.fault(lanes, |_, item| Poisoned { item, direction, bytes, address })
        } else {
            self.refuse(lanes, pointer, len, direction)
        }
    }

    /// The LDS object that an access to the kernel's block has missed by the least. The kernel
    /// poisons the block's redzones first and in order, so the objects lie between them.
    fn nearest_moved(&self, lane: usize, address: u64, len: u64) -> Option<(&str, Range<u64>)> {
        let home = |address| Some(self.object_of(lane, Pointer::new(address))?.home);
        let redzones = &self.group.poisoned;
        if home(address) != home(redzones.first()?.start) {
            return None;
        }
        let names = self.dispatch.program.kernel.moved_objects.iter().map(String::as_str);
        let extents = redzones.windows(2).map(|pair| pair[0].end..pair[1].start);
        let distance = |extent: &Range<u64>| {
            extent
                .start
                .saturating_sub(address.saturating_add(len))
                .max(address.saturating_sub(extent.end))
        };
        names.zip(extents).min_by_key(|(_, extent)| distance(extent))
    }
}
