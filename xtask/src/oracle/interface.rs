//! Reads from text IR what a module shows to the runtime and asks of the device libraries.

use std::collections::{BTreeSet, HashMap};

use amdcc_builtins::{Target, library};

/// Attributes that the optimizer infers from a body, which are no part of a signature.
const INFERRED: [&str; 6] =
    ["readonly", "writeonly", "readnone", "nofree", "captures(", "initializes("];

/// One entry for each parameter and each metadata attachment of each kernel.
pub fn kernels(ir: &str) -> BTreeSet<String> {
    let nodes: HashMap<&str, &str> =
        ir.lines().filter(|it| it.starts_with('!')).filter_map(|it| it.split_once(" = ")).collect();
    let headers =
        ir.lines().filter(|it| it.starts_with("define") && it.contains(" amdgpu_kernel "));
    let mut entries = BTreeSet::new();
    for Header { name, parameters, trailer, .. } in headers.filter_map(Header::parse) {
        entries.insert(name.to_owned());
        entries.extend(parameters.iter().enumerate().map(|(i, it)| format!("{name} #{i}: {it}")));
        for pair in trailer.windows(2).filter(|pair| pair[0].starts_with('!') && pair[0] != "!dbg")
        {
            entries.extend(nodes.get(pair[1]).map(|node| format!("{name} {} {node}", pair[0])));
        }
    }
    entries
}

/// The signature of each function that is declared under a mangled name.
pub fn imports(ir: &str) -> BTreeSet<String> {
    let headers = ir.lines().filter_map(|line| Header::parse(line.strip_prefix("declare ")?));
    headers
        .filter(|header| header.name.starts_with("_Z"))
        .map(|it| format!("{} {}({})", it.result, it.name, it.parameters.join(", ")))
        .collect()
}

/// Whether amdcc makes instructions of a call to this one of the `imports`.
pub fn is_expanded(import: &str) -> bool {
    let expansion = import.split_once(" _Z").and_then(|(_, mangled)| {
        let (length, rest) = mangled.split_at(mangled.find(|it: char| !it.is_ascii_digit())?);
        library::function(rest.get(..length.parse().ok()?)?)?.expansion(&Target::default())
    });
    expansion.is_some()
}

struct Header<'a> {
    result: &'a str,
    name: &'a str,
    parameters: Vec<String>,
    trailer: Vec<&'a str>,
}

impl Header<'_> {
    fn parse(line: &str) -> Option<Header<'_>> {
        let (result, rest) = line.split_once(" @")?;
        let mut words = split_outside_brackets(rest, ' ').into_iter();
        let (name, parameters) = words.next()?.strip_suffix(')')?.split_once('(')?;
        let parameters = split_outside_brackets(parameters, ',').into_iter().map(parameter);
        Some(Header { result, name, parameters: parameters.collect(), trailer: words.collect() })
    }
}

/// A parameter's type and attributes, without its name.
fn parameter(text: &str) -> String {
    let mut words = split_outside_brackets(text, ' ');
    if words.len() > 1 {
        words.pop_if(|last| last.starts_with('%'));
    }
    words.retain(|word| !INFERRED.iter().any(|attribute| word.starts_with(attribute)));
    words.join(" ")
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|character| {
        match character {
            '(' | '<' | '[' | '{' => depth += 1,
            ')' | '>' | ']' | '}' => depth -= 1,
            _ => {}
        }
        character == separator && depth == 0
    });
    parts.filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const IR: &str = "\
define dso_local amdgpu_kernel void @k(ptr addrspace(1) writeonly align 4 initializes((0, 4)) %p, \
<2 x i32> %0) #0 !dbg !1 !kernel_arg_type !2 {
define void @helper(i32 %x) {
declare <2 x float> @_Z3sinDv2_f(<2 x float> noundef) #1
declare void @llvm.trap()
!1 = distinct !DISubprogram()
!2 = !{!\"int*\", !\"int2\"}
";

    #[test]
    fn knows_an_expanded_function_by_its_mangled_name() {
        assert!(is_expanded("i64 _Z13get_global_idj(i32 noundef)"));
        assert!(!is_expanded("float _Z3sinf(float noundef)"));
    }

    #[test]
    fn keeps_the_interface_and_drops_the_rest() {
        let expected = [
            "k",
            "k !kernel_arg_type !{!\"int*\", !\"int2\"}",
            "k #0: ptr addrspace(1) align 4",
            "k #1: <2 x i32>",
        ];
        assert_eq!(Vec::from_iter(kernels(IR)), expected);
        assert_eq!(Vec::from_iter(imports(IR)), ["<2 x float> _Z3sinDv2_f(<2 x float> noundef)"]);
    }
}
