//! The things in LDS that have bounds: variables, dynamic LDS, and `local` kernel arguments.

use amdcc_llvm::ir::{self, Builder, Function, Layout, TypeKind, Value, Variable};

use super::helpers::Helpers;
use crate::analysis::{final_users, is_named_barrier};
use crate::spaces::LDS;

/// Finds the size of an object that has it only at run time. It needs the real address.
const MEASURE: &str = "amdcc.lds.size";

#[derive(Clone, Copy, Debug)]
pub(super) struct Object<'m> {
    /// A global variable, or a kernel's parameter.
    pub value: Value<'m>,
    pub kind: Kind,
    pub alignment: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `element` is the size of what an index counts.
    Static {
        size: u32,
        element: u32,
    },
    /// Declared with no size. All such arrays of a kernel are at one address.
    Dynamic,
    Argument(usize),
}

/// Tells objects apart. All arrays in dynamic LDS have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key<'m>(Option<Value<'m>>);

pub(super) fn is_lds_variable(variable: Variable) -> bool {
    variable.value().ty().address_space() == Some(LDS) && !is_named_barrier(variable)
}

/// Whether an alias or the initializer of a program's variable holds the address.
pub(super) fn is_in_initializer(variable: Value) -> bool {
    let users = final_users(variable);
    users.iter().any(|user| !user.is_instruction() && !user.name().starts_with("llvm."))
}

impl<'m> Object<'m> {
    pub fn variable(variable: Variable<'m>, layout: Layout<'m>) -> Object<'m> {
        let (value, ty) = (variable.value(), variable.content_type());
        let bytes = |ty| layout.size_of(ty).try_into().unwrap_or(u32::MAX);
        let kind = match ty.kind() {
            _ if bytes(ty) == 0 && variable.initializer().is_none() => Kind::Dynamic,
            TypeKind::Array(element, _) => {
                Kind::Static { size: bytes(ty), element: bytes(element) }
            }
            _ => Kind::Static { size: bytes(ty), element: bytes(ty) },
        };
        Object { value, kind, alignment: variable.alignment(layout) }
    }

    pub fn arguments(kernel: Function<'m>) -> impl Iterator<Item = Object<'m>> {
        let parameters = kernel.parameters().enumerate();
        parameters.filter(|(_, it)| it.ty().address_space() == Some(LDS)).map(|(index, value)| {
            let alignment = value.declared_alignment().unwrap_or(1);
            Object { value, kind: Kind::Argument(index), alignment }
        })
    }

    pub fn key(self) -> Key<'m> {
        Key((self.kind != Kind::Dynamic).then_some(self.value))
    }

    /// Sorts as a launch lays the kinds out. The most aligned array stands for dynamic LDS.
    pub fn order(self) -> impl Ord + use<> {
        match self.kind {
            Kind::Static { .. } => (0, 0),
            Kind::Dynamic => (1, u64::MAX - self.alignment),
            Kind::Argument(index) => (2, index as u64),
        }
    }

    pub fn static_size(self) -> Option<u32> {
        if let Kind::Static { size, .. } = self.kind { Some(size) } else { None }
    }

    /// As messages have it: `` `tile` `` or `` argument `scratch` ``.
    pub fn name(self) -> String {
        match (self.value.as_parameter(), self.value.as_constant()) {
            (Some((kernel, index)), _) => kernel.describe_parameter(index),
            (_, Some(ir::Constant::Variable(variable))) => variable.describe(),
            _ => unreachable!("an object is one or the other"),
        }
    }
}

/// The size of each of a kernel's objects, which are in the order of their kinds.
///
/// No runtime passes the size of a `local` argument. But it puts each after the one before, and
/// the dispatch packet says where the last one ends.
pub(super) fn sizes<'m>(
    objects: &[Object<'m>],
    helpers: &Helpers<'m>,
    at: &Builder<'m>,
) -> Vec<Value<'m>> {
    let mut end = None;
    let measure = |object: &Object<'m>| {
        if let Some(size) = object.static_size() {
            return helpers.int(size);
        }
        let limit = end.unwrap_or_else(|| helpers.call(at, "amdcc.lds.end", &[]));
        let size = helpers.call(at, MEASURE, &[object.value, limit]);
        end = Some(at.binary(ir::Opcode::LLVMSub, limit, size));
        size
    };
    let mut sizes: Vec<_> = objects.iter().rev().map(measure).collect();
    sizes.reverse();
    sizes
}

/// Makes `function` use what `address` builds in place of `old`, if it uses that.
pub(super) fn readdress<'m>(
    function: Function<'m>,
    old: Value<'m>,
    address: impl FnOnce() -> Value<'m>,
) {
    let measures = |user: &Value| {
        user.as_call().and_then(|it| it.callee()).is_some_and(|it| it.name() == MEASURE)
    };
    let users = old.users().filter(|user| user.function() == Some(function) && !measures(user));
    let users: Vec<_> = users.collect();
    if users.is_empty() {
        return;
    }
    let new = address();
    users.into_iter().for_each(|user| user.replace_operand(old, new));
}
