//! Images as arguments of a launch, and how a pixel's bytes stand for a color.

use std::ops::Range;

use half::f16;

use crate::kernel::ElementType;
use crate::value::{Scalar, float_to_bits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub shape: ImageShape,
    /// Without padding, x changing fastest.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImageShape {
    /// Width, height and depth, with 1 for each that the image does not have. The layers of an
    /// array take the first free place.
    pub size: [u32; 3],
    /// The value of a `CLK_*` constant such as `CLK_RGBA`.
    pub channel_order: u32,
    /// The value of a `CLK_*` constant such as `CLK_UNORM_INT8`.
    pub channel_type: u32,
}

impl ImageShape {
    /// The names of the channel orders after `CLK_`, with their values.
    pub fn channel_orders() -> impl Iterator<Item = (&'static str, u32)> {
        ORDERS.iter().map(|&(name, value, ..)| (name, value))
    }

    /// Likewise.
    pub fn channel_types() -> impl Iterator<Item = (&'static str, u32)> {
        TYPES.iter().map(|&(name, value, ..)| (name, value))
    }

    /// The size of all its pixels. `None` if it has none, or its order and type do not go together.
    pub fn bytes(&self) -> Option<u64> {
        let pixel = Format::of(self)?.bytes() as u64;
        self.size.iter().try_fold(pixel, |all, &it| all.checked_mul(it.into())).filter(|&it| it > 0)
    }

    /// What its bytes are best read as: one channel, or one pixel of a packed type.
    pub fn element(&self) -> Option<ElementType> {
        let format = Format::of(self)?;
        Some(match (format.encoding, format.layout) {
            (Encoding::Float, Layout::Each(16)) => ElementType::Half,
            (Encoding::Float, _) => ElementType::Float,
            (Encoding::Signed | Encoding::SignedNormal, Layout::Each(bits)) => {
                ElementType::Signed(bits)
            }
            (_, Layout::Each(bits)) => ElementType::Unsigned(bits),
            (_, Layout::Packed(bytes, _)) => ElementType::Unsigned(8 * bytes as u32),
        })
    }
}

/// Red, green, blue and alpha. A double holds every value of every channel type.
pub(crate) type Color = [f64; 4];

/// Each order's channels as memory holds them.
const ORDERS: [(&str, u32, &[Channel], Curve); 19] = {
    use {Channel::*, Curve::*};
    [
        ("R", 0x10B0, &[Red], Linear),
        ("A", 0x10B1, &[Alpha], Linear),
        ("RG", 0x10B2, &[Red, Green], Linear),
        ("RA", 0x10B3, &[Red, Alpha], Linear),
        ("RGB", 0x10B4, &[Red, Green, Blue], Linear),
        ("RGBA", 0x10B5, &[Red, Green, Blue, Alpha], Linear),
        ("BGRA", 0x10B6, &[Blue, Green, Red, Alpha], Linear),
        ("ARGB", 0x10B7, &[Alpha, Red, Green, Blue], Linear),
        ("INTENSITY", 0x10B8, &[Intensity], Linear),
        ("LUMINANCE", 0x10B9, &[Luminance], Linear),
        ("Rx", 0x10BA, &[Red, Padding], Linear),
        ("RGx", 0x10BB, &[Red, Green, Padding], Linear),
        ("RGBx", 0x10BC, &[Red, Green, Blue, Padding], Linear),
        ("DEPTH", 0x10BD, &[Red], Linear),
        ("sRGB", 0x10BF, &[Red, Green, Blue], Srgb),
        ("sRGBx", 0x10C0, &[Red, Green, Blue, Padding], Srgb),
        ("sRGBA", 0x10C1, &[Red, Green, Blue, Alpha], Srgb),
        ("sBGRA", 0x10C2, &[Blue, Green, Red, Alpha], Srgb),
        ("ABGR", 0x10C3, &[Alpha, Blue, Green, Red], Linear),
    ]
};

const TYPES: [(&str, u32, Encoding, Layout); 17] = {
    use {Encoding::*, Layout::*};
    [
        ("SNORM_INT8", 0x10D0, SignedNormal, Each(8)),
        ("SNORM_INT16", 0x10D1, SignedNormal, Each(16)),
        ("UNORM_INT8", 0x10D2, Normal, Each(8)),
        ("UNORM_INT16", 0x10D3, Normal, Each(16)),
        ("UNORM_SHORT_565", 0x10D4, Normal, Packed(2, &[(11, 5), (5, 6), (0, 5)])),
        ("UNORM_SHORT_555", 0x10D5, Normal, Packed(2, &[(10, 5), (5, 5), (0, 5)])),
        ("UNORM_INT_101010", 0x10D6, Normal, Packed(4, &[(20, 10), (10, 10), (0, 10)])),
        ("SIGNED_INT8", 0x10D7, Signed, Each(8)),
        ("SIGNED_INT16", 0x10D8, Signed, Each(16)),
        ("SIGNED_INT32", 0x10D9, Signed, Each(32)),
        ("UNSIGNED_INT8", 0x10DA, Unsigned, Each(8)),
        ("UNSIGNED_INT16", 0x10DB, Unsigned, Each(16)),
        ("UNSIGNED_INT32", 0x10DC, Unsigned, Each(32)),
        ("HALF_FLOAT", 0x10DD, Float, Each(16)),
        ("FLOAT", 0x10DE, Float, Each(32)),
        ("UNORM_INT24", 0x10DF, Normal, Packed(4, &[(0, 24)])),
        ("UNORM_INT_101010_2", 0x10E0, Normal, Packed(4, &[(22, 10), (12, 10), (2, 10), (0, 2)])),
    ]
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Intensity,
    Luminance,
    /// Only ever the last.
    Padding,
}

