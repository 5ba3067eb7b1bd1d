//! Addresses, and the loads, stores and copies of whole objects.

use amdcc_llvm::build::GepFlags;
use amdcc_sema::types::{AddressSpace, Align, QualType, TypeId};
use inkwell::attributes::AttributeLoc;
use inkwell::values::{BasicValue, InstructionOpcode, InstructionValue, IntValue, PointerValue};

use super::Body;
use crate::builder::{Extension, built, set_alignment};
use crate::tbaa::Alias;
use crate::{IrType, IrValue};

#[derive(Clone, Copy, Debug)]
pub(super) struct Address<'ctx> {
    pub pointer: PointerValue<'ctx>,
    pub align: Align,
    pub is_volatile: bool,
    pub alias: Alias,
}

impl<'ctx> Address<'ctx> {
    pub fn new(pointer: PointerValue<'ctx>, align: Align) -> Self {
        Address { pointer, align, is_volatile: false, alias: Alias::Typed }
    }

    /// As an access to an object of type `ty`.
    pub fn qualified(self, ty: QualType) -> Self {
        Address { is_volatile: self.is_volatile || ty.is_volatile(), ..self }
    }
}

impl<'ctx> Body<'_, 'ctx> {
    /// Loads a scalar or a vector.
    pub(super) fn read(&self, address: Address<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        let stored = self.load_bits(address, self.types.memory(ty));
        self.tag(stored.as_instruction_value(), address, ty);
        if self.unit.types.is_bool(ty) && self.shared.options.optimizes() {
            self.promise_range(stored, 0, 2);
        }
        self.as_value(stored, self.types.value(ty))
    }

    /// Stores a scalar or a vector.
    pub(super) fn write(&self, address: Address<'ctx>, ty: TypeId, value: IrValue<'ctx>) {
        let address = self.writable(address);
        self.tag(Some(self.store_bits(address, self.as_stored(value, ty))), address, ty);
    }

    /// Writing constant memory is undefined, but clang accepts some ways to, and on gfx7 and gfx8
    /// LLVM has no instruction for it. A global pointer has the same bits.
    fn writable(&self, address: Address<'ctx>) -> Address<'ctx> {
        if address.pointer.get_type() != self.types.pointer(AddressSpace::Constant) {
            return address;
        }
        let global = self.types.pointer(AddressSpace::Global);
        let pointer =
            self.builder.cast(InstructionOpcode::AddrSpaceCast, address.pointer.into(), global);
        Address { pointer: pointer.into_pointer_value(), ..address }
    }

    /// A `bool` or a `_BitInt` is extended in memory, as the sign of `ty` says.
    pub(super) fn as_stored(&self, value: IrValue<'ctx>, ty: TypeId) -> IrValue<'ctx> {
        match self.stored_type(value.get_type()) {
            stored if stored == value.get_type() => value,
            stored => self.builder.resize(value, stored, self.extension(ty)),
        }
    }

    pub(super) fn stored_type(&self, ty: IrType<'ctx>) -> IrType<'ctx> {
        match ty {
            IrType::IntType(int) => {
                self.types.integer(int.get_bit_width().next_power_of_two().max(8).into()).into()
            }
            _ => ty,
        }
    }

    pub(super) fn as_value(&self, stored: IrValue<'ctx>, ty: IrType<'ctx>) -> IrValue<'ctx> {
        if stored.get_type() == ty {
            stored
        } else {
            self.builder.resize(stored, ty, Extension::Zero)
        }
    }

    /// A load that may overlap anything.
    pub(super) fn load_bits(&self, address: Address<'ctx>, ty: IrType<'ctx>) -> IrValue<'ctx> {
        let value = built(self.builder.at_end().build_load(ty, address.pointer, ""));
        describe_access(value.as_instruction_value(), address);
        value
    }

    pub(super) fn store_bits(
        &self,
        address: Address<'ctx>,
        value: IrValue<'ctx>,
    ) -> InstructionValue<'ctx> {
        let store = built(self.builder.at_end().build_store(address.pointer, value));
        describe_access(Some(store), address);
        store
    }

    fn tag(&self, access: Option<InstructionValue<'ctx>>, address: Address<'ctx>, ty: TypeId) {
        if let Some(tbaa) = &self.shared.tbaa {
            self.annotate(access, "tbaa", tbaa.tag(address.alias, ty));
        }
    }

    /// Says that a loaded integer is from `start` up to `end`, which may have wrapped to 0.
    pub(super) fn promise_range(&self, loaded: IrValue<'ctx>, start: u64, end: u64) {
        let ty = loaded.into_int_value().get_type();
        let bounds = [start, end].map(|bound| ty.const_int(bound, false).into());
        self.annotate(loaded.as_instruction_value(), "range", self.shared.node(bounds));
    }

    pub(super) fn offset_by(&self, address: Address<'ctx>, bytes: u64) -> Address<'ctx> {
        if bytes == 0 {
            return address;
        }
        let flags = GepFlags::INBOUNDS | GepFlags::NUW;
        let pointer =
            self.builder.gep(self.types.bytes(1), address.pointer, &[self.index(bytes)], flags);
        Address { pointer, align: address.align.at_offset(bytes), ..address }
    }

    /// The two objects are the same or apart (C17 6.5.16.1p3).
    pub(super) fn copy(&self, to: Address<'ctx>, from: Address<'ctx>, ty: TypeId) {
        let size = self.types.size(ty);
        if size == 0 {
            return;
        }
        self.transfer("llvm.memcpy", to, from, self.index(size));
        if let Some(tbaa) = &self.shared.tbaa
            && to.alias != Alias::Any
            && from.alias != Alias::Any
            && let Some(fields) = tbaa.copy_tag(ty)
        {
            self.annotate(self.builder.last_instruction(), "tbaa.struct", fields);
        }
    }

    /// `llvm.memcpy` or `llvm.memmove`.
    pub(super) fn transfer(
        &self,
        name: &str,
        to: Address<'ctx>,
        from: Address<'ctx>,
        size: IntValue<'ctx>,
    ) {
        let operands = [to.pointer.into(), from.pointer.into(), size.into()];
        self.block_operation(
            name,
            &operands.map(|it: IrValue| it.get_type()),
            operands,
            &[to, from],
        );
    }

    pub(super) fn fill(&self, to: Address<'ctx>, byte: IrValue<'ctx>, size: IntValue<'ctx>) {
        let overloads = [to.pointer.get_type().into(), size.get_type().into()];
        self.block_operation(
            "llvm.memset",
            &overloads,
            [to.pointer.into(), byte, size.into()],
            &[to],
        );
    }

    pub(super) fn block_operation(
        &self,
        name: &str,
        overloads: &[IrType<'ctx>],
        [first, second, size]: [IrValue<'ctx>; 3],
        addresses: &[Address<'ctx>],
    ) {
        let is_volatile = self.flag(addresses.iter().any(|address| address.is_volatile));
        let call = self.intrinsic_call(name, overloads, &[first, second, size, is_volatile]);
        for (position, address) in (0..).zip(addresses) {
            call.set_alignment_attribute(AttributeLoc::Param(position), address.align.bytes());
        }
    }
}

fn describe_access(access: Option<InstructionValue>, address: Address) {
    set_alignment(access, address.align);
    if let Some(access) = access.filter(|_| address.is_volatile) {
        access.set_volatile(true).expect("it is a load or a store");
    }
}
