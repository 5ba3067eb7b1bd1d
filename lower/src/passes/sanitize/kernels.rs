//! Which kernels are sanitized, and how they are marked.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Function};
use amdcc_llvm::runner_notes::SANITIZED;

use super::Sanitizer;
use super::shadow::Unchecked;

const REQUEST: &str = "sanitize_address";
/// What `no_sanitize("address")` becomes.
const REFUSAL: &str = "disable_sanitizer_instrumentation";

pub(super) fn chosen<'m>(module: &'m Module, flag: Option<Sanitizer>) -> Vec<Function<'m>> {
    // In what clang has sanitized, a kernel without the attribute has opted out.
    let takes_all = flag.is_some() && !was_sanitized_by_clang(module);
    let asked = ir::kernels(module).filter(|kernel| takes_all || kernel.has_flag(REQUEST));
    asked.filter(|&kernel| !is_exempt(kernel) && kernel.attribute(SANITIZED).is_none()).collect()
}

pub(super) fn is_exempt(function: Function) -> bool {
    function.has_flag(REFUSAL)
}

/// Clang may have checked the function's global and generic accesses, or have been told not to.
pub(super) fn unchecked_in(module: &Module, function: Function) -> Unchecked {
    let mut callees = function.instructions().filter_map(|it| it.as_call()?.callee());
    let is_check = |callee: Function| {
        ["__asan_report_", "__asan_load", "__asan_store"]
            .iter()
            .any(|it| callee.name().starts_with(it))
    };
    let has_opted_out = was_sanitized_by_clang(module) && !function.has_flag(REQUEST);
    if has_opted_out || callees.any(is_check) { Unchecked::Moved } else { Unchecked::All }
}

fn was_sanitized_by_clang(module: &Module) -> bool {
    module.get_flag("nosanitize_address").is_some()
}

/// Without `sanitize_address`, LLVM's back end does not run its own `amdgpu-sw-lower-lds`.
pub(super) fn mark_as_sanitized<'m>(
    module: &Module,
    kernels: impl Iterator<Item = Function<'m>>,
    mode: Sanitizer,
) {
    ir::functions(module).for_each(|function| function.remove_flag(REQUEST));
    let mode = if mode == Sanitizer::Address { "address" } else { "lds" };
    kernels.for_each(|kernel| kernel.set_attribute(SANITIZED, mode));
}
