//! The launches that are timed.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use amdcc_sim::Launch;
use anyhow::Result;

#[derive(Clone, Copy)]
pub struct Workload {
    pub kernel: &'static str,
    directory: &'static str,
    /// Takes a factor on the number of work-groups.
    pub plan: fn(u32) -> Plan,
}

/// The kernel's parameters are an output, then inputs, then scalars. Every element has 4 bytes.
pub struct Plan {
    pub launch: Launch,
    pub output: u32,
    pub inputs: Vec<u32>,
    pub scalars: Vec<u32>,
}

impl Workload {
    pub const ALL: [Workload; 4] = [
        Workload {
            kernel: "matrix_product",
            directory: "examples",
            plan: |scale| {
                let (n, rows) = (192, 192 * scale);
                let inputs = vec![rows * n, n * n];
                Plan {
                    launch: launch(&[n, rows], &[16, 16]),
                    output: rows * n,
                    inputs,
                    scalars: vec![n],
                }
            },
        },
        Workload {
            kernel: "reduction",
            directory: "xtask/kernels",
            plan: |scale| {
                let count = scale << 20;
                Plan {
                    launch: launch(&[count], &[256]),
                    output: count / 256,
                    inputs: vec![count],
                    scalars: vec![],
                }
            },
        },
        Workload {
            kernel: "stencil",
            directory: "xtask/kernels",
            plan: |scale| {
                let (width, height) = (1024, 512 * scale);
                let (launch, count) = (launch(&[width, height], &[16, 16]), width * height);
                Plan { launch, output: count, inputs: vec![count], scalars: vec![] }
            },
        },
        Workload {
            kernel: "divergent_loop",
            directory: "xtask/kernels",
            plan: |scale| {
                let count = scale << 16;
                Plan {
                    launch: launch(&[count], &[256]),
                    output: count,
                    inputs: vec![],
                    scalars: vec![],
                }
            },
        },
    ];

    pub fn named(kernel: &str) -> Option<Workload> {
        Workload::ALL.into_iter().find(|workload| workload.kernel == kernel)
    }

    pub fn source(&self) -> PathBuf {
        crate::workspace().join(self.directory).join(self.kernel).with_extension("cl")
    }
}

impl Plan {
    pub fn megabytes(&self) -> f64 {
        4.0 * f64::from(self.output + self.inputs.iter().sum::<u32>()) / 1e6
    }

    pub fn input_files(&self) -> impl Iterator<Item = String> {
        (0..self.inputs.len()).map(|index| format!("input{index}"))
    }

    /// Small whole numbers, whose sums are exact in any order. They are never all in memory, since
    /// a child's peak starts from its parent's.
    pub fn write_inputs(&self, directory: &Path) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(0);
        for (name, &count) in self.input_files().zip(&self.inputs) {
            let mut file = BufWriter::new(File::create(directory.join(name))?);
            let period: Vec<_> =
                (0..4093).flat_map(|_| f32::from(random.i8(-8..8)).to_le_bytes()).collect();
            let size = 4 * count as usize;
            for start in (0..size).step_by(period.len()) {
                file.write_all(&period[..period.len().min(size - start)])?;
            }
            file.flush()?;
        }
        Ok(())
    }
}

fn launch(global: &[u32], local: &[u32]) -> Launch {
    Launch { global: global.to_vec(), local: local.to_vec(), ..Launch::default() }
}
