//! Checks accesses to global memory against AddressSanitizer's shadow, through ROCm's interface.
//!
//! A load, a store or an atomic of 1, 2, 4, 8 or 16 bytes is checked in line, and any other
//! access by the runtime.

use amdcc_llvm::ir::{Builder, Function, Layout, Opcode::*, Value};

use super::access::{Access, Amount, Direction, accesses_of};
use super::helpers::Helpers;
use crate::spaces::{CONSTANT, FLAT, GLOBAL};

/// Which of a function's loads, stores and atomics are still to be checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unchecked {
    All,
    /// Clang has seen to the rest.
    Moved,
}

pub(super) fn check_shadow<'m>(
    function: Function<'m>,
    unchecked: Unchecked,
    layout: Layout<'m>,
    helpers: &Helpers<'m>,
) {
    let accesses = function.instructions().flat_map(|instruction| accesses_of(instruction, layout));
    for access in accesses.filter(|&it| needs_check(it, layout)).collect::<Vec<_>>() {
        let at = Builder::before(access.instruction);
        if let Some(is_wanted) = condition(access, unchecked, helpers, &at) {
            check(access, is_wanted, helpers, &at);
        }
    }
}

fn needs_check<'m>(access: Access<'m>, layout: Layout<'m>) -> bool {
    let callee = access.instruction.as_call().and_then(|call| call.callee());
    matches!(access.space(), Some(FLAT | GLOBAL | CONSTANT))
        && access.span.is_some()
        && access.instruction.metadata("nosanitize").is_none()
        && !callee.is_some_and(|it| it.name().starts_with("__asan_"))
        && !access.is_provably_in_range(layout)
        && !is_set_up_by_launch(access)
}

/// The kernel's arguments, the dispatch packet and the queue have no shadow.
fn is_set_up_by_launch(access: Access) -> bool {
    let pointer = access.derivation().last().expect("it starts with the pointer");
    let callee = pointer.as_call().and_then(|call| call.callee());
    let by_reference =
        pointer.as_parameter().and_then(|(it, at)| it.parameter_type_attribute(at, "byref"));
    pointer.ty().address_space() == Some(CONSTANT)
        && (callee.is_some_and(Function::is_intrinsic) || by_reference.is_some())
}

/// When the access goes to global memory with no check so far; `None` if it never does.
fn condition<'m>(
    access: Access<'m>,
    unchecked: Unchecked,
    helpers: &Helpers<'m>,
    at: &Builder<'m>,
) -> Option<Value<'m>> {
    let pointer = access.pointer();
    // Clang does not check what a library function or an intrinsic does.
    let is_checked = unchecked == Unchecked::Moved && access.instruction.as_call().is_none();
    match (access.space(), before_redirection(pointer)) {
        (_, None) if is_checked => None,
        (Some(FLAT), Some(before)) if is_checked => {
            Some(helpers.call(at, "amdcc.shadow.has_moved", &[before, pointer]))
        }
        (Some(FLAT), _) => Some(helpers.call(at, "amdcc.shadow.is_global", &[pointer])),
        _ => Some(helpers.truth(true)),
    }
}

/// The pointer as the program has it, if the access may have been moved out of LDS.
fn before_redirection(pointer: Value) -> Option<Value> {
    let call = pointer.as_call()?;
    call.argument(0)
        .filter(|_| call.callee().is_some_and(|it| it.name().starts_with("amdcc.block.redirect")))
}

fn check<'m>(access: Access<'m>, is_wanted: Value<'m>, helpers: &Helpers<'m>, at: &Builder<'m>) {
    let address = at.cast(LLVMPtrToInt, access.pointer(), helpers.long(0).ty());
    let verb = if access.direction == Direction::Read { "load" } else { "store" };
    match (access.span.map(|span| span.len), access.instruction.accessed_pointer()) {
        (Some(Amount::Fixed(size @ (1 | 2 | 4 | 8 | 16))), Some((_, alignment))) => {
            // The hardware lets a program break its promise of alignment. LDS is worth the second look.
            let was_in_lds = before_redirection(access.pointer()).is_some();
            let may_straddle =
                helpers.truth(size > 1 && (was_in_lds || i64::from(alignment) < size));
            let report = helpers.runtime(&format!("__asan_report_{verb}{size}"), 1);
            let arguments = [is_wanted, address, helpers.long(size), may_straddle, report];
            helpers.call(at, "amdcc.shadow.check", &arguments);
        }
        _ => {
            let runtime = helpers.runtime(&format!("__asan_{verb}N"), 2);
            let [skip, len] = access.extent(helpers, at);
            helpers.call(at, "amdcc.shadow.check.range", &[is_wanted, address, skip, len, runtime]);
        }
    }
}
