//! Adds nodes to the tree, and reads them back. Nothing here checks or reports.

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;

use super::Checker;
use crate::tree::{
    Aggregate, ArithmeticOp, Category, Conversion, Expr, ExprId, ExprKind, Stmt, StmtId, StmtKind,
    Storage, Variable, VariableId,
};
use crate::types::{IntKind, QualType, TypeId, Types};

impl Checker<'_> {
    pub(super) fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.unit.exprs.alloc(Expr { kind, ty: ty.into(), category: Category::Value, span })
    }

    pub(super) fn place(&mut self, kind: ExprKind, ty: QualType, span: Span) -> ExprId {
        self.unit.exprs.alloc(Expr { kind, ty, category: Category::Place, span })
    }

    /// A part of `whole`, which is a place with the same qualifiers if `whole` is one.
    pub(super) fn part_of(
        &mut self,
        whole: ExprId,
        kind: ExprKind,
        ty: QualType,
        span: Span,
    ) -> ExprId {
        match self.unit.exprs[whole] {
            Expr { category: Category::Place, ty: outer, .. } => {
                self.place(kind, ty.with_cvr(outer.cvr).in_space(outer.space), span)
            }
            Expr { category: Category::Value, .. } => self.add(kind, ty.id, span),
        }
    }

    pub(super) fn integer(&mut self, bits: u64, ty: TypeId, span: Span) -> ExprId {
        self.add(ExprKind::Integer(bits), ty, span)
    }

    /// Any value of an integer type, though one node holds only 64 bits.
    pub(super) fn wide_integer(&mut self, value: i128, ty: TypeId, span: Span) -> ExprId {
        if self.types().integer(ty).is_none_or(|integer| integer.bits <= 64)
            || (0..=i64::MAX.into()).contains(&value)
        {
            return self.integer(value as u64, ty, span);
        }
        let wide = TypeId::int(IntKind::UnsignedInt128);
        let [low, high, count] =
            [value, value >> 64, 64].map(|it| self.integer(it as u64, wide, span));
        let high = self.add(ExprKind::Arithmetic(ArithmeticOp::ShiftLeft, high, count), wide, span);
        let whole = self.add(ExprKind::Arithmetic(ArithmeticOp::Or, high, low), wide, span);
        self.numeric(whole, ty)
    }

    pub(super) fn converted(
        &mut self,
        conversion: Conversion,
        operand: ExprId,
        to: TypeId,
    ) -> ExprId {
        self.add(ExprKind::Convert(conversion, operand), to, self.span_of(operand))
    }

    pub(super) fn evaluated(&mut self, bound: ExprId, ty: TypeId) -> ExprId {
        self.add(ExprKind::Evaluated(bound), ty, self.span_of(bound))
    }

    /// Reads a variable, even an array.
    pub(super) fn read_variable(&mut self, id: VariableId, span: Span) -> ExprId {
        let ty = self.unit.variables[id].ty;
        let place = self.place(ExprKind::Variable(id), ty, span);
        self.converted(Conversion::Load, place, self.types().without_atomic(ty.id))
    }

    pub(super) fn aggregate_of(
        &mut self,
        parts: impl IntoIterator<Item = ExprId>,
        ty: TypeId,
        span: Span,
    ) -> ExprId {
        let aggregate = Aggregate { base: None, parts: (0..).zip(parts).collect() };
        self.add(ExprKind::Aggregate(Box::new(aggregate)), ty, span)
    }

    /// A union that holds `value` in its member at `position`.
    pub(super) fn union_of(
        &mut self,
        position: u64,
        value: ExprId,
        ty: TypeId,
        span: Span,
    ) -> ExprId {
        let aggregate = Aggregate { base: None, parts: vec![(position, value)] };
        self.add(ExprKind::Aggregate(Box::new(aggregate)), ty, span)
    }

    pub(super) fn add_stmt(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.unit.stmts.alloc(Stmt { kind, span })
    }

    pub(super) fn add_variable(
        &mut self,
        name: Option<Symbol>,
        ty: QualType,
        span: Span,
        storage: Storage,
    ) -> VariableId {
        self.unit.variables.alloc(Variable {
            name,
            ty,
            span,
            storage,
            align: None,
            value_align: None,
            initializer: None,
            constant: None,
            is_constexpr: false,
            cleanup: None,
        })
    }

    pub(super) fn next_expr(&self) -> ExprId {
        ExprId::from_raw((self.unit.exprs.len() as u32).into())
    }

    pub(super) fn type_of(&self, expr: ExprId) -> TypeId {
        self.unit.exprs[expr].ty.id
    }

    pub(super) fn span_of(&self, expr: ExprId) -> Span {
        self.unit.exprs[expr].span
    }

    pub(super) fn types(&self) -> &Types {
        &self.unit.types
    }
}
