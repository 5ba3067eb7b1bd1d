//! The kernels of a module and their parameters, from `!kernel_arg_*` metadata and the IR.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Layout, TypeKind};

use crate::memory::local_address;
use crate::space::Space;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// As in the IR, so it is mangled for HIP.
    pub symbol: String,
    pub parameters: Vec<Parameter>,
    /// From `reqd_work_group_size`.
    pub required_group_size: Option<[u32; 3]>,
    /// The most work-items that a group may have.
    pub largest_group: u32,
    /// Whether the code was compiled on the promise that the last group is as large as the rest.
    pub needs_uniform_groups: bool,
    /// The bytes before dynamic LDS, as the back end lays them out. Known if the module asks.
    pub(crate) static_lds: Option<u32>,
    /// Such a kernel works out the sizes of its `local` arguments from where they are.
    pub(crate) is_sanitized: bool,
    /// For messages, the LDS objects that are in its block of global memory, in order.
    pub(crate) moved_objects: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: Option<String>,
    /// As the source wrote it, or else as the IR does.
    pub type_name: String,
    pub kind: ParameterKind,
    /// Where it is in the kernel argument segment.
    pub(crate) offset: u32,
    pub(crate) size: u32,
    /// What a pointer's object must start at a multiple of.
    pub(crate) pointee_alignment: u64,
    /// For messages: `` argument `name` `` or `argument 2`.
    pub(crate) description: String,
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

/// A scalar, or a vector. One of 3 elements takes the room of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub element: ElementType,
    pub len: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementType {
    Bool,
    /// With its bits. IR that does not give an integer's sign gives a signed one.
    Signed(u32),
    Unsigned(u32),
    Half,
    BFloat,
    Float,
    Double,
}

/// The hardware's limit.
const LARGEST_GROUP: u32 = 1024;

pub fn kernels(module: &Module) -> Vec<Kernel> {
    let layout = Layout::of(module);
    ir::kernels(module).map(|function| Kernel::of(function, layout)).collect()
}

impl Kernel {
    fn of<'m>(function: ir::Function<'m>, layout: Layout<'m>) -> Kernel {
        let mut end = 0;
        let parameters = function.parameters().enumerate().map(|(index, value)| {
            let parameter = Parameter::of(function, index, value, layout, end);
            end = parameter.offset.saturating_add(parameter.size);
            parameter
        });
        let largest = function.attribute("amdgpu-flat-work-group-size");
        let largest = largest.and_then(|range| range.split_once(',')?.1.trim().parse().ok());
        let moved =
            function.metadata("amdcc.lds.names").into_iter().flat_map(ir::Value::node_operands);
        Kernel {
            symbol: function.name().into_owned(),
            parameters: parameters.collect(),
            required_group_size: required_group_size(function),
            largest_group: largest.unwrap_or(LARGEST_GROUP).min(LARGEST_GROUP),
            needs_uniform_groups: function.attribute("uniform-work-group-size").as_deref()
                == Some("true"),
            static_lds: function.attribute("amdcc-static-lds").and_then(|it| it.parse().ok()),
            is_sanitized: function.attribute("amdcc-sanitized").is_some(),
            moved_objects: moved.filter_map(|name| Some(name?.as_text()?.into_owned())).collect(),
        }
    }

    /// A kernel that asks for the size of static LDS may take it for this address.
    pub(crate) fn dynamic_lds_address(&self) -> u64 {
        self.static_lds.filter(|_| !self.is_sanitized).map_or(local_address(0), u64::from)
    }

    /// Where the implicit arguments start in the kernel argument segment.
    pub(crate) fn implicit_offset(&self) -> u64 {
        let end = self.parameters.last().map(|last| u64::from(last.offset) + u64::from(last.size));
        end.unwrap_or(0).next_multiple_of(8)
    }
}

fn required_group_size(function: ir::Function) -> Option<[u32; 3]> {
    let sizes = function.metadata("reqd_work_group_size")?.node_operands().into_iter();
    let sizes: Option<Vec<_>> = sizes.map(|size| Some(size?.as_integer()? as u32)).collect();
    sizes?.try_into().ok()
}

