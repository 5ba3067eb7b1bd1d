//! Designators (C17 6.7.9p6), with GNU's ranges.

use super::Cursor;
use crate::check::{Checked, Checker, messages};
use crate::types::{Layout, Length, Type, TypeId};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Designator};

/// The most elements that `[first ... last]` may set.
const MAX_RANGE: u64 = 1 << 20;

impl Checker<'_> {
    /// Follows one designator, to a range of positions and their type.
    pub(super) fn designated(
        &mut self,
        ty: TypeId,
        cursor: &mut Cursor,
    ) -> Checked<(u64, u64, TypeId)> {
        let (designator, rest) = (cursor.designators[0], &cursor.designators[1..]);
        let (first, last, element, length) = match (designator, self.types().kind(ty)) {
            (Designator::Field(name), Type::Record(_)) => {
                let (index, field) = self.field_leading_to(ty, name)?;
                // An anonymous member has yet to look the name up itself.
                if field.name.is_some() {
                    cursor.designators = rest;
                }
                return Ok((index.0.into(), index.0.into(), field.ty.id));
            }
            (Designator::Index(index), &Type::Array(element, length)) => {
                (index, None, element, length)
            }
            (Designator::Range(first, last), &Type::Array(element, length)) => {
                (first, Some(last), element, length)
            }
            _ => {
                return self.fail(
                    self.designator_span(designator),
                    messages::WrongDesignator { ty: self.show(ty) },
                );
            }
        };
        cursor.designators = rest;
        let first = self.designated_index(first, length)?;
        let last = last.map_or(Ok(first), |last| self.designated_index(last, length))?;
        if last.checked_sub(first).is_none_or(|others| others >= MAX_RANGE) {
            return self.fail(
                self.designator_span(designator),
                messages::DesignatorRange { limit: MAX_RANGE },
            );
        }
        Ok((first, last, element))
    }

    fn designated_index(&mut self, index: ast::ExprId, length: Length) -> Checked<u64> {
        let value = self.folded_integer(index, "a designator")?;
        let length = if let Length::Fixed(length) = length { length } else { Layout::MAX_SIZE };
        match u64::try_from(value) {
            Ok(position) if position < length => Ok(position),
            _ => self.fail(self.ast.exprs[index].span, messages::DesignatorPastEnd { value }),
        }
    }

    pub(super) fn designator_span(&self, designator: Designator) -> Span {
        match designator {
            Designator::Field(name) => name.span,
            Designator::Index(first) | Designator::Range(first, _) => self.ast.exprs[first].span,
        }
    }
}
