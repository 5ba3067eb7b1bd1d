//! Attributes, and what those on a declaration add up to.

mod alias;
mod alignment;
mod argument;
mod cleanup;
mod derived_type;
mod foreign_functions;
mod kind;
mod launch;
mod mode;
mod positions;
mod target;
mod transparent_union;

pub(super) use kind::AttributeKind;
pub(crate) use kind::is_known as attribute_is_known;

use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, ExprKind, TypeOrExpr};

use self::positions::Positions;
use super::{Checked, Checker, messages};
use crate::tree::{
    FormatArguments, FunctionFlags, FunctionTarget, LaunchAttributes, SymbolAttributes, Visibility,
};
use crate::types::{Align, Type, TypeId};

#[derive(Clone, Default)]
pub(super) struct Attributes {
    pub function: FunctionFlags,
    pub symbol: SymbolAttributes,
    pub launch: LaunchAttributes,
    pub target: Option<Box<FunctionTarget>>,
    /// The first attribute that only a kernel may have.
    pub kernel_only: Option<ast::Name>,
    pub align: Option<Align>,
    /// The place of an `_Alignas`, which has stricter rules than `aligned`.
    pub alignas: Option<Span>,
    /// From `align_value`, with the attribute's place.
    pub value_align: Option<(Align, Span)>,
    pub is_packed: bool,
    pub is_internal: bool,
    pub transparent_union: Option<Span>,
    pub may_alias: bool,
    pub may_be_unused: bool,
    pub format: Option<FormatArguments>,
    /// What attributes say of parameters, to be checked once the type is known.
    pub positions: Vec<Positions>,
    pub cleanup: Option<ast::Name>,
}

impl Visibility {
    pub(super) fn named(word: &str) -> Option<Visibility> {
        match word {
            "default" => Some(Visibility::Default),
            "hidden" | "internal" => Some(Visibility::Hidden),
            "protected" => Some(Visibility::Protected),
            _ => None,
        }
    }
}

