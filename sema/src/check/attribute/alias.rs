//! `__attribute__((alias("symbol")))`, which gives a definition of this unit a second symbol.

use amdcc_syntax::Symbol;
use amdcc_syntax::ast::Name;
use rustc_hash::FxHashMap;

use crate::check::{Checker, messages};
use crate::tree::{Alias, FunctionFlags, Global, Linkage, Storage, SymbolAttributes};

/// A function or a variable of file scope.
struct Declared {
    global: Global,
    /// `None` if it is mangled.
    symbol: Option<Symbol>,
    linkage: Linkage,
    is_defined: bool,
    alias: Option<Name>,
}

impl Checker<'_> {
    pub(in crate::check) fn resolve_aliases(&mut self) {
        if self.globals().all(|declared| declared.alias.is_none()) {
            return;
        }
        let globals: Vec<_> = self.globals().collect();
        let has_meaning = |declared: &&Declared| declared.is_defined || declared.alias.is_some();
        let by_symbol: FxHashMap<_, _> =
            globals.iter().filter(has_meaning).map(|it| (it.symbol, it)).collect();
        for declared in &globals {
            let Some(Name { symbol, span }) = declared.alias else { continue };
            let aliased = |it: &&Declared| by_symbol.get(&Some(it.alias?.symbol)).copied();
            // A chain that is longer than the list is a circle.
            let mut chain = std::iter::successors(Some(declared), aliased).take(globals.len());
            let is_function = |it: &Declared| matches!(it.global, Global::Function(_));
            match chain.find(|it| it.alias.is_none()) {
                _ if declared.is_defined => {
                    self.report(span, messages::AliasDefined);
                }
                Some(target) if is_function(target) == is_function(declared) => {
                    let (own, linkage) = (declared.global, declared.linkage);
                    self.unit.aliases.push(Alias { own, target: target.global, linkage });
                }
                _ => {
                    let kind = if is_function(declared) { "function" } else { "variable" };
                    self.report(span, messages::AliasTarget { kind, symbol: self.name(symbol) });
                }
            }
        }
        for alias in &self.unit.aliases {
            if let Global::Variable(id) = alias.own
                && let Storage::Static(storage) = &mut self.unit.variables[id].storage
            {
                storage.is_defined = false;
            }
        }
    }

    fn globals(&self) -> impl Iterator<Item = Declared> {
        let declared =
            |global, name: Option<Symbol>, symbol: &SymbolAttributes, linkage, is_defined| {
                Declared {
                    global,
                    symbol: symbol.asm_label.or(name),
                    linkage,
                    is_defined,
                    alias: symbol.alias,
                }
            };
        let functions = self.unit.functions.iter().map(move |(id, function)| {
            let name =
                (!function.flags.contains(FunctionFlags::OVERLOADABLE)).then_some(function.name);
            let is_defined =
                function.definition.is_some() && function.linkage != Linkage::InlineOnly;
            declared(Global::Function(id), name, &function.symbol, function.linkage, is_defined)
        });
        let variables = self.unit.variables.iter().filter_map(move |(id, variable)| {
            let storage = variable.static_storage().filter(|storage| storage.owner.is_none())?;
            // A tentative definition gives way to an alias.
            let is_defined = storage.is_defined
                && (storage.symbol.alias.is_none() || variable.initializer.is_some());
            Some(declared(
                Global::Variable(id),
                variable.name,
                &storage.symbol,
                storage.linkage,
                is_defined,
            ))
        });
        functions.chain(variables)
    }
}
