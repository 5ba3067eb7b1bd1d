//! The OpenCL C library and ROCm's. Expected values follow from the specification's text.
//! `cargo xtask library` compares many more with PoCL's.

mod groups;
mod images;
mod overloads;
mod printf;
mod values;

/// `max Dv4_jS_` is `_Z3maxDv4_jS_`. A name with no parameters after it is not mangled.
fn symbol(function: &str) -> String {
    match function.split_once(' ') {
        Some((name, parameters)) => format!("_Z{}{name}{parameters}", name.len()),
        None => function.to_owned(),
    }
}

/// A declaration that suits any arguments, and a call.
fn call(result: &str, function: &str, arguments: &str) -> (String, String) {
    let symbol = symbol(function);
    (format!("declare {result} @{symbol}(...)"), format!("call {result} @{symbol}({arguments})"))
}
