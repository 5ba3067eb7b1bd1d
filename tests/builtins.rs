//! Walks every row of the AMDGPU builtins, on each processor that stands for a set of features.

use amdcc::{Emit, Options, Severity, Source, SourceKind};
use amdcc_builtins::{Builtin, FeatureSet, Target, Triple};
use amdcc_calls::{Call, Caller, FIRST_LINE, Mistake, builtins, one_per_line};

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

fn features((processor, edits): (&str, &str)) -> FeatureSet {
    let mut target = Target::new(Triple::AMDHSA, processor).unwrap();
    target.edit_features(edits).unwrap();
    target.features()
}

/// Each call must get exactly the one diagnostic that goes with it, or none for "".
fn expect((processor, edits): (&str, &str), emit: Emit, calls: &[(&str, Call)]) {
    let flags = [
        "-cl-std=CL2.0",
        "-O0",
        "-ferror-limit=0",
        "-target-cpu",
        processor,
        "-target-feature",
        edits,
    ];
    let text = one_per_line(calls.iter().map(|(_, call)| call));
    let source = Source::read("rows.cl", SourceKind::OpenCl, text.as_bytes()).unwrap();
    let compilation = amdcc::compile(&source, emit, &Options::from_flags(flags).unwrap()).unwrap();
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
        assert_eq!(found.join(" "), *code, "{call} on {processor}");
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
