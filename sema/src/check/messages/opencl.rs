//! OpenCL's restrictions.

use super::ShownType;
use crate::types::AddressSpace;

amdcc_diagnostics::diagnostics! {
    NotInThisVersion { what: String }
        => Error("opencl-version", "this version of OpenCL C does not have {what}");
    NeedsExtension { what: &'static str, extension: &'static str } => Error(
        "opencl-extension", "OpenCL C does not have {what}",
        help: "`#pragma OPENCL EXTENSION {extension} : enable` allows them",
    );
    ExtensionMissing { what: &'static str, extension: &'static str } => Error(
        "opencl-extension", "`{extension}` is needed for {what}, and this target lacks it",
        help: "the processor and `-cl-ext` decide which extensions and features there are",
    );
    HalfNeedsExtension { what: &'static str } => Error(
        "opencl-extension",
        "{what} needs the `cl_khr_fp16` extension",
        help: "add `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`, or use `vload_half` and \
               `vstore_half`",
    );
    DoubleLiteralAsFloat => Warning(
        "double-constant", "this literal is a `float`, since `cl_khr_fp64` is not enabled",
        help: "end it with `f`, or add `#pragma OPENCL EXTENSION cl_khr_fp64 : enable`",
    );
    MainInOpenCl => Error("kernel-signature", "no function can be called `main` in OpenCL C");
    KernelResult { ty: ShownType }
        => Error("kernel-signature", "a kernel must return `void`, not {ty}");
    VariadicKernel => Error("kernel-signature", "a kernel cannot end in `...`");
    KernelParameterType { ty: ShownType } => Error(
        "kernel-signature", "a kernel cannot take {ty}, since the host may lay it out differently",
        help: "pass a type of fixed size, such as `uint` or `ulong`",
    );
    KernelPointerSpace { space: AddressSpace } => Error(
        "kernel-signature", "a kernel cannot take a pointer to {space} memory",
        help: "say where it points: `global`, `constant` or `local`",
    );
    KernelNestedPointer => Error(
        "kernel-signature",
        "a kernel cannot take a pointer inside other data before OpenCL C 2.0",
    );
    KernelCalled { name: String }
        => Error("not-callable", "`{name}` is a kernel, which only the host can launch");
    AccessNeedsImage { what: &'static str, word: &'static str }
        => Error("opencl-handle", "only an image{what} can be `{word}`");
    AccessFixedByTypedef { ty: ShownType }
        => Error("opencl-handle", "{ty} already has an access qualifier");
    HandleInDerivedType { ty: ShownType, place: &'static str }
        => Error("opencl-handle", "{ty} cannot be {place}");
    OnlyParameter { what: &'static str } => Error("opencl-handle", "{what} can only be a parameter");
    HandleNotPrivate { ty: ShownType }
        => Error("opencl-handle", "{ty} can only be a private variable");
    SamplerPlacement
        => Error("opencl-handle", "a sampler must be private, or else `const` or `constant`");
    SamplerWithoutValue { name: String }
        => Error("opencl-handle", "the sampler `{name}` has no value in this unit");

    BlockOfOther { ty: ShownType } => Error("opencl-block", "`^` needs a function type, not {ty}");
    BlockResultUnnamed => Error("opencl-block", "this needs a type between the `^` and itself");
    VariadicBlock => Error("opencl-block", "a block cannot end in `...`");
    BlockWithoutValue => Error(
        "opencl-block", "a block variable must be initialized, and cannot be `extern`",
    );
    BlockInBlock { name: String } => Error(
        "opencl-block", "a block cannot capture the block `{name}`",
        help: "define `{name}` inside this block or at file scope, or make it a function",
    );
    BlockResultsDiffer { this: ShownType, earlier: ShownType } => Error(
        "opencl-block", "this returns {this}, but an earlier `return` of the block gives {earlier}",
        help: "write the type of the result after the `^`",
    );
    UnknownBlock => Error(
        "opencl-block", "the compiler cannot tell which block this is",
        help: "pass a block literal, or a variable that is initialized with one",
    );
    LocalSizeCount { needed: String, given: usize } => Error(
        "argument-count", "the block takes {needed}, so as many sizes must follow it, not {given}",
    );
}
