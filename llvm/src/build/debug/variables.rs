//! Variables, and where they live.

use std::ptr::{null, null_mut};

use inkwell::basic_block::BasicBlock;
use inkwell::module::Linkage;
use inkwell::values::{AsValueRef, GlobalValue, PointerValue};
use llvm_sys::core::LLVMGlobalSetMetadata;
use llvm_sys::debuginfo::*;

use super::{DebugBuilder, Declared, Node, Space, make, text};

impl<'ctx> DebugBuilder<'ctx> {
    /// `position` counts parameters from 1.
    pub fn local(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        position: Option<u32>,
    ) -> Node<'ctx> {
        let (name, length, kept) = (text(at.name), at.name.len(), self.is_optimized.into());
        match position {
            Some(position) => make! { self.raw, LLVMDIBuilderCreateParameterVariable(
                at.scope.0, name, length, position, at.file.0, at.line, ty.0, kept, 0
            ) },
            None => make! { self.raw, LLVMDIBuilderCreateAutoVariable(
                at.scope.0, name, length, at.file.0, at.line, ty.0, kept, 0, 0
            ) },
        }
    }

    /// Says at the end of `block` that `variable` lives in `slot`.
    pub fn declare(
        &self,
        variable: Node<'ctx>,
        slot: PointerValue<'ctx>,
        location: Node<'ctx>,
        block: BasicBlock<'ctx>,
    ) {
        let (slot, block, place) =
            (slot.as_value_ref(), block.as_mut_ptr(), self.place_in(Space::Private));
        // SAFETY: all are live.
        unsafe {
            LLVMDIBuilderInsertDeclareRecordAtEnd(
                self.raw, slot, variable.0, place.0, location.0, block,
            )
        };
    }

    pub fn global(
        &self,
        at: Declared<'_, 'ctx>,
        ty: Node<'ctx>,
        global: GlobalValue<'ctx>,
        space: Space,
    ) {
        let is_local = global.get_linkage() == Linkage::Internal;
        let place = self.place_in(space);
        let entry: Node = make! { self.raw, LLVMDIBuilderCreateGlobalVariableExpression(
            at.scope.0, text(at.name), at.name.len(), null(), 0, at.file.0, at.line, ty.0,
            is_local.into(), place.0, null_mut(), 0
        ) };
        // SAFETY: both are live.
        unsafe {
            LLVMGlobalSetMetadata(global.as_value_ref(), self.context.get_kind_id("dbg"), entry.0)
        }
    }

    /// The expression that reads an address as one in `space`.
    fn place_in(&self, space: Space) -> Node<'ctx> {
        const CONSTU: u64 = 0x10;
        const SWAP: u64 = 0x16;
        const XDEREF: u64 = 0x18;
        let mut steps = [CONSTU, space as u64, SWAP, XDEREF];
        let count = if space == Space::Global { 0 } else { steps.len() };
        make! { self.raw, LLVMDIBuilderCreateExpression(steps.as_mut_ptr(), count) }
    }
}
