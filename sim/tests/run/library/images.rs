//! Image formats, arrays and faults.

use amdcc_sim::{Argument, Image, ImageShape, Outcome};

use super::call;
use crate::support::{launch, run, words, zeros};

fn image(size: [u32; 3], order: &str, ty: &str, pixels: &[u8]) -> Argument {
    let shape = ImageShape {
        size,
        channel_order: ImageShape::channel_orders().find(|it| it.0 == order).unwrap().1,
        channel_type: ImageShape::channel_types().find(|it| it.0 == ty).unwrap().1,
    };
    assert_eq!(shape.bytes(), Some(pixels.len() as u64));
    Argument::Image(Image { shape, pixels: pixels.to_vec() })
}

/// Calls a function of the image. Gives the floats that it returns, and the image afterwards.
fn apply(function: &str, arguments: &str, image: Argument) -> (Outcome, Vec<f32>, Argument) {
    let is_read = function.starts_with("read");
    let result = if is_read { "<4 x float>" } else { "void" };
    let (declaration, mut call) =
        call(result, function, &format!("ptr addrspace(4) %image, {arguments}"));
    if is_read {
        call = format!("%color = {call}  store <4 x float> %color, ptr %out");
    }
    let ir = format!(
        r#"{declaration}
        define amdgpu_kernel void @k(ptr %out, ptr addrspace(4) %image) !kernel_arg_base_type !0 {{
          {call}
          ret void
        }}
        !0 = !{{!"float*", !"image2d_t"}}"#
    );
    let mut arguments = [zeros(4), image];
    let outcome = run("gfx1100", &ir, &launch(1, 1), &mut arguments);
    let [out, image] = arguments;
    (outcome, words(&out).into_iter().map(f32::from_bits).collect(), image)
}

const READ: &str = "read_imagef 14ocl_image1d_roi";
const WRITE: &str = "write_imagef 14ocl_image1d_woiDv4_f";

#[test]
fn pixels_stand_for_their_colors_in_both_directions() {
    let cases: [(&str, &str, &[u8], [f32; 4]); 10] = [
        ("R", "HALF_FLOAT", &[0, 0xC0], [-2.0, 0.0, 0.0, 1.0]),
        ("RA", "SNORM_INT8", &[0x81, 0], [-1.0, 0.0, 0.0, 0.0]),
        ("ABGR", "UNORM_INT8", &[0, 51, 102, 255], [1.0, 0.4, 0.2, 0.0]),
        ("INTENSITY", "UNORM_INT8", &[51], [0.2; 4]),
        ("LUMINANCE", "UNORM_INT16", &[51, 51], [0.2, 0.2, 0.2, 1.0]),
        ("RGB", "UNORM_SHORT_565", &[0xE0, 0x07], [0.0, 1.0, 0.0, 1.0]),
        ("RGBx", "UNORM_SHORT_555", &[0, 0x7C], [1.0, 0.0, 0.0, 1.0]),
        ("RGB", "UNORM_INT_101010", &[0xFF, 3, 0, 0], [0.0, 0.0, 1.0, 1.0]),
        ("RGBA", "UNORM_INT_101010_2", &[1, 0, 0xC0, 0xFF], [1.0, 0.0, 0.0, 1.0 / 3.0]),
        ("sRGBA", "UNORM_INT8", &[0, 255, 128, 51], [0.0, 1.0, 0.215_860_5, 0.2]),
    ];
    for (order, ty, bytes, color) in cases {
        let pixel = image([1; 3], order, ty, bytes);
        assert_eq!(apply(READ, "i32 0", pixel.clone()).1, color, "{order} {ty}");
        let parts = color.map(|it| format!("float {:#X}", f64::from(it).to_bits())).join(", ");
        let blank = image([1; 3], order, ty, &vec![0; bytes.len()]);
        assert_eq!(apply(WRITE, &format!("i32 0, <4 x float> <{parts}>"), blank).2, pixel);
    }
}

#[test]
fn a_written_integer_saturates() {
    let blank = image([1; 3], "RG", "SIGNED_INT8", &[0, 0]);
    let color = "i32 0, <4 x i32> <i32 -200, i32 200, i32 0, i32 0>";
    let (.., written) = apply("write_imagei 14ocl_image1d_woiDv4_i", color, blank);
    assert_eq!(written, image([1; 3], "RG", "SIGNED_INT8", &[0x80, 0x7F]));
}

#[test]
fn a_layer_is_rounded_and_clamped_but_not_filtered() {
    let function = "read_imagef 20ocl_image1d_array_ro11ocl_samplerDv2_f";
    let linear_with_border = "ptr addrspace(4) inttoptr (i64 u0x24 to ptr addrspace(4))";
    for (x, layer, red, alpha) in
        [(1.0, 0.5, 0.1, 1.0), (1.0, 9.0, 0.7, 1.0), (2.0, 0.75, 0.5, 1.0)]
    {
        let layers = image([2, 2, 1], "R", "UNORM_INT8", &[0, 51, 102, 255]);
        let at = format!("{linear_with_border}, <2 x float> <float {x:?}, float {layer:?}>");
        assert_eq!(apply(function, &at, layers).1, [red, 0.0, 0.0, alpha]);
    }
}

#[test]
fn what_the_specification_leaves_undefined_is_a_fault() {
    let message = |ty, at| {
        let (outcome, ..) = apply(READ, at, image([2, 1, 1], "R", ty, &[0, 0]));
        outcome.findings[0].diagnostic.message.clone()
    };
    let outside = message("UNORM_INT8", "i32 2");
    assert!(outside.contains("pixel (2) of argument `image`, which has 2 pixels"), "{outside}");
    assert!(message("SIGNED_INT8", "i32 0").contains("does not suit the channel type"));
}
