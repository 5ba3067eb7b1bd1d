//! Images as arguments of a launch.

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
