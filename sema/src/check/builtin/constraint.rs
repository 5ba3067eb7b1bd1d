//! What a builtin's row asks of its arguments beyond their types.

use amdcc_builtins::{
    Builtin, Constant, Literal, Parameter, Prototype, Role, Spaces, Type, Typing, Values,
};
use amdcc_diagnostics::Reported;

use crate::check::{Checked, Checker, messages};
use crate::tree::{Callee, ExprId, ExprKind};
use crate::types::TypeId;

impl Checker<'_> {
    /// Folds an argument that becomes part of the instruction. `written` is it before its conversion.
    pub(super) fn immediate(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        constant: Constant,
        [written, converted]: [ExprId; 2],
    ) -> Checked<ExprId> {
        let (span, ty) = (self.span_of(written), self.type_of(converted));
        let is_string = self.types().is_pointer(ty);
        let has_form = is_string || constant.folds || self.unit.integer_constant(written).is_some();
        let folded = match self.unit.evaluate_integer(converted) {
            _ if !has_form => return Err(self.report_not_constant(builtin, parameter, written)),
            Some(value) if !is_string => self.integer(value as u64, ty, span),
            _ => converted,
        };
        if constant.always {
            self.check_constant(builtin, parameter, constant, folded)?;
        }
        Ok(folded)
    }

    /// Checks what matters only in a call that is compiled.
    pub(super) fn check_constraints(
        &mut self,
        builtin: Builtin,
        arguments: &[ExprId],
    ) -> Checked<()> {
        let Typing::Prototype(prototype) = builtin.typing() else { return Ok(()) };
        for (index, &argument) in arguments.iter().enumerate() {
            let parameter = prototype.parameter(index);
            if let Some(constant) = parameter.constant() {
                self.check_constant(builtin, parameter, constant, argument)?;
            }
            self.check_space(builtin, parameter, argument)?;
        }
        Ok(())
    }

    /// Whether `check_constraints` may have something to say.
    pub(super) fn strains_constraints(&self, call: ExprId) -> bool {
        let ExprKind::Call(Callee::Builtin(builtin), arguments) = &self.unit.exprs[call].kind
        else {
            return false;
        };
        let Typing::Prototype(prototype) = builtin.typing() else { return false };
        arguments.iter().enumerate().any(|(index, &argument)| {
            let parameter = prototype.parameter(index);
            let fits = |constant: Constant| {
                let allow = |value: Literal| {
                    self.takes(constant.must, value) && self.takes(constant.should, value)
                };
                self.known_argument(argument).is_some_and(|known| allow(known.literal()))
            };
            !parameter.constant().is_none_or(fits)
                || self.missed_spaces(parameter, argument).is_some()
        })
    }

    fn check_constant(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        constant: Constant,
        argument: ExprId,
    ) -> Checked<()> {
        let Some(known) = self.known_argument(argument) else {
            return Err(self.report_not_constant(builtin, parameter, argument));
        };
        let is_offset = parameter.role() == Some(Role::ImmediateOffset);
        let (name, parameter, span) = (builtin.name(), parameter.name(), self.span_of(argument));
        let (literal, value) = (known.literal(), known.literal().to_string());
        let is_sound = self.takes(constant.should, literal);
        if !self.takes(constant.must, literal) {
            let best = if is_sound { constant.must } else { constant.should };
            let allowed = self.target.ask(|it| best.describe(it.features()));
            let processor = self.target.name();
            let message =
                messages::ImmediateNotAllowed { name, parameter, value, allowed, processor };
            return self.fail(span, message);
        }
        if is_sound {
            return Ok(());
        }
        let allowed = self.target.ask(|it| constant.should.describe(it.features()));
        let warning = match constant.bits {
            Some(bits) => {
                self.report(span, messages::ImmediateTooWide { name, parameter, value, bits })
            }
            None => self
                .report(span, messages::ImmediateMeaningless { name, parameter, value, allowed }),
        };
        if is_offset {
            warning.help("add it to the other offset or to the addresses, which have room for it");
        } else if let (Some(bits), Literal::Integer(value)) = (constant.bits, literal) {
            let kept = Literal::Integer(value & ((1 << bits) - 1)).to_string();
            warning.help(format!("the hardware sees {kept}")).fix(span, kept);
        }
        Ok(())
    }

    fn takes(&self, values: Values, value: Literal) -> bool {
        self.target.ask(|target| values.contains(value, target.features()))
    }

    fn known_argument(&self, argument: ExprId) -> Option<Known> {
        match self.types().pointee(self.type_of(argument)) {
            Some(_) => self.unit.evaluate_string(argument).map(Known::String),
            None => self.unit.evaluate_integer(argument).map(|value| Known::Integer(value as i64)),
        }
    }

    fn report_not_constant(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        argument: ExprId,
    ) -> Reported {
        let (span, name) = (self.span_of(argument), builtin.name());
        let is_string = matches!(parameter.ty(), Type::Pointer(_));
        let parameter = parameter.name();
        match is_string {
            true => self.report(span, messages::NameNotConstant { name, parameter }).reported(),
            false => {
                self.report(span, messages::ImmediateNotConstant { name, parameter }).reported()
            }
        }
    }

    fn check_space(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        argument: ExprId,
    ) -> Checked<()> {
        let Some(spaces) = self.missed_spaces(parameter, argument) else { return Ok(()) };
        let message = messages::BuiltinPointerSpace {
            name: builtin.name(),
            parameter: parameter.name(),
            allowed: spaces,
            found: self.show_type_of(argument),
        };
        self.fail(self.span_of(argument), message)
    }

    /// The spaces that `parameter` allows, if `argument` points into none of them.
    fn missed_spaces(&self, parameter: &Parameter, argument: ExprId) -> Option<Spaces> {
        let space = self.types().pointee(self.type_of(argument))?.space;
        parameter.spaces().filter(|spaces| !spaces.contains(space.number()))
    }

    /// The type that the arguments of any type share: that of the first, if there are such.
    pub(super) fn shared_operand_type(
        &mut self,
        builtin: Builtin,
        prototype: Prototype,
        values: &[ExprId],
    ) -> Checked<Option<TypeId>> {
        let mut shared = None;
        for (parameter, &value) in prototype.parameters().iter().zip(values) {
            let (types, ty) = (self.types(), self.type_of(value));
            let size = |ty| types.layout(ty).map(|layout| layout.size);
            let are_alike = |a, b| {
                let is_standard = |ty| types.is_integer(ty) && !types.is_bit_precise(ty);
                types.same(a, b) || is_standard(a) && is_standard(b) && size(a) == size(b)
            };
            let expected = match shared {
                _ if !parameter.takes_any_type() => continue,
                None if !types.is_arithmetic(ty) => "an integer or a floating-point number".into(),
                Some(first) if !are_alike(first, ty) => self.show(first).to_string(),
                _ => {
                    shared.get_or_insert(ty);
                    continue;
                }
            };
            let (name, parameter, found) = (builtin.name(), parameter.name(), self.show(ty));
            let message = messages::BuiltinArgumentType { name, parameter, expected, found };
            return self.misuse(self.span_of(value), message, &[ty]);
        }
        Ok(shared)
    }
}

enum Known {
    Integer(i64),
    String(String),
}

impl Known {
    fn literal(&self) -> Literal<'_> {
        match self {
            Known::Integer(value) => Literal::Integer(*value),
            Known::String(text) => Literal::String(text),
        }
    }
}
