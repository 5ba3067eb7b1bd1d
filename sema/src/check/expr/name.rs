//! Identifiers in expressions.

use amdcc_builtins::{Builtin, Extension, is_unsupported_builtin, library, listed};
use amdcc_diagnostics::{Reported, Span, nearest};
use amdcc_syntax::ast::Name;
use amdcc_syntax::is_removed_macro;

use crate::check::scope::Binding;
use crate::check::{Checked, Checker, messages};
use crate::tree::{Conversion, ExprId, ExprKind, FunctionId, Value, VariableId};
use crate::types::{Opaque, TypeId};

impl Checker<'_> {
    pub(super) fn name_expr(&mut self, name: Name) -> Checked<ExprId> {
        let Some(entry) = self.scopes.ordinary.find(name.symbol) else {
            return self.undeclared_name(name);
        };
        match entry.meaning {
            Binding::Variable(id) => self.variable_expr(id, name),
            Binding::Function(id) => self.function_expr(id, name),
            Binding::Overloads(set) if let [only] = self.scopes.overload_sets[set][..] => {
                self.function_expr(only, name)
            }
            Binding::Overloads(_) => {
                self.fail(name.span, messages::MustBeCalled { name: self.name(name.symbol) })
            }
            Binding::Enumerator { value, ty } => Ok(self.wide_integer(value, ty, name.span)),
            Binding::Type(_) => {
                self.fail(name.span, messages::TypeAsValue { name: self.name(name.symbol) })
            }
            Binding::Invalid(reported) => Err(reported),
        }
    }

    fn variable_expr(&mut self, id: VariableId, name: Name) -> Checked<ExprId> {
        self.watch.uses.variable(id);
        let variable = &self.unit.variables[id];
        let ty = variable.ty;
        let is_fixed = variable.static_storage().is_some() || variable.constant.is_some();
        if self.types().opaque(ty.id) != Some(Opaque::Sampler) || !is_fixed {
            let id = self.captured(id, name)?;
            return Ok(self.place(ExprKind::Variable(id), self.unit.variables[id].ty, name.span));
        }
        let Some(Value::Int(bits)) = variable.constant else {
            return self
                .fail(name.span, messages::SamplerWithoutValue { name: self.name(name.symbol) });
        };
        let bits = self.integer(bits as u64, TypeId::INT, name.span);
        Ok(self.converted(Conversion::IntegerToSampler, bits, ty.id))
    }

    fn function_expr(&mut self, id: FunctionId, name: Name) -> Checked<ExprId> {
        self.require_extension(
            Extension::ClClangFunctionPointers,
            "pointers to functions",
            name.span,
        )?;
        if self.unit.functions[id].is_kernel() && self.dialect.is_opencl() {
            return self.fail(name.span, messages::MustBeCalled { name: self.name(name.symbol) });
        }
        self.watch.uses.function(id);
        self.watch.uses.takes_function_address = true;
        Ok(self.place(ExprKind::Function(id), self.unit.functions[id].ty.into(), name.span))
    }

    /// Reports a name once in each function, since one missing declaration is one mistake.
    pub(in crate::check) fn undeclared_name<T>(&mut self, name: Name) -> Checked<T> {
        let spelling = self.name(name.symbol);
        if Builtin::from_name(&spelling).is_some() || self.library_function(name.symbol).is_some() {
            return self.fail(name.span, messages::MustBeCalled { name: spelling });
        }
        if let Some(&reported) = self.scopes.undeclared.get(&name.symbol) {
            return Err(reported);
        }
        if is_unsupported_builtin(&spelling) {
            let what = format!("`{spelling}`");
            let reported = self.report(name.span, messages::Unsupported { what }).reported();
            self.scopes.undeclared.insert(name.symbol, reported);
            return Err(reported);
        }
        if is_removed_macro(&spelling) {
            let report = self.report(name.span, messages::RemovedMacro { name: spelling });
            return Err(report.fix(name.span, "__builtin_amdgcn_wavefrontsize()").reported());
        }
        if self.dialect.is_opencl() && library::function(&spelling).is_some() {
            return self.fail(name.span, messages::LibraryFunctionUnavailable { name: spelling });
        }
        let reported = self.report_with_guess(spelling, name.span);
        self.scopes.undeclared.insert(name.symbol, reported);
        Err(reported)
    }

    fn report_with_guess(&mut self, name: String, span: Span) -> Reported {
        let (guess, endings) = match &self.builtins_starting_with(&name)[..] {
            [] => (self.nearest_name(&name).or_else(|| builtin_at_start_of(&name)), None),
            &[only] => (Some(only.to_owned()), None),
            several => (None, Some(describe_endings(&name, several))),
        };
        let report = match name.starts_with("__builtin_") {
            true => self.report(span, messages::UnknownBuiltin { name }),
            false => self.report(span, messages::Undeclared { name }),
        };
        if let Some(endings) = endings {
            report.help(endings);
        }
        report.suggest(span, guess.as_deref()).reported()
    }

    /// Those that go on with another word or a number. If the target has some, only they count.
    fn builtins_starting_with(&self, start: &str) -> Vec<&'static str> {
        let goes_on = |builtin: &Builtin| {
            let rest = builtin.name().strip_prefix(start).unwrap_or_default();
            rest.starts_with(|next: char| next == '_' || next.is_ascii_digit())
                || start.ends_with('_') && !rest.is_empty()
        };
        if start.trim_matches('_').is_empty() || !start.starts_with("__") {
            return Vec::new();
        }
        let (present, absent): (Vec<_>, Vec<_>) =
            Builtin::all().filter(goes_on).partition(|it| self.target.meets(it.requires()));
        let chosen = if present.is_empty() { absent } else { present };
        chosen.into_iter().map(Builtin::name).collect()
    }

    pub(in crate::check) fn nearest_name(&self, spelling: &str) -> Option<String> {
        // Each search reads every name, and after this many errors nobody reads the guesses.
        const MOST_GUESSES: usize = 100;
        if self.diagnostics.iter().len() > MOST_GUESSES {
            return None;
        }
        let values = self
            .scopes
            .ordinary
            .names()
            .filter(|(_, binding)| !matches!(binding, Binding::Type(_)));
        let declared = values.map(|(symbol, _)| self.unit.names.name(symbol));
        let library = library::functions()
            .filter(|_| self.dialect.is_opencl())
            .map(|function| function.name());
        let builtins = Builtin::all().map(|builtin| builtin.name());
        nearest(spelling, declared.chain(library).chain(builtins)).map(str::to_owned)
    }
}

/// The builtin whose name this is with one word too many, such as a type.
fn builtin_at_start_of(spelling: &str) -> Option<String> {
    let (start, _) = spelling.rsplit_once('_')?;
    Builtin::from_name(start).map(|_| start.to_owned())
}

fn describe_endings(start: &str, names: &[&str]) -> String {
    const MOST_SHOWN: usize = 8;
    let shown = names.iter().take(MOST_SHOWN).map(|name| format!("`{}`", &name[start.len()..]));
    let rest = (names.len() > MOST_SHOWN).then(|| format!("{} more", names.len() - MOST_SHOWN));
    let endings = listed(&Vec::from_iter(shown.chain(rest)), "or");
    format!("did you mean one such as `{}`? The name goes on with {endings}", names[0])
}
