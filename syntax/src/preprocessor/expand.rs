//! Finds macro calls and rescans their results (C17 6.10.3).
//!
//! An expansion is pushed on `pending` and read from there. Its macro is active until a token from
//! beneath it is read, and a name met while its macro is active is marked never to expand, so tokens
//! need no hide sets. A list is expanded by itself by pushing it on top of a [`TokenKind::End`].

use amdcc_diagnostics::Span;

use super::macro_table::{Form, MacroId};
use super::stray::already_reported;
use super::substitute::{Argument, Call};
use super::{MAX_NESTING, MAX_TOKENS, Preprocessor, messages};
use crate::lexer::Within;
use crate::{Punct, Symbol, Token, TokenFlags, TokenKind};

pub(super) struct ActiveMacro {
    id: MacroId,
    /// The length of `pending` beneath its expansion.
    floor: usize,
}

impl Preprocessor<'_> {
    #[inline(always)]
    pub(super) fn next_expanded(&mut self) -> Token {
        // An expansion takes the place of its call on the line, even if it is empty.
        let mut spacing = TokenFlags::empty();
        loop {
            let mut token = self.next_unexpanded();
            token.flags |= spacing;
            let Some(id) = self.expandable(&mut token) else { return token };
            if !self.expand(token, id) {
                return token;
            }
            spacing = token.flags & TokenFlags::SPACING;
        }
    }

    /// The next token, after carrying out any directives before it.
    #[inline(always)]
    pub(super) fn next_unexpanded(&mut self) -> Token {
        while let Some(ended) = self.active.pop_if(|active| active.floor >= self.pending.len()) {
            self.macros[ended.id].is_active = false;
        }
        if let Some(token) = self.pending.pop() {
            return token;
        }
        loop {
            let token = self.lex(Within::File);
            if !token.is(Punct::Hash) || !token.flags.contains(TokenFlags::LINE_START) {
                return token;
            }
            self.directive(token);
        }
    }

    /// As [`Self::next_unexpanded`], for the operands of built-in operators. It leaves
    /// [`TokenKind::End`] for whoever is waiting for it.
    pub(super) fn next_operand(&mut self) -> Token {
        let token = self.next_unexpanded();
        self.keep_if_end(token)
    }

    pub(super) fn next_expanded_operand(&mut self) -> Token {
        let token = self.next_expanded();
        self.keep_if_end(token)
    }

    fn keep_if_end(&mut self, token: Token) -> Token {
        if token.kind == TokenKind::End {
            self.pending.push(token);
        }
        token
    }

    #[inline(always)]
    pub(super) fn lex(&mut self, within: Within) -> Token {
        let Some(file) = self.files.last_mut() else { return self.end_token() };
        let token = file.lexer.next(within, self.interner, self.diagnostics);
        self.screen(token.text);
        if !self.pragmas.poisoned.is_empty() {
            self.check_poison(token);
        }
        token
    }

    fn end_token(&self) -> Token {
        Token::new(self.end, TokenKind::End, Symbol::EMPTY)
    }

    /// Appends the full expansion of `tokens`, in which no call can reach past their end.
    pub(super) fn expand_list(&mut self, tokens: &[Token], output: &mut Vec<Token>) {
        self.pending.push(self.end_token());
        self.pending.extend(tokens.iter().rev());
        loop {
            match self.next_expanded() {
                Token { kind: TokenKind::End, .. } => return,
                token => output.push(token),
            }
        }
    }

    /// The expansion of a directive's operands, with their [`TokenKind::End`].
    pub(super) fn expand_line(&mut self, line: &[Token]) -> Vec<Token> {
        let (tokens, end) = line.split_at(line.len() - 1);
        let mut expanded = Vec::new();
        self.expand_list(tokens, &mut expanded);
        expanded.extend(end);
        expanded
    }

    /// The macro that `token` may call. Marks a token that names an active one.
    #[inline(always)]
    fn expandable(&self, token: &mut Token) -> Option<MacroId> {
        let id = self.macros.find(token.text)?;
        if self.macros[id].is_active {
            token.flags |= TokenFlags::NEVER_EXPAND;
        }
        (!token.flags.contains(TokenFlags::NEVER_EXPAND)).then_some(id)
    }

    /// Replaces the call that starts with `name`. False if it is no call.
    #[inline(never)]
    fn expand(&mut self, name: Token, id: MacroId) -> bool {
        let form = self.macros[id].form;
        if form != Form::Object && self.open_calls == MAX_NESTING {
            self.stop_at(name.span(), messages::CallsTooDeep { max: MAX_NESTING });
            return true;
        }
        self.open_calls += usize::from(form != Form::Object);
        let is_call = match form {
            Form::Object => {
                self.push_expansion(&mut Call::new(id, name.span(), Vec::new(), 0));
                return true;
            }
            Form::BuiltIn(built_in) => self.expand_built_in(name, built_in),
            Form::Function | Form::Variadic => self.expand_call(name, id),
        };
        self.open_calls -= 1;
        is_call
    }

    fn expand_call(&mut self, name: Token, id: MacroId) -> bool {
        if !self.at_open_paren() {
            return false;
        }
        self.next_unexpanded();
        let mut call = Call::new(id, name.span(), self.buffer(), self.arguments.len());
        if self.read_arguments(&mut call) && self.match_arguments(&mut call) {
            self.push_expansion(&mut call);
        } else if !self.output.stopped_early {
            // The parser passes over this in silence, where a gap would draw a second error.
            self.pending.push(already_reported(name.span()));
        }
        self.arguments.truncate(call.first_argument);
        self.recycle(call.tokens);
        true
    }

    pub(super) fn at_open_paren(&mut self) -> bool {
        match (self.pending.last(), self.files.last_mut()) {
            (Some(&next), _) => next.is(Punct::OpenParen),
            (None, Some(file)) => file.lexer.peek(Within::File, self.diagnostics) == Some(b'('),
            (None, None) => false,
        }
    }

    /// Reads up to the closing parenthesis. False if there is none.
    fn read_arguments(&mut self, call: &mut Call) -> bool {
        let definition = &self.macros[call.id];
        let last_argument = (definition.form == Form::Variadic)
            .then(|| call.first_argument + definition.parameters.len() - 1);
        let (mut depth, mut start) = (0_usize, 0);
        loop {
            let mut token = self.next_unexpanded();
            match token.kind {
                TokenKind::End => {
                    // The call has swallowed the rest of its file or list, so little is left to check.
                    let name = self.text(self.macros[call.id].name);
                    self.stop_at(call.span, messages::UnclosedCall { name });
                    return false;
                }
                TokenKind::Punct(Punct::OpenParen) => depth += 1,
                TokenKind::Punct(Punct::CloseParen) if depth > 0 => depth -= 1,
                TokenKind::Punct(Punct::CloseParen) => {
                    self.arguments.push(Argument::new(start..call.tokens.len()));
                    call.span = call.span.to(token.span());
                    return self.count_tokens(call.tokens.len(), call.span);
                }
                TokenKind::Punct(Punct::Comma)
                    if depth == 0 && Some(self.arguments.len()) != last_argument =>
                {
                    self.arguments.push(Argument::new(start..call.tokens.len()));
                    start = call.tokens.len();
                    continue;
                }
                _ => _ = self.expandable(&mut token),
            }
            token.flags.remove(TokenFlags::LINE_START);
            call.tokens.push(token);
        }
    }

    /// Makes one argument for each parameter. False if their numbers differ.
    fn match_arguments(&mut self, call: &mut Call) -> bool {
        let definition = &self.macros[call.id];
        let (wanted, given) =
            (definition.parameters.len(), self.arguments.len() - call.first_argument);
        let is_variadic = definition.form == Form::Variadic;
        let is_empty = given == 1 && call.tokens.is_empty();
        if is_variadic && given + 1 == wanted {
            self.arguments.push(Argument::new(0..0));
            call.omits_variadic = true;
            return true;
        }
        if given == wanted || wanted == 0 && is_empty {
            call.omits_variadic = is_variadic && is_empty && self.options.language.is_gnu();
            return true;
        }
        let least = wanted - usize::from(is_variadic);
        let bound = if is_variadic { "at least " } else { "" };
        let plural = if least == 1 { "" } else { "s" };
        let message = messages::ArgumentCount {
            name: self.text(definition.name),
            wanted: format!("{bound}{least} argument{plural}"),
            given: if is_empty { 0 } else { given },
        };
        self.diagnostics
            .report(call.span, message)
            .note(definition.name.span(), "the macro is defined here");
        false
    }

    fn push_expansion(&mut self, call: &mut Call) {
        let mut result = self.buffer();
        self.substitute(call, &mut result);
        if self.count_tokens(result.len() + 1, call.span) {
            self.macros[call.id].is_active = true;
            self.active.push(ActiveMacro { id: call.id, floor: self.pending.len() });
            if let Some(first) = result.first_mut() {
                first.flags.remove(TokenFlags::SPACING);
            }
            self.pending.extend(result.iter().rev());
        }
        self.recycle(result);
    }

    /// Counts work done for the call at `span`. False if reading has stopped.
    pub(super) fn count_tokens(&mut self, count: usize, span: Span) -> bool {
        self.tokens_made += count;
        if self.tokens_made > MAX_TOKENS {
            let call = self.sources.outermost_call(span);
            self.stop_at(call, messages::ExpansionTooLarge { max: MAX_TOKENS });
        }
        !self.output.stopped_early
    }
}
