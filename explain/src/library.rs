//! The overloads of a function of the OpenCL C library.

use amdcc_builtins::Target;
use amdcc_builtins::library::{Form, LibraryFunction};

use crate::{Signature, code_block};

/// `version` is a number such as 120.
pub fn page(function: LibraryFunction, version: u16, target: &Target) -> String {
    let (name, processor) = (function.name(), target.cpu_name());
    let language = format!("OpenCL C {}.{}", version / 100, version / 10 % 10);
    let lines = signatures(function, version, target).into_iter().map(|it| format!("{it}\n"));
    match lines.collect::<String>().as_str() {
        "" => format!("`{name}` is in OpenCL's library, but not in {language} on {processor}.\n"),
        lines => format!("`{name}` is in the library of {language}.\n\n{}", code_block("c", lines)),
    }
}

pub fn signatures(function: LibraryFunction, version: u16, target: &Target) -> Vec<Signature> {
    let rest = (function.form() == Form::Printf).then(|| "...".to_owned());
    function
        .overloads(version, target.extensions(version))
        .map(|overload| Signature {
            head: format!("{} {}", overload.result(), function.name()),
            parameters: overload
                .parameters()
                .map(|it| it.to_string())
                .chain(rest.clone())
                .collect(),
        })
        .collect()
}
