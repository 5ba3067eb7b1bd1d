//! What code is compiled for: a triple, a processor, and the features that flags have changed.
//!
//! Every way to build or edit a `Target` refuses what LLVM could not compile for.

mod attribute;
mod cache_policy;
mod error;
mod extension;
mod extension_edits;
mod feature;
mod occupancy;
mod processor;
mod triple;
mod wait_counts;

use std::str::FromStr;

pub use cache_policy::cache_policy_name;
pub use error::TargetError;
pub use extension::{Extension, ExtensionSet};
use extension_edits::ExtensionEdits;
use feature::FeatureKind;
pub use feature::{Feature, FeatureSet};
pub use occupancy::ComputeUnit;
pub use processor::{Family, Processor};
pub use triple::{Os, Triple};
pub use wait_counts::WaitCounts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    triple: Triple,
    processor: Processor,
    cpu_name: &'static str,
    enabled: FeatureSet,
    /// Turned off by a flag. For `xnack` and `sramecc` that differs from leaving them open.
    disabled: FeatureSet,
    code_object_version: CodeObjectVersion,
    extension_edits: ExtensionEdits,
}

/// Its discriminant is the number of lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WaveSize {
    Wave32 = 32,
    Wave64 = 64,
}

/// Its discriminant is the version's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CodeObjectVersion {
    V4 = 4,
    V5,
    V6,
}

impl Target {
    pub const DEFAULT_PROCESSOR: &str = "gfx1100";

    /// The features that a target ID can set, in the order in which it lists them.
    pub const ID_FEATURES: [Feature; 2] = [Feature::Sramecc, Feature::Xnack];

    pub const DATA_LAYOUT: &str = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-\
        p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-\
        v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-\
        ni:7:8:9";

    /// `id` is a processor's name, or a target ID such as `gfx90a:sramecc-:xnack+`.
    pub fn new(triple: Triple, id: &str) -> Result<Target, TargetError> {
        let mut parts = id.split(':');
        let name = parts.next().unwrap_or(id);
        let (cpu_name, processor) =
            Processor::lookup(name).ok_or_else(|| TargetError::UnknownProcessor(name.into()))?;
        let mut target = Target {
            triple,
            processor,
            cpu_name,
            enabled: processor.features(),
            disabled: FeatureSet::default(),
            code_object_version: CodeObjectVersion::V6,
            extension_edits: ExtensionEdits::default(),
        };
        for part in parts {
            let (feature, on) = parse_id_setting(part)
                .filter(|&(feature, _)| target.setting(feature).is_none())
                .ok_or_else(|| TargetError::MalformedTargetId(id.into()))?;
            if !processor.supports(feature) {
                return Err(TargetError::UnsupportedFeature { processor, feature });
            }
            target.set_feature(feature, on)?;
        }
        Ok(target)
    }

    /// Applies `+feature` or `-feature`, or several with commas between. A later edit wins.
    pub fn edit_features(&mut self, edits: &str) -> Result<(), TargetError> {
        edits.split(',').try_for_each(|edit| {
            let name = edit.strip_prefix(['+', '-']);
            let name = name.ok_or_else(|| TargetError::MissingSign(edit.into()))?;
            let feature =
                Feature::from_name(name).ok_or_else(|| TargetError::UnknownFeature(name.into()))?;
            self.set_feature(feature, edit.starts_with('+'))
        })
    }

    /// Turns one feature on or off. Exactly one wave size stays on.
    pub fn set_feature(&mut self, feature: Feature, on: bool) -> Result<(), TargetError> {
        let processor = self.processor;
        if !processor.supports(feature) {
            return if on {
                Err(TargetError::UnsupportedFeature { processor, feature })
            } else {
                Ok(())
            };
        }
        let other_wave_size = feature.other_wave_size();
        let required = matches!(feature.kind(), FeatureKind::Fixed | FeatureKind::Implied)
            || other_wave_size.is_some_and(|other| !processor.supports(other));
        if required && !on {
            return Err(TargetError::RequiredFeature { processor, feature });
        }
        self.enabled.set(feature, on);
        match other_wave_size {
            Some(other) => self.enabled.set(other, !on),
            None => self.disabled.set(feature, !on),
        }
        Ok(())
    }

