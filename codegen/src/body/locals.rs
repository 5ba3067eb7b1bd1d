//! Automatic variables, temporaries and variable-length arrays.

use amdcc_sema::tree::{Storage, VariableId};
use amdcc_sema::types::{AddressSpace, Length, TypeId};
use inkwell::values::IntValue;

use super::Body;
use super::memory::Address;
use crate::builder::{built, set_alignment};
use crate::{Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn variable(&mut self, id: VariableId) -> Result<Address<'ctx>> {
        let variable = &self.unit.variables[id];
        if let Storage::Static(_) = variable.storage {
            let pointer = self.shared.variable(id)?.as_pointer_value();
            return Ok(
                Address::new(pointer, self.shared.alignment(variable)).qualified(variable.ty)
            );
        }
        Ok(self.local(id))
    }

    /// A slot is made on first use, since a jump may have bypassed the declaration.
    pub(super) fn local(&mut self, id: VariableId) -> Address<'ctx> {
        if let Some(&known) = self.locals.get(&id) {
            return known;
        }
        let variable = &self.unit.variables[id];
        let align = self.shared.alignment(variable);
        let slot = self.builder.slot(self.types.memory(variable.ty.id), align);
        // As in clang, a parameter's own name goes to the value that arrives.
        match (variable.name.map(|name| self.unit.names.name(name)), &variable.storage) {
            (Some(name), Storage::Parameter) => slot.set_name(&format!("{name}.addr")),
            (Some(name), _) => slot.set_name(name),
            (None, _) => {}
        }
        if let Some(((debugging, scopes), alloca)) = self.debugging().zip(slot.as_instruction()) {
            debugging.location(scopes, variable.span).locate(alloca);
        }
        *self.locals.entry(id).or_insert(Address::new(slot, align).qualified(variable.ty))
    }

    /// `position` counts parameters from 1.
    pub(super) fn describe_local(&mut self, id: VariableId, position: Option<u32>) {
        let place = (self.local(id).pointer, self.builder.block());
        if let Some((debugging, scopes)) = self.debugging() {
            debugging.describe_local(scopes, &self.unit.variables[id], position, place);
        }
    }

    pub(super) fn declare(&mut self, id: VariableId) -> Result<()> {
        let ty = self.unit.variables[id].ty.id;
        if self.unit.types.is_variable_array(ty) {
            self.allocate_variable_array(id)?;
        } else if self.types.is_aggregate(ty) {
            // Scalars end up in registers, where lifetime markers would only cost time.
            let slot = self.local(id).pointer;
            self.start_lifetime(slot);
        }
        self.describe_local(id, None);
        self.with_cleanups(|this| this.initialize_local(id))?;
        if let Some(call) = self.unit.variables[id].cleanup {
            self.call_on_exit(call);
        }
        Ok(())
    }

    pub(super) fn initialize_local(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.unit.variables[id];
        let address = self.local(id);
        variable.initializer.map_or(Ok(()), |value| self.initialize(address, variable.ty.id, value))
    }

    /// Lives at least to the end of the full expression.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Address<'ctx> {
        let align = self.unit.types.align(ty);
        let slot = self.builder.slot(self.types.memory(ty), align);
        self.start_lifetime(slot);
        Address::new(slot, align)
    }

    fn allocate_variable_array(&mut self, id: VariableId) -> Result<()> {
        let variable = &self.unit.variables[id];
        let (count, element) = self.run_time_extent(variable.ty.id)?;
        let stack = self.types.pointer(AddressSpace::Private).into();
        let saved = self.result_of("llvm.stacksave", &[stack], &[]);
        self.restore_stack_on_exit(saved.into_pointer_value());

        let align = self.shared.alignment(variable);
        let array =
            built(self.builder.at_end().build_array_alloca(self.types.memory(element), count, ""));
        set_alignment(array.as_instruction(), align);
        self.locals.insert(id, Address::new(array, align).qualified(variable.ty));
        Ok(())
    }

    /// A variable-length array as a count of its outermost elements of fixed size.
    pub(super) fn run_time_extent(&mut self, mut ty: TypeId) -> Result<(IntValue<'ctx>, TypeId)> {
        let mut count = None;
        while let Some((element, length)) = self.unit.types.array(ty)
            && self.unit.types.is_variable_array(ty)
        {
            let length = match length {
                Length::Fixed(length) => self.index(length),
                Length::Variable(variable) => {
                    let address = self.variable(variable)?;
                    self.read(address, TypeId::SIZE).into_int_value()
                }
                Length::Unknown => return Err(unexpected(self.span, "a complete array")),
            };
            count = Some(count.map_or(length, |count| self.multiply_sizes(count, length)));
            ty = element;
        }
        Ok((count.unwrap_or_else(|| self.index(1)), ty))
    }

    pub(super) fn run_time_size(&mut self, ty: TypeId) -> Result<IntValue<'ctx>> {
        let (count, element) = self.run_time_extent(ty)?;
        Ok(self.multiply_sizes(count, self.index(self.types.stride(self.types.memory(element)))))
    }

    fn multiply_sizes(&self, left: IntValue<'ctx>, right: IntValue<'ctx>) -> IntValue<'ctx> {
        built(self.builder.at_end().build_int_nuw_mul(left, right, ""))
    }
}
