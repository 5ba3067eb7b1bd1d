//! Pragmas that hold from where they stand.

use amdcc_builtins::{Extension, ExtensionSet};
use amdcc_syntax::Symbol;
use amdcc_syntax::ast::{self, Name, Pack, Pragma, Spanned};

use super::ambient::Ambient;
use crate::check::{Checker, messages};
use crate::tree::FloatRules;
use crate::types::Align;

#[derive(Default)]
pub(in crate::check) struct PragmaState {
    pub floats: FloatRules,
    pub(super) declarations: Ambient,
    pub max_field_align: Option<Align>,
    pushed_packs: Vec<(Option<Symbol>, Option<Align>)>,
}

impl Checker<'_> {
    pub(in crate::check) fn pragma(&mut self, pragma: Pragma) {
        match pragma {
            Pragma::Extension { name, enable } => self.extension_pragma(name, enable),
            Pragma::Contraction(contraction) => self.pragmas.floats.contraction = contraction,
            Pragma::Floats(rules) => self.pragmas.floats = rules.or(self.pragmas.floats),
            Pragma::Pack(pack) => self.pack_pragma(pack),
            Pragma::Weak(name) => self.describe_symbol(name, |symbol| symbol.is_weak = true),
            Pragma::Rename { name, symbol } => {
                self.describe_symbol(name, |it| it.asm_label = it.asm_label.or(Some(symbol)))
            }
            Pragma::Visibility(kind) => self.visibility_pragma(kind),
            Pragma::Optimize(is_on) => self.pragmas.declarations.is_unoptimized = !is_on,
            Pragma::Attributes { pushes, list, span } => {
                self.add_pragma_attributes(pushes, list, span)
            }
            Pragma::PopAttributes(span) => self.pop_pragma_attributes(span),
        }
    }

    fn extension_pragma(&mut self, name: Name, enable: bool) {
        let spelling = self.unit.names.name(name.symbol);
        match Extension::from_name(spelling).filter(|&extension| {
            self.dialect.supported.contains(extension) && extension.has_pragma()
        }) {
            Some(extension) if enable => self.dialect.enabled.insert(extension),
            Some(extension) => self.dialect.enabled.remove(extension),
            None if spelling == "all" && !enable => self.dialect.enabled = ExtensionSet::default(),
            None => drop(
                self.report(name.span, messages::UnknownExtension { name: spelling.to_owned() }),
            ),
        }
    }

    fn pack_pragma(&mut self, pack: Spanned<Pack>) {
        match pack.node {
            Pack::Set(None) => self.pragmas.max_field_align = None,
            Pack::Set(Some(bytes)) => self.set_pack(bytes),
            Pack::Push { label, bytes } => {
                self.pragmas.pushed_packs.push((label, self.pragmas.max_field_align));
                bytes.into_iter().for_each(|bytes| self.set_pack(bytes));
            }
            Pack::Pop { label, bytes } => {
                let pushed = &mut self.pragmas.pushed_packs;
                match pushed.iter().rposition(|it| label.is_none() || it.0 == label) {
                    Some(position) => {
                        self.pragmas.max_field_align = pushed[position].1;
                        pushed.truncate(position);
                    }
                    None => drop(self.report(pack.span, messages::NothingToPop)),
                }
                bytes.into_iter().for_each(|bytes| self.set_pack(bytes));
            }
        }
    }

    fn set_pack(&mut self, bytes: ast::ExprId) {
        match self.folded_integer(bytes, "the argument of `pack`") {
            Ok(bytes @ (0 | 1 | 2 | 4 | 8 | 16)) => {
                self.pragmas.max_field_align = Align::new(bytes as u64)
            }
            Ok(_) => drop(self.report(self.ast.exprs[bytes].span, messages::InvalidPack)),
            Err(_) => {}
        }
    }
}
