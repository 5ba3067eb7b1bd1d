//! Calls of functions.

use std::rc::Rc;

use amdcc_sema::tree::{Callee, ExprId, FunctionFlags, FunctionId};
use amdcc_sema::types::{Arity, Signature, TypeId};
use inkwell::attributes::AttributeLoc;
use inkwell::values::{CallSiteValue, PointerValue};

use super::memory::Address;
use super::{Body, Operand};
use crate::abi::{Abi, Convention, Pass};
use crate::{IrValue, Result, unexpected};

/// A call whose arguments have been evaluated.
struct Prepared<'ctx> {
    abi: Rc<Abi<'ctx>>,
    values: Vec<IrValue<'ctx>>,
    /// Where an aggregate result goes.
    result: Option<Address<'ctx>>,
}

impl<'ctx> Body<'_, 'ctx> {
    /// An aggregate result may be made right in `destination`.
    pub(super) fn call(
        &mut self,
        call: ExprId,
        callee: Callee,
        arguments: &[ExprId],
        destination: Option<Address<'ctx>>,
    ) -> Result<Operand<'ctx>> {
        match callee {
            Callee::Builtin(builtin) => self.builtin(call, builtin, arguments),
            Callee::Function(function) => {
                let row = self.unit.functions[function].library;
                match row.and_then(|row| row.expansion(self.target)) {
                    Some(expansion) => self.expand(expansion, arguments, self.type_of(call)),
                    None => self.call_function(function, arguments, destination),
                }
            }
            Callee::Pointer(pointer) => {
                let target = self.scalar(pointer)?.into_pointer_value();
                let prepared =
                    self.prepare(self.pointee_type(pointer)?.id, arguments, destination)?;
                let site = self.call_with_attributes(&prepared, target, FunctionFlags::empty());
                Ok(self.take_result(&prepared, site))
            }
        }
    }

    fn call_function(
        &mut self,
        id: FunctionId,
        arguments: &[ExprId],
        destination: Option<Address<'ctx>>,
    ) -> Result<Operand<'ctx>> {
        let function = &self.unit.functions[id];
        let mut prepared = self.prepare(function.ty, arguments, destination)?;
        let site = match self.shared.intrinsic_name(function) {
            Some(name) => self.call_labelled_intrinsic(name, &mut prepared, arguments)?,
            None => {
                let target = self.shared.function(id, Convention::Device)?;
                self.call_with_attributes(
                    &prepared,
                    target.as_global_value().as_pointer_value(),
                    function.flags,
                )
            }
        };
        if self.flags.contains(FunctionFlags::FLATTEN)
            && !function.flags.contains(FunctionFlags::NO_INLINE)
        {
            site.add_attribute(
                AttributeLoc::Function,
                self.shared.context.flag_attribute("alwaysinline"),
            );
        }
        let result = self.take_result(&prepared, site);
        if function.flags.contains(FunctionFlags::NO_RETURN) {
            self.builder.unreachable();
        }
        Ok(result)
    }

    fn prepare(
        &mut self,
        function: TypeId,
        arguments: &[ExprId],
        destination: Option<Address<'ctx>>,
    ) -> Result<Prepared<'ctx>> {
        let abi = self
            .abi_of_call(function, arguments)
            .ok_or_else(|| unexpected(self.span, "a function"))?;
        let is_aggregate = self.types.is_aggregate(abi.result.ty);
        let result =
            is_aggregate.then(|| destination.unwrap_or_else(|| self.temporary(abi.result.ty)));
        let mut values = Vec::with_capacity(arguments.len() + 1);
        if let (Pass::Indirect(_), Some(result)) = (abi.result.pass, result) {
            values.push(result.pointer.into());
        }
        for (&argument, &expr) in abi.arguments.iter().zip(arguments) {
            self.send(argument, expr, &mut values)?;
        }
        Ok(Prepared { abi, values, result })
    }

    /// Where no prototype was in sight, the arguments' own types count.
    fn abi_of_call(&self, function: TypeId, arguments: &[ExprId]) -> Option<Rc<Abi<'ctx>>> {
        let types = &self.unit.types;
        let declared = types.signature(function)?;
        let given = || arguments.iter().map(|&argument| self.type_of(argument));
        let named = declared.parameters.len();
        let agrees = arguments.len() >= named
            && given()
                .zip(&declared.parameters)
                .all(|(a, &b)| self.types.value(a) == self.types.value(b));
        if agrees && arguments.len() == named {
            return self.shared.abi(function, Convention::Device);
        }
        Some(Rc::new(if agrees && declared.arity == Arity::Variadic {
            self.shared.classify(
                declared,
                &given().skip(named).collect::<Vec<_>>(),
                Convention::Device,
            )
        } else {
            let assumed = Signature {
                result: declared.result,
                parameters: given().collect(),
                arity: Arity::Fixed,
            };
            self.shared.classify(&assumed, &[], Convention::Device)
        }))
    }

    fn call_with_attributes(
        &self,
        Prepared { abi, values, .. }: &Prepared<'ctx>,
        target: PointerValue<'ctx>,
        flags: FunctionFlags,
    ) -> CallSiteValue<'ctx> {
        let site = self.builder.call(abi.ty, target, values);
        for attribute in self.shared.call_attributes(flags, abi) {
            site.add_attribute(AttributeLoc::Function, attribute);
        }
        if !flags.contains(FunctionFlags::RUNTIME) {
            abi.attributes.iter().for_each(|&(place, it)| site.add_attribute(place, it));
        }
        site
    }

    fn call_labelled_intrinsic(
        &self,
        name: &str,
        Prepared { abi, values, .. }: &mut Prepared<'ctx>,
        arguments: &[ExprId],
    ) -> Result<CallSiteValue<'ctx>> {
        // An immediate operand may be any constant expression.
        for (argument, &expr) in abi.arguments.iter().zip(arguments) {
            if self.unit.types.is_arithmetic(argument.ty)
                && let Some(value) = self.unit.evaluate(expr)
            {
                values[argument.position as usize] = self.scalar_constant(argument.ty, &value)?;
            }
        }
        let target =
            self.shared.labelled_intrinsic(name, abi.ty, values, self.function, self.span)?;
        Ok(self.builder.call(abi.ty, target.as_global_value().as_pointer_value(), values))
    }

    fn take_result(
        &mut self,
        prepared: &Prepared<'ctx>,
        site: CallSiteValue<'ctx>,
    ) -> Operand<'ctx> {
        match (prepared.result, site.try_as_basic_value().basic()) {
            (None, None) => Operand::Void,
            (None, Some(value)) => Operand::Scalar(value),
            (Some(address), None) => Operand::Aggregate(address),
            (Some(address), Some(value)) => {
                self.store_coerced(address, prepared.abi.result.ty, value);
                Operand::Aggregate(address)
            }
        }
    }
}
