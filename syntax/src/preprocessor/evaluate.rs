//! Evaluates the integer expressions of `#if` and `#embed`.
//!
//! Arithmetic is in `intmax_t` or `uintmax_t`, which have 64 bits in C and 128 in OpenCL C.

use super::{MAX_NESTING, Preprocessor, is_removed_macro, messages};
use crate::literal::{
    Encoding, Number, NumberError, decode_character, parse_number, without_separators,
};
use crate::{CStandard, Punct, Token, TokenKind};

impl Preprocessor<'_> {
    /// The value of a constant expression whose macros have been expanded, if it has no error.
    pub(super) fn integer(&mut self, tokens: &[Token]) -> Option<i128> {
        let width = if self.options.language.is_opencl() { 128 } else { 64 };
        let mut evaluator =
            Evaluator { preprocessor: self, rest: tokens, width, depth: 0, is_evaluated: true };
        evaluator.whole().map(|value| value.bits)
    }
}

#[derive(Clone, Copy)]
struct Value {
    /// Extended from the width of `intmax_t` as its signedness demands.
    bits: i128,
    is_unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value { bits: truth.into(), is_unsigned: false }
    }
}

struct Evaluator<'a, 'p> {
    preprocessor: &'a mut Preprocessor<'p>,
    /// Ends in [`TokenKind::End`], which is never taken.
    rest: &'a [Token],
    width: u32,
    depth: usize,
    /// False in an operand that `&&`, `||` or `?:` passes over.
    is_evaluated: bool,
}

impl Evaluator<'_, '_> {
    fn whole(&mut self) -> Option<Value> {
        let value = self.conditional()?;
        if self.rest[0].kind != TokenKind::End {
            self.preprocessor.expected("an operator", self.rest[0]);
            return None;
        }
        Some(value)
    }

    fn comma(&mut self) -> Option<Value> {
        let mut value = self.conditional()?;
        while self.eat(Punct::Comma) {
            value = self.conditional()?;
        }
        Some(value)
    }

    fn conditional(&mut self) -> Option<Value> {
        let condition = self.binary(0)?;
        if !self.eat(Punct::Question) {
            return Some(condition);
        }
        let is_true = condition.bits != 0;
        let then = self.nested(is_true, Self::comma)?;
        self.expect(Punct::Colon)?;
        let otherwise = self.nested(!is_true, Self::conditional)?;
        let chosen = if is_true { then } else { otherwise };
        Some(self.value(chosen.bits, then.is_unsigned || otherwise.is_unsigned))
    }

