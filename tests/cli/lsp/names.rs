//! Hover, definitions, completion, signature help and symbols, in a file that has errors.

use serde_json::Value;

use super::editor::Editor;

const HEADER: &str = "\
#define FLAGS 0x00020000
// A row of pixels.
typedef struct { int width; union { float4 colour; uint bits; }; } row;
float shade(float x, int steps) { return x * steps; }
";

const SOURCE: &str = "\
#include \"row.h\"
#include \"absent.h\"
#define TWICE(x) (2 * (x))
enum mode { FAST = -3 };
struct image { row rows[2]; };
constant int width = 7;
kernel void draw(global struct image *in, global float *out) {
  int n = undeclared + width;
  { char n = 1; out[n] = 0; }
  out[n] = shade(in->rows[0].colour.x, TWICE(FAST)) + sqrt(1.0f);
  __builtin_amdgcn_make_buffer_rsrc(out, 0, 16, FLAGS);
  if (n) goto done;
  out[1] = in->rows[1].width + ;
  out[2] = shade(fmax(1.0f, (2.0f)), (in->rows[n]).;
  __builtin_amdgcn_s_; // in a comment
done:;
}
void later(int other) { int last = as_int(";

fn editor() -> Editor {
    let mut editor = Editor::new();
    editor.project.write("row.h", HEADER);
    editor.open("k.cl", SOURCE);
    editor
}

fn strings(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn hover_describes_each_kind_of_name() {
    let mut editor = editor();
    for (context, expected) in [
        ("|in->", "global struct image *in"),
        ("out[|n] = 0", "char n"),
        ("out[|n] = shade", "int n"),
        ("undeclared + |width", "constant int width\n```\n\nValue 7"),
        ("[1].|width + ;", "int width\n```\n\nOffset 0"),
        (".|colour", "float4 colour"),
        ("{ |row rows", "// A row of pixels.\ntypedef"),
        ("struct |image *", "Size 64, alignment 16"),
        ("(|FAST)", "FAST = -3"),
        ("|TWICE(FAST", "#define TWICE(x) (2 * (x))"),
        ("= sh|ade(in", "float shade(float x, int steps)"),
        ("|sqrt", "float sqrt(float)"),
        ("make_|buffer", "llvm.amdgcn.make.buffer.rsrc"),
        ("16, |FLAGS", "#define FLAGS 0x00020000"),
        ("16, |FLAGS", "The right word here is 0x31004000"),
        ("\"ro|w.h", "/row.h"),
    ] {
        let hover = editor.ask_at("hover", "k.cl", context);
        let text = hover["contents"]["value"].as_str().unwrap_or_default();
        assert!(text.contains(expected), "at `{context}`: {text}");
    }
    for context in ["|undeclared", "0, |16", "in a |comment"] {
        assert_eq!(editor.ask_at("hover", "k.cl", context), Value::Null, "{context}");
    }
    editor.open("row.h", HEADER);
    assert!(editor.ask_at("hover", "row.h", "0x00|02").to_string().contains("OOB_SELECT"));
}

#[test]
fn definitions_are_found_here_and_in_headers() {
    let mut editor = editor();
    editor.open("row.h", HEADER);
    for (context, file, place) in [
        ("out[|n] = 0", "k.cl", "char |n"),
        ("out[|n] = shade", "k.cl", "int |n"),
        ("undeclared + |width", "k.cl", "int |width"),
        ("|TWICE(FAST", "k.cl", "|TWICE(x)"),
        ("(|FAST)", "k.cl", "|FAST ="),
        ("struct |image *", "k.cl", "|image {"),
        ("goto |done", "k.cl", "|done:"),
        ("[1].|width + ;", "row.h", "|width"),
        (".|colour", "row.h", "|colour"),
        ("{ |row rows", "row.h", "|row;"),
        ("|shade(fmax", "row.h", "|shade"),
        ("16, |FLAGS", "row.h", "|FLAGS"),
        ("\"ro|w.h", "row.h", "|#define"),
    ] {
        let found = editor.ask_at("definition", "k.cl", context);
        assert_eq!(found["uri"], editor.uri(file), "{context}");
        assert_eq!(found["range"]["start"], editor.at(file, place), "{context}");
    }
    for context in ["|sqrt", "|as_int", "make_|buffer"] {
        assert_eq!(editor.ask_at("definition", "k.cl", context), Value::Null, "{context}");
    }
}

#[test]
fn completion_offers_what_is_in_scope_and_on_this_processor() {
    let mut editor = editor();
    let mut labels = |context| strings(&editor.ask_at("completion", "k.cl", context), "label");
    let has = |labels: &[String], name: &str| labels.iter().any(|it| it == name);
    assert_eq!(labels("[n]).|;"), ["width", "colour", "bits"]);
    assert_eq!(labels("in->|rows"), ["rows"]);
    assert!(has(&labels("colour.|x"), "w"));
    assert_eq!(labels("in a |comment"), [""; 0]);

    let builtins = labels("amdgcn_s_|;");
    assert!(has(&builtins, "__builtin_amdgcn_s_barrier") && !has(&builtins, "shade"));
    assert!(!has(&builtins, "__builtin_amdgcn_s_memtime"));
    let all = labels("as_int(|");
    for name in ["other", "shade", "TWICE", "FAST", "row", "sqrt", "float4", "while"] {
        assert!(has(&all, name), "{name}");
    }
    assert!(!has(&all, "n") && !has(&all, "steps") && !has(&all, "work_group_any"));
}

#[test]
fn signature_help_marks_the_argument_being_typed() {
    let mut editor = editor();
    for (context, start, parameter) in [
        (
            "(out, 0, |16",
            "__amdgpu_buffer_rsrc_t __builtin_amdgcn_make_buffer_rsrc(",
            "long num_records",
        ),
        ("(2.0f)), (in->rows[|n", "float shade(", "int steps"),
        ("sqrt(|1.0f", "float sqrt(", "float"),
        ("TWICE(|FAST", "TWICE(", "x"),
    ] {
        let help = editor.ask_at("signatureHelp", "k.cl", context);
        let number = |value: &Value| value.as_u64().unwrap() as usize;
        let signature = &help["signatures"][number(&help["activeSignature"])];
        let label = signature["label"].as_str().unwrap();
        let ends = &signature["parameters"][number(&help["activeParameter"])]["label"];
        assert!(label.starts_with(start), "{label}");
        assert_eq!(&label[number(&ends[0])..number(&ends[1])], parameter);
    }
    assert_eq!(editor.ask_at("signatureHelp", "k.cl", "if (|n)"), Value::Null);
}

#[test]
fn symbols_are_the_documents_own() {
    let mut editor = editor();
    let symbols = editor.ask_at("documentSymbol", "k.cl", "|#");
    assert_eq!(
        strings(&symbols, "name"),
        ["TWICE", "mode", "FAST", "image", "width", "draw", "later"]
    );
    assert_eq!(strings(&symbols[3]["children"], "name"), ["rows"]);
    assert_eq!(symbols[5]["range"]["end"], editor.at("k.cl", "}|\nvoid later"));
}
