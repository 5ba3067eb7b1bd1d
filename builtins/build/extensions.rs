//! Generates the `Extension` enum and its rows.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::emit;
use crate::features::Features;

#[derive(Deserialize)]
pub struct Table(IndexMap<String, Row>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    since: Option<u16>,
    core: Option<u16>,
    #[serde(default)]
    pragma: bool,
    requires: Option<String>,
    advertised: Option<bool>,
}

impl Table {
    /// The `ExtensionSet` with these members.
    pub fn set<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<String> {
        let mut bits = 0u64;
        for name in names {
            let index = self.0.get_index_of(name);
            bits |= 1 << index.with_context(|| format!("unknown extension `{name}`"))?;
        }
        Ok(format!("ExtensionSet::from_bits({bits:#x})"))
    }

    pub fn generate(&self, features: &Features) -> Result<String> {
        ensure!(self.0.len() <= 64, "an `ExtensionSet` holds at most 64 extensions");
        let mut rows = Vec::new();
        for (name, Row { since, core, pragma, requires, advertised }) in &self.0 {
            let requires = features.bits(requires).with_context(|| format!("in `{name}`"))?;
            rows.push(format!(
                "Row {{ name: {name:?}, since: {}, core: {core:?}, pragma: {pragma}, \
                 advertised: {}, \
                 requires: FeatureSet::from_bits({requires:#x}) }}",
                since.unwrap_or(100),
                advertised.unwrap_or(true)
            ));
        }
        let names: Vec<_> = self.0.keys().map(String::as_str).collect();
        Ok(emit::enumeration("Extension", "An OpenCL C extension or optional feature.", &names)
            + &emit::array("EXTENSIONS", "Row", &rows))
    }
}
