//! Builtins that ask the compiler about an operand, or about the place of the call.

use amdcc_builtins::{Lowering, SourceFact, Special};
use amdcc_diagnostics::Span;

use super::object_size::unknown_size;
use crate::check::{Checked, Checker};
use crate::tree::{Base, Callee, ExprId, ExprKind, Node, Value};
use crate::types::{Cvr, QualType, RecordKind, Type, TypeId};

impl Checker<'_> {
    /// What does not fold here may still do so in the optimizer, unless the answer is needed now.
    pub(super) fn constant_p(&mut self, callee: Callee, value: ExprId, span: Span) -> ExprId {
        let is_constant = match self.unit.evaluate(value) {
            Some(Value::Address(address)) => {
                !matches!(address.base, Base::Variable(_) | Base::Function(_))
            }
            known => known.is_some(),
        };
        let may_fold_later = self.body.is_some()
            && self.types().is_arithmetic(self.type_of(value))
            && !self.unit.has_side_effects(value);
        if is_constant || !may_fold_later {
            return self.integer(is_constant.into(), TypeId::INT, span);
        }
        self.open_query(callee, &[value], TypeId::INT, span)
    }

    /// A question for the optimizer.
    pub(super) fn open_query(
        &mut self,
        callee: Callee,
        operands: &[ExprId],
        ty: TypeId,
        span: Span,
    ) -> ExprId {
        self.has_open_queries = true;
        self.add(ExprKind::Call(callee, operands.into()), ty, span)
    }

    /// Answers "unknown" to each question for the optimizer in `expr`, whose value is needed now.
    pub(in crate::check) fn settle_queries(&mut self, expr: ExprId) {
        if !self.has_open_queries {
            return;
        }
        let exprs = self.unit.descendants(Node::Expr(expr)).filter_map(Node::expr);
        let answers = exprs.filter_map(|query| Some((query, self.cautious_answer(query)?)));
        for (query, answer) in Vec::from_iter(answers) {
            self.unit.exprs[query].kind = ExprKind::Integer(answer);
        }
    }

    fn cautious_answer(&self, expr: ExprId) -> Option<u64> {
        let ExprKind::Call(Callee::Builtin(builtin), ref arguments) = self.unit.exprs[expr].kind
        else {
            return None;
        };
        match builtin.lowering() {
            Lowering::Special(Special::ConstantP) => Some(0),
            Lowering::Special(Special::ObjectSize(_)) => {
                self.unit.evaluate_integer(arguments[1]).map(unknown_size)
            }
            _ => None,
        }
    }

    /// The numbers are those of GCC's `typeclass.h`.
    pub(super) fn classify_type(&mut self, value: ExprId, span: Span) -> ExprId {
        let (types, ty) = (self.types(), self.type_of(value));
        let class: i64 = match types.kind(ty) {
            Type::Void => 0,
            _ if types.is_bool(ty) => 4,
            _ if types.is_bit_precise(ty) => 18,
            Type::Int(_) | Type::Enum(_) => 1,
            Type::Pointer(_) => 5,
            Type::Float(_) => 8,
            _ if types.is_complex(ty) => 9,
            Type::Record(id) if types.records[*id].kind == RecordKind::Union => 13,
            Type::Record(_) => 12,
            Type::Vector(_) => 19,
            _ => -1,
        };
        self.integer(class as u64, TypeId::INT, span)
    }

    /// Within a macro, the place is that of the outermost one's name.
    pub(super) fn source_fact(&mut self, fact: SourceFact, span: Span) -> Checked<ExprId> {
        let loc = match self.sources.is_from_macro(span.start) {
            true => self.sources.outermost_call(span).start,
            false => span.start,
        };
        let (path, line, column) =
            self.sources.position(loc).map_or(("", 0, 0), |it| (it.path, it.line, it.column));
        let text = match fact {
            SourceFact::Line => return Ok(self.integer(line.into(), TypeId::UINT, span)),
            SourceFact::Column => return Ok(self.integer(column.into(), TypeId::UINT, span)),
            SourceFact::Path => self.options.preprocessor.path_map.apply(path),
            SourceFact::FileName => path.rsplit('/').next().unwrap_or_default().into(),
            SourceFact::Function => {
                let name = self.function_name(span);
                return self.value_of(name);
            }
        };
        let element = QualType::from(TypeId::CHAR).with_cvr(Cvr::CONST);
        let text = self.string_place(element, text.bytes().map(u32::from).collect(), span);
        self.value_of(text)
    }
}
