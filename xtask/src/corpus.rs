//! Real OpenCL programs from Debian packages.
//!
//! `xtask/corpus/PACKAGE.tsv` lists one translation unit a line: its path, a tab, and its flags.
//! The packages are unpacked, not installed, under `AMDCC_CORPUS`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::job::Job;
use crate::process;

const PACKAGES: [&str; 3] = ["darktable", "mandelbulber2-data", "python3-silx"];

/// The units whose names contain `filter`.
pub fn jobs(filter: &str) -> Result<Vec<Job>> {
    let root = env::var_os("AMDCC_CORPUS").map(PathBuf::from);
    let root = std::path::absolute(root.unwrap_or(crate::workspace().join("target/corpus")))?;
    let mut jobs = Vec::new();
    for package in PACKAGES {
        let directory = root.join(package);
        let mut listed = listed_jobs(package, &directory)?;
        listed.retain(|job| job.name.contains(filter));
        if !listed.is_empty() && !directory.join("_gen").is_dir() {
            unpack(package, &directory).with_context(|| format!("cannot unpack {package}"))?;
        }
        jobs.extend(listed);
    }
    Ok(jobs)
}

fn listed_jobs(package: &str, directory: &Path) -> Result<Vec<Job>> {
    let list = fs::read_to_string(crate::workspace().join(format!("xtask/corpus/{package}.tsv")))?;
    let job = |(line, number): (&str, u32)| {
        let (file, flags) = line.split_once('\t').context("a corpus list's line has no tab")?;
        let base_name = file.rsplit('/').next().unwrap_or(file);
        Ok(Job {
            name: format!("corpus/{package}.tsv:{number} {base_name}"),
            directory: directory.to_owned(),
            file: file.to_owned(),
            flags: flags.split_whitespace().map(str::to_owned).collect(),
        })
    };
    list.lines().zip(1..).map(job).collect()
}

fn unpack(package: &str, directory: &Path) -> Result<()> {
    let download = tempfile::tempdir()?;
    process::output(Command::new("apt-get").args(["download", package]).current_dir(&download))?;
    let archive = fs::read_dir(&download)?.next().context("apt-get saved nothing")??.path();
    fs::create_dir_all(directory)?;
    process::output(Command::new("dpkg").arg("-x").arg(archive).arg(directory))?;
    // silx's own loader drops this editor-only include. Made last, it also marks a whole unpacking.
    fs::create_dir(directory.join("_gen"))?;
    Ok(fs::write(directory.join("_gen/for_eclipse.h"), "")?)
}