    pub fn set_code_object_version(
        &mut self,
        version: CodeObjectVersion,
    ) -> Result<(), TargetError> {
        if self.processor.is_generic() && version < CodeObjectVersion::V6 {
            return Err(TargetError::CodeObjectTooOld(self.processor));
        }
        self.code_object_version = version;
        Ok(())
    }

    pub fn triple(&self) -> Triple {
        self.triple
    }

    pub fn processor(&self) -> Processor {
        self.processor
    }

    /// The processor as the user named it, which is the value of `"target-cpu"`.
    pub fn cpu_name(&self) -> &'static str {
        self.cpu_name
    }

    pub fn code_object_version(&self) -> CodeObjectVersion {
        self.code_object_version
    }

    /// The features that are on.
    pub fn features(&self) -> FeatureSet {
        self.enabled
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.enabled.contains(feature)
    }

    /// Whether `feature` is on or was turned off; `None` if neither.
    pub fn setting(&self, feature: Feature) -> Option<bool> {
        (self.has(feature) || self.disabled.contains(feature)).then(|| self.has(feature))
    }

    pub fn wave_size(&self) -> WaveSize {
        if self.has(Feature::Wavefrontsize32) { WaveSize::Wave32 } else { WaveSize::Wave64 }
    }

    /// Whether each work-group runs on a single compute unit.
    pub fn cu_mode(&self) -> bool {
        self.setting(Feature::Cumode).unwrap_or(!self.processor.has_wgp_mode())
    }

    /// The canonical target ID, such as `gfx90a:sramecc-:xnack+`.
    pub fn id(&self) -> String {
        let mut id = self.processor.name().to_owned();
        for feature in Target::ID_FEATURES {
            if let Some(on) = self.setting(feature) {
                id.extend([":", feature.name(), if on { "+" } else { "-" }]);
            }
        }
        id
    }

    /// The value of `"target-features"`, in clang's order.
    pub fn llvm_features(&self) -> String {
        let written = self.enabled.iter().filter(|feature| feature.kind() != FeatureKind::Implied);
        let on = written.flat_map(|feature| [",", "+", feature.name()]);
        let off = self.disabled.iter().flat_map(|feature| [",", "-", feature.name()]);
        on.chain(off).skip(1).collect()
    }

    /// The extensions and optional features of OpenCL C `version`, a number such as 120.
    pub fn extensions(&self, version: u16) -> ExtensionSet {
        self.extension_edits.apply(ExtensionSet::advertised(version, self.enabled), version)
    }

    /// Applies the value of `-cl-ext=`, such as `-all,+cl_khr_fp64`.
    pub fn edit_extensions(&mut self, list: &str) -> Result<(), TargetError> {
        list.split(',').try_for_each(|edit| self.extension_edits.add(edit))
    }
}

impl Default for Target {
    fn default() -> Target {
        Target::new(Triple::AMDHSA, Target::DEFAULT_PROCESSOR).expect("it is in the table")
    }
}

/// Parses `xnack+` and the like.
fn parse_id_setting(text: &str) -> Option<(Feature, bool)> {
    let feature = Feature::from_name(text.strip_suffix(['+', '-'])?)?;
    Target::ID_FEATURES.contains(&feature).then(|| (feature, text.ends_with('+')))
}

impl FromStr for CodeObjectVersion {
    type Err = TargetError;

    fn from_str(text: &str) -> Result<CodeObjectVersion, TargetError> {
        match text {
            "4" => Ok(CodeObjectVersion::V4),
            "5" => Ok(CodeObjectVersion::V5),
            "6" => Ok(CodeObjectVersion::V6),
            _ => Err(TargetError::UnknownCodeObjectVersion(text.to_owned())),
        }
    }
}
