//! A function's loops, and the order in which its blocks run when its lanes have parted.
//!
//! A block comes after all that lead to it, except by the back edge of a loop. A loop's blocks are
//! together, and its back edges rank after the last of them and before its exits. Loops are the
//! strongly connected components of the graph, and then of each component without its first block,
//! so a loop with several entries needs no special care.

use std::iter;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, Function};

#[derive(Debug, Default)]
pub struct BlockOrder<'m> {
    /// Those that the entry block reaches.
    pub blocks: Vec<Block<'m>>,
    ranks: FxHashMap<Block<'m>, u32>,
    /// By the loop's first block.
    back_edge_ranks: FxHashMap<Block<'m>, u32>,
    /// The first block of the next component out, for every block but the entry.
    parents: FxHashMap<Block<'m>, Block<'m>>,
}

enum Task<'m> {
    /// A strongly connected component, in reverse postorder.
    Component(Vec<Block<'m>>),
    CloseLoop(Block<'m>),
}

impl<'m> BlockOrder<'m> {
    pub fn of(function: Function<'m>) -> BlockOrder<'m> {
        let blocks = function.reverse_postorder();
        let mut predecessors = FxHashMap::<_, Vec<_>>::default();
        for &block in &blocks {
            block.successors().for_each(|next| predecessors.entry(next).or_default().push(block));
        }
        let (mut order, mut rank) = (BlockOrder::default(), 0);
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
                    order.parents.extend(inner.iter().map(|members| (members[0], blocks[0])));
                    tasks.extend(inner.into_iter().rev().map(Task::Component));
                }
            }
        }
        order
    }

    pub fn rank(&self, from: Block<'m>, to: Block<'m>) -> u32 {
        if self.is_back_edge(from, to) { self.back_edge_ranks[&to] } else { self.ranks[&to] }
    }

    pub fn is_back_edge(&self, from: Block<'m>, to: Block<'m>) -> bool {
        self.ranks[&to] <= self.ranks[&from]
    }

    /// The first blocks of the loops that hold `block`, from the inside out. `block` itself comes
    /// first and the entry last, though neither need start a loop.
    pub fn headers(&self, block: Block<'m>) -> impl Iterator<Item = Block<'m>> {
        iter::successors(Some(block), |inner| self.parents.get(inner).copied())
    }

    /// Whether `block` is `header`, or in the loop that `header` starts.
    pub fn holds(&self, header: Block<'m>, block: Block<'m>) -> bool {
        (self.ranks[&header]..self.back_edge_ranks[&header]).contains(&self.ranks[&block])
    }

    /// Whether every loop is entered at its first block alone.
    pub fn is_reducible(&self) -> bool {
        let stays_in_parent = |from, to| self.holds(self.parents[&to], from);
        self.blocks.iter().all(|&from| from.successors().all(|to| stays_in_parent(from, to)))
    }
}

impl<'m> Function<'m> {
    /// The blocks that the entry reaches. Visits the last successor first, so that a `then` comes
    /// before its `else`.
    pub fn reverse_postorder(self) -> Vec<Block<'m>> {
        let entry = self.blocks().take(1);
        let mut path: Vec<(_, Vec<_>)> = entry.map(|it| (it, it.successors().collect())).collect();
        let (mut seen, mut finished) = (FxHashSet::default(), Vec::new());
        while let Some((_, unvisited)) = path.last_mut() {
            match unvisited.pop() {
                Some(next) if seen.insert(next) => path.push((next, next.successors().collect())),
                Some(_) => {}
                None => finished.extend(path.pop().map(|(block, _)| block)),
            }
        }
        finished.reverse();
        finished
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
