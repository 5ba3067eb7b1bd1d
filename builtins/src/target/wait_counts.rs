//! How each family packs the counters of `s_waitcnt` into 16 bits.

use std::fmt;

use super::Family;

const COUNTERS: [&str; 3] = ["vmcnt", "expcnt", "lgkmcnt"];

/// For each counter, the most accesses that may stay pending. `None` does not wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitCounts([Option<u16>; 3]);

impl WaitCounts {
    /// `None` for a family that does not pack them.
    pub fn decode(family: Family, word: u16) -> Option<WaitCounts> {
        let count = |mask: u16| {
            let bits = positions(mask).enumerate().map(|(bit, at)| (word >> at & 1) << bit);
            (word & mask != mask).then(|| bits.sum())
        };
        masks(family).map(|masks| WaitCounts(masks.map(count)))
    }

    /// A count too large for its field waits for a little more.
    pub fn encode(self, family: Family) -> Option<u16> {
        let field = |(mask, count): (u16, Option<u16>)| {
            count.map_or(mask, |count| {
                let count = count.min(largest(mask) - 1);
                positions(mask).enumerate().map(|(bit, at)| (count >> bit & 1) << at).sum()
            })
        };
        Some(masks(family)?.into_iter().zip(self.0).map(field).sum())
    }

    /// The other family that `word` was evidently packed for, with what it asks there.
    pub fn foreign(family: Family, word: u16) -> Option<(Family, WaitCounts)> {
        if WaitCounts::natural(family, word).is_some() {
            return None;
        }
        let readings = [Family::Gfx11, Family::Gfx10, Family::Gfx8, Family::Gfx9]
            .into_iter()
            .filter_map(|other| Some((other, WaitCounts::natural(other, word)?)));
        let meant =
            readings.max_by_key(|(_, counts)| counts.0.iter().filter(|n| n.is_none()).count());
        meant.filter(|&(_, counts)| Some(counts) != WaitCounts::decode(family, word))
    }

    /// What `word` asks, if a kernel might: a few pending accesses, and nothing about exports.
    fn natural(family: Family, word: u16) -> Option<WaitCounts> {
        let (masks @ [vm, _, lgkm], counts) = (masks(family)?, WaitCounts::decode(family, word)?);
        let is_few =
            |count: Option<u16>, mask| count.is_none_or(|n| n <= (largest(mask) / 2).max(15));
        let [memory, exports, others] = counts.0;
        let is_natural = word & !masks.iter().sum::<u16>() == 0
            && exports.is_none()
            && memory.or(others).is_some()
            && is_few(memory, vm)
            && is_few(others, lgkm);
        is_natural.then_some(counts)
    }
}

fn masks(family: Family) -> Option<[u16; 3]> {
    match family {
        Family::Gfx6 | Family::Gfx7 | Family::Gfx8 => Some([0x000f, 0x0070, 0x0f00]),
        Family::Gfx9 => Some([0xc00f, 0x0070, 0x0f00]),
        Family::Gfx10 => Some([0xc00f, 0x0070, 0x3f00]),
        Family::Gfx11 => Some([0xfc00, 0x0007, 0x03f0]),
        Family::Gfx12 => None,
    }
}

fn positions(mask: u16) -> impl Iterator<Item = u32> {
    (0..u16::BITS).filter(move |at| mask >> at & 1 != 0)
}

fn largest(mask: u16) -> u16 {
    (1 << mask.count_ones()) - 1
}

/// As the assembler spells them, such as `vmcnt(0) lgkmcnt(2)`.
impl fmt::Display for WaitCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let waits =
            COUNTERS.iter().zip(self.0).filter_map(|(name, n)| Some(format!("{name}({})", n?)));
        match Vec::from_iter(waits).join(" ") {
            text if text.is_empty() => f.write_str("nothing"),
            text => write!(f, "`{text}`"),
        }
    }
}
