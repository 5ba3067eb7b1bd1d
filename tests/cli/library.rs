//! Every overload that the table says is expanded, called once.

use std::fmt::Write;

use amdcc_builtins::library::{self, Expansion, Overload};
use amdcc_builtins::{Target, Triple};
use assert_cmd::cargo::cargo_bin_cmd;

/// A function for each chosen overload, which passes its parameters on.
fn callers(processor: &str, version: u16, is_chosen: fn(Expansion, Overload) -> bool) -> String {
    let target = Target::new(Triple::AMDHSA, processor).unwrap();
    let mut source = String::from("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
    for function in library::functions() {
        let Some(expansion) = function.expansion(&target) else { continue };
        let overloads = function.overloads(version, target.extensions(version));
        for (number, overload) in overloads.filter(|&it| is_chosen(expansion, it)).enumerate() {
            let (name, result) = (function.name(), overload.result());
            let parameters = overload.parameters().enumerate();
            let (declared, passed): (Vec<_>, Vec<_>) = parameters
                .map(|(index, ty)| (format!("{ty} p{index}"), format!("p{index}")))
                .unzip();
            let (declared, passed) = (declared.join(", "), passed.join(", "));
            writeln!(
                source,
                "{result} {name}_{number}_({declared}) {{ return {name}({passed}); }}"
            )
            .unwrap();
        }
    }
    source
}

fn compile(processor: &str, version: u16, flags: &str, source: String) -> String {
    let flags = format!(
        "-x cl - -o - -w -mcpu={processor} -cl-std=CL{}.{} {flags}",
        version / 100,
        version / 10 % 10
    );
    let run = cargo_bin_cmd!("amdcc").args(flags.split(' ')).write_stdin(source).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn no_expanded_overload_leaves_a_call() {
    for (processor, version) in [("verde", 120), ("gfx1100", 200)] {
        let ir =
            compile(processor, version, "-O0 -emit-llvm", callers(processor, version, |_, _| true));
        assert!(ir.matches("\ndefine ").count() > 9000);
        let mut declarations = ir.lines().filter(|line| line.starts_with("declare "));
        assert_eq!(declarations.find(|line| !line.contains("@llvm.")), None);
    }
}

/// The back end splits wider vectors into these, and converts a lane at a time.
#[test]
fn scalars_and_pairs_reach_assembly() {
    let is_chosen = |expansion, overload: Overload| {
        let left_out = if matches!(expansion, Expansion::Convert(_)) { "23486" } else { "3486" };
        let mut types = overload.parameters().chain([overload.result()]);
        !types.any(|ty| ty.to_string().ends_with(|last| left_out.contains(last)))
    };
    for (processor, version) in [("verde", 120), ("gfx1201", 200)] {
        let assembly =
            compile(processor, version, "-O1 -S", callers(processor, version, is_chosen));
        assert!(assembly.contains("mad_sat_0_:") && !assembly.contains("s_swappc"));
    }
}
