//! Reads a preprocessing number as an integer (C17 6.4.4.1) or floating constant (6.4.4.2).

use std::borrow::Cow;

use amdcc_diagnostics::{Diagnostics, Reported, Span};

use super::messages;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number<'a> {
    Integer(IntegerLiteral),
    Float(FloatLiteral<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntegerLiteral {
    pub value: u128,
    pub radix: u32,
    pub is_unsigned: bool,
    pub length: IntegerLength,
}

/// The narrowest type that the suffix allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IntegerLength {
    Int,
    Long,
    LongLong,
    /// `wb`: the narrowest `_BitInt` that holds the value.
    Precise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatLiteral<'a> {
    /// The spelling without its suffix, `0x` and exponent included.
    pub digits: &'a str,
    pub is_hex: bool,
    pub suffix: FloatSuffix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    F,
    L,
    H,
    F16,
    Bf16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError<'a> {
    BadDigit {
        digit: char,
        radix: u32,
    },
    BadIntegerSuffix(&'a str),
    BadFloatSuffix(&'a str),
    /// More than 128 bits.
    TooLarge,
    EmptyExponent,
    /// A hexadecimal fraction has no `p`.
    MissingExponent,
}

/// `spelling` without each `'` that stands between two digits (C23 6.4.4.2).
pub fn without_separators(spelling: &str) -> Cow<'_, str> {
    if !spelling.contains('\'') {
        return spelling.into();
    }
    let text = spelling.as_bytes();
    let radix = if matches!(text, [b'0', b'x' | b'X', ..]) { 16 } else { 10 };
    let is_digit = |at: usize| text.get(at).is_some_and(|&byte| char::from(byte).is_digit(radix));
    let separates =
        |at: usize| text[at] == b'\'' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
    spelling.char_indices().filter(|&(at, _)| !separates(at)).map(|(_, kept)| kept).collect()
}

/// For GNU's imaginary constants, such as `2i` and `1.5fj`, the spelling of the imaginary part.
pub fn imaginary_part(spelling: &str) -> Option<String> {
    let (before, after) = spelling.split_once(['i', 'I', 'j', 'J'])?;
    after
        .trim_end_matches("16")
        .bytes()
        .all(|byte| b"fFlLuU".contains(&byte))
        .then(|| format!("{before}{after}"))
}

pub fn parse_number(spelling: &str) -> Result<Number<'_>, NumberError<'_>> {
    let text = spelling.as_bytes();
    let (radix, start) = match text {
        [b'0', b'x' | b'X', digit, ..] | [b'0', b'x' | b'X', b'.', digit, ..]
            if digit.is_ascii_hexdigit() =>
        {
            (16, 2)
        }
        [b'0', b'b' | b'B', b'0'..=b'9', ..] => (2, 2),
        [b'0', b'o' | b'O', b'0'..=b'9', ..] => (8, 2),
        [b'0', ..] => (8, 0),
        _ => (10, 0),
    };
    let end = skip_digits(text, start, radix.max(10));
    match (radix, start, text.get(end)) {
        (16, _, Some(b'.' | b'p' | b'P')) => float(spelling, end, 16).map(Number::Float),
        (_, 0, Some(b'.' | b'e' | b'E')) => float(spelling, end, 10).map(Number::Float),
        _ => integer(&spelling[start..end], radix, &spelling[end..]).map(Number::Integer),
    }
}

fn integer<'a>(
    digits: &str,
    radix: u32,
    suffix: &'a str,
) -> Result<IntegerLiteral, NumberError<'a>> {
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        return Err(NumberError::BadDigit { digit, radix });
    }
    let without_u = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    let length = match without_u.unwrap_or(suffix) {
        "" => IntegerLength::Int,
        "l" | "L" => IntegerLength::Long,
        "ll" | "LL" => IntegerLength::LongLong,
        "wb" | "WB" => IntegerLength::Precise,
        _ => return Err(NumberError::BadIntegerSuffix(suffix)),
    };
    let value = u128::from_str_radix(digits, radix).map_err(|_| NumberError::TooLarge)?;
    Ok(IntegerLiteral { value, radix, is_unsigned: without_u.is_some(), length })
}

/// `end` is the end of the whole part.
fn float(spelling: &str, mut end: usize, radix: u32) -> Result<FloatLiteral<'_>, NumberError<'_>> {
    let text = spelling.as_bytes();
    let is_hex = radix == 16;
    if text[end] == b'.' {
        end = skip_digits(text, end + 1, radix);
    }
    let exponent = if is_hex { b'p' } else { b'e' };
    if text.get(end).is_some_and(|letter| letter.eq_ignore_ascii_case(&exponent)) {
        let start = end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-')));
        end = skip_digits(text, start, 10);
        if end == start {
            return Err(NumberError::EmptyExponent);
        }
    } else if is_hex {
        return Err(NumberError::MissingExponent);
    }
    let suffix = match &spelling[end..] {
        "" => FloatSuffix::None,
        "f" | "F" => FloatSuffix::F,
        "l" | "L" => FloatSuffix::L,
        "h" | "H" => FloatSuffix::H,
        "f16" | "F16" => FloatSuffix::F16,
        "bf16" | "BF16" => FloatSuffix::Bf16,
        other => return Err(NumberError::BadFloatSuffix(other)),
    };
    Ok(FloatLiteral { digits: &spelling[..end], is_hex, suffix })
}

fn skip_digits(text: &[u8], start: usize, radix: u32) -> usize {
    start + text[start..].iter().take_while(|&&byte| char::from(byte).is_digit(radix)).count()
}

impl NumberError<'_> {
    /// Reports this error for the number at `span`.
    pub fn report(self, span: Span, diagnostics: &mut Diagnostics) -> Reported {
        match self {
            NumberError::BadDigit { digit, radix: 2 } => {
                diagnostics.error(span, messages::BadBinaryDigit { digit })
            }
            NumberError::BadDigit { digit, .. } => {
                diagnostics.error(span, messages::BadOctalDigit { digit })
            }
            NumberError::BadIntegerSuffix(suffix) => {
                let report =
                    diagnostics.report(span, messages::BadIntegerSuffix { suffix: suffix.into() });
                if matches!(suffix, "f" | "F" | "h" | "H") {
                    report.help(format!("a floating-point number needs a point: `.0{suffix}`"));
                }
                report.reported()
            }
            NumberError::BadFloatSuffix(suffix) => {
                diagnostics.error(span, messages::BadFloatSuffix { suffix: suffix.into() })
            }
            NumberError::TooLarge => diagnostics.error(span, messages::IntegerTooLarge),
            NumberError::EmptyExponent => diagnostics.error(span, messages::EmptyExponent),
            NumberError::MissingExponent => diagnostics.error(span, messages::MissingExponent),
        }
    }
}
