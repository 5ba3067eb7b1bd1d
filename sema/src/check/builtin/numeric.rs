//! Builtins that take numbers or vectors of any type. None of them promotes an integer.

use amdcc_builtins::{Domain, Lanewise, Reduction};
use amdcc_diagnostics::Span;

use super::Typed;
use crate::check::expr::Purpose;
use crate::check::{Checked, Checker, check_all};
use crate::tree::{ExprId, ExprKind};
use crate::types::{FloatKind, Type, TypeId};

impl Checker<'_> {
    pub(super) fn elementwise(&mut self, operation: Lanewise, values: &[ExprId]) -> Checked<Typed> {
        let values: Vec<_> = values.iter().map(|&value| self.computable(value)).collect();
        let ty = self.type_of(values[0]);
        if !self.is_in(operation.domain(), self.types().lane(ty)) {
            let expected = format!("{}, or a vector of them", describe(operation.domain()));
            return self.wrong_operand(values[0], &expected);
        }
        if operation == Lanewise::SwapBytes && self.types().vector(ty).is_some() {
            return self.wrong_operand(values[0], "an integer");
        }
        for &value in &values[1..] {
            if operation == Lanewise::Ldexp {
                self.check_exponent(value, ty)?;
            } else if !self.types().same(ty, self.type_of(value)) {
                return self.wrong_operand(value, &format!("{}, like the first", self.show(ty)));
            }
        }
        Ok((values, ty))
    }

    fn check_exponent(&mut self, exponent: ExprId, significand: TypeId) -> Checked<()> {
        let (types, ty) = (self.types(), self.type_of(exponent));
        let lanes = |ty| types.vector(ty).map(|vector| vector.lanes);
        if self.is_in(Domain::Integers, types.lane(ty)) && lanes(ty) == lanes(significand) {
            return Ok(());
        }
        self.wrong_operand(exponent, "an integer for each lane of the first")
    }

    pub(super) fn reduction(&mut self, reduction: Reduction, value: ExprId) -> Checked<Typed> {
        let domain = reduction.domain();
        match self.types().vector(self.type_of(value)) {
            Some(vector) if self.is_in(domain, vector.element) => Ok((vec![value], vector.element)),
            _ => self
                .wrong_operand(value, &format!("a vector with {} in each lane", describe(domain))),
        }
    }

    pub(super) fn bit_count(&mut self, values: &[ExprId]) -> Checked<Typed> {
        if self.types().integer(self.type_of(values[0])).is_none_or(|integer| integer.is_signed) {
            return self.wrong_operand(values[0], "an unsigned integer");
        }
        let mut arguments = vec![values[0]];
        if let Some(&for_zero) = values.get(1) {
            let promoted = self.promoted(for_zero);
            if !self.types().same(self.type_of(promoted), TypeId::INT) {
                return self.wrong_operand(for_zero, "an `int`");
            }
            arguments.push(promoted);
        }
        Ok((arguments, TypeId::INT))
    }

    pub(super) fn overflow(&mut self, values: &[ExprId]) -> Checked<Typed> {
        for &value in &values[..2] {
            if !self.types().is_integer(self.type_of(value)) {
                return self.wrong_operand(value, "an integer");
            }
        }
        let result = self.accessed_through(values[2])?;
        if result.is_read_only() || !self.types().is_integer(result.id) {
            return self.wrong_operand(values[2], "a pointer to an integer that can be written");
        }
        Ok((values.to_vec(), TypeId::BOOL))
    }

    /// The tree always has the mask as a second argument.
    pub(super) fn class_test(&mut self, mask: Option<u16>, values: &[ExprId]) -> Checked<Typed> {
        const ALL_CLASSES: u64 = 0x3ff;
        let (value, result) = match self.types().vector(self.type_of(values[0])) {
            Some(vector) if mask.is_none() && self.types().is_float(vector.element) => {
                (values[0], self.mask_type(vector))
            }
            _ => (self.float_operand(values[0])?, TypeId::INT),
        };
        let mask = match mask {
            Some(mask) => self.integer(mask.into(), TypeId::INT, self.span_of(value)),
            None => self.constant_up_to(values[1], ALL_CLASSES)?,
        };
        Ok((vec![value, mask], result))
    }

    /// A float, after any number of `int`s.
    pub(super) fn float_query(&mut self, values: &[ExprId]) -> Checked<Typed> {
        let arguments = values.iter().enumerate().map(|(index, &value)| {
            if index + 1 == values.len() {
                self.float_operand(value)
            } else {
                self.convert(value, TypeId::INT, Purpose::Argument(index))
            }
        });
        Ok((check_all(arguments)?, TypeId::INT))
    }

    pub(super) fn float_comparison(&mut self, left: ExprId, right: ExprId) -> Checked<Typed> {
        for value in [left, right] {
            if !self.types().is_arithmetic(self.type_of(value)) {
                return self.wrong_operand(value, describe(Domain::Floats));
            }
        }
        let (left, right) = self.usual_arithmetic_conversions(left, right);
        Ok((vec![self.float_operand(left)?, right], TypeId::INT))
    }

    pub(super) fn any_value(&mut self, like: ExprId, span: Span) -> Checked<ExprId> {
        let ty = self.type_of(like);
        if !self.types().is_arithmetic(self.types().lane(ty)) {
            return self.wrong_operand(like, "a number or a vector");
        }
        Ok(self.add(ExprKind::Zero, ty, span))
    }

    fn float_operand(&mut self, value: ExprId) -> Checked<ExprId> {
        if !self.types().is_float(self.type_of(value)) {
            return self.wrong_operand(value, describe(Domain::Floats));
        }
        Ok(value)
    }

    /// C's `__fp16` is only for storage.
    fn computable(&mut self, value: ExprId) -> ExprId {
        match self.types().float_kind(self.type_of(value)) {
            Some(FloatKind::Half) => self.promoted(value),
            _ => value,
        }
    }

    fn is_in(&self, domain: Domain, ty: TypeId) -> bool {
        let types = self.types();
        match *types.kind(ty) {
            Type::Float(_) => domain != Domain::Integers,
            Type::Int(_) if types.is_bool(ty) => false,
            Type::Int(kind) if domain == Domain::Signed => types.integer_of(kind).is_signed,
            Type::Int(_) => domain != Domain::Floats,
            _ => false,
        }
    }
}

fn describe(domain: Domain) -> &'static str {
    match domain {
        Domain::Integers => "an integer",
        Domain::Floats => "a floating-point number",
        Domain::Signed => "a signed integer or a floating-point number",
        Domain::Numbers => "an integer or a floating-point number",
    }
}
