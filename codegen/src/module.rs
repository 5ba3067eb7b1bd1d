//! The state that all of a module's definitions share, and the loop that emits them.

use amdcc_builtins::Target;
use amdcc_diagnostics::SourceMap;
use amdcc_llvm::Context;
use amdcc_sema::tree::Unit;
use amdcc_syntax::Language;
use inkwell::module::{FlagBehavior, Module};
use inkwell::targets::TargetTriple;
use inkwell::values::{BasicMetadataValueEnum, MetadataValue};

use crate::abi::Abis;
use crate::attributes::Attributes;
use crate::body::Body;
use crate::debug_info::Debugging;
use crate::symbols::{Pending, Symbols};
use crate::tbaa::Tbaa;
use crate::types::TypeMap;
use crate::{Options, PRODUCER, Result};

/// Its parts fill their caches behind `&self`.
pub(crate) struct Generator<'a, 'ctx> {
    pub context: &'ctx Context,
    pub unit: &'a Unit,
    pub sources: &'a SourceMap,
    pub target: &'a Target,
    pub options: &'a Options,
    pub types: TypeMap<'a, 'ctx>,
    pub attributes: Attributes,
    pub abis: Abis<'ctx>,
    pub symbols: Symbols<'ctx>,
    pub tbaa: Option<Tbaa<'a, 'ctx>>,
    /// Comes before `module`, which it still uses when it is dropped.
    pub debugging: Option<Debugging<'a, 'ctx>>,
    pub module: Module<'ctx>,
}

impl<'a, 'ctx> Generator<'a, 'ctx> {
    pub fn new(
        context: &'ctx Context,
        unit: &'a Unit,
        sources: &'a SourceMap,
        target: &'a Target,
        options: &'a Options,
    ) -> Self {
        let types = TypeMap::new(context, unit);
        let module = context.create_module(&options.path_map.apply(&options.source_name));
        module.set_triple(&TargetTriple::create(&target.triple().to_string()));
        module.set_data_layout(&types.data.get_data_layout());
        Generator {
            context,
            unit,
            sources,
            target,
            options,
            types,
            attributes: Attributes::new(context, target, options),
            abis: Abis::default(),
            symbols: Symbols::default(),
            tbaa: (options.optimizes() && options.strict_aliasing)
                .then(|| Tbaa::new(context, unit)),
            debugging: Debugging::new(context, &module, unit, sources, options),
            module,
        }
    }

    pub fn run(self) -> Result<Module<'ctx>> {
        self.declare_roots()?;
        while let Some(pending) = self.symbols.next_pending() {
            match pending {
                Pending::Function(id, convention, function) => {
                    Body::define(&self, id, convention, function)?;
                }
                Pending::Variable(id) => self.define_variable(id)?,
            }
        }
        self.finish_symbols()?;
        self.define_file_assembly();
        self.describe_module();
        drop(self.debugging);
        Ok(self.module)
    }

    fn describe_module(&self) {
        let flag = |name, value: u64| {
            let value = self.context.i32_type().const_int(value, false);
            self.module.add_basic_value_flag(name, FlagBehavior::Error, value);
        };
        let name = |key, node| {
            self.module.add_global_metadata(key, &node).expect("it is a node");
        };
        flag("amdhsa_code_object_version", self.target.code_object_version() as u64 * 100);
        flag("wchar_size", 4);
        if let Language::OpenCl(version) = self.unit.language {
            let number = u32::from(version.number());
            name("opencl.ocl.version", self.integer_node([number / 100, number % 100 / 10]));
        }
        name("llvm.ident", self.string_node([PRODUCER]));
    }

    pub fn integer_node(&self, values: impl IntoIterator<Item = u32>) -> MetadataValue<'ctx> {
        let int = self.context.i32_type();
        self.node(values.into_iter().map(|value| int.const_int(value.into(), false).into()))
    }

    pub fn string_node(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> MetadataValue<'ctx> {
        self.node(texts.into_iter().map(|text| self.context.metadata_string(text.as_ref()).into()))
    }

    pub fn node(
        &self,
        operands: impl IntoIterator<Item = BasicMetadataValueEnum<'ctx>>,
    ) -> MetadataValue<'ctx> {
        self.context.metadata_node(&operands.into_iter().collect::<Vec<_>>())
    }
}
