//! Integer constant expressions as the standard draws them (C17 6.6p6).
//!
//! The difference from folding decides what is a null pointer constant, whether an array has
//! variable length, and what a builtin takes as an immediate.

use crate::tree::{Callee, Conversion, ExprId, ExprKind, Unit};

impl Unit {
    /// The value of `expr`, if it is an integer constant expression.
    pub(crate) fn integer_constant(&self, expr: ExprId) -> Option<i128> {
        self.has_constant_form(expr).then(|| self.evaluate_integer(expr))?
    }

    /// Whether `place` is a `constexpr` variable or a member of one.
    fn is_constexpr(&self, place: ExprId) -> bool {
        match self.exprs[place].kind {
            ExprKind::Variable(id) => self.variables[id].is_constexpr,
            ExprKind::Member(whole, _) => self.is_constexpr(whole),
            _ => false,
        }
    }

    fn has_constant_form(&self, id: ExprId) -> bool {
        let all =
            |operands: &[ExprId]| operands.iter().all(|&operand| self.has_constant_form(operand));
        self.types.is_integer(self.exprs[id].ty.id)
            && match self.exprs[id].kind {
                ExprKind::Integer(_)
                | ExprKind::Evaluated(_)
                | ExprKind::Call(Callee::Builtin(_), _) => true,
                // As in C++, and unlike C, OpenCL counts a `const` integer with a constant value.
                ExprKind::Convert(Conversion::Load, place) => {
                    self.is_constexpr(place)
                        || self.language.is_opencl()
                            && matches!(self.exprs[place].kind, ExprKind::Variable(_))
                }
                ExprKind::Convert(_, a) => {
                    matches!(self.exprs[a].kind, ExprKind::Float(_)) || all(&[a])
                }
                ExprKind::Negate(a) | ExprKind::Complement(a) | ExprKind::Not(a) => all(&[a]),
                ExprKind::Arithmetic(_, a, b)
                | ExprKind::Compare(_, a, b)
                | ExprKind::Logical(_, a, b)
                | ExprKind::Bind { bound: a, body: b } => all(&[a, b]),
                ExprKind::Conditional { condition, then, otherwise } => {
                    all(&[condition, then, otherwise])
                }
                _ => false,
            }
    }
}
