//! The order in which a function's blocks run when its lanes have parted.
//!
//! A block comes after all that lead to it, except by the back edge of a loop. A loop's blocks are
//! together, and its back edges rank after the last of them and before its exits. Loops are the
//! strongly connected components of the graph, and then of each component without its first block,
//! so a loop with several entries needs no special care.

use amdcc_llvm::ir::{Block, Function};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Order<'m> {
    /// Those that the entry block reaches.
    pub blocks: Vec<Block<'m>>,
    ranks: FxHashMap<Block<'m>, u32>,
    /// By the loop's first block.
    back_edge_ranks: FxHashMap<Block<'m>, u32>,
}

enum Task<'m> {
    /// A strongly connected component, in reverse postorder.
    Component(Vec<Block<'m>>),
    CloseLoop(Block<'m>),
}

impl<'m> Order<'m> {
    pub fn of(function: Function<'m>) -> Order<'m> {
        let blocks = function.reverse_postorder();
        let mut predecessors = FxHashMap::<_, Vec<_>>::default();
        for &block in &blocks {
            block.successors().for_each(|next| predecessors.entry(next).or_default().push(block));
        }
        let (mut order, mut rank) = (Order::default(), 0);
        let mut tasks = vec![Task::Component(blocks)];
        while let Some(task) = tasks.pop() {
            rank += 1;
            match task {
                Task::CloseLoop(header) => _ = order.back_edge_ranks.insert(header, rank),
                Task::Component(blocks) => {
                    order.blocks.push(blocks[0]);
                    order.ranks.insert(blocks[0], rank);
                    tasks.push(Task::CloseLoop(blocks[0]));
                    let inner = components(&blocks[1..], &predecessors);
                    tasks.extend(inner.into_iter().rev().map(Task::Component));
                }
            }
        }
        order
    }

    pub fn rank(&self, from: Block<'m>, to: Block<'m>) -> u32 {
        let is_back_edge = self.ranks[&to] <= self.ranks[&from];
        if is_back_edge { self.back_edge_ranks[&to] } else { self.ranks[&to] }
    }
}

/// The second pass of Kosaraju's algorithm, which finds components in topological order.
fn components<'m>(
    blocks: &[Block<'m>],
    predecessors: &FxHashMap<Block<'m>, Vec<Block<'m>>>,
) -> Vec<Vec<Block<'m>>> {
    let mut unplaced: FxHashMap<_, usize> = blocks.iter().copied().zip(0..).collect();
    let mut components = Vec::new();
    for &root in blocks {
        let (mut members, mut pending) = (Vec::new(), vec![root]);
        while let Some(block) = pending.pop() {
            if let Some(index) = unplaced.remove(&block) {
                members.push(index);
                pending.extend(predecessors.get(&block).into_iter().flatten());
            }
        }
        if !members.is_empty() {
            members.sort_unstable();
            components.push(members.into_iter().map(|index| blocks[index]).collect());
        }
    }
    components
}
