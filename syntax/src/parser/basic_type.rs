//! The types that keywords spell together, in any order (C17 6.7.2p2).

use amdcc_diagnostics::Span;

use crate::Keyword;
use crate::ast::{BasicType, ExprId, FloatKind, IntKind};

/// The keywords of a basic type that have been seen so far.
#[derive(Clone, Copy, Default)]
pub(super) struct TypeWords {
    base: Option<Keyword>,
    sign: Option<Keyword>,
    shorts: u8,
    longs: u8,
    /// The operand of `_BitInt`.
    pub width: Option<ExprId>,
    /// Where `auto` stands in C23, which makes it a type if there is no other.
    pub auto: Option<Span>,
}

impl TypeWords {
    /// The type that the words spell with `keyword` among them, if any.
    pub fn add(&mut self, keyword: Keyword) -> Option<BasicType> {
        match keyword {
            Keyword::Short => self.shorts = self.shorts.saturating_add(1),
            Keyword::Long => self.longs = self.longs.saturating_add(1),
            Keyword::Signed | Keyword::Unsigned if self.sign.is_none_or(|sign| sign == keyword) => {
                self.sign = Some(keyword);
            }
            Keyword::Signed | Keyword::Unsigned => return None,
            _ if self.base.is_some() => return None,
            _ => self.base = Some(keyword),
        }
        self.integer().map(BasicType::Int).or_else(|| self.other())
    }

    fn integer(self) -> Option<IntKind> {
        use IntKind::*;
        let (signed, unsigned) = match (self.base.unwrap_or(Keyword::Int), self.shorts, self.longs)
        {
            (Keyword::Char, 0, 0) if self.sign.is_none() => return Some(Char),
            (Keyword::Char, 0, 0) => (SignedChar, UnsignedChar),
            (Keyword::Int, 1, 0) => (Short, UnsignedShort),
            (Keyword::Int, 0, 0) => (Int, UnsignedInt),
            (Keyword::Int, 0, 1) => (Long, UnsignedLong),
            (Keyword::Int, 0, 2) => (LongLong, UnsignedLongLong),
            (Keyword::Int128, 0, 0) => (Int128, UnsignedInt128),
            _ => return None,
        };
        Some(if self.sign == Some(Keyword::Unsigned) { unsigned } else { signed })
    }

    fn other(self) -> Option<BasicType> {
        Some(match (self.base?, self.sign, self.shorts, self.longs) {
            (Keyword::BitInt, sign, 0, 0) => {
                BasicType::BitInt { width: self.width?, is_signed: sign != Some(Keyword::Unsigned) }
            }
            (Keyword::Void, None, 0, 0) => BasicType::Void,
            (Keyword::Bool, None, 0, 0) => BasicType::Int(IntKind::Bool),
            (Keyword::BFloat16, None, 0, 0) => BasicType::Float(FloatKind::BFloat16),
            (Keyword::Float16, None, 0, 0) => BasicType::Float(FloatKind::Float16),
            (Keyword::Half, None, 0, 0) => BasicType::Float(FloatKind::Half),
            (Keyword::Float, None, 0, 0) => BasicType::Float(FloatKind::Float),
            (Keyword::Double, None, 0, 0) => BasicType::Float(FloatKind::Double),
            (Keyword::Double, None, 0, 1) => BasicType::Float(FloatKind::LongDouble),
            _ => return None,
        })
    }
}
