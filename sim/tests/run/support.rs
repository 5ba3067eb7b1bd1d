//! Decodes and runs a kernel that is given as text.

use amdcc_builtins::{Target, Triple};
use amdcc_llvm::Llvm;
use amdcc_sim::{Argument, End, Finding, Launch, Options, Outcome, Program, kernels};

/// One processor with waves of 32, and one with waves of 64.
pub const PROCESSORS: [&str; 2] = ["gfx1100", "gfx942"];

/// A feature may follow the processor, as in `gfx1100+wavefrontsize64`.
pub fn target(processor: &str) -> Target {
    let (processor, feature) = processor.split_at(processor.find('+').unwrap_or(processor.len()));
    let mut target = Target::new(Triple::AMDHSA, processor).unwrap();
    if !feature.is_empty() {
        target.edit_features(feature).unwrap();
    }
    target
}

/// Decodes the module's first kernel. LLVM declares the intrinsics that it calls.
pub fn decode(target: Target, ir: &str) -> Result<Program, Vec<Finding>> {
    let context = Llvm::load().unwrap().context();
    let text = format!("target datalayout = \"{}\" {ir}", Target::DATA_LAYOUT);
    let module = context.parse("test.ll", text.as_bytes()).unwrap();
    module.verify().unwrap();
    Program::decode(&module, &target, &kernels(&module)[0])
}

/// A kernel whose `body` has the local id in `%id`, and may use `%own`, which is `&out[id]`.
pub fn kernel(parameters: &str, body: &str) -> String {
    format!(
        "define amdgpu_kernel void @k(ptr addrspace(1) %out {parameters}) {{
        entry:
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
          {body}
          ret void
        }}"
    )
}

/// A kernel that stores the `%result` of `body`.
pub fn storing(body: &str) -> String {
    kernel("", &format!("{body} \n store i32 %result, ptr addrspace(1) %own"))
}

/// Gives the kernel debug information, in which `!dbg !N` is line N of `k.cl`, from 10 to 19.
pub fn located(ir: &str) -> String {
    let (before, after) = ir.split_once("@k(").unwrap();
    let after = after.replacen(" {", " !dbg !3 {", 1);
    let lines: String = (10..20)
        .map(|n| format!("!{n} = !DILocation(line: {n}, column: 3, scope: !3)\n"))
        .collect();
    format!(
        r#"{before}@k({after}
        !llvm.dbg.cu = !{{!0}}
        !llvm.module.flags = !{{!2}}
        !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
        !1 = !DIFile(filename: "k.cl", directory: "")
        !2 = !{{i32 2, !"Debug Info Version", i32 3}}
        !3 = distinct !DISubprogram(name: "k", file: !1, type: !4, unit: !0, spFlags: DISPFlagDefinition)
        !4 = !DISubroutineType(types: !{{}})
        {lines}"#
    )
}

pub fn launch(global: u32, local: u32) -> Launch {
    Launch { global: vec![global], local: vec![local], ..Launch::default() }
}

pub fn run(processor: &str, ir: &str, launch: &Launch, arguments: &mut [Argument]) -> Outcome {
    decode(target(processor), ir).unwrap().run(launch, arguments, Options::default()).unwrap()
}

/// Runs a kernel that must finish with nothing to report, and gives its first buffer.
pub fn output(
    processor: &str,
    ir: &str,
    launch: &Launch,
    mut arguments: Vec<Argument>,
) -> Vec<u32> {
    let outcome = run(processor, ir, launch, &mut arguments);
    assert_eq!((outcome.end, outcome.findings), (End::Finished, Vec::new()), "{ir}");
    words(&arguments[0])
}

/// Checks `out[id]` for one group of 100, which leaves a wave of either size partly empty.
#[track_caller]
pub fn assert_computes(ir: &str, expected: impl Fn(u32) -> u32) {
    let expected: Vec<_> = (0..100).map(expected).collect();
    for processor in PROCESSORS {
        assert_eq!(output(processor, ir, &launch(100, 100), vec![zeros(100)]), expected, "{ir}");
    }
}

/// Each finding as `line: message [code]`.
pub fn report(findings: &[Finding]) -> Vec<String> {
    let line = |finding: &Finding| {
        let line = finding.position.as_ref().map_or(0, |position| position.line);
        format!("{line}: {} [{}]", finding.diagnostic.message, finding.diagnostic.code.name)
    };
    findings.iter().map(line).collect()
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
