//! Walks every row of the AMDGPU builtins, on each processor that stands for a set of features.

use amdcc::{Compilation, Emit, Options, Severity, Source, SourceKind};
use amdcc_builtins::{Builtin, FeatureSet, Lowering, Target, Triple, Typing};
use amdcc_calls::{
    Call, Caller, FIRST_LINE, Mistake, PREFIX, Place, builtins, function, one_per_line, unit,
};
use amdcc_llvm::Llvm;
use amdcc_sim::{Program, kernels};

const TARGETS: [(&str, &str); 10] = [
    ("gfx1100", "+wavefrontsize32"),
    ("gfx1100", "+wavefrontsize64,+extended-image-insts"),
    ("gfx1201", "+wavefrontsize32"),
    ("gfx1201", "+wavefrontsize64"),
    ("gfx1250", "+wavefrontsize32"),
    ("gfx1013", "+wavefrontsize32"),
    ("gfx950", "+wavefrontsize64"),
    ("gfx942", "+wavefrontsize64"),
    ("gfx90a", "+wavefrontsize64"),
    ("gfx700", "+wavefrontsize64"),
];

fn features(name: (&str, &str)) -> FeatureSet {
    target(name).features()
}

fn target((processor, edits): (&str, &str)) -> Target {
    let mut target = Target::new(Triple::AMDHSA, processor).unwrap();
    target.edit_features(edits).unwrap();
    target
}

fn compile((processor, edits): (&str, &str), emit: Emit, text: &str) -> Compilation {
    let flags = [
        "-cl-std=CL2.0",
        "-O0",
        "-ferror-limit=0",
        // The calls take each operand to its bounds, whatever that means to the hardware.
        "-Wno-cache-policy",
        "-Wno-descriptor-base",
        "-Wno-descriptor-flags",
        "-Wno-waitcnt-encoding",
        "-target-cpu",
        processor,
        "-target-feature",
        edits,
    ];
    let source = Source::read("rows.cl", SourceKind::OpenCl, text.as_bytes()).unwrap();
    amdcc::compile(&source, emit, &Options::from_flags(flags).unwrap()).unwrap()
}

/// Each call must get exactly the one diagnostic that goes with it, or none for "".
fn expect(target: (&str, &str), emit: Emit, calls: &[(&str, Call)]) {
    let compilation = compile(target, emit, &one_per_line(calls.iter().map(|(_, call)| call)));
    let mut found = vec![Vec::new(); calls.len()];
    for report in &compilation.diagnostics {
        let line = report.location.as_ref().expect(&report.message).line as usize;
        let is_warning = report.code == "builtin-argument-range";
        assert_eq!(report.severity == Severity::Warning, is_warning, "{line}: {}", report.message);
        // The same mistake with a buffer resource also explains that type.
        let code =
            if report.code == "opaque-resource" { "builtin-argument-type" } else { report.code };
        found[line - FIRST_LINE].push(code);
    }
    for ((code, call), mut found) in calls.iter().zip(found) {
        if *code == "builtin-argument-range" {
            found.dedup();
        }
        assert_eq!(found.join(" "), *code, "{call} on {}", target.0);
    }
}

