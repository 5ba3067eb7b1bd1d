//! Builtins that no prototype describes.

use amdcc_builtins::{Builtin, Special};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::Purpose;
use crate::check::predeclared::VA_LIST;
use crate::check::{Checked, Checker, check_all, messages};
use crate::tree::{Callee, Category, ExprId, ExprKind};
use crate::types::{Align, Arity, Cvr, QualType, Type, TypeId, Vector};

impl Checker<'_> {
    pub(super) fn special_builtin_call(
        &mut self,
        builtin: Builtin,
        special: Special,
        arguments: &[ast::ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let operands = check_all(arguments.iter().map(|&argument| self.expr(argument)))?;
        let (count, arity) = match special {
            Special::ConstantP | Special::VaEnd => (1, Arity::Fixed),
            Special::AssumeAligned => (operands.len().clamp(2, 3), Arity::Fixed),
            Special::VaStart | Special::VaCopy => (2, Arity::Fixed),
            Special::ShuffleVector => (3, Arity::Variadic),
        };
        let callee = Callee::Builtin(builtin);
        self.check_argument_count(callee, count, arity, &operands, span)?;
        let (arguments, result) = match special {
            Special::ShuffleVector => return self.shuffle(&operands, span),
            Special::ConstantP => return self.constant_p(callee, operands[0], span),
            Special::AssumeAligned => self.assume_aligned(&operands)?,
            Special::VaStart
                if !self.body.as_ref().is_some_and(|body| body.arity == Arity::Variadic) =>
            {
                return self.fail(span, messages::NotVariadic);
            }
            Special::VaStart | Special::VaEnd => (vec![self.va_list(operands[0])?], TypeId::VOID),
            Special::VaCopy => {
                (vec![self.va_list(operands[0])?, self.va_list(operands[1])?], TypeId::VOID)
            }
        };
        Ok(self.add(ExprKind::Call(callee, arguments.into()), result, span))
    }

    /// What does not fold here may still do so in the optimizer, unless the answer is needed now.
    fn constant_p(&mut self, callee: Callee, operand: ExprId, span: Span) -> Checked<ExprId> {
        let value = self.value_of(operand)?;
        let is_constant = self.unit.evaluate(value).is_some();
        let may_fold_later = self.body.is_some()
            && self.types().is_arithmetic(self.type_of(value))
            && !self.unit.has_side_effects(value);
        if is_constant || !may_fold_later {
            return Ok(self.integer(is_constant.into(), TypeId::INT, span));
        }
        Ok(self.add(ExprKind::Call(callee, Box::new([value])), TypeId::INT, span))
    }

    fn assume_aligned(&mut self, operands: &[ExprId]) -> Checked<(Vec<ExprId>, TypeId)> {
        let values = check_all(operands.iter().map(|&operand| self.value_of(operand)))?;
        let Some(pointee) = self.types().pointee(self.type_of(values[0])) else {
            return self.wrong_operand(values[0], "a pointer");
        };
        let bytes = self
            .unit
            .integer_constant(values[1])
            .and_then(|bytes| Align::new(bytes.try_into().ok()?));
        let Some(bytes) = bytes else {
            return self.wrong_operand(values[1], "a constant power of two");
        };
        let mut arguments = vec![
            values[0],
            self.integer(bytes.bytes().into(), TypeId::SIZE, self.span_of(values[1])),
        ];
        if let Some(&offset) = values.get(2) {
            arguments.push(self.convert(offset, TypeId::SIZE, Purpose::Argument(2))?);
        }
        Ok((
            arguments,
            self.unit.types.pointer_to(QualType { id: TypeId::VOID, cvr: Cvr::empty(), ..pointee }),
        ))
    }

    fn shuffle(&mut self, operands: &[ExprId], span: Span) -> Checked<ExprId> {
        let values = check_all(operands.iter().map(|&operand| self.value_of(operand)))?;
        let (first, second) = (values[0], values[1]);
        let Some(vector) = self.types().vector(self.type_of(first)) else {
            return self.wrong_operand(first, "a vector");
        };
        if !self.types().same(self.type_of(first), self.type_of(second)) {
            return self.wrong_operand(second, &self.show_type_of(first));
        }
        let picks =
            check_all(values[2..].iter().map(|&index| match self.unit.integer_constant(index) {
                Some(-1) => Ok(None),
                Some(lane) if (0..i128::from(2 * vector.lanes)).contains(&lane) => {
                    Ok(Some(lane as u32))
                }
                _ => self.wrong_operand(
                    index,
                    &format!("a constant from -1 to {}", 2 * vector.lanes - 1),
                ),
            }))?;
        let ty =
            self.unit.types.intern(Type::Vector(Vector { lanes: picks.len() as u32, ..vector }));
        Ok(self.add(ExprKind::Shuffle(first, second, picks.into()), ty, span))
    }

    pub(super) fn va_arg(
        &mut self,
        list: ast::ExprId,
        name: &ast::TypeName,
        span: Span,
    ) -> Checked<ExprId> {
        let (list, ty) =
            (self.expr(list).and_then(|list| self.va_list(list)), self.type_name(name));
        let (list, ty) = (list?, ty?.id);
        self.complete(ty, "`va_arg`", name.span)?;
        if self.types().array(ty).is_some() {
            return self.fail(name.span, messages::InvalidResult { ty: self.show(ty) });
        }
        Ok(self.add(ExprKind::VaArg(list), ty, span))
    }

    fn va_list(&mut self, operand: ExprId) -> Checked<ExprId> {
        let is_list = self
            .built_in_typedef(VA_LIST)
            .is_some_and(|list| self.types().same(list, self.type_of(operand)));
        if is_list && self.unit.exprs[operand].category == Category::Place {
            Ok(operand)
        } else {
            self.wrong_operand(operand, "a `va_list` variable")
        }
    }

    fn wrong_operand<T>(&mut self, operand: ExprId, expected: &str) -> Checked<T> {
        self.misuse(
            self.span_of(operand),
            messages::BuiltinOperand { expected: expected.to_owned() },
            &[self.type_of(operand)],
        )
    }
}
