//! amdcc's own passes. Each takes a verified module and leaves one.
//!
//! A pass works through the handles of [`amdcc_llvm::ir`], asks [`crate::analysis`] for facts, and
//! gives back what it has to say as [`Finding`](crate::Finding)s. No pass calls another.

mod align_buffers;
mod block_saves;
mod buffer_offsets;
mod fat_pointers;
mod flat_accesses;
mod missing_intrinsics;
mod pal_metadata;
mod printf;
mod sanitize;
mod scalar_loads;
mod scalarize;
mod stray_barriers;
mod trap_tails;
mod uniform_allocas;
mod wide_nulls;

pub(crate) use align_buffers::{align_buffer_accesses, keep_assumed_alignment};
pub(crate) use block_saves::settle_block_saves;
pub(crate) use buffer_offsets::keep_buffer_offsets_in_registers;
pub(crate) use fat_pointers::{forbid_merging, lower_fat_pointers};
pub(crate) use flat_accesses::find_flat_accesses;
pub(crate) use missing_intrinsics::{find_half_images, find_missing_intrinsics};
pub(crate) use pal_metadata::start_pal_metadata;
pub(crate) use printf::prepare_printf;
pub use sanitize::Sanitizer;
pub(crate) use sanitize::{Shield, sanitize};
pub(crate) use scalar_loads::promote_buffer_loads;
pub(crate) use scalarize::scalarize_data;
pub(crate) use stray_barriers::replace_stray_barriers;
pub(crate) use trap_tails::add_trap_tails;
pub(crate) use uniform_allocas::make_allocas_uniform;
pub(crate) use wide_nulls::wrap_wide_nulls;
