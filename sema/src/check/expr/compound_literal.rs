//! Compound literals (C17 6.5.2.5).

use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprId, ExprKind, Storage};
use crate::types::AddressSpace;
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, InitializerList};

impl Checker<'_> {
    pub(super) fn compound_literal(
        &mut self,
        name: &ast::TypeName,
        list: &InitializerList,
        span: Span,
    ) -> Checked<ExprId> {
        let mut ty = self.type_name(name)?;
        if self.types().is_variable_array(ty.id) {
            return self
                .fail(span, messages::CannotBeInitialized { what: "a variable-length array" });
        }
        let (storage, space) = match &self.body {
            Some(_) => (Storage::Automatic, self.dialect.automatic_space()),
            None if self.dialect.has_global_variables() => {
                (self.internal_storage(Default::default()), AddressSpace::Global)
            }
            None => (
                self.internal_storage(Default::default()),
                self.dialect.in_opencl(AddressSpace::Constant),
            ),
        };
        if ty.space == AddressSpace::Unnamed {
            ty.space = space;
        } else if self.body.is_some() && ty.space != space {
            return self.fail(span, messages::AutomaticInSpace { space: ty.space });
        }
        if self.body.is_none() {
            if ty.space == AddressSpace::FAT_POINTER {
                return self.fail(span, messages::StaticInSpace { space: ty.space });
            }
            self.refuse_static_fat_pointer(ty.id, span)?;
        }
        let value = self.listed_value(ty.id, list)?;
        let variable = self.add_variable(None, ty, span, storage);
        self.set_initializer(variable, value)?;
        Ok(self.place(ExprKind::CompoundLiteral(variable), self.unit.variables[variable].ty, span))
    }
}
