//! Functions that a module only declares: the OpenCL C library under its mangled names, and ROCm's
//! device libraries. See [`Operation`] for how a meaning is written.

mod image;
mod synchronization;
mod work_item;

pub use image::{Image, ImageShape};

use crate::decode::{Decoded, Operation, first_that_knows};

/// A function's symbol, taken apart.
pub(crate) struct Symbol<'a> {
    /// Such as `max`, or all of a symbol that is not mangled.
    pub name: &'a str,
    /// Such as `Dv4_jS_`, which alone tells whether integers are signed.
    pub parameters: &'a str,
}

pub(crate) fn decode(symbol: &str, op: &mut Operation) -> Decoded {
    let symbol = Symbol::demangle(symbol).unwrap_or(Symbol { name: symbol, parameters: "" });
    let families = [work_item::decode, synchronization::decode];
    first_that_knows(families.into_iter().map(|decode| decode(&symbol, op)))
}

impl Symbol<'_> {
    fn demangle(symbol: &str) -> Option<Symbol<'_>> {
        let rest = symbol.strip_prefix("_Z")?;
        let (length, rest) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let (name, parameters) = rest.split_at_checked(length.parse().ok()?)?;
        Some(Symbol { name, parameters })
    }
}
