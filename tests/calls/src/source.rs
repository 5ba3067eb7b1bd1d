//! Writes calls as OpenCL C 2.0 that needs no header.

use std::fmt::{self, Write};

use amdcc_builtins::{Literal, Scalar, Type};

use crate::{Argument, Call};

/// The line of a unit on which its first function, or the first call of [`one_per_line`], stands.
pub const FIRST_LINE: usize = 3;

/// Room for any argument or result.
const SLOT_BYTES: usize = 128;
const MOST_ARGUMENTS: usize = 16;

const PARAMETERS: &str = "global const char *restrict in, global char *restrict out";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Where every argument may differ between lanes.
    Function,
    UniformKernel,
    PerLaneKernel,
}

pub fn unit(lines: impl IntoIterator<Item = String>) -> String {
    let start = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nstruct other { int member; };";
    lines.into_iter().fold(start.to_owned(), |unit, line| unit + "\n" + &line) + "\n"
}

/// A function on one line that makes the calls in turn.
pub fn function(name: &str, place: Place, calls: &[Call]) -> String {
    let (kind, start) = match place {
        Place::Function => ("", ""),
        Place::UniformKernel => ("kernel ", ""),
        Place::PerLaneKernel => ("kernel ", "in += 65536 * __builtin_amdgcn_workitem_id_x();"),
    };
    let body: String =
        calls.iter().enumerate().map(|(index, call)| statement(call, index)).collect();
    format!("{kind}void {name}({PARAMETERS}) {{ {start}{body} }}")
}

/// A unit with one function, since clang generates no more code after a function with an error.
pub fn one_per_line<'a>(calls: impl IntoIterator<Item = &'a Call>) -> String {
    let lines = calls.into_iter().map(|call| format!("if (*out) {}", statement(call, 0)));
    unit([format!("void all({PARAMETERS}) {{ {} }}", Vec::from_iter(lines).join("\n"))])
}

/// Calls with different numbers share no memory, so that none is merged with another.
fn statement(call: &Call, number: usize) -> String {
    let (mut text, mut arguments) = ("{ ".to_owned(), Vec::new());
    for (index, argument) in call.arguments.iter().enumerate() {
        let name = format!("t{index}");
        text += &match *argument {
            Argument::Constant(value) => {
                arguments.push(literal(value));
                continue;
            }
            Argument::Variable(ty) => typedef(ty, &name),
            Argument::Pointer(ty, space) => {
                format!(
                    "{}typedef {} e{index} *{name}; ",
                    typedef(ty, &format!("e{index}")),
                    space.qualifier()
                )
            }
            Argument::Struct => format!("typedef struct other {name}; "),
        };
        arguments.push(format!(
            "*(global const {name} *)(in + {})",
            (number * MOST_ARGUMENTS + index) * SLOT_BYTES
        ));
    }
    if call.result != Type::Void {
        text += &typedef(call.result, "r");
        let _ = write!(text, "*(global r *)(out + {}) = ", number * SLOT_BYTES);
    }
    format!("{text}{}({}); }}", call.builtin.name(), arguments.join(", "))
}

fn literal(value: Literal) -> String {
    match value {
        Literal::Integer(value) => value.to_string(),
        Literal::String(text) => format!("{text:?}"),
    }
}

fn typedef(ty: Type, name: &str) -> String {
    let (base, attribute) = match ty {
        Type::Scalar(scalar) => (keywords(scalar), String::new()),
        Type::Vector(scalar, lanes) => (keywords(scalar), format!("ext_vector_type({lanes})")),
        Type::GnuVector(scalar, lanes) => {
            (keywords(scalar), format!("vector_size({lanes} * sizeof({}))", keywords(scalar)))
        }
        _ => return format!("typedef {ty} {name}; "),
    };
    format!("typedef {base} {name} __attribute__(({attribute})); ")
}

fn keywords(scalar: Scalar) -> String {
    let name = Type::Scalar(scalar).to_string();
    let signed = name.strip_prefix('u').filter(|_| !name.starts_with("unsigned"));
    signed.map_or(name.clone(), |signed| format!("unsigned {signed}"))
}

/// A short form for reports, with types in place of variables.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let argument = |argument: &Argument| match *argument {
            Argument::Variable(Type::Scalar(scalar)) => Type::Scalar(scalar).to_string(),
            Argument::Variable(_) => "_".to_owned(),
            Argument::Pointer(_, space) => format!("{} *", space.qualifier()),
            Argument::Constant(value) => value.to_string(),
            Argument::Struct => "struct".to_owned(),
        };
        let name = self.builtin.name().trim_start_matches(crate::PREFIX);
        write!(f, "{name}({})", Vec::from_iter(self.arguments.iter().map(argument)).join(", "))
    }
}
