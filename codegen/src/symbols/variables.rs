//! The symbols of variables with static storage, of strings, and of other private constants.

use std::borrow::Cow;

use amdcc_llvm::build;
use amdcc_sema::tree::{Linkage, StaticStorage, StringId, Value, Variable, VariableId};
use amdcc_sema::types::{AddressSpace, Align, QualType};
use inkwell::module::Linkage as IrLinkage;
use inkwell::values::GlobalValue;

use super::{Named, Pending, State};
use crate::messages::IntrinsicNotCalled;
use crate::module::Generator;
use crate::{IrType, IrValue, Result, error, unexpected};

impl<'a, 'ctx> Generator<'a, 'ctx> {
    /// The variable in the space where it really is, which in C is not that of its address.
    pub fn variable(&self, id: VariableId) -> Result<GlobalValue<'ctx>> {
        if let Some(&known) = self.symbols.variables.borrow().get(&id) {
            return Ok(known);
        }
        let (variable, storage) = self.static_variable(id)?;
        let name = self.variable_name(variable, storage);
        if storage.symbol.asm_label.is_some() && name.starts_with("llvm.") {
            return Err(error(variable.span, IntrinsicNotCalled { name: name.into_owned() }));
        }
        let global = self.add_variable(variable, storage, self.types.memory(variable.ty.id), &name);
        let has_own_symbol = variable.name.is_some() && storage.owner.is_none();
        if has_own_symbol || storage.linkage == Linkage::External {
            self.symbols
                .claim(&name, Named { global, state: state_of(storage), span: variable.span })?;
        }
        self.symbols.variables.borrow_mut().insert(id, global);
        if storage.is_defined {
            self.symbols.pending.borrow_mut().push_back(Pending::Variable(id));
        }
        Ok(global)
    }

    pub fn define_variable(&self, id: VariableId) -> Result<()> {
        let (variable, storage) = self.static_variable(id)?;
        let ty = variable.ty.id;
        let contents = match &variable.constant {
            Some(value) => self.constant(ty, value, variable.span)?,
            None if variable.ty.space.number() == AddressSpace::Local.number() => {
                build::undef(self.types.local(ty))
            }
            None => self.zero(ty),
        };
        let mut global = self.variable(id)?;
        if contents.get_type() != self.types.memory(ty) {
            let declared = global;
            global = self.add_variable(variable, storage, contents.get_type(), "");
            self.symbols.supersede(declared, global);
            self.symbols.variables.borrow_mut().insert(id, global);
        }
        global.set_initializer(&contents);
        if let Some(debugging) = &self.debugging {
            debugging.describe_global(variable, global);
        }
        Ok(())
    }

    pub fn string(&self, id: StringId) -> Result<GlobalValue<'ctx>> {
        let ty = self.unit.strings[id].ty.id;
        let contents = self.constant(ty, &Value::String(id), Default::default())?;
        Ok(self.private_constant(".str", contents, self.unit.types.align(ty)))
    }

    /// Equal contents share one global.
    pub fn private_constant(
        &self,
        name: &str,
        contents: IrValue<'ctx>,
        align: Align,
    ) -> GlobalValue<'ctx> {
        let global = *self.symbols.constants.borrow_mut().entry(contents).or_insert_with(|| {
            let global = self.add_global(contents.get_type(), AddressSpace::Constant, name);
            global.set_initializer(&contents);
            global.set_constant(true);
            global.set_linkage(IrLinkage::Private);
            global.set_unnamed_addr(true);
            global
        });
        global.set_alignment(global.get_alignment().max(align.bytes()));
        global
    }

    pub fn alignment(&self, variable: &Variable) -> Align {
        variable.align.unwrap_or_else(|| self.unit.types.align(variable.ty.id))
    }

    pub(super) fn add_global(
        &self,
        ty: IrType<'ctx>,
        space: AddressSpace,
        name: &str,
    ) -> GlobalValue<'ctx> {
        self.module.add_global(ty, Some(u16::from(space.number()).into()), name)
    }

    fn add_variable(
        &self,
        variable: &Variable,
        storage: &StaticStorage,
        ty: IrType<'ctx>,
        name: &str,
    ) -> GlobalValue<'ctx> {
        let space = home_of(variable.ty);
        let global = self.add_global(ty, space, name);
        global.set_constant(
            variable.ty.is_read_only() && space.number() != AddressSpace::Local.number(),
        );
        global.set_alignment(self.alignment(variable).bytes());
        self.set_linkage(global, storage.linkage, &storage.symbol, state_of(storage));
        global
    }

    fn static_variable(&self, id: VariableId) -> Result<(&'a Variable, &'a StaticStorage)> {
        let variable = &self.unit.variables[id];
        let storage = variable.static_storage();
        Ok((variable, storage.ok_or_else(|| unexpected(variable.span, "static storage"))?))
    }

    fn variable_name(&self, variable: &Variable, storage: &StaticStorage) -> Cow<'a, str> {
        let names = &self.unit.names;
        match (storage.symbol.asm_label, variable.name, storage.owner) {
            (Some(label), ..) => names.name(label).into(),
            (None, None, _) => ".compoundliteral".into(),
            (None, Some(name), Some(owner)) if storage.is_defined => {
                format!("{}.{}", names.name(self.unit.functions[owner].name), names.name(name))
                    .into()
            }
            (None, Some(name), _) => names.name(name).into(),
        }
    }
}

fn state_of(storage: &StaticStorage) -> State {
    if storage.is_defined { State::Defined } else { State::Declared }
}

fn home_of(ty: QualType) -> AddressSpace {
    match ty.space {
        AddressSpace::Unnamed if ty.is_const() => AddressSpace::Constant,
        AddressSpace::Unnamed => AddressSpace::Global,
        space => space,
    }
}
