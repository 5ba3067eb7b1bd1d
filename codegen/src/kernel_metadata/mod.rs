//! What the OpenCL runtime reads about a kernel: `!kernel_arg_*` and the work-group attributes.

mod type_names;

use amdcc_llvm::build;
use amdcc_sema::tree::{Function, Variable};
use amdcc_sema::types::{AddressSpace, Cvr, Opaque, QualType, Type, TypeId};
use inkwell::values::{FunctionValue, MetadataValue};

use self::type_names::Sugar;
use crate::module::Generator;

impl<'ctx> Generator<'_, 'ctx> {
    pub fn describe_kernel(
        &self,
        kernel: &Function,
        parameters: &[&Variable],
        value: FunctionValue<'ctx>,
    ) {
        let attach = |kind, node| self.context.attach_to_function(value, kind, node);
        let types = || parameters.iter().map(|parameter| parameter.ty);
        let canonical = types().map(|ty| self.unit.types.canonical(ty.id));
        attach(
            "kernel_arg_addr_space",
            self.integer_node(types().map(|ty| self.spir_space(ty.id))),
        );
        attach("kernel_arg_access_qual", self.string_node(types().map(|ty| self.access(ty.id))));
        attach(
            "kernel_arg_type",
            self.string_node(types().map(|ty| self.argument_type(ty.id, Sugar::Kept))),
        );
        attach(
            "kernel_arg_base_type",
            self.string_node(canonical.map(|ty| self.argument_type(ty, Sugar::Removed))),
        );
        attach(
            "kernel_arg_type_qual",
            self.string_node(types().map(|ty| self.type_qualifiers(ty))),
        );
        if self.options.kernel_argument_names {
            let name = |parameter: &&Variable| {
                parameter.name.map_or("", |name| self.unit.names.name(name))
            };
            attach("kernel_arg_name", self.string_node(parameters.iter().map(name)));
        }
        if let Some(ty) = kernel.launch.vector_type_hint {
            attach("vec_type_hint", self.vector_type_hint(ty));
        }
        if let Some(size) = kernel.launch.group_size_hint {
            attach("work_group_size_hint", self.integer_node(size));
        }
        if let Some(size) = kernel.launch.required_group_size {
            attach("reqd_work_group_size", self.integer_node(size));
        }
    }

    fn vector_type_hint(&self, ty: TypeId) -> MetadataValue<'ctx> {
        let types = &self.unit.types;
        let is_signed = types.integer(types.lane(ty)).is_some_and(|integer| integer.is_signed);
        let is_signed = self.context.i32_type().const_int(is_signed.into(), false);
        self.node([build::poison(self.types.value(ty)).into(), is_signed.into()])
    }

    /// Address spaces are numbered as in SPIR here, whatever the target.
    fn spir_space(&self, ty: TypeId) -> u32 {
        match *self.unit.types.kind(ty) {
            Type::Opaque(Opaque::Image(..) | Opaque::Pipe(..)) => 1,
            Type::Pointer(pointee) => match pointee.space {
                AddressSpace::Global => 1,
                AddressSpace::Constant => 2,
                AddressSpace::Local => 3,
                AddressSpace::Generic => 4,
                _ => 0,
            },
            _ => 0,
        }
    }

    fn access(&self, ty: TypeId) -> &'static str {
        match self.unit.types.opaque(ty) {
            Some(Opaque::Image(_, access) | Opaque::Pipe(_, access)) => access.spelling(),
            _ => "none",
        }
    }

    fn type_qualifiers(&self, ty: QualType) -> String {
        if let Some(Opaque::Pipe(..)) = self.unit.types.opaque(ty.id) {
            return "pipe".to_owned();
        }
        let Some(pointee) = self.unit.types.pointee(ty.id) else { return String::new() };
        let words = [
            ty.cvr.contains(Cvr::RESTRICT).then_some("restrict"),
            pointee.is_read_only().then_some("const"),
            pointee.is_volatile().then_some("volatile"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
