//! GNU's `&&label` and `goto *address`.
//!
//! A label's address is a small number, and the jump is a `switch` over all such numbers in the
//! function. LLVM would make the same of it, since lanes may go different ways.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Name};

use super::jump::Guard;
use crate::check::expr::Purpose;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Case, Conversion, ExprId, ExprKind, Label, LabelId, StmtId, StmtKind, Switch};
use crate::types::{Cvr, QualType, TypeId};

#[derive(Default)]
pub(super) struct ComputedJumps {
    /// Their addresses count from 1.
    targets: Vec<LabelId>,
    /// Each an empty statement so far, with its address as a number.
    gotos: Vec<(StmtId, ExprId, Guard)>,
}

impl Checker<'_> {
    pub(in crate::check) fn label_address(&mut self, name: Name, span: Span) -> Checked<ExprId> {
        if self.body.is_none() {
            return self
                .fail(span, messages::MisplacedStatement { word: "&&label", place: "a function" });
        }
        let label = self.label_named(name);
        let targets = &mut self.body().computed.targets;
        let position = targets.iter().position(|&it| it == label).unwrap_or_else(|| {
            targets.push(label);
            targets.len() - 1
        });
        let (number, ty) = (
            self.integer(position as u64 + 1, TypeId::SIZE, span),
            self.void_pointer(Cvr::empty()),
        );
        Ok(self.add(ExprKind::Convert(Conversion::IntegerToPointer, number), ty, span))
    }

    fn void_pointer(&mut self, cvr: Cvr) -> TypeId {
        self.unit.types.pointer_to(QualType {
            id: TypeId::VOID,
            cvr,
            space: self.dialect.pointee_space(),
        })
    }

    pub(super) fn computed_goto(&mut self, address: ast::ExprId, span: Span) -> Checked<StmtKind> {
        let (address, ty) = (self.value(address)?, self.void_pointer(Cvr::CONST));
        let address = self.convert(address, ty, Purpose::Initialization)?;
        let number =
            self.add(ExprKind::Convert(Conversion::PointerToInteger, address), TypeId::SIZE, span);
        let (jump, guard) = (self.add_stmt(StmtKind::Empty, span), self.body().jumps.guard());
        self.body().computed.gotos.push((jump, number, guard));
        Ok(StmtKind::Sequence(Box::new([jump])))
    }

    pub(super) fn resolve_computed_gotos(&mut self) {
        let ComputedJumps { targets, gotos } = std::mem::take(&mut self.body().computed);
        for &target in &targets {
            // As the target of a jump, it is reported with the other missing labels.
            if !self.body().jumps.defines(target) {
                self.goto_from(None, target, self.unit.labels[target].span);
            }
        }
        for (jump, value, guard) in gotos {
            let span = self.unit.stmts[jump].span;
            let (mut cases, mut arms) = (Vec::new(), Vec::new());
            for (number, &target) in (1..).zip(&targets) {
                let (label, goto) = (
                    self.unit.labels.alloc(Label { name: None, span }),
                    self.goto_from(guard, target, span),
                );
                let goto = self.add_stmt(goto, span);
                arms.push(self.add_stmt(StmtKind::Label(label, goto), span));
                cases.push(Case { first: number, last: number, label });
            }
            let default = cases.pop().map(|last| last.label);
            if default.is_none() {
                self.report(
                    span,
                    messages::MisplacedStatement {
                        word: "goto *",
                        place: "a function that takes a label's address",
                    },
                );
            }
            let body = self.add_stmt(StmtKind::Sequence(arms.into()), span);
            self.unit.stmts[jump].kind =
                StmtKind::Switch(Box::new(Switch { value, body, cases, default }));
        }
    }
}
