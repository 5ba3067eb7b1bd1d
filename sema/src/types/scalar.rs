//! What the integer and floating types are on this target.

use super::{FloatKind, IntKind, TypeId, Types};

const INT_KINDS: [IntKind; 14] = {
    use IntKind::*;
    [
        Bool,
        Char,
        SignedChar,
        UnsignedChar,
        Short,
        UnsignedShort,
        Int,
        UnsignedInt,
        Long,
        UnsignedLong,
        LongLong,
        UnsignedLongLong,
        Int128,
        UnsignedInt128,
    ]
};

pub(super) const FLOAT_KINDS: [FloatKind; 6] = {
    use FloatKind::*;
    [BFloat16, Float16, Half, Float, Double, LongDouble]
};

/// The values that an integer type holds. A `bool` has one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub bits: u32,
    pub is_signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    BFloat,
    Half,
    Single,
    Double,
}

impl Integer {
    /// The width of the widest `_BitInt`.
    pub(crate) const MAX_BITS: u8 = 128;

    /// The value with the low bits of `value`. An `unsigned __int128` keeps its bit pattern.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits;
        if self.is_signed {
            value << unused >> unused
        } else {
            ((value as u128) << unused >> unused) as i128
        }
    }

    pub fn holds(self, value: i128) -> bool {
        self.wrap(value) == value
    }
}

impl FloatFormat {
    pub fn of(kind: FloatKind) -> FloatFormat {
        match kind {
            FloatKind::BFloat16 => FloatFormat::BFloat,
            FloatKind::Float16 | FloatKind::Half => FloatFormat::Half,
            FloatKind::Float => FloatFormat::Single,
            FloatKind::Double | FloatKind::LongDouble => FloatFormat::Double,
        }
    }

    pub fn size(self) -> u64 {
        match self {
            FloatFormat::BFloat | FloatFormat::Half => 2,
            FloatFormat::Single => 4,
            FloatFormat::Double => 8,
        }
    }
}

impl Types {
    /// The width and sign of an integer or enum type.
    pub fn integer(&self, ty: TypeId) -> Option<Integer> {
        self.int_kind(ty).map(|kind| self.integer_of(kind))
    }

    pub fn integer_of(&self, kind: IntKind) -> Integer {
        use IntKind::*;
        let bits = match kind {
            Bool => 1,
            Char | SignedChar | UnsignedChar => 8,
            Short | UnsignedShort => 16,
            Int | UnsignedInt => 32,
            Long | UnsignedLong => 64,
            // OpenCL reserves `long long` for 128 bits.
            LongLong | UnsignedLongLong if !self.language.is_opencl() => 64,
            LongLong | UnsignedLongLong | Int128 | UnsignedInt128 => 128,
            Precise(bits) | UnsignedPrecise(bits) => bits.into(),
        };
        Integer {
            bits,
            is_signed: matches!(
                kind,
                Char | SignedChar | Short | Int | Long | LongLong | Int128 | Precise(_)
            ),
        }
    }

    pub fn float_format(&self, ty: TypeId) -> Option<FloatFormat> {
        self.float_kind(ty).map(FloatFormat::of)
    }

    /// The common type of two promoted integer types (C17 6.3.1.8).
    pub(crate) fn common_integer(&self, a: IntKind, b: IntKind) -> IntKind {
        let (high, low) = if self.rank(a) >= self.rank(b) { (a, b) } else { (b, a) };
        let (high_values, low_values) = (self.integer_of(high), self.integer_of(low));
        if !low_values.is_signed && high_values.bits == low_values.bits {
            unsigned(high)
        } else {
            high
        }
    }

    /// Whether `a` outranks `b` as vector operations see it: an unsigned type outranks its twin.
    pub(crate) fn outranks(&self, a: IntKind, b: IntKind) -> bool {
        match (self.integer_of(a).is_signed, self.integer_of(b).is_signed) {
            (false, true) => self.rank(a) >= self.rank(b),
            _ => self.rank(a) > self.rank(b),
        }
    }

    /// The integer conversion rank (C23 6.3.1.1). A `_BitInt` is below the other types of its width.
    fn rank(&self, kind: IntKind) -> (u32, u8) {
        (self.integer_of(kind).bits, standard_rank(kind))
    }

    /// Whether `ty` is a `_BitInt`, which is never promoted.
    pub(crate) fn is_bit_precise(&self, ty: TypeId) -> bool {
        matches!(self.int_kind(ty), Some(IntKind::Precise(_) | IntKind::UnsignedPrecise(_)))
    }
}

fn standard_rank(kind: IntKind) -> u8 {
    use IntKind::*;
    match kind {
        Precise(_) | UnsignedPrecise(_) => 0,
        Bool => 1,
        Char | SignedChar | UnsignedChar => 2,
        Short | UnsignedShort => 3,
        Int | UnsignedInt => 4,
        Long | UnsignedLong => 5,
        LongLong | UnsignedLongLong => 6,
        Int128 | UnsignedInt128 => 7,
    }
}

/// The position of `kind` in [`int_kinds`].
pub(super) const fn int_index(kind: IntKind) -> u32 {
    use IntKind::*;
    match kind {
        Bool => 0,
        Char => 1,
        SignedChar => 2,
        UnsignedChar => 3,
        Short => 4,
        UnsignedShort => 5,
        Int => 6,
        UnsignedInt => 7,
        Long => 8,
        UnsignedLong => 9,
        LongLong => 10,
        UnsignedLongLong => 11,
        Int128 => 12,
        UnsignedInt128 => 13,
        Precise(bits) => 12 + 2 * bits as u32,
        UnsignedPrecise(bits) => 13 + 2 * bits as u32,
    }
}

pub(super) fn int_kinds() -> impl Iterator<Item = IntKind> {
    let precise = |bits| [IntKind::Precise(bits), IntKind::UnsignedPrecise(bits)];
    INT_KINDS.into_iter().chain((1..=Integer::MAX_BITS).flat_map(precise))
}

/// The unsigned type of the same rank.
pub(super) fn unsigned(kind: IntKind) -> IntKind {
    use IntKind::*;
    match kind {
        Bool => Bool,
        Char | SignedChar | UnsignedChar => UnsignedChar,
        Short | UnsignedShort => UnsignedShort,
        Int | UnsignedInt => UnsignedInt,
        Long | UnsignedLong => UnsignedLong,
        LongLong | UnsignedLongLong => UnsignedLongLong,
        Int128 | UnsignedInt128 => UnsignedInt128,
        Precise(bits) | UnsignedPrecise(bits) => UnsignedPrecise(bits),
    }
}
