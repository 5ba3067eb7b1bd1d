//! `#if` and its relatives: which groups are read, and whether a header is wholly guarded.

use amdcc_diagnostics::Span;

use super::directive::Directive;
use super::{Preprocessor, messages};
use crate::lexer::Within;
use crate::{Punct, Symbol, Token, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Test {
    Expression,
    Defined,
    Undefined,
}

pub(super) struct Conditional {
    /// The name of the directive that opened it.
    opening: Token,
    else_at: Option<Span>,
    was_taken: bool,
    /// The macro that it tests for absence, if it starts its file and has only one group.
    guard: Option<Symbol>,
}

/// What becomes of the text after a directive.
#[derive(PartialEq, Eq)]
enum Group {
    Read,
    Skipped,
}

impl Preprocessor<'_> {
    pub(super) fn open_conditional(
        &mut self,
        test: Test,
        hash: Token,
        name: Token,
        line: &[Token],
    ) {
        let starts_file = self.files.last().is_some_and(|file| file.first_token == hash.loc);
        let guard = if starts_file { self.guard_macro(test, line) } else { None };
        let was_taken = self.passes(test, name, line);
        self.conditionals.push(Conditional { opening: name, else_at: None, was_taken, guard });
        if !was_taken {
            self.skip_groups();
        }
    }

    /// Handles the `#elif`, `#else` or `#endif` after a group that was read.
    pub(super) fn end_taken_group(&mut self, directive: Directive, name: Token, line: &[Token]) {
        if self.files.last().is_some_and(|file| file.outer_conditionals == self.conditionals.len())
        {
            let message = messages::WithoutIf { name: self.text(name) };
            self.diagnostics.report(name.span(), message);
        } else if self.next_group(directive, name, line) == Group::Skipped {
            self.skip_groups();
        }
    }

    /// Reports the conditionals past the first `outer`, which the current file left open.
    pub(super) fn close_conditionals(&mut self, outer: usize) {
        for Conditional { opening, .. } in self.conditionals.split_off(outer) {
            let message = messages::WithoutEndif { name: self.text(opening) };
            self.diagnostics.report(opening.span(), message);
        }
    }

    fn guard_macro(&self, test: Test, line: &[Token]) -> Option<Symbol> {
        match (test, line) {
            (Test::Undefined, &[name, _]) => Some(name.text),
            (Test::Expression, &([not, defined, name, _] | [not, defined, _, name, _, _]))
                if not.is(Punct::Bang)
                    && defined.text == self.names.defined
                    && (line.len() == 4 || line[2].is(Punct::OpenParen)) =>
            {
                Some(name.text)
            }
            _ => None,
        }
    }

    fn passes(&mut self, test: Test, name: Token, line: &[Token]) -> bool {
        if test == Test::Expression {
            return self.condition(line);
        }
        let Some(tested) = self.macro_name(line[0]) else { return false };
        self.expect_end_of_line(line[1], name);
        self.macros.find(tested.text).is_some() == (test == Test::Defined)
    }

    fn next_group(&mut self, directive: Directive, name: Token, line: &[Token]) -> Group {
        if directive == Directive::Endif {
            self.expect_end_of_line(line[0], name);
            self.close_conditional();
            return Group::Read;
        }
        let Some(mut conditional) = self.conditionals.pop() else { return Group::Read };
        if let Some(else_at) = conditional.else_at {
            let message = messages::AfterElse { name: self.text(name) };
            self.diagnostics.report(name.span(), message).note(else_at, "the `#else` is here");
        }
        let is_taken = if let Directive::Elif(test) = directive {
            !conditional.was_taken && self.passes(test, name, line)
        } else {
            self.expect_end_of_line(line[0], name);
            conditional.else_at = Some(name.span());
            !conditional.was_taken
        };
        let was_taken = conditional.was_taken || is_taken;
        self.conditionals.push(Conditional { was_taken, guard: None, ..conditional });
        if is_taken { Group::Read } else { Group::Skipped }
    }

    fn close_conditional(&mut self) {
        if let Some(Conditional { guard: Some(guard), .. }) = self.conditionals.pop()
            && let Some(file) = self.files.last_mut()
            && file.lexer.peek(Within::File, self.diagnostics).is_none()
            && let Some(header) = file.header
        {
            self.headers.all[header].guard = Some(guard);
        }
    }

    /// Skips to the next group of the current conditional that is taken, or past its `#endif`.
    fn skip_groups(&mut self) {
        let mut depth = 0_usize;
        while let Some(name) = self.next_skipped_directive() {
            match self.directive_named(name) {
                Some(Directive::If(_)) => depth += 1,
                Some(Directive::Endif) if depth > 0 => depth -= 1,
                Some(directive @ (Directive::Elif(_) | Directive::Else | Directive::Endif))
                    if depth == 0 =>
                {
                    let mut line = self.buffer();
                    self.read_line(&mut line);
                    let group = self.next_group(directive, name, &line);
                    self.recycle(line);
                    if group == Group::Read {
                        return;
                    }
                }
                _ => {}
            }
        }
    }

    /// The token after the next `#` that starts a line.
    fn next_skipped_directive(&mut self) -> Option<Token> {
        let lexer = &mut self.files.last_mut()?.lexer;
        lexer.skip_to_directive(self.diagnostics);
        let hash = lexer.next(Within::File, self.interner, self.diagnostics);
        (hash.kind != TokenKind::End)
            .then(|| lexer.next(Within::Line, self.interner, self.diagnostics))
    }
}
