//! Branches under an execution mask.
//!
//! Lanes that part at a branch wait at the rank of their edge, and those of the lowest rank run.
//! Ranks follow [`BlockOrder`](amdcc_llvm::ir::BlockOrder), so lanes meet again where their paths
//! join, finish an iteration together, and leave a loop together. A call returns when all its lanes
//! have.

use multiversion::multiversion;

use super::call::Calls;
use super::{Branch, Edge, Label, Program, Step, Stop, Switch, Wave};
use crate::messages::NotALabel;
use crate::value::{Lanes, Row, copy_rows, lanes_where};

/// Branches and calls in one turn. Then other waves get theirs, in case this one waits for them.
const TURN: u32 = 1 << 9;

pub(super) struct Control {
    pub step: usize,
    pub active: Lanes,
    /// Those of each call in turn; within a call, by falling rank.
    waiting: Vec<Waiting>,
    /// Where the innermost call's lanes start in `waiting`.
    floor: usize,
    pub calls: Calls,
}

struct Waiting {
    at: Label,
    lanes: Lanes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Running,
    Meeting,
    Ended,
}

impl Control {
    pub fn new(program: &Program) -> Control {
        Control {
            step: 0,
            active: Lanes::default(),
            waiting: Vec::new(),
            floor: 0,
            calls: Calls::new(program),
        }
    }

    /// Hides the lanes that wait from a call's own, and gives what [`Control::leave_call`] needs.
    pub fn enter_call(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.waiting.len())
    }

    pub fn leave_call(&mut self, floor: usize) {
        self.floor = floor;
    }

    #[inline(always)]
    fn wait(&mut self, at: Label, lanes: Lanes) {
        let own = &mut self.waiting[self.floor..];
        match own.iter().rposition(|other| other.at.rank >= at.rank) {
            Some(place) if own[place].at.rank == at.rank => own[place].lanes.0 |= lanes.0,
            place => {
                let place = self.floor + place.map_or(0, |place| place + 1);
                let new = Waiting { at, lanes };
                // Most go last, and `insert` is a call.
                if place == self.waiting.len() {
                    self.waiting.push(new)
                } else {
                    self.waiting.insert(place, new)
                }
            }
        }
    }

    /// Goes on with `lanes` at a label, unless others wait at a lower rank.
    #[inline(always)]
    fn follow(&mut self, at: Label, lanes: Lanes) {
        let is_own = self.waiting.len() > self.floor;
        let Some(mut next) = self.waiting.pop_if(|next| is_own && next.at.rank <= at.rank) else {
            (self.step, self.active) = (at.step as usize, lanes);
            return;
        };
        if next.at.rank == at.rank {
            next.lanes.0 |= lanes.0
        } else {
            self.wait(at, lanes)
        }
        (self.step, self.active) = (next.at.step as usize, next.lanes);
    }

    /// Goes on with the lanes of the lowest rank, if any wait in this call.
    #[inline(always)]
    fn resume(&mut self) -> bool {
        let is_own = self.waiting.len() > self.floor;
        let Some(next) = self.waiting.pop_if(|_| is_own) else { return false };
        (self.step, self.active) = (next.at.step as usize, next.lanes);
        true
    }
}

/// Runs a wave until it meets the others, ends, or has had its turn.
#[multiversion(targets("x86_64+avx2+fma+bmi1+bmi2"))]
pub(super) fn take_turn(wave: &mut Wave) -> Result<Status, Stop> {
    let steps = &wave.dispatch.program.code.steps[..];
    let mut left = TURN;
    while left != 0 {
        left -= 1;
        let (step, active) = (wave.run_straight(steps)?, wave.active());
        match step {
            Step::Compute(_) | Step::Act(_) => unreachable!("they have been run"),
            Step::Meet(_) => return Ok(Status::Meeting),
            Step::Jump(edge) => wave.jump(edge, active),
            Step::Branch(branch) => match branch.join {
                Some(join) if left >= 2 && wave.is_free_until(join) => {
                    left -= wave.run_arms(steps, branch, join)
                }
                _ => wave.branch(branch),
            },
            Step::Switch(switch) => wave.switch(switch)?,
            Step::Call(call) => wave.call(call, active, active)?,
            Step::Return if wave.state.control.resume() => {}
            Step::Return if wave.state.control.calls.is_empty() => return Ok(Status::Ended),
            Step::Return => wave.finish_call()?,
        }
    }
    Ok(Status::Running)
}

