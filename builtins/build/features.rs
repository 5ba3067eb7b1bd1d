//! Numbers the target features and generates the `Feature` enum.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::emit;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    fixed: Vec<String>,
    implied: Vec<String>,
    modes: Vec<String>,
    switches: Vec<String>,
}

/// Each feature's name and kind. They are sorted by name, as in clang's feature strings.
pub struct Features<'a>(Vec<(&'a str, &'static str)>);

impl<'a> Features<'a> {
    pub fn new(table: &'a Table) -> Result<Self> {
        let kinds = [
            (&table.fixed, "Fixed"),
            (&table.implied, "Implied"),
            (&table.modes, "Mode"),
            (&table.switches, "Switch"),
        ];
        let mut all: Vec<_> = kinds
            .into_iter()
            .flat_map(|(names, kind)| names.iter().map(move |name| (name.as_str(), kind)))
            .collect();
        all.sort_unstable();
        if let Some(pair) = all.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            bail!("feature `{}` is listed twice", pair[0].0);
        }
        ensure!(all.len() <= 128, "a `FeatureSet` holds at most 128 features");
        Ok(Self(all))
    }

    /// The bits of the `FeatureSet` with these members.
    pub fn bits(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<u128> {
        names.into_iter().try_fold(0, |bits, name| {
            let name = name.as_ref();
            let index = self.0.iter().position(|&(known, _)| known == name);
            Ok(bits | 1 << index.with_context(|| format!("unknown feature `{name}`"))?)
        })
    }

    pub fn generate(&self) -> String {
        let names: Vec<_> = self.0.iter().map(|&(name, _)| name).collect();
        let rows: Vec<_> =
            self.0.iter().map(|(name, kind)| format!("({name:?}, FeatureKind::{kind})")).collect();
        emit::enumeration("Feature", "A target feature, as LLVM names it.", &names)
            + &emit::array("FEATURES", "(&str, FeatureKind)", &rows)
    }
}
