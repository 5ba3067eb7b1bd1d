//! Internal to amdcc: turns the typed tree into LLVM IR.
