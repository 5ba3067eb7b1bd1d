//! Links objects into a code object with LLD, which writes it to a pipe.

use std::io::{self, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use amdcc_builtins::library::Symbol;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir;

use crate::device_libraries::is_sanitizer_runtime;
use crate::messages::{
    Duplicate, LinkFailed, NoSanitizerRuntime, Undefined, UndefinedLibraryFunction,
    UnknownToLibraries,
};
use crate::{Finding, Libraries};

/// How the symbols of OpenCL's overloads and of ROCm's device libraries start.
const LIBRARY_PREFIXES: [&str; 7] =
    ["_Z", "__ocml_", "__ockl_", "__translate_sampler", "__to_", "__enqueue_", "__get_kernel_"];

const FOR_AN_OBJECT: &str = "a library function is linked in when its caller is compiled, so give \
    `--rocm-path=DIR` to the command that makes the object";

#[derive(Clone, Debug)]
pub struct Linker {
    program: PathBuf,
    /// Files to link in.
    pub objects: Vec<PathBuf>,
    /// For LLD, as they are.
    pub arguments: Vec<String>,
}

/// What a linker said when it made nothing.
#[derive(Debug)]
pub struct LinkFailure {
    linker: String,
    log: String,
}

impl Linker {
    /// `rust-lld` or `ld.lld`: beside the executable, in a Rust toolchain, or on `PATH`.
    pub fn find() -> Option<Linker> {
        let program = amdcc_llvm::find_linker()?;
        Some(Linker { program, objects: Vec::new(), arguments: Vec::new() })
    }

    /// Links `object`, if there is one, with the files.
    pub fn link(&self, object: Option<&[u8]>) -> Result<Vec<u8>, LinkFailure> {
        // Nothing interposes on a code object, and `-Bsymbolic` says so. Without it, a direct call
        // to an exported function cannot be linked.
        let mut command = self.command();
        command.args(["-shared", "-Bsymbolic", "--no-undefined", "--no-demangle"]);
        command.args(["--error-limit=0", "--threads=1"]).args(&self.arguments);
        command.args(object.map(|_| "/dev/stdin")).args(&self.objects).args(["-o", "-"]);
        self.run(&mut command, object.unwrap_or_default())
    }

    /// What LLVM objects to in its own `options`. Its C API reads them without a word, but LLD has
    /// the same ones and reports.
    pub fn objection_to(&self, options: &[String]) -> Option<String> {
        let mut command = self.command();
        command.args(options.iter().flat_map(|option| ["-mllvm", option]));
        command.args(["-m", "elf_x86_64", "-shared", "/dev/null", "-o", "-"]);
        let log = self.run(&mut command, &[]).err()?.log;
        let first = log.lines().next().unwrap_or_default();
        let words = first.rsplit_once("lld: ").map_or(first, |(_, words)| words);
        Some(words.split("  Try:").next().unwrap_or_default().trim_end_matches('.').to_owned())
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["-flavor", "gnu"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, command: &mut Command, input: &[u8]) -> Result<Vec<u8>, LinkFailure> {
        let log = match feed(command, input) {
            Ok(output) if output.status.success() => return Ok(output.stdout),
            Ok(output) if output.stderr.is_empty() => output.status.to_string(),
            Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
            Err(error) => error.to_string(),
        };
        let linker = self.program.file_name().unwrap_or_default().display().to_string();
        Err(LinkFailure { linker, log })
    }
}

fn feed(command: &mut Command, input: &[u8]) -> io::Result<Output> {
    let mut child = command.spawn()?;
    // LLD reads all of its input before it writes. If it stops early, its own words say more than
    // the broken pipe does.
    let _ = child.stdin.take().expect("it is piped").write_all(input);
    child.wait_with_output()
}

impl LinkFailure {
    pub fn has_undefined_symbols(&self) -> bool {
        self.log.lines().any(|line| undefined_symbol(line).is_some())
    }

    /// `unit`, if one was among what was linked, tells where an undefined symbol is used and where
    /// it was looked for.
    pub fn findings(&self, unit: Option<(&Module, &Libraries)>) -> Vec<Finding> {
        let symbols = self.log.lines().filter_map(undefined_symbol);
        let mut findings = Vec::from_iter(symbols.map(|symbol| undefined(symbol, unit)));
        findings.extend(self.log.split("error: duplicate symbol: ").skip(1).filter_map(duplicate));
        if findings.is_empty() {
            let first = self.log.lines().next().unwrap_or_default();
            let reason = first.split_once("lld: error: ").map_or(first, |it| it.1).to_owned();
            findings.push(Finding::new(None, LinkFailed { linker: self.linker.clone(), reason }));
        }
        findings
    }
}

/// Reads `…: error: undefined [hidden |protected ]symbol: NAME`.
fn undefined_symbol(line: &str) -> Option<&str> {
    Some(line.split_once("error: undefined ")?.1.split_once("symbol: ")?.1)
}

fn undefined(symbol: &str, unit: Option<(&Module, &Libraries)>) -> Finding {
    let (module, libraries) = unit.unzip();
    let function = module.into_iter().flat_map(ir::functions).find(|it| it.name() == symbol);
    let variable =
        module.into_iter().flat_map(ir::variables).find(|it| it.value().name() == symbol);
    let calls = function.into_iter().flat_map(ir::Function::calls).map(ir::Call::value);
    let uses = calls.chain(variable.into_iter().flat_map(|it| it.value().users()));
    let positions = uses.filter_map(|user| match symbol {
        // What LLVM makes of `printf` has its place only on the branch that follows.
        "__printf_alloc" => successors(Some(user), |it| it.next()).find_map(ir::Value::position),
        _ => user.position(),
    });
    let position = positions.min_by_key(|position| (position.line, position.column));
    let name = unmangled(symbol).to_owned();
    let advice = libraries.map_or(FOR_AN_OBJECT.to_owned(), Libraries::advice);
    match symbol {
        "__printf_alloc" => {
            Finding::new(position, UndefinedLibraryFunction { name: "printf".into(), advice })
        }
        _ if is_sanitizer_runtime(symbol) => Finding::new(None, NoSanitizerRuntime),
        _ if symbol.starts_with("__oclc_") => Finding::new(position, UnknownToLibraries { name }),
        _ if is_of_library(symbol) => {
            Finding::new(position, UndefinedLibraryFunction { name, advice })
        }
        _ => Finding::new(position, Undefined { name }),
    }
}

fn is_of_library(symbol: &str) -> bool {
    let is_of_pipes = symbol.starts_with("__") && symbol.contains("_pipe");
    is_of_pipes || LIBRARY_PREFIXES.iter().any(|prefix| symbol.starts_with(prefix))
}

/// Reads a symbol's name, and then lines such as `>>>  dir/a.cl:(name)` or `>>> defined in a.o`.
/// A kernel's descriptor clashes whenever the kernel does.
fn duplicate(report: &str) -> Option<Finding> {
    let mut lines = report.lines();
    let symbol = lines.next().filter(|symbol| !symbol.ends_with(".kd"))?;
    let mut files = lines.filter_map(|line| {
        let place = line.strip_prefix(">>>")?;
        let path =
            place.split_once(":(").map(|(path, _)| path).or(place.strip_prefix(" defined in "))?;
        Some(Path::new(path.trim()).file_name()?.display().to_string())
    });
    let (name, first, second) = (unmangled(symbol).into(), files.next()?, files.next()?);
    Some(Finding::new(None, Duplicate { name, first, second }))
}

fn unmangled(symbol: &str) -> &str {
    if symbol.starts_with("_Z") { Symbol::parse(symbol).name } else { symbol }
}
