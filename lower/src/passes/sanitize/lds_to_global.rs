//! Moves the LDS objects of a work-group into one block of global memory, with redzones.
//!
//! ```text
//! block:  | header | redzone | static … | redzone | dynamic | redzone | arguments … | redzone |
//! ```
//!
//! The kernel allocates the block at its start and frees it at its end, and LDS holds only its
//! address. A pointer to a moved object is [`FIRST_ADDRESS`] plus the offset in the block.

use amdcc_llvm::ir::{Builder, Function, Opcode::*, Packing, Value};
use amdcc_llvm::runner_notes::MOVED_LDS_NAMES;

use super::access::Access;
use super::fences::widen_synchronization;
use super::helpers::Helpers;
use super::object::{self, Key, Kind, Object};
use super::places::Places;
use super::survey::{Kernel, LdsAccess, Survey};
use crate::spaces::{FLAT, LDS};

/// Also in `lds_to_global.ll`.
const FIRST_ADDRESS: u32 = 0xa000_0000;
const HEADER_SIZE: u32 = 16;
const LEAST_ALIGNMENT: u64 = 32;
/// A wave of 64 lanes that are 8 bytes apart.
const LEAST_MARGIN: u32 = 512;

/// A kernel's block. Its numbers are constants as far as the objects' sizes are.
struct Block<'m> {
    objects: Vec<Object<'m>>,
    /// The header's, and then each object's.
    entries: Vec<Entry<'m>>,
    size: Value<'m>,
    alignment: u32,
}

#[derive(Clone, Copy)]
struct Entry<'m> {
    offset: Value<'m>,
    size: Value<'m>,
    /// With the redzone that follows.
    padded: Value<'m>,
}

pub(super) fn move_lds_to_global<'m>(
    survey: &Survey<'m>,
    places: &Places<'m>,
    helpers: &Helpers<'m>,
) {
    let moved: Vec<_> = survey.objects.iter().copied().filter(|&it| places.is_moved(it)).collect();
    let kernels =
        survey.kernels.iter().filter(|it| it.objects.iter().any(|&it| places.is_moved(it)));
    let kernels: Vec<_> = kernels.collect();
    widen_synchronization(
        kernels.iter().flat_map(|kernel| kernel.reached.iter().copied()),
        helpers,
    );
    redirect_accesses(survey, places, helpers);
    let blocks =
        (0..).zip(&kernels).map(|(id, kernel)| set_up(kernel, id, &moved, places, helpers));
    let blocks: Vec<_> = blocks.collect();
    let metadata =
        kernels.iter().zip(&blocks).map(|(kernel, block)| block.describe(kernel.function, helpers));
    look_up_in_callees(survey, &moved, &blocks, &metadata.collect::<Vec<_>>(), helpers);
    // Without `align`, a launch leaves no gap before an argument, so the sizes are exact.
    for (kernel, index) in moved.iter().filter_map(|object| object.value.as_parameter()) {
        kernel.remove_parameter_flag(index, "align");
    }
}

fn redirect_accesses<'m>(survey: &Survey<'m>, places: &Places<'m>, helpers: &Helpers<'m>) {
    let is_redirected =
        |found: &&LdsAccess<'m>| found.targets.iter().any(|&it| places.is_moved(it));
    let redirected: Vec<_> = survey.accesses.iter().filter(is_redirected).collect();
    for found in &redirected {
        let Access { instruction, operand, .. } = found.access;
        let (at, pointer) = (Builder::before(instruction), found.access.pointer());
        let pointer = if may_go_elsewhere(found, survey, places) {
            let flat = at.cast(LLVMAddrSpaceCast, pointer, pointer.ty().pointer(FLAT));
            helpers.call(&at, "amdcc.block.redirect.flat", &[flat])
        } else {
            // A `local` argument may be null too.
            let may_be_null =
                found.may_be_null || found.targets.iter().any(|it| it.static_size().is_none());
            helpers.call(&at, "amdcc.block.redirect", &[pointer, helpers.truth(may_be_null)])
        };
        instruction.set_address(operand, pointer);
        instruction.remove_metadata("noalias.addrspace");
        if !found.needs_check && instruction.as_call().is_none() {
            instruction.mark("nosanitize");
        }
    }
    let mut calls: Vec<_> =
        redirected.iter().filter_map(|it| it.access.instruction.as_call()).collect();
    calls.dedup();
    calls
        .into_iter()
        .filter(|&it| super::calls::is_memory_intrinsic(it))
        .for_each(|it| it.redeclare());
}

fn may_go_elsewhere<'m>(found: &LdsAccess<'m>, survey: &Survey<'m>, places: &Places<'m>) -> bool {
    found.may_be_other
        || found.access.space() != Some(LDS)
        || found.targets.iter().any(|&it| !places.is_moved(it))
        || survey.shared.contains(&found.function)
}

