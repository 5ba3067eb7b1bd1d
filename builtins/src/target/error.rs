//! Why a target cannot be built.

use super::{Extension, Feature, Processor};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetError {
    #[error("unknown target triple `{0}`")]
    UnknownTriple(String),
    #[error("unknown processor `{0}`")]
    UnknownProcessor(String),
    #[error("unknown target feature `{0}`")]
    UnknownFeature(String),
    #[error("target feature `{0}` must start with `+` or `-`")]
    MissingSign(String),
    #[error(
        "in target ID `{0}`, only `:xnack` and `:sramecc` may follow the processor, \
         each once and ending in `+` or `-`"
    )]
    MalformedTargetId(String),
    #[error("{processor} does not support `{feature}`")]
    UnsupportedFeature { processor: Processor, feature: Feature },
    #[error("`{feature}` cannot be turned off on {processor}")]
    RequiredFeature { processor: Processor, feature: Feature },
    #[error("it is for {other}, and the unit is for {own}")]
    OtherProcessor { own: Processor, other: Processor },
    #[error("`{0}` is set for the whole unit")]
    SetForUnit(Feature),
    #[error("amdcc does not have the functions of `{0}`")]
    UnsupportedExtension(String),
    #[error("in OpenCL C 3.0, `{}` needs `{}`", .0.name(), .1.name())]
    ExtensionNeedsOther(Extension, Extension),
    #[error("unknown code object version `{0}`; the versions are 4, 5 and 6")]
    UnknownCodeObjectVersion(String),
    #[error("{0} needs code object version 6")]
    CodeObjectTooOld(Processor),
}
