//! Compares the OpenCL C library with PoCL's, on edge values and seeded random ones.
//!
//! Each overload in the table that computes on numbers becomes a few lines of a kernel. The kernel
//! runs on PoCL, and in the runner from two compilers: clang, whose IR calls every function by its
//! mangled name, and amdcc, which expands many of them in place.

mod case;
mod column;
mod compilers;
mod image;
mod number;
mod placed;
mod rule;

use amdcc_builtins::{Target, Triple, library};
use amdcc_sim::{Argument, Launch};
use anyhow::{Result, ensure};
use fastrand::Rng;
use rayon::prelude::*;

use self::case::Case;
use self::compilers::Compiler;
use self::placed::Placed;
use crate::opencl_host::{Host, POCL};

const POCL_FLAGS: &str = "-cl-std=CL3.0 -w";
const SEED: u64 = 1;
const CASES_IN_KERNEL: usize = 48;
/// The quick share has every function on scalars, the overloads that are compared lane by lane, and
/// one in this many of the others.
const SHARE: u32 = 40;
/// Enough for all pairs of edge values.
const SCALAR_ITEMS: usize = 3072;
const VECTOR_ITEMS: usize = 32;

/// `selection` is empty for the quick share, `--all`, or a part of the signatures to compare.
pub fn run(selection: &str) -> Result<()> {
    let host = Host::open(POCL)?;
    let (scalars, vectors): (Vec<_>, Vec<_>) =
        cases(selection)?.into_iter().partition(Case::is_scalar);
    let kernels: Vec<_> = [(&scalars, SCALAR_ITEMS), (&vectors, VECTOR_ITEMS)]
        .into_iter()
        .flat_map(|(cases, items)| cases.chunks(CASES_IN_KERNEL).map(move |cases| (cases, items)))
        .collect();
    let compared = kernels.par_iter().map(|&(cases, items)| report(compare(&host, cases, items)));
    let mut differences: usize = compared.sum();
    let has_images = matches!(selection, "" | "--all" | "read_image");
    if has_images {
        differences += report(image::compare(&host));
    }
    let overloads = scalars.len() + vectors.len();
    ensure!(overloads != 0 || has_images, "nothing matches `{selection}`");
    println!("library: {overloads} overloads, {differences} differences from PoCL");
    ensure!(differences == 0, "the library differs from PoCL's");
    Ok(())
}

/// Prints and counts differences. A kernel that cannot be built or run is one.
fn report(differences: Result<Vec<String>>) -> usize {
    let differences = differences.unwrap_or_else(|error| vec![format!("{error:#}")]);
    differences.iter().for_each(|difference| println!("{difference}"));
    differences.len()
}

fn cases(selection: &str) -> Result<Vec<Case>> {
    let extensions = target()?.extensions(200);
    let mut random = Rng::with_seed(SEED);
    let all = library::functions().flat_map(|function| {
        function.overloads(200, extensions).filter_map(move |it| Case::new(function.name(), it))
    });
    let chosen = all.filter(|case| match selection {
        "" if case.lanes_apart().is_some() => true,
        "" => case.is_scalar() && !case.name.starts_with("convert_") || random.u32(..SHARE) == 0,
        "--all" => true,
        part => case.signature.contains(part),
    });
    Ok(chosen.collect())
}

fn target() -> Result<Target> {
    Ok(Target::new(Triple::AMDHSA, "gfx1100")?)
}

/// Gives a line for each case in which a compiler's results differ from PoCL's.
fn compare(host: &Host, cases: &[Case], items: usize) -> Result<Vec<String>> {
    let mut memory = Vec::new();
    let placed: Vec<_> = cases.iter().map(|case| Placed::new(case, items, &mut memory)).collect();
    let source = |statement: fn(&_) -> String| {
        let statements: String = placed.iter().map(statement).collect();
        format!(
            "kernel void test(global char *memory) {{\nsize_t i = get_global_id(0);\n{statements}}}\n"
        )
    };
    let inputs = vec![Argument::Buffer(memory.clone())];
    let expected =
        on_pocl(host, &host.build(&source(Placed::reference), POCL_FLAGS)?, items, &inputs)?;
    let mut differences = Vec::new();
    for compiler in Compiler::ALL {
        let found = compiler.build(&source(Placed::statement))?.run(items, &inputs)?;
        let different = placed.iter().filter_map(|it| it.difference(&memory, &expected, &found));
        differences.extend(different.map(|difference| format!("{compiler:?}: {difference}")));
    }
    Ok(differences)
}

/// Runs the kernel `test`, and gives its first buffer.
fn on_pocl(
    host: &Host,
    program: &opencl3::program::Program,
    items: usize,
    inputs: &[Argument],
) -> Result<Vec<u8>> {
    // PoCL compiles fastest for groups of one.
    let launch = Launch { global: vec![items as u32], local: vec![1], ..Launch::default() };
    let mut arguments = inputs.to_vec();
    host.run(program, "test", &launch, &mut arguments)?;
    Ok(first_buffer(arguments))
}

fn first_buffer(mut arguments: Vec<Argument>) -> Vec<u8> {
    let Argument::Buffer(bytes) = arguments.swap_remove(0) else { panic!("no buffer comes first") };
    bytes
}
