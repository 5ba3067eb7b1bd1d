//! Which kernels are sanitized, and what is done to them before and after.

use amdcc_llvm::Context;
use amdcc_llvm::inkwell::attributes::AttributeLoc;
use amdcc_llvm::inkwell::module::{Linkage, Module};
use amdcc_llvm::ir::{self, Function};

use super::Sanitizer;
use super::object::{Object, is_lds_variable, naming_functions};
use super::shadow::Unchecked;
use crate::analysis::CallGraph;

const REQUEST: &str = "sanitize_address";
/// What `no_sanitize("address")` becomes.
const REFUSAL: &str = "disable_sanitizer_instrumentation";
/// Keeps a kernel from being sanitized twice, and tells the runner how to launch it.
const DONE: &str = "amdcc-sanitized";

pub(super) fn chosen<'m>(module: &'m Module, flag: Option<Sanitizer>) -> Vec<Function<'m>> {
    // In what clang has sanitized, a kernel without the attribute has opted out.
    let takes_all = flag.is_some() && !was_sanitized_by_clang(module);
    let kernels = ir::functions(module).filter(|it| it.is_kernel() && it.is_defined());
    let asked = kernels.filter(|kernel| takes_all || kernel.has_flag(REQUEST));
    asked.filter(|&kernel| !is_exempt(kernel) && kernel.attribute(DONE).is_none()).collect()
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
    context: &Context,
    module: &Module,
    kernels: impl Iterator<Item = Function<'m>>,
    mode: Sanitizer,
) {
    ir::functions(module).for_each(|function| function.remove_flag(REQUEST));
    let mode = if mode == Sanitizer::Address { "address" } else { "lds" };
    for kernel in kernels {
        let mark = context.create_string_attribute(DONE, mode);
        kernel.inkwell().add_attribute(AttributeLoc::Function, mark);
    }
}

/// Keeps LLVM's optimizer from hiding what the sanitizers look for.
///
/// It would delete a variable that is only written, overruns and all, and split one whose indices
/// are constant. It does neither to a variable that other modules can see.
pub(crate) struct Shield(Vec<(String, Linkage)>);

impl Shield {
    pub(crate) fn raise(context: &Context, module: &Module, flag: Option<Sanitizer>) -> Shield {
        let mut kernels = chosen(module, flag);
        if kernels.is_empty() {
            return Shield(Vec::new());
        }
        let graph = CallGraph::new(module);
        let variables = ir::variables(module).filter(|&variable| is_lds_variable(variable));
        let variables: Vec<_> = variables.map(|it| (it, naming_functions(it))).collect();
        if flag == Some(Sanitizer::Lds) {
            let users = graph.reaching(variables.iter().flat_map(|(_, namers)| namers).copied());
            kernels.retain(|&it| users.contains(&it) || Object::arguments(it).next().is_some());
        }
        let covered = graph.reached_from(kernels, Function::is_defined);
        // Once inlined, an exempt function would be checked with its caller.
        for function in covered.iter().filter(|&&it| is_exempt(it) && !it.has_flag("alwaysinline"))
        {
            function
                .inkwell()
                .add_attribute(AttributeLoc::Function, context.flag_attribute("noinline"));
        }
        let variables =
            variables.iter().filter(|(_, namers)| namers.iter().any(|it| covered.contains(it)));
        let expose = |(variable, _): &(ir::Variable, _)| {
            let name = variable.value().name().into_owned();
            let global = module.get_global(&name)?;
            let linkage = global.get_linkage();
            global.set_linkage(Linkage::External);
            Some((name, linkage))
        };
        Shield(variables.filter_map(expose).collect())
    }

    pub(crate) fn drop_from(self, module: &Module) {
        for (name, linkage) in self.0 {
            module.get_global(&name).inspect(|global| global.set_linkage(linkage));
        }
    }
}
