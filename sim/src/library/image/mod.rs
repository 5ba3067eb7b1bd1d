//! The image functions of OpenCL C.
//!
//! A kernel holds an image as the address of its pixels, and a sampler as its `CLK_*` bits. Every
//! image has one mip level and one sample, so an argument that chooses among those is not looked at.

mod sampler;

use sampler::Sampler;

use super::Symbol;
use crate::image::{Color, Encoding, Format, ImageShape};
use crate::memory::Pointer;
use crate::messages::{NotAnImage, OutsideImage, WrongChannelType};
use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::{Stop, Wave};
use crate::value::{Lanes, Operand};

pub(super) fn decode(symbol: &Symbol, op: &mut Operation) -> Decoded {
    if symbol.name == "__translate_sampler_initializer" {
        return op.unsigned(|[bits], _| bits);
    }
    let geometry = Geometry::of(symbol.parameters).ok_or(Unsupported::Operation)?;
    match symbol.name.split_once("_image").ok_or(Unsupported::Operation)? {
        ("read", suffix) => read(op, geometry, Texel::named(suffix)?),
        ("write", suffix) => write(op, geometry, Texel::named(suffix)?),
        ("get", "_width") => query(op, |shape, _| shape.size[0]),
        ("get", "_height") => query(op, |shape, _| shape.size[1]),
        ("get", "_depth") => query(op, |shape, _| shape.size[2]),
        ("get", "_dim") => query(op, |shape, axis| shape.size.get(axis).copied().unwrap_or(0)),
        ("get", "_array_size") => query(op, move |shape, _| shape.size[geometry.axes.min(2)]),
        ("get", "_channel_order") => query(op, |shape, _| shape.channel_order),
        ("get", "_channel_data_type") => query(op, |shape, _| shape.channel_type),
        ("get", "_num_mip_levels" | "_num_samples") => query(op, |_, _| 1),
        _ => Err(Unsupported::Operation),
    }
}

/// What an image's type says of its coordinates.
#[derive(Clone, Copy)]
struct Geometry {
    axes: usize,
    /// The index of the layer follows the axes.
    is_array: bool,
}

impl Geometry {
    fn of(parameters: &str) -> Option<Geometry> {
        let (_, name) = parameters.split_once("ocl_image")?;
        let axes = name.get(..1)?.parse().ok().filter(|axes| (1..=3).contains(axes))?;
        Some(Geometry { axes, is_array: axes < 3 && name[1..].starts_with("d_array") })
    }

    fn coordinates(self) -> usize {
        self.axes + usize::from(self.is_array)
    }
}

/// The type of a color's components in the kernel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Texel {
    Float,
    Signed,
    Unsigned,
}

impl Texel {
    fn named(suffix: &str) -> Decoded<Texel> {
        match suffix {
            "f" | "h" => Ok(Texel::Float),
            "i" => Ok(Texel::Signed),
            "ui" => Ok(Texel::Unsigned),
            _ => Err(Unsupported::Operation),
        }
    }

    fn of(encoding: Encoding) -> Texel {
        match encoding {
            Encoding::Signed => Texel::Signed,
            Encoding::Unsigned => Texel::Unsigned,
            Encoding::Normal | Encoding::SignedNormal | Encoding::Float => Texel::Float,
        }
    }

    /// Of the functions that read and write it.
    fn suffix(self) -> &'static str {
        match self {
            Texel::Float => "f",
            Texel::Signed => "i",
            Texel::Unsigned => "ui",
        }
    }

    /// The first `N` elements of a lane's value, and 0 for each that it lacks.
    fn get<const N: usize>(self, wave: &Wave, value: Operand, lane: usize) -> [f64; N] {
        let mut numbers = value.elements().map(|element| match self {
            Texel::Float => wave.float(element, lane),
            Texel::Signed => wave.get::<i32>(element, lane).into(),
            Texel::Unsigned => wave.get::<u32>(element, lane).into(),
        });
        std::array::from_fn(|_| numbers.next().unwrap_or(0.0))
    }
}

fn query(
    op: &mut Operation,
    answer: impl Fn(&ImageShape, usize) -> u32 + Send + Sync + 'static,
) -> Decoded {
    let ([image], result) = (op.arguments()?, op.result()?);
    op.each_lane(move |wave, lane| {
        let shape = Pixels::of(wave, lane, image)?.shape;
        for (index, element) in result.elements().enumerate() {
            wave.set_bits(element, lane, answer(shape, index).into());
        }
        Ok(())
    })
}

