//! `-fscalarize-data`: replaces each variable that is made of vectors with arrays of scalars.
//!
//! A variable is a run of equal vectors, its *rows*. A row has *slots* of one scalar each: the lanes,
//! and then any padding. Where a variable lives decides the [`Arrangement`] that it should get. It
//! gets it if every pointer into it is in sight and has a slot that is known at compile time. Each
//! pointer then becomes the number of its row, and each access one for every lane. Otherwise the
//! new array has the same bytes as the old variable, and takes over its pointers as they are.
//!
//! All of this goes by byte offsets, so the types that `getelementptr` names do not matter, and
//! optimized IR is no special case. Variables are rewritten one at a time, each from valid IR.

mod accesses;
mod addressing;
mod lanes;
mod obstacle;
mod shape;
mod storage;
mod transfers;
mod uses;

use amdcc_llvm::Position;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, Layout, Value};

use self::addressing::{Addressing, Rows};
use self::obstacle::Obstacle;
use self::shape::Shape;
use self::storage::{Arrangement, Original, Storage};
use self::uses::Uses;
use crate::analysis::accesses_to;
use crate::constant_expressions::expand_constants_using;
use crate::messages::{Flattened, LayoutKept, LayoutReason, NotScalarized, Packed, SplitByLane};
use crate::{Finding, OptLevel};

/// Gives a remark for each variable, other than the constants that a front end makes for itself.
pub(crate) fn scalarize_data(module: &Module, level: Option<OptLevel>) -> Vec<Finding> {
    let optimizes = level.is_some_and(|level| level != OptLevel::O0);
    let instructions = ir::functions(module).flat_map(|function| function.instructions());
    // Private arrays come first, while the constants that initialize them still have their types.
    let variables = instructions.chain(ir::variables(module).map(ir::Variable::value));
    let originals: Vec<_> = variables.filter_map(Original::holding_vectors).collect();
    let remarks = originals.into_iter().filter_map(|original| {
        if optimizes && becomes_a_register(original) {
            return None;
        }
        let is_hidden = matches!(original, Original::Global(it) if it.is_private());
        Some(scalarize(module, original)).filter(|_| !is_hidden)
    });
    remarks.collect()
}

fn becomes_a_register(original: Original) -> bool {
    matches!(original, Original::Private(alloca)
        if original.is_one_vector() && accesses_to(alloca).is_some())
}

fn scalarize<'m>(module: &'m Module, original: Original<'m>) -> Finding {
    let (layout, name) = (Layout::of(module), original.describe());
    expand_constants_using([original.value()]);
    let position = original.position();
    let shape = match original.shape(layout) {
        Ok(shape) => shape,
        Err(why) => return Finding::new(position, NotScalarized { name, why }),
    };
    let uses = Uses::of(module, original.value(), shape);
    let wanted = original.arrangement(shape, uses.has_variable_lane());
    let obstacle = uses.first_obstacle();
    let arrangement = if obstacle.is_some() { Arrangement::SameBytes } else { wanted };
    let storage = Storage::new(original, shape, arrangement, uses.is_written(), layout);

    let remark =
        match obstacle.filter(|it| wanted != arrangement && !is_lane_index(it, original, shape)) {
            Some(Obstacle { reason, position: at }) => {
                Finding::new(at.clone().or(position), LayoutKept { name, reason: reason.clone() })
            }
            None => success(&storage, name, position),
        };
    // A copy or a fill can stay as it is when no byte moves.
    if obstacle.is_some() || (arrangement == Arrangement::SameBytes && !uses.transfers.is_empty()) {
        keep_pointers(&uses, shape, layout);
    } else {
        replace_pointers(&uses, &storage, layout);
    }
    storage.supersede(original);
    remark
}

/// LLVM's optimizer turns `v[i]` into an address with a variable slot. One vector with no padding
/// is to be a plain array then, which it is.
fn is_lane_index(obstacle: &Obstacle, original: Original, shape: Shape) -> bool {
    obstacle.reason == LayoutReason::UnknownLane && original.is_one_vector() && !shape.is_padded()
}

fn success(storage: &Storage, name: String, position: Option<Position>) -> Finding {
    let Storage { shape, arrangement, .. } = *storage;
    let ty = storage.array_type.to_string();
    match arrangement {
        Arrangement::SameBytes => Finding::new(position, Flattened { name, ty }),
        Arrangement::Packed => {
            let [old, new] =
                [shape.slots, shape.lanes].map(|width| shape.rows * shape.bytes(width));
            Finding::new(position, Packed { name, ty, old, new })
        }
        Arrangement::ByLane => Finding::new(position, SplitByLane { name, ty, lanes: shape.lanes }),
    }
}

fn replace_pointers<'m>(uses: &Uses<'m>, storage: &Storage<'m>, layout: Layout<'m>) {
    let rows = Rows::new(uses, storage, layout);
    let comparisons: Vec<_> = uses.comparisons.iter().map(|&it| (it, rows.compare(it))).collect();
    for transfer in &uses.transfers {
        transfer.rewrite(&rows);
    }
    accesses::rewrite(&uses.accesses, Addressing::ByRow(&rows), storage.shape, layout);
    for (old, new) in comparisons {
        old.replace_uses_with(new);
    }
    for &marker in &uses.lifetime_markers {
        for &array in &storage.arrays {
            Builder::before(marker).copy(marker).set_operand(0, array);
        }
    }
    uses.transfers.iter().for_each(|transfer| transfer.call.value().erase());
    let spent = [&uses.comparisons, &uses.lifetime_markers, &uses.pointer_stores, &uses.pointers];
    spent.into_iter().flatten().for_each(|instruction| instruction.erase());
}

fn keep_pointers<'m>(uses: &Uses<'m>, shape: Shape<'m>, layout: Layout<'m>) {
    let of_lanes = |&access: &Value<'m>| shape.is_vector_of_lanes(accesses::accessed_type(access));
    let accesses: Vec<_> = uses
        .accesses
        .iter()
        .copied()
        .filter(|it| it.ordering().is_none())
        .filter(of_lanes)
        .collect();
    accesses::rewrite(&accesses, Addressing::InPlace, shape, layout);
    for &pointer in &uses.pointers {
        if let Some(ty) = pointer.indexed_type().and_then(|ty| shape::with_arrays(ty, layout)) {
            pointer.replace_uses_with(Builder::before(pointer).gep_like(pointer, ty));
            pointer.erase();
        }
    }
}
