//! Statements (C17 6.8). One that fails becomes an empty statement, and checking goes on.

mod block;
mod computed_goto;
mod jump;
mod loops;
mod switch;

use amdcc_diagnostics::Span;
use amdcc_syntax::{Symbol, ast};

use self::block::Inference;
use self::computed_goto::ComputedJumps;
use self::jump::Jumps;
use self::switch::OpenSwitch;
use super::expr::Purpose;
use super::{Checked, Checker, messages};
use crate::tree::{Block, Conversion, ExprId, ExprKind, FunctionId, StmtId, StmtKind};
use crate::types::{Arity, TypeId};

/// What the statements of a function need to know of it.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub name: Symbol,
    /// `None` if its declaration was refused.
    pub function: Option<FunctionId>,
    pub result: Checked<TypeId>,
    pub arity: Arity,
    pub is_kernel: bool,
}

/// The state of the function that is being defined.
pub(super) struct Body {
    pub heading: Heading,
    inference: Inference,
    /// The depth of the scope that the parameters and the outermost block share.
    outer_depth: u32,
    open_loops: u32,
    open_switches: Vec<OpenSwitch>,
    jumps: Jumps,
    computed: ComputedJumps,
}

impl Checker<'_> {
    pub(super) fn function_body(&mut self, heading: Heading, block: &ast::Block) -> StmtId {
        self.run_body(heading, Inference::None, block).0
    }

    /// Also gives the type of the result. A block's body interrupts that of a function.
    fn run_body(
        &mut self,
        heading: Heading,
        inference: Inference,
        block: &ast::Block,
    ) -> (StmtId, Checked<TypeId>) {
        let outer = self.body.replace(Body {
            heading,
            inference,
            outer_depth: self.scopes.depth(),
            open_loops: 0,
            open_switches: Vec::new(),
            jumps: Jumps::default(),
            computed: ComputedJumps::default(),
        });
        let mut prologue = Vec::new();
        self.evaluate_implied(&mut prologue);
        let block = self.block_in_current_scope(block, &block.stmts, prologue, |_| ()).0;
        self.resolve_computed_gotos();
        self.check_jumps();
        let result = self.body().heading.result;
        self.body = outer;
        (block, result)
    }

    /// Statements stand only in a function's body.
    fn body(&mut self) -> &mut Body {
        self.body.as_mut().expect("statements are checked inside a function")
    }

    pub(super) fn at_kernel_scope(&self) -> bool {
        self.body
            .as_ref()
            .is_some_and(|body| body.heading.is_kernel && body.outer_depth == self.scopes.depth())
    }

    /// Checks `items` of `block`, and then runs `last` while their pragmas and labels still hold.
    fn block_in_current_scope<T>(
        &mut self,
        block: &ast::Block,
        items: &[ast::StmtId],
        mut stmts: Vec<StmtId>,
        last: impl FnOnce(&mut Self) -> T,
    ) -> (StmtId, T) {
        let (outer_floats, outer_jumps) = (self.pragmas.floats, self.body().jumps.mark());
        stmts.extend(items.iter().map(|&item| self.stmt(item)));
        let result = last(self);
        self.body().jumps.rewind(outer_jumps);
        let floats = std::mem::replace(&mut self.pragmas.floats, outer_floats);
        let kind = StmtKind::Block(Block { stmts: stmts.into(), floats, close: block.close });
        (self.add_stmt(kind, block.span), result)
    }

    fn stmt(&mut self, id: ast::StmtId) -> StmtId {
        let ast = self.ast.clone();
        let ast::Stmt { ref kind, span } = ast.stmts[id];
        let checked = self.nested(span, |checker| checker.stmt_of_kind(kind, span));
        checked.unwrap_or_else(|_| {
            self.dropped += 1;
            self.add_stmt(StmtKind::Empty, span)
        })
    }

    /// The body of a selection or iteration statement is a scope of its own.
    fn substatement(&mut self, id: ast::StmtId) -> StmtId {
        self.scoped(|checker| checker.stmt(id))
    }

    fn stmt_of_kind(&mut self, kind: &ast::StmtKind, span: Span) -> Checked<StmtId> {
        use ast::StmtKind as Written;
        let kind = match *kind {
            Written::Empty => StmtKind::Empty,
            Written::Assembly(ref assembly) => StmtKind::Assembly(self.assembly(assembly)?),
            Written::Block(ref block) => {
                return Ok(self.scoped(|checker| {
                    checker.block_in_current_scope(block, &block.stmts, Vec::new(), |_| ()).0
                }));
            }
            Written::Declaration(ref declaration) => match self.declaration(declaration)[..] {
                [only] => return Ok(only),
                ref several => StmtKind::Sequence(several.into()),
            },
            Written::StaticAssert(ref assertion) => {
                self.static_assert(assertion).map(|()| StmtKind::Empty)?
            }
            Written::Pragma(pragma) => {
                self.pragma(pragma);
                StmtKind::Empty
            }
            Written::LocalLabels(ref names) => self.declare_local_labels(names),
            Written::Expr(expr) => StmtKind::Expr(self.discarded(expr)?),
            Written::If { condition, then, otherwise } => {
                self.scoped(|checker| checker.if_statement(condition, then, otherwise))?
            }
            Written::Switch { value, body } => {
                self.scoped(|checker| checker.switch(value, body))?
            }
            Written::Case { first, last, body } => self.case(first, last, body, span)?,
            Written::Default(body) => self.default(body, span)?,
            Written::While { .. }
            | Written::DoWhile { .. }
            | Written::For { .. }
            | Written::LoopPragma(..)
            | Written::Attributed(..) => {
                return self.hinted_statement(kind, Default::default(), span);
            }
            Written::Label(name, body) => self.label(name, body)?,
            Written::Goto(name) => self.goto(name, span),
            Written::ComputedGoto(address) => self.computed_goto(address, span)?,
            Written::Break
                if self.body().open_loops > 0 || !self.body().open_switches.is_empty() =>
            {
                StmtKind::Break
            }
            Written::Break => {
                return self.fail(
                    span,
                    messages::MisplacedStatement { word: "break", place: "a loop or a `switch`" },
                );
            }
            Written::Continue if self.body().open_loops > 0 => StmtKind::Continue,
            Written::Continue => {
                return self.fail(
                    span,
                    messages::MisplacedStatement { word: "continue", place: "a loop" },
                );
            }
            Written::Return(value) => self.return_statement(value, span)?,
            Written::Error(reported) => return Err(reported),
        };
        Ok(self.add_stmt(kind, span))
    }

    fn if_statement(
        &mut self,
        condition: ast::ExprId,
        then: ast::StmtId,
        otherwise: Option<ast::StmtId>,
    ) -> Checked<StmtKind> {
        if otherwise.is_none() {
            self.warn_of_dangling_else(then);
        }
        let condition = self.condition(condition);
        let (then, otherwise) =
            (self.substatement(then), otherwise.map(|otherwise| self.substatement(otherwise)));
        Ok(StmtKind::If { condition: condition?, then, otherwise })
    }

    fn return_statement(&mut self, value: Option<ast::ExprId>, span: Span) -> Checked<StmtKind> {
        let value = value.map(|value| self.value(value)).transpose();
        self.infer_result(value, span)?;
        let value = value?;
        let Heading { result, name, function, .. } = self.body().heading;
        let result = result?;
        let name = |checker: &Self| match function {
            Some(id) => checker.unit.mention(id),
            None => format!("`{}`", checker.name(name)),
        };
        Ok(StmtKind::Return(match value {
            None if self.types().is_void(result) => None,
            None => {
                self.report(
                    span,
                    messages::ReturnLacksValue { name: name(self), ty: self.show(result) },
                );
                Some(self.add(ExprKind::Zero, result, span))
            }
            Some(value) if self.types().is_void(result) => {
                if !self.types().is_void(self.type_of(value)) {
                    self.report(span, messages::ReturnHasValue { name: name(self) });
                }
                Some(self.add(ExprKind::Convert(Conversion::Discard, value), TypeId::VOID, span))
            }
            Some(value) => Some(self.convert(value, result, Purpose::Return)?),
        }))
    }

    /// GNU's `({ ...; value; })`.
    pub(super) fn statement_expression(
        &mut self,
        block: &ast::Block,
        span: Span,
    ) -> Checked<ExprId> {
        if self.body.is_none() {
            return self.fail(
                span,
                messages::MisplacedStatement { word: "({ ... })", place: "a function" },
            );
        }
        let (items, last) = match block.stmts.split_last() {
            Some((&last, items)) if let ast::StmtKind::Expr(value) = self.ast.stmts[last].kind => {
                (items, Some(Ok(value)))
            }
            Some((&last, items))
                if let ast::StmtKind::Error(reported) = self.ast.stmts[last].kind =>
            {
                (items, Some(Err(reported)))
            }
            _ => (&block.stmts[..], None),
        };
        let outer_jumps = self.body().jumps.mark();
        self.enter_guarded_scope(span);
        let value_of_last =
            |checker: &mut Self| last.map(|value| checker.value(value?)).transpose();
        let (block, result) = self.scoped(|checker| {
            checker.block_in_current_scope(block, items, Vec::new(), value_of_last)
        });
        self.body().jumps.rewind(outer_jumps);
        let result = result?;
        Ok(self.add(
            ExprKind::Statements { block, result },
            result.map_or(TypeId::VOID, |result| self.type_of(result)),
            span,
        ))
    }
}