fn read(op: &mut Operation, geometry: Geometry, texel: Texel) -> Decoded {
    let result = op.result()?;
    let (image, sampler, coordinates) = match op.arguments[..] {
        [image, sampler, at, ..] if sampler.space().is_some() => (image, Some(sampler), at),
        [image, at, ..] => (image, None, at),
        _ => return Err(Unsupported::Operation),
    };
    let kind = if coordinates.scalar.is_float() { Texel::Float } else { Texel::Signed };
    op.each_lane(move |wave, lane| {
        let pixels = Pixels::of(wave, lane, image)?;
        pixels.require(wave, lane, texel)?;
        let sampler = Sampler(sampler.map_or(0, |sampler| wave.get(sampler, lane)));
        let sampler = if kind == Texel::Float { sampler } else { sampler.for_integers() };
        let at = kind.get(wave, coordinates, lane);
        let color = sampler.sample(geometry, pixels.shape.size, at, |at| {
            match pixels.address(wave, lane, geometry, at, sampler.has_border())? {
                Some(address) => pixels.load(wave, lane, address),
                None => Ok(pixels.format.border()),
            }
        })?;
        for (element, value) in result.elements().zip(color) {
            match texel {
                Texel::Float => wave.set_float(element, lane, value),
                _ => wave.set_bits(element, lane, (value as i128).cast_unsigned()),
            }
        }
        Ok(())
    })
}

fn write(op: &mut Operation, geometry: Geometry, texel: Texel) -> Decoded {
    let [image, coordinates, .., color] = op.arguments[..] else {
        return Err(Unsupported::Operation);
    };
    op.each_lane(move |wave, lane| {
        let pixels = Pixels::of(wave, lane, image)?;
        pixels.require(wave, lane, texel)?;
        let at = Texel::Signed.get(wave, coordinates, lane).map(|it| it as i64);
        let Some(address) = pixels.address(wave, lane, geometry, at, false)? else { return Ok(()) };
        let pixel = pixels.format.encode(texel.get(wave, color, lane));
        wave.write(lane, address, &pixel.to_le_bytes()[..pixels.format.bytes()])
    })
}

struct Pixels<'a> {
    start: Pointer,
    shape: &'a ImageShape,
    format: Format,
}

impl<'a> Pixels<'a> {
    fn of(wave: &mut Wave<'a>, lane: usize, image: Operand) -> Result<Pixels<'a>, Stop> {
        let start = wave.pointer(image, lane);
        let shape = wave.image(start.address);
        let pixels =
            shape.and_then(|shape| Some(Pixels { start, shape, format: Format::of(shape)? }));
        pixels.ok_or_else(|| wave.fault(Lanes::only(lane), |_, item| NotAnImage { item }))
    }

    /// Integers and floats cannot be taken for each other.
    fn require(&self, wave: &mut Wave, lane: usize, texel: Texel) -> Result<(), Stop> {
        let own = Texel::of(self.format.encoding);
        if (own == Texel::Float) == (texel == Texel::Float) || !wave.checks() {
            return Ok(());
        }
        let (image, suffix) = (self.name(wave, lane), own.suffix());
        Err(wave.fault(Lanes::only(lane), |_, item| WrongChannelType { item, image, suffix }))
    }

    /// `None` outside the image, which is a fault unless there is a border.
    fn address(
        &self,
        wave: &mut Wave,
        lane: usize,
        geometry: Geometry,
        at: [i64; 3],
        has_border: bool,
    ) -> Result<Option<Pointer>, Stop> {
        let used = geometry.coordinates();
        let (at, size) = (&at[..used], &self.shape.size.map(i64::from)[..used]);
        if at.iter().zip(size).all(|(at, &size)| (0..size).contains(at)) {
            let index = at.iter().zip(size).rfold(0, |index, (at, size)| index * size + at);
            return Ok(Some(self.start.plus(index as u64 * self.format.bytes() as u64)));
        }
        if has_border || !wave.checks() {
            return Ok(None);
        }
        let join = |all: &[i64], by| all.iter().map(i64::to_string).collect::<Vec<_>>().join(by);
        let (at, size, image) = (join(at, ", "), join(size, "x"), self.name(wave, lane));
        Err(wave.fault(Lanes::only(lane), |_, item| OutsideImage { item, at, image, size }))
    }

    fn load(&self, wave: &mut Wave, lane: usize, address: Pointer) -> Result<Color, Stop> {
        let mut bytes = [0; 16];
        wave.read(lane, address, &mut bytes[..self.format.bytes()])?;
        Ok(self.format.decode(u128::from_le_bytes(bytes)))
    }

    fn name(&self, wave: &Wave, lane: usize) -> String {
        wave.object_of(lane, self.start).map(|object| wave.name_of(object)).unwrap_or_default()
    }
}
