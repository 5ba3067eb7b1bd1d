//! Seeded programs with random LDS layouts and call graphs. `AMDCC_SEEDS` says how many.
//!
//! Every object is filled and summed through a random chain of calls. Then one work-item makes one
//! more write, wherever the launch says.

use std::fmt::Write;

use amdcc::Emit;
use amdcc_sim::{Argument, Launch, Program};
use fastrand::Rng;

use crate::{DESCRIBED, MODES, Outcome, decode, int, output, run};

const GROUP: u32 = 70;
const PROBER: u32 = 66;
const TYPES: [(&str, u32); 4] = [("char", 1), ("short", 2), ("int", 4), ("long", 8)];
const SPACES: [&str; 2] = ["local char *", "char *"];

/// An access reads if `value` is 0.
const PRELUDE: &str = r#"#define local __attribute__((address_space(3)))
#define ID ((int)__builtin_amdgcn_workitem_id_x())
#define AS(T, S) if (size == sizeof(T)) return value ? *(S T *)(p + at) = value : *(S T *)(p + at);
#define ACCESS(S) AS(char, S) AS(short, S) AS(int, S) AS(long, S) return 0;
#define KERNEL __attribute__((amdgpu_kernel)) void
#define SYNC __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local"); \
  __builtin_amdgcn_s_barrier(); __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");
"#;

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Static,
    Dynamic,
    Argument,
}

