//! Follows the manual's recipe for running HIP.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::process;

/// Runs the commands under the heading, which must print the lines that follow them.
pub fn follow_recipe(amdcc: &Path) -> Result<()> {
    let manual = fs::read_to_string(crate::workspace().join("docs/run.md"))?;
    let section = manual.split_once("\n## HIP\n").context("docs/run.md has no such section")?.1;
    let recipe = section.split("```").nth(1).context("the section has no recipe")?;
    let (commands, expected): (Vec<_>, Vec<_>) =
        recipe.trim().lines().partition(|line| line.starts_with("$ "));

    let directory = TempDir::new()?;
    std::os::unix::fs::symlink(
        crate::workspace().join("examples"),
        directory.path().join("examples"),
    )?;
    let mut printed = String::new();
    for line in commands {
        let words: Vec<_> = line.split_whitespace().skip(1).collect();
        let program = if words[0] == "amdcc" { amdcc } else { words[0].as_ref() };
        printed +=
            &process::output(Command::new(program).current_dir(&directory).args(&words[1..]))?;
    }
    ensure!(!expected.is_empty() && printed.lines().eq(expected), "it printed:\n{printed}");
    Ok(())
}
