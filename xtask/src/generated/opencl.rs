//! A kernel from the generator of vector code, with PoCL as the reference.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use amdcc_sim::{Argument, Launch};
use anyhow::Result;
use fastrand::Rng;

use super::vectors::{self, INPUTS, RESULTS};
use super::{Trial, words};
use crate::opencl_host::{Host, POCL};

/// More than a wave of 32, and less than two.
const WORK_ITEMS: u32 = 40;

/// PoCL's first calls are not safe to make from two threads.
static REFERENCE: Mutex<()> = Mutex::new(());

pub(super) fn trial(seed: u64, directory: &Path) -> Result<Option<Trial>> {
    let mut random = Rng::with_seed(seed);
    let count = |each| WORK_ITEMS as usize * each;
    let inputs: Vec<_> =
        (0..count(INPUTS)).flat_map(|_| input(&mut random).to_le_bytes()).collect();
    let source = vectors::kernel(random);
    fs::write(directory.join("program.cl"), &source)?;
    fs::write(directory.join("inputs"), &inputs)?;

    let launch = Launch { global: vec![WORK_ITEMS], ..Launch::default() };
    let mut arguments = [vec![0; 8 * count(RESULTS)], inputs].map(Argument::Buffer);
    let _turn = REFERENCE.lock();
    let host = Host::open(POCL)?;
    host.run(&host.build(&source, "-w -cl-opt-disable")?, "program", &launch, &mut arguments)?;
    let [Argument::Buffer(results), _] = &arguments else { unreachable!("it is still a buffer") };

    let wave = if seed.is_multiple_of(2) { "-mcpu=gfx1100" } else { "-mcpu=gfx942" };
    let flags = ["program.cl", wave, &format!("--global={WORK_ITEMS}")].map(str::to_owned).into();
    Ok(Some(Trial { flags, arguments: &["--arg=in:inputs"], expected: words(results) }))
}

/// Often small, or next to a power of two.
fn input(random: &mut Rng) -> u64 {
    match random.u8(..4) {
        0 => random.i64(-3..4) as u64,
        1 => (1u64 << [7, 8, 15, 16, 31, 32, 63][random.usize(..7)]) - random.u64(..2),
        _ => random.u64(..),
    }
}
