//! Finds the LDS objects of each sanitized kernel, and the accesses that may reach them.

use amdcc_builtins::{Os, Target};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Call, Function, Layout, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{Access, accesses_of};
use super::calls::{self, Effect};
use super::kernels;
use super::object::{self, Key, Object};
use crate::Finding;
use crate::analysis::{CallGraph, PointerOrigins, naming_functions};
use crate::constant_expressions::expand_constants_using;
use crate::messages::{AllocatedLds, UncheckedLds};
use crate::spaces::{FLAT, LDS};

pub(super) struct Survey<'m> {
    pub layout: Layout<'m>,
    pub kernels: Vec<Kernel<'m>>,
    /// The kernels and all that they call.
    pub covered: Vec<Function<'m>>,
    /// What the other kernels call.
    pub shared: FxHashSet<Function<'m>>,
    /// Those of all the kernels, and each array in dynamic LDS.
    pub objects: Vec<Object<'m>>,
    pub accesses: Vec<LdsAccess<'m>>,
    /// Calls to code that is out of sight, each with an object whose address it may get.
    pub leaks: Vec<(Call<'m>, Object<'m>)>,
}

pub(super) struct Kernel<'m> {
    pub function: Function<'m>,
    pub reached: Vec<Function<'m>>,
    /// In the order of their kinds, with one for all of dynamic LDS.
    pub objects: Vec<Object<'m>>,
}

pub(super) struct LdsAccess<'m> {
    pub access: Access<'m>,
    pub function: Function<'m>,
    pub targets: Vec<Object<'m>>,
    pub may_be_null: bool,
    /// Whether it may reach what is no object of a sanitized kernel.
    pub may_be_other: bool,
    pub needs_check: bool,
}

impl<'m> Survey<'m> {
    /// Changes nothing but the form of the constants that are built on the objects.
    pub fn of(
        module: &'m Module,
        target: &Target,
        chosen: &[Function<'m>],
        findings: &mut Vec<Finding>,
    ) -> Survey<'m> {
        let graph = CallGraph::new(module);
        let reached_from = |roots: &[_]| graph.reached_from(roots.to_vec(), calls::is_visible);
        let others = ir::functions(module).filter(|it| it.is_kernel() && !chosen.contains(it));
        let (covered, shared) = (reached_from(chosen), reached_from(&others.collect::<Vec<_>>()));
        let mut survey = Survey {
            layout: Layout::of(module),
            kernels: (chosen.iter())
                .map(|&it| Kernel {
                    function: it,
                    reached: reached_from(&[it]),
                    objects: Vec::new(),
                })
                .collect(),
            shared: shared.into_iter().collect(),
            covered,
            objects: Vec::new(),
            accesses: Vec::new(),
            leaks: Vec::new(),
        };
        survey.find_objects(module, target, findings);
        expand_constants_using(survey.objects.iter().map(|object| object.value));
        survey.find_accesses(&graph);
        survey
    }

    fn find_objects(&mut self, module: &'m Module, target: &Target, findings: &mut Vec<Finding>) {
        let variables = ir::variables(module).filter(|&it| object::is_lds_variable(it));
        let variables: Vec<_> = variables.map(|it| (it, naming_functions(it.value()))).collect();
        // Only these have a dispatch packet.
        let knows_sizes = matches!(target.triple().os(), Os::AmdHsa | Os::Mesa3d);
        for kernel in &mut self.kernels {
            let is_reached = |namers: &[_]| namers.iter().any(|it| kernel.reached.contains(it));
            let own = variables.iter().filter(|(_, namers)| is_reached(namers));
            let own = own.map(|&(variable, _)| Object::variable(variable, self.layout));
            for object in own.chain(Object::arguments(kernel.function)) {
                if object.value.metadata("absolute_symbol").is_some() {
                    findings.push(Finding::new(None, AllocatedLds { object: object.name() }));
                } else if knows_sizes || object.static_size().is_some() {
                    kernel.objects.push(object);
                } else {
                    let reason = "only the HSA and Mesa triples tell a kernel its size";
                    let message = UncheckedLds { object: object.name(), reason };
                    findings.push(Finding::new(kernel.function.start().position(), message));
                }
            }
            self.objects.extend(&kernel.objects);
            kernel.objects.sort_by_key(|object| object.order());
            kernel.objects.dedup_by_key(|object| object.key());
        }
        let mut seen = FxHashSet::default();
        self.objects.retain(|object| seen.insert(object.value));
    }

    fn find_accesses(&mut self, graph: &CallGraph<'m>) {
        let objects: FxHashMap<_, _> = self.objects.iter().map(|&it| (it.value, it)).collect();
        let scope: Vec<_> = self.covered.iter().chain(&self.shared).copied().collect();
        let origins = PointerOrigins::new(graph, &scope, |value| objects.contains_key(&value));
        for function in self.covered.clone() {
            let owners = self.kernels.iter().filter(|kernel| kernel.reached.contains(&function));
            let present = owners.flat_map(|it| &it.objects).map(|it| it.key()).collect();
            let view = View { origins: &origins, objects: &objects, present };
            for instruction in function.instructions() {
                let accesses = accesses_of(instruction, self.layout).into_iter();
                self.accesses
                    .extend(accesses.filter_map(|it| view.trace(it, function, self.layout)));
                if let Some(call) = instruction.as_call().filter(|&it| self.is_unknown(it, graph)) {
                    self.leaks.extend(view.visible_to(call).into_iter().map(|it| (call, it)));
                }
            }
        }
    }

    fn is_unknown(&self, call: Call<'m>, graph: &CallGraph<'m>) -> bool {
        if call.callee().is_some() || call.is_inline_assembly() {
            return matches!(calls::effect(call, self.layout), Effect::Unknown);
        }
        let targets = graph.targets(call);
        targets.is_empty() || !targets.into_iter().all(calls::is_visible)
    }
}

/// The objects as one function sees them.
struct View<'a, 'm> {
    origins: &'a PointerOrigins<'a, 'm>,
    objects: &'a FxHashMap<Value<'m>, Object<'m>>,
    /// Those of the kernels that reach the function.
    present: FxHashSet<Key<'m>>,
}

impl<'m> View<'_, 'm> {
    fn trace(
        &self,
        access: Access<'m>,
        function: Function<'m>,
        layout: Layout<'m>,
    ) -> Option<LdsAccess<'m>> {
        access.space().filter(|space| [FLAT, LDS].contains(space))?;
        let origins = self.origins.of(access.pointer());
        let targets = self.objects_among(&origins.objects);
        let is_foreign = |origin| !self.objects.contains_key(origin);
        (!targets.is_empty()).then(|| LdsAccess {
            access,
            function,
            targets,
            may_be_null: origins.may_be_null,
            may_be_other: origins.may_be_other || origins.objects.iter().any(is_foreign),
            needs_check: access.span.is_some()
                && !kernels::is_exempt(function)
                && !access.is_provably_in_range(layout),
        })
    }

    fn visible_to(&self, call: Call<'m>) -> Vec<Object<'m>> {
        let pointers = call.arguments().filter(|it| it.is_pointer());
        let given = pointers.flat_map(|pointer| self.origins.of(pointer).objects);
        self.objects_among(&given.chain(self.origins.escaped().iter().copied()).collect::<Vec<_>>())
    }

    fn objects_among(&self, values: &[Value<'m>]) -> Vec<Object<'m>> {
        let mut seen = FxHashSet::default();
        let objects = values.iter().filter_map(|value| self.objects.get(value).copied());
        objects.filter(|it| self.present.contains(&it.key()) && seen.insert(it.key())).collect()
    }
}
