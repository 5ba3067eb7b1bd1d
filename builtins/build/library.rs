//! Expands the generic signatures of `tables/opencl/` into each function's concrete overloads.
//!
//! A signature stands for one overload per choice of a member from each set that it or the
//! function's name mentions. An overload needs what its row requires and what its types imply.

use anyhow::{Context, Result, ensure};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use crate::pool::{Pool, Text};
use crate::types::Types;
use crate::{emit, extensions, read, template};

const TOPICS: [&str; 9] =
    ["amd", "atomic", "conversion", "group", "image", "integer", "math", "memory", "relational"];

const GENERIC_SPACE: &str = "__opencl_c_generic_address_space";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vocabulary {
    sets: Sets,
    maps: IndexMap<String, IndexMap<String, String>>,
    implies: IndexMap<String, String>,
}

type Sets = IndexMap<String, Vec<String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Topic {
    #[serde(default)]
    sets: Sets,
    function: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    names: String,
    signatures: Vec<String>,
    #[serde(default)]
    sets: Sets,
    since: Option<u16>,
    #[serde(default)]
    requires: Vec<String>,
    attribute: Option<String>,
    form: Option<String>,
}

/// A name's concrete signatures, each with the row that it came from.
type Function<'a> = IndexMap<String, &'a Row>;

pub fn generate(
    extensions: &extensions::Table,
    types: &mut Types,
    text: &mut Text,
) -> Result<String> {
    let vocabulary: Vocabulary = read("tables/opencl/sets.toml")?;
    let topics = TOPICS.iter().map(|topic| read(&format!("tables/opencl/{topic}.toml")));
    let topics: Vec<Topic> = topics.collect::<Result<_>>()?;
    let mut functions = IndexMap::new();
    for topic in &topics {
        for row in &topic.function {
            expand(row, topic, &vocabulary, &mut functions)
                .with_context(|| format!("in the library row for `{}`", row.names))?;
        }
    }

    let implied = &vocabulary.implies;
    let mut generator = Generator { extensions, implied, types, text, out: Output::default() };
    let rows = functions.iter().map(|(name, function)| {
        generator.function(name, function).with_context(|| format!("in function `{name}`"))
    });
    Ok(emit::array("FUNCTIONS", "Row", &rows.collect::<Result<Vec<_>>>()?)
        + &emit::name_index(functions.keys())
        + &generator.out.overloads.generate("OVERLOADS", "Overload")
        + &generator.out.parameters.generate("PARAMETERS", "TypeId")
        + &generator.out.conditions.generate("CONDITIONS", "Condition"))
}

fn expand<'a>(
    row: &'a Row,
    topic: &Topic,
    vocabulary: &Vocabulary,
    functions: &mut IndexMap<String, Function<'a>>,
) -> Result<()> {
    for name in row.names.split_whitespace() {
        for signature in &row.signatures {
            let scopes = [&row.sets, &topic.sets, &vocabulary.sets];
            for choice in choices(&format!("{name}{signature}"), scopes)? {
                let value = |placeholder: &str| match placeholder.split_once('.') {
                    Some((set, map)) => Some(vocabulary.maps.get(map)?.get(choice[set])?.as_str()),
                    None => Some(choice[placeholder]),
                };
                let function = functions.entry(template::fill(name, value)?).or_default();
                let signature = template::fill(signature, value)?;
                ensure!(!function.contains_key(&signature), "`{signature}` is declared twice");
                function.insert(signature, row);
            }
        }
    }
    Ok(())
}

/// Every way to pick one member from each set that `template` mentions.
fn choices<'a>(template: &str, scopes: [&'a Sets; 3]) -> Result<Vec<IndexMap<&'a str, &'a str>>> {
    let mentioned: IndexSet<_> =
        template::placeholders(template).filter_map(|each| each.split('.').next()).collect();
    let mut choices = vec![IndexMap::new()];
    for name in mentioned {
        let set = scopes.iter().find_map(|sets| sets.get_key_value(name));
        let (name, members) = set.with_context(|| format!("no set is named `{name}`"))?;
        let extend = |choice: IndexMap<_, _>| {
            members.iter().map(move |member| {
                choice.clone().into_iter().chain([(name.as_str(), member.as_str())]).collect()
            })
        };
        choices = choices.into_iter().flat_map(extend).collect();
    }
    Ok(choices)
}

struct Generator<'a> {
    extensions: &'a extensions::Table,
    implied: &'a IndexMap<String, String>,
    types: &'a mut Types,
    text: &'a mut Text,
    out: Output,
}

#[derive(Default)]
struct Output {
    overloads: Pool,
    parameters: Pool,
    conditions: Pool,
}

impl Generator<'_> {
    fn function(&mut self, name: &str, function: &Function) -> Result<String> {
        let Row { attribute, form, .. } = function[0];
        let agrees = |row: &&Row| row.attribute == *attribute && row.form == *form;
        ensure!(function.values().all(agrees), "its rows differ in `attribute` or `form`");
        let takes_generic = function.keys().any(|signature| signature.contains("generic "));
        let overloads =
            function.iter().map(|(signature, row)| self.overload(signature, row, takes_generic));
        let overloads = overloads.collect::<Result<_>>()?;
        Ok(format!(
            "Row {{ name: {}, form: Form::{}, attribute: {}, overloads: {} }}",
            self.text.add(name),
            form.as_deref().unwrap_or("Overloaded"),
            emit::optional_variant("Attribute", attribute.as_deref()),
            self.out.overloads.run(overloads)
        ))
    }

    fn overload(&mut self, signature: &str, row: &Row, takes_generic: bool) -> Result<String> {
        let parts = signature.strip_suffix(')').and_then(|rest| rest.split_once('('));
        let (result, list) = parts.with_context(|| format!("`{signature}` is no signature"))?;
        let parameters = list.split_terminator(',').map(|ty| self.types.id(ty));
        let parameters = self.out.parameters.run(parameters.collect::<Result<_>>()?);

        // Where there is a generic address space, it replaces the three that it covers.
        let is_replaced = takes_generic
            && ["global ", "local ", "private "].iter().any(|space| list.contains(space));
        let implied = self.implied.iter().filter(|(text, _)| signature.contains(*text));
        let requires = row.requires.iter().chain(implied.map(|(_, extension)| extension));
        let condition = self.out.conditions.index(format!(
            "Condition {{ since: {}, requires: {}, unless: {} }}",
            row.since.unwrap_or(100),
            self.extensions.set(requires.map(String::as_str))?,
            self.extensions.set(is_replaced.then_some(GENERIC_SPACE))?
        ));
        let result = self.types.id(result)?;
        Ok(format!(
            "Overload {{ result: {result}, parameters: {parameters}, condition: {condition} }}"
        ))
    }
}
