//! What messages call the things in a module.

use cpp_demangle::{DemangleOptions, Symbol};

use super::{Function, Value, Variable};

impl Function<'_> {
    /// As the source has it. Clang puts a kernel's body in a function of its own.
    pub fn source_name(self) -> String {
        let name = self.name();
        demangled(
            name.strip_prefix("__clang_ocl_kern_imp_").unwrap_or(&name),
            Detail::ParametersAndResult,
        )
    }

    pub fn parameter_name(self, index: usize) -> Option<String> {
        let listed =
            self.metadata("kernel_arg_name").and_then(|it| *it.node_operands().get(index)?);
        let name =
            listed.and_then(|it| it.as_text()).or(Some(self.parameters().nth(index)?.name()))?;
        // Clang adds the suffix to a parameter whose type it changes, as it does for HIP.
        Some(name.trim_end_matches(".coerce").to_owned()).filter(|name| !name.is_empty())
    }

    /// `` argument `name` `` or `argument 2`.
    pub fn describe_parameter(self, index: usize) -> String {
        match self.parameter_name(index) {
            Some(name) => format!("argument `{name}`"),
            None => format!("argument {}", index + 1),
        }
    }
}

impl Variable<'_> {
    /// A variable that is declared in a function is named `function.variable` in IR, or
    /// `function()::variable` in C++.
    pub fn describe(self) -> String {
        let name = demangled(&self.value().name(), Detail::ParametersAndResult);
        let is_own = |part: &&str| !part.is_empty() && !part.bytes().all(|it| it.is_ascii_digit());
        match name.rsplit(['.', ':']).find(is_own) {
            _ if name.starts_with(".str") => "a string".to_owned(),
            Some(own) => format!("`{own}`"),
            None => "a variable".to_owned(),
        }
    }
}

impl Value<'_> {
    /// LLVM adds suffixes such as `.addr` and `.i` to the name of a private variable.
    pub fn describe_private(self) -> String {
        match self.name().split('.').next() {
            Some(own) if !own.is_empty() => format!("`{own}`"),
            _ => "a variable".to_owned(),
        }
    }
}

/// How much of a C++ function's declaration its name shows.
#[derive(Clone, Copy)]
pub enum Detail {
    Name,
    Parameters,
    ParametersAndResult,
}

/// A symbol that is not mangled stays as it is.
pub fn demangled(symbol: &str, detail: Detail) -> String {
    let options = match detail {
        Detail::Name => DemangleOptions::new().no_return_type().no_params(),
        Detail::Parameters => DemangleOptions::new().no_return_type(),
        Detail::ParametersAndResult => DemangleOptions::new(),
    };
    // Without the prefix, a name such as `f` would be read as a type.
    let parsed = Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"));
    let name = parsed.and_then(|parsed| parsed.demangle_with_options(&options).ok());
    name.unwrap_or_else(|| symbol.to_owned())
}
