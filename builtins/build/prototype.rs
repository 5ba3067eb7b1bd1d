//! Splits a builtin's C prototype into its name, result and named parameters, with lang-c.

use anyhow::{Context, Result, anyhow, bail, ensure};
use lang_c::ast::{
    Declarator, DeclaratorKind, DerivedDeclarator, Ellipsis, ExternalDeclaration,
    ParameterDeclaration,
};
use lang_c::driver::{Config, parse_preprocessed};
use lang_c::span::Node;

use crate::builtin_row::Operands;
use crate::types::{ADDRESS_SPACES, is_type_name};

const C_TYPES: [&str; 7] = ["void", "char", "short", "int", "long", "float", "double"];

pub struct Prototype {
    pub result: String,
    pub function: String,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub ty: String,
    pub name: String,
}

pub fn parse(prototype: &str, operands: &Operands) -> Result<Prototype> {
    let typedefs: String = words(prototype)
        .filter(|word| is_type_name(word) || operands.contains_key(*word))
        .filter(|word| !C_TYPES.contains(word))
        .map(|name| format!("typedef int {name};"))
        .collect();
    let source = format!("{typedefs}{prototype};");
    let parsed = parse_preprocessed(&Config::with_gcc(), hide_address_spaces(&source));
    let unit = parsed
        .map_err(|error| {
            anyhow!("unknown type or bad syntax before `{}`", &source[error.offset..])
        })?
        .unit;

    let Some(ExternalDeclaration::Declaration(declaration)) = unit.0.last().map(|last| &last.node)
    else {
        bail!("not a declaration");
    };
    let [only] = &declaration.node.declarators[..] else { bail!("expected one declarator") };
    let declarator = &only.node.declarator.node;
    let Parameter { ty: result, name: function } = split(&source, typedefs.len(), declarator)?;
    let parameters = parameter_list(declarator)?
        .iter()
        .filter(|parameter| source[parameter.span.start..parameter.span.end].trim() != "void")
        .map(|parameter| {
            let named = parameter.node.declarator.as_ref().context("a parameter has no name")?;
            split(&source, parameter.span.start, &named.node)
        });
    Ok(Prototype { result, function, parameters: parameters.collect::<Result<_>>()? })
}

impl Prototype {
    pub fn position(&self, name: &str) -> Result<usize> {
        let position = self.parameters.iter().position(|parameter| parameter.name == name);
        position.with_context(|| format!("no parameter is named `{name}`"))
    }
}

fn is_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator)
}

/// C has no address spaces, so each is parsed as a `const` padded to keep the offsets.
fn hide_address_spaces(source: &str) -> String {
    let hide = |piece: &str| match piece.trim_end_matches(is_separator) {
        word if ADDRESS_SPACES.contains(&word) => {
            piece.replace(word, &format!("{:1$}", "const", word.len()))
        }
        _ => piece.to_owned(),
    };
    source.split_inclusive(is_separator).map(hide).collect()
}

/// The declared name, and as its type the text from `start` up to it.
fn split(source: &str, start: usize, declarator: &Declarator) -> Result<Parameter> {
    let DeclaratorKind::Identifier(name) = &declarator.kind.node else {
        bail!("a parameter has no name");
    };
    let ty = source[start..name.span.start].trim().to_owned();
    Ok(Parameter { ty, name: name.node.name.clone() })
}

fn parameter_list(declarator: &Declarator) -> Result<&[Node<ParameterDeclaration>]> {
    let Some(DerivedDeclarator::Function(function)) = declarator.derived.last().map(|d| &d.node)
    else {
        bail!("expected a parameter list or `(void)`");
    };
    ensure!(function.node.ellipsis == Ellipsis::None, "a variadic builtin must be `special`");
    Ok(&function.node.parameters)
}
