//! Runs child processes under a time limit, and builds the `amdcc` that is tested.

use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use wait_timeout::ChildExt;

const TIME_LIMIT: Duration = Duration::from_secs(300);

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Result<Finished> {
    // Files, unlike pipes, cannot fill up while we wait.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let status = status(command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?))?;
    Ok(Finished { status, stdout: text(stdout)?, stderr: text(stderr)? })
}

pub fn status(command: &mut Command) -> Result<ExitStatus> {
    let program = command.get_program().display().to_string();
    let child = command.stdin(Stdio::null()).spawn();
    let mut child = child.with_context(|| format!("cannot start {program}"))?;
    let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
        child.kill()?;
        child.wait()?;
        bail!("{program} did not finish in {TIME_LIMIT:?}");
    };
    Ok(status)
}

/// The standard output of a command that must succeed.
pub fn output(command: &mut Command) -> Result<String> {
    let Finished { status, stdout, stderr } = run(command)?;
    let start: Vec<_> =
        stderr.lines().filter(|line| !line.contains(" warning: ")).take(8).collect();
    ensure!(
        status.success(),
        "{}: {status}\n{}",
        command.get_program().display(),
        start.join("\n")
    );
    Ok(stdout)
}

/// Builds the command with a cargo profile, and returns its path, unless `AMDCC` names one to use.
pub fn build_amdcc(profile: &str) -> Result<PathBuf> {
    if let Some(path) = std::env::var_os("AMDCC") {
        return Ok(std::path::absolute(path)?);
    }
    // A release is built as users build it. The other shares its features, and its work, with the tests.
    let packages = if profile == "release" { "--package=amdcc" } else { "--workspace" };
    let built = Command::new(env!("CARGO"))
        .current_dir(crate::workspace())
        .args(["build", packages, "--bin=amdcc", "--profile", profile])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(built.status.success(), "cannot build amdcc");
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let path = messages.flatten().find_map(|it| it["executable"].as_str().map(PathBuf::from));
    path.context("cargo named no executable")
}

fn text(mut file: std::fs::File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
