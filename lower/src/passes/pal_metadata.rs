//! Starts PAL's metadata as an empty map.
//!
//! LLVM 22 makes the map for the first kernel or shader, and crashes on an object that has none.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::Globals;

/// In MessagePack.
const EMPTY_MAP: [u8; 1] = [0x80];

pub(crate) fn start_pal_metadata(module: &Module) {
    let forms = ["amdgpu.pal.metadata", "amdgpu.pal.metadata.msgpack"];
    if forms.iter().all(|name| module.get_global_metadata_size(name) == 0) {
        Globals::of(module).add_metadata(c"amdgpu.pal.metadata.msgpack", &EMPTY_MAP);
    }
}
