//! One source file with its flags.

use std::path::{Path, PathBuf};
use std::process::Command;

/// The actions with an output.
const OUTPUTS: [&str; 5] = ["-E", "-emit-llvm", "-S", "-c", "-emit-obj"];

#[derive(Clone, Debug)]
pub struct Job {
    /// For reports and filters.
    pub name: String,
    /// What the paths in `file` and `flags` are relative to.
    pub directory: PathBuf,
    pub file: String,
    /// As amdcc takes them.
    pub flags: Vec<String>,
}

impl Job {
    /// With no flags, and named after its file.
    pub fn new(directory: &Path, file: &str) -> Job {
        Job {
            name: file.to_owned(),
            directory: directory.to_owned(),
            file: file.to_owned(),
            flags: Vec::new(),
        }
    }

    pub fn with(&self, flags: &[&str]) -> Job {
        let mut job = self.clone();
        job.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        job
    }

    pub fn output_action(&self) -> Option<&'static str> {
        OUTPUTS.into_iter().find(|action| self.has(action))
    }

    pub fn without_action(&self) -> Job {
        let mut job = self.clone();
        job.flags.retain(|flag| flag != "-fsyntax-only" && !OUTPUTS.contains(&flag.as_str()));
        job
    }

    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    pub fn is_opencl(&self) -> bool {
        self.file.ends_with(".cl")
    }

    /// Like `clang -cc1`, it looks for no device library that the flags do not name.
    pub fn amdcc(&self, executable: &Path) -> Command {
        let mut command = Command::new(executable);
        let names_libraries = self.flags.iter().any(|flag| flag.starts_with("--rocm-"));
        command.current_dir(&self.directory).args((!names_libraries).then_some("-nogpulib"));
        command.args(&self.flags).arg(&self.file);
        command
    }
}
