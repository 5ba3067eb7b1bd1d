//! Prints arguments as a format says.

use amdcc_builtins::printf::{Conversion, Count, Piece, Specification, pieces};
use fish_printf::{ToArg, printf_c_locale};

use crate::library::integer::Integer;
use crate::run::Stop;
use crate::value::bytes::little_endian;
use crate::value::{Scalar, float_from_bits};

/// A wider field or a greater precision is not taken for a conversion.
const WIDEST: usize = 1 << 16;

/// `next` gives the bytes of the next argument, with a vector of three as one of four. A conversion
/// that is malformed or has no argument is printed as it is written.
pub(super) fn render(
    format: &[u8],
    mut next: impl FnMut(Conversion) -> Result<Option<Vec<u8>>, Stop>,
) -> Result<Vec<u8>, Stop> {
    let mut text = Vec::new();
    for piece in pieces(format) {
        match piece {
            Piece::Conversion(_, specification)
                if let Some(field) = Field::new(specification, &mut next)?
                    && let Some(argument) = next(field.conversion)? =>
            {
                field.write(&argument, &mut text)
            }
            Piece::Text(written) | Piece::Conversion(written, _) | Piece::Malformed(written) => {
                text.extend(written)
            }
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

/// A conversion whose `*`s have their values.
struct Field {
    flags: String,
    width: usize,
    precision: Option<usize>,
    lanes: usize,
    /// What the length modifier gives an integer.
    bits: Option<u32>,
    conversion: Conversion,
}

impl Field {
    fn new(
        specification: Specification,
        next: &mut impl FnMut(Conversion) -> Result<Option<Vec<u8>>, Stop>,
    ) -> Result<Option<Field>, Stop> {
        let Specification { flags, width, precision, lanes, length, conversion } = specification;
        let mut value = |count| match count {
            Count::Given(number) => Ok(i64::from(number)),
            Count::Argument => next(Conversion::Signed)
                .map(|bytes| bytes.map_or(0, |bytes| (little_endian(&bytes) as i32).into())),
        };
        let width = width.map_or(Ok(0), &mut value)?;
        let precision = precision.map(value).transpose()?.and_then(|it| usize::try_from(it).ok());
        let field = Field {
            flags: format!("{flags}{}", if width < 0 { "-" } else { "" }),
            width: width.unsigned_abs() as usize,
            precision,
            lanes: lanes.unwrap_or(1) as usize,
            bits: length.map(|it| 8 * it.bytes() as u32).or(lanes.is_none().then_some(32)),
            conversion,
        };
        Ok((field.width.max(precision.unwrap_or(0)) <= WIDEST).then_some(field))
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
        let (raw, size) = (little_endian(bytes) as u64, 8 * bytes.len() as u32);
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
