//! Finds the object that an address belongs to, and makes private ones.

use crate::memory::{GLOBAL, HEAP, Home, LOCAL, Object, Pointer, Stack};
use crate::messages::StackOverflow;
use crate::run::{Stop, Wave};
use crate::space::Space;
use crate::value::MOST_LANES;

impl Wave<'_> {
    /// The object that a pointer was derived from, or else the one that is nearest to its address.
    #[inline(always)]
    pub fn object_of(&self, lane: usize, pointer: Pointer) -> Option<Object> {
        let origin = self.object_near(lane, pointer.origin);
        match origin {
            Some(object)
                if object.offset_of(pointer.origin, 0).is_some() && !self.is_packed(object) =>
            {
                origin
            }
            _ => self.object_near(lane, pointer.address).or(origin),
        }
    }

    /// The end of such an object may be the start of the next, so an origin there tells nothing.
    #[inline(always)]
    fn is_packed(&self, object: Object) -> bool {
        matches!(object.home, Home::Local(index) if index < self.dispatch.packed_objects)
    }

    #[inline(always)]
    fn object_near(&self, lane: usize, address: u64) -> Option<Object> {
        let space = Space::of_address(address);
        let (home, base, size) = match space {
            Space::Local => {
                let address = address - space.aperture();
                let index = match LOCAL.index(address) {
                    0 => self.dispatch.packed_object_at(address).unwrap_or(0),
                    _ if LOCAL.is_below(address)
                        && LOCAL.is_below(self.dispatch.local[0].address) =>
                    {
                        0
                    }
                    index => index,
                };
                let place = self.dispatch.local.get(index)?;
                (Home::Local(index), place.address, place.size)
            }
            Space::Private => {
                let (index, base, size) = self.state.stack.object_near(lane, address as u32)?;
                (Home::Private(index), base.into(), size)
            }
            _ => match self.dispatch.objects.get(GLOBAL.index(address)) {
                Some(object) => {
                    let index = GLOBAL.index(address);
                    (Home::Global(index), GLOBAL.base(index), object.bytes.len() as u32)
                }
                None => {
                    let index = HEAP.index(address);
                    let size = self.group.heap.blocks.get(index)?.len() as u32;
                    (Home::Heap(index), HEAP.base(index), size)
                }
            },
        };
        Some(Object { home, base: space.aperture() | base, size })
    }

    /// For messages, such as `` argument `input` ``.
    pub fn name_of(&self, object: Object) -> String {
        match object.home {
            Home::Global(index) => self.dispatch.objects[index].name.clone(),
            Home::Heap(_) => "an allocated block".to_owned(),
            Home::Local(index) => self.dispatch.local[index].name.clone(),
            Home::Private(index) => {
                self.dispatch.program.variables.private[self.state.stack.variable(index)].clone()
            }
        }
    }

    pub(super) fn space_of(&self, object: Object) -> Space {
        match object.home {
            Home::Global(index) if self.dispatch.objects[index].is_constant => Space::Constant,
            Home::Global(_) | Home::Heap(_) => Space::Global,
            Home::Local(_) => Space::Local,
            Home::Private(_) => Space::Private,
        }
    }

    /// Runs an `alloca`, and gives the object's private address.
    pub fn allocate_private(
        &mut self,
        variable: usize,
        size: u32,
        lane_sizes: Option<Box<[u32; MOST_LANES]>>,
    ) -> Result<u32, Stop> {
        let lanes = self.active();
        self.state.stack.allocate(variable, lanes, size, lane_sizes).ok_or_else(|| {
            let limit = format!("{} KiB of private memory", Stack::LIMIT >> 10);
            self.fault(lanes, |_, item| StackOverflow { item, limit })
        })
    }
}
