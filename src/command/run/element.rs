//! The numbers in arguments, as text and as little-endian bytes.

use amdcc_sim::ElementType::{self, BFloat, Bool, Double, Float, Half, Signed, Unsigned};
use amdcc_sim::ValueType;
use half::{bf16, f16};

/// Each type's short name, and its name in OpenCL C.
const NAMES: [(&str, &str, ElementType); 13] = [
    ("bool", "bool", Bool),
    ("i8", "char", Signed(8)),
    ("u8", "uchar", Unsigned(8)),
    ("i16", "short", Signed(16)),
    ("u16", "ushort", Unsigned(16)),
    ("i32", "int", Signed(32)),
    ("u32", "uint", Unsigned(32)),
    ("i64", "long", Signed(64)),
    ("u64", "ulong", Unsigned(64)),
    ("f16", "half", Half),
    ("bf16", "__bf16", BFloat),
    ("f32", "float", Float),
    ("f64", "double", Double),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scalar(pub ElementType);

/// What a buffer is a row of: a scalar or a vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Element {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Scalar {
    pub const BYTE: Scalar = Scalar(Unsigned(8));

    pub fn named(name: &str) -> Option<Scalar> {
        NAMES.iter().find(|(short, long, _)| [*short, *long].contains(&name)).map(|it| Scalar(it.2))
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|it| it.2 == self.0).map_or("i128", |it| it.0)
    }

    pub fn size(self) -> usize {
        match self.0 {
            Bool => 1,
            Signed(bits) | Unsigned(bits) => bits as usize / 8,
            Half | BFloat => 2,
            Float => 4,
            Double => 8,
        }
    }

    pub fn is_integer(self) -> bool {
        matches!(self.0, Bool | Signed(_) | Unsigned(_))
    }

    /// An integer in hexadecimal gives its bits, whatever the type's sign.
    pub fn parse(self, word: &str) -> Result<u128, String> {
        let hexadecimal = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        let fits = |value: u128, bits: u32| value.unbounded_shr(bits) == 0;
        let bits = match (self.0, hexadecimal) {
            (Bool, _) => ["0", "1", "false", "true"]
                .iter()
                .position(|it| *it == word)
                .map(|it| it as u128 % 2),
            (Signed(bits) | Unsigned(bits), Some(digits)) => {
                u128::from_str_radix(digits, 16).ok().filter(|&value| fits(value, bits))
            }
            (Unsigned(bits), None) => word.parse().ok().filter(|&value| fits(value, bits)),
            (Signed(bits), None) => {
                let value = word.parse::<i128>().ok();
                value.filter(|value| matches!(value >> (bits - 1), 0 | -1)).map(|it| it as u128)
            }
            _ => self.parse_float(word),
        };
        bits.ok_or_else(|| format!("`{word}` is not a value of type `{}`", self.name()))
    }

    /// A number that is too large for the type is refused, and does not become infinity.
    fn parse_float(self, word: &str) -> Option<u128> {
        let bits = match self.0 {
            Float => word.parse::<f32>().ok()?.to_bits().into(),
            _ => self.round(word.parse().ok()?),
        };
        let is_numeral = word.contains(|letter: char| letter.is_ascii_digit());
        (!is_numeral || self.float(&bits.to_le_bytes())?.is_finite()).then_some(bits)
    }

    /// An integer wraps around.
    pub fn of_index(self, index: usize) -> u128 {
        match self.0 {
            Bool => index as u128 % 2,
            Signed(_) | Unsigned(_) => index as u128,
            _ => self.round(index as f64),
        }
    }

    fn round(self, value: f64) -> u128 {
        match self.0 {
            Half => f16::from_f64(value).to_bits().into(),
            BFloat => bf16::from_f64(value).to_bits().into(),
            Float => (value as f32).to_bits().into(),
            _ => value.to_bits().into(),
        }
    }

    /// The number that `bytes` start with, unless this is an integer type.
    pub fn float(self, bytes: &[u8]) -> Option<f64> {
        let bits = self.bits(bytes);
        match self.0 {
            Half => Some(f16::from_bits(bits as u16).into()),
            BFloat => Some(bf16::from_bits(bits as u16).into()),
            Float => Some(f32::from_bits(bits as u32).into()),
            Double => Some(f64::from_bits(bits as u64)),
            Bool | Signed(_) | Unsigned(_) => None,
        }
    }

    /// A float has the fewest digits that read back as the same `float` or `double`.
    pub fn show(self, bytes: &[u8]) -> String {
        match (self.0, self.float(bytes)) {
            (Double, Some(value)) => format!("{value:?}"),
            (_, Some(value)) => format!("{:?}", value as f32),
            (Signed(bits), None) => {
                ((self.bits(bytes) as i128) << (128 - bits) >> (128 - bits)).to_string()
            }
            (_, None) => self.bits(bytes).to_string(),
        }
    }

    fn bits(self, bytes: &[u8]) -> u128 {
        bytes[..self.size()].iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte))
    }
}

impl Element {
    /// With padding: a vector of 3 takes the room of 4.
    pub fn size(self) -> usize {
        self.scalar.size() * self.lanes.next_power_of_two()
    }

    /// The scalars of whole elements, without padding.
    pub fn scalars(self, bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        let elements = bytes.chunks_exact(self.size());
        elements.flat_map(move |element| element.chunks_exact(self.scalar.size()).take(self.lanes))
    }

    /// Lays out `count` elements, whose scalars come from `bits`.
    pub fn pack(self, count: usize, mut bits: impl Iterator<Item = u128>) -> Vec<u8> {
        let mut bytes = vec![0; count * self.size()];
        for element in bytes.chunks_exact_mut(self.size()) {
            let lanes = element.chunks_exact_mut(self.scalar.size()).take(self.lanes);
            for (lane, bits) in lanes.zip(&mut bits) {
                lane.copy_from_slice(&bits.to_le_bytes()[..lane.len()]);
            }
        }
        bytes
    }

    /// Reads numbers between commas or spaces. Parentheses may mark the vectors.
    pub fn parse_list(self, text: &str) -> Result<Vec<u8>, String> {
        let words = text.split(|it: char| it.is_whitespace() || ",()".contains(it));
        let numbers = words.filter(|word| !word.is_empty()).map(|word| self.scalar.parse(word));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        if numbers.len() % self.lanes != 0 {
            let (lanes, given) = (self.lanes, numbers.len());
            return Err(format!("a vector has {lanes} numbers, and there are {given}"));
        }
        Ok(self.pack(numbers.len() / self.lanes, numbers.into_iter()))
    }

    pub fn show(self, bytes: &[u8]) -> String {
        if self.lanes == 1 {
            return self.scalar.show(bytes);
        }
        let lanes: Vec<_> = self.scalars(bytes).map(|lane| self.scalar.show(lane)).collect();
        format!("({})", lanes.join(", "))
    }
}

impl From<ValueType> for Element {
    fn from(ty: ValueType) -> Element {
        Element { scalar: Scalar(ty.element), lanes: ty.len as usize }
    }
}

impl From<Scalar> for Element {
    fn from(scalar: Scalar) -> Element {
        Element { scalar, lanes: 1 }
    }
}
