//! Kernels as their authors name them: HIP's by their names in C++.

use amdcc_diagnostics::nearest;
use amdcc_llvm::ir::{Detail, demangled};
use amdcc_sim::{Kernel, Parameter, ParameterKind, Qualifiers, Space, ValueType};

use crate::Error;
use crate::messages::{NoKernels, SeveralKernels, UnknownKernel};

const MOST_LISTED: usize = 12;

/// The one kernel of the file `name` that `wanted` can mean.
pub(crate) fn choose<'k>(
    name: &str,
    kernels: &'k [Kernel],
    wanted: Option<&str>,
) -> Result<&'k Kernel, Error> {
    if let Some(kernel) = kernels.iter().find(|kernel| Some(&*kernel.symbol) == wanted) {
        return Ok(kernel);
    }
    let is_meant = |kernel: &&Kernel| wanted.is_none_or(|wanted| answers_to(kernel, wanted));
    match (kernels.iter().filter(is_meant).collect::<Vec<_>>().as_slice(), wanted) {
        ([only], _) => Ok(only),
        ([], Some(wanted)) if !kernels.is_empty() => Err(unknown(name, kernels, wanted)),
        ([], _) => Err(Error::new(NoKernels { name: name.to_owned() })),
        (several, _) => {
            let what = wanted.map_or(format!("running `{name}`"), |wanted| format!("`{wanted}`"));
            let help = format!("give `--kernel` one of {}", list(several.iter().copied()));
            Err(Error::new(SeveralKernels { what }).with_help(help))
        }
    }
}

/// IR has neither the sign of an integer nor the element of a pointer, but a mangled name has both.
pub(crate) fn with_source_types(kernel: &Kernel) -> Kernel {
    let (full, mut typed) = (full_name(kernel), kernel.clone());
    let list =
        full.strip_prefix(&name(kernel)).and_then(|it| it.strip_prefix('(')?.strip_suffix(')'));
    let types = list.map(split_types).filter(|types| types.len() == kernel.parameters.len());
    for (parameter, name) in typed.parameters.iter_mut().zip(types.unwrap_or_default()) {
        let (ty, name) = match &mut parameter.kind {
            ParameterKind::Pointer { element, .. } => (element, name.replacen('*', "", 1)),
            ParameterKind::Value { ty, .. } => (ty, name.to_owned()),
            ParameterKind::Image | ParameterKind::Sampler => continue,
        };
        *ty = ValueType::parse(&opencl_spelling(&name)).or(*ty);
    }
    typed
}

/// Splits at the commas that are not inside a type.
fn split_types(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |letter| {
        depth += i32::from("<(".contains(letter)) - i32::from(">)".contains(letter));
        letter == ',' && depth == 0
    };
    list.split(is_separator).collect()
}

fn opencl_spelling(name: &str) -> String {
    let words = name.split_whitespace().map(|word| match word {
        "const" | "volatile" | "restrict" | "signed" => "",
        "unsigned" => "u",
        _ => word,
    });
    words.collect::<String>().replace("longlong", "long")
}

/// Without parameters, as in `blas::scale<float>`.
pub(crate) fn name(kernel: &Kernel) -> String {
    demangled(&kernel.symbol, Detail::Name)
}

/// As in `copy(global int* restrict to, global const int* from, uint count)`.
pub(crate) fn signature(kernel: &Kernel) -> String {
    if kernel.symbol.starts_with("_Z") {
        return full_name(kernel);
    }
    let parameters: Vec<_> = kernel.parameters.iter().map(declaration).collect();
    format!("{}({})", kernel.symbol, parameters.join(", "))
}

fn declaration(parameter: &Parameter) -> String {
    let space = match parameter.kind {
        // IR's own spelling of a pointer has the space in it.
        _ if !parameter.type_name.ends_with('*') => None,
        ParameterKind::Pointer { space, .. } if space != Space::Flat => Some(space),
        _ => None,
    };
    let Qualifiers { is_const, is_volatile, is_restrict } = parameter.qualifiers;
    let space_name = space.map(|space| space.to_string());
    let words = [
        space_name.as_deref(),
        // The metadata calls all that is `constant` `const` too.
        (is_const && space != Some(Space::Constant)).then_some("const"),
        is_volatile.then_some("volatile"),
        Some(&*parameter.type_name),
        is_restrict.then_some("restrict"),
        parameter.name.as_deref().filter(|name| !name.is_empty()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn answers_to(kernel: &Kernel, wanted: &str) -> bool {
    let (wanted, name) = (wanted.replace(' ', ""), name(kernel));
    let template = name.split('<').next().unwrap_or_default();
    [&*full_name(kernel), &name, template].into_iter().any(|own| {
        let own = own.replace(' ', "");
        own.strip_suffix(&wanted).is_some_and(|scope| scope.is_empty() || scope.ends_with("::"))
    })
}

fn unknown(file: &str, kernels: &[Kernel], wanted: &str) -> Error {
    let names: Vec<_> = kernels.iter().map(name).collect();
    let help = match nearest(wanted, names.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("it has {}", list(kernels.iter())),
    };
    Error::new(UnknownKernel { name: file.to_owned(), kernel: wanted.to_owned() }).with_help(help)
}

fn list<'k>(kernels: impl ExactSizeIterator<Item = &'k Kernel>) -> String {
    let more = kernels.len().saturating_sub(MOST_LISTED);
    let names = kernels.take(MOST_LISTED).map(|kernel| format!("`{}`", full_name(kernel)));
    names.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join(", ")
}

fn full_name(kernel: &Kernel) -> String {
    demangled(&kernel.symbol, Detail::Parameters)
}
