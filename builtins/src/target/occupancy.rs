//! How many waves a SIMD can hold, given what each takes of the compute unit's resources.

use std::ops::RangeInclusive;

use super::{Family, Feature, Target, WaveSize};

/// What the waves of a work-group share: a compute unit, or from gfx10 on usually a pair of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComputeUnit {
    pub simds: u32,
    pub waves_per_simd: u32,
    /// For each lane of a SIMD.
    pub vgprs: u32,
    /// A wave gets a multiple of this many.
    pub vgpr_granule: u32,
    pub lds_bytes: u32,
    /// A work-group of several waves takes one.
    barriers: u32,
    lanes: u32,
    family: Family,
}

impl Target {
    pub fn compute_unit(&self) -> ComputeUnit {
        let family = self.processor.family();
        let is_rdna = family >= Family::Gfx10;
        let is_pair = is_rdna && !self.cu_mode();
        let (waves_per_simd, vgprs, vgpr_granule) = match family {
            _ if self.has(Feature::Gfx90aInsts) => (8, 512, 8),
            Family::Gfx6 | Family::Gfx7 | Family::Gfx8 | Family::Gfx9 => (10, 256, 4),
            _ if self.processor.has_extra_vgprs() => (16, 768, 12),
            _ if self.has(Feature::Gfx103Insts) => (16, 512, 8),
            _ => (20, 512, 4),
        };
        let scale = if self.wave_size() == WaveSize::Wave32 { 2 } else { 1 };
        ComputeUnit {
            simds: if is_rdna && !is_pair && !self.has(Feature::Gfx1250Insts) { 2 } else { 4 },
            waves_per_simd,
            vgprs: vgprs * scale,
            vgpr_granule: vgpr_granule * scale,
            lds_bytes: self.processor.lds_bytes() * if is_pair { 2 } else { 1 },
            barriers: if is_pair { 32 } else { 16 },
            lanes: self.wave_size() as u32,
            family,
        }
    }
}

impl ComputeUnit {
    pub fn waves_with_vgprs(self, count: u32) -> u32 {
        (self.vgprs / count.max(1).next_multiple_of(self.vgpr_granule))
            .clamp(1, self.waves_per_simd)
    }

    /// From gfx10 on, each wave has SGPRs of its own.
    pub fn waves_with_sgprs(self, count: u32) -> u32 {
        let steps: &[u32] = match self.family {
            Family::Gfx6 | Family::Gfx7 => &[48, 56, 64, 72, 80],
            Family::Gfx8 | Family::Gfx9 => &[80, 88, 100],
            _ => return self.waves_per_simd,
        };
        (10 - steps.iter().filter(|&&most| count > most).count() as u32).min(self.waves_per_simd)
    }

    /// For the better of the smallest and the largest work-group, each with `lds_bytes`.
    pub fn waves_with_groups(self, sizes: RangeInclusive<u32>, lds_bytes: u32) -> u32 {
        let resident = |size: u32| {
            let waves = size.div_ceil(self.lanes).max(1);
            let barriers = if waves == 1 { u32::MAX } else { self.barriers };
            let groups = (self.simds * self.waves_per_simd / waves).min(barriers);
            waves * groups.min(self.lds_bytes / lds_bytes.max(1))
        };
        let most = resident(*sizes.start()).max(resident(*sizes.end()));
        most.div_ceil(self.simds).clamp(1, self.waves_per_simd)
    }
}
