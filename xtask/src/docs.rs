//! Writes the reference page of the builtins from their rows.

use std::fmt::Write;
use std::path::PathBuf;

use amdcc::internal::manual_page;
use amdcc_builtins::Builtin;
use amdcc_calls::PREFIX;
use amdcc_explain::builtin::{description, processors, runs, signature};
use anyhow::Result;

const INTRODUCTION: &str = "\
# Builtins

`cargo xtask docs` makes this page from [the tables](builtin-table.md). [Availability](availability.md) says when a
call is refused, and how amdcc and clang compare.

- A name that does not start with `__` follows `__builtin_amdgcn_`.
- `v4f32` is a `vector_size` vector of four `float`, for which OpenCL's `float4` may stand. `half` is `_Float16` in C.
- A `const` argument must be a constant. A value outside its \"must\" is an error, and outside its \"should\" a warning.
- A pointer with no address space may point into any that its row does not rule out.
- The last column says whether `amdcc run` can [run it on the CPU](runner-builtins.md).
";

pub fn run() -> Result<()> {
    Ok(pages()?.into_iter().try_for_each(|(path, text)| std::fs::write(path, text))?)
}

fn pages() -> Result<[(PathBuf, String); 2]> {
    let docs = crate::workspace().join("docs");
    Ok([(docs.join("builtins.md"), page()?), (docs.join("amdcc.1"), manual_page())])
}

fn page() -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    for section in Vec::from_iter(Builtin::all()).chunk_by(|a, b| a.topic() == b.topic()) {
        writeln!(page, "\n## {}\n", section[0].topic())?;
        writeln!(
            page,
            "| Builtin | What it does | Processors | Runs |\n| --- | --- | --- | --- |"
        )?;
        for &builtin in section {
            let signature = format!("`{}`", signature(builtin)).replacen(PREFIX, "", 1);
            let cells =
                [signature, description(builtin), processors(builtin), runs(builtin).into()];
            writeln!(page, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;
        }
    }
    Ok(page)
}

#[test]
fn the_generated_pages_are_current() {
    for (path, text) in pages().unwrap() {
        assert!(std::fs::read_to_string(path).unwrap() == text, "run `cargo xtask docs`");
    }
}
