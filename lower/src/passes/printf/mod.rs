//! Rewrites calls of `printf` that LLVM 22 would print wrongly. The buffer keeps its layout.
//!
//! | LLVM | So |
//! | --- | --- |
//! | Prints `???` for a string that is not one constant | [`choice`] makes a call for each string |
//! | Reserves a word for the terminator of a string whose length is a multiple of 4, but does not store it, and so misplaces the later arguments | The string gets one more character, and its conversion a precision that hides it |
//! | Writes a newline in the format as `\n`, and a backslash as itself | A backslash becomes an argument of `%c` |
//! | Rounds a constant `double` for `%f` to `float` | Its bits are passed as an integer |

mod choice;

use amdcc_builtins::printf::{Conversion, Count, Piece, Specification, pieces};
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, Constant, Globals, Layout, Linkage, Opcode, TypeKind, Value};

use crate::spaces::CONSTANT;

pub(crate) fn prepare_printf(module: &Module) {
    let Some(printf) = Globals::of(module).function("printf").filter(|it| !it.is_defined()) else {
        return;
    };
    choice::call_with_each_string(module, printf);
    for call in Vec::from_iter(printf.calls()) {
        rewrite(module, call);
    }
}

fn rewrite<'m>(module: &'m Module, call: ir::Call<'m>) -> Option<()> {
    let (layout, builder) = (Layout::of(module), Builder::before(call.value()));
    let mut given = call.arguments();
    let pointer = given.next()?;
    let (before, mut format) = (string(pointer, layout)?, Vec::new());
    let (mut arguments, mut strings) = (vec![pointer], Vec::new());
    for piece in pieces(&before) {
        match piece {
            Piece::Text(b"%") => format.extend(b"%%"),
            Piece::Text(text) => {
                let parts = Vec::from_iter(text.split(|&byte| byte == b'\\'));
                format.extend(parts.join(&b"%c"[..]));
                let backslash = pointer.ty().integer(32).constant(b'\\'.into());
                arguments.extend(vec![backslash; parts.len() - 1]);
            }
            // Nobody can say which arguments the later conversions take.
            Piece::Malformed(_) => return None,
            Piece::Conversion(written, specification) => {
                arguments.extend(given.by_ref().take(specification.stars()));
                let mut argument = given.next()?;
                let text =
                    string(argument, layout).filter(|it| !it.is_empty() && it.len() % 4 == 0);
                match (specification.conversion, text) {
                    (Conversion::String, Some(text)) => {
                        format.extend(limited(specification, text.len()).bytes());
                        strings.push((arguments.len(), [&text[..], b" "].concat()));
                    }
                    (conversion, _) => {
                        format.extend(written);
                        if conversion == Conversion::Float('f') && needs_all_bits(argument) {
                            let bits = argument.ty().integer(64);
                            argument = builder.cast(Opcode::LLVMBitCast, argument, bits);
                        }
                    }
                }
                arguments.push(argument);
            }
        }
    }
    arguments.extend(given);
    strings.extend((format != before).then_some((0, format)));
    if strings.is_empty() && call.arguments().eq(arguments.iter().copied()) {
        return None;
    }
    let globals = Globals::of(module);
    for (index, text) in strings {
        let constant = globals.define(".str", CONSTANT, Linkage::Private, globals.string(&text));
        arguments[index] = constant.in_space_of(arguments[index]);
    }
    replace(call, builder.call_like(call, call.value().ty(), &arguments));
    Some(())
}

fn replace<'m>(call: ir::Call<'m>, new: Value<'m>) {
    if call.value().is_used() {
        call.value().replace_uses_with(new);
    }
    call.value().erase();
}

/// A `%s` that prints at most `limit` characters.
fn limited(Specification { flags, width, precision, .. }: Specification, limit: usize) -> String {
    let width = width.map(|width| width.to_string()).unwrap_or_default();
    match precision {
        Some(Count::Argument) => format!("%{flags}{width}.*s"),
        Some(Count::Given(digits)) => format!("%{flags}{width}.{}s", limit.min(digits as usize)),
        None => format!("%{flags}{width}.{limit}s"),
    }
}

/// The optimizer may yet make a constant of a `double` that is none now.
fn needs_all_bits(argument: Value) -> bool {
    matches!(argument.ty().kind(), TypeKind::Double) && argument.opcode() != Some(Opcode::LLVMFPExt)
}

/// The characters of a constant that `pointer` points into.
fn string<'m>(pointer: Value<'m>, layout: Layout<'m>) -> Option<Vec<u8>> {
    let variable = match (pointer.as_constant()?, pointer.opcode()) {
        (Constant::Variable(variable), _) if variable.is_read_only() => variable,
        (_, Some(Opcode::LLVMAddrSpaceCast)) => return string(pointer.operand(0)?, layout),
        (_, Some(Opcode::LLVMGetElementPtr)) => {
            let offset = layout.offset_of(pointer).filter(|it| it.scaled.is_empty())?.constant;
            return Some(string(pointer.operand(0)?, layout)?.get(offset as usize..)?.to_vec());
        }
        _ => return None,
    };
    let TypeKind::Array(element, _) = variable.content_type().kind() else { return None };
    match variable.initializer()?.as_constant().filter(|_| element.integer_bits() == Some(8))? {
        Constant::Zero => Some(Vec::new()),
        Constant::Elements(elements) => {
            let bytes = elements.into_iter().map(|it| Some(it.as_integer()? as u8));
            bytes.take_while(|&byte| byte != Some(0)).collect()
        }
        _ => None,
    }
}
