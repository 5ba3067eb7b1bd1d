//! `-fscalarize-data` on random kernels, alone and with the other passes.

use amdcc_layouts::{FLAGS, INPUT, RESULTS, kernel};

use crate::Project;
use crate::combinations::Passes;

/// The printed results.
fn results(project: &Project, flags: &str) -> String {
    let launch = format!("{} --arg=u64:zeros:{RESULTS} {INPUT}", FLAGS.join(" "));
    let printed = project.output(&format!("run {flags} {launch}"));
    assert!(printed.starts_with("out = ["), "{printed}");
    printed
}

#[test]
fn random_layouts_give_the_same_results() {
    let (project, mut remarks) = (Project::new(), String::new());
    let combinations = Passes::all().into_iter().filter(|passes| passes.scalarizes);
    for (passes, seed) in combinations.zip(0..) {
        project.write("k.cl", kernel(seed));
        let expected = results(&project, "k.cl -O0");
        project.output("k.cl -cl-std=CL2.0 -w -O2 -cl-kernel-arg-info -o optimized.ll");
        let passes = passes.flags();
        for input in ["k.cl -O0", "k.cl -O2", "optimized.ll"] {
            let found = results(&project, &format!("{input} {passes}"));
            assert_eq!(found, expected, "seed {seed}, {input} {passes}");
        }
        let flags = "-cl-std=CL2.0 -O1 -Rpass=scalar -Rpass-missed=scalarize";
        remarks += &project.run(&format!("k.cl {flags} {passes}")).stderr;
    }
    let layouts = ["same bytes", "bytes in place of", "for each of its", "keeps its byte layout"];
    for outcome in layouts.into_iter().chain(["[scalar-buffer-loads]"]) {
        assert!(remarks.contains(outcome), "no kernel has a remark with `{outcome}`");
    }
}
