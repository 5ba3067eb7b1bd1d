//! Decodes character constants (C17 6.4.4.4) and string literals (6.4.5) into code units.

use std::ops::Range;

use amdcc_diagnostics::{Diagnostic, Diagnostics, Span};

use super::messages;
use crate::{CStandard, Language, Unsupported};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Encoding {
    Plain,
    /// `u8`
    Utf8,
    /// `u`
    Utf16,
    /// `U`
    Utf32,
    /// `L`: UTF-32 in a `wchar_t`, which is `int`.
    Wide,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StringLiteral {
    pub encoding: Encoding,
    /// Without the terminating zero.
    pub units: Vec<u32>,
    pub problems: Vec<TextProblem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CharacterLiteral {
    pub encoding: Encoding,
    /// The value in the constant's own type: `'\xff'` is -1, since `char` is signed.
    pub value: i64,
    pub problems: Vec<TextProblem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextProblem {
    pub kind: TextProblemKind,
    /// Where it is in the spelling.
    pub bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextProblemKind {
    UnknownEscape(char),
    MissingDigits,
    /// An escape with this letter lacks its braces, or digits of its radix between them.
    BadBraces(char),
    /// `\N{...}`
    NamedCharacter,
    EscapeOutOfRange,
    BadUniversalName,
    /// Bytes that are not UTF-8, in a literal that must convert them.
    NotUtf8,
    EmptyCharacter,
    /// The character needs more than one code unit.
    CharacterTooLarge,
    SeveralCharacters,
}

/// `spelling` is a whole [`TokenKind::String`](crate::TokenKind::String), prefix and quotes included.
pub fn decode_string(spelling: &[u8], language: Language) -> StringLiteral {
    decode_string_as(spelling, Encoding::of(spelling), language)
}

/// Decodes one of several adjacent literals, which take the prefix that any of them has.
pub fn decode_string_as(spelling: &[u8], encoding: Encoding, language: Language) -> StringLiteral {
    let Decoder { units, problems, .. } = Decoder::run(spelling, encoding, language);
    StringLiteral { encoding, units, problems }
}

/// `spelling` is a whole [`TokenKind::Character`](crate::TokenKind::Character).
pub fn decode_character(spelling: &[u8], language: Language) -> CharacterLiteral {
    let encoding = Encoding::of(spelling);
    let Decoder { units, mut problems, split_a_character, .. } =
        Decoder::run(spelling, encoding, language);
    let problem = match units.len() {
        0 => Some(TextProblemKind::EmptyCharacter),
        1 => None,
        _ if split_a_character || encoding != Encoding::Plain => {
            Some(TextProblemKind::CharacterTooLarge)
        }
        _ => Some(TextProblemKind::SeveralCharacters),
    };
    if problems.is_empty() {
        problems.extend(problem.map(|kind| TextProblem { kind, bytes: 0..spelling.len() }));
    }
    let value = match (encoding, &units[..]) {
        (Encoding::Plain, &[unit]) => i64::from(unit as i8),
        (Encoding::Plain, _) => i64::from(units.iter().fold(0, |all, unit| all << 8 | unit) as i32),
        (Encoding::Wide, &[unit, ..]) => i64::from(unit as i32),
        _ => units.first().map_or(0, |&unit| unit.into()),
    };
    CharacterLiteral { encoding, value, problems }
}

impl Encoding {
    /// The encoding that a literal's prefix asks for.
    pub fn of(spelling: &[u8]) -> Encoding {
        match spelling {
            [b'u', b'8', ..] => Encoding::Utf8,
            [b'u', ..] => Encoding::Utf16,
            [b'U', ..] => Encoding::Utf32,
            [b'L', ..] => Encoding::Wide,
            _ => Encoding::Plain,
        }
    }

    pub fn unit_bits(self) -> u32 {
        match self {
            Encoding::Plain | Encoding::Utf8 => 8,
            Encoding::Utf16 => 16,
            Encoding::Utf32 | Encoding::Wide => 32,
        }
    }
}

struct Decoder<'a> {
    /// The spelling up to its closing quote.
    text: &'a [u8],
    at: usize,
    encoding: Encoding,
    language: Language,
    units: Vec<u32>,
    problems: Vec<TextProblem>,
    split_a_character: bool,
}

impl Decoder<'_> {
    fn run(spelling: &[u8], encoding: Encoding, language: Language) -> Decoder<'_> {
        let mut decoder = Decoder {
            text: &spelling[..spelling.len().saturating_sub(1)],
            at: spelling.iter().position(|byte| b"\"'".contains(byte)).map_or(0, |quote| quote + 1),
            encoding,
            language,
            units: Vec::with_capacity(spelling.len()),
            problems: Vec::new(),
            split_a_character: false,
        };
        while let Some(&byte) = decoder.text.get(decoder.at) {
            let start = decoder.at;
            let outcome = if byte == b'\\' { decoder.escape() } else { decoder.character() };
            if let Err(kind) = outcome {
                decoder.problems.push(TextProblem { kind, bytes: start..decoder.at });
            }
        }
        decoder
    }

    fn character(&mut self) -> Result<(), TextProblemKind> {
        if let Some(character) = first_character(&self.text[self.at..]) {
            self.at += character.len_utf8();
            self.push(character);
            return Ok(());
        }
        self.units.push(self.text[self.at].into());
        self.at += 1;
        if self.encoding == Encoding::Plain { Ok(()) } else { Err(TextProblemKind::NotUtf8) }
    }

    fn escape(&mut self) -> Result<(), TextProblemKind> {
        self.at += 1;
        let letter = self.text.get(self.at).copied().unwrap_or(b'\\');
        if let b'0'..=b'7' = letter {
            let value = self.digits(8, 1..4)?;
            return self.push_unit(value);
        }
        self.at += 1;
        let is_delimited = self.text.get(self.at) == Some(&b'{');
        let unit = match letter {
            b'x' | b'o' => {
                let value = match letter {
                    b'o' => self.delimited_digits('o', 8),
                    _ if is_delimited => self.delimited_digits('x', 16),
                    _ => self.digits(16, 1..usize::MAX),
                };
                return self.push_unit(value?);
            }
            b'u' | b'U' => {
                let value = match letter {
                    b'U' => self.digits(16, 8..9),
                    _ if is_delimited => self.delimited_digits('u', 16),
                    _ => self.digits(16, 4..5),
                };
                return self.push_universal(value?);
            }
            b'N' if is_delimited => return Err(TextProblemKind::NamedCharacter),
            b'N' => return Err(TextProblemKind::BadBraces('N')),
            b'a' => 7,
            b'b' => 8,
            b't' => b'\t',
            b'n' => b'\n',
            b'v' => 11,
            b'f' => 12,
            b'r' => b'\r',
            b'e' | b'E' => 27,
            b'\\' | b'\'' | b'"' | b'?' | b'(' | b'[' | b'{' | b'%' => letter,
            _ => {
                self.at -= 1;
                let unknown = first_character(&self.text[self.at..]);
                self.character()?;
                return Err(TextProblemKind::UnknownEscape(unknown.unwrap_or('\u{fffd}')));
            }
        };
        self.push_unit(unit.into())
    }

    /// Before C23, 6.4.3p2 keeps universal names out of the basic character set.
    fn push_universal(&mut self, value: u64) -> Result<(), TextProblemKind> {
        let is_allowed = |character: &char| {
            matches!(character, '$' | '@' | '`' | '\u{a0}'..)
                || self.language.is_c_from(CStandard::C23)
        };
        let character = u32::try_from(value).ok().and_then(char::from_u32).filter(is_allowed);
        self.push(character.ok_or(TextProblemKind::BadUniversalName)?);
        Ok(())
    }

    /// Reads `{digits}`, which clang takes from C2y in every language.
    fn delimited_digits(&mut self, letter: char, radix: u32) -> Result<u64, TextProblemKind> {
        let problem = TextProblemKind::BadBraces(letter);
        self.take(b'{').ok_or(problem)?;
        let value = self.digits(radix, 1..usize::MAX);
        self.take(b'}').and(value.ok()).ok_or(problem)
    }

    fn take(&mut self, byte: u8) -> Option<()> {
        (self.text.get(self.at) == Some(&byte)).then(|| self.at += 1)
    }

    /// Reads as many digits as `count` allows.
    fn digits(&mut self, radix: u32, count: Range<usize>) -> Result<u64, TextProblemKind> {
        let (start, mut value) = (self.at, 0_u64);
        let digits = self.text[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix));
        for digit in digits.take(count.end - 1) {
            value = value.saturating_mul(radix.into()).saturating_add(digit.into());
            self.at += 1;
        }
        count.contains(&(self.at - start)).then_some(value).ok_or(TextProblemKind::MissingDigits)
    }

    fn push_unit(&mut self, value: u64) -> Result<(), TextProblemKind> {
        let unit = value & ((1 << self.encoding.unit_bits()) - 1);
        self.units.push(unit as u32);
        if unit == value { Ok(()) } else { Err(TextProblemKind::EscapeOutOfRange) }
    }

    fn push(&mut self, character: char) {
        let before = self.units.len();
        match self.encoding.unit_bits() {
            8 => self.units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
            16 => {
                self.units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&u| u32::from(u)))
            }
            _ => self.units.push(character.into()),
        }
        self.split_a_character |= self.units.len() > before + 1;
    }
}

