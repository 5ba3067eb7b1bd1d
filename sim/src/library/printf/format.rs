//! Format strings: `%[flags][width][.precision][vN][length]conversion`.

use fish_printf::{ToArg, printf_c_locale};

use crate::library::integer::Integer;
use crate::run::Stop;
use crate::value::{Scalar, float_from_bits};

/// A wider field or a greater precision is not taken for a conversion.
const WIDEST: u32 = 1 << 16;

/// `next` gives the bytes of the next argument, with a vector of three as one of four. A conversion
/// that is malformed or has no argument is printed as it is written.
pub(super) fn render(
    mut format: &[u8],
    mut next: impl FnMut(Conversion) -> Result<Option<Vec<u8>>, Stop>,
) -> Result<Vec<u8>, Stop> {
    let mut text = Vec::new();
    while let Some(&byte) = format.split_off_first() {
        if byte != b'%' || eat(&mut format, b"%") {
            text.push(byte);
            continue;
        }
        let mut rest = format;
        if let Some(specification) = Specification::parse(&mut rest, &mut next)?
            && let Some(argument) = next(specification.conversion)?
        {
            specification.write(&argument, &mut text);
            format = rest;
        } else {
            text.push(byte);
        }
    }
    Ok(text)
}

/// Undoes the escapes that LLVM puts in a format when it moves it to metadata.
pub(super) fn unescape(mut text: &[u8]) -> Vec<u8> {
    const ESCAPES: [(&[u8], u8); 7] = [
        (br"\a", 0x07),
        (br"\b", 0x08),
        (br"\f", 0x0C),
        (br"\n", b'\n'),
        (br"\r", b'\r'),
        (br"\v", 0x0B),
        (br"\72", b':'),
    ];
    let next = || match ESCAPES.iter().find(|(escape, _)| eat(&mut text, escape)) {
        Some(&(_, byte)) => Some(byte),
        None => text.split_off_first().copied(),
    };
    std::iter::from_fn(next).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Conversion {
    Signed,
    /// With its letter.
    Unsigned(char),
    Float(char),
    Character,
    String,
    Pointer,
}

struct Specification {
    flags: String,
    width: usize,
    precision: Option<usize>,
    lanes: usize,
    /// What the length modifier gives an integer.
    bits: Option<u32>,
    conversion: Conversion,
}

impl Specification {
    fn parse(
        rest: &mut &[u8],
        next: &mut impl FnMut(Conversion) -> Result<Option<Vec<u8>>, Stop>,
    ) -> Result<Option<Specification>, Stop> {
        let mut flags = take_while(rest, |byte| b"-+ #0".contains(&byte)).to_owned();
        let mut number = |rest: &mut &[u8]| match eat(rest, b"*") {
            true => Ok(next(Conversion::Signed)?.map_or(0, |bytes| little_endian(&bytes) as i32)),
            false => Ok(digits(rest)),
        };
        let width = number(rest)?;
        if width < 0 {
            flags.push('-');
        }
        let precision = if eat(rest, b".") { u32::try_from(number(rest)?).ok() } else { None };
        let lanes = if eat(rest, b"v") { digits(rest) as usize } else { 1 };
        let bits = match take_while(rest, |byte| b"hlzjt".contains(&byte)) {
            "" => (lanes == 1).then_some(32),
            "hh" => Some(8),
            "h" => Some(16),
            "hl" => Some(32),
            _ => Some(64),
        };
        let conversion = match rest.split_off_first().map(|&byte| char::from(byte)) {
            Some('d' | 'i') => Conversion::Signed,
            Some(letter @ ('o' | 'u' | 'x' | 'X')) => Conversion::Unsigned(letter),
            Some(letter) if "aAeEfFgG".contains(letter) => Conversion::Float(letter),
            Some('c') => Conversion::Character,
            Some('s') => Conversion::String,
            Some('p') => Conversion::Pointer,
            _ => return Ok(None),
        };
        let width = width.unsigned_abs();
        let is_valid = width.max(precision.unwrap_or(0)) <= WIDEST && (1..=16).contains(&lanes);
        let (width, precision) = (width as usize, precision.map(|it| it as usize));
        Ok(is_valid.then_some(Specification { flags, width, precision, lanes, bits, conversion }))
    }

    fn write(&self, argument: &[u8], text: &mut Vec<u8>) {
        if self.conversion == Conversion::String {
            let bytes = argument.iter().copied().take_while(|&byte| byte != 0);
            let string: Vec<_> = bytes.take(self.precision.unwrap_or(usize::MAX)).collect();
            return text.extend(self.pad(&string));
        }
        let size = (argument.len() / self.lanes.next_power_of_two()).clamp(1, 8);
        let elements = argument.chunks(size).take(self.lanes).map(|bytes| self.element(bytes));
        text.extend(elements.collect::<Vec<_>>().join(&b','));
    }

    fn element(&self, bytes: &[u8]) -> Vec<u8> {
        let (raw, size) = (little_endian(bytes), 8 * bytes.len() as u32);
        let bits = self.bits.map_or(size, |bits| bits.min(size));
        let integer = |is_signed| Integer { bits, is_signed }.value(raw.into());
        match self.conversion {
            Conversion::Signed => self.number('d', integer(true) as i64),
            Conversion::Unsigned(letter) => self.number(letter, integer(false) as u64),
            Conversion::Float(letter) => {
                let scalar = match size {
                    16 => Scalar::Half,
                    32 => Scalar::Float,
                    _ => Scalar::Double,
                };
                self.number(letter, float_from_bits(scalar, raw))
            }
            Conversion::Character | Conversion::String => self.pad(&bytes[..1]),
            Conversion::Pointer => self.pad(format!("{raw:#x}").as_bytes()),
        }
    }

    fn number(&self, letter: char, value: impl ToArg<'static>) -> Vec<u8> {
        let width = if self.width == 0 { String::new() } else { self.width.to_string() };
        let precision = self.precision.map(|digits| format!(".{digits}")).unwrap_or_default();
        let format = format!("%{}{width}{precision}{letter}", self.flags);
        let mut text = String::new();
        match printf_c_locale(&mut text, format.as_str(), &mut [value.to_arg()]) {
            Ok(_) => text.into_bytes(),
            Err(_) => format.into_bytes(),
        }
    }

    fn pad(&self, bytes: &[u8]) -> Vec<u8> {
        let spaces = &vec![b' '; self.width.saturating_sub(bytes.len())][..];
        if self.flags.contains('-') { [bytes, spaces] } else { [spaces, bytes] }.concat()
    }
}

fn eat(text: &mut &[u8], prefix: &[u8]) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

/// `belongs` accepts only ASCII.
fn take_while<'a>(text: &mut &'a [u8], belongs: impl Fn(u8) -> bool) -> &'a str {
    let count = text.iter().take_while(|&&byte| belongs(byte)).count();
    text.split_off(..count).and_then(|taken| str::from_utf8(taken).ok()).unwrap_or_default()
}

fn digits(text: &mut &[u8]) -> i32 {
    match take_while(text, |byte| byte.is_ascii_digit()) {
        "" => 0,
        digits => digits.parse().unwrap_or(i32::MAX),
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
}
