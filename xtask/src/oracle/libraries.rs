//! Links calls of the OpenCL C library's functions with ROCm's device libraries.

use std::fs;
use std::path::Path;
use std::process::Command;

use amdcc_builtins::library::{self, Form, Overload};
use amdcc_builtins::{Target, Triple};
use anyhow::{Context, Result};

use crate::{process, rocm};

/// The first and the last overload of each function that stays a call.
pub fn every_function_links(amdcc: &Path) -> Result<()> {
    let (directory, libraries) = (tempfile::tempdir()?, rocm::library_flag()?);
    let source = directory.path().join("calls.cl");
    for (processor, version, level) in [("gfx1100", 200, "-O0"), ("gfx90a", 120, "-O2")] {
        let target = Target::new(Triple::AMDHSA, processor)?;
        fs::write(&source, calls(&target, version))?;
        let standard = format!("-cl-std=CL{}.{}", version / 100, version / 10 % 10);
        let flags = [&format!("-mcpu={processor}"), &standard, level];
        let mut command = Command::new(amdcc);
        command.args(flags).args([&libraries, "-fdiagnostics-format=clang", "-shared"]);
        process::output(command.arg(&source).args(["-o", "/dev/null"])).context(flags.join(" "))?;
    }
    Ok(())
}

fn calls(target: &Target, version: u16) -> String {
    let mut source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n".to_owned();
    let functions = library::functions()
        .filter(|it| it.form() == Form::Overloaded && it.expansion(target).is_none());
    for function in functions {
        let mut overloads = function.overloads(version, target.extensions(version));
        for (index, overload) in overloads.next().into_iter().chain(overloads.last()).enumerate() {
            source += &caller(function.name(), index, overload);
        }
    }
    source
}

fn caller(name: &str, index: usize, overload: Overload) -> String {
    let declare = |(at, ty)| format!("{ty} a{at}");
    let parameters = Vec::from_iter(overload.parameters().enumerate().map(declare)).join(", ");
    let arguments = Vec::from_iter((0..overload.parameters().len()).map(|at| format!("a{at}")));
    let (result, arguments) = (overload.result(), arguments.join(", "));
    format!("{result} call_{name}_{index}({parameters}) {{ return {name}({arguments}); }}\n")
}
