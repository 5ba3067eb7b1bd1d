//! Which functions each call may enter, and which calls may enter each function.
//!
//! An indirect call may enter any function that has its address taken and fits its arguments.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Call, Constant, Function, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::naming_functions;

/// Valid until a call is added or removed.
#[derive(Default)]
pub(crate) struct CallGraph<'m> {
    address_taken: Vec<Function<'m>>,
    callees: FxHashMap<Function<'m>, Vec<Function<'m>>>,
    call_sites: FxHashMap<Function<'m>, Vec<Call<'m>>>,
}

impl<'m> CallGraph<'m> {
    pub(crate) fn new(module: &'m Module) -> CallGraph<'m> {
        let address_taken = ir::functions(module).filter(|&it| has_address_taken(it)).collect();
        let mut graph = CallGraph { address_taken, ..CallGraph::default() };
        for caller in ir::functions(module) {
            for call in caller.instructions().filter_map(Value::as_call) {
                for callee in graph.targets(call) {
                    graph.callees.entry(caller).or_default().push(callee);
                    graph.call_sites.entry(callee).or_default().push(call);
                }
            }
        }
        graph
    }

    /// Declarations included. Inline assembly has none.
    pub(crate) fn targets(&self, call: Call<'m>) -> Vec<Function<'m>> {
        match call.target().as_constant() {
            Some(Constant::Function(function)) => vec![function],
            _ if call.is_inline_assembly() => Vec::new(),
            _ => self.address_taken.iter().copied().filter(|&it| fits(call, it)).collect(),
        }
    }

    pub(crate) fn is_address_taken(&self, function: Function<'m>) -> bool {
        self.address_taken.contains(&function)
    }

    /// The calls in this module that may enter `function`.
    pub(crate) fn call_sites(&self, function: Function<'m>) -> &[Call<'m>] {
        self.call_sites.get(&function).map_or(&[], Vec::as_slice)
    }

    /// `roots` and what they call, at any depth, as far as `is_followed` holds.
    pub(crate) fn reached_from(
        &self,
        roots: impl IntoIterator<Item = Function<'m>>,
        is_followed: impl Fn(Function<'m>) -> bool,
    ) -> Vec<Function<'m>> {
        closure(roots, |function| {
            self.callees.get(&function).into_iter().flatten().copied().filter(|&it| is_followed(it))
        })
    }

    /// The functions that use a global, and what calls them.
    pub(crate) fn reaching_uses(&self, global: Value<'m>) -> Vec<Function<'m>> {
        self.reaching(naming_functions(global))
    }

    /// `leaves` and what calls them, at any depth.
    pub(crate) fn reaching(
        &self,
        leaves: impl IntoIterator<Item = Function<'m>>,
    ) -> Vec<Function<'m>> {
        closure(leaves, |function| {
            self.call_sites(function).iter().filter_map(|call| call.value().function())
        })
    }
}

fn has_address_taken(function: Function) -> bool {
    !function.is_kernel() && function.value().live_users().count() > direct_uses(function)
}

/// A call that also passes the function is a user twice.
fn direct_uses(function: Function) -> usize {
    function.calls().map(Call::value).collect::<FxHashSet<_>>().len()
}

fn fits(call: Call, function: Function) -> bool {
    let fixed = call.arguments().take(call.fixed_argument_count().unwrap_or(usize::MAX));
    fixed.map(Value::ty).eq(function.parameters().map(Value::ty))
}

/// Each function once, breadth first.
fn closure<'m, Next: Iterator<Item = Function<'m>>>(
    start: impl IntoIterator<Item = Function<'m>>,
    next: impl Fn(Function<'m>) -> Next,
) -> Vec<Function<'m>> {
    let mut seen = FxHashSet::default();
    let mut found: Vec<_> = start.into_iter().filter(|&it| seen.insert(it)).collect();
    let mut done = 0;
    while let Some(&function) = found.get(done) {
        found.extend(next(function).filter(|&it| seen.insert(it)));
        done += 1;
    }
    found
}
