//! Takes one function through the pass: its signature, its `phi`s and its other instructions.

use amdcc_builtins::Target;
use amdcc_llvm::ir::{Builder, Function, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Pass;
use super::rewriter::{Rewriter, Twins, member_at, with_member_at};
use super::types::leaves;
use crate::Finding;
use crate::messages::FatPointerUse;

/// One scalar of a `phi`, whose incoming values are added last.
struct PhiPart<'m> {
    old: Value<'m>,
    path: Vec<u32>,
    new: Value<'m>,
}

impl<'m> Pass<'m> {
    pub(super) fn lower_function(&self, old: Function<'m>, target: &Target) -> Vec<Finding> {
        let function = self.with_lowered_signature(old);
        let mut twins = Twins::new(&self.types);
        if let Some(first) = function.instructions().next() {
            for (old, new) in old.parameters().zip(function.parameters()) {
                if old.ty() != new.ty() {
                    twins.define(&Builder::before(first), old, new);
                }
            }
        }
        let findings = self.lower_body(function, twins, &with_own_modes(*target, function));
        if function != old {
            old.erase();
        }
        findings
    }

    fn with_lowered_signature(&self, mut function: Function<'m>) -> Function<'m> {
        let types = &self.types;
        let parameters =
            Vec::from_iter(function.parameters().map(|it| types.in_registers(it.ty())));
        if types.are_in_signature(function) {
            function =
                function.with_signature(types.in_registers(function.result_type()), &parameters);
        }
        let attribute = |index, name| function.parameter_type_attribute(index, name);
        for (index, name, ty) in types.new_attributes(parameters.len(), attribute) {
            function.set_parameter_type_attribute(index, name, ty);
        }
        function
    }

    fn lower_body(
        &self,
        function: Function<'m>,
        mut twins: Twins<'_, 'm>,
        target: &Target,
    ) -> Vec<Finding> {
        let (mut phis, mut findings, mut replaced) = (Vec::new(), Vec::new(), Vec::new());
        for old in definitions_first(function) {
            self.lower_type_attributes(old);
            if !self.types.touch(old) {
                continue;
            }
            replaced.push(old);
            if old.opcode() == Some(Opcode::LLVMPHI) {
                phis.extend(self.split_phi(old, &mut twins));
                continue;
            }
            let rewriter =
                Rewriter { pass: self, target, twins: &twins, old, b: Builder::before(old) };
            findings.extend(rewriter.remark());
            match rewriter.rewrite() {
                Ok(Some(new)) => twins.define(&Builder::before(old), old, new),
                Ok(None) => {}
                Err(what) => findings.push(Finding::about(old, FatPointerUse { what })),
            }
        }
        phis.iter().for_each(|phi| phi.connect(&twins));
        replaced.into_iter().for_each(Value::erase);
        remove_trivial_phis(phis.into_iter().map(|phi| phi.new).collect());
        remove_unused_pairs(function);
        findings
    }

    fn lower_type_attributes(&self, instruction: Value<'m>) {
        let Some(call) = instruction.as_call() else { return };
        let attribute = |index, name| call.argument_type_attribute(index, name);
        for (index, name, ty) in self.types.new_attributes(call.arguments().count(), attribute) {
            call.set_argument_type_attribute(index, name, ty);
        }
    }

    fn split_phi(&self, old: Value<'m>, twins: &mut Twins<'_, 'm>) -> Vec<PhiPart<'m>> {
        let ty = self.types.in_registers(old.ty());
        let part = |(path, leaf)| PhiPart { old, path, new: Builder::before(old).phi(leaf) };
        let parts = Vec::from_iter(leaves(ty).into_iter().map(part));
        let mut rest = old.block().into_iter().flat_map(|block| block.instructions());
        let first =
            rest.find(|it| it.opcode() != Some(Opcode::LLVMPHI)).expect("a block has an end");
        let b = Builder::before(first);
        let whole =
            parts.iter().fold(ty.poison(), |whole, it| with_member_at(&b, whole, &it.path, it.new));
        twins.define(&b, old, whole);
        parts
    }
}

impl<'m> PhiPart<'m> {
    fn connect(&self, twins: &Twins<'_, 'm>) {
        // A block that is listed twice must give one value.
        let mut values = FxHashMap::default();
        for (value, block) in self.old.incoming() {
            let take =
                || member_at(&Builder::before(block.terminator()), twins.of(value), &self.path);
            self.new.add_incoming(*values.entry(block).or_insert_with(take), block);
        }
    }
}

/// The modes that decide which cache a work-group shares may be a function's own.
fn with_own_modes(mut target: Target, function: Function) -> Target {
    let features = function.attribute("target-features").unwrap_or_default();
    for edit in features.split(',').filter(|it| it.ends_with("cumode") || it.ends_with("tgsplit")) {
        // LLVM passes over a mode that the processor lacks.
        let _ = target.edit_features(edit);
    }
    target
}

/// Blocks that nothing reaches come last. In them a use may come first, and then sees poison.
fn definitions_first(function: Function) -> Vec<Value> {
    let reached = function.reverse_postorder();
    let seen = FxHashSet::from_iter(reached.iter().copied());
    let others = function.blocks().filter(|block| !seen.contains(block));
    reached.into_iter().chain(others).flat_map(|block| block.instructions()).collect()
}

/// A pointer that steps through one buffer leaves a `phi` of one resource and itself.
fn remove_trivial_phis(mut phis: Vec<Value>) {
    let is_removed = |phi: Value| {
        let mut others = phi.operands().filter(|&it| it != phi);
        let only = others.next().filter(|&first| others.all(|it| it == first));
        only.inspect(|&only| {
            phi.replace_uses_with(only);
            phi.erase();
        })
        .is_some()
    };
    while phis.extract_if(.., |&mut phi| is_removed(phi)).count() > 0 {}
}

fn remove_unused_pairs(function: Function) {
    for instruction in definitions_first(function).into_iter().rev() {
        if instruction.field_indices().is_some() && !instruction.is_used() {
            instruction.erase();
        }
    }
}
