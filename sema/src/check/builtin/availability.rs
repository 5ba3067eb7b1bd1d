//! Refuses builtins and arguments that the target cannot take, but only where they would be compiled.

use amdcc_builtins::{Builtin, Feature, Requirement, Target};

use crate::check::{Checker, messages};
use crate::tree::{Callee, ExprId, ExprKind};

impl Checker<'_> {
    pub(in crate::check) fn check_compiled_builtin_call(&mut self, call: ExprId) {
        let ExprKind::Call(Callee::Builtin(builtin), arguments) = &self.unit.exprs[call].kind
        else {
            return;
        };
        if self.target.meets(builtin.requires()) {
            let _ = self.check_constraints(*builtin, &arguments.clone());
        } else {
            self.report_unavailable(*builtin, call);
        }
    }

    fn report_unavailable(&mut self, builtin: Builtin, call: ExprId) {
        let (name, processor) = (builtin.name(), self.target.name());
        let (span, requires) = (self.unit.exprs[call].span, builtin.requires());
        let requirement = self.target.ask(|it| requires.missing_from(it.features()));
        let counterpart = self.target.ask(|it| builtin.counterpart(it.features()));
        let (report, remedy) = match self.target.ask(|it| enabling_flags(requires, it)) {
            Some(flags) => {
                let remedy = format!("compile with {flags}");
                (self.report(span, messages::DisabledBuiltin { name, requirement }), remedy)
            }
            None => {
                let able = requires.processors().unwrap_or_else(|| "no processor".to_owned());
                let message = messages::UnavailableBuiltin { name, requirement, processor };
                (self.report(span, message), format!("it is available on {able}"))
            }
        };
        report.help(match counterpart {
            Some(other) => format!("{remedy}; the closest here is `{}`", other.name()),
            None => remedy,
        });
    }
}

fn enabling_flags(requirement: Requirement, target: &Target) -> Option<String> {
    let needed = requirement.attainable_on(target.processor())?;
    let flags = needed.iter().filter(|&feature| !target.has(feature)).map(flag);
    Some(flags.collect::<Vec<_>>().join(" and "))
}

fn flag(feature: Feature) -> String {
    match feature {
        Feature::Wavefrontsize64 => "`-mwavefrontsize64`".to_owned(),
        _ => format!("`-target-feature +{feature}`"),
    }
}
