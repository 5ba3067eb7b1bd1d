//! Takes text IR through the whole of `lower`.

use amdcc_builtins::{Target, Triple};
use amdcc_llvm::Llvm;
use amdcc_lower::{Finding, Format, Lowering, OptLevel, Options};

/// The output, unless there was an error, and every finding.
pub fn lower(
    ir: impl AsRef<[u8]>,
    processor: &str,
    level: Option<OptLevel>,
    format: Format,
) -> (Option<Vec<u8>>, Vec<Finding>) {
    let context = Llvm::load().unwrap().context();
    let mut module = match amdcc_lower::read(&context, "test.ll", ir.as_ref()) {
        Ok(input) => input.module,
        Err(finding) => return (None, vec![*finding]),
    };
    let target = Target::new(Triple::AMDHSA, processor).unwrap();
    let mut lowering = Lowering::new(&context, &target, Options { level, ..Options::default() });
    let output = lowering.run(&mut module).and_then(|()| lowering.emit(module, format));
    (output.ok(), lowering.into_findings())
}

/// Text IR or assembly, from a module that gives no finding.
pub fn text(
    ir: impl AsRef<[u8]>,
    processor: &str,
    level: Option<OptLevel>,
    format: Format,
) -> String {
    let (output, findings) = lower(ir, processor, level, format);
    assert_eq!(findings, []);
    String::from_utf8(output.unwrap()).unwrap()
}
