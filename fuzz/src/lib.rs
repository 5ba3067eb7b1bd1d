//! What must hold for any text at all. The fuzzer and the tests of damaged sources share it.

use std::path::Path;

use amdcc::{Emit, Format, Options, Source, SourceKind};

/// An input may start with one of these comments. With none, it takes the first's flags.
const DIALECTS: [(&str, SourceKind, &str); 5] = [
    ("//0", SourceKind::OpenCl, "-cl-std=CL2.0"),
    ("//1", SourceKind::OpenCl, "-cl-std=CL1.2 -mcpu=gfx942"),
    ("//2", SourceKind::OpenCl, "-cl-std=CL3.0 -mcpu=gfx1200 -g -fscalarize-data"),
    ("//3", SourceKind::C, "-std=gnu17 -g"),
    ("//4", SourceKind::C, "-std=c99 -mcpu=verde"),
];

/// The comments that suit the file's language, by turns; none if it is not a source.
pub fn dialect_marks(path: &Path) -> impl Iterator<Item = &'static str> + use<> {
    let kind = match path.extension().and_then(|it| it.to_str()) {
        Some("cl") => Some(SourceKind::OpenCl),
        Some("c") => Some(SourceKind::C),
        _ => None,
    };
    DIALECTS.iter().filter(move |(_, own, _)| Some(*own) == kind).map(|(mark, ..)| *mark).cycle()
}

/// Compiles `text`, and shows its diagnostics in every format.
///
/// # Panics
///
/// If amdcc does, makes IR that does not verify, or lets a terminal's escape through.
pub fn exercise(text: &[u8], emit: Emit) {
    let marked = DIALECTS.iter().find(|(mark, ..)| text.starts_with(mark.as_bytes()));
    let &(_, kind, flags) = marked.unwrap_or(&DIALECTS[0]);
    let flags = flags.split(' ').chain(["-O0", "-Wall", "-nogpulib"]);
    let options = Options::from_flags(flags).expect("the flags are valid");
    let Ok(source) = Source::read("input", kind, text) else { return };
    let diagnostics = amdcc::compile(&source, emit, &options).expect("LLVM is there").diagnostics;
    for format in [Format::Human, Format::Clang, Format::Json, Format::Sarif] {
        let shown = format.render(&diagnostics);
        assert!(!shown.contains('\x1b'), "{shown:?}");
    }
    let bug = diagnostics.iter().find(|it| it.code == "internal-error");
    assert!(bug.is_none(), "{bug:?}");
}
