//! Pragmas that hold from where they stand, and the extensions that they turn on.

use amdcc_builtins::{Extension, ExtensionSet};
use amdcc_diagnostics::Span;
use amdcc_syntax::ast::{self, Name, Pack, Pragma, Spanned};

use crate::check::{Checked, Checker, messages};
use crate::tree::Contraction;
use crate::types::{Align, FloatKind, TypeId};

#[derive(Default)]
pub(in crate::check) struct PragmaState {
    pub contraction: Option<Contraction>,
    pub max_field_align: Option<Align>,
    pushed_packs: Vec<Option<Align>>,
}

impl Checker<'_> {
    pub(in crate::check) fn pragma(&mut self, pragma: Pragma) {
        match pragma {
            Pragma::Extension { name, enable } => self.extension_pragma(name, enable),
            Pragma::Contraction(contraction) => self.pragmas.contraction = contraction,
            Pragma::Pack(pack) => self.pack_pragma(pack),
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
            Pack::Push(bytes) => {
                self.pragmas.pushed_packs.push(self.pragmas.max_field_align);
                bytes.into_iter().for_each(|bytes| self.set_pack(bytes));
            }
            Pack::Pop => match self.pragmas.pushed_packs.pop() {
                Some(pushed) => self.pragmas.max_field_align = pushed,
                None => drop(self.report(pack.span, messages::NothingToPop)),
            },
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

    /// Refuses `what`, which only `extension` adds to OpenCL, unless that is on.
    pub(in crate::check) fn require_extension(
        &mut self,
        extension: Extension,
        what: &'static str,
        span: Span,
    ) -> Checked<()> {
        if self.dialect.allows(extension) {
            return Ok(());
        }
        self.fail(span, messages::NeedsExtension { what, extension: extension.name() })
    }

    /// Without `cl_khr_fp16`, `half` is only a format for `vload_half` and `vstore_half`. One
    /// missing pragma is one mistake, so the first report turns the extension on.
    pub(in crate::check) fn check_half(&mut self, ty: TypeId, what: &'static str, span: Span) {
        if self.types().float_kind(ty) == Some(FloatKind::Half)
            && !self.dialect.allows(Extension::ClKhrFp16)
        {
            self.report(span, messages::HalfNeedsExtension { what });
            self.dialect.enabled.insert(Extension::ClKhrFp16);
        }
    }
}
