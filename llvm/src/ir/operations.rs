//! More of what a [`Builder`] makes: members, choices and intrinsics, and the types for them.

use llvm_sys::core::*;

use super::builder::{UNNAMED, raw};
use super::{Builder, Call, IntegerPredicate, Opcode, Type, TypeKind, Value};

impl<'m> Builder<'m> {
    /// A lane of a vector, or a member of an array or a struct. One that `insertvalue` put there is
    /// given as it was.
    pub fn member(&self, mut whole: Value<'m>, index: u32) -> Value<'m> {
        if let TypeKind::Vector(..) = whole.ty().kind() {
            return self.extract_element(whole, whole.ty().integer(32).constant(index.into()));
        }
        while whole.opcode() == Some(Opcode::LLVMInsertValue)
            && let (Some(&[at]), Some(rest), Some(member)) =
                (whole.field_indices(), whole.operand(0), whole.operand(1))
        {
            if at == index {
                return member;
            }
            whole = rest;
        }
        // SAFETY: the operand is live.
        Value::new(unsafe { LLVMBuildExtractValue(self.0, whole.0, index, UNNAMED) })
    }

    /// A vector, an array or a struct of these members.
    pub fn assemble(
        &self,
        ty: Type<'m>,
        members: impl IntoIterator<Item = Value<'m>>,
    ) -> Value<'m> {
        let insert = |whole, (member, index)| self.insert_member(whole, member, index);
        members.into_iter().zip(0..).fold(ty.poison(), insert)
    }

    pub fn compare(&self, by: IntegerPredicate, left: Value<'m>, right: Value<'m>) -> Value<'m> {
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildICmp(self.0, by, left.0, right.0, UNNAMED) })
    }

    pub fn select(&self, condition: Value<'m>, then: Value<'m>, otherwise: Value<'m>) -> Value<'m> {
        if then == otherwise {
            return then;
        }
        // SAFETY: the operands are live.
        Value::new(unsafe { LLVMBuildSelect(self.0, condition.0, then.0, otherwise.0, UNNAMED) })
    }

    pub fn freeze(&self, value: Value<'m>) -> Value<'m> {
        // SAFETY: the operand is live.
        Value::new(unsafe { LLVMBuildFreeze(self.0, value.0, UNNAMED) })
    }

    /// Cuts an integer to the width of `to`, or widens it with the cast `extension`.
    pub fn resize(&self, value: Value<'m>, to: Type<'m>, extension: Opcode) -> Value<'m> {
        let is_wider = to.integer_bits() > value.ty().integer_bits();
        self.cast(if is_wider { extension } else { Opcode::LLVMTrunc }, value, to)
    }

    /// `overloads` are the types that complete the name. Panics if LLVM does not know it.
    pub fn intrinsic(
        &self,
        name: &str,
        overloads: &[Type<'m>],
        arguments: &[Value<'m>],
    ) -> Call<'m> {
        let mut overloads = Vec::from_iter(overloads.iter().map(|ty| ty.0));
        let (count, mut arguments) = (arguments.len() as u32, raw(arguments));
        // SAFETY: the builder is in a function of a module, and each count is its list's.
        let call = unsafe {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            assert_ne!(id, 0, "LLVM has no `{name}`");
            let module = LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInsertBlock(self.0)));
            let callee =
                LLVMGetIntrinsicDeclaration(module, id, overloads.as_mut_ptr(), overloads.len());
            let ty = LLVMGlobalGetValueType(callee);
            LLVMBuildCall2(self.0, ty, callee, arguments.as_mut_ptr(), count, UNNAMED)
        };
        Value::new(call).as_call().expect("a call is never folded")
    }
}

impl<'m> Type<'m> {
    /// The pointer type of that address space, in this type's context.
    pub fn pointer(self, space: u32) -> Type<'m> {
        // SAFETY: the context is live.
        Type::new(unsafe { LLVMPointerTypeInContext(self.context(), space) })
    }

    pub fn vector(self, lanes: u32) -> Type<'m> {
        assert!(lanes > 0);
        // SAFETY: the type is live.
        Type::new(unsafe { LLVMVectorType(self.0, lanes) })
    }

    pub fn array(self, length: u64) -> Type<'m> {
        // SAFETY: the type is live.
        Type::new(unsafe { LLVMArrayType2(self.0, length) })
    }

    /// A struct with no name, which is packed if this type is a packed struct.
    pub fn with_fields(self, fields: &[Type<'m>]) -> Type<'m> {
        let mut fields = Vec::from_iter(fields.iter().map(|ty| ty.0));
        // SAFETY: only a struct is asked whether it is packed, and the count is the list's.
        Type::new(unsafe {
            let is_struct = matches!(self.kind(), TypeKind::Struct(_));
            let packed = if is_struct { LLVMIsPackedStruct(self.0) } else { 0 };
            LLVMStructTypeInContext(
                self.context(),
                fields.as_mut_ptr(),
                fields.len() as u32,
                packed,
            )
        })
    }

    /// A constant struct, which is packed if this type is a packed struct.
    pub fn structure_of(self, fields: &[Value<'m>]) -> Value<'m> {
        assert!(fields.iter().all(|it| it.is_constant()));
        let ty = self.with_fields(&Vec::from_iter(fields.iter().map(|it| it.ty())));
        let count = fields.len() as u32;
        // SAFETY: the type was made from these fields.
        Value::new(unsafe { LLVMConstNamedStruct(ty.0, raw(fields).as_mut_ptr(), count) })
    }

    /// The constant with no bit set.
    pub fn zero(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMConstNull(self.0) })
    }
}

impl<'m> Value<'m> {
    /// The type that the indices of a `getelementptr` step through.
    pub fn indexed_type(self) -> Option<Type<'m>> {
        // SAFETY: the value is a `getelementptr`.
        (self.opcode()? == Opcode::LLVMGetElementPtr)
            .then(|| Type::new(unsafe { LLVMGetGEPSourceElementType(self.0) }))
    }
}
