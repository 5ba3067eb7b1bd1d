//! What became of a unit's macros: which it defined, and which could have changed it.

use super::Preprocessed;
use super::macro_table::{Form, Macro};
use super::text::spell;
use crate::Interner;
use crate::ast::Name;

#[derive(Clone, Debug)]
pub struct MacroDefinition {
    pub name: Name,
    /// `None` for an object-like macro. The last ends in `...` if it takes the remaining arguments.
    pub parameters: Option<Vec<String>>,
    pub body: String,
}

impl Preprocessed {
    /// Every `#define` that was read, in order.
    pub fn macro_definitions(&self, interner: &Interner) -> Vec<MacroDefinition> {
        let written = self.macros.all().filter(|it| !matches!(it.form, Form::BuiltIn(_)));
        let describe = |definition: &Macro| MacroDefinition {
            name: Name { symbol: definition.name.text, span: definition.name.span() },
            parameters: self.macro_parameters(definition, interner),
            body: String::from_utf8_lossy(&self.macro_body(definition, interner)).into_owned(),
        };
        written.map(describe).collect()
    }

    /// Whether one of the [varying macros](super::Capabilities::varying_macros) was used, other
    /// than by `defined`.
    pub fn has_used(&self, name: &str, interner: &Interner) -> bool {
        interner.find(name).is_some_and(|symbol| !self.macros.is_watched_and_unread(symbol))
    }

    pub(super) fn macro_parameters(
        &self,
        definition: &Macro,
        interner: &Interner,
    ) -> Option<Vec<String>> {
        let names = self.macros.parameters(definition).iter();
        let mut names: Vec<_> = names.map(|&name| interner.name(name).to_owned()).collect();
        if let (Form::Variadic, Some(last)) = (definition.form, names.last_mut()) {
            *last = format!("{}...", last.trim_end_matches("__VA_ARGS__"));
        }
        matches!(definition.form, Form::Function | Form::Variadic).then_some(names)
    }

    pub(super) fn macro_body(&self, definition: &Macro, interner: &Interner) -> Vec<u8> {
        spell(self.macros.body(definition).iter().map(|it| it.token), interner)
    }
}
