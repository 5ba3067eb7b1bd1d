//! What `llvm.amdgcn.groupstaticsize` will give, for a runner that has no back end to ask.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Globals, Layout};
use amdcc_llvm::runner_notes::STATIC_LDS;

use crate::analysis::CallGraph;
use crate::spaces::LDS;
use crate::{Lowering, machine};

impl Lowering<'_> {
    /// If the module calls the intrinsic, gives each kernel its result as [`STATIC_LDS`]: the
    /// size of its variables as LLVM packs them, rounded up to where dynamic LDS can start.
    pub fn note_static_lds(&self, module: &Module) {
        if Globals::of(module).function("llvm.amdgcn.groupstaticsize").is_none() {
            return;
        }
        let mut laid_out = module.clone();
        machine::lay_out_lds(&mut laid_out, &self.machine);
        let (graph, layout) = (CallGraph::new(module), Layout::of(module));
        let dynamic = ir::variables(module)
            .filter(|it| it.value().ty().address_space() == Some(LDS) && it.size(layout) == 0);
        let dynamic = Vec::from_iter(
            dynamic.map(|it| (it.alignment(layout), graph.reaching_uses(it.value()))),
        );
        for kernel in ir::kernels(module) {
            let twin = Globals::of(&laid_out).function(&kernel.name());
            let size = twin.and_then(|it| it.attribute("amdgpu-lds-size"));
            let size = size.and_then(|it| it.split(',').next()?.parse().ok()).unwrap_or(0u64);
            let own = dynamic.iter().filter(|(_, reachers)| reachers.contains(&kernel));
            let size = size.next_multiple_of(own.map(|it| it.0).max().unwrap_or(1)).to_string();
            kernel.set_attribute(STATIC_LDS, &size);
        }
    }
}
