//! Integers made of bytes, and operations on the four bytes of a word.

/// Of more than 16 bytes, the first count.
#[inline]
pub(crate) fn little_endian(bytes: &[u8]) -> u128 {
    bytes.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte))
}

/// The sum of the bytes' absolute differences.
pub(crate) fn distance(a: u32, b: u32) -> u32 {
    a.to_le_bytes().into_iter().zip(b.to_le_bytes()).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// The same, without the bytes that are 0 in `reference`.
pub(crate) fn masked_distance(value: u32, reference: u32) -> u32 {
    let mask = reference.to_le_bytes().map(|byte| if byte == 0 { 0 } else { 0xff });
    distance(value & u32::from_le_bytes(mask), reference)
}

/// The mean of each pair of bytes, rounded up where the lowest bit of `round`'s byte is set.
pub(crate) fn means(a: u32, b: u32, round: u32) -> u32 {
    let [a, b, round] = [a, b, round].map(|it| it.to_le_bytes().map(u16::from));
    u32::from_le_bytes([0, 1, 2, 3].map(|i| ((a[i] + b[i] + (round[i] & 1)) >> 1) as u8))
}
