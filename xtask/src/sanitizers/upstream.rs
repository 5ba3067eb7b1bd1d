//! Puts a row through LLVM's `amdgpu-sw-lower-lds`, and runs what comes out.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::trial::Trial;
use crate::process;

/// What becomes of the correct kernel, and of the overrun.
pub fn verdicts(trial: &Trial, instrumented: &Path, expected: &str) -> Result<[&'static str; 2]> {
    let mut llc = Command::new("llc-22");
    let listing = process::output(
        llc.args(["-stop-after=amdgpu-sw-lower-lds", "-o", "-"]).arg(instrumented),
    )?;
    let ir = listing.strip_prefix("--- |").and_then(|it| it.split("\n...").next());
    let path = trial.folder.path().join("upstream.ll");
    fs::write(&path, runnable(ir.context("llc printed no IR")?))?;

    let (correct, overrun) = (trial.launch(&path, 0, &[])?, trial.launch(&path, 1, &[])?);
    Ok(match (correct.status.code(), overrun.status.code()) {
        (Some(3), _) => ["**faults**", ""],
        (Some(0), code) => [
            if correct.stdout == expected { "right" } else { "**wrong results**" },
            if code == Some(3) { "reported" } else { "**missed**" },
        ],
        _ => anyhow::bail!("LLVM's output does not run: {}", correct.stderr),
    })
}

/// Does what the back end would: it knows the kernel's id and return address, and puts the slot at
/// address 0, where the runner has it at a multiple of 2^20. Without the attribute, amdcc leaves
/// the rest alone.
fn runnable(ir: &str) -> String {
    let id = kernel_id(ir).unwrap_or("0");
    let line = |line: &str| match line.trim().split_once(" = ") {
        Some((name, call)) if call.contains("@llvm.amdgcn.lds.kernel.id()") => {
            format!("{name} = add i32 0, {id}\n")
        }
        Some((name, call)) if call.contains("@llvm.returnaddress(") => {
            format!("{name} = inttoptr i64 0 to ptr\n")
        }
        Some((name, cast))
            if cast.starts_with("ptrtoint ptr addrspace(3)") && cast.contains(" to i32") =>
        {
            let whole = format!("%whole.{}", &name[1..]);
            format!("{whole} = {cast}\n{name} = and i32 {whole}, u0xfffff\n")
        }
        _ => line.replace(" sanitize_address ", " ") + "\n",
    };
    ir.lines().map(line).collect()
}

fn kernel_id(ir: &str) -> Option<&str> {
    let heading = ir.lines().find(|line| line.contains("amdgpu_kernel void @k("))?;
    let node = heading.split_once("!llvm.amdgcn.lds.kernel.id ")?.1.split(' ').next()?;
    Some(ir.split_once(&format!(" {node} = !{{i32 "))?.1.split_once('}')?.0)
}
