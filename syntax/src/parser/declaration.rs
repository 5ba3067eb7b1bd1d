//! Declarations and function definitions (C17 6.7, 6.9).

use amdcc_diagnostics::{Diagnostic, Reported};

use super::declarator::Naming;
use super::names::NameKind;
use super::specifiers::Context;
use super::{Parsed, Parser, messages};
use crate::ast::{
    BaseType, Declaration, Declarator, FunctionDefinition, InitDeclarator, Initializer, Item,
    Parameters, Specifiers, StaticAssert, StorageClass,
};
use crate::{Keyword, Punct, TokenKind};

impl Parser<'_> {
    /// translation-unit: external-declaration*
    ///
    /// Reads one, and takes at least one token.
    pub(super) fn item(&mut self) {
        let start = self.at;
        match self.external_declaration() {
            Ok(item) => self.ast.items.extend(item),
            Err(reported) => self.skip_statement(reported),
        }
        if self.at == start {
            self.take();
        }
    }

    fn external_declaration(&mut self) -> Parsed<Option<Item>> {
        while self.eat(Keyword::Extension) {}
        match self.kind() {
            TokenKind::Punct(Punct::Semicolon) => {
                self.take();
                Ok(None)
            }
            TokenKind::Pragma(kind) if !kind.is_for_loop() => Ok(self.pragma().map(Item::Pragma)),
            TokenKind::Pragma(_) => {
                self.diagnostics.report(self.span(), messages::PragmaWithoutLoop);
                self.skip_pragma();
                Ok(None)
            }
            TokenKind::Keyword(Keyword::StaticAssert) => {
                Ok(Some(Item::StaticAssert(self.static_assert()?)))
            }
            TokenKind::Keyword(Keyword::Asm) => Ok(Some(Item::Assembly(self.file_assembly()?))),
            _ if self.starts_declaration() || self.starts_untyped_declaration() => {
                self.declaration_or_definition().map(Some)
            }
            _ => {
                self.stray_code();
                Ok(None)
            }
        }
    }

    /// A name with no type before it reads as a declaration, unless a `}` too many lies ahead.
    fn starts_untyped_declaration(&self) -> bool {
        matches!(
            self.kind(),
            TokenKind::Identifier | TokenKind::Punct(Punct::Star | Punct::OpenParen)
        ) && (self.brace_balance <= 0 || self.unmatched_close_braces().next().is_none())
    }

    /// Statements at file scope most often follow a `}` that ended their function too early.
    fn stray_code(&mut self) {
        if self.is(Punct::CloseBrace) {
            self.syntax_error(Diagnostic::new(self.span(), messages::UnmatchedBrace));
            self.take();
            return;
        }
        let reported = self.expected("a declaration");
        if self.unmatched_close_braces().next().is_some() {
            self.skip_past_close_brace(reported);
        } else {
            self.skip_statement(reported);
        }
    }

    /// function-definition: declaration-specifiers declarator declaration* compound-statement
    fn declaration_or_definition(&mut self) -> Parsed<Item> {
        let specifiers = self.specifiers(Context::Declaration)?;
        let Some(declarator) = self.first_declarator(&specifiers)? else {
            return Ok(Item::Declaration(Declaration { specifiers, declarators: Vec::new() }));
        };
        if declarator.parameters().is_some_and(|parameters| parameters.names.is_empty())
            && !matches!(self.kind(), TokenKind::Punct(_) | TokenKind::Keyword(Keyword::Asm))
        {
            self.supply_brace(Punct::OpenBrace);
        }
        let has_body =
            |parameters: &&Parameters| self.is(Punct::OpenBrace) || !parameters.names.is_empty();
        let Some(parameters) = declarator.parameters().filter(has_body) else {
            return Ok(Item::Declaration(self.rest_of_declaration(specifiers, declarator)));
        };
        self.declare(&specifiers, &declarator);
        let mut parameter_declarations = Vec::new();
        let body = self.scoped(|parser| {
            parser.declare_parameters(parameters);
            while parser.starts_declaration() {
                let specifiers = parser.specifiers(Context::Parameter)?;
                let first = parser.declarator(Naming::Required)?;
                parameter_declarations.push(parser.rest_of_declaration(specifiers, first));
            }
            parser.block()
        })?;
        self.closing_blocks = false;
        Ok(Item::Function(Box::new(FunctionDefinition {
            specifiers,
            declarator,
            parameter_declarations,
            body,
        })))
    }

    /// declaration: declaration-specifiers init-declarator-list? ';'
    ///
    /// `None` when it turns out to be the next function, and the blocks around it lack their `}`.
    pub(super) fn block_declaration(&mut self) -> Parsed<Option<Declaration>> {
        let start = self.at;
        let specifiers = self.specifiers(Context::Declaration)?;
        let Some(mut declarator) = self.first_declarator(&specifiers)? else {
            return Ok(Some(Declaration { specifiers, declarators: Vec::new() }));
        };
        if declarator.parameters().is_none() || !self.is(Punct::OpenBrace) {
            return Ok(Some(self.rest_of_declaration(specifiers, declarator)));
        }
        if self.unmatched_close_braces().nth(self.open_blocks - 1).is_none() {
            self.diagnostics.report(self.span(), messages::UnclosedFunction);
            (self.at, self.closing_blocks) = (start, true);
            return Ok(None);
        }
        let reported = self.diagnostics.error(self.span(), messages::NestedFunction);
        self.take();
        self.skip_past_close_brace(reported);
        declarator.error = Some(reported);
        let declarators = vec![InitDeclarator { declarator, asm_label: None, initializer: None }];
        Ok(Some(Declaration { specifiers, declarators }))
    }

    /// `None` if the declaration has ended without a declarator.
    fn first_declarator(&mut self, specifiers: &Specifiers) -> Parsed<Option<Declarator>> {
        if self.eat(Punct::Semicolon) {
            return Ok(None);
        }
        if self.lacks_semicolon_after_body(specifiers) {
            self.missing(Punct::Semicolon);
            return Ok(None);
        }
        self.declarator(Naming::Required).map(Some)
    }

    fn lacks_semicolon_after_body(&self, specifiers: &Specifiers) -> bool {
        matches!(specifiers.base, BaseType::Record(_) | BaseType::Enum(_))
            && self.previous().is(Punct::CloseBrace)
            && self.starts_another_declaration()
    }

    /// Whatever goes wrong from here, the names read so far are declared.
    fn rest_of_declaration(&mut self, specifiers: Specifiers, first: Declarator) -> Declaration {
        let mut declarators = Vec::with_capacity(1);
        if let Err(reported) = self.init_declarators(&specifiers, first, &mut declarators) {
            self.skip_statement(reported);
        }
        Declaration { specifiers, declarators }
    }

    fn init_declarators(
        &mut self,
        specifiers: &Specifiers,
        mut declarator: Declarator,
        list: &mut Vec<InitDeclarator>,
    ) -> Parsed<()> {
        loop {
            self.declare(specifiers, &declarator);
            let entry =
                list.push_mut(InitDeclarator { declarator, asm_label: None, initializer: None });
            if let Err(reported) = self.after_declarator(entry) {
                entry.declarator.error = Some(reported);
                if !self.skip_to(&[Punct::Comma]) {
                    return Err(reported);
                }
            }
            if self.lacks_comma_before_declarator() {
                self.missing(Punct::Comma);
            } else if !self.eat(Punct::Comma) {
                // What was left unread may have been the initializer, or more of the declarator.
                let unread = entry.initializer.is_none().then_some(&mut entry.declarator.error);
                return self.end_of_statement().inspect_err(|&reported| {
                    unread.into_iter().for_each(|error| *error = Some(reported))
                });
            }
            declarator = self.declarator(Naming::Required)?;
        }
    }

    fn lacks_comma_before_declarator(&self) -> bool {
        self.is(TokenKind::Identifier)
            && !self.starts_line()
            && self.names.kind(self.token().text) == NameKind::Undeclared
            && matches!(
                self.ahead(1).kind,
                TokenKind::Punct(Punct::Equal | Punct::Comma | Punct::Semicolon)
            )
    }

    /// init-declarator: declarator asm-label? attributes? ('=' initializer)?
    fn after_declarator(&mut self, entry: &mut InitDeclarator) -> Parsed<()> {
        entry.declarator.error.map_or(Ok(()), Err)?;
        if self.eat(Keyword::Asm) {
            entry.asm_label = Some(self.parenthesized(Self::expect_string)?);
            self.attributes(&mut entry.declarator.attributes)?;
        }
        if self.eat(Punct::Equal) {
            let initializer = self.initializer();
            entry.initializer =
                Some(initializer.unwrap_or_else(|reported| self.skip_initializer(reported)));
        }
        Ok(())
    }

    fn skip_initializer(&mut self, reported: Reported) -> Initializer {
        let error = self.error_expr(reported);
        self.skip_to(&[]);
        self.last_error = Some((self.at, reported));
        Initializer::Expr(error)
    }

    fn declare(&mut self, specifiers: &Specifiers, declarator: &Declarator) {
        let is_typedef =
            specifiers.storage.is_some_and(|storage| storage.node == StorageClass::Typedef);
        let kind = match is_typedef {
            true if self.is_vector(specifiers, declarator) => NameKind::Vector,
            true => NameKind::Type,
            false => NameKind::Value,
        };
        if let Some(name) = declarator.name {
            self.names.declare(name.symbol, kind);
        }
    }

    pub(super) fn is_vector(&self, specifiers: &Specifiers, declarator: &Declarator) -> bool {
        let names_vector = match specifiers.base {
            BaseType::Typedef(name) => self.names.kind(name.symbol) == NameKind::Vector,
            _ => false,
        };
        let mut attributes = specifiers.attributes.iter().chain(&declarator.attributes);
        declarator.derivations.is_empty()
            && (names_vector
                || attributes.any(|attribute| {
                    matches!(attribute.word(self.interner), "ext_vector_type" | "vector_size")
                }))
    }

    /// static_assert-declaration: '_Static_assert' '(' constant-expression (',' string)? ')' ';'
    pub(super) fn static_assert(&mut self) -> Parsed<StaticAssert> {
        self.take();
        let assertion = self.parenthesized(|parser| {
            let condition = parser.conditional()?;
            let message = parser.eat(Punct::Comma).then(|| parser.expect_string()).transpose()?;
            Ok(StaticAssert { condition, message })
        })?;
        self.end_of_statement()?;
        Ok(assertion)
    }
}
