//! Runs kernels with and without the sanitizers. `tests/cases/sanitize` has the single cases.

mod interaction;
mod random;
mod rows;

use amdcc::{Compilation, Emit, Options, Source, SourceKind};
use amdcc_builtins::{Target, Triple};
use amdcc_llvm::Llvm;
use amdcc_sim::{Argument, End, Launch, Program};

const MODES: [&str; 2] = ["-fsanitize=address", "-fsanitize=lds"];

/// What the runner needs to give lines and names.
const DESCRIBED: &str = "-gline-tables-only -cl-kernel-arg-info";

/// The name's extension tells the language.
fn compile(name: &str, text: &[u8], flags: &str, emit: Emit) -> Compilation {
    let (kind, standard) = match name.rsplit('.').next() {
        Some("cl") => (SourceKind::OpenCl, "-cl-std=CL2.0"),
        Some("c") => (SourceKind::C, ""),
        _ => (SourceKind::Ir, ""),
    };
    // What the machine has of ROCm must not change a result.
    let flags = format!("{standard} -nogpulib {flags}");
    let options = Options::from_flags(flags.split_whitespace()).unwrap();
    let done = amdcc::compile(&Source::read(name, kind, text).unwrap(), emit, &options).unwrap();
    assert!(done.output.is_some(), "{name} {flags}: {:#?}", done.diagnostics);
    done
}

fn output(name: &str, text: &[u8], flags: &str, emit: Emit) -> Vec<u8> {
    compile(name, text, flags, emit).output.unwrap()
}

fn decode(ir: &[u8], processor: &str, kernel: &str) -> Program {
    let context = Llvm::load().unwrap().context();
    let module = context.parse("sanitized", ir).unwrap();
    let kernels = amdcc_sim::kernels(&module);
    let kernel = kernels.iter().find(|it| it.symbol == kernel).unwrap();
    Program::decode(&module, &Target::new(Triple::AMDHSA, processor).unwrap(), kernel).unwrap()
}

/// The first buffer, or the line and the message of the fault.
type Outcome = Result<Argument, (u32, String)>;

/// With `checks`, the runner must have nothing to say of its own.
fn run(program: &Program, launch: &Launch, mut arguments: Vec<Argument>, checks: bool) -> Outcome {
    let options = amdcc_sim::Options { checks, ..Default::default() };
    let outcome = program.run(launch, &mut arguments, options).unwrap();
    match &outcome.findings[..] {
        [] if outcome.end == End::Finished => Ok(arguments.swap_remove(0)),
        [fault] => {
            Err((fault.position.as_ref().map_or(0, |it| it.line), fault.diagnostic.message.clone()))
        }
        several => panic!("{several:#?}"),
    }
}

fn int(value: i32) -> Argument {
    Argument::Value(value.to_le_bytes().to_vec())
}
