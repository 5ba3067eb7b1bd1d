//! A C program from csmith, with the host's compiler as the reference.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{Trial, words};
use crate::process;

const RUNTIME: &str = include_str!("runtime.h");

/// The exit status of a program that has used up its steps.
const TOO_LONG: i32 = 77;

pub(super) fn trial(seed: u64, directory: &Path) -> Result<Option<Trial>> {
    let in_directory = |program: &Path| {
        let mut command = Command::new(program);
        command.current_dir(directory);
        command
    };
    let settings = ["--no-argc", "--max-funcs", "6", "--output", "program.c", "--seed"];
    process::output(in_directory("csmith".as_ref()).args(settings).arg(seed.to_string()))?;
    fs::write(directory.join("csmith.h"), RUNTIME)?;

    let flags = ["-w", "program.c", "-o", "reference", &format!("-DTOO_LONG={TOO_LONG}")];
    process::output(in_directory("cc".as_ref()).args(flags))?;
    let status = process::status(&mut in_directory(&directory.join("reference")))?;
    if status.code() == Some(TOO_LONG) {
        return Ok(None);
    }
    ensure!(status.success(), "the reference ended with {status}");
    let expected = words(&fs::read(directory.join("expected"))?);
    let flags = ["program.c", "--global=1"].map(str::to_owned).into();
    Ok(Some(Trial { flags, arguments: &[], expected }))
}
