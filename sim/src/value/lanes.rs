//! A set of a wave's lanes, such as the execution mask.

use super::ROW_LANES;

/// Those of the larger size of wave.
pub(crate) const MOST_LANES: usize = 64;

/// Bit `n` is lane `n`. Iterating gives the lanes from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lanes(pub u64);

impl Lanes {
    pub const ALL: Lanes = Lanes(u64::MAX);

    /// The lowest `count` lanes, of which there is at least one.
    pub fn lowest(count: u32) -> Lanes {
        Lanes(u64::MAX >> (64 - count))
    }

    pub fn only(lane: usize) -> Lanes {
        Lanes(1 << lane)
    }

    pub fn in_half(half: usize, mask: u32) -> Lanes {
        Lanes(u64::from(mask) << (half * ROW_LANES))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    /// The lowest lane of a set that is not empty.
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn without(self, other: Lanes) -> Lanes {
        Lanes(self.0 & !other.0)
    }

    pub fn those(self, mut keep: impl FnMut(usize) -> bool) -> Lanes {
        Lanes(self.into_iter().filter(|&lane| keep(lane)).fold(0, |set, lane| set | 1 << lane))
    }

    #[inline(always)]
    pub fn half(self, half: usize) -> u32 {
        (self.0 >> (half * ROW_LANES)) as u32
    }

    /// Each half of the wave that has a lane in the set, with its 32 bits.
    #[inline(always)]
    pub fn halves(self) -> impl DoubleEndedIterator<Item = (usize, u32)> {
        (0..2).map(move |half| (half, self.half(half))).filter(|it| it.1 != 0)
    }
}

impl IntoIterator for Lanes {
    type Item = usize;
    type IntoIter = Remaining;

    fn into_iter(self) -> Remaining {
        Remaining(self)
    }
}

pub(crate) struct Remaining(Lanes);

impl Iterator for Remaining {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lanes = self.0;
        self.0 = Lanes(lanes.0 & lanes.0.wrapping_sub(1));
        (!lanes.is_empty()).then(|| lanes.first())
    }
}
