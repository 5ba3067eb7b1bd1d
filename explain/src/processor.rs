//! A processor's features and limits.

use amdcc_builtins::{
    Builtin, ComputeUnit, DescriptorLayout, Feature, FeatureSet, Processor, Target,
};

use crate::{code_block, list};

const WIDTH: usize = 96;

pub fn page(target: &Target) -> String {
    let processor = target.processor();
    let ComputeUnit { simds, waves_per_simd, vgprs, vgpr_granule, .. } = target.compute_unit();
    let facts = list([
        format!("Waves: {}.", wave_sizes(target)),
        format!(
            "Occupancy: {waves_per_simd} waves on each of the {simds} SIMDs that a work-group can use."
        ),
        format!("VGPRs: {vgprs} for each lane of a SIMD, given to waves {vgpr_granule} at a time."),
        format!("LDS: {} bytes for a work-group.", processor.lds_bytes()),
        format!("Flags of a raw buffer: {:#010x}.", DescriptorLayout::of(processor).raw_flags()),
        format!("Builtins: {}.", builtin_count(target.features())),
    ]);
    let is_optional = |&feature: &Feature| processor.supports(feature) && !target.has(feature);
    let optional = Feature::names().filter_map(Feature::from_name).filter(is_optional);
    format!(
        "{}\n\n{facts}\nFeatures:\n\n{}\nFeatures that `-target-feature` can turn on:\n\n{}",
        heading(processor),
        feature_block(target.features().iter()),
        feature_block(optional),
    )
}

fn heading(processor: Processor) -> String {
    let is_alias =
        |&name: &&str| name != processor.name() && Processor::from_name(name) == Some(processor);
    let aliases = match Vec::from_iter(Processor::names().filter(is_alias)).join(", ") {
        none if none.is_empty() => none,
        names => format!(" ({names})"),
    };
    let kind =
        if processor.is_generic() { "stands for several processors" } else { "is a processor" };
    format!("{processor}{aliases} {kind} of the gfx{} family.", processor.family() as u8)
}

fn wave_sizes(target: &Target) -> String {
    let lanes = target.wave_size() as u32;
    match target.processor().supports(Feature::Wavefrontsize64) && lanes == 32 {
        true => "32 lanes, or 64 with `-mwavefrontsize64`".to_owned(),
        false => format!("{lanes} lanes"),
    }
}

fn builtin_count(features: FeatureSet) -> String {
    let own = || Builtin::all().filter(|it| it.name().starts_with("__builtin_amdgcn_"));
    let available = own().filter(|it| it.requires().is_met_by(features)).count();
    format!("{available} of the {} `__builtin_amdgcn_*`", own().count())
}

fn feature_block(features: impl Iterator<Item = Feature>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in features.map(Feature::name) {
        match lines.last_mut().filter(|line| line.len() + name.len() < WIDTH) {
            Some(line) => line.extend([" ", name]),
            None => lines.push(name.to_owned()),
        }
    }
    code_block("text", &lines.join("\n"))
}
