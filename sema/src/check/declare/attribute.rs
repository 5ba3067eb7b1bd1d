//! Which attributes there are, and what those on a declaration add up to.

use amdcc_diagnostics::Span;
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, ExprKind, TypeOrExpr};

use super::launch::LaunchAttribute;
use super::type_attribute::TypeAttribute;
use crate::check::report::counted;
use crate::check::{Checked, Checker, messages};
use crate::tree::{
    FormatArguments, FunctionFlags, FunctionTarget, LaunchAttributes, SymbolAttributes, Visibility,
};
use crate::types::{AddressSpace, Align, Type, TypeId};

/// What `aligned` alone asks for: the alignment of the widest type.
const BIGGEST_ALIGNMENT: u64 = 16;

#[derive(Clone, Copy)]
pub(in crate::check) enum AttributeKind {
    Type(TypeAttribute),
    Launch(LaunchAttribute),
    Function(FunctionFlags),
    NoSanitize,
    Aligned,
    AlignValue,
    Packed,
    MayAlias,
    Alias,
    Target,
    Section,
    Visibility,
    Weak,
    Used,
    Unused,
    Format,
    Cleanup,
    InternalLinkage,
    TransparentUnion,
    UnrollHint,
    /// Only helps a compiler to warn or optimize, so ignoring it changes no result.
    Advisory,
    Unsupported,
}

#[derive(Clone, Default)]
pub(in crate::check) struct Attributes {
    pub function: FunctionFlags,
    pub symbol: SymbolAttributes,
    pub launch: LaunchAttributes,
    pub target: Option<Box<FunctionTarget>>,
    /// The first attribute that only a kernel may have.
    pub kernel_only: Option<ast::Name>,
    pub align: Option<Align>,
    /// From `align_value`, with the attribute's place.
    pub value_align: Option<(Align, Span)>,
    pub is_packed: bool,
    pub is_internal: bool,
    pub transparent_union: Option<Span>,
    pub may_alias: bool,
    pub may_be_unused: bool,
    pub format: Option<FormatArguments>,
    pub cleanup: Option<ast::Name>,
}

