//! Addressing and filtering, by the formulas of OpenCL C 8.2, in single precision as they are there.

use super::Geometry;
use crate::image::Color;
use crate::run::Stop;
use crate::sampler::{
    ADDRESSING, CLAMP, CLAMP_TO_EDGE, LINEAR, MIRRORED_REPEAT, NORMALIZED, REPEAT,
};

/// Its `CLK_*` bits. A read with no sampler has 0.
#[derive(Clone, Copy)]
pub(super) struct Sampler(pub u32);

/// Two places on an axis, each with its weight.
type Taps = [(i64, f64); 2];

impl Sampler {
    /// Integer coordinates name a pixel.
    pub fn for_integers(self) -> Sampler {
        Sampler(self.0 & ADDRESSING)
    }

    pub fn has_border(self) -> bool {
        self.0 & ADDRESSING == CLAMP
    }

    /// The weighted sum of the pixels around `at`, which `fetch` gives.
    pub fn sample(
        self,
        geometry: Geometry,
        size: [u32; 3],
        at: [f64; 3],
        mut fetch: impl FnMut([i64; 3]) -> Result<Color, Stop>,
    ) -> Result<Color, Stop> {
        let taps = [0, 1, 2].map(|axis| match axis < geometry.axes {
            true => self.taps(at[axis], size[axis].into()),
            false => only((at[axis].round_ties_even() as i64).clamp(0, i64::from(size[axis]) - 1)),
        });
        let mut sum = [-0.0; 4];
        for corner in 0..8 {
            let chosen = [0, 1, 2].map(|axis| taps[axis][corner >> axis & 1]);
            let weight: f64 = chosen.iter().map(|tap| tap.1).product();
            if weight != 0.0 {
                let color = fetch(chosen.map(|tap| tap.0))?;
                sum.iter_mut().zip(color).for_each(|(sum, part)| *sum += weight * part);
            }
        }
        Ok(sum)
    }

    fn taps(self, coordinate: f64, size: i64) -> Taps {
        let place = self.unnormalize(coordinate, size);
        if self.0 & LINEAR == 0 {
            return only(self.address(place.floor() as i64, size));
        }
        let place = f64::from(place as f32 - 0.5);
        let weight = if place.is_finite() { place - place.floor() } else { 0.0 };
        let low = place.floor() as i64;
        // With no addressing mode, a filter at the edge still reaches past it.
        let addressing = if self.0 & ADDRESSING == 0 { Sampler(CLAMP_TO_EDGE) } else { self };
        [(low, 1.0 - weight), (low.saturating_add(1), weight)]
            .map(|(index, weight)| (addressing.address(index, size), weight))
    }

    fn unnormalize(self, coordinate: f64, size: i64) -> f64 {
        if self.0 & NORMALIZED == 0 {
            return coordinate;
        }
        let s = coordinate as f32;
        let wrapped = match self.0 & ADDRESSING {
            REPEAT => s - s.floor(),
            MIRRORED_REPEAT => (s - 2.0 * (0.5 * s).round_ties_even()).abs(),
            _ => s,
        };
        (wrapped * size as f32).into()
    }

    fn address(self, index: i64, size: i64) -> i64 {
        match self.0 & ADDRESSING {
            CLAMP_TO_EDGE => index.clamp(0, size - 1),
            REPEAT => index.rem_euclid(size),
            MIRRORED_REPEAT => {
                let index = index.rem_euclid(2 * size);
                index.min(2 * size - 1 - index)
            }
            _ => index,
        }
    }
}

fn only(index: i64) -> Taps {
    [(index, 1.0), (index, 0.0)]
}
