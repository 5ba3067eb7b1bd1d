//! Functions whose `asm` label names an LLVM intrinsic.
//!
//! Only LLVM knows what each intrinsic takes. So each such call is first made in a module of its
//! own and shown to the verifier, whose objection can then be reported at the call.

use amdcc_builtins::is_intrinsic;
use amdcc_diagnostics::Span;
use amdcc_sema::tree::Function;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::FunctionType;
use inkwell::values::{BasicValue, FunctionValue};

use crate::messages::{ForeignIntrinsic, IntrinsicMisused};
use crate::module::Generator;
use crate::{IrValue, Result, error};

impl<'a, 'ctx> Generator<'a, 'ctx> {
    pub fn intrinsic_name(&self, function: &Function) -> Option<&'a str> {
        let label = self.unit.names.name(function.symbol.asm_label?);
        Intrinsic::find(label).map(|_| label)
    }

    /// The intrinsic `name`, if `caller` may call it as a `ty` with these arguments.
    pub fn labelled_intrinsic(
        &self,
        name: &str,
        ty: FunctionType<'ctx>,
        arguments: &[IrValue<'ctx>],
        caller: FunctionValue<'ctx>,
        span: Span,
    ) -> Result<FunctionValue<'ctx>> {
        if !is_intrinsic(name) {
            return Err(error(span, ForeignIntrinsic { name: name.to_owned() }));
        }
        match self.objection(name, ty, arguments, caller) {
            None => Ok(self.runtime_function(name, ty)),
            Some(reason) => Err(error(span, IntrinsicMisused { name: name.to_owned(), reason })),
        }
    }

    fn objection(
        &self,
        name: &str,
        ty: FunctionType<'ctx>,
        arguments: &[IrValue<'ctx>],
        caller: FunctionValue<'ctx>,
    ) -> Option<String> {
        let module = self.context.create_module("");
        module.set_triple(&self.module.get_triple());
        module.set_data_layout(&self.module.get_data_layout());
        let parameters: Vec<_> =
            arguments.iter().map(|argument| argument.get_type().into()).collect();
        let trial = module.add_function(
            "trial",
            self.context.void_type().fn_type(&parameters, false),
            None,
        );
        trial.set_call_conventions(caller.get_call_conventions());

        // Numbers that are constant stay so, as the intrinsic may require it.
        let stand_ins =
            arguments.iter().zip(trial.get_param_iter()).map(|(&argument, parameter)| {
                let is_number = argument.is_int_value() || argument.is_float_value();
                if is_number && argument.is_const() { argument.into() } else { parameter.into() }
            });
        let builder = self.context.create_builder();
        builder.position_at_end(self.context.append_basic_block(trial, ""));
        let intrinsic = module.add_function(name, ty, None);
        let built = builder
            .build_call(intrinsic, &stand_ins.collect::<Vec<_>>(), "")
            .and_then(|_| builder.build_return(None));
        let report = match built {
            Ok(_) => module.verify().err()?.to_string(),
            Err(refusal) => refusal.to_string(),
        };
        report.lines().next().map(str::to_owned)
    }
}
