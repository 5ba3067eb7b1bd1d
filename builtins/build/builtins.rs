//! Checks the rows of the builtin tables and generates their statics.

use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use indexmap::IndexMap;

use crate::builtin_row::{Argument, Lower, Operand, Operands, Row, Table};
use crate::features::Features;
use crate::pool::{Pool, Text};
use crate::prototype::{self, Parameter, Prototype};
use crate::types::Types;
use crate::{emit, read, values};

/// What the names in `instead` leave out.
const PREFIX: &str = "__builtin_amdgcn_";

pub fn generate(features: &Features, types: &mut Types, text: &mut Text) -> Result<String> {
    let tables: [Table; 2] = [read("builtins.def.toml")?, read("tables/generic.toml")?];
    let entries = entries(&tables)?;
    let mut generator =
        Generator { features, types, text, entries: &entries, out: Output::default() };
    let rows = entries.iter().map(|(name, entry)| {
        generator.row(name, entry).with_context(|| format!("in builtin `{name}`"))
    });
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let out = generator.out;
    Ok(emit::name_index(entries.keys())
        + &emit::array("BUILTINS", "Row", &rows)
        + &out.parameters.generate("PARAMETERS", "Parameter")
        + &out.feature_sets.generate("FEATURE_SETS", "FeatureSet")
        + &out.terms.generate("TERMS", "Term")
        + &out.counterparts.generate("COUNTERPARTS", "Builtin")
        + &out.slots.generate("SLOTS", "Slot")
        + &out.arguments.generate("ARGUMENTS", "Argument")
        + &out.outputs.generate("OUTPUTS", "u8"))
}

/// One builtin: a member of a family, with its placeholders filled.
struct Entry<'a> {
    row: Row,
    prototype: Option<Prototype>,
    topic: &'a str,
    operands: &'a Operands,
}

fn entries(tables: &[Table]) -> Result<IndexMap<String, Entry<'_>>> {
    let mut entries = IndexMap::new();
    for table in tables {
        let (mut topic, operands) = (None, &table.operand);
        for family in &table.builtin {
            let place = || format!("in {}", family.label());
            topic = family.topic.as_deref().or(topic);
            let topic = topic.context("a table's first row needs a `topic`")?;
            for row in family.members(&table.members).with_context(place)? {
                let prototype = row.prototype.as_deref().map(|it| prototype::parse(it, operands));
                let prototype = prototype.transpose().with_context(place)?;
                let name = prototype.as_ref().map(|it| &it.function).or(row.name.as_ref());
                let name = name.context("a row has neither `prototype` nor `name`")?.clone();
                ensure!(!entries.contains_key(&name), "`{name}` is defined twice");
                entries.insert(name, Entry { row, prototype, topic, operands });
            }
        }
    }
    Ok(entries)
}

struct Generator<'a> {
    features: &'a Features<'a>,
    types: &'a mut Types,
    text: &'a mut Text,
    entries: &'a IndexMap<String, Entry<'a>>,
    out: Output,
}

#[derive(Default)]
struct Output {
    parameters: Pool,
    feature_sets: Pool,
    terms: Pool,
    counterparts: Pool,
    slots: Pool,
    arguments: Pool,
    outputs: Pool,
}

