//! Resolves each processor's `like` chain and generates the processor rows.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use crate::emit;
use crate::features::{self, Features};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub features: features::Table,
    processors: IndexMap<String, Row>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Row {
    like: Option<String>,
    aliases: Vec<String>,
    elf_number: Option<u8>,
    family: Option<String>,
    lds_bytes: Option<u32>,
    wave_size: Option<u32>,
    modes: Option<Vec<String>>,
    fast_fmaf: Option<bool>,
    wgp_mode: Option<bool>,
    extra_vgprs: Option<bool>,
    plus: Vec<String>,
    minus: Vec<String>,
}

impl Table {
    pub fn generate(&self, features: &Features) -> Result<String> {
        let mut rows = Vec::new();
        let mut names = IndexMap::new();
        for (index, (name, row)) in self.processors.iter().enumerate() {
            rows.push(self.row(name, features).with_context(|| format!("in processor `{name}`"))?);
            for name in [name].into_iter().chain(&row.aliases) {
                ensure!(names.insert(name, index).is_none(), "`{name}` names two processors");
            }
        }
        let names: Vec<_> =
            names.iter().map(|(name, index)| format!("({name:?}, Processor({index}))")).collect();
        Ok(emit::array("PROCESSORS", "Row", &rows)
            + &emit::array("NAMES", "(&str, Processor)", &names))
    }

    fn row(&self, name: &str, features: &Features) -> Result<String> {
        let chain = self.chain(name)?;
        let elf_number = chain[0].elf_number.context("`elf_number` is missing")?;
        let family = inherited(&chain, "family", |row| &row.family)?;
        let lds_bytes = inherited(&chain, "lds_bytes", |row| &row.lds_bytes)?;
        let wave_size = inherited(&chain, "wave_size", |row| &row.wave_size)?;
        let fast_fmaf = inherited(&chain, "fast_fmaf", |row| &row.fast_fmaf)?;
        let wgp_mode = inherited(&chain, "wgp_mode", |row| &row.wgp_mode)?;
        let extra_vgprs = inherited(&chain, "extra_vgprs", |row| &row.extra_vgprs)?;
        let modes = features.bits(inherited(&chain, "modes", |row| &row.modes)?)?;
        let mut bits = features.bits([format!("wavefrontsize{wave_size}")])?;
        ensure!(modes & bits != 0, "`modes` lacks the default wave size");
        for row in chain.iter().rev() {
            let (plus, minus) = (features.bits(&row.plus)?, features.bits(&row.minus)?);
            ensure!(bits & plus == 0, "`plus` repeats an inherited feature");
            ensure!(bits & minus == minus, "`minus` names a feature that is not inherited");
            bits = (bits | plus) & !minus;
        }
        Ok(format!(
            "Row {{ name: {name:?}, elf_number: {elf_number}, \
             family: Family::{family}, lds_bytes: {lds_bytes}, \
             fast_fmaf: {fast_fmaf}, wgp_mode: {wgp_mode}, extra_vgprs: {extra_vgprs}, \
             features: FeatureSet::from_bits({bits:#x}), modes: FeatureSet::from_bits({modes:#x}) }}"
        ))
    }

    /// The processor's row, then its ancestors'.
    fn chain(&self, name: &str) -> Result<Vec<&Row>> {
        let mut chain = Vec::new();
        let (mut next, mut limit) = (Some(name), self.processors.len());
        while let Some(name) = next {
            let found = self.processors.get_full(name).filter(|&(index, ..)| index < limit);
            let (index, _, row) =
                found.with_context(|| format!("`{name}` is not an earlier processor"))?;
            chain.push(row);
            (next, limit) = (row.like.as_deref(), index);
        }
        Ok(chain)
    }
}

fn inherited<'a, T>(chain: &[&'a Row], key: &str, get: fn(&Row) -> &Option<T>) -> Result<&'a T> {
    chain.iter().find_map(|row| get(row).as_ref()).with_context(|| format!("`{key}` is missing"))
}
