//! The formats of `printf`: text, and `%[flags][width][.precision][vN][length]conversion`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// What is printed as it stands. `%%` is the text `%`.
    Text(&'a [u8]),
    /// As written, and as understood.
    Conversion(&'a [u8], Specification<'a>),
    /// From a `%` to the byte that does not belong.
    Malformed(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Specification<'a> {
    pub flags: &'a str,
    pub width: Option<Count>,
    pub precision: Option<Count>,
    pub lanes: Option<u32>,
    pub length: Option<Length>,
    pub conversion: Conversion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Given(u32),
    /// `*`, which takes an `int` from the arguments.
    Argument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    Char,
    Short,
    /// OpenCL's `hl`, for vectors.
    Int,
    Long,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Signed,
    /// With its letter.
    Unsigned(char),
    Float(char),
    Character,
    String,
    Pointer,
}

pub fn pieces(mut format: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let start = format;
        if eat(&mut format, b"%%") {
            return Some(Piece::Text(b"%"));
        }
        if !eat(&mut format, b"%") {
            let text = take_while(&mut format, |byte| byte != b'%');
            return (!text.is_empty()).then_some(Piece::Text(text));
        }
        let specification = Specification::parse(&mut format);
        let written = &start[..start.len() - format.len()];
        Some(specification.map_or(Piece::Malformed(written), |it| Piece::Conversion(written, it)))
    })
}

impl<'a> Specification<'a> {
    /// What a `*` takes.
    pub const STAR: Specification<'static> = Specification {
        flags: "",
        width: None,
        precision: None,
        lanes: None,
        length: None,
        conversion: Conversion::Signed,
    };

    /// How many arguments come before the conversion's own.
    pub fn stars(self) -> usize {
        [self.width, self.precision].into_iter().filter(|&it| it == Some(Count::Argument)).count()
    }

    fn parse(rest: &mut &'a [u8]) -> Option<Specification<'a>> {
        let flags = str::from_utf8(take_while(rest, |byte| b"-+ #0".contains(&byte))).ok()?;
        let width = count(rest);
        let precision = eat(rest, b".").then(|| count(rest).unwrap_or(Count::Given(0)));
        let lanes = match eat(rest, b"v") {
            true => Some(number(rest).filter(|lanes| matches!(lanes, 2 | 3 | 4 | 8 | 16))?),
            false => None,
        };
        let length = match take_while(rest, |byte| b"hlLzjt".contains(&byte)) {
            b"" => None,
            b"hh" => Some(Length::Char),
            b"h" => Some(Length::Short),
            b"hl" => Some(Length::Int),
            b"l" | b"ll" | b"L" | b"z" | b"j" | b"t" => Some(Length::Long),
            _ => return None,
        };
        let conversion = match char::from(*rest.split_off_first()?) {
            'd' | 'i' => Conversion::Signed,
            letter @ ('o' | 'u' | 'x' | 'X') => Conversion::Unsigned(letter),
            letter if "aAeEfFgG".contains(letter) => Conversion::Float(letter),
            'c' => Conversion::Character,
            's' => Conversion::String,
            'p' => Conversion::Pointer,
            _ => return None,
        };
        Some(Specification { flags, width, precision, lanes, length, conversion })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Count::Given(number) => number.fmt(formatter),
            Count::Argument => formatter.write_str("*"),
        }
    }
}

impl Length {
    pub fn bytes(self) -> u64 {
        match self {
            Length::Char => 1,
            Length::Short => 2,
            Length::Int => 4,
            Length::Long => 8,
        }
    }
}

fn count(text: &mut &[u8]) -> Option<Count> {
    if eat(text, b"*") { Some(Count::Argument) } else { number(text).map(Count::Given) }
}

fn number(text: &mut &[u8]) -> Option<u32> {
    let digits = take_while(text, |byte| byte.is_ascii_digit());
    let add =
        |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (!digits.is_empty()).then(|| digits.iter().fold(0, add))
}

fn eat(text: &mut &[u8], prefix: &[u8]) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

fn take_while<'a>(text: &mut &'a [u8], belongs: impl Fn(u8) -> bool) -> &'a [u8] {
    let taken;
    (taken, *text) = text.split_at(text.iter().take_while(|&&byte| belongs(byte)).count());
    taken
}
