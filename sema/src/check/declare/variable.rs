//! Variable declarations, and the storage that they ask for.

use amdcc_syntax::ast::{self, Name, StorageClass};

use super::Declared;
use super::placement::Duration;
use super::specifiers::Specified;
use crate::check::expr::Purpose;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{
    ExprId, Linkage, StaticStorage, StmtId, StmtKind, Storage, SymbolAttributes, VariableId,
};
use crate::types::{AddressSpace, QualType};

/// A variable's initializer.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Written(&'a ast::Initializer),
    /// Already checked, since it gave the variable its type.
    Checked(ExprId),
}

impl Checker<'_> {
    pub(super) fn variable(
        &mut self,
        mut declared: Declared,
        start: Option<Start>,
        stmts: &mut Vec<StmtId>,
    ) -> Checked<()> {
        let name = declared.name;
        self.refuse_function_specifiers(&declared);
        self.refuse_kernel_attributes(&declared.attributes, name.span);
        match declared.storage {
            Some(StorageClass::Register) => {
                self.refuse_alignas(&declared.attributes, "a `register` variable");
            }
            _ => self.check_alignas(&declared.attributes, declared.ty.id),
        }
        if declared.is_constexpr {
            self.declare_constexpr(&mut declared, start)?;
        }
        if self.types().block(declared.ty.id).is_some() {
            self.check_block_variable(&mut declared, start)?;
        }
        let duration = self.duration(&declared)?;
        declared.ty.space = self.variable_space(&declared, duration)?;
        self.check_half(self.types().innermost(declared.ty.id), "a `half` variable", name.span);
        if duration == Duration::Static || declared.ty.space != self.dialect.automatic_space() {
            self.refuse_static_fat_pointer(declared.ty.id, name.span)?;
        }

        let has_linkage = self.at_file_scope() || declared.storage == Some(StorageClass::Extern);
        let id = if has_linkage {
            self.linked_variable(&declared)?
        } else {
            self.block_variable(&declared, duration)?
        };
        let variable = &mut self.unit.variables[id];
        variable.align = variable.align.max(declared.attributes.align);
        self.bind(name, Ok(Binding::Variable(id)));
        if declared.attributes.may_be_unused {
            self.watch.uses.variable(id);
        }
        if start.is_none() {
            self.note_unset_variable(declared.ty.id);
        }
        match start {
            Some(start) => self.initialize_variable(id, &declared, start)?,
            None => self.leave_uninitialized(id, &declared)?,
        }
        if declared.is_constexpr {
            self.check_constexpr_value(id)?;
        }
        if let Some(function) = declared.attributes.cleanup {
            self.add_cleanup(id, function)?;
        }
        if self.unit.variables[id].static_storage().is_none() {
            self.evaluate_implied(stmts);
            stmts.push(self.add_stmt(StmtKind::Declare(id), name.span));
        }
        Ok(())
    }

    /// `auto name = value;`, perhaps with `*`s before the name.
    pub(super) fn inferred_variable(
        &mut self,
        specifiers: &ast::Specifiers,
        specified: &Specified,
        entry: &ast::InitDeclarator,
        name: Name,
        stmts: &mut Vec<StmtId>,
    ) -> Checked<()> {
        let Some(ast::Initializer::Expr(value)) = entry.initializer else {
            return self.fail(name.span, messages::NothingToInfer);
        };
        let value = self.value(value)?;
        let mut base = QualType::from(self.type_of(value));
        for derivation in &entry.declarator.derivations {
            match (&derivation.node, self.types().pointee(base.id)) {
                (ast::Derivation::Pointer(..), Some(pointee)) => base = pointee,
                _ => return self.fail(name.span, messages::NothingToInfer),
            }
        }
        let written = specified.ty?;
        let space = if written.space == AddressSpace::Unnamed { base.space } else { written.space };
        let inferred = Specified {
            ty: Ok(base.with_cvr(written.cvr).in_space(space)),
            attributes: specified.attributes.clone(),
        };
        let (ty, attributes) = self.derive(&inferred, &entry.declarator)?;
        let value = self.convert(value, ty.id, Purpose::Initialization)?;
        let declared = self.declared(specifiers, name, ty, attributes);
        self.variable(declared, Some(Start::Checked(value)), stmts)
    }

    fn duration(&mut self, declared: &Declared) -> Checked<Duration> {
        let span = declared.name.span;
        let duration = match declared.storage {
            Some(class @ (StorageClass::Auto | StorageClass::Register)) if self.at_file_scope() => {
                return self.fail(
                    span,
                    messages::StorageClassHere {
                        word: class.spelling(),
                        what: "a variable at file scope",
                    },
                );
            }
            Some(StorageClass::Static | StorageClass::Extern) => Duration::Static,
            _ if self.at_file_scope() => Duration::Static,
            _ => Duration::Automatic,
        };
        if duration == Duration::Static && self.types().is_variable_array(declared.ty.id) {
            return self.fail(span, messages::VariableLength { place: "`static` or `extern`" });
        }
        if declared.storage == Some(StorageClass::Extern)
            && self.types().is_variably_modified(declared.ty.id)
        {
            return self.fail(
                span,
                messages::VariableLength { place: "in the type of an `extern` variable" },
            );
        }
        Ok(duration)
    }

    /// The storage of a static variable that only this unit can name.
    pub(in crate::check) fn internal_storage(&self, symbol: SymbolAttributes) -> Storage {
        let owner = self.body.as_ref().and_then(|body| body.heading.function);
        Storage::Static(Box::new(StaticStorage {
            linkage: Linkage::Internal,
            owner,
            is_defined: true,
            symbol,
        }))
    }

    fn block_variable(&mut self, declared: &Declared, duration: Duration) -> Checked<VariableId> {
        let Declared { name, ty, .. } = *declared;
        self.require_new_name(name)?;
        if self.types().is_variably_modified(ty.id) {
            self.enter_guarded_scope(name.span);
        }
        let storage = if duration == Duration::Static || ty.space != self.dialect.automatic_space()
        {
            self.internal_storage(declared.attributes.symbol.clone())
        } else if declared.storage == Some(StorageClass::Register) {
            Storage::Register
        } else {
            Storage::Automatic
        };
        Ok(self.add_variable(Some(name.symbol), ty, name.span, storage))
    }
}
