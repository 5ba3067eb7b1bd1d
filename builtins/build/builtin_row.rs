//! The schema of the builtin tables, and the expansion of a family into its members.

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use crate::template;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(default)]
    pub members: SharedMembers,
    #[serde(default)]
    pub operand: Operands,
    pub builtin: Vec<Family>,
}

type SharedMembers = IndexMap<String, Vec<Member>>;
pub type Operands = IndexMap<String, Operand>;

#[derive(Deserialize)]
pub struct Family {
    /// Starts a section, which lasts until the next.
    pub topic: Option<String>,
    each: Option<Vec<Member>>,
    #[serde(default)]
    across: Vec<String>,
    #[serde(flatten)]
    row: toml::Table,
}

/// The value of each placeholder.
type Member = IndexMap<String, String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub prototype: Option<String>,
    pub name: Option<String>,
    pub special: Option<String>,
    pub doc: String,
    #[serde(default)]
    pub requires: String,
    pub hsa: Option<String>,
    #[serde(default)]
    pub instead: Vec<String>,
    #[serde(default)]
    pub spaces: IndexMap<String, String>,
    #[serde(default)]
    pub any_type: Vec<String>,
    pub last: Option<String>,
    pub buffer: Option<String>,
    #[serde(default)]
    pub roles: IndexMap<String, String>,
    #[serde(default)]
    pub uniform: Vec<String>,
    pub effect: Option<String>,
    pub fold: Option<String>,
    pub lower: Option<Lower>,
    #[serde(default)]
    pub noreturn: bool,
    #[serde(default)]
    pub library: bool,
    pub runs: Option<bool>,
}

/// A kind of constant argument, which prototypes use as a type.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Operand {
    #[serde(rename = "type")]
    pub ty: String,
    pub must: Vec<String>,
    pub should: Vec<String>,
    pub bits: Option<u8>,
    pub role: Option<String>,
    pub folds: bool,
    pub always: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lower {
    pub custom: Option<String>,
    pub amdgpu: Option<String>,
    pub intrinsic: Option<String>,
    pub requires: Option<String>,
    pub overloads: Vec<String>,
    pub arguments: Option<Vec<Argument>>,
    pub uniform: Vec<String>,
    pub outputs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a parameter's name, `true` or `false`")]
pub enum Argument {
    Parameter(String),
    Flag(bool),
}

impl Family {
    /// One row for each choice of a member from `each` and from every list of `across`.
    pub fn members(&self, shared: &SharedMembers) -> Result<Vec<Row>> {
        let mut members = self.each.clone().unwrap_or_else(|| vec![Member::new()]);
        for name in &self.across {
            let list =
                shared.get(name).with_context(|| format!("no members are named `{name}`"))?;
            let joined = |own: &Member| {
                Vec::from_iter(
                    list.iter().map(|it| own.clone().into_iter().chain(it.clone()).collect()),
                )
            };
            members = members.iter().flat_map(joined).collect();
        }
        let row = |member| {
            let mut row = Value::Table(self.row.clone());
            fill(&mut row, member)?;
            row.try_into().context("the row does not fit the schema")
        };
        members.iter().map(row).collect()
    }

    /// What tells the reader of an error which row is meant.
    pub fn label(&self) -> &str {
        let label = self.row.get("prototype").or(self.row.get("name"));
        label.and_then(Value::as_str).unwrap_or("a row with no name")
    }
}

impl Lower {
    pub fn has_intrinsic_keys(&self) -> bool {
        self.arguments.is_some()
            || self.requires.is_some()
            || [&self.overloads, &self.uniform, &self.outputs].iter().any(|list| !list.is_empty())
    }
}

fn fill(value: &mut Value, member: &Member) -> Result<()> {
    match value {
        Value::String(text) => {
            // A member's value may hold another's placeholder.
            let once = |text| template::fill(text, |name| member.get(name).map(String::as_str));
            let filled = once(text)?;
            *text = once(&filled)?;
            Ok(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, member)),
        Value::Table(table) => table.iter_mut().try_for_each(|(_, item)| fill(item, member)),
        _ => Ok(()),
    }
}
