//! Brings the flag for `block-vgpr-csr` to each function, and refuses the feature where it does not
//! exist. LLVM has the saves themselves, but crashes on a processor without the instructions.

use amdcc_builtins::{Feature, Processor, Target};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir;

use crate::Finding;
use crate::messages::NoBlockSaves;

const FEATURE: Feature = Feature::BlockVgprCsr;
const ATTRIBUTE: &str = "target-features";

/// A function that lists features takes none from the target, unless they are added to its list.
/// One that names this feature itself keeps its choice.
pub(crate) fn settle_block_saves(module: &Module, target: &Target) -> Vec<Finding> {
    let mut errors = Vec::new();
    for function in ir::functions(module).filter(|function| function.is_defined()) {
        let Some(features) = function.attribute(ATTRIBUTE) else { continue };
        let own = features.rsplit(',').find_map(|edit| edit.strip_suffix(FEATURE.name()));
        let processor = function.attribute("target-cpu").and_then(|it| Processor::from_name(&it));
        let processor = processor.unwrap_or(target.processor());
        if own == Some("+") && !processor.supports(FEATURE) {
            let message =
                NoBlockSaves { function: function.source_name(), processor: processor.name() };
            errors.push(Finding::new(function.value().position(), message));
        } else if own.is_none() && target.has(FEATURE) && processor.supports(FEATURE) {
            let features = format!("{features},+{FEATURE}");
            function.set_attribute(ATTRIBUTE, features.trim_start_matches(','));
        }
    }
    errors
}
