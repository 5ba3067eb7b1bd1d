//! Fits a module's calls to a library that another release of clang compiled.

use amdcc_builtins::library::{self, Symbol};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, Call, Function, Globals, Opcode, Type, Value};
use amdcc_llvm::library::symbols;
use rustc_hash::FxHashMap;

use crate::Finding;
use crate::messages::MismatchedLibraryCall;

/// Gives the declarations in `module` the symbols that `library` has for them.
pub(crate) fn respell(module: &Module, library: &Module) {
    let defined = Vec::from_iter(symbols(library).filter(|symbol| !symbol.is_declaration()));
    let names = defined.iter().filter_map(|symbol| symbol.get_name().to_str().ok());
    // Older releases wrote the generic address space, and numbered substitutions as now.
    let spellings = FxHashMap::from_iter(
        names.filter(|name| name.contains('P')).map(|name| (name.replace("PU3AS0", "P"), name)),
    );
    for declared in ir::functions(module).filter(|function| !function.is_defined()) {
        let ours = declared.name().into_owned();
        // Libclc has some functions for generic pointers alone. A user's overloads may differ.
        let is_standard = || library::function(Symbol::parse(&ours).name).is_some();
        let generic = || spellings.get(&ours.replace("PU3AS5", "P")).filter(|_| is_standard());
        let theirs = spellings.get(&ours).or_else(generic).filter(|&&theirs| theirs != ours);
        match theirs.map(|name| (name, Globals::of(module).function(name))) {
            Some((_, Some(twin))) => declared.value().replace_uses_with(twin.value()),
            Some((name, None)) => declared.value().set_name(name),
            None => {}
        }
    }
}

/// Casts the pointers that the functions `added` have in another address space than their calls
/// do, as happens to `event_t`. The optimizer would take any other difference for unreachable code.
pub(crate) fn fit(module: &Module, added: &[String]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for function in added.iter().filter_map(|name| Globals::of(module).function(name)) {
        let calls = function.calls().filter(|call| call.fixed_argument_count().is_none());
        for call in Vec::from_iter(calls) {
            let pairs = Vec::from_iter(type_pairs(call, function));
            let converts = |(own, other): &(Type, Type)| {
                own == other || own.address_space().and(other.address_space()).is_some()
            };
            if call.arguments().count() != function.parameters().count()
                || !pairs.iter().all(converts)
            {
                let name = Symbol::parse(&function.name()).name.to_owned();
                findings
                    .push(Finding::new(call.value().position(), MismatchedLibraryCall { name }));
            } else if pairs.iter().any(|(own, other)| own != other) {
                cast_pointers(call, function);
            }
        }
    }
    findings
}

/// The types of the call and of its callee, for each argument and for a result that is used.
fn type_pairs<'m>(
    call: Call<'m>,
    callee: Function<'m>,
) -> impl Iterator<Item = (Type<'m>, Type<'m>)> {
    let result = call.value().users().next().map(|_| (call.value().ty(), callee.result_type()));
    call.arguments().map(Value::ty).zip(callee.parameters().map(Value::ty)).chain(result)
}

fn cast_pointers<'m>(call: Call<'m>, callee: Function<'m>) {
    let (old, builder) = (call.value(), Builder::before(call.value()));
    let cast = |value, to| builder.cast(Opcode::LLVMAddrSpaceCast, value, to);
    let pairs = call.arguments().zip(callee.parameters());
    let arguments = Vec::from_iter(pairs.map(|(given, parameter)| cast(given, parameter.ty())));
    let new = builder.call_like(call, callee.result_type(), &arguments);
    if old.is_used() {
        old.replace_uses_with(cast(new, old.ty()));
    }
    old.erase();
}
