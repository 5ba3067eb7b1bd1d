//! `amdcc lsp`: the session, diagnostics, fixes and flags.

mod editor;
mod names;

use serde_json::{Value, json};

use self::editor::{Editor, end_of};
use crate::{Project, Run};

const MATRIX: &str = "kernel void k(global float4 *c) { *c = __builtin_amdgcn_mfma_f32_16x16x4f32(1, 1, *c, 0, 0, 0); }";

#[test]
fn the_session_follows_the_protocol() {
    let mut editor = Editor::uninitialized();
    let code =
        |editor: &mut Editor, method| editor.respond_to(method, json!(5)).error.unwrap().code;
    assert_eq!(code(&mut editor, "textDocument/hover"), -32002);
    let capabilities = &editor.request("initialize", json!({}))["capabilities"];
    assert_eq!(capabilities["hoverProvider"], true);
    assert_eq!(code(&mut editor, "textDocument/hover"), -32602);
    assert_eq!(code(&mut editor, "textDocument/rename"), -32601);
    editor.notify("textDocument/didOpen", json!({ "textDocument": 5 }));
    assert_eq!(editor.ask("hover", "unopened.cl", end_of("")), Value::Null);
    editor.request("shutdown", Value::Null);
    assert_eq!(code(&mut editor, "textDocument/hover"), -32600);
    assert_eq!(editor.exit(), 0);
    assert_eq!(Editor::new().exit(), 1);
}

#[test]
fn a_garbled_message_is_dropped() {
    let bodies = ["{", r#"{"id": 1, "method": "initialize", "params": {}}"#];
    let input = bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
    let run = Run::of(Project::new().command("lsp").write_stdin(input.concat()));
    assert!(run.stdout.contains("window/showMessage") && run.stdout.contains("hoverProvider"));
}

#[test]
fn a_fix_applies_after_text_that_is_not_ascii() {
    let (mut editor, name) = (Editor::new(), "größe 1.cl");
    editor.open(name, "// é\r\nkernel void k(global int *größe) { /* 😀€ */ *gröse = 1; }\r\n");
    let range = json!({ "start": editor.at(name, "*|gröse"), "end": editor.at(name, "gröse| ") });
    assert_eq!(range["start"], json!({ "line": 1, "character": 46 }));
    assert_eq!(editor.diagnostics(name)[0]["range"], range);

    let actions = editor.ask_at("codeAction", name, "grö|se");
    let edit = &actions[0]["edit"]["changes"][editor.uri(name)][0];
    assert_eq!(*edit, json!({ "range": range, "newText": "größe" }));
    editor.edit(name, &range, "größe");
    assert_eq!(editor.codes(name), [""; 0]);
    assert_eq!(editor.ask_at("hover", name, "grö|se")["range"], range);
    let definition = editor.ask_at("definition", name, "grö|se");
    assert_eq!(definition["range"]["end"], editor.at(name, "größe|)"));
}

#[test]
fn places_are_the_files_own_despite_line_directives_and_a_byte_order_mark() {
    let mut editor = Editor::new();
    editor.open("k.cl", "\u{feff}constant int a = x;\n#line 90 \"other.cl\"\nconstant int b = y;");
    let starts = editor.diagnostics("k.cl").into_iter().map(|it| it["range"]["start"].clone());
    assert_eq!(Vec::from_iter(starts), [editor.at("k.cl", "= |x"), editor.at("k.cl", "= |y")]);
}

#[test]
fn an_unsaved_header_counts_and_its_errors_stand_at_the_include() {
    let mut editor = Editor::new();
    editor.project.write("size.h", "constant int size = 4;\n");
    editor.open("k.cl", "\n#include \"size.h\"\nint get(void) { return size; }");
    assert_eq!(editor.codes("k.cl"), [""; 0]);
    editor.open("size.h", "constant int size = four;\n");
    let found = editor.diagnostics("k.cl");
    assert_eq!(found[0]["range"]["start"]["line"], 1);
    assert_eq!(found[0]["relatedInformation"][0]["location"]["uri"], editor.uri("size.h"));
    assert_eq!(editor.codes("size.h"), ["undeclared"]);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("size.h") } }),
    );
    assert_eq!([editor.codes("k.cl"), editor.codes("size.h")], [[""; 0]; 2]);
}

