//! The module's symbols: each is declared when first referred to, and its definition is queued.

mod aliases;
mod block_kernels;
mod functions;
mod intrinsics;
mod variables;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use amdcc_diagnostics::Span;
use amdcc_llvm::build;
use amdcc_sema::tree::{FunctionId, Linkage, SymbolAttributes, VariableId, Visibility};
use amdcc_sema::types::{AddressSpace, Opaque};
use inkwell::GlobalVisibility;
use inkwell::module::Linkage as IrLinkage;
use inkwell::values::{FunctionValue, GlobalValue, PointerValue};
use rustc_hash::FxHashMap;

use crate::abi::Convention;
use crate::messages::SymbolClash;
use crate::module::Generator;
use crate::{IrValue, Result, error};

#[derive(Default)]
pub(crate) struct Symbols<'ctx> {
    functions: RefCell<FxHashMap<(FunctionId, Convention), FunctionValue<'ctx>>>,
    variables: RefCell<FxHashMap<VariableId, GlobalValue<'ctx>>>,
    /// Private constants, by their contents.
    constants: RefCell<FxHashMap<IrValue<'ctx>, GlobalValue<'ctx>>>,
    /// With `asm` labels, several declarations can name one symbol.
    by_name: RefCell<FxHashMap<String, Named<'ctx>>>,
    /// Each is replaced by its successor once no handle to it is in use.
    superseded: RefCell<Vec<(GlobalValue<'ctx>, GlobalValue<'ctx>)>>,
    /// By the block's body: the kernel that runs it, and its handle.
    block_kernels: RefCell<BTreeMap<FunctionId, [GlobalValue<'ctx>; 2]>>,
    pending: RefCell<VecDeque<Pending<'ctx>>>,
}

pub(crate) enum Pending<'ctx> {
    Function(FunctionId, Convention, FunctionValue<'ctx>),
    Variable(VariableId),
}

#[derive(Clone, Copy)]
struct Named<'ctx> {
    global: GlobalValue<'ctx>,
    state: State,
    span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Declared,
    Defined,
}

impl<'ctx> Symbols<'ctx> {
    pub fn next_pending(&self) -> Option<Pending<'ctx>> {
        self.pending.borrow_mut().pop_front()
    }

    /// `new` takes the name and, in the end, the uses of `old`.
    fn supersede(&self, old: GlobalValue<'ctx>, new: GlobalValue<'ctx>) {
        let name = old.get_name().to_string_lossy().into_owned();
        old.set_name("");
        new.set_name(&name);
        self.superseded.borrow_mut().push((old, new));
        if let Some(named) = self.by_name.borrow_mut().get_mut(&name) {
            named.global = new;
        }
    }

    /// Settles which global `name` stands for, now that `new` has asked for it too.
    fn claim(&self, name: &str, new: Named<'ctx>) -> Result<()> {
        let old = *self.by_name.borrow_mut().entry(name.to_owned()).or_insert(new);
        if old.global == new.global {
            return Ok(());
        }
        let kind = |Named { global, .. }: Named<'ctx>| {
            (global.as_pointer_value().get_type(), global.get_value_type().is_function_type())
        };
        if kind(old) != kind(new) || (old.state, new.state) == (State::Defined, State::Defined) {
            let mut clash = error(new.span, SymbolClash { symbol: name.to_owned() });
            clash.note(old.span, "this has the same symbol");
            return Err(clash);
        }
        if new.state == State::Defined {
            self.supersede(old.global, new.global);
            self.by_name.borrow_mut().insert(name.to_owned(), new);
        } else {
            self.superseded.borrow_mut().push((new.global, old.global));
        }
        Ok(())
    }
}

impl<'ctx> Generator<'_, 'ctx> {
    pub fn declare_roots(&self) -> Result<()> {
        for (id, variable) in self.unit.variables.iter() {
            if variable.is_root() && self.unit.types.opaque(variable.ty.id) != Some(Opaque::Sampler)
            {
                self.variable(id)?;
            }
        }
        for (id, _) in self.unit.functions.iter().filter(|(_, function)| function.is_root()) {
            self.function_address(id)?;
        }
        self.unit.aliases.iter().try_for_each(|alias| self.global(alias.target).map(drop))
    }

    pub fn finish_symbols(&self) -> Result<()> {
        self.keep_used_symbols()?;
        let launched = self.symbols.block_kernels.take().into_values().flatten();
        self.list_symbols("llvm.used", launched.map(GlobalValue::as_pointer_value).collect());
        self.define_aliases()?;
        for (old, new) in self.symbols.superseded.take() {
            build::replace_global(old, new);
        }
        Ok(())
    }

    /// Lists what is marked `used`, so that the optimizer keeps it.
    fn keep_used_symbols(&self) -> Result<()> {
        let mut used = Vec::new();
        for (&id, global) in self.symbols.variables.borrow().iter() {
            let storage = self.unit.variables[id].static_storage();
            if storage.is_some_and(|storage| storage.is_defined && storage.symbol.is_used) {
                used.push(global.as_pointer_value());
            }
        }
        for (id, function) in self.unit.functions.iter() {
            if function.is_root() && function.symbol.is_used {
                used.push(self.function_address(id)?);
            }
        }
        self.list_symbols("llvm.compiler.used", used);
        Ok(())
    }

    fn list_symbols(&self, name: &str, mut used: Vec<PointerValue<'ctx>>) {
        if used.is_empty() {
            return;
        }
        used.sort_by(|a, b| a.get_name().cmp(b.get_name()));
        let flat = self.types.pointer(AddressSpace::Generic);
        let used: Vec<_> = used.into_iter().map(|symbol| symbol.const_cast(flat)).collect();
        let list = flat.const_array(&used);
        let global = self.add_global(list.get_type().into(), AddressSpace::Global, name);
        global.set_initializer(&list);
        global.set_linkage(IrLinkage::Appending);
        global.set_section(Some("llvm.metadata"));
    }

    fn set_linkage(
        &self,
        global: GlobalValue<'ctx>,
        linkage: Linkage,
        symbol: &SymbolAttributes,
        state: State,
    ) {
        let linkage = match (linkage, state) {
            (_, State::Declared) if symbol.is_weak => IrLinkage::ExternalWeak,
            (_, State::Declared) => IrLinkage::External,
            (Linkage::Internal, _) => IrLinkage::Internal,
            _ if symbol.is_weak => IrLinkage::WeakAny,
            (Linkage::External, _) => IrLinkage::External,
            (Linkage::InlineOnly, _) => IrLinkage::AvailableExternally,
        };
        global.set_linkage(linkage);
        let is_function = global.get_value_type().is_function_type();
        if is_function && (linkage, state) == (IrLinkage::External, State::Defined) {
            build::set_dso_local(global);
        }
        match symbol.visibility.filter(|_| linkage != IrLinkage::Internal) {
            Some(Visibility::Hidden) => global.set_visibility(GlobalVisibility::Hidden),
            Some(Visibility::Protected) => global.set_visibility(GlobalVisibility::Protected),
            Some(Visibility::Default) | None => {}
        }
        if let Some(section) = symbol.section {
            global.set_section(Some(self.unit.names.name(section)));
        }
    }
}
