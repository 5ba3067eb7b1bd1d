//! Values that are undefined, which are a mistake only once something depends on them.
//!
//! The optimizer moves a load or an index out from under its condition and then drops the result,
//! and a store to part of a vector loads the whole. So such a step only marks its result. While a
//! wave has a mark, each instruction's [`Rule`] passes marks on or reports them; a wave that has
//! none runs no rule. No mark leaves its function or goes through memory.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Action, Stop, Wave};
use crate::memory::{Direction, Pointer};
use crate::messages::{self, InactiveLane, OutsideVector, UnwrittenRead};
use crate::site::Site;
use crate::value::{Lanes, MOST_LANES, Register};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cause {
    /// With the flat address of the load.
    UnwrittenLds(u64),
    OutsideVector {
        index: i64,
        len: u32,
    },
    InactiveLane(usize),
    Race(Race),
}

/// An access to LDS, and the earlier one of another wave that it races with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Race {
    pub address: u64,
    pub direction: Direction,
    pub earlier: Direction,
    pub site: Site,
    pub wave: u32,
}

#[derive(Clone, Copy)]
struct Mark {
    site: Site,
    cause: Cause,
    /// Its place in the value that was first marked, for as long as it has only been copied.
    word: Option<u32>,
}

/// How a register gets its value from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Copied,
    Computed,
}

#[derive(Default)]
pub(crate) struct Marks {
    /// For each register up to the last that has had a mark, the lanes in which it has one.
    lanes: Vec<Lanes>,
    /// Of the registers that have any. Only the entries of those lanes count.
    marks: FxHashMap<Register, Box<[Mark; MOST_LANES]>>,
}

/// What one instruction does with marks. It is applied before the instruction's steps.
pub(crate) struct Rule {
    pub operands: Vec<Range<Register>>,
    pub result: Range<Register>,
    /// Runs if an operand has a mark, and after the result has lost its own.
    pub action: Action,
}

impl Marks {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Those of `lanes` in which any of the registers has a mark.
    pub fn among(&self, registers: Range<Register>, lanes: Lanes) -> Lanes {
        let marked = registers.filter_map(|register| self.lanes.get(register as usize));
        Lanes(marked.fold(0, |all, marked| all | marked.0) & lanes.0)
    }

    /// Gives `to` the marks that `from` has in `lanes`, where it has none yet.
    pub fn pass(&mut self, to: Register, from: Register, lanes: Lanes, flow: Flow) {
        for lane in self.among(from..from + 1, lanes).without(self.among(to..to + 1, lanes)) {
            let mark = self.marks[&from][lane];
            self.set(to, lane, Mark { word: mark.word.filter(|_| flow == Flow::Copied), ..mark });
        }
    }

    /// Follows the moves of an edge. Each pair is to, from.
    #[inline(never)]
    pub(super) fn copy(&mut self, moves: &[(Register, Register)], lanes: Lanes) {
        for &(to, from) in moves {
            self.clear(to..to + 1, lanes);
            self.pass(to, from, lanes, Flow::Copied);
        }
    }

    pub(super) fn clear(&mut self, registers: Range<Register>, lanes: Lanes) {
        for register in registers {
            let Some(marked) = self.lanes.get_mut(register as usize) else { return };
            let left = marked.without(lanes);
            if std::mem::replace(marked, left) != left && left.is_empty() {
                self.marks.remove(&register);
            }
        }
    }

    pub(super) fn reset(&mut self) {
        self.lanes.clear();
        self.marks.clear();
    }

    fn set(&mut self, register: Register, lane: usize, mark: Mark) {
        self.lanes.resize(self.lanes.len().max(register as usize + 1), Lanes::default());
        self.lanes[register as usize].0 |= 1 << lane;
        self.marks.entry(register).or_insert_with(|| Box::new([mark; MOST_LANES]))[lane] = mark;
    }

