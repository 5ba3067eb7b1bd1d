//! The `amdcc` command as a script sees it: arguments, files, streams and exit status.

mod api;
mod check;
mod combinations;
mod drop_in;
mod explain;
mod fixes;
mod library;
mod limits;
mod link;
mod lsp;
mod outputs;
mod processors;
mod remarks;
mod report;
mod run;
mod run_reports;
mod scalar_loads;
mod scalarize;
mod sources;
mod usage;
mod warnings;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

const KERNEL: &str = "kernel void fill(global int *out) { *out = 42; }\n";

const MODULE: &str = "\
define amdgpu_kernel void @fill(ptr addrspace(1) %out) {
  store i32 42, ptr addrspace(1) %out
  ret void
}
";

/// A directory to run in, which starts with `k.cl` and `m.ll`.
struct Project(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new() -> Project {
        let project = Project(TempDir::new().unwrap());
        project.write("k.cl", KERNEL);
        project.write("m.ll", MODULE);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces.
    fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_amdcc"));
        command.current_dir(&self.0).env_remove("ROCM_PATH").arg("-fdiagnostics-format=clang");
        command.args(arguments.split_whitespace());
        command
    }

    fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// The standard output of a run that must succeed with no diagnostic.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.status, &*run.stderr), (0, ""), "{arguments}");
        run.stdout
    }
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.timeout(Duration::from_secs(60)).output().unwrap();
        Run {
            status: output.status.code().expect("no signal ends amdcc"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Of a run with `-fdiagnostics-format=json`.
    fn diagnostics(&self) -> Vec<Value> {
        let mut document: Value = self.stderr.parse().unwrap();
        serde_json::from_value(document["diagnostics"].take()).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, expected: &[&str]) {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{}", self.stderr);
        for text in expected {
            assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        }
    }
}
