//! What a prototype cannot say about a target-independent builtin.

use amdcc_builtins::{Custom, Lowering};

use crate::check::{Checked, Checker, messages};
use crate::tree::{Callee, ExprId, ExprKind, Value};
use crate::types::{Arity, Signature};

impl Checker<'_> {
    /// Passes on `call`, whose arguments have their types.
    pub(super) fn check_generic_builtin(&mut self, call: ExprId) -> Checked<ExprId> {
        let ExprKind::Call(Callee::Builtin(builtin), ref arguments) = self.unit.exprs[call].kind
        else {
            return Ok(call);
        };
        let arguments = arguments.clone();
        if self.needs_library(builtin, &arguments) {
            let message = messages::NeedsLibrary {
                name: builtin.name(),
                ty: self.show_type_of(arguments[0]),
            };
            self.refuse_in_machine_code(call, message);
        }
        let Lowering::Custom(custom) = builtin.lowering() else { return Ok(call) };
        match (custom, &arguments[..]) {
            (Custom::External, _) => {
                let parameters = arguments.iter().map(|&it| self.type_of(it)).collect();
                let signature =
                    Signature { result: self.type_of(call), parameters, arity: Arity::Fixed };
                let function = self.external_function(builtin, signature, self.span_of(call));
                self.unit.exprs[call].kind = ExprKind::Call(Callee::Function(function), arguments);
                Ok(call)
            }
            (Custom::ExpectWithProbability, &[.., probability])
                if !matches!(self.unit.evaluate(probability), Some(Value::Float(0.0..=1.0))) =>
            {
                self.wrong_operand(probability, "a constant from 0 to 1")
            }
            (
                Custom::Memcpy
                | Custom::MemcpyInline
                | Custom::Memmove
                | Custom::Memset
                | Custom::MemsetInline,
                &[written, ..],
            )
            | (Custom::Sincos, &[_, written, _])
            | (
                Custom::Carry(_)
                | Custom::Frexp
                | Custom::Modf
                | Custom::Overflow(_)
                | Custom::Sincos,
                &[.., written],
            ) if self.accessed_through(written)?.space.is_constant() => {
                self.wrong_operand(written, "a pointer to memory that can be written")
            }
            _ => Ok(call),
        }
    }
}
