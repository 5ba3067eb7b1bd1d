//! Single calls, from the table in `values.txt`.

use super::call;
use crate::support::{launch, output, zeros};

#[test]
fn calls_give_their_specified_values() {
    let lines = include_str!("values.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    assert_eq!(Vec::from_iter(lines.filter(|line| !holds(line))), [""; 0]);
    assert!(!holds("ceil f | float -0.5 | float 0.0"), "the comparison is of bits");
}

/// The kernel stores the result and the cell, and then what each should be, 16 bytes apart.
fn holds(line: &str) -> bool {
    let fields: Vec<_> = line.split(" | ").collect();
    let (result, cell) = (fields[2], fields.get(3).copied().unwrap_or("i32 -5"));
    let (declaration, call) = call(type_of(result), fields[0], fields[1]);
    let (ty, cell_type) = (type_of(result), type_of(cell));
    let results = if result == "void" {
        call
    } else if result.ends_with("NaN") {
        format!("%x = {call}  %is = fcmp ord {ty} %x, %x  store i1 %is, ptr %out")
    } else {
        format!("%x = {call}  store {ty} %x, ptr %out  store {result}, ptr %result")
    };
    let ir = format!(
        "{declaration}
         define amdgpu_kernel void @k(ptr %out, ptr %cell) {{
           %found = getelementptr i8, ptr %out, i64 16
           %result = getelementptr i8, ptr %out, i64 32
           %expected = getelementptr i8, ptr %out, i64 48
           store i32 -5, ptr %cell
           {results}
           %left = load {cell_type}, ptr %cell
           store {cell_type} %left, ptr %found
           store {cell}, ptr %expected
           ret void
         }}"
    );
    let words = output("gfx1100", &ir, &launch(1, 1), vec![zeros(16), zeros(4)]);
    words[..8] == words[8..]
}

fn type_of(constant: &str) -> &str {
    let last = match constant.as_bytes() {
        [b'<', ..] => constant.find('>'),
        [b'p', ..] => constant.find(')'),
        _ => constant.find(' ').map(|space| space - 1),
    };
    last.map_or(constant, |last| &constant[..=last])
}
