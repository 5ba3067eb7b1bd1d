//! Which values are the same in all the active lanes of a wave. It never says so wrongly.
//!
//! A value differs between lanes in three ways:
//!
//! - by its data, if it or an operand is one of the [`sources`];
//! - by control, as a `phi` where lanes meet that a branch has parted;
//! - by time, when it is used after a loop that lanes leave in different rounds.
//!
//! Everything starts as uniform, and the function is swept until nothing more is found to differ.

mod sources;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use amdcc_builtins::DescriptorLayout;
use amdcc_llvm::ir::{Block, BlockOrder, Function, Opcode, Value};
use rustc_hash::FxHashSet;

use self::sources::Dependence;

pub(crate) struct Uniformity<'m> {
    order: BlockOrder<'m>,
    divergent: FxHashSet<Value<'m>>,
    /// Where parted lanes meet.
    joins: FxHashSet<Block<'m>>,
    /// The first blocks of the loops that lanes may leave in different rounds.
    left_apart: FxHashSet<Block<'m>>,
}

type Edge<'m> = (Block<'m>, Block<'m>);

/// The last place that all the lanes on a path have passed together.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way<'m> {
    Edge(Edge<'m>),
    Join(Block<'m>),
}

impl<'m> Uniformity<'m> {
    pub(crate) fn new(function: Function<'m>, layout: DescriptorLayout) -> Uniformity<'m> {
        let mut analysis = Uniformity {
            order: BlockOrder::of(function),
            divergent: sources::divergent_parameters(function).collect(),
            joins: FxHashSet::default(),
            left_apart: FxHashSet::default(),
        };
        let is_reducible = analysis.order.is_reducible();
        let instructions = analysis.instructions().map(|it| (it, Dependence::of(it, layout)));
        let mut uniform = Vec::from_iter(instructions);
        loop {
            let before = uniform.len();
            uniform.retain(|&(instruction, dependence)| {
                let differs = analysis.differs(instruction, dependence);
                if differs {
                    analysis.mark(instruction, is_reducible);
                }
                !differs
            });
            if uniform.len() == before {
                return analysis;
            }
        }
    }

    /// Those that the entry reaches, which are the ones that may be asked about.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Value<'m>> {
        self.order.blocks.iter().flat_map(|block| block.instructions())
    }

    /// Whether all the lanes that run the instruction `at` together see one `value`.
    pub(crate) fn is_uniform(&self, value: Value<'m>, at: Value<'m>) -> bool {
        let user = at.block().expect("`at` is an instruction");
        let mut loops = value.block().into_iter().flat_map(|block| self.order.headers(block));
        !self.divergent.contains(&value)
            && !loops.any(|it| self.left_apart.contains(&it) && !self.order.holds(it, user))
    }

    fn differs(&self, instruction: Value<'m>, dependence: Dependence) -> bool {
        let is_uniform = |operand| self.is_uniform(operand, instruction);
        let chooses_by_lane = || {
            instruction.opcode() == Some(Opcode::LLVMPHI)
                && instruction.block().is_some_and(|block| self.joins.contains(&block))
                && instruction.operands().any(|it| Some(it) != instruction.operand(0))
        };
        match dependence {
            Dependence::Lane => true,
            Dependence::Operands => !instruction.operands().all(is_uniform) || chooses_by_lane(),
            Dependence::Operand(index) => !instruction.operand(index).is_some_and(is_uniform),
            Dependence::Nothing => false,
        }
    }

    fn mark(&mut self, instruction: Value<'m>, is_reducible: bool) {
        let block = instruction.block().expect("it is an instruction");
        let is_new = self.divergent.insert(instruction);
        if !is_new || instruction != block.terminator() || block.successors().count() < 2 {
            return;
        }
        if is_reducible {
            self.part_at(block);
        } else {
            // Where lanes meet in a loop with several entries is the back end's choice.
            let later = self.order.blocks[1..].iter().flat_map(|block| block.instructions());
            self.divergent.extend(later);
        }
    }

    /// Lanes part at the end of `block`. If some leave a loop while others go round, they have
    /// parted at that loop's exits too, and so on outwards.
    fn part_at(&mut self, block: Block<'m>) {
        let mut edges = Vec::from_iter(block.successors().map(|to| (block, to)));
        for header in Vec::from_iter(self.order.headers(block)) {
            let is_inside = |it| self.order.holds(header, it);
            // `block` comes first, whether or not it starts a loop.
            if header == block && !block.successors().any(is_inside) {
                continue;
            }
            if !self.follow(header, &edges) || !self.left_apart.insert(header) {
                return;
            }
            let is_inside = |it| self.order.holds(header, it);
            let inside = self.order.blocks.iter().copied().filter(|&it| is_inside(it));
            let all = inside.flat_map(|from| from.successors().map(move |to| (from, to)));
            edges = all.filter(|&(_, to)| !is_inside(to)).collect();
        }
    }

    /// Follows lanes that take these edges to the end of one round of a loop, and notes where they
    /// meet. Gives whether some may leave the loop without the others.
    fn follow(&mut self, header: Block<'m>, edges: &[Edge<'m>]) -> bool {
        let mut moves = Vec::from_iter(edges.iter().map(|&edge| (edge, Way::Edge(edge))));
        let (mut repeating, mut leaving) = (FxHashSet::default(), FxHashSet::default());
        let mut waiting = BTreeMap::new();
        loop {
            for ((from, to), way) in moves.drain(..) {
                if to == header {
                    repeating.insert(way);
                } else if !self.order.holds(header, to) {
                    leaving.insert(way);
                } else if !self.order.is_back_edge(from, to) {
                    let (_, other) = waiting.entry(self.order.rank(from, to)).or_insert((to, way));
                    if *other != way {
                        *other = Way::Join(to);
                        self.joins.insert(to);
                    }
                }
            }
            if waiting.len() == 1 && repeating.is_empty() && leaving.is_empty() {
                return false;
            }
            let Some((_, (from, way))) = waiting.pop_first() else { break };
            moves.extend(from.successors().map(|to| ((from, to), way)));
        }
        if repeating.len() > 1 {
            self.joins.insert(header);
        }
        !leaving.is_empty() && leaving.union(&repeating).count() > 1
    }
}
