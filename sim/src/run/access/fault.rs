//! Says what is wrong with an access that is not allowed.

use crate::memory::{Direction, Pointer};
use crate::messages::{self, ConstantWrite, NoObject, OutsideObject, ThroughNull};
use crate::run::{Stop, Wave};
use crate::space::Space;
use crate::value::Lanes;

/// A null pointer plus less than this is reported as null.
const NEAR_NULL: u64 = 1 << 32;

impl Wave<'_> {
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
}
