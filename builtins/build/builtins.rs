//! Checks the rows of the builtin tables and generates their statics.

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;

use crate::builtin_row::{Argument, Constant, Family, Lower, Row, Table};
use crate::features::Features;
use crate::pool::{Pool, Text};
use crate::prototype::{self, Parameter, Prototype};
use crate::types::Types;
use crate::{emit, read};

pub fn generate(features: &Features, types: &mut Types, text: &mut Text) -> Result<String> {
    let mut generator = Generator { features, types, text, out: Output::default() };
    for path in ["builtins.def.toml", "tables/generic.toml"] {
        for family in read::<Table>(path)?.builtin {
            generator.family(&family).with_context(|| format!("in {path}: {}", family.label()))?;
        }
    }
    let out = generator.out;
    Ok(emit::name_index(out.rows.keys())
        + &emit::array("BUILTINS", "Row", &Vec::from_iter(out.rows.into_values()))
        + &out.parameters.generate("PARAMETERS", "Parameter")
        + &out.feature_sets.generate("FEATURE_SETS", "FeatureSet")
        + &out.allowed_values.generate("ALLOWED_VALUES", "AllowedValue")
        + &out.slots.generate("SLOTS", "Slot")
        + &out.arguments.generate("ARGUMENTS", "Argument"))
}

struct Generator<'a> {
    features: &'a Features<'a>,
    types: &'a mut Types,
    text: &'a mut Text,
    out: Output,
}

#[derive(Default)]
struct Output {
    rows: IndexMap<String, String>,
    parameters: Pool,
    feature_sets: Pool,
    allowed_values: Pool,
    slots: Pool,
    arguments: Pool,
}

impl Generator<'_> {
    fn family(&mut self, family: &Family) -> Result<()> {
        family.members()?.iter().try_for_each(|row| self.row(row))
    }

    fn row(&mut self, row: &Row) -> Result<()> {
        let prototype = row.prototype.as_deref().map(prototype::parse).transpose()?;
        let (name, typing) = match (&prototype, &row.name, &row.special) {
            (Some(prototype), None, None) => (&prototype.function, self.typing(row, prototype)?),
            (None, Some(name), Some(special)) => {
                ensure!(row.constant.is_empty(), "`constant` needs a prototype");
                (name, format!("Typing::Special(Special::{special})"))
            }
            _ => bail!("expected either `prototype`, or `name` and `special`"),
        };
        ensure!(row.doc.ends_with('.') && !row.doc.contains('\n'), "`doc` must be one sentence");
        let code = format!(
            "Row {{ name: {}, doc: {}, typing: {typing}, requires: {}, buffer: {}, fold: {}, \
             lowering: {}, noreturn: {} }}",
            self.text.add(name),
            self.text.add(&row.doc),
            self.requirement(&row.requires)?,
            emit::optional_variant("BufferOperation", row.buffer.as_deref()),
            emit::optional_variant("Fold", row.fold.as_deref()),
            self.lowering(row, prototype.as_ref())?,
            row.noreturn
        );
        ensure!(self.out.rows.insert(name.clone(), code).is_none(), "`{name}` is defined twice");
        Ok(())
    }

    fn typing(&mut self, row: &Row, prototype: &Prototype) -> Result<String> {
        for name in row.constant.keys() {
            prototype.position(name)?;
        }
        let parameters = prototype.parameters.iter().map(|each| self.parameter(row, each));
        let parameters = parameters.collect::<Result<_>>()?;
        Ok(format!(
            "Typing::Prototype(Prototype {{ result: {}, parameters: {} }})",
            self.types.id(&prototype.result)?,
            self.out.parameters.run(parameters)
        ))
    }

    fn parameter(&mut self, row: &Row, Parameter { ty, name }: &Parameter) -> Result<String> {
        let constant =
            row.constant.get(name).map(|constant| self.constant(constant)).transpose()?;
        let role = row.buffer.as_ref().map(|_| role(name)).transpose()?;
        Ok(format!(
            "Parameter {{ name: {}, ty: {}, constant: {}, role: {} }}",
            self.text.add(name),
            self.types.id(ty)?,
            emit::option(constant),
            emit::optional_variant("Role", role)
        ))
    }

    fn constant(&mut self, constant: &Constant) -> Result<String> {
        let guarded = constant.with.iter().map(|(requires, values)| (requires.as_str(), values));
        let mut allowed = Vec::new();
        for (requires, values) in [("", &constant.one_of)].into_iter().chain(guarded) {
            let requires = self.requirement(requires)?;
            let code = |value| format!("AllowedValue {{ value: {value}, requires: {requires} }}");
            allowed.extend(values.iter().map(code));
        }
        if allowed.is_empty() {
            return Ok("Constant::Any".to_owned());
        }
        Ok(format!("Constant::OneOf(AllowedValues({}))", self.out.allowed_values.run(allowed)))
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
        match &row.lower {
            None if row.fold.is_some() => Ok("Lowering::Folded".to_owned()),
            None => bail!("expected `lower` or `fold`"),
            Some(lower @ Lower { intrinsic: Some(name), custom: None, .. }) => {
                self.intrinsic(name, lower, prototype.context("`intrinsic` needs a prototype")?)
            }
            Some(Lower {
                custom: Some(custom),
                intrinsic: None,
                arguments: None,
                wire: None,
                overloads,
            }) if overloads.is_empty() => Ok(format!("Lowering::Custom(Custom::{custom})")),
            Some(_) => bail!("`lower` takes either `intrinsic` and its keys, or `custom` alone"),
        }
    }

    fn intrinsic(&mut self, name: &str, lower: &Lower, prototype: &Prototype) -> Result<String> {
        ensure!(lower.wire.is_none() || !lower.overloads.is_empty(), "`wire` needs an overload");
        let slot = |name: &String| match name.as_str() {
            "return" => Ok("Slot::Result".to_owned()),
            name => Ok(format!("Slot::Parameter({})", prototype.position(name)?)),
        };
        let parameter = |index| format!("Argument::Parameter({index})");
        let argument = |argument: &Argument| match argument {
            Argument::Parameter(name) => prototype.position(name).map(parameter),
            Argument::Flag(flag) => Ok(format!("Argument::Flag({flag})")),
        };
        let arguments = match &lower.arguments {
            Some(arguments) => arguments.iter().map(argument).collect::<Result<_>>()?,
            None => (0..prototype.parameters.len()).map(parameter).collect(),
        };
        Ok(format!(
            "Lowering::Intrinsic(Intrinsic {{ name: {}, overloads: {}, arguments: {}, wire: {} }})",
            self.text.add(name),
            self.out.slots.run(lower.overloads.iter().map(slot).collect::<Result<_>>()?),
            self.out.arguments.run(arguments),
            emit::option(lower.wire.as_ref().map(|wire| self.types.id(wire)).transpose()?)
        ))
    }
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
