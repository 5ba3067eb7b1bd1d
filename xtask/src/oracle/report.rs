//! Compares the figures of `--report` with those that `llc-22` gives for the same IR.

use std::fs;
use std::path::Path;
use std::process::Command;

use amdcc_builtins::Processor;
use anyhow::{Context, Result, ensure};

use crate::process;
use crate::sweep::Depth;

/// One of each kind of compute unit.
const QUICK: [&str; 8] =
    ["gfx701", "gfx906", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1150", "gfx1250"];

/// The start of a line of the report, and of the remark of `llc` that has the same number.
const FIGURES: [(&str, &str); 6] = [
    ("VGPRs ", "VGPRs:"),
    ("SGPRs ", "TotalSGPRs:"),
    ("Scratch ", "ScratchSize [bytes/lane]:"),
    ("Spills ", "VGPRs Spill:"),
    ("Occupancy ", "Occupancy [waves/SIMD]:"),
    ("LDS ", "LDS Size [bytes/block]:"),
];

pub fn check(amdcc: &Path, depth: Depth) -> Result<()> {
    let directory = tempfile::tempdir()?;
    fs::write(directory.path().join("k.cl"), kernels())?;
    let is_chosen = |it: &Processor| matches!(depth, Depth::Full) || QUICK.contains(&it.name());
    let mut count = 0;
    for processor in Processor::all().filter(is_chosen) {
        let has_modes = processor.supports(amdcc_builtins::Feature::Wavefrontsize32)
            && processor.supports(amdcc_builtins::Feature::Wavefrontsize64);
        let modes = has_modes.then_some(["-mwavefrontsize64", "-mcumode"]);
        for mode in ["-O2"].into_iter().chain(modes.into_iter().flatten()) {
            count += compare(amdcc, directory.path(), processor, mode)
                .with_context(|| format!("on {processor} with {mode}"))?;
        }
    }
    println!("`--report` agrees with llc on {count} kernels");
    Ok(())
}

/// Each presses on one resource.
fn kernels() -> String {
    let registers = ["v23", "v24", "v64", "v96", "v127", "v200", "s47", "s70", "s85", "s95"];
    let clobbers = registers.map(|it| (64, format!("__asm volatile(\"\" : : : \"{it}\");")));
    let tile = |bytes| format!("local volatile char t[{bytes}]; t[get_local_id(0)] = 1;");
    let sizes = [32, 128, 448, 1024].into_iter();
    let tiles = sizes.flat_map(|size| [4, 2100, 5000, 13100, 22000].map(|it| (size, tile(it))));
    let spills = (
        1024,
        "float16 a[20];\n#pragma unroll\nfor (int i = 0; i < 20; i++) a[i] = p[i];\n\
        #pragma unroll\nfor (int i = 0; i < 20; i++) p[i] = a[i];"
            .to_owned(),
    );
    let kernel = |(index, (size, body))| {
        format!(
            "__attribute__((reqd_work_group_size({size}, 1, 1)))\n\
             kernel void k{index}(global volatile float16 *p) {{ {body} }}\n"
        )
    };
    clobbers.into_iter().chain(tiles).chain([spills]).enumerate().map(kernel).collect()
}

fn compare(amdcc: &Path, directory: &Path, processor: Processor, mode: &str) -> Result<usize> {
    let cpu = format!("-mcpu={processor}");
    let mut own = Command::new(amdcc);
    own.current_dir(directory).args([&cpu, mode, "--report", "k.cl", "-o", "k.ll"]);
    let report = process::output(&mut own)?;
    // Every figure comes from one resource here, so a cause that is left over is a flaw in the model.
    ensure!(
        !report.contains("amdgpu_waves_per_eu"),
        "an occupancy is not accounted for:\n{report}"
    );
    let mut llc = Command::new("llc-22");
    llc.current_dir(directory).args([&cpu, "-pass-remarks-analysis=kernel-resource-usage", "k.ll"]);
    let remarks = process::run(&mut llc)?.stderr;
    let sections = Vec::from_iter(report.split("\n\n"));
    for section in &sections {
        let name = section.split(' ').next().unwrap_or_default();
        let (_, theirs) =
            remarks.split_once(&format!("Name: {name}\n")).context("llc lacks a kernel")?;
        for (label, remark) in FIGURES {
            let (ours, theirs) =
                (number_after(section, &format!("\n  {label}"))?, number_after(theirs, remark)?);
            ensure!(ours == theirs, "llc has `{remark} {theirs}` for\n{section}");
        }
    }
    Ok(sections.len())
}

fn number_after(text: &str, label: &str) -> Result<u32> {
    let word = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(word.with_context(|| format!("no `{label}`"))?.parse()?)
}
