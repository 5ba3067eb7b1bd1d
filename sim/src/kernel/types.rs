//! The numbers that a parameter holds or points to, from each place that may tell.

use amdcc_llvm::ir::{self, Opcode::*, TypeKind};
use rustc_hash::FxHashSet;

/// A scalar, or a vector. One of 3 elements takes the room of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub element: ElementType,
    pub len: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementType {
    Bool,
    /// With its bits. IR that does not give an integer's sign gives a signed one.
    Signed(u32),
    Unsigned(u32),
    Half,
    BFloat,
    Float,
    Double,
}

impl ValueType {
    /// Reads `uint`, `float4` or `float __attribute__((ext_vector_type(4)))`.
    pub fn parse(name: &str) -> Option<ValueType> {
        let name = name.trim_end_matches(')').replace(" __attribute__((ext_vector_type(", "");
        let scalar = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (scalar, len) = match name.strip_prefix("__bf16") {
            Some(len) => ("__bf16", len),
            None => (scalar, &name[scalar.len()..]),
        };
        let element = match scalar {
            "bool" | "_Bool" => ElementType::Bool,
            "char" => ElementType::Signed(8),
            "short" => ElementType::Signed(16),
            "int" => ElementType::Signed(32),
            "long" | "long long" => ElementType::Signed(64),
            "uchar" => ElementType::Unsigned(8),
            "ushort" => ElementType::Unsigned(16),
            "uint" => ElementType::Unsigned(32),
            "ulong" | "ulong long" => ElementType::Unsigned(64),
            "half" => ElementType::Half,
            "__bf16" => ElementType::BFloat,
            "float" => ElementType::Float,
            "double" => ElementType::Double,
            _ => return None,
        };
        Some(ValueType { element, len: if len.is_empty() { 1 } else { len.parse().ok()? } })
    }

    pub(super) fn of(ty: ir::Type) -> Option<ValueType> {
        let element = match ty.kind() {
            TypeKind::Vector(element, len) => {
                return Some(ValueType { len, ..ValueType::of(element)? });
            }
            TypeKind::Integer(1) => ElementType::Bool,
            TypeKind::Integer(bits @ (8 | 16 | 32 | 64 | 128)) => ElementType::Signed(bits),
            TypeKind::Half => ElementType::Half,
            TypeKind::BFloat => ElementType::BFloat,
            TypeKind::Float => ElementType::Float,
            TypeKind::Double => ElementType::Double,
            _ => return None,
        };
        Some(ValueType { element, len: 1 })
    }
}

impl ElementType {
    pub(super) fn declared_as(ty: ir::DeclaredType) -> Option<ElementType> {
        let bits = ty.bits.try_into().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64 | 128))?;
        Some(match &*ty.name {
            "bool" | "_Bool" => ElementType::Bool,
            "half" | "_Float16" | "__fp16" => ElementType::Half,
            "__bf16" => ElementType::BFloat,
            "float" => ElementType::Float,
            "double" => ElementType::Double,
            "char" | "signed char" | "short" | "int" | "long" | "long long" | "__int128" => {
                ElementType::Signed(bits)
            }
            name => name.starts_with("unsigned").then_some(ElementType::Unsigned(bits))?,
        })
    }
}

/// The one element type that is loaded and stored through `pointer`, if there is only one.
pub(super) fn accessed_type(pointer: ir::Value) -> Option<ValueType> {
    let (mut pointers, mut found) = (vec![pointer], Vec::new());
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        if !seen.insert(pointer) {
            continue;
        }
        for user in pointer.users() {
            match user.opcode()? {
                LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMPHI | LLVMSelect => pointers.push(user),
                LLVMLoad | LLVMAtomicRMW => found.push(ValueType::of(user.ty())?.element),
                // Without the optimizer, a pointer is kept in a variable.
                LLVMStore if user.operand(0) == Some(pointer) => {
                    let variable = user.operand(1)?;
                    pointers.extend(variable.users().filter(|it| it.opcode() == Some(LLVMLoad)));
                }
                LLVMStore => found.push(ValueType::of(user.operand(0)?.ty())?.element),
                LLVMCall => {
                    let call = user.as_call()?;
                    let parameters = call.callee().into_iter().flat_map(ir::Function::parameters);
                    let passed = call.arguments().zip(parameters).filter(|it| it.0 == pointer);
                    pointers.extend(passed.map(|(_, parameter)| parameter));
                }
                _ => {}
            }
        }
    }
    found.dedup();
    (found.len() == 1).then(|| ValueType { element: found[0], len: 1 })
}