impl Generator<'_> {
    fn row(&mut self, name: &str, entry: &Entry) -> Result<String> {
        let Entry { row, prototype, topic, .. } = entry;
        let typing = match (prototype, &row.name, &row.special) {
            (Some(prototype), None, None) => self.typing(entry, prototype)?,
            (None, Some(_), Some(special)) => {
                let is_plain =
                    row.spaces.is_empty() && row.any_type.is_empty() && row.last.is_none();
                ensure!(is_plain, "`spaces`, `any_type` and `last` need a prototype");
                format!("Typing::Special(Special::{special})")
            }
            _ => bail!("expected either `prototype`, or `name` and `special`"),
        };
        ensure!(row.doc.ends_with('.') && !row.doc.contains('\n'), "`doc` must be one sentence");
        Ok(format!(
            "Row {{ name: {}, topic: {}, doc: {}, typing: {typing}, requires: {}, hsa: {}, \
             counterparts: {}, buffer: {}, effect: {}, fold: {}, lowering: {}, noreturn: {}, \
             library: {}, runs: {} }}",
            self.text.add(name),
            self.text.add(topic),
            self.text.add(&row.doc),
            self.requirement(&row.requires)?,
            emit::optional_variant("HsaUse", row.hsa.as_deref()),
            self.counterparts(&row.instead)?,
            emit::optional_variant("BufferOperation", row.buffer.as_deref()),
            emit::optional_variant("Effect", row.effect.as_deref()),
            emit::optional_variant("Fold", row.fold.as_deref()),
            self.lowering(row, prototype.as_ref())?,
            row.noreturn,
            row.library,
            row.runs.unwrap_or(true)
        ))
    }

    fn typing(&mut self, entry: &Entry, prototype: &Prototype) -> Result<String> {
        let Row { spaces, roles, any_type, uniform, .. } = &entry.row;
        for name in spaces.keys().chain(roles.keys()).chain(any_type).chain(uniform) {
            prototype.position(name)?;
        }
        let parameters = prototype.parameters.iter().map(|each| self.parameter(entry, each));
        let parameters = parameters.collect::<Result<_>>()?;
        Ok(format!(
            "Typing::Prototype(Prototype {{ result: {}, parameters: {}, last: Last::{} }})",
            self.types.id(&prototype.result)?,
            self.out.parameters.run(parameters),
            entry.row.last.as_deref().unwrap_or("Required")
        ))
    }

    fn parameter(&mut self, entry: &Entry, Parameter { ty, name }: &Parameter) -> Result<String> {
        let plain_constant = ty.strip_prefix("const ").filter(|_| !ty.ends_with('*'));
        let plain_constant =
            plain_constant.map(|ty| Operand { ty: ty.into(), ..Operand::default() });
        let operand = entry.operands.get(ty).or(plain_constant.as_ref());
        let given = entry.row.roles.get(name).or(operand.and_then(|it| it.role.as_ref()));
        let role = match entry.row.buffer {
            Some(_) => Some(role(name)?),
            None => given.map(String::as_str),
        };
        Ok(format!(
            "Parameter {{ name: {}, ty: {}, constant: {}, spaces: {}, takes_any_type: {}, role: {}, \
             is_uniform: {} }}",
            self.text.add(name),
            self.types.id(operand.map_or(ty, |operand| &operand.ty))?,
            emit::option(operand.map(|operand| self.constant(operand)).transpose()?),
            emit::option(entry.row.spaces.get(name).map(|names| spaces(names)).transpose()?),
            entry.row.any_type.contains(name),
            emit::optional_variant("Role", role),
            entry.row.uniform.contains(name)
        ))
    }

    fn constant(&mut self, operand: &Operand) -> Result<String> {
        Ok(format!(
            "Constant {{ must: {}, should: {}, bits: {:?}, folds: {}, always: {} }}",
            self.values(&operand.must)?,
            self.values(&operand.should)?,
            operand.bits,
            operand.folds,
            operand.always
        ))
    }

    fn values(&mut self, lines: &[String]) -> Result<String> {
        let mut terms = Vec::new();
        for line in lines {
            let (sets, requires) = values::parse(line, self.text)?;
            let requires = self.requirement(requires)?;
            terms.extend(
                sets.iter().map(|set| format!("Term {{ set: {set}, requires: {requires} }}")),
            );
        }
        Ok(format!("Values({})", self.out.terms.run(terms)))
    }

    /// A `*` in a name stands for either wave size.
    fn counterparts(&mut self, names: &[String]) -> Result<String> {
        let mut rows = Vec::new();
        for name in names.iter().flat_map(|name| ["32", "64"].map(|wave| name.replace('*', wave))) {
            let index = self.entries.get_index_of(&format!("{PREFIX}{name}"));
            rows.push(format!(
                "Builtin({})",
                index.with_context(|| format!("no builtin `{name}`"))?
            ));
        }
        rows.dedup();
        Ok(self.out.counterparts.run(rows))
    }

    /// `a, b | c` asks for both `a` and `b`, or else `c`. The empty expression asks for nothing.
    fn requirement(&mut self, expression: &str) -> Result<String> {
        let alternative = |all: &str| {
            let names = all.split(',').map(str::trim).filter(|_| !expression.is_empty());
            Ok(format!("FeatureSet::from_bits({:#x})", self.features.bits(names)?))
        };
        let alternatives = expression.split('|').map(alternative).collect::<Result<_>>()?;
        Ok(format!("Requirement({})", self.out.feature_sets.run(alternatives)))
    }

    fn lowering(&mut self, row: &Row, prototype: Option<&Prototype>) -> Result<String> {
        let Some(lower) = &row.lower else {
            if let Some(special) = &row.special {
                return Ok(format!("Lowering::Special(Special::{special})"));
            }
            ensure!(row.fold.is_some(), "expected `lower` or `fold`");
            return Ok("Lowering::Folded".to_owned());
        };
        match (&lower.intrinsic, &lower.custom, &lower.amdgpu, lower.has_intrinsic_keys()) {
            (Some(name), None, None, _) => {
                let prototype = prototype.context("`intrinsic` needs a prototype")?;
                let requires = lower.requires.as_ref().unwrap_or(&row.requires);
                self.intrinsic(name, requires, lower, prototype)
            }
            (None, Some(custom), None, false) => Ok(format!("Lowering::Custom(Custom::{custom})")),
            (None, None, Some(variant), false) => {
                Ok(format!("Lowering::Amdgpu(Amdgpu::{variant})"))
            }
            _ => bail!("`lower` takes `intrinsic` and its keys, `custom` alone, or `amdgpu` alone"),
        }
    }

    fn intrinsic(
        &mut self,
        name: &str,
        requires: &str,
        lower: &Lower,
        prototype: &Prototype,
    ) -> Result<String> {
        let slots = lower.overloads.iter().map(|name| match prototype.position(name) {
            _ if name == "return" => Ok("Slot::Result".to_owned()),
            Ok(index) => Ok(format!("Slot::Parameter({index})")),
            Err(_) => Ok(format!("Slot::Fixed(FixedType({}))", self.types.id(name)?)),
        });
        let slots = slots.collect::<Result<_>>()?;
        let outputs = lower.outputs.iter().map(|name| Ok(prototype.position(name)?.to_string()));
        Ok(format!(
            "Lowering::Intrinsic(Intrinsic {{ name: {}, requires: {}, overloads: {}, arguments: {}, \
             outputs: {} }})",
            self.text.add(name),
            self.requirement(requires)?,
            self.out.slots.run(slots),
            self.out.arguments.run(arguments(lower, prototype)?),
            self.out.outputs.run(outputs.collect::<Result<_>>()?)
        ))
    }
}

