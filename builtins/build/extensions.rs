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
}

impl Table {
    pub fn generate(&self, features: &Features) -> Result<String> {
        ensure!(self.0.len() <= 64, "an `ExtensionSet` holds at most 64 extensions");
        let mut rows = Vec::new();
        for (name, Row { since, core, pragma, requires }) in &self.0 {
            let requires = features.bits(requires).with_context(|| format!("in `{name}`"))?;
            rows.push(format!(
                "Row {{ name: {name:?}, since: {}, core: {core:?}, pragma: {pragma}, \
                 requires: FeatureSet::from_bits({requires:#x}) }}",
                since.unwrap_or(100)
            ));
        }
        let names: Vec<_> = self.0.keys().map(String::as_str).collect();
        Ok(emit::enumeration("Extension", "An OpenCL C extension or optional feature.", &names)
            + &emit::array("EXTENSIONS", "Row", &rows))
    }
}
