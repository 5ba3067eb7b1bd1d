//! What the OpenCL runtime reads about a kernel: `!kernel_arg_*` and the work-group attributes.
//!
//! Programs compare these type names as text, so they are spelled to the letter as clang does.

use amdcc_llvm::build;
use amdcc_sema::tree::{Function, Variable};
use amdcc_sema::types::{
    AddressSpace, Cvr, IntKind, Length, Opaque, QualType, Type, TypeId, VectorFlavor,
};
use inkwell::values::{FunctionValue, MetadataValue};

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

    fn argument_type(&self, ty: TypeId, sugar: Sugar) -> String {
        let types = &self.unit.types;
        if let Some(Opaque::Pipe(packet, _)) = types.opaque(ty) {
            return self.argument_type(packet, sugar);
        }
        let (named, star) = types.pointee(ty).map_or((ty.into(), ""), |pointee| (pointee, "*"));
        // Clang drops the outermost qualifiers, but those of an array as written are its element's.
        let keeps_qualifiers =
            sugar == Sugar::Kept && matches!(types.written(named.id), Type::Array(..));
        let shown = if keeps_qualifiers { named } else { self.without_qualifiers(named.id).into() };
        let name = self.declare(shown, String::new());
        match name.strip_prefix("unsigned ") {
            Some(rest) => format!("u{rest}{star}"),
            None => format!("{}{star}", name.strip_prefix("signed ").unwrap_or(&name)),
        }
    }

    /// Looks through as many typedefs as it takes to be rid of the qualifiers in them.
    fn without_qualifiers(&self, mut ty: TypeId) -> TypeId {
        let types = &self.unit.types;
        while let Type::Typedef(id) = *types.written(ty)
            && types.typedefs[id].ty != types.typedefs[id].ty.id.into()
        {
            ty = types.typedefs[id].ty.id;
        }
        ty
    }

    /// Declares `declarator`, which grows from the name outwards, as a `ty`.
    fn declare(&self, ty: QualType, declarator: String) -> String {
        match *self.unit.types.written(ty.id) {
            Type::Pointer(pointee) => {
                self.declare(pointee, format!("*{}{declarator}", qualifiers(ty)))
            }
            Type::Array(element, length) => {
                let inner = if declarator.starts_with('*') {
                    format!("({declarator})")
                } else {
                    declarator
                };
                let declarator = match length {
                    Length::Fixed(length) => format!("{inner}[{length}]"),
                    _ => format!("{inner}[]"),
                };
                self.declare(ty.with_type(element), declarator)
            }
            Type::Vector(vector) if vector.flavor == VectorFlavor::OpenCl => {
                let inner = self.declare(ty.with_type(vector.element), declarator);
                format!("{inner} __attribute__((ext_vector_type({})))", vector.lanes)
            }
            _ => {
                let gap =
                    if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
                format!("{}{}{gap}{declarator}", qualifiers(ty), self.specifier(ty.id))
            }
        }
    }

    fn specifier(&self, ty: TypeId) -> String {
        let types = &self.unit.types;
        let of = |ty: TypeId| self.declare(ty.into(), String::new());
        match *types.written(ty) {
            Type::Int(IntKind::UnsignedChar) => "unsigned char".to_owned(),
            Type::Int(IntKind::UnsignedShort) => "unsigned short".to_owned(),
            Type::Int(IntKind::UnsignedInt) => "unsigned int".to_owned(),
            Type::Int(IntKind::UnsignedLong) => "unsigned long".to_owned(),
            Type::Vector(vector) => {
                let (element, lanes) = (of(vector.element), vector.lanes);
                format!("__attribute__((__vector_size__({lanes} * sizeof({element})))) {element}")
            }
            Type::Atomic(value) => format!("_Atomic({})", of(value)),
            Type::Opaque(opaque) => opaque.name().to_owned(),
            Type::Record(id)
                if types.records[id].tag.or(types.records[id].typedef_name).is_none() =>
            {
                let record = &types.records[id];
                let place = self.sources.position(record.span.start);
                let place = place.map(|at| format!(" at {}:{}:{}", at.path, at.line, at.column));
                format!("{} (unnamed{})", record.kind.spelling(), place.unwrap_or_default())
            }
            _ => self.unit.spell(ty).to_string(),
        }
    }
}

/// Whether typedefs are shown by their names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sugar {
    Kept,
    Removed,
}

/// Each qualifier with a space after it.
fn qualifiers(ty: QualType) -> String {
    let words =
        [(Cvr::CONST, "const "), (Cvr::VOLATILE, "volatile "), (Cvr::RESTRICT, "restrict ")];
    let cvr: String =
        words.into_iter().filter(|&(flag, _)| ty.cvr.contains(flag)).map(|it| it.1).collect();
    match ty.space {
        AddressSpace::Unnamed => cvr,
        AddressSpace::Numbered(number) => format!("{cvr}__attribute__((address_space({number}))) "),
        space => format!("{cvr}__{space} "),
    }
}
