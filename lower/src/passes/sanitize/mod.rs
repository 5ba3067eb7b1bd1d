//! The sanitizers: `-fsanitize=address` and `-fsanitize=lds`.
//!
//! A [`Survey`] finds the LDS objects and their accesses, and [`Places`] says where each object will
//! be. Then each pass does one job. What a pass adds is written as IR in the `.ll` file beside it;
//! the pass only calls it, and LLVM inlines the calls at the end.
//!
//! | Pass | Job | Mode |
//! | --- | --- | --- |
//! | [`bounds`] | Checks accesses to the objects that stay in LDS | both |
//! | [`lds_to_global`] | Moves the other objects into a block of global memory | address |
//! | [`shadow`] | Checks accesses to global memory against the shadow | address |
//!
//! A pointer never changes its type, and a generic pointer to an LDS object stays in LDS's
//! aperture. A pass gives the object an address that real LDS cannot have, and translates that at
//! each access. So calls, casts, comparisons, null and `is_shared` need no rule of their own.

mod access;
mod bounds;
mod calls;
mod fences;
mod helpers;
mod kernels;
mod lds_to_global;
mod object;
mod places;
mod shadow;
mod shield;
mod survey;

use amdcc_builtins::Target;
use amdcc_llvm::Context;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::Value;

use self::helpers::Helpers;
use self::places::Places;
pub(crate) use self::shield::Shield;
use self::survey::Survey;
use crate::Finding;
use crate::spaces::{FLAT, LDS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sanitizer {
    /// ROCm's AddressSanitizer, with LDS moved to where it can see it.
    Address,
    /// Bounds checks on LDS, which need no runtime.
    Lds,
}

/// Without a `flag`, only the kernels with `sanitize_address` are sanitized.
///
/// Gives the names of the functions that now call helpers, which must be inlined, or `None` if the
/// module is as it was.
pub(crate) fn sanitize(
    context: &Context,
    module: &Module,
    target: &Target,
    flag: Option<Sanitizer>,
    findings: &mut Vec<Finding>,
) -> Option<Vec<String>> {
    let (mode, chosen) = (flag.unwrap_or(Sanitizer::Address), kernels::chosen(module, flag));
    let &first = chosen.first()?;
    let mut survey = Survey::of(module, target, &chosen, findings);
    if mode == Sanitizer::Lds {
        survey.kernels.retain(|kernel| !kernel.objects.is_empty());
        survey.kernels.first()?;
    }
    let places = Places::decide(&survey, target, mode, findings);
    let to_shadow = survey.covered.iter().filter(|&&it| !kernels::is_exempt(it));
    let to_shadow: Vec<_> = to_shadow.map(|&it| (it, kernels::unchecked_in(module, it))).collect();
    let helpers = Helpers::link(context, module, first)?;
    prepare(&survey);

    bounds::check_bounds(&survey, &places, &helpers, findings);
    if mode == Sanitizer::Address {
        lds_to_global::move_lds_to_global(&survey, &places, &helpers);
        for (function, unchecked) in to_shadow {
            shadow::check_shadow(function, unchecked, survey.layout, &helpers);
        }
    }

    let sanitized = survey.kernels.iter().map(|kernel| kernel.function);
    kernels::mark_as_sanitized(module, sanitized, mode);
    Some(helpers.finish(module).into_iter().map(|it| it.name().into_owned()).collect())
}

/// With `inbounds`, an address outside its object is poison, and so would be its check.
fn prepare(survey: &Survey) {
    let reached = survey.kernels.iter().flat_map(|kernel| kernel.reached.iter().copied());
    for function in reached {
        function.hoist_allocas();
        let may_be_lds = |it: &Value| matches!(it.ty().address_space(), Some(FLAT | LDS));
        function.instructions().filter(may_be_lds).for_each(Value::allow_out_of_bounds);
    }
}
