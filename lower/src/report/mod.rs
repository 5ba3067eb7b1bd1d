//! What each kernel takes of the processor, as the back end counted it.

mod lds;
mod usage;

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use amdcc_builtins::{Feature, Os, Target, listed};
use amdcc_diagnostics::Reported;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Function};

use self::lds::LdsMap;
use self::usage::Usage;
use crate::messages::ReportNeedsHsa;
use crate::{Finding, Format, Lowering};

/// What LLVM assumes of a kernel that does not say.
const ANY_GROUP_SIZE: RangeInclusive<u32> = 1..=1024;

struct Kernel {
    name: String,
    group_sizes: RangeInclusive<u32>,
    lds: LdsMap,
}

impl<'ctx> Lowering<'ctx> {
    pub(crate) fn report(&mut self, module: Module<'ctx>) -> Result<Vec<u8>, Reported> {
        if self.target.triple().os() != Os::AmdHsa {
            self.record([Finding::new(None, ReportNeedsHsa { triple: self.target.triple() })])?;
        }
        let maps = lds::maps(module.clone(), &self.machine);
        let kernels = ir::kernels(&module).zip(maps).map(|(function, lds)| Kernel {
            name: function.name().into_owned(),
            group_sizes: group_sizes(function).unwrap_or(ANY_GROUP_SIZE),
            lds,
        });
        let kernels = Vec::from_iter(kernels);
        let assembly = self.emit(module, Format::Assembly)?;
        let usages = usage::read(&String::from_utf8_lossy(&assembly));
        let section = |kernel: &Kernel| {
            let usage = usages.iter().find(|usage| usage.kernel == kernel.name)?;
            Some(fmt::from_fn(|f| kernel.write(f, usage, self.target)).to_string())
        };
        let sections = Vec::from_iter(kernels.iter().filter_map(section));
        let text = if sections.is_empty() { "No kernels.\n".into() } else { sections.join("\n") };
        Ok(text.into_bytes())
    }
}

fn group_sizes(kernel: Function) -> Option<RangeInclusive<u32>> {
    let text = kernel.attribute("amdgpu-flat-work-group-size")?;
    let (least, most) = text.split_once(',')?;
    Some(least.trim().parse().ok()?..=most.trim().parse().ok()?)
}

impl Kernel {
    fn write(&self, f: &mut impl Write, usage: &Usage, mut target: Target) -> fmt::Result {
        // IR input names the wave size in each function. The back end took it, so the target does.
        let _ = target.set_feature(Feature::Wavefrontsize64, usage.lanes == 64);
        let (least, most) = (self.group_sizes.start(), self.group_sizes.end());
        let sizes = if least == most { most.to_string() } else { format!("{least} to {most}") };
        let (name, id, lanes) = (&self.name, target.id(), usage.lanes);
        writeln!(f, "{name} on {id}, with waves of {lanes} and work-groups of {sizes}")?;
        writeln!(f, "  VGPRs      {}", usage.vgprs)?;
        if usage.agprs > 0 {
            writeln!(f, "  AGPRs      {}", usage.agprs)?;
        }
        writeln!(f, "  SGPRs      {}", usage.sgprs)?;
        let stack = if usage.has_dynamic_stack { ", and a stack of unknown depth" } else { "" };
        writeln!(f, "  Scratch    {} bytes for each work-item{stack}", usage.scratch_bytes)?;
        writeln!(f, "  Spills     {} VGPRs, {} SGPRs", usage.vgpr_spills, usage.sgpr_spills)?;
        writeln!(f, "  Occupancy  {}", self.occupancy(usage, &target))?;
        writeln!(
            f,
            "  LDS        {} of {} bytes",
            usage.lds_bytes,
            target.processor().lds_bytes()
        )?;
        self.lds.write(f, usage.lds_bytes.into())
    }

    fn occupancy(&self, usage: &Usage, target: &Target) -> String {
        let unit = target.compute_unit();
        let by_size = unit.waves_with_groups(self.group_sizes.clone(), 0);
        let by_lds = unit.waves_with_groups(self.group_sizes.clone(), usage.lds_bytes);
        let limits = [
            ("VGPRs", unit.waves_with_vgprs(usage.vgprs)),
            ("SGPRs", unit.waves_with_sgprs(usage.sgprs)),
            if by_lds < by_size { ("LDS", by_lds) } else { ("the work-group size", by_size) },
        ];
        let allowed = limits.iter().map(|&(_, waves)| waves).fold(u32::MAX, u32::min);
        let (waves, most) = (usage.occupancy.unwrap_or(allowed), unit.waves_per_simd);
        let tightest = limits.iter().filter(|&&(_, own)| own == allowed).map(|it| it.0.to_owned());
        let cause = match waves {
            _ if waves == most => "the processor's wave slots".to_owned(),
            // The back end meets that attribute by claiming registers that the code does not use.
            _ if waves < allowed => "`amdgpu_waves_per_eu`".to_owned(),
            _ => listed(&Vec::from_iter(tightest), "and"),
        };
        format!("{waves} of {most} waves for each SIMD, limited by {cause}")
    }
}
