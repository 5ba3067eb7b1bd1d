//! Struct, union and enum specifiers (C17 6.7.2.1, 6.7.2.2).

use super::declarator::Naming;
use super::names::NameKind;
use super::specifiers::Context;
use super::{Parsed, Parser, messages};
use crate::ast::{
    Attribute, Declarator, EnumSpecifier, Enumerator, FieldDeclarator, Member, Name, RecordKind,
    RecordSpecifier,
};
use crate::{Keyword, Punct, TokenKind};

impl Parser<'_> {
    /// struct-or-union-specifier: ('struct' | 'union') identifier? ('{' struct-declaration* '}')?
    pub(super) fn record(&mut self, kind: RecordKind) -> Parsed<Box<RecordSpecifier>> {
        let keyword = self.take().span();
        let mut attributes = Vec::new();
        let tag = self.tag(&mut attributes)?;
        let members = self.is(Punct::OpenBrace).then(|| self.nested(Self::members)).transpose()?;
        if members.is_some() {
            self.attributes(&mut attributes)?;
        }
        Ok(Box::new(RecordSpecifier { kind, keyword, tag, members, attributes }))
    }

    fn tag(&mut self, attributes: &mut Vec<Attribute>) -> Parsed<Option<Name>> {
        self.attributes(attributes)?;
        if self.is(Punct::OpenBrace) || self.is(Punct::Colon) {
            return Ok(None);
        }
        self.expect_name().map(Some)
    }

    fn members(&mut self) -> Parsed<Vec<Member>> {
        let open = self.take().span();
        let mut members = Vec::new();
        while !self.is(Punct::CloseBrace) && !self.is(TokenKind::End) {
            match self.member() {
                Ok(member) => members.extend(member),
                Err(reported) => {
                    members.push(Member::Error(reported));
                    self.skip_statement(reported);
                }
            }
        }
        self.expect_close(Punct::CloseBrace, open)?;
        Ok(members)
    }

    /// struct-declaration: specifier-qualifier-list struct-declarator-list? ';'
    fn member(&mut self) -> Parsed<Option<Member>> {
        while self.eat(Keyword::Extension) {}
        match self.kind() {
            _ if self.eat(Punct::Semicolon) => return Ok(None),
            TokenKind::Keyword(Keyword::StaticAssert) => {
                return Ok(Some(Member::StaticAssert(self.static_assert()?)));
            }
            TokenKind::Pragma(kind) if !kind.is_for_loop() => {
                return Ok(self.pragma().map(Member::Pragma));
            }
            TokenKind::Identifier => {}
            _ if self.starts_declaration() => {}
            _ => return Err(self.expected("a member")),
        }
        let specifiers = self.specifiers(Context::Member)?;
        let fields =
            if self.is(Punct::Semicolon) { Vec::new() } else { self.separated(Self::field)? };
        if self.is(Punct::CloseBrace) {
            let gap = self.previous().span().after();
            self.diagnostics.report(gap, messages::LastMemberLacksSemicolon).fix(gap, ";");
        } else {
            self.end_of_statement()?;
        }
        Ok(Some(Member::Fields(specifiers, fields)))
    }

    /// struct-declarator: declarator | declarator? ':' constant-expression
    fn field(&mut self) -> Parsed<FieldDeclarator> {
        let mut declarator = match self.is(Punct::Colon) {
            true => Declarator::default(),
            false => self.whole_declarator(Naming::Required)?,
        };
        let width = self.eat(Punct::Colon).then(|| self.conditional()).transpose()?;
        self.attributes(&mut declarator.attributes)?;
        Ok(FieldDeclarator { declarator, width })
    }

    /// enum-specifier: 'enum' identifier? (':' type-name)? ('{' enumerator-list ','? '}')?
    pub(super) fn enumeration(&mut self) -> Parsed<Box<EnumSpecifier>> {
        let keyword = self.take().span();
        let mut attributes = Vec::new();
        let tag = self.tag(&mut attributes)?;
        let has_underlying = self.starts_specifiers(self.ahead(1)) && self.eat(Punct::Colon);
        let underlying = has_underlying.then(|| self.type_name()).transpose()?;
        let enumerators =
            (tag.is_none() || self.is(Punct::OpenBrace)).then(|| self.enumerators()).transpose()?;
        if enumerators.is_some() {
            self.attributes(&mut attributes)?;
        }
        Ok(Box::new(EnumSpecifier { keyword, tag, underlying, enumerators, attributes }))
    }

    fn enumerators(&mut self) -> Parsed<Vec<Enumerator>> {
        let open = self.expect(Punct::OpenBrace)?;
        let mut list = Vec::new();
        loop {
            if self.enumerator(&mut list).is_err()
                && !self.skip_to(&[Punct::Comma, Punct::CloseBrace])
            {
                break;
            }
            if self.is(TokenKind::Identifier) {
                self.missing(Punct::Comma);
            } else if !self.eat(Punct::Comma) || self.is(Punct::CloseBrace) {
                break;
            }
        }
        if let Err(reported) = self.expect_close(Punct::CloseBrace, open) {
            self.skip_past_close_brace(reported);
        }
        Ok(list)
    }

    /// enumerator: identifier ('=' constant-expression)?
    fn enumerator(&mut self, list: &mut Vec<Enumerator>) -> Parsed<()> {
        let name = self.expect_name()?;
        self.attributes(&mut Vec::new())?;
        let value = self.eat(Punct::Equal).then(|| self.conditional());
        let value_or_error =
            value.map(|value| value.unwrap_or_else(|reported| self.error_expr(reported)));
        list.push(Enumerator { name, value: value_or_error });
        self.names.declare(name.symbol, NameKind::Value);
        value.transpose().map(drop)
    }
}
