//! The types of a function's parameters, as debug information has them.

use std::borrow::Cow;

use llvm_sys::core::LLVMValueAsMetadata;
use llvm_sys::debuginfo::*;

use super::{Function, Value};

/// DWARF's tags.
const ARRAY: u16 = 0x01;
const ENUMERATION: u16 = 0x04;
const POINTER: u16 = 0x0f;
const REFERENCE: u16 = 0x10;
const TYPEDEF: u16 = 0x16;
const BASE: u16 = 0x24;
const CONST: u16 = 0x26;
const VOLATILE: u16 = 0x35;
const RESTRICT: u16 = 0x37;
const ATOMIC: u16 = 0x47;

/// Places among the operands of a type's node, and of a function's.
const NAME: usize = 2;
const INNER_TYPE: usize = 5;
const PARAMETER_TYPES: usize = 5;
const FUNCTION_TYPE: usize = 4;

/// A bound on nesting, since IR may have a typedef of itself.
const DEEPEST: usize = 256;

/// The numbers that a parameter holds or points to.
#[derive(Clone, Debug)]
pub struct DeclaredType<'m> {
    /// Of a basic type, such as `unsigned int`.
    pub name: Cow<'m, str>,
    pub bits: u64,
}

impl<'m> Function<'m> {
    /// Looks through one pointer, and through typedefs, qualifiers, arrays and vectors.
    pub fn declared_type(self, parameter: usize) -> Option<DeclaredType<'m>> {
        let signature = operand(self.metadata("dbg")?, FUNCTION_TYPE)?;
        let types = operand(signature, PARAMETER_TYPES)?.node_operands();
        // The result's type comes first.
        let mut ty = (types.len() == self.parameters().count() + 1)
            .then(|| types.get(parameter + 1).copied())???;
        let mut is_pointee = false;
        for _ in 0..DEEPEST {
            // SAFETY: the verifier has checked that the node is a type.
            let (tag, bits) = unsafe {
                let node = LLVMValueAsMetadata(ty.0);
                (LLVMGetDINodeTag(node), LLVMDITypeGetSizeInBits(node))
            };
            match tag {
                BASE => return Some(DeclaredType { name: operand(ty, NAME)?.as_text()?, bits }),
                POINTER | REFERENCE if !is_pointee => is_pointee = true,
                ARRAY | ENUMERATION | TYPEDEF | CONST | VOLATILE | RESTRICT | ATOMIC => {}
                _ => return None,
            }
            ty = operand(ty, INNER_TYPE)?;
        }
        None
    }
}

fn operand(node: Value, index: usize) -> Option<Value> {
    *node.node_operands().get(index)?
}
