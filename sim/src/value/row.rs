//! A word for each of 32 lanes, and loops over them that become the host's vector instructions.
//!
//! Iterator adapters are avoided in such loops, since one that is not inlined is compiled without
//! the host's wider instructions.

pub(crate) const ROW_LANES: usize = 32;

/// One register in one half of a wave.
pub(crate) type Row = [u32; ROW_LANES];

/// For each byte, a word of ones for each of its bits. Computing these would let the compiler turn
/// a blend into a masked store, which is very slow on some hosts.
static BYTE_MASKS: [[u32; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        masks[byte][bit] = if byte >> bit & 1 == 0 { 0 } else { u32::MAX };
        index += 1;
    }
    masks
};

/// Copies the lanes of `mask`.
#[inline(always)]
pub(crate) fn blend(to: &mut Row, from: &Row, mask: u32) {
    if mask == u32::MAX {
        *to = *from;
        return;
    }
    let chosen = mask.to_le_bytes().map(|byte| &BYTE_MASKS[usize::from(byte)]);
    let mut blended = *to;
    for part in 0..4 {
        for (bit, chosen) in chosen[part].iter().enumerate() {
            let lane = part * 8 + bit;
            blended[lane] ^= (blended[lane] ^ from[lane]) & chosen;
        }
    }
    *to = blended;
}

#[inline(always)]
pub(crate) fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    let mut signs = [0; ROW_LANES];
    for (lane, sign) in signs.iter_mut().enumerate() {
        *sign = -i8::from(test(lane));
    }
    wide::i8x32::from(signs).to_bitmask()
}
