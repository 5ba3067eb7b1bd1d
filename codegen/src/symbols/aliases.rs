//! Aliases. Each is an external declaration while bodies are emitted, and is replaced at the end.

use amdcc_llvm::build;
use amdcc_sema::tree::{Alias, Global, SymbolAttributes};
use inkwell::values::GlobalValue;

use super::State;
use crate::Result;
use crate::abi::Convention;
use crate::module::Generator;

impl<'ctx> Generator<'_, 'ctx> {
    pub(super) fn define_aliases(&self) -> Result<()> {
        for &Alias { own, target, linkage } in &self.unit.aliases {
            let declaration = self.global(own)?;
            let alias = build::add_alias(&self.module, declaration, self.global(target)?);
            let symbol = match own {
                Global::Function(id) => Some(&self.unit.functions[id].symbol),
                Global::Variable(id) => {
                    self.unit.variables[id].static_storage().map(|it| &it.symbol)
                }
            };
            let symbol = SymbolAttributes { section: None, ..symbol.cloned().unwrap_or_default() };
            self.set_linkage(alias, linkage, &symbol, State::Defined);
            self.symbols.supersede(declaration, alias);
        }
        Ok(())
    }

    pub(super) fn global(&self, global: Global) -> Result<GlobalValue<'ctx>> {
        match global {
            Global::Variable(id) => self.variable(id),
            Global::Function(id) => {
                let is_kernel = self.unit.functions[id].is_kernel();
                let convention = if is_kernel { Convention::Kernel } else { Convention::Device };
                Ok(self.function(id, convention)?.as_global_value())
            }
        }
    }
}
