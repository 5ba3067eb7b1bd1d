//! What a prototype cannot say about a target-independent builtin.

use amdcc_builtins::{Custom, Lowering};

use crate::check::{Checked, Checker};
use crate::tree::{Callee, ExprId, ExprKind, Value};

impl Checker<'_> {
    /// The arguments of `call` have their types.
    pub(super) fn check_generic_builtin(&mut self, call: ExprId) -> Checked<()> {
        self.check_needed_library(call);
        let ExprKind::Call(Callee::Builtin(builtin), ref arguments) = self.unit.exprs[call].kind
        else {
            return Ok(());
        };
        let Lowering::Custom(custom) = builtin.lowering() else { return Ok(()) };
        match (custom, &arguments[..]) {
            (Custom::External, _) => {
                self.redirect_to_library(call, builtin);
                Ok(())
            }
            (Custom::ExpectWithProbability, &[.., probability]) => {
                match self.unit.evaluate(probability) {
                    Some(Value::Float(0.0..=1.0)) => Ok(()),
                    _ => self.wrong_operand(probability, "a constant from 0 to 1"),
                }
            }
            (
                Custom::Memcpy
                | Custom::MemcpyInline
                | Custom::Memmove
                | Custom::Memset
                | Custom::MemsetInline,
                &[written, ..],
            )
            | (
                Custom::Carry(_) | Custom::Frexp | Custom::Modf | Custom::Overflow(_),
                &[.., written],
            ) => self.require_writable(written),
            (Custom::Sincos, &[_, sine, cosine]) => {
                self.require_writable(sine)?;
                self.require_writable(cosine)
            }
            _ => Ok(()),
        }
    }
}
