//! The `CLK_*` bits of a sampler.

pub(crate) const NORMALIZED: u32 = 0x01;

pub(crate) const ADDRESSING: u32 = 0x0E;
pub(crate) const CLAMP_TO_EDGE: u32 = 0x02;
pub(crate) const CLAMP: u32 = 0x04;
pub(crate) const REPEAT: u32 = 0x06;
pub(crate) const MIRRORED_REPEAT: u32 = 0x08;

const FILTER: u32 = 0x30;
const NEAREST: u32 = 0x10;
pub(crate) const LINEAR: u32 = 0x20;

/// One value of one of a sampler's fields.
#[derive(Clone, Copy, Debug)]
pub struct SamplerMode {
    field: u32,
    value: u32,
}

impl SamplerMode {
    /// Unnormalized coordinates, no addressing, and the nearest pixel.
    pub const DEFAULT_BITS: u32 = NEAREST;

    /// Each with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, SamplerMode)> {
        let modes = [
            ("unnormalized", NORMALIZED, 0),
            ("normalized", NORMALIZED, NORMALIZED),
            ("none", ADDRESSING, 0),
            ("clamp_to_edge", ADDRESSING, CLAMP_TO_EDGE),
            ("clamp", ADDRESSING, CLAMP),
            ("repeat", ADDRESSING, REPEAT),
            ("mirrored_repeat", ADDRESSING, MIRRORED_REPEAT),
            ("nearest", FILTER, NEAREST),
            ("linear", FILTER, LINEAR),
        ];
        modes.into_iter().map(|(name, field, value)| (name, SamplerMode { field, value }))
    }

    pub fn set_in(self, bits: u32) -> u32 {
        bits & !self.field | self.value
    }
}
