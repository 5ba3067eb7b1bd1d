//! `asm` statements.

use amdcc_llvm::build::{Access, MemoryEffects};
use amdcc_sema::tree::{Assembly, AssemblyId, ExprId};
use inkwell::attributes::AttributeLoc;
use inkwell::types::{BasicType, FunctionType};
use inkwell::values::CallSiteValue;

use super::{Body, Operand};
use crate::{IrType, IrValue, Result, unexpected};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn assembly(&mut self, id: AssemblyId) -> Result<()> {
        let assembly = &self.unit.assemblies[id];
        let places = assembly
            .outputs
            .iter()
            .map(|output| Ok((self.place(output.expr)?, self.type_of(output.expr))));
        let places = places.collect::<Result<Vec<_>>>()?;
        let inputs = assembly.inputs.iter().map(|input| self.assembly_input(input.expr));
        let mut inputs = inputs.collect::<Result<Vec<_>>>()?;
        for (place, ty) in assembly.updated.iter().map(|&output| &places[output]) {
            let Operand::Scalar(value) = self.load(place, *ty)? else {
                return Err(unexpected(self.span, "a scalar or a vector"));
            };
            inputs.push(value);
        }

        let results: Vec<_> = places.iter().map(|&(_, ty)| self.types.value(ty)).collect();
        let call = self.call_assembly(id, self.assembly_type(&results, &inputs), &inputs);
        if let Some(result) = call.try_as_basic_value().basic() {
            for (index, (place, ty)) in (0..).zip(&places) {
                let value = if places.len() == 1 {
                    result
                } else {
                    self.builder.extract_field(result, index)
                };
                self.store(place, *ty, Operand::Scalar(value))?;
            }
        }
        Ok(())
    }

    /// An immediate must be a constant even without the optimizer.
    fn assembly_input(&mut self, input: ExprId) -> Result<IrValue<'ctx>> {
        let ty = self.type_of(input);
        match self.unit.evaluate(input).filter(|_| self.unit.types.is_arithmetic(ty)) {
            Some(value) => self.scalar_constant(ty, &value),
            None => self.scalar(input),
        }
    }

    fn assembly_type(
        &self,
        results: &[IrType<'ctx>],
        inputs: &[IrValue<'ctx>],
    ) -> FunctionType<'ctx> {
        let parameters: Vec<_> = inputs.iter().map(|input| input.get_type().into()).collect();
        match results {
            [] => self.shared.context.void_type().fn_type(&parameters, false),
            [only] => only.fn_type(&parameters, false),
            several => self.shared.context.struct_type(several, false).fn_type(&parameters, false),
        }
    }

    fn call_assembly(
        &self,
        id: AssemblyId,
        ty: FunctionType<'ctx>,
        inputs: &[IrValue<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let (context, assembly) = (self.shared.context, &self.unit.assemblies[id]);
        let text = self.shared.assembly_text(id);
        let code = context.create_inline_asm(
            ty,
            text,
            constraints(assembly),
            assembly.is_volatile,
            false,
            None,
            false,
        );
        let call = self.builder.call(ty, code, inputs);
        for name in ["convergent", "nounwind"] {
            call.add_attribute(AttributeLoc::Function, context.flag_attribute(name));
        }
        if !assembly.is_volatile && !assembly.clobbers.iter().any(|name| name == "memory") {
            call.add_attribute(
                AttributeLoc::Function,
                context.memory_attribute(MemoryEffects::all(Access::None)),
            );
        }
        if let Some(mark) = self.shared.assembly_mark(id) {
            self.annotate(
                self.builder.last_instruction(),
                "srcloc",
                self.shared.integer_node([mark]),
            );
        }
        call
    }
}

fn constraints(assembly: &Assembly) -> String {
    let operands = assembly.outputs.iter().chain(&assembly.inputs);
    let list = (operands.map(|operand| operand.constraint.clone()))
        .chain(assembly.updated.iter().map(usize::to_string))
        .chain(assembly.clobbers.iter().map(|name| format!("~{{{name}}}")));
    list.collect::<Vec<_>>().join(",")
}
