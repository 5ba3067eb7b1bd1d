//! Data scalarization, fat pointers, scalar loads and the sanitizers, in every combination.

use crate::Project;

/// One way to compile. A kernel takes fat pointers in place of buffer builtins with `-DFAT`.
#[derive(Clone, Copy)]
pub(crate) struct Passes {
    pub scalarizes: bool,
    has_fat_pointers: bool,
    promotes: bool,
    sanitizer: Option<&'static str>,
}

impl Passes {
    pub(crate) fn all() -> Vec<Passes> {
        let with = |sanitizer| {
            (0..8).map(move |bits| Passes {
                scalarizes: bits & 1 != 0,
                has_fat_pointers: bits & 2 != 0,
                promotes: bits & 4 != 0,
                sanitizer,
            })
        };
        [None, Some("address"), Some("lds")].into_iter().flat_map(with).collect()
    }

    pub(crate) fn flags(self) -> String {
        let flags = [
            self.scalarizes.then(|| "-fscalarize-data".to_owned()),
            self.has_fat_pointers.then(|| "-DFAT".to_owned()),
            (!self.promotes).then(|| "-fno-scalar-buffer-loads".to_owned()),
            self.sanitizer.map(|name| format!("-fsanitize={name}")),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

const INPUT: [u32; 4] = [5, 7, 9, 11];
const READABLE: usize = 2;
const WRITABLE: usize = 10;
const WORK_ITEMS: usize = 12;

fn project() -> Project {
    let project = Project::new();
    project.write("k.cl", include_str!("combinations.cl"));
    project
}

fn launch(passes: Passes, level: &str, shift: u32) -> String {
    let input = format!("{INPUT:?}").replace(' ', "");
    format!(
        "run k.cl -cl-std=CL2.0 {level} {} --global={WORK_ITEMS} --local=4 \
         --arg=zeros:{WORK_ITEMS} --arg={input} --arg={READABLE} --arg={WRITABLE} --arg={shift}",
        passes.flags()
    )
}

/// A load past a buffer's size gives 0, and such a store is dropped.
fn expected(work_item: usize) -> u32 {
    let load = |index: usize| if index < READABLE { INPUT[index] } else { 0 };
    let (of_group, mirrored) = (load(work_item / 4) + [2, 4, 0][work_item / 4], 3 - work_item % 4);
    let (own, step) = (load(mirrored), [1, 10][mirrored % 2]);
    let value = (step + of_group) + 100 * (2 * step + own) + 10000 * (3 * step + of_group * own);
    if work_item < WRITABLE { value } else { 0 }
}

#[test]
fn the_results_are_right() {
    let (project, out) = (project(), Vec::from_iter((0..WORK_ITEMS).map(expected)));
    for passes in Passes::all() {
        // Nothing is promoted at `-O0`.
        for level in [if passes.promotes { "-O1" } else { "-O0" }, "-O2"] {
            let launch = launch(passes, level, 0);
            let run = project.run(&launch);
            assert_eq!((run.status, run.stdout), (0, format!("out = {out:?}\n")), "{launch}");
            let is_range_note = |line: &str| line.ends_with("[buffer-range]");
            assert!(run.stderr.lines().all(is_range_note), "{launch}: {}", run.stderr);
        }
    }
}

#[test]
fn a_sanitizer_reports_an_overrun_in_the_new_layout() {
    let project = project();
    for passes in Passes::all().into_iter().filter(|it| it.sanitizer.is_some()) {
        let size = if passes.scalarizes { 48 } else { 64 };
        let place = format!("at offset {size} of `tile`, which has {size} bytes");
        let run = project.run(&format!("{} --no-checks", launch(passes, "-O2", 1)));
        run.fails(3, &["k.cl:24:", "work-item 3 writes", &place]);
    }
}

/// The runs above would prove nothing of a pass that left the kernel alone.
#[test]
fn each_pass_acts_and_the_back_end_takes_the_output() {
    let project = project();
    for passes in Passes::all() {
        let flags = passes.flags();
        let assembly = project.output(&format!("k.cl -cl-std=CL2.0 -S -o - {flags}"));
        let signs = [
            ("steps.2", passes.scalarizes),
            ("__asan_malloc_impl", passes.sanitizer == Some("address")),
            ("s_trap", passes.sanitizer.is_some()),
        ];
        let scalar_loads = assembly.matches("s_buffer_load_b32").count();
        assert_eq!(scalar_loads, if passes.promotes { 2 } else { 0 }, "{flags}");
        for (sign, is_expected) in signs {
            assert_eq!(assembly.contains(sign), is_expected, "`{sign}` with `{flags}`");
        }
    }
}
