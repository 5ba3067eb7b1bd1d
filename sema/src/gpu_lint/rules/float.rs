//! Floats that are converted by value on their way into and out of builtins that move bits.

use amdcc_builtins::library::{Expansion, Math};
use amdcc_builtins::{BufferOperation, Role};
use amdcc_diagnostics::{Fix, Message};

use crate::gpu_lint::messages;
use crate::gpu_lint::term::{Kind, TermId};
use crate::gpu_lint::trace::{Operation, Tracer};
use crate::tree::{Callee, Conversion, ExprId, ExprKind};
use crate::types::TypeId;

impl Tracer<'_> {
    /// A float that is converted as an argument, or on its way into a buffer of floats. One that
    /// was put in an integer variable is otherwise meant as a number.
    pub(super) fn check_data(&mut self, operation: &Operation) -> Option<()> {
        let holds_floats =
            self.element_type(operation).is_some_and(|it| self.unit.types.is_float(it));
        let data = operation.operands.iter().filter(|it| it.role == Some(Role::Data));
        let data = data.flat_map(|it| self.terms.parts(it.term).map(move |term| (it, term)));
        let mut converted = Vec::from_iter(data.filter_map(|(operand, term)| {
            let (conversion, float) = self.converted_float(term, holds_floats)?;
            let mut arguments = self.frames.iter().flat_map(|frame| &frame.arguments);
            let is_argument = conversion == operand.expr || arguments.any(|it| it.0 == conversion);
            (is_argument || holds_floats).then_some((conversion, float, operand.expr))
        }));
        converted.dedup_by_key(|it| it.0);
        let &(last, float, site) = converted.last()?;
        let edits =
            converted.iter().map(|&(conversion, float, _)| self.as_type(conversion, float, &[]));
        let fix = edits
            .collect::<Option<Vec<_>>>()
            .filter(|_| operation.buffer != Some(BufferOperation::Atomic));
        let fix = fix.and_then(|edits| {
            let span = edits.first()?.span.to(edits.last()?.span);
            Some(Fix { span, replacement: self.rewritten(span, &edits)? })
        });
        let help = match operation.buffer {
            Some(BufferOperation::Atomic) => {
                "use the builtin for floats, or a cast to convert it".to_owned()
            }
            _ => self.advice(float, self.type_of(last)),
        };
        let ty = self.unit.spell(float).to_string();
        self.warn_at(last, site, messages::FloatIn { ty }).help(help).fix = fix;
        Some(())
    }

    /// The implicit conversion that made `term` from a float, and that float's type.
    fn converted_float(&self, term: TermId, needs_bits: bool) -> Option<(ExprId, TypeId)> {
        let term = &self.terms[self.terms.unconverted(term)];
        let Kind::Truncate(float) = term.kind else { return None };
        let (float, ty) = (self.terms[float].expr, self.terms[float].ty);
        let is_zero =
            matches!(self.unit.exprs[float].kind, ExprKind::Float(it) if it.to_bits() == 0);
        // No float has 8 bits.
        let is_number = !needs_bits && (self.terms.size(term.ty) == 1 || self.is_rounded(float));
        (self.unit.is_implicit(term.expr) && !is_zero && !is_number).then_some((term.expr, ty))
    }

    fn is_rounded(&self, float: ExprId) -> bool {
        let ExprKind::Call(Callee::Function(id), _) = self.unit.exprs[float].kind else {
            return false;
        };
        matches!(
            self.unit.functions[id].library.and_then(|it| it.operation()),
            Some(Expansion::Math(
                Math::Ceil | Math::Floor | Math::Rint | Math::Round | Math::Trunc
            ))
        )
    }

    /// An integer variable that is multiplied or divided as a float is likely a count or a sum.
    fn is_scaled_variable(&self, conversion: ExprId) -> bool {
        let kind = |expr: ExprId| &self.unit.exprs[expr].kind;
        self.factor == Some(conversion)
            && matches!(*kind(conversion), ExprKind::Convert(_, operand)
                if matches!(kind(operand), ExprKind::Convert(Conversion::Load, _)))
    }

    /// `term`, or if it is a choice between a constant and something else, the latter.
    fn unmasked(&self, term: TermId) -> TermId {
        let term = self.terms.unconverted(term);
        let Kind::Select { then, otherwise, .. } = self.terms[term].kind else { return term };
        match [then, otherwise].map(|arm| self.terms.constant(arm)) {
            [None, Some(_)] => self.unmasked(then),
            [Some(_), None] => self.unmasked(otherwise),
            _ => term,
        }
    }

    pub(super) fn check_float_result(&mut self, from: TermId, conversion: ExprId) -> Option<()> {
        self.terms.bits(from)?;
        let (result, float) = (self.terms[self.unmasked(from)], self.type_of(conversion));
        let converted = match result.kind {
            Kind::Fetched(_, Some(element)) => self.unit.types.is_float(element).then_some(None)?,
            Kind::Fetched(_, None) if self.is_scaled_variable(conversion) => return None,
            Kind::Fetched(_, None) => (self.terms.size(result.ty) == 4).then_some(None)?,
            Kind::Broadcast(data) | Kind::Shuffled(data) => {
                match self.terms[self.terms.unconverted(data)].kind {
                    Kind::Bits(_) => None,
                    _ => Some(self.converted_float(data, false)?.0),
                }
            }
            _ => return None,
        };
        self.is_judged().then_some(())?;
        // A round trip is one mistake, and needs both its edits at once.
        let start = converted.map(|it| self.span_of(it));
        let inward = self
            .warnings
            .iter()
            .rposition(|it| it.code == messages::FloatIn::CODE && it.span == start);
        let inner = inward.and_then(|it| self.warnings[it].fix.clone());
        let integer = self.terms[from].ty;
        if let Some((inward, inner)) = inward.zip(inner)
            && let Some(both) = self.as_type(conversion, integer, &[inner])
        {
            self.warnings[inward].fix = Some(both);
            return Some(());
        }
        if inward.is_some() && self.terms.size(integer) != self.terms.size(float) {
            return None;
        }
        let (fix, help) = (self.as_type(conversion, integer, &[]), self.advice(integer, float));
        let (ty, call) = (self.unit.spell(float).to_string(), self.span_of(result.expr));
        let is_apart = call != self.span_of(conversion);
        let warning = self.warn_at(conversion, conversion, messages::FloatOut { ty }).help(help);
        warning.fix = fix;
        if is_apart {
            warning.note(call, "the builtin is called here");
        }
        Some(())
    }

    /// Makes an implicit conversion keep the bits, along with `edits` to its operand.
    fn as_type(&self, conversion: ExprId, from: TypeId, edits: &[Fix]) -> Option<Fix> {
        let span = self.program.sources.lifted_over_parentheses(self.span_of(conversion));
        let opening = self.reinterpreter(from, self.type_of(conversion))?;
        Some(Fix { span, replacement: format!("{opening}{})", self.rewritten(span, edits)?) })
    }

    fn advice(&self, from: TypeId, to: TypeId) -> String {
        match self.reinterpreter(from, to) {
            Some(opening) => {
                format!("`{opening}...)` keeps the bits; a cast says that the value is meant")
            }
            None => {
                "keep the bits in types of one size, or say with a cast that the value is meant"
                    .to_owned()
            }
        }
    }

    /// The text up to the operand of what gives one type's bits as another.
    fn reinterpreter(&self, from: TypeId, to: TypeId) -> Option<String> {
        let types = &self.unit.types;
        let name = self.unit.spell(types.canonical(to)).to_string();
        (self.terms.size(from) == self.terms.size(to)).then(|| {
            match self.unit.language.is_opencl() {
                true => format!("as_{}(", name.replace("unsigned ", "u")),
                false => format!("__builtin_bit_cast({name}, "),
            }
        })
    }
}
