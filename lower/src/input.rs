//! Reads IR that another tool wrote, and finds out what it is for.

use amdcc_builtins::{Processor, Triple};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::{Context, ir};

use crate::messages::{ForeignTriple, InvalidIr, MixedProcessors, UnknownProcessor, UnreadableIr};
use crate::{Finding, machine};

/// A verified module, with as much of a target as it names.
#[derive(Debug)]
pub struct Input<'ctx> {
    pub module: Module<'ctx>,
    pub triple: Option<Triple>,
    pub processor: Option<Processor>,
}

/// Reads text IR or bitcode. A syntax error has a position in the file `name`.
pub fn read<'ctx>(
    context: &'ctx Context,
    name: &str,
    bytes: &[u8],
) -> Result<Input<'ctx>, Box<Finding>> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // To LLVM it is a module, but it is what a failed step of a build leaves.
    if text.is_empty() && name.ends_with(".bc") {
        return Err(
            Finding::new(None, UnreadableIr { reason: format!("`{name}` is empty") }).into()
        );
    }
    let module = context
        .parse(name, text)
        .map_err(|report| Finding::new(report.position, UnreadableIr { reason: report.message }))?;
    let triple = triple_of(&module)?;
    // Some of the verifier's rules are the target's own.
    machine::retarget(&module, triple.unwrap_or(Triple::AMDHSA));
    verify(&module).map_err(|reason| Finding::new(None, InvalidIr { reason }))?;
    let processor = processor_of(&module)?;
    Ok(Input { module, triple, processor })
}

/// Gives the verifier's first complaint and the IR that it quotes, on one line.
pub(crate) fn verify(module: &Module) -> Result<(), String> {
    module.verify().map_err(|complaints| {
        let complaints = complaints.to_string_lossy();
        let mut lines = complaints.lines();
        let complaint = lines.next().unwrap_or_default().trim_end_matches(['!', '.']);
        match lines.next() {
            Some(quoted) => format!("{complaint}, at `{}`", quoted.trim()),
            None => complaint.to_owned(),
        }
    })
}

fn triple_of(module: &Module) -> Result<Option<Triple>, Box<Finding>> {
    let triple = module.get_triple().as_str().to_string_lossy().into_owned();
    if triple.is_empty() {
        return Ok(None);
    }
    triple.parse().map(Some).map_err(|_| Finding::new(None, ForeignTriple { triple }).into())
}

fn processor_of(module: &Module) -> Result<Option<Processor>, Box<Finding>> {
    let mut found: Option<Processor> = None;
    for function in ir::functions(module) {
        let Some(name) = function.attribute("target-cpu").filter(|name| !name.is_empty()) else {
            continue;
        };
        let function = function.name().into_owned();
        let Some(processor) = Processor::from_name(&name) else {
            return Err(
                Finding::new(None, UnknownProcessor { function, processor: name.into() }).into()
            );
        };
        let first = *found.get_or_insert(processor);
        if first != processor {
            let (first, second) = (first.name(), processor.name());
            return Err(Finding::new(None, MixedProcessors { first, function, second }).into());
        }
    }
    Ok(found)
}
