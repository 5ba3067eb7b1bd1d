//! The kernels of a module, and what a launch must give each.

mod parameter;
mod types;

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Layout};
use amdcc_llvm::runner_notes::{MOVED_LDS_NAMES, SANITIZED, STATIC_LDS};

pub use self::parameter::{Parameter, ParameterKind, Qualifiers};
pub use self::types::{ElementType, ValueType};
use crate::memory::LOCAL;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// As in the IR, so it is mangled for HIP.
    pub symbol: String,
    pub parameters: Vec<Parameter>,
    /// From `reqd_work_group_size`.
    pub(crate) required_group_size: Option<[u32; 3]>,
    /// The most work-items that a group may have.
    pub(crate) largest_group: u32,
    /// Whether the code was compiled on the promise that the last group is as large as the rest.
    pub(crate) needs_uniform_groups: bool,
    /// The bytes before dynamic LDS, as the back end lays them out. Known if the module asks.
    pub(crate) static_lds: Option<u32>,
    /// Such a kernel works out the sizes of its `local` arguments from where they are.
    pub(crate) is_sanitized: bool,
    /// For messages, the LDS objects that are in its block of global memory, in order.
    pub(crate) moved_objects: Vec<String>,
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
        let parameters = function.parameters().map(|value| {
            let parameter = Parameter::of(value, layout, end);
            end = parameter.offset.saturating_add(parameter.size);
            parameter
        });
        let largest = function.attribute("amdgpu-flat-work-group-size");
        let largest = largest.and_then(|range| range.split_once(',')?.1.trim().parse().ok());
        let moved =
            function.metadata(MOVED_LDS_NAMES).into_iter().flat_map(ir::Value::node_operands);
        Kernel {
            symbol: function.name().into_owned(),
            parameters: parameters.collect(),
            required_group_size: required_group_size(function),
            largest_group: largest.unwrap_or(LARGEST_GROUP).min(LARGEST_GROUP),
            needs_uniform_groups: function.attribute("uniform-work-group-size").as_deref()
                == Some("true"),
            static_lds: function.attribute(STATIC_LDS).and_then(|it| it.parse().ok()),
            is_sanitized: function.attribute(SANITIZED).is_some(),
            moved_objects: moved.filter_map(|name| Some(name?.as_text()?.into_owned())).collect(),
        }
    }

    /// A kernel that asks for the size of static LDS may take it for this address.
    pub(crate) fn dynamic_lds_address(&self) -> u64 {
        self.static_lds.filter(|_| !self.is_sanitized).map_or(LOCAL.base(0), u64::from)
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