/// Runs `calls` for each builtin, on the first target that has it.
fn on_a_target_with_each(emit: Emit, calls: impl Fn(Caller) -> Vec<(&'static str, Call)>) {
    let mut left = Vec::from_iter(builtins());
    for target in TARGETS {
        let features = features(target);
        let present = left.extract_if(.., |builtin| builtin.requires().is_met_by(features));
        expect(
            target,
            emit,
            &Vec::from_iter(present.flat_map(|it| calls(Caller::new(it, features)))),
        );
    }
    assert_eq!(left, [Builtin::from_name("__builtin_amdgcn_trig_preopf").unwrap()]);
}

#[test]
fn good_calls_become_valid_ir() {
    on_a_target_with_each(Emit::Ir, |caller| {
        [caller.good()].into_iter().chain(caller.sound()).map(|call| ("", call)).collect()
    });
}

#[test]
fn a_constant_with_no_meaning_gets_a_warning() {
    on_a_target_with_each(Emit::Nothing, |caller| {
        caller.dubious().into_iter().map(|call| ("builtin-argument-range", call)).collect()
    });
}

#[test]
fn each_mistake_gets_one_error() {
    let code = |mistake| match mistake {
        Mistake::Count => "argument-count",
        Mistake::Type => "builtin-argument-type",
        Mistake::NotConstant(_) => "builtin-argument-not-constant",
        Mistake::Value(..) => "builtin-argument-value",
        Mistake::Space => "builtin-pointer-space",
    };
    on_a_target_with_each(Emit::Nothing, |caller| {
        caller.wrong().into_iter().map(|(mistake, call)| (code(mistake), call)).collect()
    });
}

#[test]
fn a_missing_feature_gets_one_error() {
    for target in [("gfx601", "+wavefrontsize64")].into_iter().chain(TARGETS) {
        let features = features(target);
        let absent = builtins().filter(|builtin| !builtin.requires().is_met_by(features));
        let call = |builtin| ("unavailable-builtin", Caller::new(builtin, features).good());
        expect(target, Emit::Nothing, &Vec::from_iter(absent.map(call)));
    }
}

#[test]
fn the_check_refuses_the_launch_queries_that_a_triple_cannot_compile() {
    let features = Target::default().features();
    let queries = builtins().filter(|it| it.topic() == builtins().next().unwrap().topic());
    let present = queries.filter(|it| it.requires().is_met_by(features));
    let calls = Vec::from_iter(present.map(|it| Caller::new(it, features).good()));
    for (triple, version) in Triple::NAMES.iter().flat_map(|it| ["4", "6"].map(|n| (it, n))) {
        let flags = [format!("--target={triple}"), format!("-mcode-object-version={version}")];
        let flags = flags.iter().map(String::as_str).chain(["-cl-std=CL2.0", "-O0"]);
        let options = Options::from_flags(flags).unwrap();
        let errors = |source: &Source, emit| {
            let found = amdcc::compile(source, emit, &options).unwrap().diagnostics;
            found.iter().filter(|it| it.severity == Severity::Error).count()
        };
        for call in calls.chunks(1) {
            let text = unit([function("k", Place::UniformKernel, call)]);
            let source = Source::read("k.cl", SourceKind::OpenCl, text.as_bytes()).unwrap();
            let ir = amdcc::compile(&source, Emit::Bitcode, &options).unwrap().output.unwrap();
            let ir = Source::read("k.bc", SourceKind::Ir, &ir[..]).unwrap();
            let (checked, compiled) = (errors(&source, Emit::Nothing), errors(&ir, Emit::Assembly));
            assert_eq!(checked, compiled, "{} for {triple}, version {version}", call[0]);
        }
    }
}

/// The builtins of which the runner decodes none of the `calls`, each made in a kernel of its own.
fn refused(name: (&str, &str), calls: &[Call]) -> Vec<Builtin> {
    let kernel = |(index, call)| function(&format!("k{index}"), Place::UniformKernel, call);
    let compilation = compile(name, Emit::Bitcode, &unit(calls.chunks(1).enumerate().map(kernel)));
    let bitcode = compilation.output.unwrap_or_else(|| panic!("{:#?}", compilation.diagnostics));
    let context = Llvm::load().unwrap().context();
    let module = context.parse("rows.bc", &bitcode).unwrap();
    let decodes = |kernel| Program::decode(&module, &target(name), &kernel).is_ok();
    let verdicts =
        calls.iter().map(|call| call.builtin).zip(kernels(&module).into_iter().map(decodes));
    let verdicts = Vec::from_iter(verdicts);
    assert_eq!(verdicts.len(), calls.len());
    let each = verdicts.chunk_by(|a, b| a.0 == b.0);
    each.filter(|verdicts| verdicts.iter().all(|it| !it.1)).map(|verdicts| verdicts[0].0).collect()
}

#[test]
fn a_row_says_whether_the_runner_takes_it() {
    let is_callable = |builtin: &Builtin| match (builtin.typing(), builtin.lowering()) {
        (Typing::Prototype(_), Lowering::Intrinsic(_)) => true,
        _ => builtin.name().starts_with(PREFIX),
    };
    for target in TARGETS {
        let features = features(target);
        let present =
            Builtin::all().filter(is_callable).filter(|it| it.requires().is_met_by(features));
        let good = Vec::from_iter(present.map(|it| Caller::new(it, features).good()));
        // Some run only with certain constants: 0 for no broadcast, or -1 for the group's barrier.
        let others = |builtin| {
            let caller = Caller::new(builtin, features);
            [vec![caller.good()], caller.with_constants(0), caller.with_constants(-1)].concat()
        };
        let found =
            refused(target, &Vec::from_iter(refused(target, &good).into_iter().flat_map(others)));
        let marked = Vec::from_iter(good.iter().map(|call| call.builtin).filter(|it| !it.runs()));
        let wrong =
            found.iter().chain(&marked).filter(|it| found.contains(it) != marked.contains(it));
        let wrong = Vec::from_iter(wrong);
        assert!(wrong.is_empty(), "on {target:?}, `runs` is wrong for {wrong:?}");
    }
}