/// Answers `__has_attribute`.
pub(crate) fn is_known(word: &str) -> bool {
    AttributeKind::named(word).is_some_and(|kind| !matches!(kind, AttributeKind::Unsupported))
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

impl AttributeKind {
    pub(super) fn named(word: &str) -> Option<AttributeKind> {
        use AttributeKind::*;
        Some(match word {
            "ext_vector_type" => Type(TypeAttribute::VectorLanes),
            "vector_size" => Type(TypeAttribute::VectorBytes),
            "address_space" => Type(TypeAttribute::NumberedSpace),
            "opencl_global" => Type(TypeAttribute::Space(AddressSpace::Global)),
            "opencl_local" => Type(TypeAttribute::Space(AddressSpace::Local)),
            "opencl_constant" => Type(TypeAttribute::Space(AddressSpace::Constant)),
            "opencl_private" => Type(TypeAttribute::Space(AddressSpace::Private)),
            "opencl_generic" => Type(TypeAttribute::Space(AddressSpace::Generic)),
            "mode" => Type(TypeAttribute::Mode),
            "reqd_work_group_size" => Launch(LaunchAttribute::RequiredGroupSize),
            "work_group_size_hint" => Launch(LaunchAttribute::GroupSizeHint),
            "vec_type_hint" => Launch(LaunchAttribute::VectorTypeHint),
            "amdgpu_flat_work_group_size" => Launch(LaunchAttribute::FlatGroupSize),
            "amdgpu_waves_per_eu" => Launch(LaunchAttribute::WavesPerEu),
            "amdgpu_max_num_work_groups" => Launch(LaunchAttribute::MaxGroups),
            "amdgpu_num_vgpr" => Launch(LaunchAttribute::Vgprs),
            "amdgpu_num_sgpr" => Launch(LaunchAttribute::Sgprs),
            "amdgpu_kernel" | "device_kernel" => Function(FunctionFlags::KERNEL),
            "overloadable" => Function(FunctionFlags::OVERLOADABLE),
            "always_inline" => Function(FunctionFlags::ALWAYS_INLINE),
            "noinline" => Function(FunctionFlags::NO_INLINE),
            "noreturn" | "_Noreturn" => Function(FunctionFlags::NO_RETURN),
            "const" | "__const" => Function(FunctionFlags::CONST),
            "pure" => Function(FunctionFlags::PURE),
            "convergent" => Function(FunctionFlags::CONVERGENT),
            "noduplicate" => Function(FunctionFlags::NO_DUPLICATE),
            "optnone" => Function(FunctionFlags::OPT_NONE),
            "cold" => Function(FunctionFlags::COLD),
            "hot" => Function(FunctionFlags::HOT),
            "flatten" => Function(FunctionFlags::FLATTEN),
            "gnu_inline" => Function(FunctionFlags::GNU_INLINE),
            "no_sanitize_address"
            | "no_address_safety_analysis"
            | "disable_sanitizer_instrumentation" => Function(FunctionFlags::NO_SANITIZE),
            "no_sanitize" => NoSanitize,
            "aligned" | "alignas" | "_Alignas" => Aligned,
            "align_value" => AlignValue,
            "packed" => Packed,
            "may_alias" => MayAlias,
            "alias" => Alias,
            "target" => Target,
            "section" => Section,
            "visibility" => Visibility,
            "weak" => Weak,
            "used" | "retain" => Used,
            "unused" | "maybe_unused" => Unused,
            "format" => Format,
            "opencl_unroll_hint" => UnrollHint,
            "access"
            | "alloc_align"
            | "alloc_size"
            | "annotate"
            | "artificial"
            | "assume_aligned"
            | "deprecated"
            | "endian"
            | "fallthrough"
            | "flag_enum"
            | "format_arg"
            | "leaf"
            | "likely"
            | "loader_uninitialized"
            | "malloc"
            | "minsize"
            | "no_builtin"
            | "nodebug"
            | "nodiscard"
            | "noescape"
            | "nomerge"
            | "nonnull"
            | "nonstring"
            | "nosvm"
            | "nothrow"
            | "returns_nonnull"
            | "sentinel"
            | "uninitialized"
            | "unlikely"
            | "warn_unused_result" => Advisory,
            "cleanup" => Cleanup,
            "internal_linkage" => InternalLinkage,
            "transparent_union" => TransparentUnion,
            "atomic"
            | "constructor"
            | "destructor"
            | "enable_if"
            | "ifunc"
            | "matrix_type"
            | "ms_struct"
            | "musttail"
            | "naked"
            | "pass_dynamic_object_size"
            | "pass_object_size"
            | "unavailable"
            | "weakref" => Unsupported,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    /// `None`, after a warning or an error, for an attribute that amdcc cannot act on.
    pub(in crate::check) fn attribute_kind(
        &mut self,
        attribute: &ast::Attribute,
    ) -> Option<AttributeKind> {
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
            AttributeKind::Aligned => into.align = into.align.max(self.alignment(attribute)?),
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
            AttributeKind::Format => into.format = self.printf_arguments(attribute)?,
            AttributeKind::UnrollHint => {
                return self.fail(attribute.name.span, messages::HintWithoutLoop);
            }
            AttributeKind::Type(_) | AttributeKind::Advisory | AttributeKind::Unsupported => {}
        }
        Ok(())
    }

    /// `None` for `_Alignas(0)`, which asks for nothing.
    fn alignment(&mut self, attribute: &ast::Attribute) -> Checked<Option<Align>> {
        let bytes = match &attribute.arguments[..] {
            [] => BIGGEST_ALIGNMENT,
            [TypeOrExpr::Type(name)] => {
                let ty = self.type_name(name)?.id;
                self.complete(ty, "an alignment", name.span)?.align.bytes().into()
            }
            _ => self.integer_argument(attribute)?.into(),
        };
        match Align::new(bytes) {
            None if bytes != 0 || attribute.word(&self.unit.names) == "aligned" => {
                self.bad_argument(attribute, "a power of two")
            }
            align => Ok(align),
        }
    }

    /// `None` for another kind of format, and for values that come in a `va_list`.
    fn printf_arguments(&mut self, attribute: &ast::Attribute) -> Checked<Option<FormatArguments>> {
        let [TypeOrExpr::Expr(kind), TypeOrExpr::Expr(format), TypeOrExpr::Expr(first_value)] =
            attribute.arguments[..]
        else {
            return self.bad_argument(attribute, "a kind of format and two positions");
        };
        let is_printf = matches!(self.ast.exprs[kind].kind,
            ExprKind::Name(word) if self.unit.names.name(word).trim_matches('_') == "printf");
        let mut position = |written| {
            let from_one = self.folded_integer(written, "an attribute's argument")?;
            Ok(u32::try_from(from_one - 1).ok().filter(|_| is_printf))
        };
        let positions = position(format)?.zip(position(first_value)?);
        Ok(positions.map(|(format, first_value)| FormatArguments { format, first_value }))
    }

    /// What `align_value` says of the address in a `ty`, on a declaration or on a typedef of it.
    pub(super) fn value_alignment(&mut self, ty: TypeId, attributes: &Attributes) -> Option<Align> {
        match (attributes.value_align, self.types().written(ty)) {
            (None, &Type::Typedef(id)) => self.types().typedefs[id].value_align,
            (None, _) => None,
            (Some((align, _)), _) if self.types().pointee(ty).is_some() || self.is_resource(ty) => {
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

    fn string_argument(&mut self, attribute: &ast::Attribute) -> Checked<Symbol> {
        self.string_in(attribute, &attribute.arguments)
    }

    fn string_in(
        &mut self,
        attribute: &ast::Attribute,
        arguments: &[TypeOrExpr],
    ) -> Checked<Symbol> {
        match *arguments {
            [TypeOrExpr::Expr(expr)]
                if let ExprKind::String(tokens) = &self.ast.exprs[expr].kind =>
            {
                self.interned_text(tokens)
            }
            _ => self.bad_argument(attribute, "a string"),
        }
    }

    pub(in crate::check) fn integer_argument(
        &mut self,
        attribute: &ast::Attribute,
    ) -> Checked<u32> {
        Ok(self.integer_arguments(attribute, 1, 1)?[0])
    }

    pub(super) fn integer_arguments(
        &mut self,
        attribute: &ast::Attribute,
        min: usize,
        max: usize,
    ) -> Checked<Vec<u32>> {
        if !(min..=max).contains(&attribute.arguments.len()) {
            let most = counted(max as u64, "argument");
            return self.bad_argument(
                attribute,
                &if min == max { most } else { format!("{min} to {most}") },
            );
        }
        let values = attribute.arguments.iter().map(|argument| {
            let &TypeOrExpr::Expr(expr) = argument else {
                return self.bad_argument(attribute, "an integer");
            };
            let value = self.folded_integer(expr, "an attribute's argument")?;
            u32::try_from(value)
                .or_else(|_| self.bad_argument(attribute, "a value from 0 to 4294967295"))
        });
        values.collect()
    }

    pub(in crate::check) fn bad_argument<T>(
        &mut self,
        attribute: &ast::Attribute,
        expected: &str,
    ) -> Checked<T> {
        let name = attribute.word(&self.unit.names).to_owned();
        self.fail(
            attribute.name.span,
            messages::AttributeArgument { name, expected: expected.to_owned() },
        )
    }

    /// Reports a kernel's attribute on anything else.
    pub(super) fn refuse_kernel_attributes(&mut self, attributes: &Attributes, declared: Span) {
        if let Some(attribute) = attributes.kernel_only {
            let message = messages::KernelOnlyAttribute { name: self.name(attribute.symbol) };
            self.report(declared, message).label(attribute.span, "this attribute");
        }
    }
}
