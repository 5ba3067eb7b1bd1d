//! The parts of OpenCL C that a processor may lack, or that `-cl-ext` may turn off.

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::ClVersion;

use crate::check::{Checked, Checker, messages};
use crate::types::{FloatKind, Opaque, Type, TypeId};

impl Checker<'_> {
    /// Refuses `what`, which came with OpenCL C 2.0 and is optional in 3.0, where it is missing.
    pub(in crate::check) fn require_feature(
        &mut self,
        feature: Extension,
        what: &'static str,
        span: Span,
    ) -> Checked<()> {
        match self.dialect.version() {
            _ if self.dialect.has_feature(feature) => Ok(()),
            Some(ClVersion::V3_0) => self.require_support(feature, what, span),
            _ => self.fail(span, messages::NotInThisVersion { what: what.into() }),
        }
    }

    /// Refuses `what` unless the target has `extension`, whatever pragmas say.
    pub(in crate::check) fn require_support(
        &mut self,
        extension: Extension,
        what: &'static str,
        span: Span,
    ) -> Checked<()> {
        if self.dialect.supported.contains(extension) {
            return Ok(());
        }
        self.fail(span, messages::ExtensionMissing { what, extension: extension.name() })
    }

    pub(super) fn check_optional_type(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        match self.types().kind(ty) {
            Type::Float(FloatKind::Double) if self.dialect.is_opencl() => {
                self.require_support(Extension::ClKhrFp64, "`double`", span)
            }
            Type::Opaque(Opaque::Image(..) | Opaque::Sampler)
                if self.dialect.version() == Some(ClVersion::V3_0) =>
            {
                self.require_support(Extension::OpenclCImages, "images and samplers", span)
            }
            Type::Opaque(Opaque::Queue | Opaque::DeviceEvent) => self.require_feature(
                Extension::OpenclCDeviceEnqueue,
                "queues and their events",
                span,
            ),
            Type::Opaque(Opaque::ReserveId) => {
                self.require_feature(Extension::OpenclCPipes, "pipes", span)
            }
            _ => Ok(()),
        }
    }
}
