//! What Sema reports.

mod address_spaces;
mod assembly;
mod attributes;
mod builtins;
mod conversions;
mod declarations;
mod expressions;
mod initializers;
mod limits;
mod names;
mod opencl;
mod statements;
mod warnings;

use std::fmt;

use amdcc_diagnostics::Code;

pub(crate) use self::address_spaces::*;
pub(crate) use self::assembly::*;
pub(crate) use self::attributes::*;
pub(crate) use self::builtins::*;
pub(crate) use self::conversions::*;
pub(crate) use self::declarations::*;
pub(crate) use self::expressions::*;
pub(crate) use self::initializers::*;
pub(crate) use self::limits::*;
pub(crate) use self::names::*;
pub(crate) use self::opencl::*;
pub(crate) use self::statements::*;
pub(crate) use self::warnings::*;

/// The codes of the checker's diagnostics, in one list for each catalog.
pub const CODES: &[&[Code]] = &[
    address_spaces::CODES,
    assembly::CODES,
    attributes::CODES,
    builtins::CODES,
    conversions::CODES,
    declarations::CODES,
    expressions::CODES,
    initializers::CODES,
    limits::CODES,
    names::CODES,
    opencl::CODES,
    statements::CODES,
    warnings::CODES,
];

/// A type as `Checker::show` words it, which has its backticks already.
pub(crate) struct ShownType(pub(super) String);

impl fmt::Display for ShownType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
