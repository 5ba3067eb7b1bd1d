//! Variables: storage, linkage (C17 6.2.2), initializers and tentative definitions (6.9.2).

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, Name, StorageClass};

use super::Declared;
use super::placement::Duration;
use super::specifiers::Specified;
use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{
    Conversion, ExprId, ExprKind, Linkage, Node, StaticStorage, StmtId, StmtKind, Storage,
    SymbolAttributes, Value, Variable, VariableId,
};
use crate::types::{AddressSpace, Length, QualType, Type};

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
        let duration = self.duration(&declared)?;
        declared.ty.space = self.variable_space(&declared, duration)?;
        self.check_half(self.types().innermost(declared.ty.id), "a `half` variable", name.span);

        let has_linkage = self.at_file_scope() || declared.storage == Some(StorageClass::Extern);
        let id = if has_linkage {
            self.linked_variable(&declared)?
        } else {
            self.block_variable(&declared, duration)?
        };
        let variable = &mut self.unit.variables[id];
        variable.align = variable.align.max(declared.attributes.align);
        self.bind(name, Ok(Binding::Variable(id)));
        match start {
            Some(start) => self.initialize_variable(id, &declared, start)?,
            None => self.leave_uninitialized(id, &declared)?,
        }
        if self.unit.variables[id].static_storage().is_none() {
            self.evaluate_implied(stmts);
            stmts.push(self.add_stmt(StmtKind::Declare(id), name.span));
        }
        Ok(())
    }

    /// `__auto_type name = value;`
    pub(super) fn inferred_variable(
        &mut self,
        specifiers: &ast::Specifiers,
        specified: &Specified,
        entry: &ast::InitDeclarator,
        name: Name,
        stmts: &mut Vec<StmtId>,
    ) -> Checked<()> {
        let (Some(ast::Initializer::Expr(value)), []) =
            (&entry.initializer, &entry.declarator.derivations[..])
        else {
            return self.fail(name.span, messages::NothingToInfer);
        };
        let value = self.value(*value)?;
        let (qualifiers, attributes) = self.derive(specified, &entry.declarator)?;
        let declared =
            self.declared(specifiers, name, qualifiers.with_type(self.type_of(value)), attributes);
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

    pub(in crate::check) fn add_variable(
        &mut self,
        name: Option<Symbol>,
        ty: QualType,
        span: Span,
        storage: Storage,
    ) -> VariableId {
        self.unit.variables.alloc(Variable {
            name,
            ty,
            span,
            storage,
            align: None,
            initializer: None,
            constant: None,
        })
    }

    /// The storage of a static variable that only this unit can name.
    pub(in crate::check) fn internal_storage(&self, symbol: SymbolAttributes) -> Storage {
        let owner = self.body.as_ref().and_then(|body| body.function);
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

    fn linked_variable(&mut self, declared: &Declared) -> Checked<VariableId> {
        let Declared { name, ty, .. } = *declared;
        let linkage = if declared.storage == Some(StorageClass::Static) {
            Linkage::Internal
        } else {
            Linkage::External
        };
        if let Some(Binding::Variable(id)) = self.earlier_with_linkage(name)? {
            return self.redeclare_variable(id, declared, linkage).map(|()| id);
        }
        match self.linked.get(&name.symbol) {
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
        self.linked.insert(name.symbol, Binding::Variable(id));
        Ok(id)
    }

    /// What `name` was declared as with linkage. It must not mean something else in this scope.
    pub(super) fn earlier_with_linkage(&mut self, name: Name) -> Checked<Option<Binding>> {
        let Some(here) = self.ordinary.find_in_innermost(name.symbol) else {
            return Ok(self.linked.get(&name.symbol).copied());
        };
        match (here.meaning, self.linked.get(&name.symbol).copied()) {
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
            Binding::Overloads(set) => self.unit.functions[self.overload_sets[set][0]].span,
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

    fn leave_uninitialized(&mut self, id: VariableId, declared: &Declared) -> Checked<()> {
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
        Ok(())
    }

    fn mark_defined(&mut self, id: VariableId) {
        if let Storage::Static(storage) = &mut self.unit.variables[id].storage {
            storage.is_defined = true;
        }
    }

    fn initialize_variable(
        &mut self,
        id: VariableId,
        declared: &Declared,
        start: Start,
    ) -> Checked<()> {
        self.check_initializable(id, declared)?;
        let ty = self.unit.variables[id].ty;
        let value = match start {
            Start::Written(initializer) => self.initializer(ty.id, initializer),
            Start::Checked(value) => Ok(value),
        };
        self.unit.variables[id].span = declared.name.span;
        self.mark_defined(id);
        match value.and_then(|value| self.set_initializer(id, value)) {
            // Later code may count on a constant's value and on an array's length, but on no more.
            Err(reported) if ty.is_read_only() || self.types().layout(ty.id).is_none() => {
                Err(reported)
            }
            _ => Ok(()),
        }
    }

    fn check_initializable(&mut self, id: VariableId, declared: &Declared) -> Checked<()> {
        let Variable { ty, span: earlier, initializer, .. } = self.unit.variables[id];
        let is_atomic = self.types().without_atomic(ty.id) != ty.id;
        let what = if initializer.is_some() {
            return self.redefinition(declared.name, earlier);
        } else if ty.space.number() == AddressSpace::Local.number() {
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
        if let Some((_, Length::Unknown)) = self.types().array(ty.id) {
            ty.id = self.type_of(value);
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
            let binding = name.and_then(|name| self.ordinary.find(name)).map(|entry| entry.meaning);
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

impl SymbolAttributes {
    /// Adds what a later declaration says.
    pub(super) fn merge(&mut self, later: &SymbolAttributes) {
        *self = SymbolAttributes {
            asm_label: later.asm_label.or(self.asm_label),
            section: later.section.or(self.section),
            visibility: later.visibility.or(self.visibility),
            is_weak: later.is_weak || self.is_weak,
            is_used: later.is_used || self.is_used,
        };
    }
}
