//! OpenCL's restrictions.

use crate::types::AddressSpace;

amdcc_diagnostics::diagnostics! {
    NotInThisVersion { what: String }
        => Error("opencl-version", "this version of OpenCL C does not have {what}");
    NeedsExtension { what: &'static str, extension: &'static str } => Error(
        "opencl-extension", "OpenCL C does not have {what}",
        help: "`#pragma OPENCL EXTENSION {extension} : enable` allows them",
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
    KernelResult { ty: String }
        => Error("kernel-signature", "a kernel must return `void`, not {ty}");
    VariadicKernel => Error("kernel-signature", "a kernel cannot end in `...`");
    KernelParameterType { ty: String } => Error(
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
    AccessNeedsImage { word: &'static str }
        => Error("opencl-handle", "only an image can be `{word}`");
    AccessFixedByTypedef { ty: String }
        => Error("opencl-handle", "{ty} already has an access qualifier");
    HandleInDerivedType { ty: String, place: &'static str }
        => Error("opencl-handle", "{ty} cannot be {place}");
    ImageVariable => Error("opencl-handle", "an image can only be a parameter");
    HandleNotPrivate { ty: String }
        => Error("opencl-handle", "{ty} can only be a private variable");
    SamplerPlacement
        => Error("opencl-handle", "a sampler must be private, or else `const` or `constant`");
    SamplerWithoutValue { name: String }
        => Error("opencl-handle", "the sampler `{name}` has no value in this unit");
}
