//! Writes the reference page of the builtins from their rows.

use std::fmt::Write;
use std::path::PathBuf;

use amdcc_builtins::{Builtin, FeatureSet, Last, Parameter, Scalar, Type, Typing, Values};
use amdcc_calls::PREFIX;
use anyhow::Result;

const INTRODUCTION: &str = "\
# Builtins

`cargo xtask docs` makes this page from [the tables](builtin-table.md). [Availability](availability.md) says when a
call is refused, and how amdcc and clang compare.

- A name that does not start with `__` follows `__builtin_amdgcn_`.
- `v4f32` is a `vector_size` vector of four `float`, for which OpenCL's `float4` may stand. `half` is `_Float16` in C.
- A `const` argument must be a constant. A value outside its \"must\" is an error, and outside its \"should\" a warning.
- A pointer with no address space may point into any that its row does not rule out.
- The last column says whether `amdcc run` can [run it on the CPU](running-builtins.md).
";

pub fn run() -> Result<()> {
    Ok(std::fs::write(path(), page()?)?)
}

fn path() -> PathBuf {
    crate::workspace().join("docs/builtins.md")
}

fn page() -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    for section in Vec::from_iter(Builtin::all()).chunk_by(|a, b| a.topic() == b.topic()) {
        writeln!(page, "\n## {}\n", section[0].topic())?;
        writeln!(
            page,
            "| Builtin | What it does | Processors | Runs |\n| --- | --- | --- | --- |"
        )?;
        for &builtin in section {
            let runs = if builtin.runs() { "yes" } else { "no" }.to_owned();
            let signature = format!("`{}`", signature(builtin));
            let cells = [signature, description(builtin), processors(builtin), runs];
            writeln!(page, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;
        }
    }
    Ok(page)
}

fn signature(builtin: Builtin) -> String {
    let name = builtin.name().trim_start_matches(PREFIX);
    let Typing::Prototype(prototype) = builtin.typing() else { return format!("{name}(...)") };
    let declare = |parameter: &Parameter| match parameter.ty() {
        _ if parameter.takes_any_type() => format!("T {}", parameter.name()),
        Type::Scalar(_) if parameter.constant().is_some() => {
            format!("const {} {}", parameter.ty(), parameter.name())
        }
        ty => format!("{} {}", spelling(ty), parameter.name()),
    };
    let mut parameters = Vec::from_iter(prototype.parameters().iter().map(declare));
    match (prototype.last(), parameters.last_mut()) {
        (Last::Optional, Some(last)) => *last += " = 0",
        (Last::Repeated, Some(last)) => *last += "...",
        _ => {}
    }
    let is_generic = prototype.parameters().iter().any(Parameter::takes_any_type);
    let result = if is_generic { "T".to_owned() } else { spelling(prototype.result()) };
    format!("{result} {name}({})", parameters.join(", "))
}

fn spelling(ty: Type) -> String {
    let short = |scalar| match scalar {
        Scalar::Short => "i16",
        Scalar::UShort => "u16",
        Scalar::Int => "i32",
        Scalar::UInt => "u32",
        Scalar::ULong => "u64",
        Scalar::Half | Scalar::Float16 => "f16",
        Scalar::BFloat16 => "bf16",
        Scalar::Float => "f32",
        Scalar::Double => "f64",
        other => unreachable!("the tables spell no such vector of {other:?}"),
    };
    match ty {
        Type::GnuVector(scalar, lanes) => format!("v{lanes}{}", short(scalar)),
        Type::Pointer(pointer) => {
            ty.to_string().replace(&pointer.pointee().to_string(), &spelling(pointer.pointee()))
        }
        _ => ty.to_string(),
    }
}

fn description(builtin: Builtin) -> String {
    let mut text = builtin.doc().to_owned();
    let Typing::Prototype(prototype) = builtin.typing() else { return text };
    for parameter in prototype.parameters() {
        let mut rules =
            Vec::from_iter(parameter.spaces().map(|it| format!("must point into {it}")));
        if let Some(constant) = parameter.constant() {
            rules.extend(
                rule("must", constant.must).into_iter().chain(rule("should", constant.should)),
            );
        }
        if !rules.is_empty() {
            text += &format!(" `{}` {}.", parameter.name(), rules.join(", and "));
        }
    }
    text
}

fn rule(verb: &str, values: Values) -> Option<String> {
    let groups = values.terms().chunk_by(|a, b| a.requires == b.requires).map(|terms| {
        let sets = Vec::from_iter(terms.iter().map(|term| term.set.to_string())).join(", ");
        match terms[0].requires {
            requires if requires.is_met_by(FeatureSet::default()) => sets,
            requires => format!("on {}, {sets}", requires.processors().unwrap_or_default()),
        }
    });
    (!values.terms().is_empty())
        .then(|| format!("{verb} be {}", Vec::from_iter(groups).join("; or ")))
}

fn processors(builtin: Builtin) -> String {
    let requires = builtin.requires();
    match requires.processors() {
        _ if requires.is_met_by(FeatureSet::default()) => "all".to_owned(),
        Some(processors) => format!("{processors} ({requires})"),
        None => "none".to_owned(),
    }
}

#[test]
fn the_reference_page_is_current() {
    let is_current = std::fs::read_to_string(path()).unwrap() == page().unwrap();
    assert!(is_current, "run `cargo xtask docs`");
}
