//! The constraints of operands, and the names of registers.

use std::ops::RangeInclusive;

/// Where an operand is put.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Constraint {
    Register(Register),
    /// The range is that of the integers it takes, where that does not depend on the type.
    Immediate(Option<RangeInclusive<i128>>),
    /// Whichever of several kinds suits the operand.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register {
    pub is_accumulator: bool,
    /// `None` if the operand decides.
    pub bytes: Option<u64>,
}

impl Constraint {
    /// `text` has no `=`, `+` or `&`. Memory constraints are left out, as the back end has none.
    pub fn parse(text: &str) -> Option<Constraint> {
        let of_class =
            |is_accumulator| Constraint::Register(Register { is_accumulator, bytes: None });
        Some(match text {
            "v" | "s" | "r" => of_class(false),
            "a" => of_class(true),
            "I" => Constraint::Immediate(Some(-16..=64)),
            "J" => Constraint::Immediate(Some(-32768..=32767)),
            "i" | "n" | "A" | "B" | "C" | "DA" | "DB" => Constraint::Immediate(None),
            "X" => Constraint::Any,
            _ if let Some(name) = text.strip_prefix('{') => {
                Constraint::Register(Register::named(name.strip_suffix('}')?)?)
            }
            _ => {
                let rest = text.strip_prefix(['i', 'n', 'r'])?;
                matches!(rest, "v" | "s" | "r" | "i" | "n").then_some(Constraint::Any)?
            }
        })
    }
}

/// Whether a constraint lets its operand stay in memory.
pub(super) fn names_memory(text: &str) -> bool {
    !text.contains(['{', '[']) && text.contains(['m', 'o', 'V', 'g'])
}

impl Register {
    /// `v0`, `s[2]`, `a[0:3]`, or a special register.
    pub fn named(name: &str) -> Option<Register> {
        let special = |bytes| Some(Register { is_accumulator: false, bytes: Some(bytes) });
        match name {
            "exec" | "vcc" | "flat_scratch" => return special(8),
            "exec_lo" | "exec_hi" | "vcc_lo" | "vcc_hi" | "flat_scratch_lo" | "flat_scratch_hi"
            | "m0" | "scc" => return special(4),
            _ => {}
        }
        let numbers = name.strip_prefix(['v', 's', 'a'])?;
        let numbers =
            numbers.strip_prefix('[').map_or(Some(numbers), |rest| rest.strip_suffix(']'))?;
        let number = |digits: &str| digits.parse::<u16>().ok().filter(|_| !digits.starts_with('+'));
        let bytes = match numbers.split_once(':') {
            Some((first, last)) => {
                Some(number(last)?.checked_sub(number(first)?).filter(|&more| more > 0)?)
            }
            None => number(numbers).map(|_| None)?,
        };
        Some(Register {
            is_accumulator: name.starts_with('a'),
            bytes: bytes.map(|more| 4 * (u64::from(more) + 1)),
        })
    }
}