/// Adds the kernel's first and last steps, and gives it the objects' new addresses.
fn set_up<'m>(
    kernel: &Kernel<'m>,
    id: u32,
    moved: &[Object<'m>],
    places: &Places<'m>,
    helpers: &Helpers<'m>,
) -> Block<'m> {
    let exit = kernel.function.join_returns();
    let at = Builder::before(kernel.function.start());
    let sized = kernel.objects.iter().copied().zip(object::sizes(&kernel.objects, helpers, &at));
    let block =
        Block::lay_out(sized.filter(|&(it, _)| places.is_moved(it)).collect(), helpers, &at);

    let arguments = [block.size, helpers.int(block.alignment), helpers.int(id)];
    let start = helpers.call(&at, "amdcc.block.allocate", &arguments);
    for (index, &Entry { offset, size, padded }) in block.entries.iter().enumerate() {
        // The program has no business in the header either.
        let size = if index == 0 { helpers.int(0) } else { size };
        helpers.call(&at, "amdcc.block.poison", &[start, offset, size, padded]);
    }
    helpers.call(&at, "amdcc.block.enter", &[]);
    if let Some(exit) = exit {
        helpers.call(&Builder::before(exit), "amdcc.block.leave", &[]);
    }

    for &object in moved {
        if let Some(entry) = block.entry_of(object.key()) {
            object::readdress(kernel.function, object.value, || {
                let address = address_at(block.entries[entry].offset, object, helpers, &at);
                match object.kind {
                    Kind::Argument(_) => {
                        helpers.call(&at, "amdcc.block.argument", &[object.value, address])
                    }
                    _ => address,
                }
            });
        }
    }
    block
}

fn address_at<'m>(
    offset: Value<'m>,
    object: Object<'m>,
    helpers: &Helpers<'m>,
    at: &Builder<'m>,
) -> Value<'m> {
    at.cast(LLVMIntToPtr, at.binary(LLVMAdd, offset, helpers.int(FIRST_ADDRESS)), object.value.ty())
}

/// A function that names a variable does not know its kernel. The kernel's id picks its metadata
/// from the base table, and the variable's entry in that from the offset table.
fn look_up_in_callees<'m>(
    survey: &Survey<'m>,
    moved: &[Object<'m>],
    blocks: &[Block<'m>],
    metadata: &[Value<'m>],
    helpers: &Helpers<'m>,
) {
    let callees: Vec<_> = survey.covered.iter().copied().filter(|it| !it.is_kernel()).collect();
    let is_named = |object: &&Object<'m>| {
        object.value.users().any(|user| user.function().is_some_and(|it| callees.contains(&it)))
    };
    let columns: Vec<_> = moved.iter().filter(is_named).collect();
    if columns.is_empty() {
        return;
    }
    let row = |block: &Block<'m>| {
        let entry =
            |object: &&Object<'m>| helpers.int(block.entry_of(object.key()).unwrap_or(0) as u32);
        Value::array(&columns.iter().map(entry).collect::<Vec<_>>())
    };
    let bases = helpers.constant("amdcc.lds.base.table", Value::array(metadata));
    let rows = Value::array(&blocks.iter().map(row).collect::<Vec<_>>());
    let offsets = helpers.constant("amdcc.lds.offset.table", rows);
    for (column, &&object) in (0..).zip(&columns) {
        for &function in &callees {
            object::readdress(function, object.value, || {
                let at = Builder::before(function.start());
                let arguments =
                    [bases, offsets, helpers.int(columns.len() as u32), helpers.int(column)];
                address_at(
                    helpers.call(&at, "amdcc.block.look_up", &arguments),
                    object,
                    helpers,
                    &at,
                )
            });
        }
    }
}

impl<'m> Block<'m> {
    /// A redzone has room for the margins of both its neighbours, so that the nearest object is
    /// the one that was missed.
    fn lay_out(
        sized: Vec<(Object<'m>, Value<'m>)>,
        helpers: &Helpers<'m>,
        at: &Builder<'m>,
    ) -> Block<'m> {
        let (objects, sizes): (Vec<_>, Vec<_>) = sized.into_iter().unzip();
        let alignment =
            objects.iter().map(|it| it.alignment).fold(LEAST_ALIGNMENT, u64::max) as u32;
        let margin_at = |index: usize| objects.get(index).map_or(0, |it| it.margin());
        let (mut entries, mut offset) = (Vec::new(), helpers.int(0));
        for (index, size) in [helpers.int(HEADER_SIZE)].into_iter().chain(sizes).enumerate() {
            let redzone =
                margin_at(index).max(margin_at(index.saturating_sub(1))).saturating_mul(2);
            let end = at.binary(LLVMAdd, size, helpers.int(redzone.saturating_add(alignment - 1)));
            let padded = at.binary(LLVMAnd, end, helpers.int(alignment.wrapping_neg()));
            entries.push(Entry { offset, size, padded });
            offset = at.binary(LLVMAdd, offset, padded);
        }
        Block { objects, entries, size: offset, alignment }
    }

    fn entry_of(&self, key: Key<'m>) -> Option<usize> {
        self.objects.iter().position(|it| it.key() == key).map(|index| index + 1)
    }

    /// Adds the kernel's metadata. What differs between launches is 0 there.
    fn describe(&self, kernel: Function<'m>, helpers: &Helpers<'m>) -> Value<'m> {
        let entries = self.entries.iter().map(|&Entry { offset, size, padded }| {
            let known = |it: Value<'m>| if it.is_constant() { it } else { helpers.int(0) };
            Value::structure(&[offset, size, padded].map(known), Packing::Aligned)
        });
        kernel.set_texts(
            MOVED_LDS_NAMES,
            &self.objects.iter().map(|it| it.name()).collect::<Vec<_>>(),
        );
        let name = format!("amdcc.lds.{}.md", kernel.name());
        helpers.exported_constant(&name, Value::array(&entries.collect::<Vec<_>>()))
    }
}

impl<'m> Object<'m> {
    /// How far an access may miss the object and still be reported as missing it.
    fn margin(self) -> u32 {
        match self.kind {
            Kind::Static { element, .. } => element.max(LEAST_MARGIN),
            Kind::Dynamic | Kind::Argument(_) => LEAST_MARGIN,
        }
    }
}
