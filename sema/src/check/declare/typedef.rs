//! Typedefs (C17 6.7.8).

use amdcc_diagnostics::{Origin, Span};
use amdcc_syntax::ast::Name;
use amdcc_syntax::{CStandard, Symbol};

use super::Declared;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::types::{Align, QualType, Type, TypeId, Typedef};

impl Checker<'_> {
    pub(super) fn typedef(&mut self, declared: Declared) -> Checked<()> {
        self.refuse_function_specifiers(&declared);
        self.refuse_kernel_attributes(&declared.attributes, declared.name.span);
        self.refuse_alignas(&declared.attributes, "a typedef");
        let Declared { name, ty, mut attributes, .. } = declared;
        match self.scopes.ordinary.find_in_innermost(name.symbol) {
            Some(earlier) if let Binding::Type(old) = earlier.meaning => {
                let align = self.check_repeated_typedef(name, ty, old, earlier.span)?;
                attributes.align = attributes.align.max(align);
            }
            _ => self.require_new_name(name)?,
        }
        self.name_untagged_type(ty.id, name.symbol);
        self.make_transparent(ty.id, &attributes);
        if self.types().is_variably_modified(ty.id) {
            self.enter_guarded_scope(name.span);
        }
        let typedef = Typedef {
            name: name.symbol,
            ty,
            align: attributes.align,
            value_align: self.value_alignment(ty.id, &attributes),
            may_alias: attributes.may_alias,
            span: name.span,
        };
        let id = self.unit.types.typedefs.alloc(typedef);
        let named = self.unit.types.intern(Type::Typedef(id));
        self.bind(name, Ok(Binding::Type(ty.with_type(named))));
        Ok(())
    }

    /// Gives the alignment that the `earlier` declaration asked for, which still holds.
    fn check_repeated_typedef(
        &mut self,
        name: Name,
        ty: QualType,
        old: QualType,
        earlier: Span,
    ) -> Checked<Option<Align>> {
        const NOTE: &str = "it was first defined here";
        let (old, align) = match *self.types().written(old.id) {
            Type::Typedef(id) => (self.types().typedefs[id].ty, self.types().typedefs[id].align),
            _ => (old, None),
        };
        if !self.types().same(old.id, ty.id) || old.with_type(ty.id) != ty {
            let (new, old) = (self.show(ty), self.show(old));
            let message = messages::ConflictingTypes { name: self.name(name.symbol), new, old };
            return self.fail_with_note(name.span, message, earlier, NOTE);
        }
        if !self.dialect.language.is_c_from(CStandard::C11)
            && self.sources.origin(earlier.start) == Origin::User
        {
            let message = messages::TypedefRedefinition { name: self.name(name.symbol) };
            self.report(name.span, message).note(earlier, NOTE);
        }
        Ok(align)
    }

    fn name_untagged_type(&mut self, ty: TypeId, name: Symbol) {
        let types = &mut self.unit.types;
        match *types.written(ty) {
            Type::Record(id) if types.records[id].tag.is_none() && !types.is_complex(ty) => {
                types.records[id].typedef_name.get_or_insert(name)
            }
            Type::Enum(id) if types.enums[id].tag.is_none() => {
                types.enums[id].typedef_name.get_or_insert(name)
            }
            _ => return,
        };
    }
}
