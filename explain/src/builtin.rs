//! What a builtin's row says.

use amdcc_builtins::{
    Builtin, FeatureSet, HsaUse, Last, Lowering, Parameter, Scalar, Target, Type, Typing, Values,
};

use crate::{Signature, code_block, list};

pub fn page(builtin: Builtin, target: &Target) -> String {
    let mut facts = rules(builtin);
    facts.extend(vector_names(builtin));
    facts.push(format!("Processors: {}.", processors(builtin)));
    facts.extend(lack(builtin, target));
    if let Lowering::Intrinsic(intrinsic) = builtin.lowering() {
        facts.push(format!("Intrinsic: `{}`.", intrinsic.name()));
    }
    facts.push(format!("Runs on the CPU: {}.", runs(builtin)));
    let declaration = code_block("c", &signature(builtin).to_string());
    format!("{declaration}\n{}\n\n{}", builtin.doc(), list(facts))
}

pub fn signature(builtin: Builtin) -> Signature {
    let Typing::Prototype(prototype) = builtin.typing() else {
        return Signature { head: builtin.name().to_owned(), parameters: vec!["...".to_owned()] };
    };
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
    Signature { head: format!("{result} {}", builtin.name()), parameters }
}

/// What it does, and what it asks of its arguments.
pub fn description(builtin: Builtin) -> String {
    [vec![builtin.doc().to_owned()], rules(builtin)].concat().join(" ")
}

/// A sentence for each parameter that takes only some of its type's values, and for the runtime.
fn rules(builtin: Builtin) -> Vec<String> {
    let Typing::Prototype(prototype) = builtin.typing() else { return Vec::new() };
    let sentence = |parameter: &Parameter| {
        let mut rules =
            Vec::from_iter(parameter.spaces().map(|it| format!("must point into {it}")));
        if let Some(constant) = parameter.constant() {
            rules.extend(rule("must", constant.must));
            rules.extend(rule("should", constant.should));
        }
        (!rules.is_empty()).then(|| format!("`{}` {}.", parameter.name(), rules.join(", and ")))
    };
    let runtime = builtin.hsa_use().map(|when| match when {
        HsaUse::Always => "It needs a triple for HSA or Mesa.".to_owned(),
        HsaUse::InCodeObject4 => "Code object 4 needs a triple for HSA or Mesa.".to_owned(),
    });
    prototype.parameters().iter().filter_map(sentence).chain(runtime).collect()
}

pub fn processors(builtin: Builtin) -> String {
    let requires = builtin.requires();
    match requires.processors() {
        _ if requires.is_met_by(FeatureSet::default()) => "all".to_owned(),
        Some(processors) => format!("{processors} ({requires})"),
        None => "none".to_owned(),
    }
}

fn lack(builtin: Builtin, target: &Target) -> Option<String> {
    let (requires, features, name) = (builtin.requires(), target.features(), target.cpu_name());
    if requires.is_met_by(features) {
        return None;
    }
    let missing = requires.missing_from(features);
    Some(match (requires.attainable_on(target.processor()), builtin.counterpart(features)) {
        (Some(_), _) => format!("On {name}, a flag must turn on {missing}."),
        (None, Some(other)) => format!("{name} lacks it; the closest there is `{}`.", other.name()),
        (None, None) => format!("{name} lacks it."),
    })
}

/// What each short name of a vector in the signature stands for.
fn vector_names(builtin: Builtin) -> Vec<String> {
    let Typing::Prototype(prototype) = builtin.typing() else { return Vec::new() };
    let mut sentences = Vec::new();
    for ty in prototype.parameters().iter().map(Parameter::ty).chain([prototype.result()]) {
        let ty = if let Type::Pointer(pointer) = ty { pointer.pointee() } else { ty };
        if let Type::GnuVector(scalar, lanes) = ty {
            let (name, lane) = (spelling(ty), Type::Scalar(scalar));
            let sentence = format!("`{name}` is a vector of {lanes} `{lane}`.");
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
        }
    }
    sentences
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

/// Whether `amdcc run` takes it. What needs a C library cannot reach a GPU, so it is refused too.
pub fn runs(builtin: Builtin) -> &'static str {
    let Some(operation) = builtin.lowering().lanewise() else {
        return if builtin.runs() { "yes" } else { "no" };
    };
    let operand = match builtin.typing() {
        Typing::Prototype(prototype) => Some(prototype.parameter(0).ty()),
        _ => None,
    };
    match (operation.needs_library(4), operation.needs_library(8), operand) {
        (true, ..) | (_, true, Some(Type::Scalar(Scalar::Double | Scalar::LongDouble))) => "no",
        (_, true, None) => "not for `double`",
        _ => "yes",
    }
}
