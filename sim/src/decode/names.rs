//! What messages call the things in a module.

use amdcc_llvm::ir;

pub(super) fn function(function: ir::Function) -> String {
    let name = function.name();
    demangled(name.strip_prefix("__clang_ocl_kern_imp_").unwrap_or(&name))
}

fn demangled(symbol: &str) -> String {
    // Without the prefix, a name such as `f` would be read as a type.
    let parsed = cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    parsed.and_then(|parsed| parsed.demangle().ok()).unwrap_or_else(|| symbol.to_owned())
}

pub(super) fn operation(instruction: ir::Value) -> String {
    if let Some(callee) = instruction.as_call().and_then(ir::Call::callee) {
        return format!("`{}`", function(callee));
    }
    let opcode = instruction.opcode().map(|opcode| format!("{opcode:?}")).unwrap_or_default();
    let ty = instruction.operand(0).unwrap_or(instruction).ty();
    format!("`{}` on `{ty}`", opcode.trim_start_matches("LLVM").to_lowercase())
}

/// A variable that is declared in a function is named `function.variable` in IR, or
/// `function()::variable` in C++.
pub(super) fn variable(variable: ir::Variable) -> String {
    let name = demangled(&variable.value().name());
    let is_own = |part: &&str| !part.is_empty() && !part.bytes().all(|it| it.is_ascii_digit());
    match name.rsplit(['.', ':']).find(is_own) {
        _ if name.starts_with(".str") => "a string".to_owned(),
        Some(own) => format!("`{own}`"),
        None => "a variable".to_owned(),
    }
}

/// LLVM adds suffixes such as `.addr` and `.i`.
pub(super) fn alloca(alloca: ir::Value) -> String {
    match alloca.name().split('.').next() {
        Some(own) if !own.is_empty() => format!("`{own}`"),
        _ => "a variable".to_owned(),
    }
}
