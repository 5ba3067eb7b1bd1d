//! Arithmetic, casts and comparisons of fat pointers.

use amdcc_llvm::ir::{Builder, Constant, IntegerPredicate::*, Opcode::*, Type, Value};

use super::rewriter::Rewriter;
use super::types::{WORDS, pair};
use crate::spaces::RESOURCE;

#[derive(Clone, Copy)]
pub(super) struct Parts<'m> {
    pub resource: Value<'m>,
    pub offset: Value<'m>,
}

impl<'m> Parts<'m> {
    pub(super) fn of(b: &Builder<'m>, pair: Value<'m>) -> Parts<'m> {
        Parts { resource: b.member(pair, 0), offset: b.member(pair, 1) }
    }

    pub(super) fn start_of(resource: Value<'m>) -> Parts<'m> {
        Parts { resource, offset: resource.ty().integer(32).zero() }
    }

    pub(super) fn pair(self, b: &Builder<'m>) -> Value<'m> {
        b.assemble(pair(self.offset.ty()), [self.resource, self.offset])
    }

    /// The offset wraps.
    pub(super) fn plus(self, b: &Builder<'m>, bytes: Value<'m>) -> Parts<'m> {
        let offset = match (self.offset.is_zero(), bytes.is_zero()) {
            (_, true) => self.offset,
            (true, _) => bytes,
            _ => b.binary(LLVMAdd, self.offset, bytes),
        };
        Parts { offset, ..self }
    }

    /// As an integer of any width. The offset is the low word, and the resource is above it.
    pub(super) fn bits(self, b: &Builder<'m>, ty: Type<'m>) -> Value<'m> {
        let offset = b.resize(self.offset, ty, LLVMZExt);
        if ty.integer_bits() <= Some(32) {
            return offset;
        }
        let resource = b.resize(self.resource_bits(b), ty, LLVMZExt);
        b.binary(LLVMOr, b.binary(LLVMShl, resource, ty.constant(32)), offset)
    }

    pub(super) fn from_bits(b: &Builder<'m>, bits: Value<'m>) -> Parts<'m> {
        let whole = bits.ty().integer(32 * WORDS);
        let bits = b.resize(bits, whole, LLVMZExt);
        let high =
            b.cast(LLVMTrunc, b.binary(LLVMLShr, bits, whole.constant(32)), whole.integer(128));
        let resource = b.cast(LLVMIntToPtr, high, whole.pointer(RESOURCE));
        Parts { resource, offset: b.cast(LLVMTrunc, bits, whole.integer(32)) }
    }

    /// A 64-bit integer whose low 48 bits are those of the address.
    pub(super) fn address(self, b: &Builder<'m>) -> Value<'m> {
        let long = self.offset.ty().integer(64);
        let base = b.cast(LLVMTrunc, self.resource_bits(b), long);
        b.binary(LLVMAdd, base, b.cast(LLVMZExt, self.offset, long))
    }

    fn resource_bits(self, b: &Builder<'m>) -> Value<'m> {
        b.cast(LLVMPtrToInt, self.resource, self.offset.ty().integer(128))
    }
}

impl<'m> Rewriter<'_, 'm> {
    /// `getelementptr`
    pub(super) fn offset_pointers(&self) -> Result<Value<'m>, String> {
        let b = &self.b;
        let offset = self.pass.layout.offsets_of(self.old).ok_or("a vector of field numbers")?;
        Ok(self.each_lane(|lane| {
            let step = |parts: Parts<'m>, &(index, scale): &(Value<'m>, u64)| {
                let index = b.resize(self.lane_of(index, lane), parts.offset.ty(), LLVMSExt);
                let scaled = || b.binary(LLVMMul, index, self.word(scale as u32));
                parts.plus(b, if scale == 1 { index } else { scaled() })
            };
            let moved = offset.scaled.iter().fold(self.parts(0, lane), step);
            moved.plus(b, self.word(offset.constant as u32)).pair(b)
        }))
    }

    /// `addrspacecast`
    pub(super) fn cast_pointers(&self) -> Result<Value<'m>, String> {
        let (source, ty) = (self.operand(0), self.pass.types.in_registers(self.old.ty()));
        match source.as_constant() {
            Some(Constant::Undefined) => Ok(ty.poison()),
            Some(Constant::Zero) if ty != self.old.ty() => Ok(ty.zero()),
            _ if source.ty().lane_type().address_space() == Some(RESOURCE) => {
                Ok(self.each_lane(|lane| Parts::start_of(self.lane(0, lane)).pair(&self.b)))
            }
            _ => Err(format!("a cast from `{}` to `{}`", source.ty(), self.old.ty())),
        }
    }

    /// Equal pointers have equal resources too, so one to the start of a buffer is not null.
    /// An order exists only within a buffer.
    pub(super) fn compare(&self, lane: u32) -> Value<'m> {
        let (b, left, right) = (&self.b, self.parts(0, lane), self.parts(1, lane));
        let predicate = self.old.integer_predicate().expect("it is an `icmp`");
        let offsets = b.compare(predicate, left.offset, right.offset);
        let resources = || b.compare(predicate, left.resource_bits(b), right.resource_bits(b));
        match predicate {
            _ if left.resource == right.resource => offsets,
            LLVMIntEQ => b.binary(LLVMAnd, offsets, resources()),
            LLVMIntNE => b.binary(LLVMOr, offsets, resources()),
            _ => offsets,
        }
    }
}
