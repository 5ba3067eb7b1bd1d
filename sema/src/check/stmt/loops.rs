//! Loops, and the pragmas and attributes that say how to optimize them.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, LoopPragma, Spanned};

use crate::check::attribute::AttributeKind;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Block, Loop, LoopOption, LoopTest, StmtId, StmtKind, Unroll};

/// Any of the three loops, as written.
#[derive(Clone, Copy)]
struct WrittenLoop {
    test: LoopTest,
    init: Option<ast::StmtId>,
    condition: Option<ast::ExprId>,
    step: Option<ast::ExprId>,
    body: ast::StmtId,
}

#[derive(Default)]
pub(super) struct Hints {
    unroll: Option<Spanned<Unroll>>,
    others: Vec<Spanned<(LoopOption, u32)>>,
}

/// Clang takes a count of 0 in `#pragma unroll` and `#pragma unroll_and_jam`, but in no option of
/// `#pragma clang loop`.
#[derive(Clone, Copy)]
enum Zero {
    Allowed,
    Refused,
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
    /// A statement after any pragmas and attributes, which so far ask for `hints`.
    pub(super) fn hinted_statement(
        &mut self,
        kind: &ast::StmtKind,
        mut hints: Hints,
        span: Span,
    ) -> Checked<StmtId> {
        if let Some(written) = WrittenLoop::of(kind) {
            return self.scoped(|checker| checker.loop_statement(written, hints, span));
        }
        let inner = match *kind {
            ast::StmtKind::LoopPragma(ref pragmas, inner) => {
                pragmas.iter().for_each(|&pragma| _ = self.add_pragma(pragma, &mut hints));
                inner
            }
            ast::StmtKind::Attributed(ref attributes, inner) => {
                if let Some(unroll) = self.unroll_attribute(attributes, inner) {
                    self.add_unroll(unroll, &mut hints);
                }
                inner
            }
            _ => {
                let hint =
                    hints.unroll.map(|it| it.span).or(hints.others.first().map(|it| it.span));
                if let Some(hint) = hint.filter(|_| !matches!(kind, ast::StmtKind::Error(_))) {
                    self.report(span, messages::HintWithoutLoop).note(hint, "the hint is here");
                }
                return self.stmt_of_kind(kind, span);
            }
        };
        let ast = self.ast.clone();
        let ast::Stmt { ref kind, span } = ast.stmts[inner];
        self.nested(span, |checker| checker.hinted_statement(kind, hints, span))
    }

    fn add_unroll(&mut self, unroll: Spanned<Unroll>, hints: &mut Hints) {
        match hints.unroll {
            Some(first) => {
                self.report(unroll.span, messages::SecondLoopHint)
                    .note(first.span, "this is the first");
            }
            None => hints.unroll = Some(unroll),
        }
    }

    fn add_option(&mut self, hint: Spanned<(LoopOption, u32)>, hints: &mut Hints) {
        match hints.others.iter().find(|first| first.node.0 == hint.node.0) {
            Some(first) => {
                self.report(hint.span, messages::RepeatedLoopHint)
                    .note(first.span, "this is the first");
            }
            None => hints.others.push(hint),
        }
    }

    fn loop_statement(
        &mut self,
        written: WrittenLoop,
        hints: Hints,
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

        let (unroll, others) =
            (hints.unroll.map(|it| it.node), hints.others.iter().map(|it| it.node));
        let hints = (others.len() > 0).then(|| self.unit.loop_hints.alloc(others.collect()));
        let repeat =
            Loop { test: written.test, condition: condition?, step: step?, body, unroll, hints };
        let repeat = self.add_stmt(StmtKind::Loop(repeat), span);
        let Some(init) = init else { return Ok(repeat) };
        let block =
            Block { stmts: Box::new([init, repeat]), floats: self.pragmas.floats, close: span };
        Ok(self.add_stmt(StmtKind::Block(block), span))
    }

    fn add_pragma(
        &mut self,
        Spanned { node, span }: Spanned<LoopPragma>,
        hints: &mut Hints,
    ) -> Checked<()> {
        let unroll = match node {
            LoopPragma::Unroll => Unroll::Enable,
            LoopPragma::UnrollFully => Unroll::Full,
            LoopPragma::NoUnroll => Unroll::Disable,
            LoopPragma::UnrollBy(count) => {
                unroll_by(self.hint_count(count, "an unroll count", Zero::Allowed)?)
            }
            LoopPragma::UnrollCount(count) => {
                unroll_by(self.hint_count(count, "an unroll count", Zero::Refused)?)
            }
            LoopPragma::Switch(option, is_on) => {
                self.add_option(Spanned { node: (option, is_on.into()), span }, hints);
                return Ok(());
            }
            LoopPragma::Count(option, count) => {
                let zero = match option {
                    LoopOption::UnrollAndJamCount => Zero::Allowed,
                    _ => Zero::Refused,
                };
                let count = self.hint_count(count, "a loop hint's count", zero)?;
                self.add_option(Spanned { node: (option, count), span }, hints);
                return Ok(());
            }
        };
        self.add_unroll(Spanned { node: unroll, span }, hints);
        Ok(())
    }

    fn hint_count(&mut self, count: ast::ExprId, what: &'static str, zero: Zero) -> Checked<u32> {
        let span = self.ast.exprs[count].span;
        match (i32::try_from(self.folded_integer(count, what)?), zero) {
            (Ok(count @ 1..), _) | (Ok(count @ 0), Zero::Allowed) => Ok(count as u32),
            (_, Zero::Allowed) => self.fail(span, messages::UnrollCount),
            (_, Zero::Refused) => self.fail(span, messages::LoopHintCount),
        }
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
