//! The instructions that end a block, and the phis that their edges feed.

use amdcc_llvm::ir::{self, Opcode::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::function::Body;
use crate::messages::Unreachable;
use crate::operation::{Decoded, Unsupported};
use crate::run::{Branch, Edge, Label, Step, Switch};
use crate::value::Scalar;

impl<'m> Body<'_, 'm> {
    pub fn terminator(&mut self, instruction: ir::Value<'m>) -> Decoded {
        let block = instruction.block().ok_or(Unsupported::Operation)?;
        let successors: Vec<_> = block.successors().collect();
        let step = match (instruction.opcode(), &successors[..]) {
            (Some(LLVMBr), &[only]) => Step::Jump(self.edge(block, only)?),
            (Some(LLVMBr), &[taken, other]) => {
                let condition = self.operand(instruction.operand(0))?.first;
                let edges = [self.edge(block, taken)?, self.edge(block, other)?];
                Step::Branch(Box::new(Branch { condition, edges, join: None }))
            }
            (Some(LLVMRet), _) => {
                if let Some(value) = instruction.operand(0) {
                    let moves = self.result.registers().zip(self.shape(value)?.registers());
                    self.decoder.emitter.moves(moves.collect())?;
                }
                Step::Return
            }
            (Some(LLVMUnreachable), _) => {
                let emitter = &mut self.decoder.emitter;
                return emitter
                    .act(|wave| Err(wave.fault(wave.active(), |_, item| Unreachable { item })));
            }
            _ => Step::Switch(Box::new(self.switch(instruction, block, &successors)?)),
        };
        self.decoder.emitter.push(step);
        Ok(())
    }

    /// A `switch`, or an `indirectbr`, whose cases are the addresses of its targets.
    fn switch(
        &mut self,
        instruction: ir::Value<'m>,
        block: ir::Block<'m>,
        successors: &[ir::Block<'m>],
    ) -> Decoded<Switch> {
        let value = self.operand(instruction.operand(0))?;
        if value.scalar.bits() > 128 {
            return Err(Unsupported::Operation);
        }
        let (default, cases) = match instruction.case_values() {
            Some(values) => {
                let bits = values.into_iter().map(|value| self.decoder.constant_bits(value));
                (Some(0), bits.collect::<Decoded<Vec<_>>>()?)
            }
            None => {
                (None, successors.iter().map(|to| self.decoder.label(to.label()).into()).collect())
            }
        };
        let mut cases: Vec<_> = cases.into_iter().zip(usize::from(default.is_some())..).collect();
        cases.sort_unstable();
        let edges = successors.iter().map(|&to| self.edge(block, to)).collect::<Decoded<_>>()?;
        Ok(Switch { value, cases, default, edges })
    }

    fn edge(&mut self, from: ir::Block<'m>, to: ir::Block<'m>) -> Decoded<Edge> {
        let mut moves = Vec::new();
        for phi in to.instructions().take_while(|it| it.opcode() == Some(LLVMPHI)) {
            let (value, _) =
                phi.incoming().find(|it| it.1 == from).ok_or(Unsupported::Operation)?;
            moves.extend(self.shape(phi)?.registers().zip(self.shape(value)?.registers()));
        }
        moves.retain(|(to, from)| to != from);
        // Phis take their values all at once, so one that feeds another is set aside first.
        let (mut written, mut set_aside) = (FxHashSet::default(), Vec::new());
        for (to, from) in &mut moves {
            if written.contains(from) {
                let spare = self.decoder.emitter.temporary(Scalar::WORD, 1).first;
                set_aside.push((spare, std::mem::replace(from, spare)));
            }
            written.insert(*to);
        }
        self.targets.push(to);
        let (rank, step) = (self.order.rank(from, to), self.targets.len() as u32 - 1);
        Ok(Edge { to: Label { rank, step }, moves: set_aside.into_iter().chain(moves).collect() })
    }

    /// Points the edges of the steps from `entry` on at the first steps of their blocks.
    pub fn link(&mut self, entry: usize, starts: &FxHashMap<ir::Block<'m>, u32>) {
        for step in &mut self.decoder.emitter.code.steps[entry..] {
            let edges = match step {
                Step::Jump(edge) => std::slice::from_mut(edge),
                Step::Branch(branch) => &mut branch.edges[..],
                Step::Switch(switch) => &mut switch.edges[..],
                _ => continue,
            };
            edges
                .iter_mut()
                .for_each(|edge| edge.to.step = starts[&self.targets[edge.to.step as usize]]);
        }
    }
}

/// Gives each branch from step `entry` on its [`Branch::join`], if it has one.
pub(super) fn find_joins(steps: &mut [Step], entry: usize) {
    for index in entry..steps.len() {
        let Step::Branch(branch) = &steps[index] else { continue };
        let [a, b] = branch.edges.each_ref().map(|edge| edge.to);
        let join = match [a, b].map(|arm| after_computing(steps, arm)) {
            [after, _] if after == Some(b) => after,
            [_, after] if after == Some(a) => after,
            [after, other] => after.filter(|_| after == other),
        };
        if let Step::Branch(branch) = &mut steps[index] {
            branch.join = join;
        }
    }
}

/// The later block that a block jumps to, if it does nothing else but compute.
fn after_computing(steps: &[Step], block: Label) -> Option<Label> {
    match steps[block.step as usize..].iter().find(|step| !matches!(step, Step::Compute(_)))? {
        Step::Jump(edge) => {
            Some(edge.to).filter(|to| to.rank > block.rank && to.step != block.step)
        }
        _ => None,
    }
}
