//! An LLVM context that collects its diagnostics. LLVM's default is to print them and exit.

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::ops::Deref;
use std::ptr;
use std::rc::Rc;

use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use llvm_sys::LLVMDiagnosticSeverity;
use llvm_sys::core::*;
use llvm_sys::ir_reader::LLVMParseIRInContext2;
use llvm_sys::prelude::LLVMDiagnosticInfoRef;

use crate::{Llvm, Report, Severity};

type Reports = RefCell<Vec<Report>>;

/// Owns types, constants and modules. It dereferences to inkwell's context.
#[derive(Debug)]
pub struct Context {
    inner: inkwell::context::Context,
    /// LLVM points to this, so it is on the heap and is dropped after `inner`.
    reports: Rc<Reports>,
}

impl Context {
    pub(crate) fn new(_loaded: Llvm) -> Context {
        #[allow(clippy::disallowed_methods)]
        let inner = inkwell::context::Context::create();
        let reports = Rc::<Reports>::default();
        let sink = Rc::as_ptr(&reports).cast_mut().cast();
        // SAFETY: `sink` outlives the context and has the type that `collect` reads it as.
        unsafe { LLVMContextSetDiagnosticHandler(inner.raw(), Some(collect), sink) };
        Context { inner, reports }
    }

    /// Reads text IR or bitcode. `name` is the module's name and the file of an error's position.
    pub fn parse(&self, name: &str, bytes: &[u8]) -> Result<Module<'_>, Report> {
        // The copy ends in the NUL that LLVM's lexer needs.
        let buffer = MemoryBuffer::create_from_memory_range_copy(bytes, name);
        let (mut module, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the call only borrows the buffer, and hands over either a module or a message.
        unsafe {
            match LLVMParseIRInContext2(self.raw(), buffer.as_mut_ptr(), &mut module, &mut message)
            {
                0 => Ok(Module::new(module)),
                _ => {
                    let text = take_message(message);
                    let unplaced = text.strip_prefix(name).and_then(|rest| rest.strip_prefix(": "));
                    Err(Report::parse(Severity::Error, unplaced.unwrap_or(&text)))
                }
            }
        }
    }

    /// The errors and warnings since the last call. Optimization and emission return success after
    /// an error, so this is the only sign of one.
    pub fn take_reports(&self) -> Vec<Report> {
        self.reports.take()
    }
}

impl Deref for Context {
    type Target = inkwell::context::Context;

    fn deref(&self) -> &Self::Target {
        &self.inner
    }
}

extern "C" fn collect(info: LLVMDiagnosticInfoRef, sink: *mut c_void) {
    // SAFETY: `info` is live during the call, and `sink` is what `Context::new` registered.
    unsafe {
        let severity = match LLVMGetDiagInfoSeverity(info) {
            LLVMDiagnosticSeverity::LLVMDSError => Severity::Error,
            LLVMDiagnosticSeverity::LLVMDSWarning => Severity::Warning,
            LLVMDiagnosticSeverity::LLVMDSRemark | LLVMDiagnosticSeverity::LLVMDSNote => return,
        };
        let report = Report::parse(severity, &take_message(LLVMGetDiagInfoDescription(info)));
        (*sink.cast::<Reports>()).borrow_mut().push(report);
    }
}

/// # Safety
///
/// `message` is a C string that LLVM allocated for the caller.
pub(crate) unsafe fn take_message(message: *mut c_char) -> String {
    // SAFETY: the string is copied before it is freed.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}
