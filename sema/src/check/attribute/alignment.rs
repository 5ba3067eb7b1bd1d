//! `aligned`, and `_Alignas` with its constraints (C17 6.7.5).

use amdcc_syntax::ast::{self, Measure, TypeOrExpr};

use super::Attributes;
use crate::check::{Checked, Checker, messages};
use crate::types::{Align, TypeId};

/// What `aligned` alone asks for: the alignment of the widest type.
const BIGGEST_ALIGNMENT: u64 = 16;

impl Checker<'_> {
    pub(super) fn gnu_alignment(&mut self, attribute: &ast::Attribute) -> Checked<Align> {
        match self.alignas(attribute)? {
            Some(align) => Ok(align),
            None => self.bad_argument(attribute, "a power of two"),
        }
    }

    /// `None` for `_Alignas(0)`, which asks for nothing.
    pub(super) fn alignas(&mut self, attribute: &ast::Attribute) -> Checked<Option<Align>> {
        let bytes = match &attribute.arguments[..] {
            [] => BIGGEST_ALIGNMENT,
            [operand @ TypeOrExpr::Type(name)] => {
                let alignof = self.measure(Measure::Alignof, operand, name.span)?;
                self.unit.evaluate_integer(alignof).expect("an alignment is constant") as u64
            }
            _ => self.integer_argument(attribute)?.into(),
        };
        match Align::new(bytes) {
            None if bytes != 0 => self.bad_argument(attribute, "a power of two"),
            align => Ok(align),
        }
    }

    /// Reports `_Alignas` on `what`, which cannot have it.
    pub(in crate::check) fn refuse_alignas(&mut self, attributes: &Attributes, what: &'static str) {
        if let Some(span) = attributes.alignas {
            self.report(span, messages::MisplacedAlignas { what });
        }
    }

    /// As in clang, a type name may have `_Alignas` anywhere but first, to no effect.
    pub(in crate::check) fn ignore_alignas(
        &mut self,
        attributes: &Attributes,
        name: &ast::TypeName,
    ) {
        match attributes.alignas {
            Some(span) if span.start == name.span.start => {
                self.refuse_alignas(attributes, "a type name")
            }
            Some(span) => _ = self.report(span, messages::AlignasIgnored),
            None => {}
        }
    }

    /// Unlike `aligned`, `_Alignas` cannot ask for less than a complete type has.
    pub(in crate::check) fn check_alignas(&mut self, attributes: &Attributes, ty: TypeId) {
        let natural = self.types().align(ty);
        if let Some((span, asked)) = attributes.alignas.zip(attributes.align)
            && asked < natural
            && !self.types().lacks_length(ty)
        {
            self.report(
                span,
                messages::AlignasTooLow { ty: self.show(ty), bytes: natural.bytes() },
            );
        }
    }
}
