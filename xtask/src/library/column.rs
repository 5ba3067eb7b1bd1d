//! A stretch of memory with a value for each work-item, and the source that reads and writes it.

use amdcc_builtins::{Scalar, Type};

use super::number::Number;

/// A value for each work-item.
#[derive(Clone, Copy)]
pub struct Column {
    pub number: Number,
    pub lanes: usize,
}

/// How a kernel computes with `half`, which PoCL can only load and store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Native,
    AsFloat,
}

impl Column {
    pub fn of(ty: Type) -> Option<Column> {
        match ty {
            Type::Scalar(Scalar::Bool) => Some(Column { number: Number(Scalar::UChar), lanes: 1 }),
            Type::Scalar(it) | Type::Atomic(it) => Some(Column { number: Number(it), lanes: 1 }),
            Type::Vector(it, lanes) => Some(Column { number: Number(it), lanes: lanes.into() }),
            _ => None,
        }
    }

    pub fn is_half(self) -> bool {
        self.number.0 == Scalar::Half
    }

    /// As in the name of a vector type.
    fn suffix(self) -> String {
        if self.lanes == 1 { String::new() } else { self.lanes.to_string() }
    }

    pub fn spelling(self, half: Half) -> String {
        let is_widened = self.is_half() && half == Half::AsFloat;
        let element = if is_widened { Scalar::Float } else { self.number.0 };
        format!("{}{}", Type::Scalar(element), self.suffix())
    }

    pub fn elements(self, start: usize) -> String {
        format!("(global {} *)(memory + {start})", Type::Scalar(self.number.0))
    }

    fn own(self, start: usize) -> String {
        format!("((global {} *)(memory + {start}))[i]", self.spelling(Half::Native))
    }

    pub fn load(self, start: usize, half: Half) -> String {
        if !self.is_half() || half == Half::Native {
            return self.own(start);
        }
        format!("vload{}(i, {})", self.half_form(), self.elements(start))
    }

    pub fn store(self, start: usize, half: Half, value: &str, rounding: &str) -> String {
        match (half, self.is_half()) {
            (Half::AsFloat, true) => {
                format!(
                    "vstore{}{rounding}({value}, i, {});",
                    self.half_form(),
                    self.elements(start)
                )
            }
            // A comparison of floats gives wider lanes than one of halves.
            (Half::AsFloat, _) if self.number.0 == Scalar::Short => {
                format!("{} = convert_short{}({value});", self.own(start), self.suffix())
            }
            _ => format!("{} = {value};", self.own(start)),
        }
    }

    fn half_form(self) -> String {
        if self.lanes == 1 { "_half".to_owned() } else { format!("a_half{}", self.lanes) }
    }
}
