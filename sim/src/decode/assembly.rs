//! Inline assembly that has no instruction, which is written to hide a value from the optimizer.

use amdcc_llvm::ir::InlineAssembly;

use crate::operation::{Decoded, Operation, Unsupported};
use crate::value::Scalar;

/// An output gets the input that is tied to it. With none it is undefined, and so 0.
pub(super) fn decode(assembly: InlineAssembly, op: &mut Operation) -> Decoded {
    if !is_blank(&assembly.text) {
        return Err(Unsupported::Because("inline assembly".to_owned()));
    }
    // Outputs in registers are results; those in memory and the inputs are arguments.
    let constraints = assembly.constraints.split(',').filter(|it| !it.starts_with('~'));
    let (outputs, arguments): (Vec<_>, Vec<_>) =
        constraints.enumerate().partition(|(_, it)| it.starts_with('=') && !it.contains('*'));
    let arguments: Vec<_> = arguments.iter().map(|it| it.1).zip(op.arguments.clone()).collect();
    if outputs.len() != op.results.len() {
        return Err(Unsupported::Because("inline assembly with a struct in registers".to_owned()));
    }
    let zero = op.constant(Scalar::WORD, 0);
    outputs.into_iter().zip(op.results.clone()).try_for_each(|((number, _), result)| {
        let tied = arguments.iter().find(|(constraint, _)| constraint.parse() == Ok(number));
        op.repack(result, tied.map_or(zero, |&(_, input)| input))
    })
}

/// Whether there is nothing but comments.
fn is_blank(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        let end = match text.as_bytes() {
            [b';', ..] | [b'/', b'/', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return text.is_empty(),
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}
