//! Declarators (C17 6.7.6) and abstract declarators (6.7.7).

use super::cursor::MAX_NESTING;
use super::names::NameKind;
use super::specifiers::Context;
use super::{Parsed, Parser};
use crate::ast::{
    Arity, ArrayLength, BaseType, BasicType, Declarator, Derivation, Parameter, Parameters,
    Qualifiers, Spanned,
};
use crate::{CStandard, Keyword, Punct, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Required,
    Optional,
    Abstract,
}

impl Parser<'_> {
    /// Once the name is read, a failure is recorded in the declarator instead of being returned.
    pub(super) fn declarator(&mut self, naming: Naming) -> Parsed<Declarator> {
        let mut declarator = Declarator::default();
        let outcome = self
            .derivations(naming, &mut declarator)
            .and_then(|()| self.attributes(&mut declarator.attributes));
        match outcome {
            Err(reported) if declarator.name.is_none() => return Err(reported),
            Err(reported) => declarator.error = Some(reported),
            Ok(()) => {}
        }
        Ok(declarator)
    }

    /// For where a name is of no use without the rest, so that any failure is returned.
    pub(super) fn whole_declarator(&mut self, naming: Naming) -> Parsed<Declarator> {
        let declarator = self.declarator(naming)?;
        declarator.error.map_or(Ok(declarator), Err)
    }

    /// declarator: (('*' | '^') type-qualifier*)* direct-declarator
    fn derivations(&mut self, naming: Naming, declarator: &mut Declarator) -> Parsed<()> {
        while self.eat(Keyword::Annotation) {}
        self.attributes(&mut declarator.attributes)?;
        let derivation = match self.kind() {
            TokenKind::Punct(Punct::Star) => Derivation::Pointer,
            TokenKind::Punct(Punct::Caret) => Derivation::Block,
            _ => return self.direct_declarator(naming, declarator),
        };
        let span = self.take().span();
        let (mut qualifiers, mut attributes) = (Qualifiers::default(), Vec::new());
        while self.starts_attribute() || self.qualifier(&mut qualifiers) {
            self.attributes(&mut attributes)?;
        }
        self.nested(|parser| parser.derivations(naming, declarator))?;
        derive(declarator, Spanned { node: derivation(qualifiers, attributes), span });
        Ok(())
    }

    /// direct-declarator: (identifier | '(' declarator ')') (array-suffix | parameter-list)*
    fn direct_declarator(&mut self, naming: Naming, declarator: &mut Declarator) -> Parsed<()> {
        if self.is(TokenKind::Identifier) && naming != Naming::Abstract {
            declarator.name = Some(self.take_name());
        } else if self.is(Punct::OpenParen)
            && (naming == Naming::Required || !self.opens_parameters())
        {
            self.parenthesized(|parser| {
                parser.nested(|parser| parser.derivations(naming, declarator))
            })?;
        } else if naming == Naming::Required {
            return Err(self.expected_name());
        }
        loop {
            if self.is(Punct::OpenBracket) {
                self.attributes(&mut declarator.attributes)?;
            }
            let span = self.span();
            let node = if self.is(Punct::OpenBracket) {
                self.array_suffix()?
            } else if self.is(Punct::OpenParen) {
                Derivation::Function(self.parameters(declarator))
            } else {
                return Ok(());
            };
            derive(declarator, Spanned { node, span: self.since(span) });
            if declarator.derivations.len() > MAX_NESTING as usize {
                return Err(self.too_deep());
            }
        }
    }

    /// In `int (T)` with a typedef `T`, the parenthesis opens a parameter list (C17 6.7.6.3p11).
    fn opens_parameters(&self) -> bool {
        let next = self.ahead(1);
        next.is(Punct::CloseParen)
            || next.is(Punct::Ellipsis)
            || (!matches!(next.kind, TokenKind::Keyword(Keyword::Attribute | Keyword::Annotation))
                && self.starts_specifiers(next))
    }

    /// array-suffix: '[' ('static' | type-qualifier)* (assignment-expression | '*')? ']'
    fn array_suffix(&mut self) -> Parsed<Derivation> {
        let open = self.take().span();
        let (mut qualifiers, mut is_static) = (Qualifiers::default(), false);
        loop {
            if self.eat(Keyword::Static) {
                is_static = true;
            } else if !self.qualifier(&mut qualifiers) {
                break;
            }
        }
        let length = if self.is(Punct::CloseBracket) && !is_static {
            ArrayLength::Unknown
        } else if self.is_ahead(1, Punct::CloseBracket) && self.eat(Punct::Star) {
            ArrayLength::Unspecified
        } else {
            ArrayLength::Expr(self.assignment()?)
        };
        self.expect_close(Punct::CloseBracket, open)?;
        Ok(Derivation::Array { length, qualifiers, is_static })
    }

    /// A broken list is skipped and marks `declarator`, so that a body after it is still found.
    fn parameters(&mut self, declarator: &mut Declarator) -> Parameters {
        let open = self.at;
        let mut parameters =
            Parameters { list: Vec::new(), names: Vec::new(), arity: Arity::Fixed };
        let outcome = self.scoped(|parser| {
            parser.parenthesized(|parser| {
                parser.nested(|parser| parser.parameter_list(&mut parameters))
            })
        });
        if let Err(reported) = outcome {
            self.skip_header(open, reported);
            declarator.error = Some(reported);
        }
        parameters
    }

    /// parameter-list: parameter-declaration (',' parameter-declaration)* (',' '...')?
    fn parameter_list(&mut self, parameters: &mut Parameters) -> Parsed<()> {
        let is_c23 = self.language.is_c_from(CStandard::C23);
        let needs_prototypes = is_c23 || self.language.is_opencl();
        if is_c23 && self.eat(Punct::Ellipsis) {
            parameters.arity = Arity::Variadic;
            return Ok(());
        }
        if self.is(Punct::CloseParen) {
            if !needs_prototypes {
                parameters.arity = Arity::Unspecified;
            }
            return Ok(());
        }
        if !needs_prototypes && self.starts_old_style_definition() {
            (parameters.names, parameters.arity) =
                (self.separated(Self::expect_name)?, Arity::Unspecified);
            return Ok(());
        }
        loop {
            parameters.list.push(self.parameter()?);
            if !self.eat(Punct::Comma) {
                break;
            }
            if self.eat(Punct::Ellipsis) {
                parameters.arity = Arity::Variadic;
                break;
            }
        }
        if parameters.arity == Arity::Fixed
            && matches!(&parameters.list[..], [only] if is_plain_void(only))
        {
            parameters.list.clear();
        }
        parameters.list.shrink_to_fit();
        Ok(())
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        if !self.is(TokenKind::Identifier) && !self.starts_declaration() {
            return Err(self.expected("a parameter"));
        }
        let specifiers = self.specifiers(Context::Parameter)?;
        let declarator = self.whole_declarator(Naming::Optional)?;
        if let Some(name) = declarator.name {
            self.names.declare(name.symbol, NameKind::Value);
        }
        Ok(Parameter { specifiers, declarator })
    }

    /// Brings the parameters into scope again, for a body.
    pub(super) fn declare_parameters(&mut self, parameters: &Parameters) {
        let listed = parameters.list.iter().filter_map(|parameter| parameter.declarator.name);
        for name in listed.chain(parameters.names.iter().copied()) {
            self.names.declare(name.symbol, NameKind::Value);
        }
    }

    /// Whether the list has names alone, and their declarations or a body follow it.
    fn starts_old_style_definition(&self) -> bool {
        let is_plain_name = |distance| {
            self.is_ahead(distance, TokenKind::Identifier)
                && !self.starts_specifiers(self.ahead(distance))
        };
        let last =
            (0..).step_by(2).find(|&at| !is_plain_name(at) || !self.is_ahead(at + 1, Punct::Comma));
        last.is_some_and(|last| {
            let after = self.ahead(last + 2);
            is_plain_name(last)
                && self.is_ahead(last + 1, Punct::CloseParen)
                && !after.is(Keyword::Attribute)
                && (self.starts_specifiers(after) || after.is(Punct::OpenBrace))
        })
    }
}

/// Most declarators have one derivation at most, and a vector would make room for four.
fn derive(declarator: &mut Declarator, derivation: Spanned<Derivation>) {
    if declarator.derivations.is_empty() {
        declarator.derivations.reserve_exact(1);
    }
    declarator.derivations.push(derivation);
}

fn is_plain_void(parameter: &Parameter) -> bool {
    matches!(parameter.specifiers.base, BaseType::Basic(BasicType::Void))
        && parameter.specifiers.qualifiers.cvr.is_empty()
        && parameter.declarator.name.is_none()
        && parameter.declarator.derivations.is_empty()
}