impl Checker<'_> {
    /// `None`, after a warning or an error, for an attribute that amdcc cannot act on.
    pub(super) fn attribute_kind(&mut self, attribute: &ast::Attribute) -> Option<AttributeKind> {
        let word = attribute.word(&self.unit.names);
        match AttributeKind::named(word) {
            None => self
                .report(attribute.name.span, messages::UnknownAttribute { name: word.to_owned() }),
            Some(AttributeKind::Unsupported) => self.report(
                attribute.name.span,
                messages::Unsupported { what: format!("the `{word}` attribute") },
            ),
            kind => return kind,
        };
        None
    }

    /// A mistaken attribute is reported and left out.
    pub(super) fn read_attributes(&mut self, list: &[ast::Attribute], into: &mut Attributes) {
        for attribute in list {
            if let Some(kind) = self.attribute_kind(attribute) {
                let _ = self.read_attribute(kind, attribute, into);
            }
        }
    }

    fn read_attribute(
        &mut self,
        kind: AttributeKind,
        attribute: &ast::Attribute,
        into: &mut Attributes,
    ) -> Checked<()> {
        match kind {
            AttributeKind::Launch(launch) => {
                self.launch_attribute(launch, attribute, &mut into.launch)?;
                into.kernel_only.get_or_insert(attribute.name);
            }
            AttributeKind::Function(flags) => into.function |= flags,
            AttributeKind::NoSanitize => into.function |= self.exemption(attribute)?,
            AttributeKind::Aligned => {
                into.align = into.align.max(Some(self.gnu_alignment(attribute)?))
            }
            AttributeKind::Alignas => {
                into.align = into.align.max(self.alignas(attribute)?);
                into.alignas = Some(attribute.name.span);
            }
            AttributeKind::AlignValue => {
                let Some(align) = Align::new(self.integer_argument(attribute)?.into()) else {
                    return self.bad_argument(attribute, "a power of two");
                };
                into.value_align = Some((align, attribute.name.span));
            }
            AttributeKind::Cleanup => {
                into.cleanup = Some(match attribute.arguments[..] {
                    [TypeOrExpr::Expr(expr)]
                        if let ast::Expr { kind: ExprKind::Name(symbol), span } =
                            self.ast.exprs[expr] =>
                    {
                        ast::Name { symbol, span }
                    }
                    _ => return self.bad_argument(attribute, "a function's name"),
                })
            }
            AttributeKind::InternalLinkage => into.is_internal = true,
            AttributeKind::TransparentUnion => into.transparent_union = Some(attribute.name.span),
            AttributeKind::Packed => into.is_packed = true,
            AttributeKind::MayAlias => into.may_alias = true,
            AttributeKind::Alias => {
                let symbol = self.string_argument(attribute)?;
                into.symbol.alias = Some(ast::Name { symbol, span: attribute.name.span });
            }
            AttributeKind::Target => {
                let words = self.string_argument(attribute)?;
                into.target =
                    Some(Box::new(self.function_target(&self.name(words), attribute.name.span)));
            }
            AttributeKind::Section => into.symbol.section = Some(self.string_argument(attribute)?),
            AttributeKind::Visibility => into.symbol.visibility = Some(self.visibility(attribute)?),
            AttributeKind::Weak => into.symbol.is_weak = true,
            AttributeKind::Used => into.symbol.is_used = true,
            AttributeKind::Unused => into.may_be_unused = true,
            AttributeKind::Format => self.format_attribute(attribute, into)?,
            AttributeKind::Positions(role) => {
                into.positions.push(self.positions(role, attribute)?);
            }
            AttributeKind::UnrollHint => {
                return self.fail(attribute.name.span, messages::HintWithoutLoop);
            }
            AttributeKind::Type(_) | AttributeKind::Advisory | AttributeKind::Unsupported => {}
        }
        Ok(())
    }

    /// What `align_value` says of the address in a `ty`, on a declaration or on a typedef of it.
    pub(super) fn value_alignment(&mut self, ty: TypeId, attributes: &Attributes) -> Option<Align> {
        match (attributes.value_align, self.types().written(ty)) {
            (None, &Type::Typedef(id)) => self.types().typedefs[id].value_align,
            (None, _) => None,
            (Some((align, _)), _) if self.types().is_pointer(ty) || self.is_resource(ty) => {
                Some(align)
            }
            (Some((_, span)), _) => {
                self.report(span, messages::AlignValueIgnored { ty: self.show(ty) });
                None
            }
        }
    }

    fn visibility(&mut self, attribute: &ast::Attribute) -> Checked<Visibility> {
        let word = self.string_argument(attribute)?;
        match Visibility::named(self.unit.names.name(word)) {
            Some(visibility) => Ok(visibility),
            None => self.bad_argument(attribute, r#""default", "hidden" or "protected""#),
        }
    }

    /// Clang's other sanitizers may be named too.
    fn exemption(&mut self, attribute: &ast::Attribute) -> Checked<FunctionFlags> {
        if attribute.arguments.is_empty() {
            return self.bad_argument(attribute, "a string");
        }
        let mut flags = FunctionFlags::empty();
        for argument in attribute.arguments.chunks(1) {
            let name = self.string_in(attribute, argument)?;
            if matches!(self.unit.names.name(name), "address" | "lds" | "all") {
                flags = FunctionFlags::NO_SANITIZE;
            }
        }
        Ok(flags)
    }

    /// Reports a kernel's attribute on anything else.
    pub(super) fn refuse_kernel_attributes(&mut self, attributes: &Attributes, declared: Span) {
        if let Some(attribute) = attributes.kernel_only {
            let message = messages::KernelOnlyAttribute { name: self.name(attribute.symbol) };
            self.report(declared, message).label(attribute.span, "this attribute");
        }
    }
}
