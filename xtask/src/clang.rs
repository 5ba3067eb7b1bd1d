//! Calls clang 22 the fastest way, as `-cc1`, with amdcc's defaults.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::job::Job;
use crate::process;

const EXECUTABLE: &str = "clang-22";

pub struct Clang {
    pub resource_directory: PathBuf,
}

impl Clang {
    pub fn find() -> Result<Clang> {
        let directory = process::output(Command::new(EXECUTABLE).arg("-print-resource-dir"))?;
        Ok(Clang { resource_directory: directory.trim().into() })
    }

    pub fn command(&self, job: &Job) -> Command {
        let mut command = Command::new(EXECUTABLE);
        command.current_dir(&job.directory).arg("-cc1").args(cc1_flags(job));
        command.arg("-internal-isystem").arg(self.resource_directory.join("include"));
        command.arg(&job.file);
        command
    }

    /// As a build calls it. Only the driver finds libraries and links.
    pub fn driver(&self, job: &Job) -> Command {
        let mut command = Command::new(EXECUTABLE);
        command.current_dir(&job.directory).args(["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1100"]);
        command.args(&job.flags).arg(&job.file);
        command
    }
}

/// The job's flags in the spellings of `-cc1`, after those that amdcc implies.
pub fn cc1_flags(job: &Job) -> Vec<String> {
    let mut flags = vec!["-triple", "amdgcn-amd-amdhsa", "-target-cpu", "gfx1100"];
    if job.is_opencl() {
        flags.extend(["-finclude-default-header", "-fdeclare-opencl-builtins"]);
    } else {
        flags.extend(["-fgnuc-version=4.2.1", "-nostdsysteminc"]);
    }
    for flag in &job.flags {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("-mcpu" | "--offload-arch", processor) => flags.extend(["-target-cpu", processor]),
            ("--target", triple) => flags.extend(["-triple", triple]),
            ("-target", _) => flags.push("-triple"),
            ("-mwavefrontsize64", _) => flags.extend(["-target-feature", "+wavefrontsize64"]),
            ("-mcumode", _) => flags.extend(["-target-feature", "+cumode"]),
            ("-mblock-vgpr-csr", _) => flags.extend(["-target-feature", "+block-vgpr-csr"]),
            ("-mno-block-vgpr-csr", _) => flags.extend(["-target-feature", "-block-vgpr-csr"]),
            ("-fscalarize-data" | "-fno-scalarize-data", _) => {}
            ("-fscalar-buffer-loads" | "-fno-scalar-buffer-loads", _) => {}
            ("-ferror-limit", limit) => flags.extend(["-ferror-limit", limit]),
            ("-g", _) => flags.push("-debug-info-kind=constructor"),
            ("-gline-tables-only", _) => flags.push("-debug-info-kind=line-tables-only"),
            ("-fno-strict-aliasing", _) => flags.push("-relaxed-aliasing"),
            ("-cl-denorms-are-zero", _) => flags.push("-fdenormal-fp-math-f32=preserve-sign"),
            ("-g0" | "-nogpulib" | "-fno-sanitize", _) | ("-fsanitize", "lds" | "lds,address") => {}
            ("-gdwarf-4", _) => flags.extend(["-debug-info-kind=constructor", "-dwarf-version=4"]),
            ("-ffile-prefix-map", _) => {}
            _ => flags.push(flag),
        }
    }
    flags.into_iter().map(str::to_owned).collect()
}
