//! Turns a kernel, and the functions and variables that it reaches, into a [`Program`].

pub(crate) mod access;
pub(crate) mod arithmetic;
mod assembly;
mod call;
mod cast;
mod constant;
mod denormal;
mod emitter;
mod flow;
mod function;
mod intrinsic;
mod names;
pub(crate) mod operation;
mod shape;
mod undefined;
mod vector;
mod wide;

use amdcc_builtins::Target;
use amdcc_diagnostics::Diagnostic;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Layout};
use rustc_hash::FxHashMap;

use emitter::Emitter;
pub(crate) use operation::Operation;

use crate::finding::{Finding, FindingKind};
use crate::kernel::Kernel;
use crate::memory::Variables;
use crate::messages::{CannotRun, UndefinedSymbol};
use crate::program::{Function, Program};

pub(crate) type Decoded<T = ()> = Result<T, Unsupported>;

/// Why an instruction cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    /// No operation has this name, or it does not take these types. The message names it.
    Operation,
    /// Completes the sentence "... cannot be run on the CPU".
    Because(String),
    Undefined(String),
}

/// Of the answers of several families of functions, the first that is not [`Unsupported::Operation`].
pub(crate) fn first_that_knows(mut answers: impl Iterator<Item = Decoded>) -> Decoded {
    let known = answers.find(|answer| *answer != Err(Unsupported::Operation));
    known.unwrap_or(Err(Unsupported::Operation))
}

struct Decoder<'m> {
    layout: Layout<'m>,
    target: &'m Target,
    kernel: &'m Kernel,
    emitter: Emitter,
    /// The functions reached so far, of which the first are decoded.
    reached: Vec<ir::Function<'m>>,
    function_indices: FxHashMap<ir::Function<'m>, usize>,
    functions: Vec<Function>,
    variables: Variables,
    addresses: FxHashMap<ir::Variable<'m>, u64>,
    /// Variables whose initial bytes are still to be worked out, each with its index.
    uninitialized: Vec<(usize, ir::Value<'m>)>,
    labels: FxHashMap<ir::Value<'m>, u64>,
    loads_to_lds: bool,
    has_shadow: bool,
    findings: Vec<Finding>,
}

impl Program {
    /// `module` is verified, and `kernel` is one of its [`kernels`](crate::kernels). The errors say
    /// what cannot be run, among the code that the kernel reaches.
    pub fn decode(
        module: &Module,
        target: &Target,
        kernel: &Kernel,
    ) -> Result<Program, Vec<Finding>> {
        let mut decoder = Decoder {
            layout: Layout::of(module),
            target,
            kernel,
            emitter: Emitter::default(),
            reached: Vec::new(),
            function_indices: FxHashMap::default(),
            functions: Vec::new(),
            variables: Variables::default(),
            addresses: FxHashMap::default(),
            uninitialized: Vec::new(),
            labels: FxHashMap::default(),
            loads_to_lds: false,
            has_shadow: false,
            findings: Vec::new(),
        };
        let entry = ir::functions(module).find(|function| function.name() == kernel.symbol);
        decoder.reach(entry.expect("the kernel is one of this module's"));
        while let Some(&function) = decoder.reached.get(decoder.functions.len()) {
            let decoded = function::decode(&mut decoder, function);
            decoder.functions.push(decoded);
        }
        decoder.finish()
    }
}

impl<'m> Decoder<'m> {
    /// The index of a defined function, which will be decoded.
    fn reach(&mut self, function: ir::Function<'m>) -> usize {
        *self.function_indices.entry(function).or_insert_with(|| {
            self.reached.push(function);
            self.reached.len() - 1
        })
    }

    /// Reports each reason once, at the first place that has it.
    fn refuse(&mut self, instruction: ir::Value<'m>, reason: Unsupported) {
        let mut diagnostic = match reason {
            Unsupported::Operation => {
                Diagnostic::unlocated(CannotRun { what: names::operation(instruction) })
            }
            Unsupported::Because(what) => Diagnostic::unlocated(CannotRun { what }),
            Unsupported::Undefined(name) => Diagnostic::unlocated(UndefinedSymbol { name }),
        };
        let position = instruction.position();
        if let (None, Some(function)) = (&position, instruction.function()) {
            diagnostic.message += &format!(", in `{}`", function.source_name());
        }
        match self.findings.iter_mut().find(|known| known.diagnostic == diagnostic) {
            Some(known) => known.count += 1,
            None => {
                let (kind, related) = (FindingKind::Error, Vec::new());
                self.findings.push(Finding { kind, diagnostic, position, related, count: 1 });
            }
        }
    }

    fn finish(self) -> Result<Program, Vec<Finding>> {
        if !self.findings.is_empty() {
            return Err(self.findings);
        }
        Ok(Program {
            kernel: self.kernel.clone(),
            target: *self.target,
            steps: self.emitter.steps,
            step_sites: self.emitter.step_sites,
            rules: self.emitter.rules,
            sites: self.emitter.sites,
            functions: self.functions,
            register_count: self.emitter.register_count,
            constants: self.emitter.constants,
            variables: self.variables,
            loads_to_lds: self.loads_to_lds,
            has_shadow: self.has_shadow,
        })
    }
}
