//! A meaning as the C that would declare it.

use amdcc_explain::{Signature, builtin, library};
use amdcc_sema::index::Entity;
use amdcc_sema::tree::FunctionId;
use amdcc_sema::types::{Arity, QualType};
use amdcc_syntax::Symbol;

use crate::names::Meaning;
use crate::view::View;

impl View {
    /// `None` for what has no one declaration.
    pub fn declaration(&self, meaning: Meaning) -> Option<String> {
        let tagged = |keyword: &str, tag: Option<Symbol>| {
            format!("{keyword} {}", tag.map_or("{...}", |tag| self.name(tag)))
        };
        Some(match meaning {
            Meaning::Macro(definition) => {
                let head = self.signatures(meaning).first().map(Signature::to_string);
                let head = head.unwrap_or_else(|| self.name(definition.name.symbol).to_owned());
                format!("#define {head} {}", definition.body).trim_end().to_owned()
            }
            Meaning::Declared(name, entity) => self.entity(self.name(name.symbol), entity)?,
            Meaning::Record(record) => tagged(record.kind.spelling(), record.tag),
            Meaning::Enum(enumeration) => tagged("enum", enumeration.tag),
            Meaning::Builtin(builtin) => builtin::signature(builtin).to_string(),
            Meaning::Label(_) | Meaning::Library(_) => return None,
        })
    }

    /// Each way in which it can be called on this processor.
    pub fn signatures(&self, meaning: Meaning) -> Vec<Signature> {
        match meaning {
            Meaning::Macro(definition) => {
                let head = self.name(definition.name.symbol).to_owned();
                let parameters = definition.parameters.clone();
                Vec::from_iter(parameters.map(|parameters| Signature { head, parameters }))
            }
            Meaning::Declared(name, Entity::Function(id)) => {
                let overloads = self.index.unit.functions.iter();
                let overloads = overloads.filter(|(_, it)| it.name == name.symbol);
                match self.index.unit.functions[id].library {
                    Some(function) => self.signatures(Meaning::Library(function)),
                    None => overloads.filter_map(|(id, _)| self.function(id)).collect(),
                }
            }
            Meaning::Builtin(it) if it.requires().is_met_by(self.target.features()) => {
                vec![builtin::signature(it)]
            }
            Meaning::Library(function) => (self.opencl_version())
                .map(|version| library::signatures(function, version, &self.target))
                .unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    pub fn function(&self, id: FunctionId) -> Option<Signature> {
        let unit = &self.index.unit;
        let function = &unit.functions[id];
        let signature = unit.types.signature(function.ty)?;
        let mut parameters: Vec<_> = match &function.definition {
            Some(definition) => (definition.parameters.iter().map(|&id| &unit.variables[id]))
                .map(|it| self.declare(it.ty, it.name.map_or("", |name| self.name(name))))
                .collect(),
            None => signature.parameters.iter().map(|&ty| unit.spell(ty).to_string()).collect(),
        };
        parameters.extend((signature.arity == Arity::Variadic).then(|| "...".to_owned()));
        let kernel = if function.is_kernel() { "kernel " } else { "" };
        let head = self.declare(signature.result.into(), self.name(function.name));
        Some(Signature { head: format!("{kernel}{head}"), parameters })
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.index.unit.names.name(symbol)
    }

    fn entity(&self, name: &str, entity: Entity) -> Option<String> {
        let unit = &self.index.unit;
        Some(match entity {
            Entity::Variable(id) => self.declare(unit.variables[id].ty, name),
            Entity::Function(id) => self.function(id)?.to_string(),
            Entity::Typedef(ty) => {
                format!("typedef {}", self.declare(ty.with_type(unit.types.canonical(ty.id)), name))
            }
            Entity::Enumerator { value, .. } => format!("{name} = {value}"),
            Entity::Field(field) => self.declare(field.ty, name),
            Entity::Unknown => return None,
        })
    }

    fn declare(&self, ty: QualType, name: &str) -> String {
        self.index.unit.spell(ty).declaring(name)
    }
}
