//! Reads `image:ORDER:TYPE:SIZE:CONTENTS` and `sampler:MODE,...`.
//!
//! The words are the names of OpenCL's `CLK_*` constants, in either case and without the prefix.

use std::num::NonZeroU32;

use amdcc_sim::{Image, ImageShape, SamplerMode};

use super::array::{Layout, SIZE_LIMIT, TOO_LARGE};
use super::buffer::{self, Contents};
use super::element::Scalar;

pub(super) fn parse(text: &str) -> Result<(Image, Contents), String> {
    let ["image", order, ty, size, contents] = text.splitn(5, ':').collect::<Vec<_>>()[..] else {
        return Err("an image is given as in `image:rgba:float:64x64:in:FILE`".to_owned());
    };
    let extents = extents(size).ok_or(format!("`{size}` is not a size such as `64x64`"))?;
    let shape = ImageShape {
        size: [0, 1, 2].map(|axis| extents.get(axis).copied().unwrap_or(1)),
        channel_order: look_up(ImageShape::channel_orders(), order, "channel order")?,
        channel_type: look_up(ImageShape::channel_types(), ty, "channel type")?,
    };
    let scalar = Scalar(shape.element().ok_or(format!("`{order}` does not go with `{ty}`"))?);
    let needed = shape.bytes().filter(|&bytes| bytes < SIZE_LIMIT).ok_or(TOO_LARGE)?;
    let numbers = needed / scalar.size() as u64;

    let is_counted = matches!(contents, "iota" | "zeros") || contents.starts_with("out:");
    let form = if is_counted { format!("{contents}:{numbers}") } else { contents.to_owned() };
    let (pixels, mut contents) = buffer::parse(&form, Some(scalar.into()))?;
    if pixels.len() as u64 != needed {
        return Err(format!(
            "the image has {needed} bytes, and its contents have {}",
            pixels.len()
        ));
    }
    contents.layout.get_or_insert_with(|| Layout::new(scalar, array_shape(&extents, numbers)));
    Ok((Image { shape, pixels }, contents))
}

/// Depth, height, width and channels, as NumPy's users hold an image.
fn array_shape(extents: &[u32], numbers: u64) -> Vec<u64> {
    let mut shape: Vec<u64> = extents.iter().rev().map(|&extent| extent.into()).collect();
    let channels = numbers / shape.iter().product::<u64>();
    shape.extend((channels > 1).then_some(channels));
    shape
}

pub(super) fn sampler(text: &str) -> Result<u32, String> {
    let modes = text.strip_prefix("sampler:");
    let modes = modes.ok_or("a sampler is given as in `sampler:normalized,repeat,linear`")?;
    modes.split(',').try_fold(SamplerMode::DEFAULT_BITS, |bits, mode| {
        Ok(look_up(SamplerMode::all(), mode, "sampler mode")?.set_in(bits))
    })
}

fn extents(size: &str) -> Option<Vec<u32>> {
    let extents = size.split('x').map(|extent| extent.parse().ok().map(NonZeroU32::get));
    extents.collect::<Option<Vec<_>>>().filter(|extents| extents.len() <= 3)
}

fn look_up<T>(
    table: impl IntoIterator<Item = (&'static str, T)>,
    word: &str,
    what: &str,
) -> Result<T, String> {
    let (names, mut values): (Vec<_>, Vec<_>) = table.into_iter().unzip();
    match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        Some(index) => Ok(values.swap_remove(index)),
        None => {
            Err(format!("`{word}` is not a {what}; use one of {}", names.join(", ").to_lowercase()))
        }
    }
}
