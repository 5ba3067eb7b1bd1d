//! Decodes and runs a kernel that is given as text.

use amdcc_builtins::Target;
use amdcc_llvm::Llvm;
use amdcc_sim::{Argument, End, Finding, Launch, Options, Outcome, Program, kernels};

/// One processor with waves of 32, and one with waves of 64.
pub const PROCESSORS: [&str; 2] = ["gfx1100", "gfx942"];

/// Decodes the module's first kernel. LLVM declares the intrinsics that it calls. A feature may
/// follow the processor, as in `gfx1100+wavefrontsize64`.
pub fn decode(processor: &str, ir: &str) -> Result<Program, Vec<Finding>> {
    let context = Llvm::load().unwrap().context();
    let text = format!("target datalayout = \"{}\" {ir}", Target::DATA_LAYOUT);
    let module = context.parse("test.ll", text.as_bytes()).unwrap();
    module.verify().unwrap();
    let (processor, feature) = processor.split_at(processor.find('+').unwrap_or(processor.len()));
    let mut target = Target::new("amdgcn-amd-amdhsa".parse().unwrap(), processor).unwrap();
    if !feature.is_empty() {
        target.edit_features(feature).unwrap();
    }
    Program::decode(&module, &target, &kernels(&module)[0])
}

pub fn launch(global: u32, local: u32) -> Launch {
    Launch { global: vec![global], local: vec![local], ..Launch::default() }
}

pub fn run(processor: &str, ir: &str, launch: &Launch, arguments: &mut [Argument]) -> Outcome {
    decode(processor, ir).unwrap().run(launch, arguments, Options::default()).unwrap()
}

/// Runs a kernel that must finish with nothing to report, and gives its first buffer.
pub fn output(
    processor: &str,
    ir: &str,
    launch: &Launch,
    mut arguments: Vec<Argument>,
) -> Vec<u32> {
    let outcome = run(processor, ir, launch, &mut arguments);
    assert_eq!((outcome.end, outcome.findings), (End::Finished, Vec::new()));
    words(&arguments[0])
}

pub fn buffer(words: impl IntoIterator<Item = u32>) -> Argument {
    Argument::Buffer(words.into_iter().flat_map(u32::to_le_bytes).collect())
}

pub fn zeros(words: u32) -> Argument {
    buffer((0..words).map(|_| 0))
}

pub fn words(argument: &Argument) -> Vec<u32> {
    let Argument::Buffer(bytes) = argument else { panic!("{argument:?} is not a buffer") };
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}
