//! Vectors from their lanes, in braces or in an OpenCL literal.

use crate::check::expr::Purpose;
use crate::check::report::counted;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{ExprId, ExprKind};
use crate::types::TypeId;
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{Initializer, InitializerList};

impl Checker<'_> {
    pub(super) fn braced_vector(&mut self, ty: TypeId, list: &InitializerList) -> Checked<ExprId> {
        let lane = self.types().lane(ty);
        let parts = check_all(list.entries.iter().map(|entry| {
            match (entry.designators.first(), &entry.value) {
                (Some(&designator), _) => self.fail(
                    self.designator_span(designator),
                    messages::WrongDesignator { ty: self.show(ty) },
                ),
                (None, &Initializer::Expr(expr)) => self.value(expr),
                (None, Initializer::List(inner)) => self.listed_value(lane, inner),
            }
        }))?;
        match parts[..] {
            [] => Ok(self.add(ExprKind::Zero, ty, list.span)),
            [whole] if self.types().vector(self.type_of(whole)).is_some() => {
                self.convert(whole, ty, Purpose::Initialization)
            }
            _ => self.vector_from_parts(&parts, ty, list.span),
        }
    }

    /// OpenCL takes shorter vectors among the scalars, and wants every lane given.
    pub(in crate::check) fn vector_from_parts(
        &mut self,
        parts: &[ExprId],
        ty: TypeId,
        span: Span,
    ) -> Checked<ExprId> {
        let (lane, is_opencl) = (self.types().lane(ty), self.dialect.is_opencl());

        let mut parts = check_all(parts.iter().map(|&part| {
            let to = match self.types().vector(self.type_of(part)) {
                Some(vector) if is_opencl => self.vector_of(lane, vector.lanes),
                _ => lane,
            };
            self.convert(part, to, Purpose::Initialization)
        }))?;
        let given = parts.iter().map(|&part| self.types().lane_count(self.type_of(part))).sum();
        let needed = self.types().lane_count(ty);
        if is_opencl && given != needed {
            return self.fail(
                span,
                messages::VectorLaneCount {
                    ty: self.show(ty),
                    needed: counted(needed, "lane"),
                    given,
                },
            );
        }
        if given > needed {
            self.report(
                self.span_of(parts[needed as usize]),
                messages::ExcessInitializers { ty: self.show(ty) },
            );
            parts.truncate(needed as usize);
        }
        Ok(self.add(ExprKind::VectorParts(parts.into()), ty, span))
    }
}
