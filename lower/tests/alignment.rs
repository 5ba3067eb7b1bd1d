//! The marks on buffer accesses, for each file in `alignment/`.
//!
//! A line `; marks: 4 16` before a function gives the `align` of its accesses, in order, from the
//! pass alone. They are the same after LLVM's optimizer, unless a line `; optimized: …` follows.

mod common;

use std::collections::BTreeMap;
use std::path::Path;

use amdcc_lower::{Format, OptLevel};

datatest_stable::harness! { { test = check, root = "tests/alignment", pattern = r".*" } }

type Marks<'a> = BTreeMap<&'a str, Vec<&'a str>>;

fn check(_: &Path, source: String) -> datatest_stable::Result<()> {
    let lower = |ir: &str, level| common::text(ir, "gfx942", level, Format::Ir);
    let alone = lower(&source, None);
    assert_eq!(marks(&alone), expected(&source, &["; marks:"]), "alone");
    assert_eq!(marks(&lower(&alone, None)), marks(&alone), "run twice");

    let after_optimizer = expected(&source, &["; marks:", "; optimized:"]);
    assert_eq!(marks(&lower(&source, Some(OptLevel::O2))), after_optimizer, "after the optimizer");
    Ok(())
}

/// For each function, the last list before it that starts with one of `keys`.
fn expected<'a>(source: &'a str, keys: &[&str]) -> Marks<'a> {
    let (mut marks, mut list) = (Marks::new(), None);
    for line in source.lines() {
        list = keys.iter().find_map(|key| line.strip_prefix(key)).or(list);
        if let Some(function) = defined_on(line) {
            let list = list.take().expect("every function states its marks");
            marks.insert(function, list.split_whitespace().collect());
        }
    }
    marks
}

/// The `align` on the last resource argument of each access, since a resource may also be data.
fn marks(ir: &str) -> Marks<'_> {
    let (mut marks, mut function) = (Marks::new(), "");
    for line in ir.lines() {
        if let Some(name) = defined_on(line) {
            function = name;
            marks.insert(name, Vec::new());
        } else if line.contains("call ") && line.contains(".ptr.") && line.contains("buffer.") {
            let (_, resource) = line.rsplit_once("ptr addrspace(8)").unwrap();
            let mut words = resource.split(',').next().unwrap().split(' ');
            let mark = words.find(|&word| word == "align").and_then(|_| words.next());
            marks.get_mut(function).unwrap().push(mark.unwrap_or("unmarked"));
        }
    }
    marks
}

fn defined_on(line: &str) -> Option<&str> {
    Some(line.strip_prefix("define ")?.split_once('@')?.1.split_once('(')?.0)
}