impl Parameter {
    fn of<'m>(
        function: ir::Function<'m>,
        index: usize,
        value: ir::Value<'m>,
        layout: Layout<'m>,
        after: u32,
    ) -> Parameter {
        let text = |kind| {
            let entry = (*function.metadata(kind)?.node_operands().get(index)?)?;
            Some(entry.as_text()?.into_owned())
        };
        let by_reference = function.parameter_type_attribute(index, "byref");
        let ty = by_reference.unwrap_or(value.ty());
        let declared = by_reference.and_then(|_| value.declared_alignment());
        let alignment = declared.map_or(layout.alignment_of(ty), |bytes| bytes as u32);
        let size = layout.size_of(ty).try_into().unwrap_or(u32::MAX);
        let base_type = text("kernel_arg_base_type").unwrap_or_default();
        let written = ValueType::parse(base_type.strip_suffix('*').unwrap_or(&base_type));
        let declared = function.declared_type(index).and_then(ElementType::declared_as);
        let kind = match ty.address_space().and_then(Space::from_number) {
            Some(_) if base_type.starts_with("image") && base_type.ends_with("_t") => {
                ParameterKind::Image
            }
            Some(_) if base_type == "sampler_t" => ParameterKind::Sampler,
            Some(space @ (Space::Flat | Space::Global | Space::Constant | Space::Local)) => {
                let unknown = base_type.is_empty().then(|| {
                    declared
                        .map(|element| ValueType { element, len: 1 })
                        .or_else(|| accessed_type(value))
                });
                ParameterKind::Pointer { space, element: written.or(unknown.flatten()) }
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
        };
        Parameter {
            name: function.parameter_name(index),
            type_name: text("kernel_arg_type").unwrap_or_else(|| ty.to_string()),
            kind,
            offset: after.checked_next_multiple_of(alignment.max(1)).unwrap_or(u32::MAX),
            size,
            pointee_alignment: value.declared_alignment().unwrap_or(1),
            description: function.describe_parameter(index),
        }
    }
}

/// The one element type that is loaded and stored through `pointer`, if there is only one.
fn accessed_type(pointer: ir::Value) -> Option<ValueType> {
    use ir::Opcode::*;
    let (mut pointers, mut found) = (vec![pointer], Vec::new());
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(pointer) = pointers.pop() {
        if !seen.insert(pointer) {
            continue;
        }
        for user in pointer.users() {
            match user.opcode()? {
                LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMPHI | LLVMSelect => pointers.push(user),
                LLVMLoad | LLVMAtomicRMW => found.push(ValueType::of(user.ty())?.element),
                // Without the optimizer, a pointer is kept in a variable.
                LLVMStore if user.operand(0) == Some(pointer) => {
                    let variable = user.operand(1)?;
                    pointers.extend(variable.users().filter(|it| it.opcode() == Some(LLVMLoad)));
                }
                LLVMStore => found.push(ValueType::of(user.operand(0)?.ty())?.element),
                LLVMCall => {
                    let call = user.as_call()?;
                    let parameters = call.callee().into_iter().flat_map(ir::Function::parameters);
                    let passed = call.arguments().zip(parameters).filter(|it| it.0 == pointer);
                    pointers.extend(passed.map(|(_, parameter)| parameter));
                }
                _ => {}
            }
        }
    }
    found.dedup();
    (found.len() == 1).then(|| ValueType { element: found[0], len: 1 })
}

impl ElementType {
    fn declared_as(ty: ir::DeclaredType) -> Option<ElementType> {
        let bits = ty.bits.try_into().ok().filter(|bits| matches!(bits, 8 | 16 | 32 | 64 | 128))?;
        Some(match &*ty.name {
            "bool" | "_Bool" => ElementType::Bool,
            "half" | "_Float16" | "__fp16" => ElementType::Half,
            "__bf16" => ElementType::BFloat,
            "float" => ElementType::Float,
            "double" => ElementType::Double,
            "char" | "signed char" | "short" | "int" | "long" | "long long" | "__int128" => {
                ElementType::Signed(bits)
            }
            name => name.starts_with("unsigned").then_some(ElementType::Unsigned(bits))?,
        })
    }
}

impl ValueType {
    /// Reads `uint`, `float4` or `float __attribute__((ext_vector_type(4)))`.
    pub fn parse(name: &str) -> Option<ValueType> {
        let name = name.trim_end_matches(')').replace(" __attribute__((ext_vector_type(", "");
        let scalar = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (scalar, len) = match name.strip_prefix("__bf16") {
            Some(len) => ("__bf16", len),
            None => (scalar, &name[scalar.len()..]),
        };
        let element = match scalar {
            "bool" | "_Bool" => ElementType::Bool,
            "char" => ElementType::Signed(8),
            "short" => ElementType::Signed(16),
            "int" => ElementType::Signed(32),
            "long" | "long long" => ElementType::Signed(64),
            "uchar" => ElementType::Unsigned(8),
            "ushort" => ElementType::Unsigned(16),
            "uint" => ElementType::Unsigned(32),
            "ulong" | "ulong long" => ElementType::Unsigned(64),
            "half" => ElementType::Half,
            "__bf16" => ElementType::BFloat,
            "float" => ElementType::Float,
            "double" => ElementType::Double,
            _ => return None,
        };
        Some(ValueType { element, len: if len.is_empty() { 1 } else { len.parse().ok()? } })
    }

    fn of(ty: ir::Type) -> Option<ValueType> {
        let element = match ty.kind() {
            TypeKind::Vector(element, len) => {
                return Some(ValueType { len, ..ValueType::of(element)? });
            }
            TypeKind::Integer(1) => ElementType::Bool,
            TypeKind::Integer(bits @ (8 | 16 | 32 | 64 | 128)) => ElementType::Signed(bits),
            TypeKind::Half => ElementType::Half,
            TypeKind::BFloat => ElementType::BFloat,
            TypeKind::Float => ElementType::Float,
            TypeKind::Double => ElementType::Double,
            _ => return None,
        };
        Some(ValueType { element, len: 1 })
    }
}