impl Wave<'_> {
    /// Runs the steps after which the same lanes go on, and gives the first that is not one.
    #[inline(always)]
    fn run_straight<'s>(&mut self, steps: &'s [Step]) -> Result<&'s Step, Stop> {
        let mut step = self.state.control.step;
        loop {
            let mut rest = &steps[step..];
            if !self.state.marks.is_empty() {
                self.apply_rules(step)?;
                // The next step has rules too.
                rest = &rest[..1];
            }
            match &rest[0] {
                Step::Compute(_) => {
                    let mut count = 0;
                    for (half, mask) in self.active().halves() {
                        count = compute(rest, self.half(half), mask);
                    }
                    step += count;
                }
                Step::Act(action) => {
                    action(self)?;
                    step += 1;
                }
                other => return Ok(other),
            }
            self.state.control.step = step;
        }
    }

    #[inline(always)]
    fn branch(&mut self, Branch { condition, edges, .. }: &Branch) {
        let active = self.active();
        let taken = self.ballot(*condition, active);
        if taken.is_empty() {
            self.jump(&edges[1], active);
        } else if taken == active {
            self.jump(&edges[0], active);
        } else {
            self.leave(&edges[0], taken);
            self.jump(&edges[1], active.without(taken));
        }
    }

    /// Whether nothing else would happen before the active lanes reach `label`.
    #[inline(always)]
    fn is_free_until(&self, label: Label) -> bool {
        let control = &self.state.control;
        self.state.marks.is_empty()
            && control.waiting[control.floor..].last().is_none_or(|next| next.at.rank >= label.rank)
    }

    /// Takes all lanes through a branch to its join. No lane has to wait for that. Gives the
    /// number of jumps on the way, so that a turn ends where it would otherwise.
    #[inline(always)]
    fn run_arms(&mut self, steps: &[Step], branch: &Branch, join: Label) -> u32 {
        let (active, mut jumped) = (self.active(), [false; 2]);
        for (half, mask) in active.halves() {
            let rows = self.half(half);
            let condition = &rows[branch.condition as usize];
            let taken = lanes_where(|lane| condition[lane] != 0);
            for (side, mask) in [(0, mask & taken), (1, mask & !taken)] {
                if mask == 0 {
                    continue;
                }
                let edge = &branch.edges[side];
                copy_rows(rows, &edge.moves, mask);
                if edge.to != join {
                    let arm = &steps[edge.to.step as usize..];
                    let Step::Jump(last) = &arm[compute(arm, rows, mask)] else {
                        unreachable!("an arm ends in a jump")
                    };
                    copy_rows(rows, &last.moves, mask);
                    jumped[side] = true;
                }
            }
        }
        self.state.control.follow(join, active);
        u32::from(jumped[0]) + u32::from(jumped[1])
    }

    /// Sends `lanes` along an edge, where they wait.
    #[inline(always)]
    fn leave(&mut self, edge: &Edge, lanes: Lanes) {
        if !lanes.is_empty() {
            self.feed_phis(edge, lanes);
            self.state.control.wait(edge.to, lanes);
        }
    }

    #[inline(always)]
    fn feed_phis(&mut self, edge: &Edge, lanes: Lanes) {
        if edge.moves.is_empty() {
            return;
        }
        self.state.registers.copy(&edge.moves, lanes);
        if !self.state.marks.is_empty() {
            self.state.marks.copy(&edge.moves, lanes);
        }
    }

    /// Sends the last active lanes along an edge, and chooses the lanes that run next.
    #[inline(always)]
    fn jump(&mut self, edge: &Edge, lanes: Lanes) {
        self.feed_phis(edge, lanes);
        self.state.control.follow(edge.to, lanes);
    }

    fn switch(&mut self, switch: &Switch) -> Result<(), Stop> {
        let mut remaining = self.active();
        while !remaining.is_empty() {
            let value = self.unsigned(switch.value, remaining.first());
            let lanes = remaining.those(|lane| self.unsigned(switch.value, lane) == value);
            let case = switch.cases.binary_search_by_key(&value, |case| case.0).ok();
            let Some(edge) = case.map(|case| switch.cases[case].1).or(switch.default) else {
                return Err(self.fault(lanes, |_, item| NotALabel { item }));
            };
            self.leave(&switch.edges[edge], lanes);
            remaining = remaining.without(lanes);
        }
        self.state.control.resume();
        Ok(())
    }
}

/// Runs the computations that `steps` start with in one half of a wave, and gives their number.
#[inline(always)]
fn compute(steps: &[Step], rows: &mut [Row], mask: u32) -> usize {
    let mut count = 0;
    while let Some(Step::Compute(computation)) = steps.get(count) {
        computation(rows, mask);
        count += 1;
    }
    count
}
