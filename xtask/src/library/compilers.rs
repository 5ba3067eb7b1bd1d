//! The two ways from a kernel's source to the runner.

use amdcc::{Emit, Format, Options, Source, SourceKind};
use amdcc_llvm::Llvm;
use amdcc_sim::{Argument, Launch, Program, kernels};
use anyhow::{Context, Result, anyhow, ensure};

use crate::clang::Clang;
use crate::job::Job;
use crate::process;

#[derive(Clone, Copy, Debug)]
pub enum Compiler {
    Clang,
    Amdcc,
}

pub struct Kernel(Program);

impl Compiler {
    pub const ALL: [Compiler; 2] = [Compiler::Clang, Compiler::Amdcc];

    pub fn build(self, source: &str) -> Result<Kernel> {
        let source = format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{source}");
        let ir = match self {
            Compiler::Clang => clang_ir(&source)?,
            Compiler::Amdcc => amdcc_ir(&source)?,
        };
        let context = Llvm::load()?.context();
        let module = context.parse("test.ll", &ir).map_err(|error| anyhow!("{error:?}"))?;
        let program = Program::decode(&module, &super::target()?, &kernels(&module)[0]);
        program.map(Kernel).map_err(|findings| anyhow!("{self:?}: {findings:#?}"))
    }
}

impl Kernel {
    /// Gives its first buffer.
    pub fn run(&self, items: usize, inputs: &[Argument]) -> Result<Vec<u8>> {
        let launch = Launch { global: vec![items as u32], ..Launch::default() };
        let mut arguments = inputs.to_vec();
        let outcome = self.0.run(&launch, &mut arguments, amdcc_sim::Options::default())?;
        ensure!(outcome.findings.is_empty(), "{:#?}", outcome.findings);
        Ok(super::first_buffer(arguments))
    }
}

fn clang_ir(source: &str) -> Result<Vec<u8>> {
    let directory = tempfile::tempdir()?;
    let job = Job::new(directory.path(), "test.cl");
    std::fs::write(job.directory.join(&job.file), source)?;
    let job = job.with(&["-cl-std=CL2.0", "-O0", "-emit-llvm", "-o", "-"]);
    process::output(&mut Clang::find()?.command(&job)).map(String::into_bytes)
}

fn amdcc_ir(source: &str) -> Result<Vec<u8>> {
    let options = Options::from_flags(["-cl-std=CL2.0", "-O2", "-nogpulib"])?;
    let source = Source::read("test.cl", SourceKind::OpenCl, source.as_bytes())?;
    let compilation = amdcc::compile(&source, Emit::Bitcode, &options)?;
    compilation.output.with_context(|| Format::Human.render(&compilation.diagnostics))
}
