//! `-Rpass` and `-Rpass-missed`.

use crate::Project;

const LOOP: &str = "\
static int total;
kernel void sum(global int *p, int n) {
  for (int i = 1; i < n; i++) total += p[i];
  *p = total;
}
";

#[test]
fn remarks_leave_the_output_as_it_is() {
    let project = Project::new();
    project.write("k.cl", LOOP);
    for action in ["-emit-llvm", "-S", "-S -O0", "-emit-llvm -g"] {
        let command = format!("k.cl -cl-std=CL2.0 -o - {action}");
        let with_remarks = project.run(&format!("{command} -Rpass -Rpass-missed"));
        assert_eq!(with_remarks.stdout, project.output(&command), "{action}");
    }
}

#[test]
fn a_pattern_must_be_a_regular_expression() {
    for flag in ["-Rpass=(", "-Rpass-missed="] {
        Project::new().run(&format!("k.cl {flag}")).fails(2, &["[bad-flag-value]"]);
    }
}
