//! What a builtin takes and returns.

use super::{Constant, PARAMETERS, Role, Spaces, Special};
use crate::pool::{Run, Text};
use crate::types::{Type, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Prototype(Prototype),
    Special(Special),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prototype {
    pub(super) result: TypeId,
    pub(super) parameters: Run,
    pub(super) last: Last,
}

/// How many arguments a prototype's last parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Last {
    Required,
    /// One, or none for 0.
    Optional,
    /// Any number.
    Repeated,
}

impl Prototype {
    /// A pointer into any address space points where the first argument does.
    pub fn result(self) -> Type {
        self.result.get()
    }

    pub fn parameters(self) -> &'static [Parameter] {
        self.parameters.of(&PARAMETERS)
    }

    pub fn last(self) -> Last {
        self.last
    }

    /// The fewest arguments that a call can have.
    pub fn required(self) -> usize {
        self.parameters().len() - usize::from(self.last != Last::Required)
    }

    /// The parameter that takes the argument at `index` of a call with a valid number of them.
    pub fn parameter(self, index: usize) -> &'static Parameter {
        let parameters = self.parameters();
        &parameters[index.min(parameters.len() - 1)]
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
    pub(super) spaces: Option<Spaces>,
    pub(super) takes_any_type: bool,
    pub(super) role: Option<Role>,
    pub(super) is_uniform: bool,
}

impl Parameter {
    pub fn name(&self) -> &'static str {
        self.name.get()
    }

    pub fn ty(&self) -> Type {
        self.ty.get()
    }

    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// Whether the instruction takes it in a scalar register, so that all lanes must agree on it.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    /// `Some` if a pointer may point only into some address spaces.
    pub fn spaces(&self) -> Option<Spaces> {
        self.spaces
    }

    /// Whether it takes any arithmetic type unconverted. All such arguments have one type, which
    /// is also the result's unless it is an integer as wide as the prototype's.
    pub fn takes_any_type(&self) -> bool {
        self.takes_any_type
    }

    /// `Some` if the argument must be a constant integer or string.
    pub fn constant(&self) -> Option<Constant> {
        self.constant
    }
}
