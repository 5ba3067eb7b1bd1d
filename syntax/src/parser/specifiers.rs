//! Declaration specifiers (C17 6.7.1 to 6.7.5), which may come in any order.

use amdcc_diagnostics::Span;

use super::basic_type::TypeWords;
use super::declarator::Naming;
use super::lookahead::begins_specifier;
use super::{Parsed, Parser, messages};
use crate::ast::{
    BaseType, BasicType, ExprId, FloatKind, FunctionSpecifiers, Qualifiers, RecordKind, Spanned,
    Specifiers, StorageClass, TypeName, TypeOrExpr,
};
use crate::{CStandard, Keyword, Punct, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Declaration,
    Parameter,
    Member,
    TypeName,
}

impl Parser<'_> {
    /// type-name: specifier-qualifier-list abstract-declarator?
    pub(super) fn type_name(&mut self) -> Parsed<TypeName> {
        if !self.starts_specifiers(self.token()) && !self.is(TokenKind::Identifier) {
            return Err(self.expected("a type"));
        }
        self.nested(|parser| {
            let specifiers = parser.specifiers(Context::TypeName)?;
            let declarator = parser.whole_declarator(Naming::Abstract)?;
            Ok(TypeName { span: parser.since(specifiers.span), specifiers, declarator })
        })
    }

    pub(super) fn type_or_expr(
        &mut self,
        expr: fn(&mut Self) -> Parsed<ExprId>,
    ) -> Parsed<TypeOrExpr> {
        Ok(if self.starts_specifiers(self.token()) {
            TypeOrExpr::Type(Box::new(self.type_name()?))
        } else {
            TypeOrExpr::Expr(expr(self)?)
        })
    }

    pub(super) fn specifiers(&mut self, context: Context) -> Parsed<Specifiers> {
        let mut specifiers = Specifiers {
            base: BaseType::Missing,
            is_complex: false,
            is_constexpr: false,
            qualifiers: Qualifiers::default(),
            storage: None,
            function: FunctionSpecifiers::empty(),
            attributes: Vec::new(),
            span: self.span(),
        };
        let (start, mut words) = (self.at, TypeWords::default());
        while self.specifier(&mut specifiers, &mut words, context)? {}
        match (&specifiers.base, words.auto) {
            (BaseType::Missing, _) if specifiers.is_complex => {
                specifiers.base = BaseType::Basic(BasicType::Float(FloatKind::Double))
            }
            (BaseType::Missing, Some(_)) => specifiers.base = BaseType::Inferred,
            (_, Some(span)) => {
                self.storage_class(StorageClass::Auto, span, &mut specifiers, context)
            }
            (_, None) => {}
        }
        if self.at > start {
            specifiers.span = self.since(specifiers.span);
        }
        Ok(specifiers)
    }

    /// Takes one specifier, and says whether there was one.
    fn specifier(
        &mut self,
        specifiers: &mut Specifiers,
        words: &mut TypeWords,
        context: Context,
    ) -> Parsed<bool> {
        let has_type = specifiers.is_complex || !matches!(specifiers.base, BaseType::Missing);
        let keyword = match self.kind() {
            _ if self.starts_attribute() => {
                return self.attributes(&mut specifiers.attributes).map(|()| true);
            }
            TokenKind::Identifier if !has_type && self.respell_keyword() => return Ok(true),
            TokenKind::Identifier if !has_type => {
                specifiers.base = self.named_type(context);
                return Ok(!matches!(specifiers.base, BaseType::Missing));
            }
            TokenKind::Keyword(keyword) if begins_specifier(keyword) => keyword,
            _ => return Ok(false),
        };
        let follows_body = has_type && self.previous().is(Punct::CloseBrace);
        if follows_body && self.starts_another_declaration() {
            return Ok(false);
        }
        if keyword == Keyword::Auto && self.language.is_c_from(CStandard::C23) {
            words.auto = Some(self.take().span());
        } else if let Some(class) = storage_class(keyword) {
            let span = self.take().span();
            self.storage_class(class, span, specifiers, context);
        } else if self.eat(Keyword::Constexpr) {
            specifiers.is_constexpr = true;
            if context != Context::Declaration {
                self.diagnostics.report(self.previous().span(), messages::MisplacedConstexpr);
            }
        } else if self.eat(Keyword::Complex) {
            specifiers.is_complex = true;
        } else if let Some(flag) = function_specifier(keyword) {
            specifiers.function |= flag;
            self.take();
        } else if keyword == Keyword::Pipe && !has_type {
            specifiers.qualifiers.pipe = true;
            self.take();
        } else if keyword == Keyword::Alignas {
            specifiers.attributes.push(self.attribute()?);
        } else if !self.eat(Keyword::Extension) && !self.qualifier(&mut specifiers.qualifiers) {
            self.type_specifier(keyword, &mut specifiers.base, words)?;
        }
        Ok(true)
    }

    fn named_type(&mut self, context: Context) -> BaseType {
        if self.names.kind(self.token().text).is_type() {
            BaseType::Typedef(self.take_name())
        } else if context != Context::Declaration || self.is_followed_by_declarator() {
            BaseType::Unknown(self.take_name())
        } else {
            BaseType::Missing
        }
    }

    fn storage_class(
        &mut self,
        class: StorageClass,
        span: Span,
        specifiers: &mut Specifiers,
        context: Context,
    ) {
        let word = class.spelling();
        let place = match context {
            Context::Declaration => None,
            Context::Parameter => (class != StorageClass::Register).then_some("a parameter"),
            Context::Member => Some("a member"),
            Context::TypeName => Some("a type name"),
        };
        if let Some(place) = place {
            self.diagnostics.report(span, messages::MisplacedStorageClass { word, place });
        } else if specifiers.storage.is_some_and(|earlier| earlier.node != class) {
            self.diagnostics.report(span, messages::SecondStorageClass { word });
        } else {
            specifiers.storage = Some(Spanned { node: class, span });
        }
    }

    fn type_specifier(
        &mut self,
        keyword: Keyword,
        base: &mut BaseType,
        words: &mut TypeWords,
    ) -> Parsed<()> {
        let first = self.token();
        let specified = match keyword {
            Keyword::Struct => Some(BaseType::Record(self.record(RecordKind::Struct)?)),
            Keyword::Union => Some(BaseType::Record(self.record(RecordKind::Union)?)),
            Keyword::Enum => Some(BaseType::Enum(self.enumeration()?)),
            Keyword::Typeof => Some(BaseType::Typeof(self.typeof_operand()?)),
            Keyword::TypeofUnqual => Some(BaseType::TypeofUnqual(self.typeof_operand()?)),
            Keyword::Atomic => {
                self.take();
                Some(BaseType::Atomic(Box::new(self.parenthesized(Self::type_name)?)))
            }
            Keyword::AutoType => {
                self.take();
                Some(BaseType::Inferred)
            }
            Keyword::BitInt => {
                self.take();
                words.width = Some(self.parenthesized(Self::conditional)?);
                words.add(keyword).map(BaseType::Basic)
            }
            Keyword::Imaginary => Some(self.unsupported_specifier("`_Imaginary`")),
            Keyword::ThreadLocal => Some(self.unsupported_specifier("thread-local storage")),
            _ => {
                self.take();
                words.add(keyword).map(BaseType::Basic)
            }
        };
        match (&*base, specified) {
            (BaseType::Unknown(_) | BaseType::Error(_), _) => {}
            (BaseType::Missing, Some(specified))
            | (BaseType::Basic(_), Some(specified @ BaseType::Basic(_)))
            | (_, Some(specified @ BaseType::Error(_))) => *base = specified,
            _ => {
                let message = messages::SecondType { word: self.text(first).to_owned() };
                *base = BaseType::Error(self.diagnostics.error(first.span(), message));
            }
        }
        Ok(())
    }

    fn typeof_operand(&mut self) -> Parsed<TypeOrExpr> {
        self.take();
        self.parenthesized(|parser| parser.type_or_expr(Self::expression))
    }

    fn unsupported_specifier(&mut self, what: &'static str) -> BaseType {
        let reported = self.unsupported(what);
        self.take();
        BaseType::Error(reported)
    }
}

fn storage_class(keyword: Keyword) -> Option<StorageClass> {
    Some(match keyword {
        Keyword::Typedef => StorageClass::Typedef,
        Keyword::Extern => StorageClass::Extern,
        Keyword::Static => StorageClass::Static,
        Keyword::Auto => StorageClass::Auto,
        Keyword::Register => StorageClass::Register,
        _ => return None,
    })
}

fn function_specifier(keyword: Keyword) -> Option<FunctionSpecifiers> {
    Some(match keyword {
        Keyword::Inline => FunctionSpecifiers::INLINE,
        Keyword::Noreturn => FunctionSpecifiers::NORETURN,
        Keyword::Kernel => FunctionSpecifiers::KERNEL,
        _ => return None,
    })
}
