//! Calls of LLVM's intrinsics, by their names without type suffixes.

use inkwell::intrinsics::Intrinsic;
use inkwell::values::{AnyValueEnum, CallSiteValue, FunctionValue, OperandBundle};

use super::Body;
use crate::builder::built;
use crate::{IrType, IrValue};

impl<'ctx> Body<'_, 'ctx> {
    /// An intrinsic that is overloaded on the type of its first operand.
    pub(super) fn apply(&self, name: &str, operands: &[IrValue<'ctx>]) -> IrValue<'ctx> {
        self.result_of(name, &[operands[0].get_type()], operands)
    }

    pub(super) fn result_of(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        operands: &[IrValue<'ctx>],
    ) -> IrValue<'ctx> {
        self.intrinsic(name, overloads, operands).expect("the intrinsic has a result")
    }

    /// `overloads` are the types that the suffixes of its name stand for.
    pub(super) fn intrinsic(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        arguments: &[IrValue<'ctx>],
    ) -> Option<IrValue<'ctx>> {
        self.intrinsic_call(name, overloads, arguments).try_as_basic_value().basic()
    }

    pub(super) fn intrinsic_call(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        arguments: &[IrValue<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let function = self.intrinsic_declaration(name, overloads);
        self.builder.call(
            function.get_type(),
            function.as_global_value().as_pointer_value(),
            arguments,
        )
    }

    pub(super) fn intrinsic_declaration(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
    ) -> FunctionValue<'ctx> {
        let found =
            Intrinsic::find(name).and_then(|it| it.get_declaration(&self.shared.module, overloads));
        found.expect("LLVM 22 has every intrinsic that the tables and this crate name")
    }

    /// `operands` are a pointer, its alignment, and perhaps an offset.
    pub(super) fn assume_alignment(&self, operands: &[AnyValueEnum<'ctx>]) {
        built(self.builder.at_end().build_direct_call_with_operand_bundles(
            self.intrinsic_declaration("llvm.assume", &[]),
            &[self.flag(true).into()],
            &[OperandBundle::create("align", operands)],
            "",
        ));
    }
}
