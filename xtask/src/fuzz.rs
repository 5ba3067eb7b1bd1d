//! Runs cargo-fuzz, starting from the functions of the test cases.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use amdcc_fuzz::dialect_marks;
use anyhow::{Context, Result, ensure};

/// Short inputs run faster, and a mutation of one is more often still valid.
const LONGEST_INPUT: usize = 1500;

pub fn run(target: &str, minutes: &str) -> Result<()> {
    let minutes: u32 = minutes.parse().context("the time is a number of minutes")?;
    let directory = crate::workspace().join("target/fuzz");
    let (corpus, dictionary) = (directory.join(target), directory.join("words.dict"));
    fs::create_dir_all(&corpus)?;
    let seeds = seeds()?;
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed{index}")), seed)?;
    }
    fs::write(&dictionary, words(&seeds))?;

    let mut command = Command::new("cargo");
    // The sanitizers need a nightly toolchain, and the front end has no unsafe code.
    command.args(["fuzz", "run", "--sanitizer=none", "--features=libfuzzer", target]).arg(corpus);
    command.args(["--", "-timeout=20", "-rss_limit_mb=2048"]).args([
        format!("-max_len={LONGEST_INPUT}"),
        format!("-max_total_time={}", minutes * 60),
        format!("-dict={}", dictionary.display()),
        format!("-artifact_prefix={}/", directory.display()),
    ]);
    let status = command.current_dir(crate::workspace()).status()?;
    ensure!(status.success(), "cargo-fuzz is missing, or has a finding in {}", directory.display());
    Ok(())
}

/// Each paragraph of each case, in the dialects of its language by turns.
fn seeds() -> Result<Vec<String>> {
    let mut seeds = Vec::new();
    for path in amdcc_expectation::files()? {
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        let pieces = text.split("\n\n").chain([&*text]).filter(|it| it.len() < LONGEST_INPUT);
        seeds.extend(
            pieces.zip(dialect_marks(&path)).map(|(piece, mark)| format!("{mark}\n{piece}\n")),
        );
    }
    Ok(seeds)
}

fn words(seeds: &[String]) -> String {
    let words =
        seeds.iter().flat_map(|it| it.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let words = BTreeSet::from_iter(words.filter(|word| (3..60).contains(&word.len())));
    words.iter().map(|word| format!("\" {word} \"\n")).collect()
}
