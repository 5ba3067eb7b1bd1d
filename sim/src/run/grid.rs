//! The shape of a launch: its work-groups and their work-items.

use std::array;

use crate::kernel::Kernel;
use crate::launch::{Launch, LaunchError};
use crate::work_item::Id;

/// The most work-items in a group whose size the launch leaves open.
const CHOSEN_GROUP: u32 = 256;

/// A dimension that the launch does not use has size 1 and offset 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub dimensions: usize,
    pub global: [u32; 3],
    /// The size of every group but perhaps the last.
    pub local: [u32; 3],
    pub offset: [u64; 3],
    pub groups: [u32; 3],
}

impl Grid {
    pub(super) fn new(launch: &Launch, kernel: &Kernel) -> Result<Grid, LaunchError> {
        let dimensions = launch.global.len();
        if !(1..=3).contains(&dimensions)
            || launch.local.len().max(launch.offset.len()) > dimensions
        {
            return Err(LaunchError::Dimensions);
        }
        let global = padded(&launch.global, 1);
        let local = match kernel.required_group_size {
            _ if !launch.local.is_empty() => padded(&launch.local, 1),
            Some(required) => required,
            None => dividing_size(global, kernel.largest_group.min(CHOSEN_GROUP)),
        };
        if global.contains(&0) || local.contains(&0) {
            return Err(LaunchError::ZeroSize);
        }
        let groups = array::from_fn(|axis| global[axis].div_ceil(local[axis]));
        let grid = Grid { dimensions, global, local, offset: padded(&launch.offset, 0), groups };
        grid.suits(kernel).map(|()| grid)
    }

    fn suits(&self, kernel: &Kernel) -> Result<(), LaunchError> {
        let product = |sizes: [u32; 3]| sizes.into_iter().map(u128::from).product::<u128>();
        if let Some(required) = kernel.required_group_size.filter(|&size| size != self.local) {
            return Err(LaunchError::RequiredGroupSize(required));
        }
        let (size, limit) = (product(self.local), kernel.largest_group);
        if size > limit.into() {
            return Err(LaunchError::GroupTooLarge { size, limit });
        }
        if product(self.groups) > u64::MAX.into() {
            return Err(LaunchError::TooManyGroups);
        }
        match self.global.into_iter().zip(self.local).find(|(global, local)| global % local != 0) {
            Some((global, local)) if kernel.needs_uniform_groups => {
                Err(LaunchError::UnevenGroups { global, local })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn group_count(&self) -> u64 {
        self.groups.into_iter().map(u64::from).product()
    }

    pub(super) fn group_size(&self, id: [u32; 3]) -> [u32; 3] {
        array::from_fn(|axis| self.local[axis].min(self.global[axis] - id[axis] * self.local[axis]))
    }

    pub(super) fn global_id(&self, axis: usize, group: u32, local: u32) -> u64 {
        let id = u64::from(group) * u64::from(self.local[axis]) + u64::from(local);
        id.wrapping_add(self.offset[axis])
    }

    pub(super) fn show(&self, id: [u64; 3]) -> Id {
        Id { id, dimensions: self.dimensions }
    }
}

/// The coordinates of the `index`th cell of a box, in which x changes fastest.
pub(super) fn coordinates(index: u64, size: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = size.map(u64::from);
    [index % x, index / x % y, index / x / y].map(|coordinate| coordinate as u32)
}

fn padded<T: Copy>(values: &[T], filler: T) -> [T; 3] {
    array::from_fn(|axis| values.get(axis).copied().unwrap_or(filler))
}

fn dividing_size(global: [u32; 3], mut room: u32) -> [u32; 3] {
    global.map(|global| {
        let size = (1..=room).rev().find(|&size| global.is_multiple_of(size)).unwrap_or(1);
        room /= size;
        size
    })
}
