//! One source file with its flags.

use std::path::{Path, PathBuf};
use std::process::Command;

const ACTIONS: [&str; 6] = ["-fsyntax-only", "-E", "-emit-llvm", "-S", "-c", "-emit-obj"];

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
    pub fn with(&self, flags: &[&str]) -> Job {
        let mut job = self.clone();
        job.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        job
    }

    pub fn without_action(&self) -> Job {
        let mut job = self.clone();
        job.flags.retain(|flag| !ACTIONS.contains(&flag.as_str()));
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
