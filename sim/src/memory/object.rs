//! Objects: what the program declares, and finding the one that an address belongs to.

use super::address::{GLOBAL, HEAP, LOCAL};
use super::{Pointer, SharedBytes};
use crate::run::Wave;
use crate::space::Space;

/// The variables that a kernel reaches. Their objects come after those that a launch makes.
#[derive(Default)]
pub(crate) struct Variables {
    pub global: Vec<Variable>,
    pub local: Vec<Variable>,
    /// For messages, the name of each `alloca`.
    pub private: Vec<String>,
    /// For messages, the name of the first LDS array that has no size.
    pub dynamic_local: Option<String>,
    /// That of `-fsanitize=lds`, which is each work-group's first allocated block.
    pub has_fault_record: bool,
}

impl Variables {
    /// The least LDS that the variables can be packed into.
    pub fn local_bytes(&self) -> u64 {
        self.local.iter().map(|variable| u64::from(variable.size)).sum()
    }
}

pub(crate) struct Variable {
    pub name: String,
    pub size: u32,
    pub is_constant: bool,
    /// The first bytes. The rest start as 0.
    pub initial: Vec<u8>,
}

/// A buffer, an image or a variable in global or constant memory.
pub(crate) struct GlobalObject<'a> {
    pub name: String,
    pub bytes: SharedBytes<'a>,
    pub is_constant: bool,
}

/// An index into the list that holds the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Global(usize),
    Heap(usize),
    Local(usize),
    Private(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    pub(super) home: Home,
    /// A flat address. The object does not cross a multiple of 2^32.
    pub base: u64,
    pub size: u32,
}

impl Object {
    /// The offset of `len` bytes at a flat address, if all of them are inside.
    #[inline]
    pub(super) fn offset_of(self, address: u64, len: u64) -> Option<u32> {
        let offset = address.wrapping_sub(self.base);
        (offset <= u64::from(self.size).checked_sub(len)?).then_some(offset as u32)
    }
}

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
}
