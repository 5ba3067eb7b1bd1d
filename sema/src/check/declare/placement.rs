//! Which address space a variable is in, and whether it may be there (OpenCL C 6.7, 6.11).

use amdcc_builtins::Extension;
use amdcc_syntax::ClVersion;
use amdcc_syntax::ast::StorageClass;

use super::Declared;
use crate::check::{Checked, Checker, messages};
use crate::types::{AddressSpace, Opaque};

/// Where a variable's declaration stands, and how long the variable lives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duration {
    Automatic,
    /// At file scope, or `static` or `extern` in a block.
    Static,
}

impl Checker<'_> {
    /// The space that the declaration names, or else the one that the language deduces.
    pub(super) fn variable_space(
        &mut self,
        declared: &Declared,
        duration: Duration,
    ) -> Checked<AddressSpace> {
        let (written, span) = (declared.ty.space, declared.name.span);
        if !self.dialect.is_opencl() {
            return match duration {
                Duration::Automatic if written != AddressSpace::Unnamed => {
                    self.fail(span, messages::AutomaticInSpace { space: written })
                }
                Duration::Static if matches!(written.number(), 2 | 5..) => {
                    self.fail(span, messages::StaticInSpace { space: written })
                }
                _ => Ok(written),
            };
        }
        match self.types().opaque(self.types().innermost(declared.ty.id)) {
            Some(Opaque::Image(..)) => {
                self.fail(span, messages::OnlyParameter { what: "an image" })
            }
            Some(Opaque::Pipe(..)) => self.fail(span, messages::OnlyParameter { what: "a pipe" }),
            Some(Opaque::Sampler) => self.sampler_space(declared, duration),
            Some(Opaque::Event)
                if duration == Duration::Static
                    || !matches!(written, AddressSpace::Unnamed | AddressSpace::Private) =>
            {
                self.fail(span, messages::HandleNotPrivate { ty: self.show(declared.ty.id) })
            }
            Some(Opaque::DeviceEvent | Opaque::ReserveId) if self.at_file_scope() => {
                self.fail(span, messages::HandleNotPrivate { ty: self.show(declared.ty.id) })
            }
            _ if duration == Duration::Static => self.static_space(declared),
            _ => self.block_space(declared),
        }
    }

    fn sampler_space(&mut self, declared: &Declared, duration: Duration) -> Checked<AddressSpace> {
        match (declared.ty.space, duration) {
            (
                AddressSpace::Unnamed | AddressSpace::Private | AddressSpace::Constant,
                Duration::Automatic,
            ) => self.block_space(declared),
            (AddressSpace::Constant, Duration::Static) => Ok(AddressSpace::Constant),
            (AddressSpace::Unnamed, Duration::Static) if declared.ty.is_const() => {
                Ok(AddressSpace::Constant)
            }
            _ => self.fail(declared.name.span, messages::SamplerPlacement),
        }
    }

    fn static_space(&mut self, declared: &Declared) -> Checked<AddressSpace> {
        let span = declared.name.span;
        let is_static_local =
            declared.storage == Some(StorageClass::Static) && !self.at_file_scope();
        if is_static_local
            && self.dialect.version() == Some(ClVersion::V1_2)
            && !self.dialect.allows(Extension::ClClangStorageClassSpecifiers)
        {
            return self.fail(
                span,
                messages::NotInThisVersion { what: "`static` variables in functions".into() },
            );
        }
        match (declared.ty.space, self.dialect.has_global_variables()) {
            (AddressSpace::Constant, _) => Ok(AddressSpace::Constant),
            (AddressSpace::Unnamed | AddressSpace::Global, true) => Ok(AddressSpace::Global),
            (_, true) => {
                self.fail(span, messages::ProgramScopeSpace { allowed: "`global` or `constant`" })
            }
            (_, false) => self.fail(
                span,
                messages::ProgramScopeSpace { allowed: "`constant` before OpenCL C 2.0" },
            ),
        }
    }

    fn block_space(&mut self, declared: &Declared) -> Checked<AddressSpace> {
        match declared.ty.space {
            AddressSpace::Unnamed | AddressSpace::Private => Ok(AddressSpace::Private),
            space @ (AddressSpace::Local | AddressSpace::Constant) if self.at_kernel_scope() => {
                Ok(space)
            }
            space @ (AddressSpace::Local | AddressSpace::Constant) => {
                self.fail(declared.name.span, messages::NotAtKernelScope { space })
            }
            space => self.fail(declared.name.span, messages::AutomaticInSpace { space }),
        }
    }
}
