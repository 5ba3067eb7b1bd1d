//! Tries every AMDGPU builtin on many processors, with calls made from its row.
//!
//! 1. Clang's front end accepts every call that amdcc's check accepts.
//! 2. Every such call reaches assembly and an object, at `-O0` and `-O2`.
//! 3. Clang fails on the calls that amdcc refuses, and makes the same instructions for the others.
//!
//! Many calls share a unit, which is split only if a compiler fails on it.

mod assembly;
mod back_end;
mod compiler;
mod front_end;

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use amdcc_builtins::{Builtin, Feature, FeatureSet, Processor, Target, Triple};
use amdcc_calls::{Caller, builtins};
use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::compiler::Compiler;
use self::front_end::Trial;
use crate::clang::Clang;

/// How many `__builtin_amdgcn_*` clang 22 declares.
const CLANGS_BUILTINS: usize = 788;

/// One processor of each family.
const QUICK: [&str; 8] =
    ["gfx601", "gfx700", "gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1250"];

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Quick,
    /// Every processor.
    Full,
}

/// A processor with one wave size.
struct Setting {
    name: String,
    target: Target,
    flags: Vec<String>,
}

struct Sweep<'a> {
    amdcc: Compiler<'a>,
    clang: Compiler<'a>,
    processor: Processor,
    features: FeatureSet,
    common: &'a Common<'a>,
}

/// What all settings share.
struct Common<'a> {
    amdcc: &'a Path,
    clang: &'a Clang,
    /// Those that are not amdcc's own.
    builtins: HashSet<Builtin>,
    /// The wrong calls that clang need not be given again.
    tried: Mutex<HashSet<Trial>>,
}

/// Of the builtins that both compilers declare, each in one good call.
#[derive(Default)]
struct Counts {
    amdcc_accepts: usize,
    amdcc_fails_later: usize,
    clang_checks: usize,
    clang_accepts: usize,
    clang_fails_later: usize,
}

#[derive(Default)]
struct Outcome {
    counts: Counts,
    calls: usize,
    compared: usize,
    failures: Vec<String>,
}

/// Gives the number of failures, or `None` if no setting's name, such as `sweep/gfx1100/64`,
/// contains `filter`.
pub fn run(depth: Depth, filter: &str, amdcc: &Path, clang: &Clang) -> Result<Option<usize>> {
    let settings =
        Vec::from_iter(settings(depth)?.into_iter().filter(|it| it.name.contains(filter)));
    let Some(first) = settings.first() else { return Ok(None) };
    let shared =
        front_end::known_to(&Compiler::Clang(clang, &first.flags), first.target.features())?;
    ensure!(shared.len() == CLANGS_BUILTINS, "the table has {} of clang's builtins", shared.len());
    // A long sweep must not see a rebuild.
    let directory = tempfile::tempdir()?;
    let copy = directory.path().join("amdcc");
    std::fs::copy(amdcc, &copy)?;
    let common = Common { amdcc: &copy, clang, builtins: shared, tried: Mutex::default() };

    println!(
        "| Setting | amdcc accepts | Then fail | clang -fsyntax-only | clang -emit-llvm | Then fail | Calls | Compared |"
    );
    let failures = settings.iter().par_bridge().map(|setting| {
        let outcome = try_setting(setting, &common)?;
        outcome.print(&setting.name);
        Ok(outcome.failures.len())
    });
    failures.sum::<Result<usize>>().map(Some)
}

fn settings(depth: Depth) -> Result<Vec<Setting>> {
    let mut settings = Vec::new();
    for processor in
        Processor::all().filter(|it| depth == Depth::Full || QUICK.contains(&it.name()))
    {
        for wave in [Feature::Wavefrontsize32, Feature::Wavefrontsize64] {
            if processor.supports(wave) {
                let target = Target::new(Triple::AMDHSA, processor.name())?;
                let name = format!(
                    "sweep/{processor}/{}",
                    wave.name().trim_start_matches("wavefrontsize")
                );
                let flags = vec!["-cl-std=CL2.0".to_owned(), format!("-mcpu={processor}")];
                settings.push(Setting { name, target, flags }.with(wave)?);
            }
        }
    }
    // Those that differ most come first, so that a long run shows its failures early.
    settings.reverse();
    settings.sort_by_key(|setting| !QUICK.contains(&setting.target.processor().name()));
    let mut seen = HashSet::new();
    settings.sort_by_cached_key(|setting| !seen.insert(setting.target.features()));
    Ok(settings)
}

impl Outcome {
    /// Its failures, and then its row of the table.
    fn print(&self, name: &str) {
        self.failures.iter().for_each(|failure| println!("FAIL {name}: {failure}"));
        let cells = [
            self.counts.amdcc_accepts,
            self.counts.amdcc_fails_later,
            self.counts.clang_checks,
            self.counts.clang_accepts,
            self.counts.clang_fails_later,
            self.calls,
            self.compared,
        ];
        println!("| {name} | {} |", cells.map(|cell| cell.to_string()).join(" | "));
    }
}

impl Common<'_> {
    fn tried(&self) -> MutexGuard<'_, HashSet<Trial>> {
        self.tried.lock().expect("no thread panics while it holds the lock")
    }
}

impl Setting {
    fn with(&self, feature: Feature) -> Result<Setting> {
        let (mut target, mut flags) = (self.target, self.flags.clone());
        if target.processor().supports(feature) {
            target.set_feature(feature, true)?;
            flags.extend(["-target-feature".to_owned(), format!("+{feature}")]);
        }
        Ok(Setting { name: self.name.clone(), target, flags })
    }

    fn sweep<'a>(&'a self, common: &'a Common) -> Sweep<'a> {
        let (amdcc, clang) = (
            Compiler::Amdcc(common.amdcc, &self.flags),
            Compiler::Clang(common.clang, &self.flags),
        );
        Sweep {
            amdcc,
            clang,
            processor: self.target.processor(),
            features: self.target.features(),
            common,
        }
    }
}

fn try_setting(setting: &Setting, common: &Common) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let accepted = setting.sweep(common).check_verdicts(&mut outcome)?;
    // The back end also gets the builtins that a flag must turn on.
    let extended = setting.with(Feature::ExtendedImageInsts)?;
    extended.sweep(common).check_code(&accepted, &mut outcome)?;
    Ok(outcome)
}

impl Sweep<'_> {
    fn available(&self) -> impl Iterator<Item = (Builtin, Caller)> {
        let available = builtins().filter(|builtin| builtin.requires().is_met_by(self.features));
        available.map(|builtin| (builtin, Caller::new(builtin, self.features)))
    }
}