fn arguments(lower: &Lower, prototype: &Prototype) -> Result<Vec<String>> {
    lower.uniform.iter().try_for_each(|name| prototype.position(name).map(drop))?;
    let parameter = |name: &String| {
        let variant = if lower.uniform.contains(name) { "Uniform" } else { "Parameter" };
        Ok(format!("Argument::{variant}({})", prototype.position(name)?))
    };
    let Some(arguments) = &lower.arguments else {
        let names = prototype.parameters.iter().map(|parameter| &parameter.name);
        return names.filter(|name| !lower.outputs.contains(name)).map(parameter).collect();
    };
    let argument = |argument: &Argument| match argument {
        Argument::Parameter(name) => parameter(name),
        Argument::Flag(flag) => Ok(format!("Argument::Flag({flag})")),
    };
    arguments.iter().map(argument).collect()
}

/// The `Spaces` with these members.
fn spaces(names: &str) -> Result<String> {
    let member =
        |name: &str| format!("1 << crate::AddressSpace::{} as u8", name.to_upper_camel_case());
    let members: Vec<_> = names.split_whitespace().map(member).collect();
    ensure!(!members.is_empty(), "`spaces` lists no space");
    Ok(format!("Spaces({})", members.join(" | ")))
}

/// The `Role` that a parameter of a buffer builtin has by its name.
fn role(parameter: &str) -> Result<&'static str> {
    Ok(match parameter {
        "base" => "Base",
        "stride" => "Stride",
        "num_records" => "NumRecords",
        "flags" => "Flags",
        "rsrc" => "Resource",
        "value" => "Data",
        "index" => "Index",
        "offset" => "Offset",
        "soffset" => "ScalarOffset",
        "imm_offset" => "ImmediateOffset",
        "aux" => "Aux",
        "destination" => "Destination",
        "size" => "Size",
        _ => bail!("`{parameter}` names no role of a buffer builtin's parameter"),
    })
}
