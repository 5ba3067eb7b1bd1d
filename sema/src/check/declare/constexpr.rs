//! `constexpr` variables (C23 6.7.2).

use amdcc_syntax::ast::StorageClass;

use super::Declared;
use super::variable::Start;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Address, Conversion, ExprId, ExprKind, Value, VariableId};
use crate::types::{Cvr, QualType, Type};

impl Checker<'_> {
    /// The variable is `const`, and at file scope also `static`.
    pub(super) fn declare_constexpr(
        &mut self,
        declared: &mut Declared,
        start: Option<Start>,
    ) -> Checked<()> {
        let span = declared.name.span;
        if declared.storage == Some(StorageClass::Extern) {
            return self.fail(
                span,
                messages::StorageClassHere { word: "extern", what: "a `constexpr` variable" },
            );
        }
        if !self.may_be_constexpr(declared.ty) {
            return self.fail(span, messages::ConstexprType { ty: self.show(declared.ty) });
        }
        if start.is_none() {
            return self.fail(span, messages::ConstexprValue { need: "an initializer" });
        }
        declared.ty.cvr |= Cvr::CONST;
        if self.at_file_scope() {
            declared.storage.get_or_insert(StorageClass::Static);
        }
        Ok(())
    }

    fn may_be_constexpr(&self, ty: QualType) -> bool {
        let types = self.types();
        !ty.cvr.intersects(Cvr::VOLATILE | Cvr::RESTRICT)
            && !types.is_variably_modified(ty.id)
            && match *types.kind(types.innermost(ty.id)) {
                Type::Atomic(_) => false,
                Type::Record(id) => {
                    types.records[id].fields().iter().all(|field| self.may_be_constexpr(field.ty))
                }
                _ => true,
            }
    }

    pub(super) fn check_constexpr_value(&mut self, id: VariableId) -> Checked<()> {
        self.unit.variables[id].is_constexpr = true;
        self.unit.variables[id].initializer.map_or(Ok(()), |value| self.check_exact(value))
    }

    fn check_exact(&mut self, value: ExprId) -> Checked<()> {
        if let ExprKind::Aggregate(aggregate) = &self.unit.exprs[value].kind {
            return aggregate
                .parts
                .clone()
                .into_iter()
                .try_for_each(|(_, part)| self.check_exact(part));
        }
        let need = match self.unit.evaluate(value) {
            None => "a constant value",
            Some(Value::Address(address)) if address != Address::NULL => "a null pointer, if any",
            Some(stored) if self.was_changed(value, &stored) => {
                "a value that its type holds exactly"
            }
            Some(_) => return Ok(()),
        };
        self.fail(self.span_of(value), messages::ConstexprValue { need })
    }

    /// Whether an implicit conversion changed the value.
    fn was_changed(&self, value: ExprId, stored: &Value) -> bool {
        let ExprKind::Convert(Conversion::Numeric, written) = self.unit.exprs[value].kind else {
            return false;
        };
        self.unit.is_implicit(value)
            && match (self.unit.evaluate(written), stored) {
                (Some(Value::Int(before)), &Value::Int(after)) => before != after,
                (Some(Value::Float(before)), &Value::Float(after)) => {
                    before != after && !before.is_nan()
                }
                (Some(Value::Int(before)), &Value::Float(after)) => before != after as i128,
                (Some(Value::Float(_)), Value::Int(_)) => true,
                _ => false,
            }
    }
}
