//! Compares the verdicts of amdcc's check with what clang makes of the same calls.

use std::collections::{BTreeMap, HashSet};
use std::os::unix::process::ExitStatusExt;

use amdcc_builtins::{Builtin, Family, FeatureSet, Term};
use amdcc_calls::{Call, Caller, Mistake, Place, builtins, function, unit};
use anyhow::{Context, Result};

use super::compiler::Compiler;
use super::{Outcome, Sweep};

const CHECK: &[&str] = &["-fsyntax-only"];
const GENERATE: &[&str] = &["-emit-llvm-only", "-disable-llvm-passes"];

/// The signal at the limit on processor time.
const KILLED: i32 = 9;

/// What clang need be given only once.
#[derive(PartialEq, Eq, Hash)]
pub enum Trial {
    Call(Call),
    /// With whichever builtin has the constraint.
    Mistake(Mistake),
    MistakeOn(Mistake, Family),
    Hang(Call, Family),
}

pub fn known_to(clang: &Compiler, features: FeatureSet) -> Result<HashSet<Builtin>> {
    let calls = Vec::from_iter(builtins().map(|builtin| Caller::new(builtin, features).good()));
    let errors = clang.refusals(&Vec::from_iter(&calls), CHECK)?;
    let is_known =
        |index| !errors.get(&index).is_some_and(|it| it.contains("undeclared identifier"));
    Ok(builtins().enumerate().filter(|&(index, _)| is_known(index)).map(|(_, it)| it).collect())
}

impl Sweep<'_> {
    /// Gives the shared builtins whose good call amdcc accepts.
    pub fn check_verdicts(&self, outcome: &mut Outcome) -> Result<HashSet<Builtin>> {
        let accepted = self.check_good_calls(outcome)?;
        self.check_other_calls(outcome)?;
        Ok(accepted)
    }

    fn check_good_calls(&self, outcome: &mut Outcome) -> Result<HashSet<Builtin>> {
        let shared = builtins().filter(|builtin| self.common.builtins.contains(builtin));
        let calls = Vec::from_iter(shared.map(|it| Caller::new(it, self.features).good()));
        let calls = Vec::from_iter(&calls);
        let ours = accepted_by(&self.amdcc, &calls, CHECK)?;
        let checked = accepted_by(&self.clang, &calls, CHECK)?;
        let theirs = accepted_by(&self.clang, &checked, GENERATE)?;
        outcome.calls += calls.len();
        outcome.counts.amdcc_accepts = ours.len();
        outcome.counts.clang_checks = checked.len();
        outcome.counts.clang_accepts = theirs.len();

        let [ours, in_clang]: [HashSet<_>; 2] =
            [&ours, &theirs].map(|it| HashSet::from_iter(it.iter().map(|it| it.builtin)));
        let too_lax = ours.difference(&in_clang);
        outcome.failures.extend(too_lax.map(|it| format!("only clang's front end refuses {it:?}")));
        for call in theirs.into_iter().filter(|call| !ours.contains(&call.builtin)) {
            self.expect_clang_to_fail(call, outcome)?;
            outcome.counts.clang_fails_later += 1;
        }
        Ok(ours)
    }

    fn check_other_calls(&self, outcome: &mut Outcome) -> Result<()> {
        let mut calls = Vec::new();
        for (_, caller) in
            self.available().filter(|(builtin, _)| self.common.builtins.contains(builtin))
        {
            let valid = caller.sound().into_iter().chain(caller.dubious());
            calls.extend(valid.map(|call| (None, call)));
            calls.extend(caller.wrong().into_iter().map(|(mistake, call)| (Some(mistake), call)));
        }
        outcome.calls += calls.len();
        let all = Vec::from_iter(calls.iter().map(|(_, call)| call));
        let ours = self.amdcc.refusals(&all, CHECK)?;
        let accepted = without(&all, &ours);
        for (index, error) in self.clang.refusals(&accepted, GENERATE)? {
            outcome.failures.push(format!("only clang refuses {}: {error}", accepted[index]));
        }
        let refused = Vec::from_iter(ours.keys().map(|&index| &calls[index]));
        let theirs =
            self.clang.refusals(&Vec::from_iter(refused.iter().map(|(_, call)| call)), CHECK)?;
        for (mistake, call) in without(&refused, &theirs) {
            if mistake.is_none_or(|mistake| self.is_new(mistake, call)) {
                self.expect_clang_to_fail(call, outcome)?;
            }
        }
        Ok(())
    }

    /// Showing that clang fails takes a process, so a mistake is tried once, and a constraint that
    /// builtins share with one of them. One that depends on features is tried for each family.
    fn is_new(&self, mistake: Mistake, call: &Call) -> bool {
        let is_universal = |term: &Term| term.requires.is_met_by(FeatureSet::default());
        let trial = match mistake {
            Mistake::Value(constant, _) if !constant.must.terms().iter().all(is_universal) => {
                Trial::MistakeOn(mistake, self.processor.family())
            }
            Mistake::Value(..) | Mistake::NotConstant(_) => Trial::Mistake(mistake),
            Mistake::Count | Mistake::Type | Mistake::Space => Trial::Call(call.clone()),
        };
        self.common.tried().insert(trial)
    }

    fn expect_clang_to_fail(&self, call: &Call, outcome: &mut Outcome) -> Result<()> {
        // A scheduling hint is not even read unless there is something to schedule.
        let filler = Builtin::from_name("__builtin_amdgcn_fmed3f").context("no `fmed3f`")?;
        let filler = Caller::new(filler, self.features).good();
        let source =
            unit([function("probe", Place::Function, &[filler.clone(), call.clone(), filler])]);
        // A hang takes the whole time limit, so it is awaited once in each family.
        let hang = Trial::Hang(call.clone(), self.processor.family());
        if self.common.tried().contains(&hang) {
            return Ok(());
        }
        let status = self.clang.run(&source, &["-O2", "-emit-obj"])?.status;
        if status.signal() == Some(KILLED) {
            self.common.tried().insert(hang);
        } else if status.success() && self.clang.run(&source, &["-O2", "-S"])?.status.success() {
            outcome.failures.push(format!("clang compiles {call}, which amdcc refuses"));
        }
        Ok(())
    }
}

fn accepted_by<'a>(
    compiler: &Compiler,
    calls: &[&'a Call],
    action: &[&str],
) -> Result<Vec<&'a Call>> {
    Ok(without(calls, &compiler.refusals(calls, action)?))
}

fn without<T: Copy>(items: &[T], refused: &BTreeMap<usize, String>) -> Vec<T> {
    let kept = items.iter().enumerate().filter(|(index, _)| !refused.contains_key(index));
    kept.map(|(_, &item)| item).collect()
}
