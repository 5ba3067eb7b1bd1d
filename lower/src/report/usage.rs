//! Reads each kernel's figures from assembly: its `.amdgpu_metadata`, and a comment after its code.

#[derive(Debug, Default)]
pub(super) struct Usage {
    pub kernel: String,
    pub lanes: u32,
    /// Where the two kinds share one register file, with the AGPRs.
    pub vgprs: u32,
    pub agprs: u32,
    pub sgprs: u32,
    pub vgpr_spills: u32,
    pub sgpr_spills: u32,
    pub scratch_bytes: u32,
    pub has_dynamic_stack: bool,
    pub lds_bytes: u32,
    /// `None` if it is left to the assembler, as after a recursive or an unknown call.
    pub occupancy: Option<u32>,
}

pub(super) fn read(assembly: &str) -> Vec<Usage> {
    let Some((code, metadata)) = assembly.rsplit_once("\namdhsa.kernels:") else {
        return Vec::new();
    };
    let metadata = metadata.split("\namdhsa.").next().unwrap_or_default();
    // Both list the kernels in the order in which they were compiled.
    let (descriptors, entries) = (code.split("\n\t.amdhsa_kernel "), metadata.split("\n  - "));
    descriptors.zip(entries).skip(1).map(|(descriptor, entry)| usage(descriptor, entry)).collect()
}

fn usage(descriptor: &str, entry: &str) -> Usage {
    let number = |key| value(entry, key).and_then(|text| text.parse().ok()).unwrap_or(0);
    Usage {
        kernel: descriptor.lines().next().unwrap_or_default().to_owned(),
        lanes: number(".wavefront_size:"),
        vgprs: number(".vgpr_count:"),
        agprs: number(".agpr_count:"),
        sgprs: number(".sgpr_count:"),
        vgpr_spills: number(".vgpr_spill_count:"),
        sgpr_spills: number(".sgpr_spill_count:"),
        scratch_bytes: number(".private_segment_fixed_size:"),
        has_dynamic_stack: value(entry, ".uses_dynamic_stack:") == Some("true"),
        lds_bytes: number(".group_segment_fixed_size:"),
        occupancy: value(descriptor, "; Occupancy:").and_then(|text| text.parse().ok()),
    }
}

fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.trim_start().strip_prefix(key)).map(str::trim)
}
