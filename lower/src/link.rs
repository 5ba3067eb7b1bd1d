//! Links an object into a code object with LLD, through pipes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use amdcc_builtins::library::Symbol;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir;

use crate::Finding;
use crate::messages::{LinkFailed, NoSanitizerRuntime, Undefined, UndefinedLibraryFunction};

/// How the symbols of OpenCL's overloads and of ROCm's device libraries start.
const LIBRARY_PREFIXES: [&str; 4] = ["_Z", "__ocml_", "__ockl_", "__printf_"];

#[derive(Clone, Debug)]
pub struct Linker(PathBuf);

impl Linker {
    /// `rust-lld` or `ld.lld`: beside the executable, in a Rust toolchain, or on `PATH`.
    pub fn find() -> Option<Linker> {
        amdcc_llvm::find_linker().map(Linker)
    }

    /// `object` was made from `module`, which tells where an undefined function is called.
    pub(crate) fn link(&self, object: &[u8], module: &Module) -> Result<Vec<u8>, Vec<Finding>> {
        let failed = |reason| {
            vec![Finding::new(None, LinkFailed { linker: self.0.display().to_string(), reason })]
        };
        let output = self.run(object).map_err(|error| failed(error.to_string()))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let log = String::from_utf8_lossy(&output.stderr);
        let symbols = log.lines().filter_map(undefined_symbol);
        let errors: Vec<_> = symbols.map(|symbol| undefined(symbol, module)).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        Err(failed(log.lines().next().map_or_else(|| output.status.to_string(), str::to_owned)))
    }

    fn run(&self, object: &[u8]) -> io::Result<Output> {
        // Nothing interposes on a code object, and `-Bsymbolic` says so. Without it, a direct call
        // to an exported function cannot be linked.
        let mut child = Command::new(&self.0)
            .args(["-flavor", "gnu", "-shared", "-Bsymbolic", "--no-undefined", "--no-demangle"])
            .args(["--error-limit=0", "--threads=1", "/dev/stdin", "-o", "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        // LLD reads all of its input before it writes. If it stops early, its own words say more
        // than the broken pipe does.
        let _ = child.stdin.take().expect("it is piped").write_all(object);
        child.wait_with_output()
    }
}

/// Reads `…: error: undefined [hidden |protected ]symbol: NAME`.
fn undefined_symbol(line: &str) -> Option<&str> {
    Some(line.split_once("error: undefined ")?.1.split_once("symbol: ")?.1)
}

fn undefined(symbol: &str, module: &Module) -> Finding {
    if symbol.starts_with("__asan_") {
        return Finding::new(None, NoSanitizerRuntime);
    }
    let function = ir::functions(module).find(|function| function.name() == symbol);
    let calls = function.into_iter().flat_map(ir::Function::calls);
    let positions = calls.filter_map(|call| call.value().position());
    let position = positions.min_by_key(|position| (position.line, position.column));
    let from_library = LIBRARY_PREFIXES.iter().any(|prefix| symbol.starts_with(prefix));
    let name =
        if symbol.starts_with("_Z") { Symbol::parse(symbol).name } else { symbol }.to_owned();
    if from_library {
        Finding::new(position, UndefinedLibraryFunction { name })
    } else {
        Finding::new(position, Undefined { name })
    }
}