impl TextProblem {
    /// Reports this problem of the literal at `token`. Some problems are only warnings.
    pub fn report<'a>(&self, token: Span, diagnostics: &'a mut Diagnostics) -> &'a mut Diagnostic {
        // A literal made by `#` or `##` can be longer than the text that it came from.
        let span = match token.end.distance_from(token.start) {
            Some(len) if self.bytes.end <= len as usize => {
                Span::new(token.start.advanced(self.bytes.start as u32), self.bytes.len() as u32)
            }
            _ => token,
        };
        match self.kind {
            TextProblemKind::UnknownEscape(letter) => {
                diagnostics.report(span, messages::UnknownEscape { letter })
            }
            TextProblemKind::MissingDigits => diagnostics.report(span, messages::EscapeLacksDigits),
            TextProblemKind::BadBraces(letter) => {
                let content = match letter {
                    'o' => "octal digits",
                    'N' => "a character's name",
                    _ => "hexadecimal digits",
                };
                diagnostics.report(span, messages::BadEscapeBraces { letter, content })
            }
            TextProblemKind::NamedCharacter => {
                let what = "naming a character with `\\N{...}`".to_owned();
                let error = diagnostics.report(span, Unsupported { what });
                error.help("write the character itself, or its number in `\\u{...}`");
                error
            }
            TextProblemKind::EscapeOutOfRange => {
                diagnostics.report(span, messages::EscapeOutOfRange)
            }
            TextProblemKind::BadUniversalName => {
                diagnostics.report(span, messages::BadUniversalName)
            }
            TextProblemKind::NotUtf8 => diagnostics.report(span, messages::LiteralNotUtf8),
            TextProblemKind::EmptyCharacter => diagnostics.report(span, messages::EmptyCharacter),
            TextProblemKind::CharacterTooLarge => {
                diagnostics.report(span, messages::CharacterTooLarge)
            }
            TextProblemKind::SeveralCharacters => {
                diagnostics.report(span, messages::SeveralCharacters)
            }
        }
    }
}

/// The character at the start of `text`, if it is UTF-8.
pub(crate) fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}
