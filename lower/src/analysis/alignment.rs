//! A power of two that is known to divide an integer or an address.

/// Holds the number of low bits that are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Alignment(u8);

impl Alignment {
    /// Nothing is known.
    pub(crate) const ONE: Alignment = Alignment(0);
    /// The most that is tracked, and so the alignment of zero.
    pub(crate) const MAX: Alignment = Alignment(31);

    pub(crate) fn of(number: u64) -> Alignment {
        Alignment(number.trailing_zeros() as u8).min(Alignment::MAX)
    }

    /// What an `align` attribute says, if there is one.
    pub(crate) fn promised(bytes: Option<u64>) -> Alignment {
        bytes.map_or(Alignment::ONE, Alignment::of)
    }

    /// The alignment of a product.
    pub(crate) fn times(self, other: Alignment) -> Alignment {
        Alignment(self.0 + other.0).min(Alignment::MAX)
    }

    /// The alignment after a shift to the left, or to the right if `bits` is negative.
    pub(crate) fn shifted(self, bits: i8) -> Alignment {
        Alignment(self.0.saturating_add_signed(bits)).min(Alignment::MAX)
    }

    pub(crate) fn bytes(self) -> u32 {
        1 << self.0
    }
}
