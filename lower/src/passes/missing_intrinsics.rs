//! Finds calls of intrinsics that the processor lacks, or with a constant that it cannot take.
//!
//! The back end would stop or crash at the first, without a source line. What is known of an
//! intrinsic comes from the rows of the builtins that call it.

use amdcc_builtins::{Argument, Builtin, Intrinsic, Literal, Lowering, Target, Typing};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Call, Function};

use crate::Finding;
use crate::messages::{HalfImage, IntrinsicArgument, MissingIntrinsic};

pub(crate) fn find_missing_intrinsics(module: &Module, target: &Target) -> Vec<Finding> {
    let intrinsics = ir::functions(module).filter(|function| function.is_intrinsic());
    intrinsics.flat_map(|intrinsic| findings_for(intrinsic, target)).collect()
}

/// Before gfx8 no image instruction takes `half`, and the back end never returns from one. The
/// device libraries have them all the same.
pub(crate) fn find_half_images(module: &Module, processor: &'static str) -> Vec<Finding> {
    let takes_half = |name: &str| name.starts_with("llvm.amdgcn.image.") && name.contains("f16");
    let intrinsics = ir::functions(module).filter(|function| takes_half(&function.name()));
    let calls = intrinsics.flat_map(Function::calls);
    calls.map(|call| Finding::new(call.value().position(), HalfImage { processor })).collect()
}

fn findings_for(function: Function, target: &Target) -> Vec<Finding> {
    let (name, processor) = (function.base_name().into_owned(), target.cpu_name());
    let rows = Builtin::all().filter_map(|builtin| match builtin.lowering() {
        Lowering::Intrinsic(intrinsic) if intrinsic.name() == name => Some((builtin, intrinsic)),
        _ => None,
    });
    // The back end needs no flag for a mode that the processor has.
    let (present, absent): (Vec<_>, Vec<_>) = rows.partition(|(_, intrinsic)| {
        intrinsic.requires().attainable_on(target.processor()).is_some()
    });
    let judge = |call: Call| {
        let (position, name) = (call.value().position(), name.clone());
        let Some(&(builtin, intrinsic)) = present.first() else {
            let requirement = absent.first()?.1.requires().missing_from(target.features());
            return Some(Finding::new(position, MissingIntrinsic { name, requirement, processor }));
        };
        if present.iter().any(|&(builtin, it)| wrong_constant(call, builtin, it, target).is_none())
        {
            return None;
        }
        let (number, allowed) = wrong_constant(call, builtin, intrinsic, target)?;
        Some(Finding::new(position, IntrinsicArgument { name, number, allowed, processor }))
    };
    let mut findings = Vec::from_iter(function.calls().filter_map(judge));
    // LLVM lists the last use first.
    findings.reverse();
    findings
}

/// The argument, counted from 1, that the row does not allow, and the values that it does.
fn wrong_constant(
    call: Call,
    builtin: Builtin,
    intrinsic: Intrinsic,
    target: &Target,
) -> Option<(usize, String)> {
    let (Typing::Prototype(prototype), features) = (builtin.typing(), target.features()) else {
        return None;
    };
    (1..).zip(intrinsic.arguments()).zip(call.arguments()).find_map(|((number, source), value)| {
        let &Argument::Parameter(index) = source else { return None };
        let must = prototype.parameter(index.into()).constant()?.must;
        // IR does not say whether a number is signed.
        let readings = [value.as_integer()?, value.as_unsigned()?.cast_signed()];
        let fits = readings.iter().any(|&n| must.contains(Literal::Integer(n), features));
        (!fits).then(|| (number, must.describe(features)))
    })
}
