//! LLVM's optimizer and back end, set up as clang's driver sets them up for this target.

use amdcc_builtins::{Target, Triple};
use amdcc_llvm::inkwell::OptimizationLevel;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::inkwell::passes::PassBuilderOptions;
use amdcc_llvm::inkwell::targets::{
    self, CodeModel, RelocMode, TargetData, TargetMachine, TargetTriple,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptLevel {
    O0,
    O1,
    O2,
    O3,
    Os,
    Oz,
}

/// Departures from what the level implies.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    pub unrolls: Option<bool>,
    pub vectorizes_loops: Option<bool>,
    pub vectorizes_blocks: Option<bool>,
}

pub(crate) fn target_machine(target: &Target, level: OptLevel) -> TargetMachine {
    let effort = match level {
        OptLevel::O0 => OptimizationLevel::None,
        OptLevel::O1 => OptimizationLevel::Less,
        OptLevel::O2 | OptLevel::Os | OptLevel::Oz => OptimizationLevel::Default,
        OptLevel::O3 => OptimizationLevel::Aggressive,
    };
    let triple = TargetTriple::create(&target.triple().to_string());
    let (cpu, features) = (target.cpu_name(), target.llvm_features());
    let machine = targets::Target::from_triple(&triple)
        .expect("the loader checked for the back end")
        .create_target_machine(&triple, cpu, &features, effort, RelocMode::PIC, CodeModel::Default)
        .expect("the back end takes every processor in the table");
    machine.set_asm_verbosity(true);
    machine
}

/// Gives `module` the triple, and the data layout that every AMD GPU has.
pub(crate) fn retarget(module: &Module, triple: Triple) {
    module.set_triple(&TargetTriple::create(&triple.to_string()));
    module.set_data_layout(&TargetData::create(Target::DATA_LAYOUT).get_data_layout());
}

/// Runs LLVM's `default<On>` pipeline. The back end adds its own passes to it, such as
/// `amdgpu-printf-runtime-binding` and `amdgpu-attributor`.
pub(crate) fn optimize(
    module: &mut Module,
    machine: &TargetMachine,
    level: OptLevel,
    wishes: Tuning,
) {
    let thorough = !matches!(level, OptLevel::O0 | OptLevel::O1);
    let tuning = PassBuilderOptions::create();
    tuning.set_loop_unrolling(wishes.unrolls.unwrap_or(thorough));
    tuning.set_loop_interleaving(wishes.unrolls.unwrap_or(thorough));
    tuning.set_loop_vectorization(
        wishes.vectorizes_loops.unwrap_or(thorough && level != OptLevel::Oz),
    );
    tuning.set_loop_slp_vectorization(wishes.vectorizes_blocks.unwrap_or(thorough));
    let pipeline = format!("default<{level:?}>");
    module.run_passes(&pipeline, machine, tuning).expect("LLVM knows its default pipelines");
}

/// Inlines the sanitizers' helpers, and then does as [`tidy`].
pub(crate) fn inline_checks(module: &mut Module, machine: &TargetMachine, tidied: &[String]) {
    module.run_passes("always-inline", machine, PassBuilderOptions::create()).expect("LLVM has it");
    tidy(module, machine, tidied);
}

/// Drops from the functions `tidied` the branches that LLVM can decide, and what only those used.
pub(crate) fn tidy(module: &mut Module, machine: &TargetMachine, tidied: &[String]) {
    const TIDYING: &str = "instcombine<no-verify-fixpoint>,simplifycfg,early-cse<memssa>,sccp,\
        correlated-propagation,loop(indvars),instcombine<no-verify-fixpoint>,simplifycfg,adce";
    let options = PassBuilderOptions::create;
    for function in tidied.iter().filter_map(|name| module.get_function(name)) {
        function.run_passes(TIDYING, machine, options()).expect("LLVM has them");
    }
    module.run_passes("globaldce", machine, options()).expect("LLVM has it");
}

/// Turns `printf` into stores and a call of `__printf_alloc`, which must be known to be needed before
/// libraries are linked. The pipeline would do it after the same clean-up.
pub(crate) fn bind_printf(module: &mut Module, machine: &TargetMachine, level: Option<OptLevel>) {
    let passes = match level {
        None | Some(OptLevel::O0) => "amdgpu-printf-runtime-binding",
        Some(_) => "function(sroa,early-cse),amdgpu-printf-runtime-binding",
    };
    module.run_passes(passes, machine, PassBuilderOptions::create()).expect("the back end has it");
}

/// Gives flat pointers a narrower address space where it can be proved, as the back end would later.
pub(crate) fn infer_address_spaces(module: &mut Module, machine: &TargetMachine) {
    let passes = "function(infer-address-spaces)";
    module.run_passes(passes, machine, PassBuilderOptions::create()).expect("LLVM has it");
}

/// Gives the variables in LDS their addresses, as the back end would later.
pub(crate) fn lay_out_lds(module: &mut Module, machine: &TargetMachine) {
    let pass = "amdgpu-lower-module-lds";
    module.run_passes(pass, machine, PassBuilderOptions::create()).expect("the back end has it");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_have_the_data_layout_of_the_back_end() {
        amdcc_llvm::Llvm::load().unwrap();
        let data = target_machine(&Target::default(), OptLevel::O0).get_target_data();
        assert_eq!(data.get_data_layout().as_str().to_str(), Ok(Target::DATA_LAYOUT));
    }
}
