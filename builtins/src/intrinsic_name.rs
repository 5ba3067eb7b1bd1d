//! The names of LLVM's intrinsics for AMD GPUs, so that an `asm` label is checked without LLVM.

/// One a line, without `llvm.`, in LLVM's order. `.*` stands for the types of an overloaded one.
const NAMES: &str = include_str!("../tables/intrinsics.txt");

pub fn is_intrinsic(symbol: &str) -> bool {
    let Some(name) = symbol.strip_prefix("llvm.") else { return false };
    NAMES.lines().any(|known| match known.strip_suffix(".*") {
        Some(stem) => {
            name.strip_prefix(stem).is_some_and(|it| it.is_empty() || it.starts_with('.'))
        }
        None => known == name,
    })
}
