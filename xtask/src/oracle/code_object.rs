//! Reads from an object what a runtime needs in order to launch its kernels.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{kernels, process};

/// These follow from the instructions, and not from the kernel's declaration.
const RESOURCES: [&str; 4] =
    ["gpr_", ".private_segment_fixed_size", ".group_segment_fixed_size", ".uses_dynamic_stack"];

/// One entry for each argument and each attribute of each kernel.
pub fn launch_facts(object: &Path) -> Result<BTreeSet<String>> {
    Ok(facts(&kernels::notes(object)?))
}

pub fn check_symbols(code_object: &Path) -> Result<()> {
    let mut command = Command::new("llvm-nm-22");
    let undefined =
        process::output(command.args(["--dynamic", "--undefined-only"]).arg(code_object))?;
    ensure!(undefined.is_empty(), "these are undefined:\n{undefined}");
    Ok(())
}

pub fn check_debug_information(object: &Path) -> Result<()> {
    process::output(Command::new("llvm-dwarfdump-22").arg("--verify").arg(object)).map(drop)
}

fn facts(notes: &str) -> BTreeSet<String> {
    let kernels = notes.split_once("amdhsa.kernels:").map_or("", |(_, rest)| rest);
    let kernels = kernels.split("\namdhsa.").next().unwrap_or_default();
    let mut facts = BTreeSet::new();
    for kernel in kernels.split("\n  - .").skip(1) {
        let entries = Vec::from_iter(
            kernel.split("\n    .").flat_map(|it| it.split("\n      - .")).map(one_line),
        );
        let name = entries.iter().find_map(|it| it.strip_prefix(".symbol: ")).unwrap_or_default();
        let declared =
            entries.iter().filter(|entry| !RESOURCES.iter().any(|it| entry.contains(it)));
        facts.extend(declared.map(|entry| format!("{name} {entry}")));
    }
    facts
}

fn one_line(entry: &str) -> String {
    format!(".{}", Vec::from_iter(entry.split_whitespace()).join(" "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn keeps_arguments_and_attributes_and_drops_resources() {
        let notes = "\
amdhsa.kernels:
  - .args:
      - .offset:         0
        .size:           8
    .reqd_workgroup_size:
      - 64
      - 1
    .symbol:         k.kd
    .vgpr_count:     3
amdhsa.target:   amdgcn-amd-amdhsa--gfx1100
";
        let expected = [
            "k.kd .args:",
            "k.kd .offset: 0 .size: 8",
            "k.kd .reqd_workgroup_size: - 64 - 1",
            "k.kd .symbol: k.kd",
        ];
        assert_eq!(Vec::from_iter(super::facts(notes)), expected);
    }
}
