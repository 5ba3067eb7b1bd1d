//! Times `amdcc run`, with its checks on, beside Oclgrind, and beside PoCL as the limit.
//!
//! Each process compiles the kernel, reads its inputs, runs it and saves its output, and the three
//! outputs must be equal. Only PoCL keeps compiled kernels from one run to the next.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use amdcc_sim::Argument;
use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::workload::{Plan, Workload};
use super::{Cost, measure, summary};
use crate::opencl_host::{Host, POCL};
use crate::process;

const OCLGRIND: &str = "Oclgrind";
const OCLGRIND_LIBRARY: &str = "/usr/lib/oclgrind/liboclgrind-rt.so";
const OUTPUT: &str = "output";

/// Oclgrind takes so long that it runs only once.
const RUNS: usize = 7;

pub fn run(amdcc: &Path, workloads: &[Workload]) -> Result<()> {
    println!("\nWhole processes, with CPU time in brackets.\n");
    println!("| Kernel | amdcc | Oclgrind | Speed-up | PoCL |");
    println!("| --- | --- | --- | --- | --- |");
    workloads.iter().try_for_each(|workload| compare(amdcc, workload))?;
    println!(
        "\n| Kernel | One work-group | Usual | Ten times | Growth, less the first | Buffers |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    workloads.iter().try_for_each(|workload| scale(amdcc, workload))
}

/// The process that is timed for an OpenCL implementation. It works in the current directory.
pub fn on_opencl(platform: &str, kernel: &str) -> Result<()> {
    let workload = Workload::named(kernel).context("no such kernel")?;
    let plan = (workload.plan)(1);
    let mut arguments = vec![Argument::Buffer(vec![0; 4 * plan.output as usize])];
    for file in plan.input_files() {
        arguments.push(Argument::Buffer(fs::read(file)?));
    }
    arguments.extend(plan.scalars.iter().map(|it| Argument::Value(it.to_le_bytes().into())));
    let host = Host::open(platform)?;
    let program = host.build(&fs::read_to_string(workload.source())?, "")?;
    host.run(&program, kernel, &plan.launch, &mut arguments)?;
    let Argument::Buffer(output) = &arguments[0] else { unreachable!("the output comes first") };
    Ok(fs::write(OUTPUT, output)?)
}

fn compare(amdcc: &Path, workload: &Workload) -> Result<()> {
    let (plan, directory) = ((workload.plan)(1), TempDir::new()?);
    plan.write_inputs(directory.path())?;
    let opencl = |platform| -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.current_dir(&directory).args(["opencl", platform, workload.kernel]);
        Ok(command)
    };
    let take_output = || -> Result<Vec<u8>> {
        let path = directory.path().join(OUTPUT);
        let bytes = fs::read(&path)?;
        fs::remove_file(path)?;
        Ok(bytes)
    };

    let ours = median(command(amdcc, workload, &plan).current_dir(&directory))?;
    let output = take_output()?;
    let oclgrind = measure(opencl(OCLGRIND)?.env("OPENCL_DYLIB_PATH", OCLGRIND_LIBRARY))?;
    ensure!(take_output()? == output, "Oclgrind's result of {} differs", workload.kernel);
    let pocl = median(&mut opencl(POCL)?)?;
    ensure!(take_output()? == output, "PoCL's result of {} differs", workload.kernel);
    println!(
        "| {} | {} | {} | {:.0}x ({:.0}x) | {} |",
        workload.kernel,
        times(ours),
        times(oclgrind),
        oclgrind.milliseconds / ours.milliseconds,
        oclgrind.cpu_milliseconds / ours.cpu_milliseconds,
        times(pocl),
    );
    Ok(())
}

fn scale(amdcc: &Path, workload: &Workload) -> Result<()> {
    let cost = |plan: &Plan| {
        let directory = TempDir::new()?;
        plan.write_inputs(directory.path())?;
        median(command(amdcc, workload, plan).current_dir(&directory))
    };
    let [mut single, usual, larger] = [1, 1, 10].map(workload.plan);
    single.launch.global = single.launch.local.clone();
    let [least, small, large] = [cost(&single)?, cost(&usual)?, cost(&larger)?];
    let growth = |time: fn(Cost) -> f64| (time(large) - time(least)) / (time(small) - time(least));
    let cells = [least, small, large].map(|it| format!("{}, {:.0} MB", times(it), it.megabytes));
    println!(
        "| {} | {} | {:.1}x ({:.1}x) | {:.1} MB, then {:.1} MB |",
        workload.kernel,
        cells.join(" | "),
        growth(|cost| cost.milliseconds),
        growth(|cost| cost.cpu_milliseconds),
        usual.megabytes(),
        larger.megabytes(),
    );
    Ok(())
}

fn command(amdcc: &Path, workload: &Workload, plan: &Plan) -> Command {
    let list = |sizes: &[u32]| sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let mut command = Command::new(amdcc);
    command.arg("run").arg(workload.source()).arg("-Werror");
    command.args(["--global", &list(&plan.launch.global), "--local", &list(&plan.launch.local)]);
    command.arg(format!("--arg=out:{OUTPUT}:{}", plan.output));
    command.args(plan.input_files().map(|file| format!("--arg=in:{file}")));
    command.args(plan.scalars.iter().map(|scalar| format!("--arg={scalar}")));
    command
}

/// The first run warms the caches, and shows that the timed ones need no time limit.
fn median(command: &mut Command) -> Result<Cost> {
    process::output(command)?;
    Ok(summary((0..RUNS).map(|_| measure(command)).collect::<Result<_>>()?))
}

fn times(cost: Cost) -> String {
    format!("{:.0} ms ({:.0})", cost.milliseconds, cost.cpu_milliseconds)
}
