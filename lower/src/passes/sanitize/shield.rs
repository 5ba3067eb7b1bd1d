//! Keeps LLVM's optimizer from hiding what the sanitizers look for.
//!
//! It would delete a variable that is only written, overruns and all, and split one whose indices
//! are constant. It does neither to a variable that other modules can see.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Function, Globals, Linkage};

use super::Sanitizer;
use super::kernels::{chosen, is_exempt};
use super::object::{Object, is_lds_variable};
use crate::analysis::{CallGraph, naming_functions};

/// The variables that were made visible, each with its own linkage.
pub(crate) struct Shield(Vec<(String, Linkage)>);

impl Shield {
    pub(crate) fn raise(module: &Module, flag: Option<Sanitizer>) -> Shield {
        let mut kernels = chosen(module, flag);
        if kernels.is_empty() {
            return Shield(Vec::new());
        }
        let graph = CallGraph::new(module);
        let variables = ir::variables(module).filter(|&variable| is_lds_variable(variable));
        let variables: Vec<_> = variables.map(|it| (it, naming_functions(it.value()))).collect();
        if flag == Some(Sanitizer::Lds) {
            let users = graph.reaching(variables.iter().flat_map(|(_, namers)| namers).copied());
            kernels.retain(|&it| users.contains(&it) || Object::arguments(it).next().is_some());
        }
        let covered = graph.reached_from(kernels, Function::is_defined);
        // Once inlined, an exempt function would be checked with its caller.
        for function in covered.iter().filter(|&&it| is_exempt(it) && !it.has_flag("alwaysinline"))
        {
            function.add_flag("noinline");
        }
        let variables =
            variables.iter().filter(|(_, namers)| namers.iter().any(|it| covered.contains(it)));
        let expose = |(variable, _): &(ir::Variable, _)| {
            let name = variable.value().name().into_owned();
            let global = Globals::of(module).variable(&name)?.value();
            let linkage = global.linkage();
            global.set_linkage(Linkage::External);
            Some((name, linkage))
        };
        Shield(variables.filter_map(expose).collect())
    }

    pub(crate) fn drop_from(self, module: &Module) {
        for (name, linkage) in self.0 {
            if let Some(variable) = Globals::of(module).variable(&name) {
                variable.value().set_linkage(linkage);
            }
        }
    }
}
