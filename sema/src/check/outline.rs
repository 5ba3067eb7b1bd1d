//! Records names for an editor.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::Name;

use super::Checker;
use super::scope::Binding;
use crate::index::{Declaration, Entity};

impl Checker<'_> {
    pub(super) fn record_declaration(&mut self, name: Name, binding: Binding) {
        let is_global = self.at_file_scope();
        let Some(outline) = &mut self.outline else { return };
        let entity = match binding {
            Binding::Variable(id) => Entity::Variable(id),
            Binding::Type(ty) => Entity::Typedef(ty),
            Binding::Enumerator { value, ty } => Entity::Enumerator { value, ty },
            Binding::Invalid(_) => Entity::Unknown,
            Binding::Function(_) | Binding::Overloads(_) => return,
        };
        outline.declarations.push(Declaration { name, entity, is_global });
    }

    pub(super) fn record_reference(&mut self, span: Span, entity: Entity) {
        if let Some(outline) = &mut self.outline {
            outline.references.push((span, entity));
        }
    }
}
