//! What `#pragma clang diagnostic` and `#pragma GCC diagnostic` asked for, and where.

use crate::Loc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WarningPragma {
    pub loc: Loc,
    pub action: PragmaAction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PragmaAction {
    Push,
    /// Always follows a matching [`PragmaAction::Push`].
    Pop,
    /// The name is that of a warning or a group, without `-W`.
    Set(String, PragmaLevel),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PragmaLevel {
    Ignored,
    Warning,
    Error,
}
