//! The mask that `llvm.is.fpclass` and `nofpclass` take.

bitflags::bitflags! {
    /// A class has both signs, unless its name has one.
    #[derive(Clone, Copy)]
    pub(crate) struct FloatClass: u16 {
        const NAN = 0b00_0000_0011;
        const NEGATIVE_INFINITY = 0b00_0000_0100;
        const POSITIVE_INFINITY = 0b10_0000_0000;
        const NORMAL = 0b01_0000_1000;
        const SUBNORMAL = 0b00_1001_0000;
        const ZERO = 0b00_0110_0000;

        const INFINITE = Self::NEGATIVE_INFINITY.bits() | Self::POSITIVE_INFINITY.bits();
        const NOT_FINITE = Self::NAN.bits() | Self::INFINITE.bits();
    }
}
