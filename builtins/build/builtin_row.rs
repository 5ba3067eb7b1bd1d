//! The schema of the builtin tables, and the expansion of a family into its members.

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use crate::template;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub builtin: Vec<Family>,
}

#[derive(Deserialize)]
pub struct Family {
    each: Option<Vec<Member>>,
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
    #[serde(default)]
    pub constant: IndexMap<String, Constant>,
    pub buffer: Option<String>,
    pub fold: Option<String>,
    pub lower: Option<Lower>,
    #[serde(default)]
    pub noreturn: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Constant {
    pub one_of: Vec<i64>,
    /// More values, by the features that they require.
    pub with: IndexMap<String, Vec<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lower {
    pub custom: Option<String>,
    pub intrinsic: Option<String>,
    pub overloads: Vec<String>,
    pub arguments: Option<Vec<Argument>>,
    pub wire: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a parameter's name, `true` or `false`")]
pub enum Argument {
    Parameter(String),
    Flag(bool),
}

impl Family {
    pub fn members(&self) -> Result<Vec<Row>> {
        let alone = [Member::new()];
        let row = |member| {
            let mut row = Value::Table(self.row.clone());
            fill(&mut row, member)?;
            row.try_into().context("the row does not fit the schema")
        };
        self.each.as_deref().unwrap_or(&alone).iter().map(row).collect()
    }

    /// What tells the reader of an error which row is meant.
    pub fn label(&self) -> &str {
        let label = self.row.get("prototype").or(self.row.get("name"));
        label.and_then(Value::as_str).unwrap_or("a row with no name")
    }
}

fn fill(value: &mut Value, member: &Member) -> Result<()> {
    match value {
        Value::String(text) => {
            *text = template::fill(text, |name| member.get(name).map(String::as_str))?;
            Ok(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(item, member)),
        Value::Table(table) => table.iter_mut().try_for_each(|(_, item)| fill(item, member)),
        _ => Ok(()),
    }
}
