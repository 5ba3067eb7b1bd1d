//! Constants as instructions, which the C API has no call for.

use super::Builder;
use super::memory::flags_of;
use crate::ir::{Constant, Opcode, Value};

impl<'m> Builder<'m> {
    /// Instructions that compute a constant expression or aggregate from its own operands, which
    /// stay constants. The last gives the value.
    pub fn unfold(&self, constant: Value<'m>) -> Vec<Value<'m>> {
        // An operand that is no constant keeps LLVM from folding what is built.
        let with_first = |first: Value<'m>, build: &dyn Fn(Value<'m>) -> Vec<Value<'m>>| {
            let stand_in = self.freeze(first);
            let instructions = build(stand_in);
            stand_in.replace_uses_with(first);
            stand_in.erase();
            instructions
        };
        match (constant.as_constant(), constant.operand(0)) {
            (Some(Constant::Elements(members)), _) => {
                with_first(constant.ty().poison(), &|empty| {
                    let insert = |whole: &mut Value<'m>, (&member, index)| {
                        *whole = self.insert_member(*whole, member, index);
                        Some(*whole)
                    };
                    members.iter().zip(0..).scan(empty, insert).collect()
                })
            }
            (Some(Constant::Expression), Some(first)) => {
                with_first(first, &|first| vec![self.operation(constant, first)])
            }
            _ => panic!("only an expression or an aggregate has operands"),
        }
    }

    /// What `expression` does, to another first operand. A shuffle of constants is always folded.
    fn operation(&self, expression: Value<'m>, first: Value<'m>) -> Value<'m> {
        let others: Vec<_> = expression.operands().skip(1).collect();
        match (expression.opcode().expect("it is an expression"), &others[..]) {
            (Opcode::LLVMGetElementPtr, indices) => {
                let element = expression.indexed_type().expect("it is a `getelementptr`");
                self.flagged_gep(element, first, indices, flags_of(expression))
            }
            (Opcode::LLVMExtractElement, &[index]) => self.extract_element(first, index),
            (Opcode::LLVMInsertElement, &[lane, index]) => self.insert_element(first, lane, index),
            (binary, &[second]) => self.binary(binary, first, second),
            (cast, _) => self.cast(cast, first, expression.ty()),
        }
    }
}