#[test]
fn flags_come_from_the_nearest_file_and_follow_its_changes() {
    let mut editor = Editor::new();
    editor.project.write("src/include/m.h", MATRIX);
    editor.project.write("processor.rsp", "-mcpu=gfx942");
    editor.open("src/k.cl", "#include <m.h>");
    assert_eq!(editor.codes("src/k.cl"), ["missing-header"]);
    for (flags, codes) in [
        ("-I\nsrc/include\n", &["unavailable-builtin"][..]),
        ("\u{feff}-Isrc/include\r\n-mcpu=gfx942\r\n", &[]),
        (
            "-Isrc/include\n--offload-arch=all\n-fconserve-stack",
            &["unused-command-line-argument", "unavailable-builtin"],
        ),
        ("-Wp,-Isrc/include\n@processor.rsp", &[]),
        ("-mcpu=gfx9000", &["bad-target"]),
    ] {
        editor.project.write("compile_flags.txt", flags);
        editor.edit("src/k.cl", &Value::Null, "#include <m.h>\n");
        assert_eq!(editor.codes("src/k.cl"), codes, "{flags}");
    }
}

#[test]
fn a_database_gives_flags_to_its_files_and_their_neighbours() {
    let mut editor = Editor::new();
    let entry = |file, command| json!({ "directory": "..", "file": file, "command": command });
    let entries = json!([
        entry("host.c", "cc -std=c11 host.c"),
        entry("k.cl", "clang -mcpu=gfx1030 k.cl"),
        entry("cdna/b.cl", "amdcc -mcpu=gfx942 --concat cdna/a.cl cdna/b.cl"),
    ]);
    editor.project.write("build/compile_commands.json", entries.to_string());
    editor.project.write("cdna/a.cl", "#define FIRST 1\n");
    editor.project.write("cdna/b.cl", "");
    editor.open("k.cl", MATRIX);
    assert!(editor.diagnostics("k.cl")[0]["message"].as_str().unwrap().contains("gfx1030"));
    editor.open("cdna/b.cl", &format!("constant int first = FIRST; {MATRIX}"));
    editor.open("cdna/unlisted.h", MATRIX);
    assert_eq!([editor.codes("cdna/b.cl"), editor.codes("cdna/unlisted.h")], [[""; 0]; 2]);
}

#[test]
fn every_prefix_of_a_kernel_gets_answers() {
    let text = "#include <stdint.h>
#define AT(p, i) (p)[i] // é😀
typedef struct { float4 v; } T;
kernel void k(global T *t) {
  for (int i = 0; i < 2; i++) { AT(t, i).v.x = as_float('a'); }
  __builtin_amdgcn_make_buffer_rsrc(t, 0, 16, 0x31004000); /* \"x\" */
}";
    let mut editor = Editor::new();
    editor.open("k.cl", "");
    for (start, character) in text.char_indices() {
        let (before, after) =
            (end_of(&text[..start]), end_of(&text[..start + character.len_utf8()]));
        editor.edit("k.cl", &json!({ "start": before, "end": before }), &character.to_string());
        for method in ["hover", "signatureHelp", "definition", "documentSymbol", "codeAction"] {
            editor.ask(method, "k.cl", after.clone());
        }
        // Elsewhere the answer is every name, which takes most of the test's time to send.
        if !character.is_whitespace() && !"(){};,=*<+[]".contains(character) {
            editor.ask("completion", "k.cl", after);
        }
    }
    assert_eq!(editor.codes("k.cl"), [""; 0]);
    assert_eq!(editor.ask("hover", "k.cl", json!({ "line": 99, "character": 99 })), Value::Null);
}
