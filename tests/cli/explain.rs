//! `amdcc explain`, and the examples that it gives.

use std::path::Path;
use std::{env, fs};

use assert_cmd::Command;

use crate::{KERNEL, Project, Run};

/// A command and the file that it reads. `docs/testing.md` says how they are written.
#[derive(Clone)]
struct Example {
    command: String,
    source: String,
}

impl Example {
    /// Reads what follows `Wrong` or `Right`. What that leaves out is as in `self`.
    fn changed_by(&self, text: &str) -> Example {
        let (introduction, rest) = text.split_once('\n').unwrap_or((text, ""));
        let code = rest.split("```").nth(1).and_then(|block| block.split_once('\n'));
        Example {
            command: introduction.split('`').nth(1).unwrap_or(&self.command).to_owned(),
            source: code.map_or(&*self.source, |(_, source)| source).to_owned(),
        }
    }

    fn run(&self) -> Run {
        let project = Project::new();
        for name in ["k.cl", "k.c", "k.ll"] {
            project.write(name, &self.source);
        }
        let directory = Path::new(env!("CARGO_BIN_EXE_amdcc")).parent().unwrap();
        let path = format!("{}:{}", directory.display(), env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        Run::of(shell.args(["-c", &self.command]).env("PATH", path).current_dir(&project.0))
    }
}

/// Each code that is explained, with its text.
fn sections() -> Vec<(String, String)> {
    let pages = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/codes")).unwrap();
    let mut sections = Vec::new();
    for page in pages.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()) {
        let own = page.split("\n## ").skip(1).map(|section| section.split_once('\n').unwrap());
        sections.extend(own.map(|(code, text)| (code.to_owned(), text.to_owned())));
    }
    sections.sort();
    sections
}

fn check_examples(code: &str, text: &str) -> Result<(), String> {
    let (_, examples) = text.split_once("\nWrong").ok_or("it has no wrong example")?;
    let (wrong, right) = examples.split_once("\nRight").ok_or("it has no right example")?;
    let usual = Example { command: "amdcc -fsyntax-only k.cl".into(), source: KERNEL.into() };
    let wrong = usual.changed_by(wrong);
    let [wrong, right] = [wrong.run(), wrong.changed_by(right).run()];
    let gives_code = |run: &Run| run.stderr.contains(&format!("[{code}]"));
    if !gives_code(&wrong) {
        Err(format!("the wrong example gives:\n{}", wrong.stderr))
    } else if right.status != 0 || gives_code(&right) {
        Err(format!("the right example gives:\n{}", right.stderr))
    } else {
        Ok(())
    }
}

#[test]
fn only_the_wrong_example_of_a_code_gives_it() {
    // `tests/catalog.rs` says why nothing gives these.
    let has_examples = |code: &str| !["internal-error", "missing-linker"].contains(&code);
    let failures: String = (sections().iter().filter(|(code, _)| has_examples(code)))
        .filter_map(|(code, text)| Some(format!("{code}: {}\n", check_examples(code, text).err()?)))
        .collect();
    assert!(failures.is_empty(), "{failures}");
}

#[track_caller]
fn explains(arguments: &str, expected: &[&str]) -> String {
    let text = Project::new().output(&format!("explain {arguments}"));
    for part in expected {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
    text
}

#[test]
fn a_code_has_its_reason_and_both_examples() {
    let parts = ["`-Wno-multichar`", "packed into one", "Wrong:\n\n    constant int tag", "Right:"];
    let text = explains("multichar", &parts);
    assert_eq!(text.matches("Wrong").count(), 1, "{text}");
    assert_eq!(explains("-Wmultichar", &[]), text);
}

#[test]
fn a_builtin_has_its_signature_constraints_processors_and_intrinsic() {
    let parts = [
        "void __builtin_amdgcn_global_load_lds(",
        "`size` must be 1, 2, 4; or on gfx950, 12, 16",
        "Processors: gfx9",
        "gfx1100 lacks it",
        "`llvm.amdgcn.global.load.lds`",
    ];
    let text = explains("__builtin_amdgcn_global_load_lds", &parts);
    assert_eq!(explains("global_load_lds", &[]), text);
    assert!(!explains("global_load_lds -mcpu=gfx942", &[]).contains("lacks"));
}

#[test]
fn a_library_function_has_its_overloads() {
    explains("dot", &["float dot(float4, float4)"]);
    explains("work_group_any -cl-std=CL1.2", &["not in OpenCL C 1.2"]);
}

#[test]
fn a_processor_has_its_features_and_limits() {
    explains("gfx950", &["gfx9 family", "64 lanes", "163840 bytes", "mai-insts", "0x00020000"]);
    explains("verde", &["gfx601 (pitcairn, verde)", "32768 bytes"]);
}

#[test]
fn a_flags_word_is_drawn_and_judged_for_the_processor() {
    let dead = ["18:15  data_format         0000  0, none", "format is 0", "here is 0x00020000"];
    explains("0x31004000 -target-cpu gfx942", &dead);
    let good =
        ["29:28  OOB_SELECT            11  3", "17:12  format            000100  4", "bytes."];
    assert!(!explains("0x31004000u", &good).contains("Wrong"));
    explains(
        "131072 -mcpu=gfx1100",
        &["stride of 0", "for a structured buffer", "suits gfx6 to gfx9"],
    );
    explains("0x31004000 -mcpu=gfx1250", &["3:2  type", "0x31004000 is dropped"]);
}

#[test]
fn four_words_are_a_descriptor() {
    let parts =
        ["starts at 0x7f00001000", "61:48  stride", "64 bytes, and indexed ones 64 records of 16"];
    let text = explains("0x1000 0x10007f 64 0x20000 -mcpu=gfx942", &parts);
    assert_eq!(explains("{0x1000,0x10007f,64,0x20000} -mcpu=gfx942", &[]), text);
    Project::new().run("explain 1 2").fails(2, &["[unknown-name]"]);
    Project::new().run("explain 0x100000000").fails(2, &["[unknown-name]"]);
}

#[test]
fn a_leading_zero_does_not_choose_a_base() {
    for (words, unclear) in [("010", "010"), ("0 0 16 00027fac", "00027fac"), ("08u", "08u")] {
        let help = format!("`0x{unclear}`");
        Project::new().run(&format!("explain {words}")).fails(2, &["[unknown-name]", &help]);
    }
    assert_eq!(explains("00000000 0 07 0b1000", &[]), explains("0 0 7 8", &[]));
}

#[test]
fn an_unknown_name_gets_a_guess() {
    let project = Project::new();
    project.run("explain readfirstlain").fails(2, &["[unknown-name]", "`readfirstlane`"]);
    project.run("explain").fails(2, &["[unknown-name]"]);
}
