//! The constant memory that a runtime fills for a kernel, as LLVM's AMDGPU back end and the HSA
//! specification lay it out.

use amdcc_builtins::{CodeObjectVersion, Target};

use super::FixedObject;
use super::grid::Grid;
use crate::space::Space;

/// Appends the implicit arguments. Pointers to services of the runtime stay null.
pub(super) fn kernel_arguments(
    mut segment: Vec<u8>,
    grid: &Grid,
    target: &Target,
    dynamic_lds: u32,
) -> Vec<u8> {
    segment.extend(match target.code_object_version() {
        CodeObjectVersion::V4 => Fields::new(56).put(0, grid.offset.map(u64::to_le_bytes)).0,
        CodeObjectVersion::V5 | CodeObjectVersion::V6 => implicit_arguments(grid, dynamic_lds),
    });
    segment
}

fn implicit_arguments(grid: &Grid, dynamic_lds: u32) -> Vec<u8> {
    let axes = [0, 1, 2];
    let whole_groups = axes.map(|axis| grid.global[axis] / grid.local[axis]);
    let remainders = axes.map(|axis| grid.global[axis] % grid.local[axis]);
    Fields::new(256)
        .put(0, whole_groups.map(u32::to_le_bytes))
        .put(12, grid.local.map(short))
        .put(18, remainders.map(short))
        .put(40, grid.offset.map(u64::to_le_bytes))
        .put(64, [short(grid.dimensions as u32)])
        .put(120, [dynamic_lds.to_le_bytes()])
        .put(192, [Space::Private, Space::Local].map(aperture))
        .put(200, [FixedObject::Queue.address().to_le_bytes()])
        .0
}

/// `hsa_kernel_dispatch_packet_t`.
pub(super) fn dispatch_packet(grid: &Grid, lds_bytes: u32) -> Vec<u8> {
    const KERNEL_DISPATCH: u32 = 2;
    Fields::new(64)
        .put(0, [KERNEL_DISPATCH, grid.dimensions as u32].map(short))
        .put(4, grid.local.map(short))
        .put(12, grid.global.map(u32::to_le_bytes))
        .put(28, [lds_bytes.to_le_bytes()])
        .put(40, [FixedObject::KernelArguments.address().to_le_bytes()])
        .0
}

/// `amd_queue_t`, of which kernels read the apertures.
pub(super) fn queue() -> Vec<u8> {
    Fields::new(256).put(64, [Space::Local, Space::Private].map(aperture)).0
}

fn short(value: u32) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

fn aperture(space: Space) -> [u8; 4] {
    ((space.aperture() >> 32) as u32).to_le_bytes()
}

struct Fields(Vec<u8>);

impl Fields {
    fn new(size: usize) -> Fields {
        Fields(vec![0; size])
    }

    fn put<const SIZE: usize, const N: usize>(
        mut self,
        at: usize,
        values: [[u8; SIZE]; N],
    ) -> Self {
        self.0[at..][..SIZE * N].copy_from_slice(values.as_flattened());
        self
    }
}
