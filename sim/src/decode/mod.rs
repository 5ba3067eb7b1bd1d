//! Turns a kernel, and the functions and variables that it reaches, into a [`Program`].

mod access;
mod arithmetic;
mod assembly;
mod atomic;
mod call;
mod cast;
mod constant;
mod denormal;
mod flow;
mod function;
mod intrinsic;
mod shape;
mod undefined;
mod vector;
mod wide;

use amdcc_builtins::Target;
use amdcc_diagnostics::Diagnostic;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Layout};
use rustc_hash::FxHashMap;

use crate::finding::{Finding, FindingKind};
use crate::kernel::Kernel;
use crate::memory::Variables;
use crate::messages::{CannotRun, UndefinedSymbol};
use crate::operation::{Emitter, Unsupported};
use crate::run::{Function, Program};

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
                Diagnostic::unlocated(CannotRun { what: describe(instruction) })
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
            code: self.emitter.code,
            functions: self.functions,
            variables: self.variables,
            loads_to_lds: self.loads_to_lds,
            has_shadow: self.has_shadow,
        })
    }
}

/// What a message calls an instruction.
fn describe(instruction: ir::Value) -> String {
    if let Some(callee) = instruction.as_call().and_then(ir::Call::callee) {
        return format!("`{}`", callee.source_name());
    }
    let opcode = instruction.opcode().map(|opcode| format!("{opcode:?}")).unwrap_or_default();
    let ty = instruction.operand(0).unwrap_or(instruction).ty();
    format!("`{}` on `{ty}`", opcode.trim_start_matches("LLVM").to_lowercase())
}
