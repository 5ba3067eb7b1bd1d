//! What a builtin takes and returns.

use super::{Constant, PARAMETERS, Role};
use crate::pool::{Run, Text};
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Prototype(Prototype),
    Special(Special),
}

/// A builtin that no C prototype describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    /// `(pointer, constant power of two[, size_t offset])`, giving a `void` pointer into the same
    /// address space.
    AssumeAligned,
    /// `(expression)`, not evaluated, giving an `int`.
    ConstantP,
    /// `(vector, vector, constant index...)`, giving a vector with a lane for each index.
    ShuffleVector,
    /// `(va_list lvalue, last named parameter)`
    VaStart,
    /// `(va_list lvalue)`
    VaEnd,
    /// `(va_list lvalue, va_list lvalue)`
    VaCopy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prototype {
    pub(super) result: TypeId,
    pub(super) parameters: Run,
}

impl Prototype {
    /// A pointer into any address space points where the first argument does.
    pub fn result(self) -> Type {
        self.result.get()
    }

    pub fn parameters(self) -> &'static [Parameter] {
        self.parameters.of(&PARAMETERS)
    }

    /// The index of the parameter that plays `role`.
    pub fn position(self, role: Role) -> Option<usize> {
        self.parameters().iter().position(|parameter| parameter.role == Some(role))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub(super) name: Text,
    pub(super) ty: TypeId,
    pub(super) constant: Option<Constant>,
    pub(super) role: Option<Role>,
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    pub fn ty(&self) -> Type {
        self.ty.get()
    }

    /// `Some` if the argument must be an integer constant expression.
    pub fn constant(&self) -> Option<Constant> {
        self.constant
    }
}