    /// Reads operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Option<Value> {
        let mut left = self.unary()?;
        while let TokenKind::Punct(operator) = self.rest[0].kind
            && precedence(operator) > floor
        {
            let token = self.take();
            let is_needed = match operator {
                Punct::AmpAmp => left.bits != 0,
                Punct::PipePipe => left.bits == 0,
                _ => true,
            };
            let right = self.nested(is_needed, |this| this.binary(precedence(operator)))?;
            if matches!(operator, Punct::Slash | Punct::Percent)
                && right.bits == 0
                && self.is_evaluated
            {
                self.preprocessor.diagnostics.report(token.span(), messages::DivisionByZero);
                return None;
            }
            left = self.apply(operator, left, right);
        }
        Some(left)
    }

    fn apply(&self, operator: Punct, left: Value, right: Value) -> Value {
        if let Punct::ShiftLeft | Punct::ShiftRight = operator {
            return self.shift(operator, left, right);
        }
        let is_unsigned = left.is_unsigned || right.is_unsigned;
        let [a, b] = [left, right].map(|operand| self.value(operand.bits, is_unsigned).bits);
        let order = if is_unsigned { (a as u128).cmp(&(b as u128)) } else { a.cmp(&b) };
        let quotient = || match (b, is_unsigned) {
            (0, _) => 0,
            (_, true) => (a as u128 / b as u128) as i128,
            (_, false) => a.wrapping_div(b),
        };
        let bits = match operator {
            Punct::Star => a.wrapping_mul(b),
            Punct::Slash => quotient(),
            Punct::Percent => a.wrapping_sub(quotient().wrapping_mul(b)),
            Punct::Plus => a.wrapping_add(b),
            Punct::Minus => a.wrapping_sub(b),
            Punct::Amp => a & b,
            Punct::Caret => a ^ b,
            Punct::Pipe => a | b,
            Punct::Less => return order.is_lt().into(),
            Punct::Greater => return order.is_gt().into(),
            Punct::LessEqual => return order.is_le().into(),
            Punct::GreaterEqual => return order.is_ge().into(),
            Punct::EqualEqual => return order.is_eq().into(),
            Punct::BangEqual => return order.is_ne().into(),
            Punct::AmpAmp => return (a != 0 && b != 0).into(),
            _ => return (a != 0 || b != 0).into(),
        };
        self.value(bits, is_unsigned)
    }

    /// A count out of range is undefined; the results here are clang's.
    fn shift(&self, operator: Punct, left: Value, right: Value) -> Value {
        let count = (right.bits as u128).min(self.width.into()) as u32;
        let bits = match (operator, left.is_unsigned) {
            (Punct::ShiftLeft, _) => left.bits.unbounded_shl(count),
            (_, true) => (left.bits as u128 >> count.min(self.width - 1)) as i128,
            (_, false) => left.bits >> count.min(self.width - 1),
        };
        self.value(bits, left.is_unsigned)
    }

    fn unary(&mut self) -> Option<Value> {
        let token = self.take();
        match token.kind {
            TokenKind::Number => self.number(token),
            TokenKind::Character => self.character(token),
            TokenKind::Identifier => self.identifier(token),
            TokenKind::Punct(Punct::OpenParen) => {
                let value = self.nested(true, Self::comma)?;
                self.expect(Punct::CloseParen).map(|()| value)
            }
            TokenKind::Punct(
                operator @ (Punct::Plus | Punct::Minus | Punct::Tilde | Punct::Bang),
            ) => {
                let operand = self.nested(true, Self::unary)?;
                Some(match operator {
                    Punct::Minus => self.value(operand.bits.wrapping_neg(), operand.is_unsigned),
                    Punct::Tilde => self.value(!operand.bits, operand.is_unsigned),
                    Punct::Bang => (operand.bits == 0).into(),
                    _ => operand,
                })
            }
            _ => {
                self.preprocessor.expected("an integer expression", token);
                None
            }
        }
    }

    fn number(&mut self, token: Token) -> Option<Value> {
        let digits = without_separators(self.preprocessor.interner.name(token.text));
        let error = match parse_number(&digits) {
            Ok(Number::Integer(integer)) if integer.value.unbounded_shr(self.width) == 0 => {
                let is_unsigned = integer.is_unsigned || integer.value >> (self.width - 1) != 0;
                return Some(self.value(integer.value as i128, is_unsigned));
            }
            Ok(Number::Integer(_)) => NumberError::TooLarge,
            Ok(Number::Float(_)) => {
                self.preprocessor.expected("an integer", token);
                return None;
            }
            Err(error) => error,
        };
        error.report(token.span(), self.preprocessor.diagnostics);
        None
    }

    fn character(&mut self, token: Token) -> Option<Value> {
        let literal =
            decode_character(self.preprocessor.spelling(token), self.preprocessor.options.language);
        for problem in &literal.problems {
            if problem.report(token.span(), self.preprocessor.diagnostics).is_error() {
                return None;
            }
        }
        let is_unsigned =
            matches!(literal.encoding, Encoding::Utf8 | Encoding::Utf16 | Encoding::Utf32);
        Some(self.value(literal.value.into(), is_unsigned))
    }

    fn identifier(&mut self, token: Token) -> Option<Value> {
        let Preprocessor { interner, diagnostics, options, .. } = self.preprocessor;
        let name = interner.name(token.text);
        if self.rest[0].is(Punct::OpenParen) {
            diagnostics.report(token.span(), messages::CallInCondition { name: name.into() });
            return None;
        }
        match name {
            "true" | "false"
                if options.language.is_opencl() || options.language.is_c_from(CStandard::C23) =>
            {
                return Some((name == "true").into());
            }
            _ if !self.is_evaluated => {}
            "true" => _ = diagnostics.report(token.span(), messages::UndefinedTrue),
            _ if is_removed_macro(name) => {
                diagnostics.report(token.span(), messages::RemovedMacro { name: name.into() });
            }
            _ => _ = diagnostics.report(token.span(), messages::Undefined { name: name.into() }),
        }
        Some(false.into())
    }

    fn value(&self, bits: i128, is_unsigned: bool) -> Value {
        let unused = 128 - self.width;
        let high = bits << unused;
        let bits = if is_unsigned { (high as u128 >> unused) as i128 } else { high >> unused };
        Value { bits, is_unsigned }
    }

    fn nested(
        &mut self,
        is_needed: bool,
        read: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if self.depth == MAX_NESTING {
            let message = messages::ConditionTooDeep { max: MAX_NESTING };
            self.preprocessor.stop_at(self.rest[0].span(), message);
            return None;
        }
        let outer = (self.depth, self.is_evaluated);
        (self.depth, self.is_evaluated) = (self.depth + 1, self.is_evaluated && is_needed);
        let value = read(self);
        (self.depth, self.is_evaluated) = outer;
        value
    }

    fn take(&mut self) -> Token {
        let token = self.rest[0];
        self.rest = &self.rest[usize::from(token.kind != TokenKind::End)..];
        token
    }

    fn eat(&mut self, punct: Punct) -> bool {
        let is_next = self.rest[0].is(punct);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, punct: Punct) -> Option<()> {
        let found = self.take();
        self.preprocessor.expect(found, punct)
    }
}

/// 0 for what is no binary operator.
fn precedence(operator: Punct) -> u8 {
    match operator {
        Punct::Star | Punct::Slash | Punct::Percent => 10,
        Punct::Plus | Punct::Minus => 9,
        Punct::ShiftLeft | Punct::ShiftRight => 8,
        Punct::Less | Punct::Greater | Punct::LessEqual | Punct::GreaterEqual => 7,
        Punct::EqualEqual | Punct::BangEqual => 6,
        Punct::Amp => 5,
        Punct::Caret => 4,
        Punct::Pipe => 3,
        Punct::AmpAmp => 2,
        Punct::PipePipe => 1,
        _ => 0,
    }
}
