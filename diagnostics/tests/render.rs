//! Each format, on one diagnostic that has every part and on hostile source text.

use std::sync::Arc;

use amdcc_diagnostics::{Diagnostic, Format, Loc, Origin, Policy, SourceFile, SourceMap, Span};
use serde_json::{Value, json};

amdcc_diagnostics::diagnostics! {
    Wrong { text: &'static str } => Error("wrong", "`{text}` is wrong");
    Tidied => Remark("tidy", "this was tidied");
}

fn add(sources: &mut SourceMap, path: &str, text: &[u8], included_at: Option<Span>) -> Loc {
    sources.add_file(Arc::new(SourceFile::new(path, text)), Origin::User, included_at).unwrap()
}

fn render(format: Format, diagnostic: Diagnostic, sources: &SourceMap) -> String {
    format.render(&Policy::new(&[], None, &[CODES]).reports([diagnostic], sources, &[]))
}

fn every_part(format: Format) -> String {
    let mut sources = SourceMap::default();
    let main = add(&mut sources, "a.c", b"#define M (1 / z)\n#include \"b c.h\"\n", None);
    let at = |file: Loc, offset, len| Span::new(file.advanced(offset), len);
    let header = add(&mut sources, "b c.h", "\t/*é*/ x = M;\n".as_bytes(), Some(at(main, 27, 7)));
    let call = at(header, 12, 1);
    let body = sources.add_expansion(at(main, 8, 1), at(main, 10, 7), call).unwrap();
    let mut diagnostic = Diagnostic::new(at(body, 5, 1), Wrong { text: "{z}" });
    diagnostic
        .label(at(header, 8, 1), "a label")
        .note(at(main, 8, 1), "a note")
        .help("some help")
        .fix(call, "N");
    render(format, diagnostic, &sources)
}

#[test]
fn human() {
    let expected = "  error[wrong]: `{z}` is wrong
   ╭─[b c.h:1:13]
 1 │     /*é*/ x = M;
   ·           ┬   ─
   ·           ╰── a label
   ╰────
  note: in the expansion of `M`
   ╭─[a.c:1:16]
 1 │ #define M (1 / z)
   ·                ─
   ╰────
  note: included from a.c:2:10
  note: a note
   ╭─[a.c:1:9]
 1 │ #define M (1 / z)
   ·         ─
   ╰────
  help: some help
  fix: /*é*/ x = N;
";
    assert_eq!(every_part(Format::Human), expected);
    assert!(every_part(Format::HumanInColor).contains("\x1b["));
}

#[test]
fn clang() {
    let expected = "\
b c.h:1:13: error: `{z}` is wrong [wrong]
b c.h:1:9: note: a label [wrong]
a.c:1:16: note: in the expansion of `M` [wrong]
a.c:2:10: note: included from here [wrong]
a.c:1:9: note: a note [wrong]
b c.h:1:13: note: some help [wrong]
";
    assert_eq!(every_part(Format::Clang), expected);
}

#[test]
fn json() {
    let at = |file, line, column, end| json!({ "file": file, "line": line, "column": column, "end_line": line, "end_column": end });
    let expected = json!({ "version": 1, "diagnostics": [{
        "code": "wrong",
        "severity": "error",
        "message": "`{z}` is wrong",
        "location": at("b c.h", 1, 13, 14),
        "labels": [{ "message": "a label", "location": at("b c.h", 1, 9, 10) }],
        "notes": [{ "message": "a note", "location": at("a.c", 1, 9, 10) }],
        "expansions": [{ "macro": "M", "location": at("a.c", 1, 16, 17) }],
        "included_from": [at("a.c", 2, 10, 17)],
        "help": "some help",
        "fixes": [{ "edits": [{ "location": at("b c.h", 1, 13, 14), "replacement": "N" }] }],
        "processors": [],
    }]});
    assert_eq!(every_part(Format::Json).parse::<Value>().unwrap(), expected);
}

#[test]
fn sarif() {
    let log: Value = every_part(Format::Sarif).parse().unwrap();
    let result = &log["runs"][0]["results"][0];
    let region = json!({ "startLine": 1, "startColumn": 12, "endLine": 1, "endColumn": 13 });
    assert_eq!(result["message"]["text"], "`{{z}}` is wrong\nhelp: some help");
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "b%20c.h" }, "region": region })
    );
    assert_eq!(result["relatedLocations"].as_array().unwrap().len(), 4);
    assert_eq!(
        result["fixes"][0]["artifactChanges"][0]["replacements"][0]["deletedRegion"],
        region
    );
}

#[test]
fn every_span_of_hostile_text_renders_short_and_printable() {
    let text =
        [b"\x1b[2J\xff\xe2\x80\xae\t\xc2\x9b\r\n\n\r".as_slice(), "é".repeat(900).as_bytes()]
            .concat();
    let mut sources = SourceMap::default();
    let start = add(&mut sources, "\x1b.c", &text, None);
    let offsets = || (0..20).chain([900, 901, 1814, 1815]);
    for (from, to) in offsets().flat_map(|from| offsets().map(move |to| (from, to))) {
        let span = Span { start: start.advanced(from), end: start.advanced(to) };
        let mut diagnostic = Diagnostic::new(span, Wrong { text: "\x07\n" });
        diagnostic.label(span.after(), "\x1b").fix(span, "\x1b");
        for format in [Format::Human, Format::Clang] {
            let output = render(format, diagnostic.clone(), &sources);
            let is_unsafe = |c: char| c == '\u{202E}' || c.is_control() && !"\n\t".contains(c);
            assert!(!output.contains(is_unsafe), "{output:?}");
            assert!(output.lines().all(|line| line.chars().count() < 200), "{output}");
        }
    }
}

#[test]
fn a_remark_is_named_in_every_format() {
    let shown = |format| render(format, Diagnostic::unlocated(Tidied), &SourceMap::default());
    let document = |format| shown(format).parse::<Value>().unwrap();
    assert!(shown(Format::Human).contains("remark[tidy]: this was tidied"));
    assert_eq!(shown(Format::Clang), "amdcc: remark: this was tidied [tidy]\n");
    assert_eq!(document(Format::Json)["diagnostics"][0]["severity"], "remark");
    let result = &document(Format::Sarif)["runs"][0]["results"][0];
    assert_eq!([&result["level"], &result["properties"]["severity"]], ["note", "remark"]);
}