    /// Takes a mark off all that a lane made from the same step, so that it is reported once.
    fn forget(&mut self, lane: usize, mark: Mark) {
        self.marks.retain(|&register, marks| {
            let marked = &mut self.lanes[register as usize];
            if (marks[lane].site, marks[lane].cause) == (mark.site, mark.cause) {
                *marked = marked.without(Lanes::only(lane));
            }
            !marked.is_empty()
        });
    }
}

impl Wave<'_> {
    /// Marks the result of the running step in one lane, if checks are on.
    #[cold]
    pub fn mark_undefined(&mut self, result: Range<Register>, lane: usize, cause: Cause) {
        if self.checks() {
            let site = self.site();
            for (word, register) in (0..).zip(result) {
                self.state.marks.set(register, lane, Mark { site, cause, word: Some(word) });
            }
        }
    }

    #[inline(never)]
    pub(super) fn apply_rules(&mut self, step: usize) -> Result<(), Stop> {
        let lanes = self.active();
        for rule in self.dispatch.program.code.rules.get(step).into_iter().flatten() {
            let marks = &mut self.state.marks;
            marks.clear(rule.result.clone(), lanes);
            if rule.operands.iter().any(|it| !marks.among(it.clone(), lanes).is_empty()) {
                (rule.action)(self)?;
            }
        }
        Ok(())
    }

    /// Reports the marks of a value that the running step depends on. If the step stores it,
    /// `destination` gives each lane's address: what goes back to where it was read is not used.
    pub fn depend_on(
        &mut self,
        value: Range<Register>,
        destination: impl Fn(&Wave, usize) -> Option<u64>,
    ) -> Result<(), Stop> {
        let mut fault = None;
        for (word, register) in (0..).zip(value) {
            for lane in self.state.marks.among(register..register + 1, self.active()) {
                let mark = self.state.marks.marks[&register][lane];
                let goes_back = mark.word == Some(word)
                    && destination(self, lane).map(Cause::UnwrittenLds) == Some(mark.cause);
                if !goes_back && fault.as_ref().is_none_or(|&(site, _)| site == mark.site) {
                    self.state.marks.forget(lane, mark);
                    if let Err(stop) = self.report_cause(mark.site, lane, mark.cause) {
                        fault = Some((mark.site, stop));
                    }
                }
            }
        }
        fault.map_or(Ok(()), |(_, stop)| Err(stop))
    }

    /// Reports what happened at `site`, on which the running step depends.
    pub fn report_cause(&mut self, site: Site, lane: usize, cause: Cause) -> Result<(), Stop> {
        let (here, sites, lanes) =
            (self.site(), &self.dispatch.program.code.sites, Lanes::only(lane));
        let usage: &dyn Fn() -> _ = &|| (here, "the value is used here".to_owned());
        let usage = (sites.line(here) != sites.line(site)).then_some(usage);
        let place = |wave: &Wave, address| {
            let object = wave.object_of(lane, Pointer::new(address)).expect("it was accessed");
            (wave.name_of(object), (address - object.base) as u32)
        };
        match cause {
            Cause::UnwrittenLds(address) => self.report_at(site, lanes, usage, |wave, item| {
                let (object, offset) = place(wave, address);
                UnwrittenRead { item, object, offset }
            }),
            Cause::Race(Race { address, direction, earlier, site: other_site, wave: other }) => {
                let note = || (other_site, format!("wave {other} {earlier} it here"));
                self.report_at(site, lanes, Some(&note), |wave, item| {
                    let (object, offset) = place(wave, address);
                    messages::Race { item, direction, object, offset, wave: other, earlier }
                })
            }
            Cause::InactiveLane(lane) => {
                self.report_at(site, lanes, usage, |_, item| InactiveLane { item, lane })
            }
            Cause::OutsideVector { index, len } => {
                self.report_at(site, lanes, usage, |_, item| OutsideVector { item, index, len });
                return Err(Stop(()));
            }
        }
        Ok(())
    }
}
