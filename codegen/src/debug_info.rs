//! Source lines in the IR: a compile unit, a subprogram for each body, and locations.

use amdcc_diagnostics::{Position, SourceMap, Span};
use amdcc_llvm::Context;
use amdcc_sema::tree::{Function, Linkage};
use amdcc_syntax::Language;
use inkwell::debug_info::{
    AsDIScope, DIFlags, DIFlagsConstants, DILocation, DIScope, DWARFEmissionKind,
    DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::{FunctionValue, GlobalValue};

use crate::module::PRODUCER;
use crate::{DebugInfo, Options};

const DWARF_VERSION: u32 = 5;

pub(crate) struct Lines<'a, 'ctx> {
    context: &'ctx Context,
    sources: &'a SourceMap,
    builder: DebugInfoBuilder<'ctx>,
    is_optimized: bool,
    is_emitted: bool,
}

/// The scopes of one body: its subprogram, then a block for each other file that it has lines in.
pub(crate) struct Scopes<'a, 'ctx>(Vec<(&'a str, DIScope<'ctx>)>);

impl<'a, 'ctx> Lines<'a, 'ctx> {
    /// `None` unless the options ask for debug information.
    pub fn new(
        context: &'ctx Context,
        module: &Module<'ctx>,
        language: Language,
        sources: &'a SourceMap,
        options: &Options,
    ) -> Option<Self> {
        let kind = match options.debug_info? {
            DebugInfo::Positions => DWARFEmissionKind::None,
            DebugInfo::LineTables => DWARFEmissionKind::LineTablesOnly,
            DebugInfo::Full => DWARFEmissionKind::Full,
        };
        let language = match language {
            Language::C { .. } => DWARFSourceLanguage::C11,
            Language::OpenCl(_) => DWARFSourceLanguage::OpenCL,
        };
        let is_emitted = kind != DWARFEmissionKind::None;
        let versions =
            [("Dwarf Version", DWARF_VERSION), ("Debug Info Version", debug_metadata_version())];
        for (name, value) in versions.into_iter().filter(|_| is_emitted) {
            let value = context.i32_type().const_int(value.into(), false);
            module.add_basic_value_flag(name, FlagBehavior::Warning, value);
        }
        let (file, is_optimized) = (&options.source_name, options.optimizes());
        let (builder, _) = module.create_debug_info_builder(
            true,
            language,
            file,
            "",
            PRODUCER,
            is_optimized,
            "",
            0,
            "",
            kind,
            0,
            false,
            false,
            "",
            "",
        );
        Some(Lines { context, sources, builder, is_optimized, is_emitted })
    }

    pub fn start_body(
        &self,
        name: &str,
        function: &Function,
        value: FunctionValue<'ctx>,
    ) -> Scopes<'a, 'ctx> {
        let Position { path, line, .. } = self.position(function.span).unwrap_or(nowhere(""));
        let file = self.builder.create_file(path, "");
        let symbol = value.get_name().to_string_lossy();
        let subprogram = self.builder.create_function(
            file.as_debug_info_scope(),
            name,
            Some(&*symbol).filter(|&symbol| symbol != name),
            file,
            line,
            self.builder.create_subroutine_type(file, None, &[], DIFlags::ZERO),
            function.linkage == Linkage::Internal,
            true,
            line,
            DIFlags::PROTOTYPED,
            self.is_optimized,
        );
        value.set_subprogram(subprogram);
        Scopes(vec![(path, subprogram.as_debug_info_scope())])
    }

    pub fn location(&self, Scopes(scopes): &mut Scopes<'a, 'ctx>, span: Span) -> DILocation<'ctx> {
        let (own_path, subprogram) = scopes[0];
        let Position { path, line, column } = self.position(span).unwrap_or(nowhere(own_path));
        let known = scopes.iter().find(|&&(known, _)| known == path).map(|&(_, scope)| scope);
        let scope = known.unwrap_or_else(|| {
            let file = self.builder.create_file(path, "");
            let block = self.builder.create_lexical_block(subprogram, file, line, 0);
            scopes.push((path, block.as_debug_info_scope()));
            block.as_debug_info_scope()
        });
        self.builder.create_debug_location(&**self.context, line, column, scope, None)
    }

    /// The entry has no true type, so it is kept from debuggers.
    pub fn place_variable(&self, global: GlobalValue<'ctx>, span: Span) {
        let Some(Position { path, line, .. }) = self.position(span).filter(|_| !self.is_emitted)
        else {
            return;
        };
        let (file, name) =
            (self.builder.create_file(path, ""), global.get_name().to_string_lossy());
        let ty = self.builder.create_basic_type("unknown", 0, 0, DIFlags::ZERO);
        let (scope, ty) = (file.as_debug_info_scope(), ty.expect("it has a name").as_type());
        let entry = (self.builder).create_global_variable_expression(
            scope, &name, "", file, line, ty, true, None, None, 0,
        );
        global.set_metadata(
            entry.as_metadata_value(&**self.context),
            self.context.get_kind_id("dbg"),
        );
    }

    pub fn finish(self) {
        self.builder.finalize();
    }

    fn position(&self, span: Span) -> Option<Position<'a>> {
        self.sources.position(span.start)
    }
}

/// DWARF's line 0, for code that no line accounts for.
fn nowhere(path: &str) -> Position<'_> {
    Position { path, line: 0, column: 0 }
}
