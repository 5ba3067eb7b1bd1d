//! Reads of images in each format that PoCL has, through each kind of sampler.

use amdcc_sim::{Argument, Image, ImageShape};
use anyhow::{Context, Result};
use fastrand::Rng;

use super::compilers::Compiler;
use super::{POCL_FLAGS, SEED, on_pocl};
use crate::opencl_host::Host;

const ITEMS: usize = 256;
const ORDERS: [&str; 4] = ["A", "ARGB", "BGRA", "RGBA"];
const SHAPES: [(&str, &str, [u32; 3]); 3] = [
    ("image1d_t", "x", [5, 1, 1]),
    ("image2d_t", "xy", [4, 3, 1]),
    ("image3d_t", "xyzw", [4, 3, 2]),
];

/// Each type of color, with the channel types that give it.
const COLORS: [(&str, &[&str]); 3] = [
    ("f", &["SNORM_INT8", "SNORM_INT16", "UNORM_INT8", "UNORM_INT16", "FLOAT"]),
    ("i", &["SIGNED_INT8", "SIGNED_INT16", "SIGNED_INT32"]),
    ("ui", &["UNSIGNED_INT8", "UNSIGNED_INT16", "UNSIGNED_INT32"]),
];

/// Gives a line for each image and sampler with which a read differs.
pub fn compare(host: &Host) -> Result<Vec<String>> {
    let (mut random, mut differences) = (Rng::with_seed(SEED), Vec::new());
    for ((ty, axes, size), (suffix, types)) in SHAPES.iter().flat_map(|it| COLORS.map(|c| (it, c)))
    {
        let samplers = samplers(suffix);
        let source = source(ty, axes, suffix, &samplers);
        let (reference, kernel) =
            (host.build(&source, POCL_FLAGS)?, Compiler::Amdcc.build(&source)?);
        for (order, channel) in ORDERS.iter().flat_map(|it| types.iter().map(move |ty| (*it, *ty)))
        {
            if matches!(order, "ARGB" | "BGRA") && !channel.ends_with('8') {
                continue;
            }
            let coordinates = (0..ITEMS * 4).map(|_| f32::from(random.i8(-40..40)) / 16.0);
            let inputs = [
                Argument::Buffer(vec![0; samplers.len() * ITEMS * 16]),
                Argument::Buffer(coordinates.flat_map(f32::to_le_bytes).collect()),
                Argument::Image(image(*size, order, channel, &mut random)?),
            ];
            let (expected, found) =
                (on_pocl(host, &reference, ITEMS, &inputs)?, kernel.run(ITEMS, &inputs)?);
            let results = expected.chunks(ITEMS * 16).zip(found.chunks(ITEMS * 16));
            for (sampler, (expected, found)) in samplers.iter().zip(results) {
                if let Some(difference) = difference(suffix, expected, found) {
                    differences.push(format!("{ty} {order} {channel}, {sampler}: {difference}"));
                }
            }
        }
    }
    Ok(differences)
}

fn samplers(suffix: &str) -> Vec<String> {
    let filters: &[_] = if suffix == "f" { &["NEAREST", "LINEAR"] } else { &["NEAREST"] };
    let modes = [
        ("FALSE", "CLAMP"),
        ("FALSE", "CLAMP_TO_EDGE"),
        ("TRUE", "CLAMP"),
        ("TRUE", "CLAMP_TO_EDGE"),
        ("TRUE", "REPEAT"),
        ("TRUE", "MIRRORED_REPEAT"),
    ];
    let with = |filter| {
        modes.map(|(normalized, address)| {
            format!(
                "CLK_NORMALIZED_COORDS_{normalized} | CLK_ADDRESS_{address} | CLK_FILTER_{filter}"
            )
        })
    };
    filters.iter().flat_map(with).collect()
}

fn source(ty: &str, axes: &str, suffix: &str, samplers: &[String]) -> String {
    let read = |(index, sampler)| {
        format!(
            "{{ const sampler_t sampler = {sampler};
               out[{index} * {ITEMS} + i] = as_uint4(read_image{suffix}(image, sampler, at[i].{axes})); }}\n"
        )
    };
    let reads: String = samplers.iter().enumerate().map(read).collect();
    format!(
        "kernel void test(global uint4 *out, global float4 *at, read_only {ty} image) {{
           size_t i = get_global_id(0);\n{reads}}}"
    )
}

fn image(size: [u32; 3], order: &str, channel: &str, random: &mut Rng) -> Result<Image> {
    let shape = ImageShape {
        size,
        channel_order: ImageShape::channel_orders().find(|it| it.0 == order).context("no order")?.1,
        channel_type: ImageShape::channel_types().find(|it| it.0 == channel).context("no type")?.1,
    };
    let len = shape.bytes().context("no format")? as usize;
    let word = || if channel == "FLOAT" { random.f32().to_bits() } else { random.u32(..) };
    let pixels = std::iter::repeat_with(word).flat_map(u32::to_le_bytes).take(len).collect();
    Ok(Image { shape, pixels })
}

/// The floats are between -1 and 1.
fn difference(suffix: &str, expected: &[u8], found: &[u8]) -> Option<String> {
    let [expected, found] = [expected, found].map(|it| it.as_chunks::<4>().0);
    let agrees = |x, y| match suffix {
        "f" => (f32::from_le_bytes(x) - f32::from_le_bytes(y)).abs() <= 4.0 * f32::EPSILON,
        _ => x == y,
    };
    let index = expected.iter().zip(found).position(|(&x, &y)| !agrees(x, y))?;
    let [expected, found] = [expected, found].map(|words| u32::from_le_bytes(words[index]));
    Some(format!("word {index} is {found:#x}, PoCL {expected:#x}"))
}
