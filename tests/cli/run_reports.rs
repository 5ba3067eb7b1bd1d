//! `amdcc run`: what `printf` prints, timeouts, and comparisons that order must not upset.

use crate::Project;

fn project(source: &str) -> Project {
    let project = Project::new();
    project.write("k.cl", source);
    project
}

#[track_caller]
fn assert_prints(source: &str, launch: &str, expected: &str) {
    for level in ["-O0", "-O2"] {
        assert_eq!(project(source).output(&format!("run k.cl {level} {launch}")), expected);
    }
}

#[test]
fn a_string_may_be_chosen_while_the_kernel_runs() {
    let source = r#"
        constant char *constant names[] = {"zero", "one", ""};
        void say(constant char *name, int status) { printf("%s=%d\n", name, status); }
        kernel void k(void) {
          int i = get_global_id(0);
          say("status", printf("%s %s %d|%-4s|\n", i ? "yes" : "none", i & 1 ? "odd" : "even", i, names[i]));
        }"#;
    let lines = "none even 0|zero|\nyes odd 1|one |\nyes even 2|    |\n";
    assert_prints(source, "--global 3", &(lines.to_owned() + &"status=0\n".repeat(3)));
}

#[test]
fn backslashes_and_doubles_are_printed_as_written() {
    let source = r#"kernel void k(double given) {
          double kept = 0.1234567890123;
          printf("\\n\\72 \\%d%%: %.13f %.13f %.13f %.0f %s %d\n", 5, 0.1234567890123, kept, given, 1e22, &"-four"[1], 7);
        }"#;
    let digits = "0.1234567890123";
    let expected = format!("\\n\\72 \\5%: {digits} {digits} {digits} 1{:022} four 7\n", 0);
    assert_prints(source, &format!("--global 1 --arg {digits}"), &expected);
}

#[test]
fn a_timeout_keeps_what_was_printed_and_tells_where_the_kernel_was() {
    let project = project(
        r#"void wait(volatile global int *flag) {
          while (!*flag) {}
        }
        kernel void k(volatile global int *flag) {
          printf("before\n");
          wait(flag);
        }"#,
    );
    let run = project.run("run k.cl -O0 --global 2 --offset 5 --arg [0] --timeout 0.5");
    assert_eq!((run.status, &*run.stdout), (3, "before\nbefore\n"));
    let lines = Vec::from_iter(run.stderr.lines());
    assert!(
        lines[0].starts_with("k.cl:2:") && lines[0].contains("work-item 5 was here"),
        "{lines:?}"
    );
    assert!(lines[1].starts_with("k.cl:6:") && lines[1].contains("called from here"), "{lines:?}");
}

#[test]
fn printed_text_is_cut_after_the_last_line_that_fits_in_16_mib() {
    let project = project(r#"kernel void k(void) { printf("%9999d\n", (int)get_global_id(0)); }"#);
    let run = project.run("run k.cl --global 2048 --local 8");
    assert!(run.status == 0 && run.stderr.contains("[printf-overflow]"), "{}", run.stderr);
    let numbers = run.stdout.lines().map(|line| line.trim().parse::<usize>().unwrap());
    assert!(numbers.eq(0..(16 << 20) / 10_000));
}

#[test]
fn a_wave_that_prints_much_keeps_its_order() {
    let source = r#"kernel void k(void) {
          for (int i = 0; i < 300; i++) printf("%d\n", 32 * i + (int)get_global_id(0));
        }"#;
    assert_prints(source, "--global 32", &String::from_iter((0..9600).map(|it| format!("{it}\n"))));
}

#[test]
fn processors_do_not_differ_by_the_order_of_threads_or_of_printed_lines() {
    let project = project(
        r#"kernel void slots(global int *out, volatile global int *count) {
          for (int i = 0; i < 500; i++) count[1];
          out[atomic_inc(count)] = get_global_id(0);
        }
        kernel void lines(void) { printf("a\n"); printf("b\n"); }
        kernel void width(void) { printf("%d\n", __builtin_amdgcn_wavefrontsize()); }"#,
    );
    let both = "run k.cl --offload-arch=gfx942,gfx1100 --threads 4 --local 64";
    let slots = format!("{both} --kernel slots --global 32768 --arg out:a:32768 --arg zeros:2");
    assert_eq!(project.output(&slots), "count = [32768, 0]\n");
    let lines = project.output(&format!("{both} --kernel lines --global 64"));
    assert_eq!(lines, "a\n".repeat(64) + &"b\n".repeat(64));
    let width = project.run(&format!("{both} --kernel width --global 64"));
    assert!(width.status == 1 && width.stderr.contains("[results-differ]"), "{}", width.stderr);
}
