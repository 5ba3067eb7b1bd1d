//! The sanitizers together with LLVM's optimizer, its back end, and themselves.

use amdcc::Emit;
use amdcc_expectation::sanitizer_rows::Row;

use crate::rows::Subject;
use crate::{MODES, decode, output};

fn each_row(test: impl Fn(usize, &Subject)) {
    for (index, row) in Row::all().unwrap().iter().enumerate() {
        test(index, &Subject::new(row, row.elements()[0]));
    }
}

/// The kernels are optimized only once they are sanitized.
#[test]
fn the_optimizer_keeps_results_and_reports() {
    each_row(|_, subject| {
        for mode in MODES {
            let flags = format!("-mcpu=gfx942 -O2 -disable-llvm-passes {mode}");
            let sanitized = subject.compile(&flags, Emit::Bitcode).output.unwrap();
            let optimized = output("sanitized.bc", &sanitized, "-O3", Emit::Bitcode);
            subject.check(&decode(&optimized, "gfx942", "k"), &format!("{mode} and then -O3"));
        }
    });
}

#[test]
fn a_second_run_changes_nothing() {
    each_row(|index, subject| {
        let once = subject
            .compile(&format!("-mcpu=gfx942 {}", MODES[index % 2]), Emit::Ir)
            .output
            .unwrap();
        let plain = output("once.ll", &once, "", Emit::Ir);
        for mode in MODES {
            assert!(output("once.ll", &once, mode, Emit::Ir) == plain, "{}", subject.row.title());
        }
    });
}

/// LLVM's own pass would add symbols of its own, and real LDS would be more than the slot.
#[test]
fn the_back_end_takes_the_output() {
    const PROCESSORS: [&str; 6] =
        ["gfx700", "gfx803", "gfx90a:xnack+", "gfx1010", "gfx1151", "gfx1250"];
    each_row(|index, subject| {
        let row = subject.row;
        let processor = if row.stays_in_lds().is_some() { "gfx942" } else { PROCESSORS[index % 6] };
        for (mode, level) in
            MODES.into_iter().zip(if index % 4 < 2 { ["-O0", "-O2"] } else { ["-O2", "-O0"] })
        {
            let done =
                subject.compile(&format!("-mcpu={processor} {level} {mode}"), Emit::Assembly);
            let assembly = String::from_utf8(done.output.unwrap()).unwrap();
            assert!(!assembly.contains("llvm.amdgcn.sw.lds"), "{}", row.title());
            if mode.ends_with("address") && row.stays_in_lds().is_none() {
                let size = assembly.split_once(".amdhsa_kernel k\n").unwrap().1.lines().next();
                assert_eq!(
                    size.map(str::trim),
                    Some(".amdhsa_group_segment_fixed_size 8"),
                    "{}",
                    row.title()
                );
            }
        }
    });
}

#[test]
fn kernels_that_opt_out_are_untouched() {
    let exempt = "-D__kernel=__attribute__((no_sanitize(\"address\")))kernel";
    for row in Row::all().unwrap().iter().filter(|row| row.is_opencl()) {
        let (name, text) =
            (row.path.to_str().unwrap(), row.text.replace("kernel void", "__kernel void"));
        let ir = |mode| {
            output(
                name,
                text.as_bytes(),
                &format!("-mcpu=gfx942 -DT=int {exempt} {mode}"),
                Emit::Ir,
            )
        };
        assert!(MODES.map(ir) == [ir(""), ir("")], "{}", row.title());
    }
}

#[test]
fn the_lds_sanitizer_leaves_a_module_without_lds_untouched() {
    let text = b"__attribute__((no_sanitize(\"address\"))) int twice(int x) { return 2 * x; }
        kernel void k(global int *out) { out[0] = twice(out[1]); }";
    for emit in [Emit::Ir, Emit::Object] {
        let [plain, address, lds] =
            ["", MODES[0], MODES[1]].map(|mode| output("k.cl", text, mode, emit));
        assert!(lds == plain && address != plain);
    }
}
