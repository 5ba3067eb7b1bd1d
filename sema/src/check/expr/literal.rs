//! The types and values of literals (C17 6.4.4, 6.4.5).

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::literal::{
    Encoding, FloatLiteral, FloatSuffix, IntegerLength, IntegerLiteral, Number, TextProblem,
    decode_character, decode_string_as, imaginary_part, parse_number, without_separators,
};
use amdcc_syntax::{CStandard, Symbol, Token};

use crate::check::{Checked, Checker, messages};
use crate::evaluate::float;
use crate::tree::{ExprId, ExprKind, StringData};
use crate::types::{
    AddressSpace, Cvr, FloatFormat, FloatKind, IntKind, Integer, Length, QualType, Type, TypeId,
};

/// What the text of a floating literal gives.
struct ReadFloat {
    value: Option<f64>,
    kind: FloatKind,
    suffix: FloatSuffix,
    underflows: bool,
}

impl Checker<'_> {
    pub(super) fn number(&mut self, spelling: Symbol, span: Span) -> Checked<ExprId> {
        let mut digits = without_separators(self.unit.names.name(spelling));
        let imaginary = imaginary_part(&digits);
        if let Some(part) = &imaginary {
            digits = part.into();
        }
        let number = match parse_number(&digits) {
            Ok(Number::Integer(literal)) => self.integer_literal(literal, span),
            Ok(Number::Float(literal)) => {
                let read = self.read_float(literal);
                self.float_literal(read, span)
            }
            Err(error) => Err(error.report(span, self.diagnostics)),
        }?;
        Ok(if imaginary.is_some() { self.imaginary(number) } else { number })
    }

    fn integer_literal(&mut self, literal: IntegerLiteral, span: Span) -> Checked<ExprId> {
        use IntKind::*;
        if literal.length == IntegerLength::Precise {
            return self.bit_precise_literal(literal, span);
        }
        let Ok(value) = u64::try_from(literal.value) else {
            return self.fail(span, messages::IntegerTooLarge);
        };
        let kinds = [Int, UnsignedInt, Long, UnsignedLong, LongLong, UnsignedLongLong];
        let skipped = match literal.length {
            IntegerLength::Int | IntegerLength::Precise => 0,
            IntegerLength::Long => 2,
            IntegerLength::LongLong => 4,
        };
        let fits = |kind: &IntKind| {
            let integer = self.types().integer_of(*kind);
            let has_right_sign = if integer.is_signed {
                !literal.is_unsigned
            } else {
                literal.is_unsigned || literal.radix != 10
            };
            has_right_sign && integer.holds(value.into())
        };
        let kind = kinds.into_iter().skip(skipped).find(fits).unwrap_or_else(|| {
            self.report(span, messages::ImplicitlyUnsigned);
            UnsignedLongLong
        });
        Ok(self.wide_integer(value.into(), TypeId::int(kind), span))
    }

    fn bit_precise_literal(&mut self, literal: IntegerLiteral, span: Span) -> Checked<ExprId> {
        let bits = (literal.value | 1).ilog2() as u8 + 1 + u8::from(!literal.is_unsigned);
        if bits > Integer::MAX_BITS {
            return self.fail(span, messages::IntegerTooLarge);
        }
        Ok(self.wide_integer(
            literal.value as i128,
            TypeId::precise(bits, !literal.is_unsigned),
            span,
        ))
    }

    fn float_literal_kind(&self, suffix: FloatSuffix) -> FloatKind {
        let has_doubles =
            !self.dialect.single_precision_constants && self.dialect.allows(Extension::ClKhrFp64);
        match suffix {
            FloatSuffix::None if has_doubles => FloatKind::Double,
            FloatSuffix::None | FloatSuffix::F => FloatKind::Float,
            FloatSuffix::L if self.dialect.is_opencl() => FloatKind::Double,
            FloatSuffix::L => FloatKind::LongDouble,
            FloatSuffix::H => FloatKind::Half,
            FloatSuffix::F16 => FloatKind::Float16,
            FloatSuffix::Bf16 => FloatKind::BFloat16,
        }
    }

    fn read_float(&self, literal: FloatLiteral) -> ReadFloat {
        let kind = self.float_literal_kind(literal.suffix);
        let value = float::parse(literal.digits, FloatFormat::of(kind));
        let underflows = value == Some(0.0) && !has_zero_significand(literal);
        ReadFloat { value, kind, suffix: literal.suffix, underflows }
    }

    fn float_literal(&mut self, read: ReadFloat, span: Span) -> Checked<ExprId> {
        let ReadFloat { value, kind, suffix, underflows } = read;
        let ty = TypeId::float(kind);
        let Some(value) = value.filter(|_| suffix != FloatSuffix::H || self.dialect.is_opencl())
        else {
            return self.fail(span, messages::InvalidFloatLiteral);
        };
        self.check_half(ty, "a `half` literal", span);
        if value.is_infinite() || underflows {
            let outcome = if value.is_infinite() { "infinity" } else { "zero" };
            self.report(span, messages::LiteralRange { ty: self.show(ty), outcome });
        }
        if suffix == FloatSuffix::None
            && kind == FloatKind::Float
            && !self.dialect.single_precision_constants
        {
            self.report(span, messages::DoubleLiteralAsFloat);
        }
        Ok(self.add(ExprKind::Float(value), ty, span))
    }

    pub(super) fn character(&mut self, spelling: Symbol, span: Span) -> Checked<ExprId> {
        let literal = decode_character(self.unit.names.bytes(spelling), self.dialect.language);
        self.report_problems(&literal.problems, span)?;
        let ty = match literal.encoding {
            Encoding::Plain => TypeId::INT,
            encoding => self.unit_type(encoding),
        };
        Ok(self.integer(literal.value as u64, ty, span))
    }

    pub(super) fn string(&mut self, tokens: &[Token], span: Span) -> Checked<ExprId> {
        let (encoding, units) = self.decoded(tokens)?;
        Ok(self.string_place(self.unit_type(encoding).into(), units, span))
    }

    pub(in crate::check) fn function_name(&mut self, span: Span) -> ExprId {
        let name = self.body.as_ref().map_or(Symbol::EMPTY, |body| body.heading.name);
        let units = self.unit.names.bytes(name).iter().map(|&byte| byte.into()).collect();
        self.string_place(QualType::from(TypeId::CHAR).with_cvr(Cvr::CONST), units, span)
    }

    pub(in crate::check) fn string_place(
        &mut self,
        element: QualType,
        units: Vec<u32>,
        span: Span,
    ) -> ExprId {
        let array =
            self.unit.types.intern(Type::Array(element.id, Length::Fixed(units.len() as u64 + 1)));
        let ty = element.with_type(array).in_space(self.dialect.in_opencl(AddressSpace::Constant));
        let string = self.unit.strings.alloc(StringData { ty, units });
        self.place(ExprKind::String(string), ty, span)
    }

    /// A string that the compiler reads itself, such as a section's name.
    pub(in crate::check) fn text(&mut self, tokens: &[Token]) -> Checked<String> {
        let (encoding, units) = self.decoded(tokens)?;
        if encoding != Encoding::Plain || units.contains(&0) {
            return self.fail(tokens[0].span(), messages::NotPlainText);
        }
        Ok(String::from_utf8_lossy(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>())
            .into_owned())
    }

    pub(in crate::check) fn interned_text(&mut self, tokens: &[Token]) -> Checked<Symbol> {
        match self.text(tokens)? {
            text if text.is_empty() => self.fail(tokens[0].span(), messages::NotPlainText),
            text => Ok(self.unit.names.intern(text)),
        }
    }

    /// Adjacent literals take the prefix that any of them has.
    fn decoded(&mut self, tokens: &[Token]) -> Checked<(Encoding, Vec<u32>)> {
        let mut encoding = Encoding::Plain;
        for token in tokens {
            match Encoding::of(self.unit.names.bytes(token.text)) {
                Encoding::Plain => {}
                prefixed if encoding == Encoding::Plain || encoding == prefixed => {
                    encoding = prefixed
                }
                _ => return self.fail(token.span(), messages::MixedStringPrefixes),
            }
        }
        let mut units = Vec::new();
        for token in tokens {
            let literal = decode_string_as(
                self.unit.names.bytes(token.text),
                encoding,
                self.dialect.language,
            );
            self.report_problems(&literal.problems, token.span())?;
            units.extend(literal.units);
        }
        Ok((encoding, units))
    }

    fn report_problems(&mut self, problems: &[TextProblem], token: Span) -> Checked<()> {
        problems.iter().try_for_each(|problem| match problem.report(token, self.diagnostics) {
            report if report.is_error() => Err(report.reported()),
            _ => Ok(()),
        })
    }

    fn unit_type(&self, encoding: Encoding) -> TypeId {
        match encoding {
            Encoding::Utf8 if self.dialect.language.is_c_from(CStandard::C23) => {
                TypeId::int(IntKind::UnsignedChar)
            }
            Encoding::Plain | Encoding::Utf8 => TypeId::CHAR,
            Encoding::Utf16 => TypeId::int(IntKind::UnsignedShort),
            Encoding::Utf32 => TypeId::UINT,
            Encoding::Wide => TypeId::INT,
        }
    }
}

fn has_zero_significand(literal: FloatLiteral) -> bool {
    let exponent = if literal.is_hex { b'p' } else { b'e' };
    let mut significand =
        literal.digits.bytes().take_while(|byte| !byte.eq_ignore_ascii_case(&exponent));
    significand.all(|byte| matches!(byte, b'0' | b'.' | b'x' | b'X'))
}
