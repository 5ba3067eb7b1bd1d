//! The kernel that runs an enqueued block, and the handle by which the device names that kernel.
//!
//! The kernel takes the block's literal by value, and then a pointer for each `local` size. The
//! loader fills in the handle, which the code object's metadata ties to the kernel.

use amdcc_sema::tree::{FunctionFlags, FunctionId};
use amdcc_sema::types::AddressSpace;
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage;
use inkwell::types::BasicMetadataTypeEnum;
use inkwell::values::{FunctionValue, GlobalValue, InstructionOpcode, PointerValue};

use super::functions::AMDGPU_KERNEL_CONVENTION;
use crate::abi::Convention;
use crate::builder::{Builder, built, set_alignment};
use crate::module::Generator;
use crate::{Result, unexpected};

/// The back end exports what is in this section, with the kernels that are associated with it.
const HANDLE_SECTION: &str = ".amdgpu.kernel.runtime.handle";

impl<'ctx> Generator<'_, 'ctx> {
    /// As a generic pointer.
    pub fn block_kernel_handle(&self, body: FunctionId) -> Result<PointerValue<'ctx>> {
        let mut known = self.symbols.block_kernels.borrow_mut();
        let [_, handle] = match known.get(&body) {
            Some(&symbols) => symbols,
            None => {
                let kernel = self.define_block_kernel(body)?;
                *known.entry(body).or_insert([kernel.as_global_value(), self.add_handle(kernel)])
            }
        };
        Ok(handle.as_pointer_value().const_cast(self.types.pointer(AddressSpace::Generic)))
    }

    fn define_block_kernel(&self, id: FunctionId) -> Result<FunctionValue<'ctx>> {
        let (function, body) = (&self.unit.functions[id], self.function(id, Convention::Device)?);
        let (abi, literal) = (self.abi(function.ty, Convention::Device))
            .and_then(|abi| {
                let literal = self.unit.types.pointee(abi.arguments.first()?.ty)?.id;
                Some((abi, literal))
            })
            .ok_or_else(|| unexpected(function.span, "the body of a block"))?;
        // The device libraries promise the arguments no alignment beyond the usual.
        let packed = self.context.struct_type(&[self.types.memory(literal)], true);
        let mut parameters: Vec<BasicMetadataTypeEnum> = abi.ty.get_param_types();
        parameters[0] = packed.into();
        let name = format!("{}_kernel", self.unit.names.name(function.name));
        let ty = self.context.void_type().fn_type(&parameters, false);
        let kernel = self.module.add_function(&name, ty, Some(Linkage::Internal));
        kernel.set_call_conventions(AMDGPU_KERNEL_CONVENTION);
        for attribute in self.declaration_attributes(FunctionFlags::empty(), &abi) {
            kernel.add_attribute(AttributeLoc::Function, attribute);
        }
        self.describe_block_kernel(kernel);

        let mut builder = Builder::new(self.context, kernel);
        let (mut arguments, align) = (kernel.get_params(), self.unit.types.align(literal));
        let copy = builder.slot(packed.into(), align);
        set_alignment(Some(built(builder.at_end().build_store(copy, arguments[0]))), align);
        let generic = self.types.pointer(AddressSpace::Generic);
        arguments[0] = builder.cast(InstructionOpcode::AddrSpaceCast, copy.into(), generic);
        builder.call(abi.ty, body.as_global_value().as_pointer_value(), &arguments);
        builder.ret(None);
        Ok(kernel)
    }

    fn describe_block_kernel(&self, kernel: FunctionValue<'ctx>) {
        let attach = |kind, node| self.context.attach_to_function(kernel, kind, node);
        let positions = 0..kernel.count_params();
        let texts = |literal, local| {
            self.string_node(positions.clone().map(|at| if at == 0 { literal } else { local }))
        };
        let spaces = positions.clone().map(|at| if at == 0 { 0 } else { 3 });
        attach("kernel_arg_addr_space", self.integer_node(spaces));
        attach("kernel_arg_access_qual", texts("none", "none"));
        attach("kernel_arg_type", texts("__block_literal", "void*"));
        attach("kernel_arg_base_type", texts("__block_literal", "void*"));
        attach("kernel_arg_type_qual", texts("", ""));
        if self.options.kernel_argument_names {
            let name = |at| if at == 0 { "block_literal".into() } else { format!("local_arg{at}") };
            attach("kernel_arg_name", self.string_node(positions.clone().map(name)));
        }
    }

    /// It holds the address of the kernel's descriptor, and its private and local sizes.
    fn add_handle(&self, kernel: FunctionValue<'ctx>) -> GlobalValue<'ctx> {
        let (descriptor, size) =
            (self.types.pointer(AddressSpace::Global), self.context.i32_type());
        let ty = self.context.struct_type(&[descriptor.into(), size.into(), size.into()], false);
        let name = format!("{}.runtime.handle", kernel.get_name().to_string_lossy());
        let handle = self.add_global(ty.into(), AddressSpace::Global, &name);
        handle.set_initializer(&ty.const_zero());
        handle.set_constant(true);
        handle.set_externally_initialized(true);
        handle.set_linkage(Linkage::Internal);
        handle.set_section(Some(HANDLE_SECTION));
        let associated = self.node([handle.as_pointer_value().into()]);
        self.context.attach_to_function(kernel, "associated", associated);
        handle
    }
}
