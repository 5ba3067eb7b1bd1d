//! Takes the calls that amdcc accepts to machine code, and compares that with clang's.
//!
//! LLVM spends far more on a function than on a call in it. So several probes first share a
//! function, and only those of a function that fails or differs are then tried alone.

use std::collections::HashSet;

use amdcc_builtins::{Builtin, Feature};
use amdcc_calls::{Call, Place, function, unit};
use anyhow::Result;

use super::assembly::{self, Instructions};
use super::compiler::{Compiler, reason};
use super::{Outcome, Sweep};

const CALLS_PER_FUNCTION: usize = 12;

const OPTIMIZED_ASSEMBLY: &[&str] = &["-O2", "-S"];
const OTHER_ACTIONS: [&[&str]; 3] = [&["-O2", "-emit-obj"], &["-O0", "-S"], &["-O0", "-emit-obj"]];

/// A function and its calls.
#[derive(Clone)]
struct Probe {
    place: Place,
    calls: Vec<Call>,
    /// Not if clang lacks the builtins, or has failed on them already.
    is_compared: bool,
}

/// A probe's instructions, if assembly was asked for, or why it failed.
type Compiled = Result<Instructions, String>;

enum Finding {
    Compiles,
    Agrees,
    ClangFails,
    Differs(String),
    AmdccFails(String),
}

/// The builtins on which each compiler has failed.
#[derive(Default)]
struct Failed {
    amdcc: HashSet<Builtin>,
    clang: HashSet<Builtin>,
}

impl Sweep<'_> {
    /// The builtins in `counted` go into the outcome's counts.
    pub fn check_code(&self, counted: &HashSet<Builtin>, outcome: &mut Outcome) -> Result<()> {
        let mut failed = Failed::default();
        let good = Vec::from_iter(self.available().map(|(_, caller)| caller.good()));
        let places = [Place::Function, Place::UniformKernel, Place::PerLaneKernel];
        let probes = places.map(|place| self.probes(place, &good, &failed)).concat();
        self.try_probes(&probes, &mut failed, outcome)?;
        outcome.counts.clang_fails_later += failed.clang.intersection(counted).count();

        let bounds = self.available().flat_map(|(_, it)| [it.sound(), it.dubious()].concat());
        let probes = self.probes(Place::UniformKernel, &Vec::from_iter(bounds), &failed);
        self.try_probes(&probes, &mut failed, outcome)?;
        outcome.counts.amdcc_fails_later = failed.amdcc.intersection(counted).count();
        Ok(())
    }

    fn probes(&self, place: Place, calls: &[Call], failed: &Failed) -> Vec<Probe> {
        let is_compared = |call: &Call| {
            self.common.builtins.contains(&call.builtin) && !failed.clang.contains(&call.builtin)
        };
        let kind = |call: &Call| {
            (is_compared(call), call.builtin.is_noreturn(), self.differs_on_purpose(call))
        };
        let runs = calls.chunk_by(|a, b| kind(a) == kind(b));
        let groups = runs.flat_map(|run| run.chunks(CALLS_PER_FUNCTION));
        groups
            .map(|it| Probe { place, calls: it.to_vec(), is_compared: is_compared(&it[0]) })
            .collect()
    }

    fn try_probes(
        &self,
        groups: &[Probe],
        failed: &mut Failed,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let mut findings = Vec::new();
        for (group, finding) in groups.iter().zip(self.examine(groups)?) {
            match finding {
                Finding::Compiles | Finding::Agrees => findings.push((group.clone(), finding)),
                _ => findings.extend(self.examine_alone(group, finding)?),
            }
        }
        for (probe, finding) in findings {
            let (call, place) = (&probe.calls[0], probe.place);
            match finding {
                Finding::Compiles => {}
                Finding::Agrees => outcome.compared += probe.calls.len(),
                Finding::ClangFails => _ = failed.clang.insert(call.builtin),
                Finding::Differs(how) => {
                    outcome.failures.push(format!("{call} in a {place:?}: {how}"))
                }
                Finding::AmdccFails(how) => {
                    failed.amdcc.insert(call.builtin);
                    outcome.failures.push(format!("{call} in a {place:?} fails with {how}"));
                }
            }
        }
        Ok(())
    }

    /// On gfx6 and gfx7 amdcc keeps a buffer's offset in a register, which changes the code around.
    fn differs_on_purpose(&self, call: &Call) -> bool {
        call.builtin.buffer_operation().is_some() && !self.features.contains(Feature::Gfx8Insts)
    }

    fn examine_alone(&self, group: &Probe, together: Finding) -> Result<Vec<(Probe, Finding)>> {
        let alone = |call: &Call| Probe { calls: vec![call.clone()], ..*group };
        let probes = Vec::from_iter(group.calls.iter().map(alone));
        let mut findings = Vec::from_iter(probes.iter().cloned().zip(self.examine(&probes)?));
        if let Finding::AmdccFails(how) = together
            && !findings.iter().any(|(_, finding)| matches!(finding, Finding::AmdccFails(_)))
        {
            findings.push((group.clone(), Finding::AmdccFails(format!("the next calls, {how}"))));
        }
        Ok(findings)
    }

    fn examine(&self, probes: &[Probe]) -> Result<Vec<Finding>> {
        let probes = Vec::from_iter(probes);
        let mut ours = compile(&self.amdcc, &probes, OPTIMIZED_ASSEMBLY)?;
        for action in OTHER_ACTIONS {
            let (left, results): (Vec<_>, Vec<_>) =
                probes.iter().copied().zip(&mut ours).filter(|(_, result)| result.is_ok()).unzip();
            for (result, new) in results.into_iter().zip(compile(&self.amdcc, &left, action)?) {
                if new.is_err() {
                    *result = new;
                }
            }
        }
        let shared = Vec::from_iter(probes.iter().copied().filter(|probe| probe.is_compared));
        let mut theirs = compile(&self.clang, &shared, OPTIMIZED_ASSEMBLY)?.into_iter();
        let finding = |(probe, ours): (&&Probe, Compiled)| match (
            ours,
            probe.is_compared.then(|| theirs.next()).flatten(),
        ) {
            (Err(how), _) => Finding::AmdccFails(how),
            (Ok(_), None) => Finding::Compiles,
            (Ok(_), Some(Err(_))) => Finding::ClangFails,
            (Ok(ours), Some(Ok(theirs))) => match self.differs_on_purpose(&probe.calls[0]) {
                true => ours.opcodes("buffer_").difference(&theirs.opcodes("buffer_")),
                false => ours.difference(&theirs),
            }
            .map_or(Finding::Agrees, Finding::Differs),
        };
        Ok(probes.iter().zip(ours).map(finding).collect())
    }
}