/// How the values of red, green and blue stand for light.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Curve {
    Linear,
    Srgb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// From 0 to 1.
    Normal,
    /// From -1 to 1.
    SignedNormal,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy)]
enum Layout {
    /// Each channel has this many bits.
    Each(u32),
    /// The bytes of a pixel, and the lowest bit and the width of each channel.
    Packed(usize, &'static [(u32, u32)]),
}

#[derive(Clone, Copy)]
pub(crate) struct Format {
    channels: &'static [Channel],
    curve: Curve,
    pub encoding: Encoding,
    layout: Layout,
}

impl Format {
    pub fn of(shape: &ImageShape) -> Option<Format> {
        let &(.., channels, curve) = ORDERS.iter().find(|it| it.1 == shape.channel_order)?;
        let &(.., encoding, layout) = TYPES.iter().find(|it| it.1 == shape.channel_type)?;
        let is_srgb = curve == Curve::Srgb;
        let used = channels.iter().filter(|&&it| it != Channel::Padding).count();
        let fits = match layout {
            Layout::Each(bits) => !is_srgb || (encoding, bits) == (Encoding::Normal, 8),
            Layout::Packed(_, fields) => !is_srgb && fields.len() == used,
        };
        fits.then_some(Format { channels, curve, encoding, layout })
    }

    pub fn bytes(self) -> usize {
        match self.layout {
            Layout::Each(bits) => self.channels.len() * bits as usize / 8,
            Layout::Packed(bytes, _) => bytes,
        }
    }

    /// The color outside the image under `CLK_ADDRESS_CLAMP`.
    pub fn border(self) -> Color {
        let is_clear =
            |it: &Channel| matches!(it, Channel::Alpha | Channel::Intensity | Channel::Padding);
        [0.0, 0.0, 0.0, if self.channels.iter().any(is_clear) { 0.0 } else { 1.0 }]
    }

    pub fn decode(self, pixel: u128) -> Color {
        let mut color = [0.0, 0.0, 0.0, 1.0];
        for (components, shift, bits) in self.fields() {
            let mut value = self.encoding.decode((pixel >> shift) as u32, bits);
            if self.curve == Curve::Srgb && components.start < 3 {
                value = srgb_to_linear(value);
            }
            color[components].fill(value);
        }
        color
    }

    pub fn encode(self, color: Color) -> u128 {
        self.fields().fold(0, |pixel, (components, shift, bits)| {
            let mut value = color[components.start];
            if self.curve == Curve::Srgb && components.start < 3 {
                value = linear_to_srgb(value);
            }
            pixel | u128::from(self.encoding.encode(value, bits)) << shift
        })
    }

    /// For each channel, the components that it gives, its lowest bit and its width.
    fn fields(self) -> impl Iterator<Item = (Range<usize>, u32, u32)> {
        (0..).zip(self.channels).filter_map(move |(index, channel)| {
            let components = channel.components()?;
            let (shift, bits) = match self.layout {
                Layout::Each(bits) => (index * bits, bits),
                Layout::Packed(_, fields) => fields[index as usize],
            };
            Some((components, shift, bits))
        })
    }
}

impl Channel {
    /// Those of a [`Color`] that it gives.
    fn components(self) -> Option<Range<usize>> {
        Some(match self {
            Channel::Red => 0..1,
            Channel::Green => 1..2,
            Channel::Blue => 2..3,
            Channel::Alpha => 3..4,
            Channel::Intensity => 0..4,
            Channel::Luminance => 0..3,
            Channel::Padding => return None,
        })
    }
}

impl Encoding {
    fn decode(self, word: u32, bits: u32) -> f64 {
        let largest = u32::MAX >> (32 - bits);
        let signed = f64::from((word << (32 - bits)).cast_signed() >> (32 - bits));
        match self {
            Encoding::Normal => f64::from(word & largest) / f64::from(largest),
            Encoding::SignedNormal => (signed / f64::from(largest / 2)).max(-1.0),
            Encoding::Signed => signed,
            Encoding::Unsigned => (word & largest).into(),
            Encoding::Float if bits == 16 => f16::from_bits(word as u16).into(),
            Encoding::Float => f32::from_bits(word).into(),
        }
    }

    /// Saturates, and rounds to the nearest.
    fn encode(self, value: f64, bits: u32) -> u32 {
        let mask = u32::MAX >> (32 - bits);
        let (largest, largest_signed) = (f64::from(mask), f64::from(mask / 2));
        let number = match self {
            Encoding::Normal => value.clamp(0.0, 1.0) * largest,
            Encoding::SignedNormal => value.clamp(-1.0, 1.0) * largest_signed,
            Encoding::Signed => value.clamp(-largest_signed - 1.0, largest_signed),
            Encoding::Unsigned => value.clamp(0.0, largest),
            Encoding::Float if bits == 16 => return float_to_bits(Scalar::Half, value) as u32,
            Encoding::Float => return (value as f32).to_bits(),
        };
        number.round_ties_even() as i64 as u32 & mask
    }
}

fn srgb_to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
}

fn linear_to_srgb(value: f64) -> f64 {
    if value < 0.0031308 { value * 12.92 } else { 1.055 * libm::pow(value, 1.0 / 2.4) - 0.055 }
}
