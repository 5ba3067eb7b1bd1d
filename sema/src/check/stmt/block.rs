//! The body of a block literal, whose `return` statements may settle the type of its result.

use amdcc_diagnostics::Span;
use amdcc_syntax::ast;

use super::Body;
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
        let mut body = Body::new(
            self.unit.functions[function].name,
            Some(function),
            Ok(result.unwrap_or(TypeId::VOID)),
            self.body.as_ref().is_some_and(|outer| outer.is_kernel),
            Arity::Fixed,
            self.ordinary.depth(),
        );
        if result.is_none() {
            body.inference = Inference::Open;
        }
        self.run_body(body, block)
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
            Inference::Open => (body.result, body.inference) = (given, Inference::Settled),
            Inference::Settled => {
                let (earlier, this) = (body.result?, given?);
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
