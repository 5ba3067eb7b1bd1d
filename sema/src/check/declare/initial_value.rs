//! What a variable starts as: its initializer, or a tentative definition (C17 6.9.2).

use amdcc_syntax::ast::{Initializer, StorageClass};

use super::Declared;
use super::variable::Start;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Conversion, ExprId, ExprKind, Node, Storage, Value, Variable, VariableId};
use crate::types::{AddressSpace, Length, Type};

impl Checker<'_> {
    pub(super) fn initialize_variable(
        &mut self,
        id: VariableId,
        declared: &Declared,
        start: Start,
    ) -> Checked<()> {
        let ty = self.unit.variables[id].ty;
        if let Start::Written(Initializer::List(list)) = start
            && list.entries.is_empty()
            && self.types().has_plain_nulls(ty.id)
            && self.types().is_variable_array(ty.id)
        {
            self.unit.variables[id].initializer = Some(self.add(ExprKind::Zero, ty.id, list.span));
            return Ok(());
        }
        self.check_initializable(id, declared)?;
        let value = match start {
            Start::Written(initializer) => {
                self.expect_block(id, initializer);
                self.initializer(ty.id, initializer)
            }
            Start::Checked(value) => Ok(value),
        };
        self.unit.variables[id].span = declared.name.span;
        self.mark_defined(id);
        match value.and_then(|value| self.set_initializer(id, value)) {
            // Later code may count on a constant's value and on an array's length, but on no more.
            Err(reported) if ty.is_read_only() || self.types().layout(ty.id).is_none() => {
                Err(reported)
            }
            outcome => {
                self.dropped += usize::from(outcome.is_err());
                Ok(())
            }
        }
    }

    fn check_initializable(&mut self, id: VariableId, declared: &Declared) -> Checked<()> {
        let Variable { ty, span: earlier, initializer, .. } = self.unit.variables[id];
        let is_atomic = self.types().is_atomic(ty.id);
        let what = if initializer.is_some() {
            return self.redefinition(declared.name, earlier);
        } else if ty.space.is_local() {
            "a variable in local memory"
        } else if declared.storage == Some(StorageClass::Extern) && !self.at_file_scope() {
            "an `extern` variable in a function"
        } else if self.types().is_variable_array(ty.id) {
            "a variable-length array"
        } else if is_atomic && self.dialect.is_opencl() && ty.space != AddressSpace::Global {
            "an atomic variable outside global memory"
        } else {
            return Ok(());
        };
        self.fail(declared.name.span, messages::CannotBeInitialized { what })
    }

    /// Gives an array of unknown length that of its initializer, and works out the constant.
    pub(in crate::check) fn set_initializer(
        &mut self,
        id: VariableId,
        value: ExprId,
    ) -> Checked<()> {
        let Variable { mut ty, ref storage, .. } = self.unit.variables[id];
        let is_static = matches!(storage, Storage::Static(_));
        if self.types().lacks_length(ty.id) {
            ty.id = self.type_of(value);
        }
        self.count_data(id, ty.id)?;
        if is_static {
            self.settle_queries(value);
        }
        let constant =
            (is_static || ty.is_read_only()).then(|| self.initial_value(value)).flatten();
        let lacks_constant = is_static && constant.is_none();
        let variable = &mut self.unit.variables[id];
        (variable.ty, variable.initializer, variable.constant) = (ty, Some(value), constant);
        if lacks_constant {
            return self.fail(
                self.span_of(self.first_non_constant(value)),
                messages::InitializerNotConstant,
            );
        }
        if is_static {
            return Ok(());
        }
        self.refuse_flexible_array_elements(value, "an automatic variable's flexible array member")
    }

    /// A sampler's constant is the integer that it is made from.
    fn initial_value(&self, value: ExprId) -> Option<Value> {
        match self.unit.exprs[value].kind {
            ExprKind::Convert(Conversion::IntegerToSampler, bits) => self.unit.evaluate(bits),
            _ => self.unit.evaluate(value),
        }
    }

    fn first_non_constant(&self, value: ExprId) -> ExprId {
        let mut culprit = None;
        if let ExprKind::Aggregate(_) | ExprKind::VectorParts(_) = self.unit.exprs[value].kind {
            self.unit.for_each_child(Node::Expr(value), |part| match part {
                Node::Expr(part) if culprit.is_none() && self.unit.evaluate(part).is_none() => {
                    culprit = Some(part)
                }
                _ => {}
            });
        }
        culprit.map_or(value, |part| self.first_non_constant(part))
    }

    pub(super) fn leave_uninitialized(
        &mut self,
        id: VariableId,
        declared: &Declared,
    ) -> Checked<()> {
        let (ty, span) = (self.unit.variables[id].ty, declared.name.span);
        if declared.storage == Some(StorageClass::Extern) {
            return Ok(());
        }
        if ty.space == AddressSpace::Constant
            && self.dialect.is_opencl()
            && self.unit.variables[id].initializer.is_none()
        {
            return self.fail(span, messages::ConstantNeedsInitializer);
        }
        let may_be_completed_later = self.at_file_scope() && !self.types().is_void(ty.id);
        if !may_be_completed_later && !self.types().is_variable_array(ty.id) {
            self.complete(ty.id, "a variable", span)?;
        }
        self.mark_defined(id);
        if ty.is_read_only() { self.count_data(id, ty.id) } else { Ok(()) }
    }

    fn mark_defined(&mut self, id: VariableId) {
        if let Storage::Static(storage) = &mut self.unit.variables[id].storage {
            storage.is_defined = true;
        }
    }

    pub(in crate::check) fn complete_tentative_definitions(&mut self) {
        let is_incomplete = |variable: &Variable| {
            variable
                .static_storage()
                .is_some_and(|storage| storage.is_defined && storage.owner.is_none())
                && variable.initializer.is_none()
                && self.types().layout(variable.ty.id).is_none()
        };
        let incomplete: Vec<_> = self
            .unit
            .variables
            .iter()
            .filter(|(_, variable)| is_incomplete(variable))
            .map(|(id, _)| id)
            .collect();
        for id in incomplete {
            let Variable { ty, span, name, .. } = self.unit.variables[id];
            let binding =
                name.and_then(|name| self.scopes.ordinary.find(name)).map(|entry| entry.meaning);
            if !matches!(binding, Some(Binding::Variable(bound)) if bound == id) {
                continue;
            }
            if let Some((element, Length::Unknown)) = self.types().array(ty.id) {
                self.report(span, messages::TentativeArray);
                self.unit.variables[id].ty.id =
                    self.unit.types.intern(Type::Array(element, Length::Fixed(1)));
            } else {
                let _ = self.complete(ty.id, "a variable", span);
            }
        }
    }
}
