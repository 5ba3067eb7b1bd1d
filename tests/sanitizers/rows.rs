//! Each way to use LDS, correct and off by one, at `-O0` and `-O2` and in both wave sizes.

use amdcc::Emit;
use amdcc_expectation::sanitizer_rows::{GROUP, GROUPS, Row};
use amdcc_sim::{Argument, Launch, Program};

use crate::{DESCRIBED, Outcome, decode, int, run};

/// A row with one type of element.
pub struct Subject<'a> {
    pub row: &'a Row,
    ty: &'static str,
    element: u32,
    /// From the kernel with no sanitizer.
    expected: Outcome,
}

#[test]
fn address() {
    every_row("-fsanitize=address");
}

#[test]
fn lds() {
    every_row("-fsanitize=lds");
}

fn every_row(mode: &str) {
    for row in Row::all().unwrap() {
        for subject in row.elements().into_iter().map(|it| Subject::new(&row, it)) {
            for (processor, level) in
                row.processors().iter().flat_map(|it| [(it, "-O0"), (it, "-O2")])
            {
                let flags = format!("-mcpu={processor} {level} {mode}");
                let done = subject.compile(&flags, Emit::Bitcode);
                let warned =
                    done.diagnostics.iter().filter_map(|it| it.message.split(" stays").next());
                let stays = row.stays_in_lds().filter(|_| mode.ends_with("address"));
                assert!(warned.eq(stays), "{} {flags}: {:#?}", row.title(), done.diagnostics);
                subject.check(&decode(&done.output.unwrap(), processor, "k"), &flags);
            }
        }
    }
}

impl<'a> Subject<'a> {
    pub fn new(row: &'a Row, (ty, element): (&'static str, u32)) -> Subject<'a> {
        let mut subject = Subject { row, ty, element, expected: Err(Default::default()) };
        let processor = row.processors()[0];
        let plain = subject.compile(&format!("-mcpu={processor} -O0"), Emit::Bitcode);
        subject.expected = subject.launch(&decode(&plain.output.unwrap(), processor, "k"), 0, true);
        assert!(subject.expected.is_ok(), "{}: {:?}", row.title(), subject.expected);
        subject
    }

    pub fn compile(&self, flags: &str, emit: Emit) -> amdcc::Compilation {
        let flags = format!("{DESCRIBED} -DT={} {flags}", self.ty);
        crate::compile(self.row.path.to_str().unwrap(), self.row.text.as_bytes(), &flags, emit)
    }

    /// The correct launch has the runner's checks on, which also watch what the sanitizer adds.
    pub fn check(&self, sanitized: &Program, how: &str) {
        let case = format!("{} with {} {how}", self.row.path.display(), self.ty);
        assert_eq!(self.launch(sanitized, 0, true), self.expected, "{case}");
        for skew in [1, -1] {
            let fault = self.row.fault(skew, self.element).unwrap();
            assert_eq!(self.launch(sanitized, skew, false).err(), Some(fault), "{case}");
        }
    }

    fn launch(&self, program: &Program, skew: i32, checks: bool) -> Outcome {
        let (items, bytes) = (GROUP * GROUPS, GROUP * self.element);
        let dynamic_lds = if self.row.has_dynamic_lds() { bytes } else { 0 };
        let launch =
            Launch { global: vec![items], local: vec![GROUP], offset: vec![], dynamic_lds };
        let mut arguments = vec![Argument::Buffer(vec![0; 4 * items as usize]), int(skew)];
        arguments.extend(vec![Argument::Local(bytes); self.row.local_arguments()]);
        run(program, &launch, arguments, checks)
    }
}
