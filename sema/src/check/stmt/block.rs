//! The body of a block literal, whose `return` statements may settle the type of its result.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::Heading;
use crate::check::{Checked, Checker, messages};
use crate::tree::{ExprId, FunctionId, StmtId};
use crate::types::{Arity, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) enum Inference {
    /// The type of the result is written.
    None,
    Open,
    Settled,
}

impl Checker<'_> {
    /// Gives the body and the type of its result.
    pub(in crate::check) fn block_body(
        &mut self,
        function: FunctionId,
        result: Option<TypeId>,
        block: &ast::Block,
    ) -> (StmtId, Checked<TypeId>) {
        let heading = Heading {
            name: self.unit.functions[function].name,
            function: Some(function),
            result: Ok(result.unwrap_or(TypeId::VOID)),
            arity: Arity::Fixed,
            is_kernel: self.body.as_ref().is_some_and(|outer| outer.heading.is_kernel),
        };
        let inference = if result.is_none() { Inference::Open } else { Inference::None };
        self.run_body(heading, inference, block)
    }

    pub(super) fn infer_result(
        &mut self,
        value: Checked<Option<ExprId>>,
        span: Span,
    ) -> Checked<()> {
        let given = value.map(|value| value.map_or(TypeId::VOID, |value| self.type_of(value)));
        let body = self.body();
        match body.inference {
            Inference::None => {}
            Inference::Open => (body.heading.result, body.inference) = (given, Inference::Settled),
            Inference::Settled => {
                let (earlier, this) = (body.heading.result?, given?);
                if !self.results_agree(earlier, this) {
                    let (this, earlier) = (self.show(this), self.show(earlier));
                    return self.fail(span, messages::BlockResultsDiffer { this, earlier });
                }
            }
        }
        Ok(())
    }

    /// An enumerator is an `int`, and goes with a variable of its enum all the same.
    fn results_agree(&self, a: TypeId, b: TypeId) -> bool {
        let types = self.types();
        let as_int = |ty| if let Type::Enum(_) = types.kind(ty) { TypeId::INT } else { ty };
        types.same(as_int(a), as_int(b))
    }
}
