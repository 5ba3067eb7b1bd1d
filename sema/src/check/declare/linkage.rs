//! Names with linkage (C17 6.2.2), which several declarations may share.

use super::Declared;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Linkage, StaticStorage, Storage, SymbolAttributes, Variable, VariableId};
use crate::types::QualType;
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{Name, StorageClass};

impl Checker<'_> {
    pub(super) fn linked_variable(&mut self, declared: &Declared) -> Checked<VariableId> {
        let Declared { name, ty, .. } = *declared;
        let linkage = if declared.storage == Some(StorageClass::Static) {
            Linkage::Internal
        } else {
            Linkage::External
        };
        if let Some(Binding::Variable(id)) = self.earlier_with_linkage(name)? {
            return self.redeclare_variable(id, declared, linkage).map(|()| id);
        }
        match self.scopes.linked.get(&name.symbol) {
            Some(&other) => return self.redefinition(name, self.declared_at(other)),
            None => self.require_new_name(name)?,
        }
        let storage = StaticStorage {
            linkage,
            owner: None,
            is_defined: false,
            symbol: declared.attributes.symbol.clone(),
        };
        let id =
            self.add_variable(Some(name.symbol), ty, name.span, Storage::Static(Box::new(storage)));
        self.scopes.linked.insert(name.symbol, Binding::Variable(id));
        Ok(id)
    }

    /// What `name` was declared as with linkage. It must not mean something else in this scope.
    pub(super) fn earlier_with_linkage(&mut self, name: Name) -> Checked<Option<Binding>> {
        let Some(here) = self.scopes.ordinary.find_in_innermost(name.symbol) else {
            return Ok(self.scopes.linked.get(&name.symbol).copied());
        };
        match (here.meaning, self.scopes.linked.get(&name.symbol).copied()) {
            (Binding::Variable(id), linked @ Some(Binding::Variable(same))) if id == same => {
                Ok(linked)
            }
            (Binding::Function(_) | Binding::Overloads(_) | Binding::Invalid(_), linked) => {
                Ok(linked)
            }
            _ => self.redefinition(name, here.span),
        }
    }

    pub(super) fn declared_at(&self, binding: Binding) -> Span {
        match binding {
            Binding::Variable(id) => self.unit.variables[id].span,
            Binding::Function(id) => self.unit.functions[id].span,
            Binding::Overloads(set) => self.unit.functions[self.scopes.overload_sets[set][0]].span,
            _ => Span::default(),
        }
    }

    fn redeclare_variable(
        &mut self,
        id: VariableId,
        declared: &Declared,
        linkage: Linkage,
    ) -> Checked<()> {
        let Variable { ty: old, span: earlier, .. } = self.unit.variables[id];
        if !self.types().compatible_qualified(old, declared.ty) {
            return self.conflicting_types(declared, old, earlier);
        }
        let ty = old.with_type(self.unit.types.composite(old.id, declared.ty.id));
        let variable = &mut self.unit.variables[id];
        variable.ty = ty;
        let Storage::Static(storage) = &mut variable.storage else { return Ok(()) };
        storage.symbol.merge(&declared.attributes.symbol);
        if storage.linkage != linkage && declared.storage != Some(StorageClass::Extern) {
            return self.conflicting_linkage(declared.name, earlier);
        }
        Ok(())
    }

    pub(super) fn conflicting_types<T>(
        &mut self,
        declared: &Declared,
        old: QualType,
        earlier: Span,
    ) -> Checked<T> {
        let message = messages::ConflictingTypes {
            name: self.name(declared.name.symbol),
            new: self.show(declared.ty),
            old: self.show(old),
        };
        self.fail_with_note(declared.name.span, message, earlier, "it was first declared here")
    }

    pub(super) fn conflicting_linkage<T>(&mut self, name: Name, earlier: Span) -> Checked<T> {
        let message = messages::ConflictingLinkage { name: self.name(name.symbol) };
        self.fail_with_note(name.span, message, earlier, "it was first declared here")
    }
}

impl SymbolAttributes {
    /// Adds what a later declaration says.
    pub(super) fn merge(&mut self, later: &SymbolAttributes) {
        *self = SymbolAttributes {
            asm_label: later.asm_label.or(self.asm_label),
            alias: later.alias.or(self.alias),
            section: later.section.or(self.section),
            visibility: later.visibility.or(self.visibility),
            is_weak: later.is_weak || self.is_weak,
            is_used: later.is_used || self.is_used,
        };
    }
}
