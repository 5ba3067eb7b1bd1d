//! Recognizes calls to the buffer intrinsics, and knows which argument is which.
//!
//! ```text
//! load      resource,                  [index,] offset, soffset, …
//! store     data, resource,            [index,] offset, soffset, …     (and most atomics)
//! cmpswap   data, expected, resource,  [index,] offset, soffset, …
//! load.lds  resource, lds, size,       [index,] offset, soffset, immediate offset, …
//! ```
//!
//! Only the `struct` forms have an index.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Call, Type, Value};

use crate::spaces::{FAT_POINTER, RESOURCE};

pub(crate) fn is_fat_pointer(value: Value) -> bool {
    value.ty().address_space() == Some(FAT_POINTER)
}

/// A resource or a fat pointer.
pub(crate) fn is_buffer_pointer(ty: Type) -> bool {
    matches!(ty.address_space(), Some(FAT_POINTER | RESOURCE))
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BufferAccess<'m> {
    pub(crate) call: Call<'m>,
    /// The resource's place among the arguments. It is a `ptr addrspace(8)`, or a `<4 x i32>` in
    /// the older intrinsics.
    pub(crate) resource_at: usize,
    pub(crate) offset_at: usize,
    pub(crate) kind: AccessKind,
    indexed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AccessKind {
    /// Gives the bytes as they are.
    Load,
    /// The same, but the optimizer may not merge, move or drop it.
    AtomicLoad,
    FormatLoad,
    LoadToLds,
    /// A store or an atomic update.
    Write,
}

/// Every load, store, atomic and load to LDS.
pub(crate) fn buffer_accesses<'m>(module: &'m Module) -> impl Iterator<Item = BufferAccess<'m>> {
    ir::functions(module).flat_map(|function| {
        let name = function.name();
        function.calls().map_while(move |call| BufferAccess::new(call, &name))
    })
}

impl<'m> BufferAccess<'m> {
    pub(crate) fn of(instruction: Value<'m>) -> Option<BufferAccess<'m>> {
        let call = instruction.as_call()?;
        BufferAccess::new(call, &call.callee()?.name())
    }

    fn new(call: Call<'m>, callee: &str) -> Option<BufferAccess<'m>> {
        let (form, rest) = callee.strip_prefix("llvm.amdgcn.")?.split_once('.')?;
        let indexed = match form {
            "raw" => false,
            "struct" => true,
            _ => return None,
        };
        let rest = rest.strip_prefix("ptr.").unwrap_or(rest);
        let families = ["buffer.", "tbuffer.", "atomic.buffer."];
        let operation = families.iter().find_map(|family| rest.strip_prefix(family))?;
        let resource_at = match operation.split('.').next()? {
            "load" => 0,
            "atomic" if operation.starts_with("atomic.cmpswap") => 2,
            "store" | "atomic" => 1,
            _ => return None,
        };
        let kind = match operation {
            _ if resource_at != 0 => AccessKind::Write,
            "load.lds" => AccessKind::LoadToLds,
            _ if rest.starts_with("atomic.") => AccessKind::AtomicLoad,
            _ if rest.starts_with("tbuffer.") || operation.starts_with("load.format") => {
                AccessKind::FormatLoad
            }
            _ => AccessKind::Load,
        };
        let to_lds = kind == AccessKind::LoadToLds;
        let offset_at = resource_at + if to_lds { 3 } else { 1 } + usize::from(indexed);
        // The verifier lets through a made-up `llvm.` name, with any arguments.
        let access = BufferAccess { call, resource_at, offset_at, kind, indexed };
        call.callee()?.is_intrinsic().then_some(access)
    }

    pub(crate) fn resource(self) -> Value<'m> {
        self.argument(self.resource_at)
    }

    pub(crate) fn index(self) -> Option<Value<'m>> {
        self.indexed.then(|| self.argument(self.offset_at - 1))
    }

    pub(crate) fn offset(self) -> Value<'m> {
        self.argument(self.offset_at)
    }

    pub(crate) fn scalar_offset(self) -> Value<'m> {
        self.argument(self.offset_at + 1)
    }

    pub(crate) fn aux(self) -> Value<'m> {
        self.argument(self.call.arguments().count() - 1)
    }

    pub(crate) fn set_aux(self, aux: Value<'m>) {
        self.call.value().set_operand(self.call.arguments().count() - 1, aux);
    }

    /// The byte offsets that are added to the base.
    pub(crate) fn offsets(self) -> impl Iterator<Item = Value<'m>> {
        let count = if self.kind == AccessKind::LoadToLds { 3 } else { 2 };
        (self.offset_at..self.offset_at + count).map(move |at| self.argument(at))
    }

    fn argument(self, at: usize) -> Value<'m> {
        self.call.argument(at).expect("the verifier checks an intrinsic's signature")
    }
}
