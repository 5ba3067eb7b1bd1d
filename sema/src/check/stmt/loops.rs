//! Loops, and the pragmas and attributes that say how to unroll them.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, LoopPragma, Spanned};

use crate::check::declare::AttributeKind;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Block, Loop, LoopTest, StmtId, StmtKind, Unroll};

/// Any of the three loops, as written.
#[derive(Clone, Copy)]
struct WrittenLoop {
    test: LoopTest,
    init: Option<ast::StmtId>,
    condition: Option<ast::ExprId>,
    step: Option<ast::ExprId>,
    body: ast::StmtId,
}

impl WrittenLoop {
    fn of(kind: &ast::StmtKind) -> Option<WrittenLoop> {
        use ast::StmtKind::{DoWhile, For, While};
        let (test, init, condition, step, body) = match *kind {
            While { condition, body } => (LoopTest::BeforeBody, None, Some(condition), None, body),
            DoWhile { body, condition } => (LoopTest::AfterBody, None, Some(condition), None, body),
            For { init, condition, step, body } => {
                (LoopTest::BeforeBody, Some(init), condition, step, body)
            }
            _ => return None,
        };
        Some(WrittenLoop { test, init, condition, step, body })
    }
}

impl Checker<'_> {
    /// A statement after any pragmas and attributes, which so far ask for `hint`.
    pub(super) fn hinted_statement(
        &mut self,
        kind: &ast::StmtKind,
        hint: Option<Spanned<Unroll>>,
        span: Span,
    ) -> Checked<StmtId> {
        if let Some(written) = WrittenLoop::of(kind) {
            return self.scoped(|checker| {
                checker.loop_statement(written, hint.map(|hint| hint.node), span)
            });
        }
        let (asked, inner) = match *kind {
            ast::StmtKind::LoopPragma(pragma, inner) => (self.unroll_pragma(pragma), inner),
            ast::StmtKind::Attributed(ref attributes, inner) => {
                (self.unroll_attribute(attributes, inner), inner)
            }
            _ => {
                if let Some(hint) = hint.filter(|_| !matches!(kind, ast::StmtKind::Error(_))) {
                    self.report(span, messages::HintWithoutLoop)
                        .note(hint.span, "the hint is here");
                }
                return self.stmt_of_kind(kind, span);
            }
        };
        if let Some((first, second)) = hint.zip(asked) {
            self.report(second.span, messages::SecondLoopHint)
                .note(first.span, "this is the first");
        }
        let ast::Stmt { ref kind, span } = self.ast.stmts[inner];
        self.nested(span, |checker| checker.hinted_statement(kind, hint.or(asked), span))
    }

    fn loop_statement(
        &mut self,
        written: WrittenLoop,
        unroll: Option<Unroll>,
        span: Span,
    ) -> Checked<StmtId> {
        let outer_jumps = self.body().jumps.mark();
        let init = written.init.map(|init| self.stmt(init));
        let condition = written.condition.map(|condition| self.condition(condition)).transpose();
        let step = written.step.map(|step| self.discarded(step)).transpose();
        self.body().open_loops += 1;
        let body = self.substatement(written.body);
        self.body().open_loops -= 1;
        self.body().jumps.rewind(outer_jumps);

        let repeat = Loop { test: written.test, condition: condition?, step: step?, body, unroll };
        let repeat = self.add_stmt(StmtKind::Loop(repeat), span);
        let Some(init) = init else { return Ok(repeat) };
        let block = Block {
            stmts: Box::new([init, repeat]),
            contraction: self.pragmas.contraction,
            close: span,
        };
        Ok(self.add_stmt(StmtKind::Block(block), span))
    }

    fn unroll_pragma(&mut self, pragma: Spanned<LoopPragma>) -> Option<Spanned<Unroll>> {
        let node = match pragma.node {
            LoopPragma::Unroll => Unroll::Enable,
            LoopPragma::UnrollFully => Unroll::Full,
            LoopPragma::NoUnroll => Unroll::Disable,
            LoopPragma::UnrollBy(count) => {
                match i32::try_from(self.folded_integer(count, "an unroll count").ok()?) {
                    Ok(count @ 0..) => unroll_by(count as u32),
                    _ => return self.fail(self.ast.exprs[count].span, messages::UnrollCount).ok(),
                }
            }
        };
        Some(Spanned { node, span: pragma.span })
    }

    fn unroll_attribute(
        &mut self,
        attributes: &[ast::Attribute],
        stmt: ast::StmtId,
    ) -> Option<Spanned<Unroll>> {
        use ast::StmtKind::{Attributed, DoWhile, Error, For, LoopPragma, While};
        let hints = attributes.iter().filter(|attribute| {
            matches!(self.attribute_kind(attribute), Some(AttributeKind::UnrollHint))
        });
        let attribute = hints.last()?;
        if !matches!(
            self.ast.stmts[stmt].kind,
            While { .. } | DoWhile { .. } | For { .. } | LoopPragma(..) | Attributed(..) | Error(_)
        ) {
            return self.fail(attribute.name.span, messages::HintWithoutLoop).ok();
        }
        let node = match attribute.arguments[..] {
            [] => Unroll::Enable,
            _ => match self.integer_argument(attribute).ok()? {
                0 => return self.bad_argument(attribute, "a count of at least 1").ok(),
                count => unroll_by(count),
            },
        };
        Some(Spanned { node, span: attribute.name.span })
    }
}

fn unroll_by(count: u32) -> Unroll {
    if count <= 1 { Unroll::Disable } else { Unroll::Count(count) }
}
