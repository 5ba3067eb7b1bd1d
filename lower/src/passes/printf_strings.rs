//! Keeps the strings that `printf` prints from having a length that is a multiple of 4.
//!
//! LLVM 22 reserves a word in the buffer for the terminator of such a string but does not store
//! it, and so puts every later argument a word too early. The string gets one more character, and
//! its conversion a precision that hides it.

use std::ops::Range;

use amdcc_llvm::inkwell::AddressSpace;
use amdcc_llvm::inkwell::module::{Linkage, Module};
use amdcc_llvm::ir::{self, Constant};

const CONSTANT_SPACE: u16 = 4;

pub(crate) fn lengthen_printf_strings(module: &Module) {
    let printf = ir::functions(module).find(|it| it.name() == "printf" && !it.is_defined());
    for call in printf.into_iter().flat_map(ir::Function::calls) {
        let Some(mut format) = call.argument(0).and_then(string) else { continue };
        let before = format.clone();
        for (index, conversion) in conversions(&before).into_iter().enumerate().rev() {
            let text = call.argument(index + 1).and_then(string).unwrap_or_default();
            if before[conversion.end] == b's' && !text.is_empty() && text.len() % 4 == 0 {
                limit_precision(&mut format, conversion, text.len());
                set_string(module, call, index + 1, &[&text[..], b" "].concat());
            }
        }
        if format != before {
            set_string(module, call, 0, &format);
        }
    }
}

/// What lies between each `%` and its letter.
fn conversions(format: &[u8]) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), None);
    for (at, byte) in format.iter().enumerate() {
        match (start, byte) {
            (None, b'%') => start = Some(at + 1),
            (Some(_), b'%') => start = None,
            (Some(first), _) if b"aAcdeEfFgGiopsuxX".contains(byte) => {
                found.push(first..at);
                start = None;
            }
            _ => {}
        }
    }
    found
}

fn limit_precision(format: &mut Vec<u8>, conversion: Range<usize>, limit: usize) {
    let written = String::from_utf8_lossy(&format[conversion.clone()]);
    let limited = match written.split_once('.') {
        Some((field, digits)) => {
            let precision = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(limit) };
            format!("{field}.{}", limit.min(precision))
        }
        None => format!("{written}.{limit}"),
    };
    format.splice(conversion, limited.bytes());
}

/// The characters of a constant that `pointer` points to the start of.
fn string(pointer: ir::Value) -> Option<Vec<u8>> {
    let variable = match pointer.as_constant()? {
        Constant::Variable(variable) if variable.is_read_only() => variable,
        Constant::Expression if pointer.operands().count() == 1 => {
            return string(pointer.operand(0)?);
        }
        _ => return None,
    };
    let Constant::Elements(elements) = variable.initializer()?.as_constant()? else { return None };
    let bytes = elements.into_iter().map(|it| Some(it.as_integer()? as u8));
    bytes.take_while(|&byte| byte != Some(0)).collect()
}

fn set_string(module: &Module, call: ir::Call, index: usize, text: &[u8]) {
    let context = module.get_context();
    let bytes = context.const_string(text, true);
    let global = module.add_global(bytes.get_type(), Some(CONSTANT_SPACE.into()), ".str");
    global.set_initializer(&bytes);
    global.set_constant(true);
    global.set_linkage(Linkage::Private);
    let space = call.argument(index).and_then(|old| old.ty().address_space());
    let mut pointer = global.as_pointer_value();
    if let Some(space) = space.filter(|&space| space != u32::from(CONSTANT_SPACE)) {
        pointer =
            pointer.const_address_space_cast(context.ptr_type(AddressSpace::from(space as u16)));
    }
    call.instruction().set_operand(index as u32, pointer);
}
