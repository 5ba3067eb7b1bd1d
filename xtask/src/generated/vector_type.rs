//! OpenCL's scalar and vector types, and the ways to select a vector's lanes.

use std::fmt;

use fastrand::Rng;

pub(super) const LANES: [usize; 6] = [1, 2, 3, 4, 8, 16];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Type {
    pub kind: Kind,
    pub bits: usize,
    pub lanes: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Signed,
    Unsigned,
    Float,
}

impl Type {
    pub fn random(random: &mut Rng) -> Type {
        let kind = [Kind::Signed, Kind::Unsigned, Kind::Float][random.usize(..5) / 2];
        let bits = 8 << random.usize(if kind == Kind::Float { 2..4 } else { 0..4 });
        Type { kind, bits, lanes: LANES[random.usize(..LANES.len())] }
    }

    pub fn with_lanes(self, lanes: usize) -> Type {
        Type { lanes, ..self }
    }

    pub fn with_kind(self, kind: Kind) -> Type {
        Type { kind, ..self }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let index = self.bits.ilog2() as usize - 3;
        f.write_str(match self.kind {
            Kind::Signed => ["char", "short", "int", "long"][index],
            Kind::Unsigned => ["uchar", "ushort", "uint", "ulong"][index],
            Kind::Float => ["float", "double"][index - 2],
        })?;
        if self.lanes > 1 { write!(f, "{}", self.lanes) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repeats {
    Allowed,
    /// As an lvalue needs.
    Forbidden,
}

/// A suffix that takes `to` lanes of a vector of `from`, perhaps in several steps.
pub(super) fn swizzle(random: &mut Rng, from: usize, to: usize, repeats: Repeats) -> String {
    // The upper half of a vector of 3 has an undefined lane.
    let half = from / 2;
    if from != 3 && (half == to || half > to && random.bool()) {
        let name = [".lo", ".hi", ".even", ".odd"][random.usize(..4)];
        let is_done = half == to && (to == 1 || random.bool());
        return name.to_owned()
            + &if is_done { String::new() } else { swizzle(random, half, to, repeats) };
    }
    let mut lanes: Vec<_> = (0..from).collect();
    match repeats {
        Repeats::Allowed => lanes = (0..to).map(|_| random.usize(..from)).collect(),
        Repeats::Forbidden => random.shuffle(&mut lanes),
    }
    let (prefix, names) = match random.u8(..3) {
        0 if from <= 4 && to <= 4 => (".", "xyzw"),
        1 => (".S", "0123456789ABCDEF"),
        _ => (".s", "0123456789abcdef"),
    };
    lanes[..to].iter().fold(prefix.to_owned(), |text, &lane| text + &names[lane..=lane])
}
