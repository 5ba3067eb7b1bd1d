//! What each kernel of an object takes, from LLVM's tools, so that every compiler is read alike.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::process;

/// Instructions and code bytes are those of the kernel's own body.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub instructions: i64,
    pub code_bytes: i64,
    pub scalar_buffer_loads: i64,
    pub vgprs: i64,
    pub spills: i64,
    pub scratch_bytes: i64,
    pub lds_bytes: i64,
    pub has_lds_argument: bool,
}

pub type Kernels = BTreeMap<String, Kernel>;

pub fn read(object: &Path) -> Result<Kernels> {
    let code = process::output(Command::new("llvm-objdump-22").arg("-d").arg(object))?;
    Ok(notes(object)?.split("\n  - ").filter_map(|entry| kernel(entry, &code)).collect())
}

/// The object's metadata, as YAML.
pub fn notes(object: &Path) -> Result<String> {
    process::output(Command::new("llvm-readelf-22").arg("--notes").arg(object))
}

fn kernel(entry: &str, code: &str) -> Option<(String, Kernel)> {
    let field = |key| Some(entry.split_once(key)?.1.lines().next()?.trim());
    let number = |key| field(key)?.parse::<i64>().ok();
    let name = field("\n    .name:")?;
    let body = code.split_once(&format!("<{name}>:\n"))?.1.split("\n\n").next()?;
    let is_padding = |line: &&str| line.contains("s_code_end") || line.contains("s_nop");
    let instructions = || body.lines().filter(|line| !is_padding(line));
    let kernel = Kernel {
        instructions: instructions().count() as i64,
        code_bytes: instructions().map(encoded_bytes).sum(),
        scalar_buffer_loads: body.matches("s_buffer_load").count() as i64,
        vgprs: number(".vgpr_count:")?,
        spills: number(".vgpr_spill_count:")? + number(".sgpr_spill_count:")?,
        scratch_bytes: number(".private_segment_fixed_size:")?,
        lds_bytes: number(".group_segment_fixed_size:")?,
        has_lds_argument: entry.contains("dynamic_shared_pointer"),
    };
    Some((name.to_owned(), kernel))
}

/// A line ends as in `// 000000001600: F4080100 F8000000`, and a branch then names its target.
fn encoded_bytes(line: &str) -> i64 {
    let words = line.rsplit_once(": ").map_or("", |(_, words)| words).split(' ');
    4 * words.filter(|word| u32::from_str_radix(word, 16).is_ok()).count() as i64
}
