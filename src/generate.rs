//! Takes a checked unit through code generation and the back end.

use amdcc_builtins::Target;
use amdcc_codegen::{DebugInfo, Optimization, find_assembly, symbol_name};
use amdcc_diagnostics::{Diagnostic, SourceMap};
use amdcc_llvm::inkwell::module::Module;
use amdcc_lower::{Finding, OptLevel};
use amdcc_sema::tree::{Function, Linkage, Unit};

use crate::back_end::{BackEnd, Lowered, located};
use crate::{Options, Source, fatal};

pub(crate) struct Generation<'ctx, 'a> {
    pub back_end: &'ctx BackEnd,
    pub source: &'a Source,
    pub unit: &'a Unit,
    pub sources: &'a SourceMap,
    pub target: &'a Target,
    pub options: &'a Options,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    None,
    OnAssembly,
}

impl<'ctx> Generation<'ctx, '_> {
    /// The output, unless there is an error among the diagnostics.
    pub fn run(&self) -> (Option<Vec<u8>>, Vec<Diagnostic>) {
        let debug_info = self.options.code.debug_info;
        let (output, diagnostics) = self.attempt(debug_info, Marks::None);
        // LLVM knows source lines only from debug information and marks on inline assembly, which
        // are worth their time only now.
        let may_be_placed = output.is_none() || !self.unit.assemblies.is_empty();
        if may_be_placed && diagnostics.iter().any(|it| it.span.is_none()) {
            let (second_output, with_lines) =
                self.attempt(debug_info.or(Some(DebugInfo::LineTables)), Marks::OnAssembly);
            if second_output.is_some() == output.is_some() {
                return (output, with_lines);
            }
        }
        (output, diagnostics)
    }

    /// The IR before the optimizer.
    pub fn module(
        &self,
        debug_info: Option<DebugInfo>,
        marks: Marks,
    ) -> Result<Module<'ctx>, Box<Diagnostic>> {
        let Generation { back_end, unit, sources, target, options, .. } = *self;
        let settings = self.settings(options.level(unit.language), debug_info, marks);
        amdcc_codegen::generate(&back_end.context, unit, sources, target, &settings)
    }

    fn attempt(
        &self,
        debug_info: Option<DebugInfo>,
        marks: Marks,
    ) -> (Option<Vec<u8>>, Vec<Diagnostic>) {
        let Generation { back_end, sources, target, .. } = *self;
        let mut lowering = back_end.lowering(self.options, Some(self.unit.language), target);
        let positions =
            (debug_info.is_none() && lowering.needs_lines()).then_some(DebugInfo::Positions);
        lowering.strips_debug_info = positions.is_some();
        let labelled = self.unit.labelled_intrinsic_calls();
        lowering.checks_intrinsics = !labelled.is_empty();
        match self.module(debug_info.or(positions), marks) {
            Ok(module) => {
                let lower = || back_end.lower(module, target, lowering);
                let Lowered { output, findings, imports } =
                    fatal::suspecting(&labelled, &self.options.policy(), sources, lower);
                let findings = findings.into_iter().map(|it| self.placed_in_assembly(it));
                let findings = findings.map(|mut finding| {
                    if finding.is_missing_operation {
                        fatal::lay_on(&labelled, &mut finding.diagnostic);
                    }
                    finding
                });
                let located = located(findings.collect(), sources);
                (output, located.chain(self.left_uninlined(&imports)).collect())
            }
            Err(error) => (None, vec![*error]),
        }
    }

    fn left_uninlined(&self, imports: &[String]) -> impl Iterator<Item = Diagnostic> {
        let is_left = move |function: &Function| {
            function.linkage == Linkage::InlineOnly
                && imports.iter().any(|it| *it == symbol_name(self.unit, function))
        };
        let left = self.unit.functions.iter().filter(move |(_, function)| is_left(function));
        left.map(|(id, _)| self.unit.undefined_inline(id))
    }

    fn placed_in_assembly(&self, mut finding: Finding) -> Finding {
        let Finding { diagnostic, position, .. } = &mut finding;
        if let Some((span, message)) =
            find_assembly(self.unit, position.as_ref(), &diagnostic.message)
        {
            (diagnostic.span, diagnostic.message, *position) =
                (Some(span), message.to_owned(), None);
        }
        finding
    }

    fn settings(
        &self,
        level: OptLevel,
        debug_info: Option<DebugInfo>,
        marks: Marks,
    ) -> amdcc_codegen::Options {
        let Options { math, code, debug, .. } = self.options;
        amdcc_codegen::Options {
            source_name: self.source.name.clone(),
            optimization: match level {
                OptLevel::O0 => Optimization::None,
                OptLevel::O1 | OptLevel::O2 | OptLevel::O3 => Optimization::Speed,
                OptLevel::Os => Optimization::Size,
                OptLevel::Oz => Optimization::MinimumSize,
            },
            debug_info,
            dwarf_version: debug.dwarf_version.unwrap_or(5),
            directory: debug_info.map(|_| debug.recorded_directory()).unwrap_or_default(),
            path_map: debug.path_map.clone(),
            function_visibility: code.visibility.or(self.back_end.usual_visibility()),
            math: math.all_liberties(),
            contraction: math.contraction(),
            strict_aliasing: !code.relaxed_aliasing,
            signed_overflow_wraps: code.wrapv,
            uniform_work_groups: code.uniform_work_groups,
            marks_assembly: marks == Marks::OnAssembly,
            kernel_argument_names: code.kernel_arg_info,
        }
    }
}
