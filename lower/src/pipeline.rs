//! The order of passes, and the findings that they leave.

use amdcc_builtins::{Family, Os, Target};
use amdcc_diagnostics::Reported;
use amdcc_llvm::Context;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::inkwell::targets::TargetMachine;

use crate::messages::BrokenIr;
use crate::{Finding, OptLevel, Options, input, machine, passes};

/// Takes the modules of one context to output for one target.
#[derive(Debug)]
pub struct Lowering<'ctx> {
    pub(crate) context: &'ctx Context,
    pub(crate) target: Target,
    pub(crate) machine: TargetMachine,
    pub(crate) options: Options,
    findings: Vec<Finding>,
}

impl<'ctx> Lowering<'ctx> {
    pub fn new(context: &'ctx Context, target: &Target, options: Options) -> Lowering<'ctx> {
        let machine = machine::target_machine(target, options.level.unwrap_or(OptLevel::O2));
        let findings = options.remarks.unmatched_patterns();
        Lowering { context, target: *target, machine, options, findings }
    }

    /// Gives `module` the target's triple and data layout, and runs the passes.
    pub fn run(&mut self, module: &mut Module<'ctx>) -> Result<(), Reported> {
        machine::retarget(module, self.target.triple());
        self.verify(module, "before the passes")?;

        self.record(passes::settle_block_saves(module, &self.target))?;
        if self.options.passes.scalarize_data {
            self.record(passes::scalarize_data(module, self.options.level))?;
            self.verify(module, "after data scalarization")?;
        }
        if self.options.level.is_some() {
            passes::prepare_printf(module);
        }
        self.link_libraries(module)?;
        if let Some(level) = self.options.level {
            passes::keep_assumed_alignment(module);
            let shield = passes::Shield::raise(module, self.options.passes.sanitizer);
            machine::optimize(module, &self.machine, level, self.options.tuning);
            shield.drop_from(module);
        }
        passes::align_buffer_accesses(module);
        if let Some(findings) = passes::lower_fat_pointers(module, &self.target) {
            self.record(findings)?;
        }
        if self.options.optimizes() && !self.options.passes.no_scalar_buffer_loads {
            self.record(passes::promote_buffer_loads(module, self.target.processor()))?;
        }
        passes::forbid_merging(module, self.target.processor());
        self.sanitize(module)?;

        self.collect_reports()?;
        self.verify(module, "after the passes")
    }

    fn sanitize(&mut self, module: &mut Module<'ctx>) -> Result<(), Reported> {
        let (flag, mut findings) = (self.options.passes.sanitizer, Vec::new());
        let changed = passes::sanitize(self.context, module, &self.target, flag, &mut findings);
        self.record(findings)?;
        if let Some(functions) = changed {
            self.verify(module, "as sanitized")?;
            let optimizes = self.options.optimizes();
            machine::inline_checks(module, &self.machine, if optimizes { &functions } else { &[] });
        }
        Ok(())
    }

    /// The passes that only assembly and objects need.
    pub(crate) fn prepare_for_back_end(
        &mut self,
        module: &mut Module<'ctx>,
    ) -> Result<(), Reported> {
        if self.options.checks_intrinsics {
            self.record(passes::find_missing_intrinsics(module, &self.target))?;
        }
        passes::replace_stray_barriers(module);
        passes::wrap_wide_nulls(module);
        self.link_sanitizer_runtime(module)?;
        if self.target.triple().os() == Os::AmdPal {
            passes::start_pal_metadata(module);
        }
        let family = self.target.processor().family();
        if family == Family::Gfx6 {
            machine::infer_address_spaces(module, &self.machine);
            self.record(passes::find_flat_accesses(module, self.target.cpu_name()))?;
        }
        if family == Family::Gfx11 {
            passes::add_trap_tails(module);
        }
        if family <= Family::Gfx7 {
            self.record(passes::find_half_images(module, self.target.cpu_name()))?;
            passes::make_allocas_uniform(module);
            passes::keep_buffer_offsets_in_registers(module);
            self.verify(module, "as prepared for the back end")?;
        }
        Ok(())
    }

    /// The errors, warnings and remarks so far, in the order found.
    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }

    pub(crate) fn verify(&mut self, module: &Module, stage: &'static str) -> Result<(), Reported> {
        input::verify(module)
            .or_else(|reason| self.record([Finding::new(None, BrokenIr { stage, reason })]))
    }

    pub(crate) fn collect_reports(&mut self) -> Result<(), Reported> {
        let reports = self.context.take_reports();
        self.record(reports.into_iter().map(Finding::from_report))
    }

    /// Fails if any finding so far is an error. LLVM repeats itself for each copy of inlined or
    /// unrolled code, so a finding is kept once.
    pub(crate) fn record(
        &mut self,
        new: impl IntoIterator<Item = Finding>,
    ) -> Result<(), Reported> {
        for finding in new {
            let is_wanted = !self.options.remarks.hides(finding.diagnostic.code);
            if is_wanted && !self.findings.contains(&finding) {
                self.findings.push(finding);
            }
        }
        let mut diagnostics = self.findings.iter().map(|finding| &finding.diagnostic);
        diagnostics.find(|found| found.is_error()).map_or(Ok(()), |error| Err(error.reported()))
    }
}
