//! Lowers `ptr addrspace(7)` to a buffer resource, an offset and calls of the buffer intrinsics.
//!
//! Each value whose type holds a fat pointer gets a twin in which the pointer is the pair
//! `{ ptr addrspace(8), i32 }`. Instructions are visited with definitions before uses, and each is
//! rebuilt on the twins. A pair is taken apart where it was put together, so it remains only where
//! a call or a `ret` needs one value.

mod atomics;
mod cache_policy;
mod calls;
mod function;
mod memory;
mod pieces;
mod pointers;
mod rewriter;
mod start;
mod transfers;
mod types;

use std::cell::RefCell;

use amdcc_builtins::Target;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Constant, Function, Layout, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::start::forbid_merging;
use self::start::{Piece, separate_at_start};
use self::types::FatTypes;
use crate::Finding;
use crate::analysis::{Alignment, KnownAlignment};
use crate::buffer_access::is_fat_pointer;
use crate::constant_expressions::expand_constants;
use crate::messages::FatPointerVariable;

/// What holds for the whole module.
struct Pass<'m> {
    types: FatTypes<'m>,
    layout: Layout<'m>,
    /// The alignment of the base of each fat pointer, by an instruction that uses it and the pointer.
    bases: FxHashMap<(Value<'m>, Value<'m>), Alignment>,
    pieces: RefCell<Vec<Piece<'m>>>,
}

/// `None` if the module has no fat pointer. After an error, the module is of no further use.
pub(crate) fn lower_fat_pointers(module: &Module, target: &Target) -> Option<Vec<Finding>> {
    let types = FatTypes::default();
    let variables = ir::variables(module)
        .filter(|it| types.holds(it.content_type()) || types.holds(it.value().ty()));
    let errors = Vec::from_iter(variables.map(|it| {
        Finding::new(it.value().position(), FatPointerVariable { name: it.value().name().into() })
    }));
    if !errors.is_empty() {
        return Some(errors);
    }
    expand_fat_constants(module, &types);
    let functions = Vec::from_iter(ir::functions(module).filter(|&it| types.occur_in(it)));
    if functions.is_empty() {
        return None;
    }

    let (bases, pieces) = (bases(module, &functions), RefCell::default());
    let pass = Pass { types, layout: Layout::of(module), bases, pieces };
    let (intrinsics, others): (Vec<_>, Vec<_>) =
        functions.into_iter().partition(|function| function.is_intrinsic());
    let findings = others.into_iter().flat_map(|it| pass.lower_function(it, target)).collect();
    intrinsics.into_iter().for_each(Function::erase);
    separate_at_start(module, pass.pieces.into_inner());
    Some(findings)
}

/// Leaves only null and undefined fat pointers among the constants.
fn expand_fat_constants<'m>(module: &'m Module, types: &FatTypes<'m>) {
    let instructions = || ir::functions(module).flat_map(Function::instructions);
    let mut search =
        FatConstants { types, seen: FxHashSet::default(), found: FxHashSet::default() };
    let users =
        instructions().filter(|it| it.operands().filter(|&it| search.visit(it)).count() > 0);
    expand_constants(users.collect(), &search.found);
}

struct FatConstants<'a, 'm> {
    types: &'a FatTypes<'m>,
    seen: FxHashSet<Value<'m>>,
    found: FxHashSet<Value<'m>>,
}

impl<'m> FatConstants<'_, 'm> {
    /// Whether `value` is an expression or an aggregate with a fat pointer anywhere in it.
    fn visit(&mut self, value: Value<'m>) -> bool {
        if !value.is_compound_constant() {
            return false;
        }
        if self.seen.insert(value) {
            let parts = match value.as_constant() {
                Some(Constant::Elements(members)) => members,
                _ => value.operands().collect(),
            };
            if parts.into_iter().filter(|&it| self.visit(it)).count() > 0 || self.types.touch(value)
            {
                self.found.insert(value);
            }
        }
        self.found.contains(&value)
    }
}

/// Asked before anything changes, while a variable still holds its fat pointer as one value.
fn bases<'m>(
    module: &'m Module,
    functions: &[Function<'m>],
) -> FxHashMap<(Value<'m>, Value<'m>), Alignment> {
    let mut known = KnownAlignment::new(module);
    let instructions = functions.iter().flat_map(|function| function.instructions());
    let accesses =
        instructions.filter(|it| it.accessed_pointer().is_some() || it.as_call().is_some());
    let uses = accesses.flat_map(|access| access.operands().map(move |pointer| (access, pointer)));
    uses.filter(|&(_, pointer)| is_fat_pointer(pointer))
        .map(|(access, pointer)| ((access, pointer), known.of(pointer, access)))
        .collect()
}
