//! A kernel's parameter, from `!kernel_arg_*` metadata, debug information and the IR.

use amdcc_llvm::ir::{self, Layout};

use super::types::{ElementType, ValueType, accessed_type};
use crate::space::Space;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: Option<String>,
    /// As the source wrote it, or else as the IR does.
    pub type_name: String,
    pub qualifiers: Qualifiers,
    pub kind: ParameterKind,
    /// Where it is in the kernel argument segment.
    pub(crate) offset: u32,
    pub(crate) size: u32,
    /// What a pointer's object must start at a multiple of.
    pub(crate) pointee_alignment: u64,
    /// For messages: `` argument `name` `` or `argument 2`.
    pub(crate) description: String,
}

/// `restrict` is a pointer's own, and the others are of what it points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParameterKind {
    /// Passed as `size` bytes, padding included. A struct has no `ty`.
    Value {
        size: u32,
        ty: Option<ValueType>,
    },
    Pointer {
        space: Space,
        element: Option<ValueType>,
    },
    Image,
    Sampler,
}

impl Parameter {
    /// It is placed at the first suitable offset from `after` on.
    pub(super) fn of<'m>(value: ir::Value<'m>, layout: Layout<'m>, after: u32) -> Parameter {
        let (function, index) = value.as_parameter().expect("it is one");
        let by_reference = function.parameter_type_attribute(index, "byref");
        let ty = by_reference.unwrap_or(value.ty());
        let declared = by_reference.and_then(|_| value.declared_alignment());
        let alignment = declared.map_or(layout.alignment_of(ty), |bytes| bytes as u32);
        let size = layout.size_of(ty).try_into().unwrap_or(u32::MAX);
        Parameter {
            name: function.parameter_name(index),
            type_name: listed(function, "kernel_arg_type", index).unwrap_or_else(|| ty.to_string()),
            qualifiers: Qualifiers::parse(
                &listed(function, "kernel_arg_type_qual", index).unwrap_or_default(),
            ),
            kind: ParameterKind::of(value, ty, size),
            offset: after.checked_next_multiple_of(alignment.max(1)).unwrap_or(u32::MAX),
            size,
            pointee_alignment: value.declared_alignment().unwrap_or(1),
            description: function.describe_parameter(index),
        }
    }
}

impl Qualifiers {
    fn parse(words: &str) -> Qualifiers {
        let has = |wanted| words.split_whitespace().any(|word| word == wanted);
        Qualifiers {
            is_const: has("const"),
            is_volatile: has("volatile"),
            is_restrict: has("restrict"),
        }
    }
}

impl ParameterKind {
    /// `ty` and `size` are those of what the launch passes.
    fn of(value: ir::Value, ty: ir::Type, size: u32) -> ParameterKind {
        let (function, index) = value.as_parameter().expect("it is one");
        let base_type = listed(function, "kernel_arg_base_type", index).unwrap_or_default();
        let written = ValueType::parse(base_type.strip_suffix('*').unwrap_or(&base_type));
        let declared = function.declared_type(index).and_then(ElementType::declared_as);
        match ty.address_space().and_then(Space::from_number) {
            Some(_) if base_type.starts_with("image") && base_type.ends_with("_t") => {
                ParameterKind::Image
            }
            Some(_) if base_type == "sampler_t" => ParameterKind::Sampler,
            Some(space @ (Space::Flat | Space::Global | Space::Constant | Space::Local)) => {
                let element = match declared {
                    _ if !base_type.is_empty() => written,
                    Some(element) => Some(ValueType { element, len: 1 }),
                    None => accessed_type(value),
                };
                ParameterKind::Pointer { space, element }
            }
            _ => {
                // IR lacks only the sign.
                let own = ValueType::of(ty).map(|own| match (own.element, declared) {
                    (ElementType::Signed(bits), Some(ElementType::Unsigned(_))) => {
                        ValueType { element: ElementType::Unsigned(bits), ..own }
                    }
                    _ => own,
                });
                ParameterKind::Value { size, ty: written.or(own) }
            }
        }
    }
}

/// A parameter's entry in one of the kernel's lists.
fn listed(kernel: ir::Function, list: &str, index: usize) -> Option<String> {
    let entry = (*kernel.metadata(list)?.node_operands().get(index)?)?;
    Some(entry.as_text()?.into_owned())
}
