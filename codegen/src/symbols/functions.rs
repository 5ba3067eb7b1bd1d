//! The symbols of functions.
//!
//! A kernel cannot be called. For one that the unit calls all the same, there is a second symbol
//! with the device convention and a copy of the body.

use amdcc_sema::tree::{Function, FunctionFlags, FunctionId, Global, Linkage, SymbolAttributes};
use amdcc_sema::types::{Arity, Signature};
use inkwell::attributes::AttributeLoc;
use inkwell::types::FunctionType;
use inkwell::values::{FunctionValue, PointerValue};

use super::{Named, Pending, State};
use crate::abi::Convention;
use crate::mangle::symbol_name;
use crate::messages::IntrinsicNotCalled;
use crate::module::Generator;
use crate::{Result, error, unexpected};

pub(super) const AMDGPU_KERNEL_CONVENTION: u32 = 91;

/// Clang's prefix, so that a kernel which clang compiled can be called.
const CALLABLE_KERNEL_PREFIX: &str = "__clang_ocl_kern_imp_";

impl<'a, 'ctx> Generator<'a, 'ctx> {
    pub fn function_address(&self, id: FunctionId) -> Result<PointerValue<'ctx>> {
        Ok(self.global(Global::Function(id))?.as_pointer_value())
    }

    pub fn function(&self, id: FunctionId, convention: Convention) -> Result<FunctionValue<'ctx>> {
        if let Some(&known) = self.symbols.functions.borrow().get(&(id, convention)) {
            return Ok(known);
        }
        let function = &self.unit.functions[id];
        if let Some(name) = self.intrinsic_name(function) {
            return Err(error(function.span, IntrinsicNotCalled { name: name.to_owned() }));
        }
        let state = if self.emits_body(function) { State::Defined } else { State::Declared };
        let value = self.declare_function(function, convention, state)?;
        self.symbols.functions.borrow_mut().insert((id, convention), value);
        if state == State::Defined {
            self.symbols.pending.borrow_mut().push_back(Pending::Function(id, convention, value));
        }
        Ok(value)
    }

    /// A function that the language's run-time library supplies.
    pub fn runtime_function(&self, name: &str, ty: FunctionType<'ctx>) -> FunctionValue<'ctx> {
        self.module.get_function(name).unwrap_or_else(|| self.module.add_function(name, ty, None))
    }

    /// An inline definition is of use only to the inliner.
    fn emits_body(&self, function: &Function) -> bool {
        let may_inline =
            self.options.optimizes() || function.flags.contains(FunctionFlags::ALWAYS_INLINE);
        function.definition.is_some() && (function.linkage != Linkage::InlineOnly || may_inline)
    }

    fn declare_function(
        &self,
        function: &Function,
        convention: Convention,
        state: State,
    ) -> Result<FunctionValue<'ctx>> {
        let (Some(signature), Some(abi)) =
            (self.unit.types.signature(function.ty), self.abi(function.ty, convention))
        else {
            return Err(unexpected(function.span, "a function type"));
        };
        let ty = match (signature.arity, state) {
            (Arity::Unspecified, State::Declared) => {
                self.classify(
                    &Signature { arity: Arity::Variadic, ..signature.clone() },
                    &[],
                    convention,
                )
                .ty
            }
            _ => abi.ty,
        };
        let (name, linkage) = match symbol_name(self.unit, function) {
            name if function.is_kernel() && convention == Convention::Device => {
                (format!("{CALLABLE_KERNEL_PREFIX}{name}").into(), Linkage::Internal)
            }
            name => (name, function.linkage),
        };
        let value = self.module.add_function(&name, ty, None);
        let global = value.as_global_value();
        self.symbols.claim(&name, Named { global, state, span: function.span })?;
        let usual = self.options.function_visibility.filter(|_| convention == Convention::Device);
        let visibility = function.symbol.visibility.or(usual.filter(|_| state == State::Defined));
        self.set_linkage(
            global,
            linkage,
            &SymbolAttributes { visibility, ..function.symbol },
            state,
        );
        if convention == Convention::Kernel {
            value.set_call_conventions(AMDGPU_KERNEL_CONVENTION);
        }
        for attribute in self.declaration_attributes(function.flags, &abi) {
            value.add_attribute(AttributeLoc::Function, attribute);
        }
        if let Some(own) = &function.target {
            let features = own.target.llvm_features();
            for (key, text) in
                [("target-cpu", own.target.cpu_name()), ("target-features", &features)]
            {
                value.add_attribute(
                    AttributeLoc::Function,
                    self.context.create_string_attribute(key, text),
                );
            }
        }
        for &(place, attribute) in &abi.attributes {
            value.add_attribute(place, attribute);
        }
        Ok(value)
    }
}
