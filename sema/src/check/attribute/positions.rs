//! Attributes that name a function's parameters by their positions, counted from 1.

use amdcc_syntax::ast::{self, ExprKind, TypeOrExpr};

use super::Attributes;
use crate::check::{Checked, Checker, messages};
use crate::tree::FormatArguments;
use crate::types::{Arity, Signature, TypeId};

/// What an attribute takes its parameters for.
#[derive(Clone, Copy)]
pub(in crate::check) enum Role {
    /// `first_value` is 0 if the values come in a `va_list`.
    Format {
        first_value: u32,
    },
    /// A format that the function returns in another language.
    Translated,
    /// The size of the memory that the function returns, or two factors of it.
    Size,
    /// The alignment of that memory.
    Alignment,
    NonNull,
}

#[derive(Clone)]
pub(in crate::check) struct Positions {
    attribute: ast::Name,
    role: Role,
    from_one: Vec<u32>,
}

impl Checker<'_> {
    pub(super) fn format_attribute(
        &mut self,
        attribute: &ast::Attribute,
        into: &mut Attributes,
    ) -> Checked<()> {
        let (kind, format, first_value) = match &attribute.arguments[..] {
            [TypeOrExpr::Expr(kind), format, first_value]
                if let ExprKind::Name(kind) = self.ast.exprs[*kind].kind =>
            {
                (self.unit.names.name(kind).trim_matches('_'), format, first_value)
            }
            _ => return self.bad_argument(attribute, "a kind of format and two positions"),
        };
        let (is_printf, takes_values) = match kind.strip_prefix("gnu_").unwrap_or(kind) {
            "printf" => (true, true),
            "scanf" | "strfmon" | "printf0" | "kprintf" | "syslog" => (false, true),
            "strftime" => (false, false),
            // Clang passes over the kinds that it does not know.
            _ => return Ok(()),
        };
        let format = self.position(attribute, format, 1)?;
        let first_value = self.position(attribute, first_value, 0)?;
        if !takes_values && first_value != 0 {
            return self.bad_argument(attribute, "0 as its last argument for `strftime`");
        }
        let role = Role::Format { first_value };
        into.positions.push(Positions { attribute: attribute.name, role, from_one: vec![format] });
        if is_printf && let Some(first_value) = first_value.checked_sub(1) {
            into.format = Some(FormatArguments { format: format - 1, first_value });
        }
        Ok(())
    }

    pub(super) fn positions(
        &mut self,
        role: Role,
        attribute: &ast::Attribute,
    ) -> Checked<Positions> {
        match (role, attribute.arguments.len()) {
            (Role::Size, 0 | 3..) => return self.bad_argument(attribute, "one or two positions"),
            (Role::Translated | Role::Alignment, 0 | 2..) => {
                return self.bad_argument(attribute, "one position");
            }
            _ => {}
        }
        let from_one = attribute.arguments.iter().map(|it| self.position(attribute, it, 1));
        Ok(Positions {
            attribute: attribute.name,
            role,
            from_one: from_one.collect::<Checked<_>>()?,
        })
    }

    fn position(
        &mut self,
        attribute: &ast::Attribute,
        argument: &TypeOrExpr,
        least: u32,
    ) -> Checked<u32> {
        if let &TypeOrExpr::Expr(expr) = argument
            && let Ok(position) =
                u32::try_from(self.folded_integer(expr, "an attribute's argument")?)
            && position >= least
        {
            return Ok(position);
        }
        self.bad_argument(attribute, "positions of parameters, counted from 1")
    }

    /// Holds the positions against `ty`, if that is a function with a prototype or points to one.
    pub(in crate::check) fn check_positions(&mut self, attributes: &mut Attributes, ty: TypeId) {
        for Positions { attribute, role, from_one } in std::mem::take(&mut attributes.positions) {
            let function = self.types().pointee(ty).map_or(ty, |pointee| pointee.id);
            if let Some(signature) = self.types().signature(function)
                && signature.arity != Arity::Unspecified
                && let Some(expected) =
                    from_one.iter().find_map(|&it| self.unmet(role, it, signature))
            {
                let name = self.unit.names.name(attribute.symbol).trim_matches('_').to_owned();
                self.report(attribute.span, messages::AttributeArgument { name, expected });
                attributes.format = None;
            }
        }
    }

    /// What the attribute takes, if the parameter at `position` is not that.
    fn unmet(&self, role: Role, position: u32, signature: &Signature) -> Option<String> {
        let (types, count) = (self.types(), signature.parameters.len());
        let is_variadic = signature.arity == Arity::Variadic;
        let is_string = |ty| {
            types.pointee(ty).and_then(|it| types.integer(it.id)).is_some_and(|it| it.bits == 8)
        };
        Some(match (role, signature.parameters.get(position as usize - 1)) {
            (Role::Size | Role::Alignment, _) if !types.is_pointer(signature.result) => {
                return None;
            }
            (Role::NonNull, None) if is_variadic => return None,
            (_, None) => {
                format!("the position of a parameter, and there is no parameter {position}")
            }
            (Role::Size | Role::Alignment, Some(&ty)) if !types.is_integer(ty) => {
                format!("the position of an integer, and parameter {position} is {}", self.show(ty))
            }
            (Role::Format { .. } | Role::Translated, Some(&ty)) if !is_string(ty) => {
                format!("the position of a string, and parameter {position} is {}", self.show(ty))
            }
            (Role::Translated, _) if !is_string(signature.result) => {
                "a parameter of a function that returns a string".to_owned()
            }
            (Role::Format { first_value: first @ 1.. }, _) => match is_variadic {
                true if first as usize != count + 1 => {
                    format!(
                        "the position of `...`, which is {}, or 0 as its last argument",
                        count + 1
                    )
                }
                false if first <= position => "values that follow the format".to_owned(),
                _ => return None,
            },
            _ => return None,
        })
    }
}
