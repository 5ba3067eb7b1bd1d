//! `#define` and `#undef`. A body is checked and its operators are marked once, here.

use amdcc_diagnostics::Origin;

use super::macro_table::{BodyToken, Form, Macro, MacroId, Role};
use super::{Preprocessor, messages};
use crate::{Punct, Token, TokenFlags, TokenKind};

/// C17 5.2.4.1 asks for 127.
const MAX_PARAMETERS: usize = 4096;

impl Preprocessor<'_> {
    /// `line`, as for every directive, is what follows its name and ends in [`TokenKind::End`].
    pub(super) fn define(&mut self, line: &[Token]) -> Option<()> {
        let name = self.definable_name(line[0])?;
        let first_parameter = self.macros.parameters.len();
        let touches_name = !line[1].flags.contains(TokenFlags::SPACE_BEFORE);
        let (form, body) = if touches_name && line[1].is(Punct::OpenParen) {
            self.parameter_list(&line[2..], first_parameter)?
        } else {
            if touches_name && line[1].kind != TokenKind::End {
                self.diagnostics.report(line[1].span(), messages::NoSpaceAfterMacroName);
            }
            (Form::Object, &line[1..])
        };
        let first_token = self.macros.bodies.len() as u32;
        self.body(body, form, first_parameter)?;
        let previous = self.macros.find(name.text);
        let id = self.macros.define(Macro {
            name,
            form,
            parameters: first_parameter as u32..self.macros.parameters.len() as u32,
            body: first_token..self.macros.bodies.len() as u32,
            is_active: false,
        });
        self.check_redefinition(previous?, id);
        Some(())
    }

    pub(super) fn undefine(&mut self, directive: Token, line: &[Token]) -> Option<()> {
        let name = self.definable_name(line[0])?;
        self.expect_end_of_line(line[1], directive);
        if let Form::BuiltIn(_) = self.macros[self.macros.find(name.text)?].form {
            let message = messages::BuiltInMacroChanged { name: self.text(name) };
            self.diagnostics.report(name.span(), message);
        }
        self.macros.bind(name.text, None);
        Some(())
    }

    pub(super) fn macro_name(&mut self, token: Token) -> Option<Token> {
        if token.kind != TokenKind::Identifier {
            self.expected("a macro name", token);
            return None;
        }
        Some(token)
    }

    fn definable_name(&mut self, token: Token) -> Option<Token> {
        if token.text == self.names.defined {
            self.diagnostics.report(token.span(), messages::DefinedAsMacro);
            return None;
        }
        self.macro_name(token)
    }

    /// Reads what follows the `(`, and returns the tokens after the `)`.
    fn parameter_list<'t>(
        &mut self,
        mut rest: &'t [Token],
        first: usize,
    ) -> Option<(Form, &'t [Token])> {
        if rest[0].is(Punct::CloseParen) {
            return Some((Form::Function, &rest[1..]));
        }
        loop {
            let parameter = rest[0];
            let (name, form, len) = match parameter.kind {
                TokenKind::Punct(Punct::Ellipsis) => (self.names.va_args, Form::Variadic, 1),
                TokenKind::Identifier if rest[1].is(Punct::Ellipsis) => {
                    (parameter.text, Form::Variadic, 2)
                }
                TokenKind::Identifier => (parameter.text, Form::Function, 1),
                _ => {
                    self.expected("a parameter name", parameter);
                    return None;
                }
            };
            let earlier = &self.macros.parameters[first..];
            if earlier.contains(&name) {
                let message = messages::RepeatedParameter { name: self.text(parameter) };
                self.diagnostics.report(parameter.span(), message);
                return None;
            }
            if earlier.len() == MAX_PARAMETERS {
                self.stop_at(parameter.span(), messages::TooManyParameters { max: MAX_PARAMETERS });
                return None;
            }
            self.macros.parameters.push(name);
            let separator = rest[len];
            rest = &rest[len + 1..];
            if separator.is(Punct::CloseParen) {
                return Some((form, rest));
            }
            if form == Form::Variadic || !separator.is(Punct::Comma) {
                self.expected(if form == Form::Variadic { "`)`" } else { "`,` or `)`" }, separator);
                return None;
            }
        }
    }

    /// Appends `tokens` to the table of bodies.
    fn body(&mut self, tokens: &[Token], form: Form, first_parameter: usize) -> Option<()> {
        let first = self.macros.bodies.len();
        let mut has_operators = false;
        for (index, &token) in tokens[..tokens.len() - 1].iter().enumerate() {
            let role = match token.kind {
                TokenKind::Punct(Punct::HashHash) => Role::Paste,
                TokenKind::Punct(Punct::Hash) if form != Form::Object => Role::Stringize,
                TokenKind::Identifier
                    if form == Form::Variadic && token.text == self.names.va_opt =>
                {
                    Role::Optional { close: self.optional_len(&tokens[index..])? }
                }
                TokenKind::Identifier => self.macros.parameters[first_parameter..]
                    .iter()
                    .position(|&name| name == token.text)
                    .map_or(Role::Plain, |index| Role::Parameter(index as u32)),
                _ => Role::Plain,
            };
            has_operators |= matches!(role, Role::Paste | Role::Stringize);
            self.macros.bodies.push(BodyToken { token, role });
        }
        if has_operators && let Some(misplaced) = misplaced_operator(&self.macros.bodies[first..]) {
            let span = misplaced.token.span();
            match misplaced.role {
                Role::Paste => self.diagnostics.report(span, messages::PasteWithoutOperand),
                _ => self.diagnostics.report(span, messages::StringizeWithoutParameter),
            };
            return None;
        }
        Some(())
    }

    /// The distance from the `__VA_OPT__` that starts `tokens` to its closing parenthesis.
    fn optional_len(&mut self, tokens: &[Token]) -> Option<u32> {
        if !tokens[1].is(Punct::OpenParen) {
            self.expected("`(` after `__VA_OPT__`", tokens[1]);
            return None;
        }
        let mut depth = 0;
        for (index, &token) in tokens.iter().enumerate().skip(1) {
            match token.kind {
                TokenKind::Punct(Punct::OpenParen) => depth += 1,
                TokenKind::Punct(Punct::CloseParen) if depth == 1 => return Some(index as u32),
                TokenKind::Punct(Punct::CloseParen) => depth -= 1,
                TokenKind::Identifier if token.text == self.names.va_opt => {
                    self.diagnostics.report(token.span(), messages::NestedVaOpt);
                    return None;
                }
                TokenKind::End => self.expected("`)` to close `__VA_OPT__`", token),
                _ => {}
            }
        }
        None
    }

    /// C17 6.10.3p2 allows only an identical redefinition.
    fn check_redefinition(&mut self, old: MacroId, new: MacroId) {
        let (macros, old, new) = (&self.macros, &self.macros[old], &self.macros[new]);
        let shape = |definition| {
            macros.body(definition).iter().enumerate().map(|(index, BodyToken { token, .. })| {
                (
                    token.kind,
                    token.text,
                    index > 0 && token.flags.contains(TokenFlags::SPACE_BEFORE),
                )
            })
        };
        let is_same = old.form == new.form
            && macros.parameters(old) == macros.parameters(new)
            && shape(old).eq(shape(new));
        if is_same || self.sources.origin(new.name.loc) == Origin::BuiltIn {
            return;
        }
        let name = self.text(new.name);
        if let Form::BuiltIn(_) = old.form {
            self.diagnostics.report(new.name.span(), messages::BuiltInMacroChanged { name });
        } else {
            self.diagnostics
                .report(new.name.span(), messages::MacroRedefined { name })
                .note(old.name.span(), "the earlier definition is here");
        }
    }
}

/// The first `#` without a parameter, or `##` without an operand on each side.
fn misplaced_operator(body: &[BodyToken]) -> Option<BodyToken> {
    body.iter().enumerate().find_map(|(index, &item)| {
        let next = body.get(index + 1).map(|next| next.role);
        match (item.role, next) {
            (Role::Paste, None) => Some(item),
            (Role::Paste, _) if index == 0 => Some(item),
            (Role::Stringize, Some(Role::Parameter(_) | Role::Optional { .. })) => None,
            (Role::Stringize, _) => Some(item),
            (Role::Optional { close }, _) => {
                misplaced_operator(&body[index + 2..index + close as usize])
            }
            _ => None,
        }
    })
}
