//! Type qualifiers (C17 6.7.3), with OpenCL's address spaces and access qualifiers.

use super::{Parser, messages};
use crate::ast::{Access, Cvr, NamedSpace, Qualifiers, Spanned};
use crate::{Keyword, Punct, TokenKind};

impl Parser<'_> {
    /// Takes one type qualifier, and says whether there was one.
    pub(super) fn qualifier(&mut self, qualifiers: &mut Qualifiers) -> bool {
        let TokenKind::Keyword(keyword) = self.kind() else { return false };
        match keyword {
            Keyword::Const => qualifiers.cvr |= Cvr::CONST,
            Keyword::Volatile => qualifiers.cvr |= Cvr::VOLATILE,
            Keyword::Restrict => qualifiers.cvr |= Cvr::RESTRICT,
            Keyword::Annotation => {}
            Keyword::Atomic if !self.is_ahead(1, Punct::OpenParen) => qualifiers.atomic = true,
            _ if let Some(space) = named_space(keyword) => {
                self.set_once(&mut qualifiers.space, space, "address space")
            }
            _ if let Some(access) = access(keyword) => {
                self.set_once(&mut qualifiers.access, access, "access qualifier")
            }
            _ => return false,
        }
        self.take();
        true
    }

    fn set_once<T: Copy + PartialEq>(
        &mut self,
        slot: &mut Option<Spanned<T>>,
        node: T,
        what: &'static str,
    ) {
        let span = self.span();
        match *slot {
            Some(first) if first.node != node => {
                self.diagnostics
                    .report(span, messages::SecondQualifier { what })
                    .label(first.span, "the first");
            }
            _ => *slot = Some(Spanned { node, span }),
        }
    }
}

fn named_space(keyword: Keyword) -> Option<NamedSpace> {
    Some(match keyword {
        Keyword::Global => NamedSpace::Global,
        Keyword::Local => NamedSpace::Local,
        Keyword::Constant => NamedSpace::Constant,
        Keyword::Private => NamedSpace::Private,
        Keyword::Generic => NamedSpace::Generic,
        _ => return None,
    })
}

fn access(keyword: Keyword) -> Option<Access> {
    Some(match keyword {
        Keyword::ReadOnly => Access::ReadOnly,
        Keyword::WriteOnly => Access::WriteOnly,
        Keyword::ReadWrite => Access::ReadWrite,
        _ => return None,
    })
}
