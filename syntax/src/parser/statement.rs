//! Statements and blocks (C17 6.8).

use amdcc_diagnostics::{Diagnostic, Reported, Span};

use super::{Parsed, Parser, messages};
use crate::ast::{Block, ExprId, Stmt, StmtId, StmtKind};
use crate::{Keyword, PragmaKind, Punct, TokenKind};

impl Parser<'_> {
    /// compound-statement: '{' (declaration | statement)* '}'
    pub(super) fn block(&mut self) -> Parsed<Block> {
        let open = self.expect(Punct::OpenBrace)?;
        let mut stmts = Vec::new();
        self.open_blocks += 1;
        self.scoped(|parser| {
            while !parser.is(Punct::CloseBrace)
                && !parser.is(TokenKind::End)
                && !parser.closing_blocks
            {
                stmts.push(parser.recovering(Self::block_item));
            }
        });
        self.open_blocks -= 1;
        let close = match self.closing_blocks {
            true => self.span(),
            false => self.expect_close(Punct::CloseBrace, open).unwrap_or(self.span()),
        };
        Ok(Block { stmts, span: open.to(close), close })
    }

    /// Parses a statement by `rule`, or else skips it.
    fn recovering(&mut self, rule: fn(&mut Self) -> Parsed<StmtKind>) -> StmtId {
        let start = self.span();
        let kind = self.nested(rule).unwrap_or_else(|reported| {
            self.skip_statement(reported);
            StmtKind::Error(reported)
        });
        let span = match kind {
            StmtKind::Expr(expr) => self.ast.exprs[expr].span,
            _ => start,
        };
        self.add_stmt(kind, span)
    }

    fn add_stmt(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.ast.stmts.alloc(Stmt { kind, span })
    }

    fn block_item(&mut self) -> Parsed<StmtKind> {
        while self.eat(Keyword::Extension) {}
        self.respell_keyword();
        match self.kind() {
            TokenKind::Keyword(Keyword::Else) if self.supply_brace(Punct::CloseBrace) => {
                Ok(StmtKind::Empty)
            }
            TokenKind::Keyword(Keyword::StaticAssert) => {
                Ok(StmtKind::StaticAssert(Box::new(self.static_assert()?)))
            }
            _ if self.eat(Keyword::LocalLabel) => {
                let names = self.separated(Self::expect_name)?;
                self.ended(StmtKind::LocalLabels(names.into()))
            }
            _ if self.starts_block_declaration() => Ok(self
                .block_declaration()?
                .map_or(StmtKind::Empty, |found| StmtKind::Declaration(Box::new(found)))),
            _ => self.statement_kind(),
        }
    }

    /// Looks past attributes, which may as well belong to a statement.
    fn starts_block_declaration(&mut self) -> bool {
        let start = self.at;
        while self.starts_attribute() {
            let close =
                if self.eat(Keyword::Attribute) { Punct::CloseParen } else { Punct::CloseBracket };
            self.take();
            if self.skip_to(&[close]) {
                self.take();
            }
        }
        let is_label = self.is_ahead(1, Punct::Colon) && !self.is(Keyword::Enum);
        let found = self.starts_declaration() && !is_label;
        self.at = start;
        found
    }

    /// The body of a selection or iteration statement, which is a scope of its own.
    fn statement(&mut self) -> StmtId {
        self.respell_keyword();
        if self.is(Keyword::Case) {
            self.supply_brace(Punct::OpenBrace);
        }
        self.scoped(|parser| parser.recovering(Self::statement_kind))
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        match self.kind() {
            TokenKind::Punct(Punct::OpenBrace) => self.block().map(StmtKind::Block),
            TokenKind::Identifier if self.is_ahead(1, Punct::Colon) => {
                let name = self.take_name();
                self.take();
                self.attributes(&mut Vec::new())?;
                Ok(StmtKind::Label(name, self.labeled()))
            }
            TokenKind::Pragma(kind) if kind.is_for_loop() => {
                Ok(StmtKind::LoopPragma(self.loop_pragma(), self.recovering(Self::block_item)))
            }
            TokenKind::Pragma(PragmaKind::FpContract | PragmaKind::ClangFp)
                if !self.is_at_block_start() =>
            {
                self.diagnostics.report(self.span(), messages::ContractionInMidBlock);
                self.skip_pragma();
                Ok(StmtKind::Empty)
            }
            TokenKind::Pragma(_) => Ok(self.pragma().map_or(StmtKind::Empty, StmtKind::Pragma)),
            TokenKind::Keyword(Keyword::Asm) => {
                let assembly = self.assembly()?;
                self.ended(StmtKind::Assembly(Box::new(assembly)))
            }
            TokenKind::Keyword(Keyword::Else) => Ok(self.stray_else()),
            _ if self.starts_attribute() => {
                let mut attributes = Vec::new();
                self.attributes(&mut attributes)?;
                Ok(StmtKind::Attributed(attributes.into(), self.statement()))
            }
            _ if self.eat(Punct::Semicolon) => Ok(StmtKind::Empty),
            _ if self.eat(Keyword::If) => self.scoped(Self::if_statement),
            _ if self.eat(Keyword::For) => self.scoped(Self::for_statement),
            _ if self.eat(Keyword::Do) => self.do_statement(),
            _ if self.eat(Keyword::While) => {
                Ok(StmtKind::While { condition: self.header()?, body: self.statement() })
            }
            _ if self.eat(Keyword::Switch) => {
                Ok(StmtKind::Switch { value: self.header()?, body: self.statement() })
            }
            _ if self.eat(Keyword::Case) => self.case(),
            _ if self.eat(Keyword::Default) => Ok(StmtKind::Default(self.after_case()?)),
            _ => {
                let kind = self.simple_statement()?;
                self.ended(kind)
            }
        }
    }

    fn is_at_block_start(&self) -> bool {
        matches!(self.previous().kind, TokenKind::Punct(Punct::OpenBrace) | TokenKind::PragmaEnd)
    }

    /// A jump or an expression, without its `;`.
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        Ok(match self.kind() {
            _ if self.eat(Keyword::Break) => StmtKind::Break,
            _ if self.eat(Keyword::Continue) => StmtKind::Continue,
            _ if self.eat(Keyword::Return) => {
                StmtKind::Return(self.expression_before(Punct::Semicolon)?)
            }
            TokenKind::Keyword(Keyword::Goto) if self.is_ahead(1, Punct::Star) => {
                self.at += 2;
                StmtKind::ComputedGoto(self.expression()?)
            }
            _ if self.eat(Keyword::Goto) => StmtKind::Goto(self.expect_name()?),
            _ => StmtKind::Expr(self.expression()?),
        })
    }

    fn ended(&mut self, kind: StmtKind) -> Parsed<StmtKind> {
        self.end_of_statement().map(|()| kind)
    }

    fn expression_before(&mut self, end: Punct) -> Parsed<Option<ExprId>> {
        (!self.is(end)).then(|| self.expression()).transpose()
    }

    /// As in C23, a label may stand before a declaration or at the end of a block.
    fn labeled(&mut self) -> StmtId {
        if self.is(Punct::CloseBrace) {
            return self.add_stmt(StmtKind::Empty, self.span());
        }
        self.recovering(Self::block_item)
    }

    /// 'case' constant-expression ('...' constant-expression)? ':' statement
    fn case(&mut self) -> Parsed<StmtKind> {
        let first = self.conditional()?;
        let last = self.eat(Punct::Ellipsis).then(|| self.conditional()).transpose()?;
        Ok(StmtKind::Case { first, last, body: self.after_case()? })
    }

    fn after_case(&mut self) -> Parsed<StmtId> {
        self.expect(Punct::Colon)?;
        Ok(self.labeled())
    }

    /// 'if' '(' expression ')' statement ('else' statement)?
    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let (condition, then) = (self.header()?, self.statement());
        self.respell_keyword();
        Ok(StmtKind::If {
            condition,
            then,
            otherwise: self.eat(Keyword::Else).then(|| self.statement()),
        })
    }

    fn stray_else(&mut self) -> StmtKind {
        let error = Diagnostic::new(self.span(), messages::ElseWithoutIf);
        let reported = self.syntax_error(error);
        self.take();
        StmtKind::Error(reported)
    }

    /// 'do' statement 'while' '(' expression ')' ';'
    fn do_statement(&mut self) -> Parsed<StmtKind> {
        let body = self.statement();
        if !self.eat(Keyword::While) {
            return Err(self.expected("`while`"));
        }
        let condition = self.header()?;
        self.ended(StmtKind::DoWhile { body, condition })
    }

    /// 'for' '(' (declaration | expression? ';') expression? ';' expression? ')' statement
    fn for_statement(&mut self) -> Parsed<StmtKind> {
        let open_index = self.at;
        let open = self.expect(Punct::OpenParen).inspect_err(|_| self.skip_unopened_header())?;
        let errors_before = self.last_error;
        let init = self.recovering(|parser| match parser.kind() {
            _ if parser.starts_declaration() || parser.is(Keyword::StaticAssert) => {
                parser.block_item()
            }
            _ => {
                let expr = parser.expression_before(Punct::Semicolon)?;
                parser.ended(expr.map_or(StmtKind::Empty, StmtKind::Expr))
            }
        });
        let rest = match self.last_error {
            Some((_, reported)) if self.last_error != errors_before => Err(reported),
            _ => self.condition_and_step(open),
        };
        let (condition, step) =
            rest.unwrap_or_else(|reported| (Some(self.skipped_header(open_index, reported)), None));
        Ok(StmtKind::For { init, condition, step, body: self.statement() })
    }

    fn condition_and_step(&mut self, open: Span) -> Parsed<(Option<ExprId>, Option<ExprId>)> {
        let condition = self.expression_before(Punct::Semicolon)?;
        self.expect(Punct::Semicolon)?;
        let step = self.expression_before(Punct::CloseParen)?;
        self.expect_close(Punct::CloseParen, open)?;
        Ok((condition, step))
    }

    /// The expression in parentheses after `if`, `while` or `switch`. The body is checked even if
    /// this is broken.
    fn header(&mut self) -> Parsed<ExprId> {
        if !self.is(Punct::OpenParen) {
            return Err(self.missing(Punct::OpenParen));
        }
        let open = self.at;
        Ok(self
            .parenthesized(Self::expression)
            .unwrap_or_else(|reported| self.skipped_header(open, reported)))
    }

    /// The `;`s of a `for` without its `(` would each end a broken statement.
    fn skip_unopened_header(&mut self) {
        while !self.skip_to(&[Punct::CloseParen])
            && self.eat(Punct::Semicolon)
            && !self.starts_line()
        {}
    }

    fn skipped_header(&mut self, open: usize, reported: Reported) -> ExprId {
        let error = self.error_expr(reported);
        self.skip_header(open, reported);
        error
    }
}
