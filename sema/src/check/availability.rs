//! Refuses builtins and arguments that the target cannot take, but only where they would be compiled.

use amdcc_builtins::{Builtin, Feature, FeatureSet};

use super::{Checker, messages};
use crate::tree::{Callee, ExprId, ExprKind, Node};

impl Checker<'_> {
    pub(super) fn check_compiled_builtin_calls(&mut self) {
        if self.doubtful_calls.is_empty() {
            return;
        }
        let compiled = self.unit.compiled_nodes();
        for (call, features) in std::mem::take(&mut self.doubtful_calls) {
            match self.unit.exprs[call].kind {
                _ if !compiled.contains(&Node::Expr(call)) => {}
                ExprKind::Call(Callee::Builtin(builtin), _)
                    if !builtin.requires().is_met_by(features) =>
                {
                    self.report_unavailable(builtin, call, features);
                }
                ExprKind::Call(Callee::Builtin(builtin), ref arguments) => {
                    let _ = self.check_constraints(builtin, &arguments.clone(), features);
                }
                _ => {}
            }
        }
    }

    fn report_unavailable(&mut self, builtin: Builtin, call: ExprId, features: FeatureSet) {
        let (name, processor) = (builtin.name(), self.target.cpu_name());
        let (span, requires) = (self.unit.exprs[call].span, builtin.requires());
        let requirement = requires.missing_from(features);
        let (report, remedy) = match requires.attainable_on(self.target.processor()) {
            Some(needed) => {
                let flags = needed.iter().filter(|&feature| !features.contains(feature)).map(flag);
                let remedy = format!("compile with {}", flags.collect::<Vec<_>>().join(" and "));
                (self.report(span, messages::DisabledBuiltin { name, requirement }), remedy)
            }
            None => {
                let able = requires.processors().unwrap_or_else(|| "no processor".to_owned());
                let message = messages::UnavailableBuiltin { name, requirement, processor };
                (self.report(span, message), format!("it is available on {able}"))
            }
        };
        report.help(match builtin.counterpart(features) {
            Some(other) => format!("{remedy}; the closest here is `{}`", other.name()),
            None => remedy,
        });
    }
}

fn flag(feature: Feature) -> String {
    match feature {
        Feature::Wavefrontsize64 => "`-mwavefrontsize64`".to_owned(),
        _ => format!("`-target-feature +{feature}`"),
    }
}