struct Object {
    home: Home,
    ty: (&'static str, u32),
    len: u32,
}

struct Sample {
    objects: Vec<Object>,
    text: String,
    rng: Rng,
    /// The type of each function's pointer.
    functions: Vec<&'static str>,
}

#[test]
fn random_programs_keep_their_results_and_report_each_edge() {
    let count = std::env::var("AMDCC_SEEDS").map_or(12, |it| it.parse().unwrap());
    for seed in 0..count {
        let mut sample = Sample::new(seed);
        let processor = sample.pick(&["gfx1100", "gfx942"]);
        let level = sample.pick(&["-O0", "-O1", "-O2"]);
        let kernels = |mode| {
            let flags = format!(
                "{DESCRIBED} -mcpu={processor} {level} {mode} -fno-strict-aliasing -Werror"
            );
            let ir = output("random.c", sample.text.as_bytes(), &flags, Emit::Bitcode);
            ["k", "other"].map(|name| decode(&ir, processor, name))
        };
        let results =
            |programs: &[Program; 2]| programs.each_ref().map(|it| sample.launch(it, [-1, 0, 0]));
        let expected = results(&kernels(""));
        assert!(expected.iter().all(Result::is_ok), "seed {seed}: {expected:?}\n{}", sample.text);
        for mode in MODES {
            let (programs, case) =
                (kernels(mode), format!("seed {seed} {level} {mode}\n{}", sample.text));
            assert_eq!(results(&programs), expected, "{case}");
            (0..sample.objects.len()).for_each(|victim| sample.probe(&programs[0], victim, &case));
        }
    }
}

impl Sample {
    fn new(seed: u64) -> Sample {
        let (rng, text) = (Rng::with_seed(seed), PRELUDE.to_owned());
        let mut sample = Sample { objects: Vec::new(), text, rng, functions: Vec::new() };
        for _ in 0..sample.rng.usize(2..8) {
            sample.add_function();
        }
        for _ in 0..sample.rng.usize(1..7) {
            sample.add_object();
        }
        sample.add_kernels();
        sample
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Each does the access itself, or hands its pointer to an earlier one.
    fn add_function(&mut self) {
        let (index, pointer) = (self.functions.len(), self.pick(&SPACES));
        let marks = self.pick(&[
            "",
            "static",
            "__attribute__((noinline))",
            "static __attribute__((noinline))",
        ]);
        let body = match self.rng.usize(..if index == 0 { 1 } else { 6 }) {
            0 => format!("ACCESS({})", pointer.trim_end_matches("char *")),
            1 => format!("return {};", self.call("p")),
            2 => format!("at -= 3; return {};", self.call("p + 3")),
            3 => format!(
                "struct {{ int tag; {pointer}volatile p; }} box = {{1, p}}; return {};",
                self.call("box.p")
            ),
            4 => format!(
                "volatile long bits = (long)p; return {};",
                self.call(&format!("({pointer})bits"))
            ),
            _ => format!("return at & 1 ? {} : {};", self.call("p"), self.call("p")),
        };
        writeln!(
            self.text,
            "{marks} long f{index}({pointer}p, int at, int size, long value) {{ {body} }}"
        )
        .unwrap();
        self.functions.push(pointer);
    }

    /// A direct or an indirect call of any function so far.
    fn call(&mut self, pointer: &str) -> String {
        let index = self.rng.usize(..self.functions.len());
        let callee = match self.rng.bool() {
            true => format!("f{index}"),
            false => format!("({{ __typeof__(&f{index}) volatile f = f{index}; f; }})"),
        };
        format!("{callee}(({})({pointer}), at, size, value)", self.functions[index])
    }

    /// Also adds `reachN`, which names the object if it can.
    fn add_object(&mut self) {
        let (index, ty) = (self.objects.len(), self.pick(&TYPES));
        let home = match self.pick(&[Home::Static, Home::Static, Home::Dynamic, Home::Argument]) {
            Home::Dynamic if self.objects.iter().any(|it| it.home == Home::Dynamic) => Home::Static,
            home => home,
        };
        let len = if self.rng.bool() { self.rng.u32(1..9) } else { self.rng.u32(1..400) };
        let aligned = format!("__attribute__((aligned({})))", ty.1 << self.rng.u32(..6));
        let declaration = match home {
            Home::Static => format!(
                "static local {} v{index}[{len}] {aligned} __attribute__((loader_uninitialized));",
                ty.0
            ),
            Home::Dynamic => format!("extern local {} v{index}[] {aligned};", ty.0),
            Home::Argument => String::new(),
        };
        let is_named = home != Home::Argument && self.rng.bool();
        let call = self.call(&if is_named { format!("v{index}") } else { "p".to_owned() });
        let marks = self.pick(&["static", "static __attribute__((noinline))"]);
        let signature = format!("long reach{index}(local void *p, int at, int size, long value)");
        writeln!(self.text, "{declaration}\n{marks} {signature} {{ return {call}; }}").unwrap();
        self.objects.push(Object { home, ty, len });
    }

    /// The other kernel has some of the same variables, or it opts out and has only its own.
    fn add_kernels(&mut self) {
        let arguments = self.objects.iter().enumerate().filter(|(_, it)| it.home == Home::Argument);
        let arguments: String =
            arguments.map(|(index, it)| format!(", local {} *v{index}", it.ty.0)).collect();
        let start =
            format!("(long *out, int victim, int at, int size{arguments}) {{ long sum = 0;");
        let end = format!("out[__builtin_amdgcn_workgroup_id_x() * {GROUP} + ID] = sum; }}");
        let all: String = (0..self.objects.len()).map(|index| self.exercise(index)).collect();
        let (marks, some) = if self.rng.bool() {
            let shared: Vec<_> = (0..self.objects.len()).filter(|_| self.rng.bool()).collect();
            ("", shared.into_iter().map(|index| self.exercise(index)).collect())
        } else {
            let own =
                format!("static local int own[{GROUP}] __attribute__((loader_uninitialized));");
            let call = self.call("own");
            let body =
                format!("{own} long value = ID + 1; at = 4 * ID, size = 4; {call}; sum = own[ID];");
            ("__attribute__((no_sanitize(\"address\")))", body)
        };
        writeln!(
            self.text,
            "KERNEL k{start}\n{all}{end}\n{marks} KERNEL other{start}\n{some}{end}"
        )
        .unwrap();
    }

    fn exercise(&self, index: usize) -> String {
        let Object { ty: (_, size), len, .. } = self.objects[index];
        let reach = format!("reach{index}(v{index}");
        format!(
            "for (int i = ID; i < {len}; i += {GROUP}) {reach}, i * {size}, {size}, 1 + (i + {index}) % 100);\n\
             SYNC sum = 3 * sum + {reach}, (ID * 7) % {len} * {size}, {size}, 0);\n\
             SYNC if (victim == {index} && ID == {PROBER}) {reach}, at, size, 1);\n"
        )
    }

    /// One byte and one element, just inside and just outside each end.
    fn probe(&self, program: &Program, victim: usize, case: &str) {
        let Object { home, ty: (_, element), len } = self.objects[victim];
        let name = format!("{}`v{victim}`", if home == Home::Argument { "argument " } else { "" });
        let (element, bytes) = (element as i32, (element * len) as i32);
        let straddling = [(-1, element), (bytes - element + 1, element)];
        for (at, size) in [(-1, 1), (bytes, 1), (-element, element), (bytes, element)]
            .into_iter()
            .chain(straddling)
        {
            let fault = self.launch(program, [victim as i32, at, size]).err().unwrap_or_default().1;
            let is_exact = fault.starts_with(&format!("work-item {PROBER} writes {size} byte"))
                && fault.contains(&format!(" at offset {at} of {name}, which has {bytes} byte"));
            assert!(is_exact, "{size} at {at} of {name} gave `{fault}`: {case}");
        }
        for at in [0, bytes - 1] {
            assert!(self.launch(program, [victim as i32, at, 1]).is_ok(), "{at} of {name}: {case}");
        }
    }

    fn launch(&self, program: &Program, probe: [i32; 3]) -> Outcome {
        let sizes =
            |home| self.objects.iter().filter(move |it| it.home == home).map(|it| it.ty.1 * it.len);
        let dynamic_lds = sizes(Home::Dynamic).sum();
        let launch =
            Launch { global: vec![2 * GROUP], local: vec![GROUP], offset: vec![], dynamic_lds };
        let mut arguments = vec![Argument::Buffer(vec![0; 16 * GROUP as usize])];
        arguments
            .extend(probe.map(int).into_iter().chain(sizes(Home::Argument).map(Argument::Local)));
        run(program, &launch, arguments, probe[0] < 0)
    }
}
