//! The values of automatic variables, with the history that branches and loops need.

use rustc_hash::FxHashMap;

use crate::gpu_lint::term::TermId;
use crate::tree::VariableId;

#[derive(Default)]
pub(super) struct Store {
    values: FxHashMap<VariableId, TermId>,
    /// Each write on the current path, with the value that it replaced.
    trail: Vec<(VariableId, Option<TermId>)>,
    /// Each write on any path.
    written: Vec<VariableId>,
    /// The variables whose addresses have been taken.
    pub escaped: Vec<VariableId>,
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    trail: usize,
    written: usize,
    escaped: usize,
}

impl Store {
    pub fn get(&self, variable: VariableId) -> Option<TermId> {
        self.values.get(&variable).copied()
    }

    pub fn set(&mut self, variable: VariableId, value: TermId) {
        self.trail.push((variable, self.values.insert(variable, value)));
        self.written.push(variable);
    }

    pub fn escape(&mut self, variable: VariableId) {
        if !self.escaped.contains(&variable) {
            self.escaped.push(variable);
        }
    }

    pub fn now(&self) -> Moment {
        Moment { trail: self.trail.len(), written: self.written.len(), escaped: self.escaped.len() }
    }

    /// Undoes the writes since `moment`, and gives what they left in the variables of that time.
    pub fn rewind(&mut self, moment: Moment) -> FxHashMap<VariableId, TermId> {
        let mut last = FxHashMap::default();
        for (variable, old) in self.trail.drain(moment.trail..).rev() {
            if let Some(old) = old {
                let undone = self.values.insert(variable, old);
                last.entry(variable).or_insert(undone.unwrap_or(old));
            } else {
                self.values.remove(&variable);
                last.remove(&variable);
            }
        }
        last
    }

    /// Each variable once, in order of declaration.
    pub fn written_since(&mut self, moment: Moment) -> Vec<VariableId> {
        let mut written = self.written.split_off(moment.written);
        written.sort_unstable();
        written.dedup();
        self.written.extend(&written);
        written
    }

    /// Drops the variables of a call that began at `moment`. It reached its callers' only by address.
    pub fn leave_call(&mut self, moment: Moment) {
        self.escaped.truncate(moment.escaped);
        let is_callers = |variable| self.escaped.contains(&variable);
        for (variable, _) in self.trail.extract_if(moment.trail.., |it| !is_callers(it.0)) {
            self.values.remove(&variable);
        }
        self.written.extract_if(moment.written.., |it| !is_callers(*it)).for_each(drop);
    }
}
