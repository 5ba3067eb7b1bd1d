//! Short ways to report, and the wording of names and types.

use amdcc_diagnostics::{Diagnostic, Message, Span};
use amdcc_syntax::Symbol;

use super::messages::ShownType;
use super::{Checked, Checker, messages};
use crate::tree::ExprId;
use crate::types::{Opaque, QualType, TypeId};

impl Checker<'_> {
    pub(super) fn report(&mut self, span: Span, message: impl Message) -> &mut Diagnostic {
        self.diagnostics.report(span, message)
    }

    pub(super) fn fail<T>(&mut self, span: Span, message: impl Message) -> Checked<T> {
        Err(self.diagnostics.error(span, message))
    }

    pub(super) fn fail_with_note<T>(
        &mut self,
        span: Span,
        message: impl Message,
        place: Span,
        note: &str,
    ) -> Checked<T> {
        Err(self.report(span, message).note(place, note).reported())
    }

    /// Reports a misuse of values of the types `involved`. If one is a buffer resource, the error
    /// goes on to explain that type.
    pub(super) fn report_misuse(
        &mut self,
        span: Span,
        message: impl Message,
        involved: &[TypeId],
    ) -> &mut Diagnostic {
        if involved.iter().any(|&ty| self.is_resource(ty)) {
            self.report(span, messages::OpaqueResource { problem: message.text() })
        } else {
            self.report(span, message)
        }
    }

    pub(super) fn misuse<T>(
        &mut self,
        span: Span,
        message: impl Message,
        involved: &[TypeId],
    ) -> Checked<T> {
        Err(self.report_misuse(span, message, involved).reported())
    }

    pub(super) fn is_resource(&self, ty: TypeId) -> bool {
        self.types().opaque(ty) == Some(Opaque::BufferResource)
    }

    pub(super) fn name(&self, symbol: Symbol) -> String {
        self.unit.names.name(symbol).to_owned()
    }

    /// A type in backticks, followed by what its typedefs stand for.
    pub(super) fn show(&self, ty: impl Into<QualType>) -> ShownType {
        let ty = ty.into();
        let written = self.unit.spell(ty).to_string();
        let meant = self.unit.spell(ty.with_type(self.types().canonical(ty.id))).to_string();
        ShownType(if written == meant || self.is_resource(ty.id) {
            format!("`{written}`")
        } else {
            format!("`{written}` (`{meant}`)")
        })
    }

    pub(super) fn show_type_of(&self, expr: ExprId) -> ShownType {
        self.show(self.type_of(expr))
    }
}

/// "1 lane" or "2 lanes".
pub(super) fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
