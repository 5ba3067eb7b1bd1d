//! Turns a module that has been through the pipeline into the bytes of an output file.

use std::mem::ManuallyDrop;

use amdcc_diagnostics::Reported;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::inkwell::targets::FileType;

use crate::messages::BackEndError;
use crate::{Finding, Linker, Lowering};

#[derive(Clone, Copy, Debug)]
pub enum Format<'a> {
    Ir,
    Bitcode,
    Assembly,
    Object,
    /// An object, linked into what a runtime loads.
    CodeObject(&'a Linker),
    /// What each kernel takes of the processor, as text.
    Report,
}

impl<'ctx> Lowering<'ctx> {
    /// Takes the module, because the back end rewrites it.
    pub fn emit(&mut self, module: Module<'ctx>, format: Format) -> Result<Vec<u8>, Reported> {
        // Its context frees it, which a process that is about to end can skip.
        let mut module = ManuallyDrop::new(module);
        if self.options.strips_debug_info {
            module.strip_debug_info();
        }
        match format {
            Format::Ir => Ok(module.print_to_string().to_bytes().to_vec()),
            Format::Bitcode => Ok(module.write_bitcode_to_memory().as_slice().to_vec()),
            Format::Assembly => self.generate(&mut module, FileType::Assembly),
            Format::Object => self.generate(&mut module, FileType::Object),
            Format::Report => self.report(ManuallyDrop::into_inner(module)),
            Format::CodeObject(linker) => {
                let object = self.generate(&mut module, FileType::Object)?;
                linker.link(Some(&object)).map_err(|failure| {
                    self.fail(failure.findings(Some((&module, &self.options.libraries))))
                })
            }
        }
    }

    fn generate(&mut self, module: &mut Module<'ctx>, kind: FileType) -> Result<Vec<u8>, Reported> {
        self.prepare_for_back_end(module)?;
        let output = self.machine.write_to_memory_buffer(module, kind);
        self.collect_reports()?;
        output.map(|buffer| buffer.as_slice().to_vec()).map_err(|reason| {
            self.fail(vec![Finding::new(None, BackEndError { text: reason.to_string() })])
        })
    }

    fn fail(&mut self, errors: Vec<Finding>) -> Reported {
        self.record(errors).expect_err("a failure comes with an error")
    }
}
