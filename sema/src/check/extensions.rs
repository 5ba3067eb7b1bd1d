//! The parts of OpenCL C that a processor may lack, or that `-cl-ext` or a pragma may turn off.

use amdcc_builtins::Extension;
use amdcc_diagnostics::Span;
use amdcc_syntax::ClVersion;

use super::{Checked, Checker, messages};
use crate::types::{FloatKind, Opaque, Type, TypeId};

impl Checker<'_> {
    /// Refuses `what`, which came with OpenCL C 2.0 and is optional in 3.0, where it is missing.
    pub(super) fn require_feature(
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
    pub(super) fn require_support(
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

    /// Refuses `what`, which only `extension` adds to OpenCL, unless that is on.
    pub(super) fn require_extension(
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
    pub(super) fn check_half(&mut self, ty: TypeId, what: &'static str, span: Span) {
        if self.types().float_kind(ty) == Some(FloatKind::Half)
            && !self.dialect.allows(Extension::ClKhrFp16)
        {
            if self.require_support(Extension::ClKhrFp16, what, span).is_ok() {
                self.report(span, messages::HalfNeedsExtension { what });
            }
            self.dialect.enabled.insert(Extension::ClKhrFp16);
        }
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
