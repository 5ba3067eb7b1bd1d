//! Operations on pointers, and how two pointers find a common type.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::binary::Site;
use crate::check::{Checked, Checker, messages};
use crate::tree::{CompareOp, Conversion, Direction, ExprId, ExprKind};
use crate::types::{AddressSpace, QualType, Type, TypeId};

/// Two operands that meet in a comparison or in `?:`, at least one of them a pointer.
pub(super) enum PointerPair {
    /// One was a null pointer constant, and now has the other's type.
    WithNull(ExprId, ExprId),
    /// One was an integer, and has been converted to the other's type.
    WithInteger { operands: (ExprId, ExprId), pointer: TypeId, integer: TypeId },
    /// What each points to.
    Pointers(QualType, QualType),
}

impl Checker<'_> {
    pub(super) fn dereference(&mut self, pointer: ExprId, span: Span) -> Checked<ExprId> {
        let pointee = self.reachable_pointee(pointer, span)?;
        Ok(self.place(ExprKind::Dereference(pointer), pointee, span))
    }

    pub(super) fn subscript(
        &mut self,
        base: ast::ExprId,
        index: ast::ExprId,
        span: Span,
    ) -> Checked<ExprId> {
        let (base, index) = (self.expr(base), self.value(index));
        let (base, index) = (base?, index?);
        if let Some(vector) = self.types().vector(self.type_of(base)) {
            self.require_integer(index, "an index")?;
            return Ok(self.part_of(
                base,
                ExprKind::Lane { vector: base, index },
                vector.element.into(),
                span,
            ));
        }
        let base = self.value_of(base)?;
        let is_pointer = |operand| self.types().is_pointer(self.type_of(operand));
        let (pointer, index) = match (is_pointer(base), is_pointer(index)) {
            (true, _) => (base, index),
            (false, true) => (index, base),
            (false, false) => return self.invalid_operand("[]", base, self.span_of(base)),
        };
        self.require_integer(index, "an index")?;
        let element = self.steppable_pointee(pointer, span)?;
        if self.types().signature(element.id).is_some() {
            return self.invalid_operand("[]", pointer, span);
        }
        let place = self.place(ExprKind::Element { pointer, index }, element, span);
        self.warn_of_index(place);
        Ok(place)
    }

    pub(super) fn pointer_offset(
        &mut self,
        pointer: ExprId,
        direction: Direction,
        index: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        self.steppable_pointee(pointer, site.operator)?;
        Ok(self.add(
            ExprKind::PointerOffset { pointer, direction, index },
            self.type_of(pointer),
            site.whole,
        ))
    }

    pub(super) fn pointer_difference(
        &mut self,
        a: ExprId,
        b: ExprId,
        site: Site,
    ) -> Checked<ExprId> {
        let (first, second) = (self.steppable_pointee(a, site.operator)?, self.pointee_of(b));
        if !self.types().compatible(first.id, second.id) {
            return self.invalid_operands("-", a, b, site.operator);
        }
        let (a, b) = self.in_common_space(a, b, first, site.operator)?;
        Ok(self.add(ExprKind::PointerDifference(a, b), TypeId::PTRDIFF, site.whole))
    }

    pub(in crate::check) fn pointee_of(&self, pointer: ExprId) -> QualType {
        self.types().pointee(self.type_of(pointer)).unwrap_or(TypeId::VOID.into())
    }

    /// A pointer into address space 8 is a descriptor. LLVM crashes if it is used as an address.
    fn reachable_pointee(&mut self, pointer: ExprId, span: Span) -> Checked<QualType> {
        match self.pointee_of(pointer) {
            QualType { space: AddressSpace::BUFFER_RESOURCE, .. } => {
                self.fail(span, messages::ResourcePointerUsed)
            }
            QualType { space: AddressSpace::REGION, .. } => {
                self.fail(span, messages::RegionPointerUsed)
            }
            pointee => Ok(pointee),
        }
    }

    /// GNU C steps through void and functions by bytes.
    fn steppable_pointee(&mut self, pointer: ExprId, span: Span) -> Checked<QualType> {
        let pointee = self.reachable_pointee(pointer, span)?;
        let types = self.types();
        if !matches!(types.kind(pointee.id), Type::Void | Type::Function(_))
            && !types.is_variable_array(pointee.id)
        {
            self.complete(pointee.id, "pointer arithmetic", span)?;
        }
        Ok(pointee)
    }

    pub(super) fn pointer_pair(&mut self, a: ExprId, b: ExprId) -> Option<PointerPair> {
        let (types, left, right) = (self.types(), self.type_of(a), self.type_of(b));
        Some(match (types.pointee(left), types.pointee(right)) {
            (Some(_), _) if self.is_null_constant(b) => {
                PointerPair::WithNull(a, self.zero_after(b, left))
            }
            (_, Some(_)) if self.is_null_constant(a) => {
                PointerPair::WithNull(self.zero_after(a, right), b)
            }
            (Some(first), Some(second)) => PointerPair::Pointers(first, second),
            (Some(_), None) if types.is_integer(right) => {
                let operands = (a, self.converted(Conversion::IntegerToPointer, b, left));
                PointerPair::WithInteger { operands, pointer: left, integer: right }
            }
            (None, Some(_)) if types.is_integer(left) => {
                let operands = (self.converted(Conversion::IntegerToPointer, a, right), b);
                PointerPair::WithInteger { operands, pointer: right, integer: left }
            }
            _ => return None,
        })
    }

    pub(super) fn compared_pointers(
        &mut self,
        op: CompareOp,
        a: ExprId,
        b: ExprId,
        at: Span,
    ) -> Checked<(ExprId, ExprId)> {
        match self.pointer_pair(a, b) {
            Some(PointerPair::WithNull(a, b)) => Ok((a, b)),
            Some(PointerPair::WithInteger { operands, pointer, integer }) => {
                let (pointer, integer) = (self.show(pointer), self.show(integer));
                self.report(at, messages::ComparesPointerWithInteger { pointer, integer });
                Ok(operands)
            }
            Some(PointerPair::Pointers(first, second)) => {
                let operands = self.in_common_space(a, b, first, at)?;
                let has_void = self.types().is_void(first.id) || self.types().is_void(second.id);
                if !(has_void && op.is_equality() || self.types().compatible(first.id, second.id)) {
                    let (left, right) = (self.show_type_of(a), self.show_type_of(b));
                    self.report(at, messages::ComparesDistinctPointers { left, right });
                }
                Ok(operands)
            }
            None => self.invalid_operands(op.spelling(), a, b, at),
        }
    }

    /// Converts two pointers to `pointee` in whichever of their address spaces encloses the other.
    pub(super) fn in_common_space(
        &mut self,
        a: ExprId,
        b: ExprId,
        pointee: QualType,
        at: Span,
    ) -> Checked<(ExprId, ExprId)> {
        let (first, second) = (self.pointee_of(a).space, self.pointee_of(b).space);
        if !first.overlaps(second) {
            return self.fail(at, messages::DisjointAddressSpaces { first, second });
        }
        let common = self.unit.types.pointer_to(pointee.in_space(if first.encloses(second) {
            first
        } else {
            second
        }));
        Ok((self.as_pointer(a, common), self.as_pointer(b, common)))
    }

    pub(in crate::check) fn as_pointer(&mut self, pointer: ExprId, to: TypeId) -> ExprId {
        if self.types().same(self.type_of(pointer), to) {
            pointer
        } else {
            self.converted(Conversion::Pointer, pointer, to)
        }
    }
}
