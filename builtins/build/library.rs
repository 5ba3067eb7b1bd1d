//! Expands the generic signatures of `tables/opencl/` into each function's concrete overloads.
//!
//! A signature stands for one overload per choice of a member from each set that it or the
//! function's name mentions. An overload needs what its row requires and what its types imply.

use anyhow::{Context, Result, ensure};
use heck::ToUpperCamelCase;
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use crate::pool::{Pool, Text};
use crate::types::Types;
use crate::{emit, extensions, read, template};

const TOPICS: [&str; 10] = [
    "amd",
    "atomic",
    "conversion",
    "enqueue",
    "group",
    "image",
    "integer",
    "math",
    "memory",
    "relational",
];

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
    collective: Option<String>,
    form: Option<String>,
    expand: Option<String>,
}

struct Function<'a> {
    /// Concrete, each with the row that it came from.
    signatures: IndexMap<String, &'a Row>,
    expansion: Option<String>,
}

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
                let name = template::fill(name, value)?;
                let expansion = row.expand.as_ref();
                let expansion = expansion.map(|it| expansion_code(it, &name, &choice, value));
                let expansion = expansion.transpose()?;
                let function = functions.entry(name).or_insert_with(|| Function {
                    signatures: IndexMap::new(),
                    expansion: expansion.clone(),
                });
                ensure!(function.expansion == expansion, "its rows differ in `expand`");
                let signature = template::fill(signature, value)?;
                let earlier = function.signatures.insert(signature.clone(), row);
                ensure!(earlier.is_none(), "`{signature}` is declared twice");
            }
        }
    }
    Ok(())
}

/// `Math::{Name}` is `Expansion::Math(Math::Fabs)` for `fabs`. `{set.Name}` spells a member so.
fn expansion_code<'a>(
    template: &str,
    name: &str,
    choice: &IndexMap<&str, &str>,
    value: impl Fn(&str) -> Option<&'a str>,
) -> Result<String> {
    let named = choice.iter().fold(
        template.replace("{Name}", &name.to_upper_camel_case()),
        |text, (set, member)| {
            text.replace(&format!("{{{set}.Name}}"), &member.to_upper_camel_case())
        },
    );
    let code = template::fill(&named, value)?;
    let (group, _) = code.split_once("::").context("`expand` names no group")?;
    Ok(format!("Expansion::{group}({code})"))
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
        let Function { signatures, expansion } = function;
        let Row { attribute, collective, form, .. } = signatures[0];
        let agrees = |row: &&Row| row.attribute == *attribute && row.form == *form;
        ensure!(signatures.values().all(agrees), "its rows differ in `attribute` or `form`");
        let takes_generic = signatures.keys().any(|signature| signature.contains("generic "));
        let overloads =
            signatures.iter().map(|(signature, row)| self.overload(signature, row, takes_generic));
        let overloads = overloads.collect::<Result<_>>()?;
        Ok(format!(
            "Row {{ name: {}, form: Form::{}, attribute: {}, collective: {}, \
             expansion: {}, overloads: {} }}",
            self.text.add(name),
            form.as_deref().unwrap_or("Overloaded"),
            emit::optional_variant("Attribute", attribute.as_deref()),
            emit::optional_variant("Group", collective.as_deref()),
            emit::option(expansion.clone()),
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
