//! Debug information: source lines, and with `-g` also blocks, variables and their types.

mod types;

use std::cell::RefCell;

use amdcc_diagnostics::{Position, SourceMap, Span};
use amdcc_llvm::Context;
use amdcc_llvm::build::debug::{self, DebugBuilder, Declared, Emission, Encoding, Node, Space};
use amdcc_sema::tree::{FunctionId, Linkage, Unit, Variable};
use amdcc_sema::types::TypeId;
use amdcc_syntax::{Language, Symbol};
use inkwell::basic_block::BasicBlock;
use inkwell::debug_info::debug_metadata_version;
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::{FunctionValue, GlobalValue, PointerValue};
use rustc_hash::FxHashMap;

use crate::{DebugInfo, Options, PRODUCER};

pub(crate) struct Debugging<'a, 'ctx> {
    unit: &'a Unit,
    sources: &'a SourceMap,
    options: &'a Options,
    detail: DebugInfo,
    builder: DebugBuilder<'ctx>,
    types: RefCell<FxHashMap<TypeId, Node<'ctx>>>,
    subprograms: RefCell<FxHashMap<FunctionId, Node<'ctx>>>,
}

/// The open scopes of one body, outermost first, each with the file that it starts in.
pub(crate) struct Scopes<'a, 'ctx>(Vec<(&'a str, Node<'ctx>)>);

impl<'a, 'ctx> Debugging<'a, 'ctx> {
    /// `None` unless the options ask for debug information.
    pub fn new(
        context: &'ctx Context,
        module: &Module<'ctx>,
        unit: &'a Unit,
        sources: &'a SourceMap,
        options: &'a Options,
    ) -> Option<Self> {
        let detail = options.debug_info?;
        let emission = match detail {
            DebugInfo::Positions => Emission::LLVMDWARFEmissionKindNone,
            DebugInfo::LineTables => Emission::LLVMDWARFEmissionKindLineTablesOnly,
            DebugInfo::Full => Emission::LLVMDWARFEmissionKindFull,
        };
        let language = match unit.language {
            Language::C { .. } => debug::Language::LLVMDWARFSourceLanguageC11,
            Language::OpenCl(_) => debug::Language::LLVMDWARFSourceLanguageOpenCL,
        };
        let versions = [
            ("Dwarf Version", options.dwarf_version),
            ("Debug Info Version", debug_metadata_version()),
        ];
        for (name, value) in versions.into_iter().filter(|_| detail != DebugInfo::Positions) {
            let value = context.i32_type().const_int(value.into(), false);
            module.add_basic_value_flag(name, FlagBehavior::Warning, value);
        }
        let (path, directory) = recorded_path(options, &options.source_name);
        let is_optimized = options.optimizes();
        let source = debug::Source { path: &path, directory, producer: PRODUCER, is_optimized };
        let builder = DebugBuilder::new(context, module, source, language, emission);
        let (types, subprograms) = Default::default();
        Some(Debugging { unit, sources, options, detail, builder, types, subprograms })
    }

    pub fn start_body(&self, id: FunctionId, value: FunctionValue<'ctx>) -> Scopes<'a, 'ctx> {
        let function = &self.unit.functions[id];
        let at = self.declared(Some(function.name), function.span);
        let types = match self.detail {
            DebugInfo::Full => self.signature(function.ty),
            DebugInfo::Positions | DebugInfo::LineTables => Vec::new(),
        };
        let is_local = function.linkage == Linkage::Internal;
        let subprogram =
            self.builder.subprogram(Declared { scope: at.file, ..at }, &types, value, is_local);
        self.subprograms.borrow_mut().insert(id, subprogram);
        Scopes(vec![(self.position(function.span).path, subprogram)])
    }

    /// Opens a block, which [`Scopes::close`] ends. Only variables have a use for one.
    pub fn open(&self, Scopes(scopes): &mut Scopes<'a, 'ctx>, span: Span) {
        let outer @ (_, parent) = scopes[scopes.len() - 1];
        let Position { path, line, column } = self.position(span);
        scopes.push(match self.detail {
            DebugInfo::Full => (path, self.builder.block(parent, self.file(path), line, column)),
            DebugInfo::Positions | DebugInfo::LineTables => outer,
        });
    }

    pub fn location(&self, scopes: &Scopes<'a, 'ctx>, span: Span) -> Node<'ctx> {
        let Position { path, line, column } = self.position(span);
        let scope = match scopes.innermost() {
            (own, scope) if own == path || line == 0 => scope,
            (_, scope) => self.builder.in_file(scope, self.file(path)),
        };
        self.builder.location(scope, line, column)
    }

    /// `position` counts parameters from 1.
    pub fn describe_local(
        &self,
        scopes: &Scopes<'a, 'ctx>,
        variable: &Variable,
        position: Option<u32>,
        (slot, block): (PointerValue<'ctx>, BasicBlock<'ctx>),
    ) {
        if self.detail == DebugInfo::Full && variable.name.is_some() {
            let at = self.declared(variable.name, variable.span);
            let at = Declared { scope: scopes.innermost().1, ..at };
            let entry = self.builder.local(at, self.qualified(variable.ty), position);
            self.builder.declare(entry, slot, self.location(scopes, variable.span), block);
        }
    }

    /// The passes and the runner want only the line, and the symbol's name.
    pub fn describe_global(&self, variable: &Variable, global: GlobalValue<'ctx>) {
        let at = self.declared(variable.name, variable.span);
        match self.detail {
            DebugInfo::Positions => {
                let at = Declared { name: &global.get_name().to_string_lossy(), ..at };
                let unknown = self.builder.basic_type("unknown", 0, Encoding::Unsigned);
                self.builder.global(at, unknown, global, Space::Global);
            }
            DebugInfo::Full if variable.name.is_some() => {
                let owner = variable.static_storage().and_then(|storage| storage.owner);
                let scope = owner.and_then(|id| self.subprograms.borrow().get(&id).copied());
                let space = Some(types::space(variable.ty.space)).filter(|&it| it == Space::Local);
                let at = Declared { scope: scope.unwrap_or(at.scope), ..at };
                let ty = self.qualified(variable.ty);
                self.builder.global(at, ty, global, space.unwrap_or(Space::Global));
            }
            DebugInfo::Full | DebugInfo::LineTables => {}
        }
    }

    fn declared(&self, name: Option<Symbol>, span: Span) -> Declared<'a, 'ctx> {
        let Position { path, line, .. } = self.position(span);
        let name = name.map_or("", |name| self.unit.names.name(name));
        Declared { name, scope: self.builder.unit, file: self.file(path), line }
    }

    fn file(&self, path: &str) -> Node<'ctx> {
        let (path, directory) = recorded_path(self.options, path);
        self.builder.file(&path, directory)
    }

    /// Line 0 is DWARF's for code that no line accounts for.
    fn position(&self, span: Span) -> Position<'a> {
        let nowhere = Position { path: &self.options.source_name, line: 0, column: 0 };
        self.sources.position(span.start).unwrap_or(nowhere)
    }
}

impl<'a, 'ctx> Scopes<'a, 'ctx> {
    pub fn close(&mut self) {
        self.0.pop();
    }

    fn innermost(&self) -> (&'a str, Node<'ctx>) {
        self.0[self.0.len() - 1]
    }
}

/// A file's name and directory. Positions lead back to the files that were read, so they keep the
/// names that those had.
fn recorded_path<'o>(options: &'o Options, path: &str) -> (String, &'o str) {
    match options.debug_info {
        Some(DebugInfo::Positions) => (path.to_owned(), ""),
        _ => (options.path_map.apply(path), &options.directory),
    }
}
