//! The target of a function with `__attribute__((target("...")))`.

use super::{Feature, Target, TargetError};

impl Target {
    /// Applies one of the attribute's words: `FEATURE`, `no-FEATURE`, `arch=NAME` or `tune=NAME`.
    ///
    /// IR may ask for more than the processor has, so this makes the changes that a flag may not.
    /// It then gives the reason why the back end cannot compile the function.
    ///
    /// # Errors
    ///
    /// For an unknown feature or processor.
    pub fn apply_attribute(&mut self, word: &str) -> Result<Option<TargetError>, TargetError> {
        if word.starts_with("tune=") {
            return Ok(None);
        }
        if let Some(name) = word.strip_prefix("arch=") {
            let (own, other) = (self.processor, Target::new(self.triple, name)?);
            if other.processor == own {
                return Ok(None);
            }
            *self = Target { code_object_version: self.code_object_version, ..other };
            return Ok(Some(TargetError::OtherProcessor { own, other: other.processor }));
        }
        let (name, on) = word.strip_prefix("no-").map_or((word, true), |name| (name, false));
        let feature =
            Feature::from_name(name).ok_or_else(|| TargetError::UnknownFeature(name.into()))?;
        if Target::ID_FEATURES.contains(&feature) && self.setting(feature) == Some(!on) {
            self.set_feature(feature, on)?;
            return Ok(Some(TargetError::SetForUnit(feature)));
        }
        let conflict = self.set_feature(feature, on).err();
        if conflict.is_some() {
            if let Some(other) = feature.other_wave_size() {
                self.enabled.set(other, !on);
            }
            self.enabled.set(feature, on);
            self.disabled.set(feature, !on);
        }
        Ok(conflict)
    }
}
