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
use amdcc_llvm::ir::{self, Call, Value};

/// The address spaces of `ptr addrspace(7)` and `ptr addrspace(8)`.
pub(crate) const FAT_POINTER: u32 = 7;
pub(crate) const RESOURCE: u32 = 8;

pub(crate) fn is_fat_pointer(value: Value) -> bool {
    value.ty().address_space() == Some(FAT_POINTER)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BufferAccess<'m> {
    pub(crate) call: Call<'m>,
    /// The resource's place among the arguments. It is a `ptr addrspace(8)`, or a `<4 x i32>` in
    /// the older intrinsics.
    pub(crate) resource_at: usize,
    pub(crate) offset_at: usize,
    indexed: bool,
    to_lds: bool,
}

/// Every load, store, atomic and load to LDS.
pub(crate) fn buffer_accesses<'m>(module: &'m Module) -> impl Iterator<Item = BufferAccess<'m>> {
    ir::functions(module).flat_map(|function| {
        let name = function.name();
        function.calls().map_while(move |call| BufferAccess::new(call, &name))
    })
}

impl<'m> BufferAccess<'m> {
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
        let to_lds = operation == "load.lds";
        let offset_at = resource_at + if to_lds { 3 } else { 1 } + usize::from(indexed);
        // The verifier lets through a made-up `llvm.` name, with any arguments.
        let access = BufferAccess { call, resource_at, offset_at, indexed, to_lds };
        call.callee()?.is_intrinsic().then_some(access)
    }

    pub(crate) fn resource(self) -> Value<'m> {
        self.argument(self.resource_at)
    }

    pub(crate) fn index(self) -> Option<Value<'m>> {
        self.indexed.then(|| self.argument(self.offset_at - 1))
    }

    /// The byte offsets that are added to the base.
    pub(crate) fn offsets(self) -> impl Iterator<Item = Value<'m>> {
        let count = if self.to_lds { 3 } else { 2 };
        (self.offset_at..self.offset_at + count).map(move |at| self.argument(at))
    }

    fn argument(self, at: usize) -> Value<'m> {
        self.call.argument(at).expect("the verifier checks an intrinsic's signature")
    }
}
