//! GNU inline assembly.

use super::{Parsed, Parser};
use crate::ast::{Assembly, AssemblyOperand, AssemblyOperands, StringLiteral};
use crate::{Keyword, Punct};

impl Parser<'_> {
    /// 'asm' ('volatile' | 'inline')* '(' string operands? ')'
    pub(super) fn assembly(&mut self) -> Parsed<Assembly> {
        self.take();
        let mut is_volatile = false;
        while self.is(Keyword::Volatile) || self.is(Keyword::Inline) {
            is_volatile |= self.is(Keyword::Volatile);
            self.take();
        }
        if self.is(Keyword::Goto) {
            return Err(self.unsupported("`asm goto`"));
        }
        self.parenthesized(|parser| {
            let text = parser.expect_string()?;
            let operands =
                parser.is(Punct::Colon).then(|| parser.assembly_operands()).transpose()?;
            Ok(Assembly { text, is_volatile, operands })
        })
    }

    /// 'asm' '(' string ')' ';'
    pub(super) fn file_assembly(&mut self) -> Parsed<StringLiteral> {
        self.take();
        let text = self.parenthesized(Self::expect_string)?;
        self.expect(Punct::Semicolon).map(|_| text)
    }

    /// ':' outputs (':' inputs (':' clobbers)?)?
    fn assembly_operands(&mut self) -> Parsed<AssemblyOperands> {
        Ok(AssemblyOperands {
            outputs: self.after_colon(Self::assembly_operand)?,
            inputs: self.after_colon(Self::assembly_operand)?,
            clobbers: self.after_colon(Self::expect_string)?,
        })
    }

    fn after_colon<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if !self.eat(Punct::Colon) || self.is(Punct::Colon) || self.is(Punct::CloseParen) {
            return Ok(Vec::new());
        }
        self.separated(item)
    }

    /// ('[' name ']')? string '(' expression ')'
    fn assembly_operand(&mut self) -> Parsed<AssemblyOperand> {
        let (open, mut name) = (self.span(), None);
        if self.eat(Punct::OpenBracket) {
            name = Some(self.expect_name()?);
            self.expect_close(Punct::CloseBracket, open)?;
        }
        let constraint = self.expect_string()?;
        Ok(AssemblyOperand { name, constraint, value: self.parenthesized(Self::expression)? })
    }
}