fn compile(compiler: &Compiler, probes: &[&Probe], action: &[&str]) -> Result<Vec<Compiled>> {
    /// More would save little start-up time, and make a failure slower to find.
    const FUNCTIONS_PER_UNIT: usize = 25;
    let in_parts = |size| {
        let parts = probes.chunks(size).map(|part| compile(compiler, part, action));
        anyhow::Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    };
    if !(1..=FUNCTIONS_PER_UNIT).contains(&probes.len()) {
        return in_parts(FUNCTIONS_PER_UNIT);
    }
    let name = |index| format!("probe{index}");
    let lines =
        probes.iter().enumerate().map(|(index, it)| function(&name(index), it.place, &it.calls));
    let finished = compiler.run(&unit(lines), action)?;
    let failure = || format!("{}, {}", action.join(" "), reason(&finished));
    if !finished.status.success() {
        let mut results = match probes.len() {
            1 => return Ok(vec![Err(failure())]),
            // Failures come in runs, so that halves would both fail.
            count => in_parts(if count > 12 { 5 } else { 1 })?,
        };
        if results.iter().all(Result::is_ok) {
            results[0] = Err(format!("the next functions, {}", failure()));
        }
        return Ok(results);
    }
    if !action.contains(&"-S") {
        return Ok(vec![Ok(Instructions::default()); probes.len()]);
    }
    let mut functions = assembly::functions(&finished.stdout);
    let code = |index| functions.remove(name(index).as_str()).ok_or("no code for it".to_owned());
    Ok((0..probes.len()).map(code).collect())
}
