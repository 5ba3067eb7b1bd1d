//! The diagnostics of reading, optimizing, emitting and linking IR.

mod scalar_loads;
mod scalarize;

pub(crate) use scalar_loads::VectorReason;
pub(crate) use scalarize::{LayoutReason, Unfit};

amdcc_diagnostics::diagnostics! {
    UnreadableIr { reason: String } => Error("invalid-ir", "cannot read this as LLVM IR: {reason}");
    InvalidIr { reason: String } => Error("invalid-ir", "the IR is not valid: {reason}");
    BrokenIr { stage: &'static str, reason: String } => Error(
        "invalid-ir",
        "the IR is not valid {stage}: {reason}",
        help: "this is a bug in amdcc; please report it with the input",
    );

    ForeignTriple { triple: String } => Error(
        "ir-target",
        "this IR is for `{triple}`, which is not an AMD GPU target that amdcc knows",
        help: "make the IR with `--target=amdgcn-amd-amdhsa`",
    );
    UnknownProcessor { function: String, processor: String } => Error(
        "ir-target",
        "`{function}` is for the unknown processor `{processor}`",
    );
    MixedProcessors { first: &'static str, function: String, second: &'static str } => Error(
        "ir-target",
        "`{function}` is for {second}, but an earlier function is for {first}",
        help: "keep each processor's functions in a module of their own",
    );

    NoBlockSaves { function: String, processor: &'static str } => Error(
        "function-target",
        "`{function}` asks for `block-vgpr-csr`, which {processor} does not support",
        help: "only gfx12 can save registers in blocks",
    );

    Flattened { name: String, ty: String }
        => Remark("scalarize-data", "{name} becomes `{ty}`, with the same bytes");
    Packed { name: String, ty: String, old: u64, new: u64 }
        => Remark("scalarize-data", "{name} becomes `{ty}`, and takes {new} bytes in place of {old}");
    SplitByLane { name: String, ty: String, lanes: u32 }
        => Remark("scalarize-data", "{name} becomes one `{ty}` for each of its {lanes} lanes");
    LayoutKept { name: String, reason: LayoutReason }
        => Missed("scalarize-data-missed", "{name} keeps its byte layout, because {reason}");
    NotScalarized { name: String, why: Unfit }
        => Missed("scalarize-data-missed", "{name} keeps its vectors, because {why}");

    UnknownPass { pattern: String, passes: String } => Note(
        "unknown-pass",
        "`{pattern}` matches no pass that gives remarks",
        help: "those are `{passes}`; LLVM's own passes give none",
    );

    StaysInLds { object: String, reason: String } => Warning(
        "lds-not-moved",
        "{object} stays in LDS, because {reason}",
        help: "it is checked as with `-fsanitize=lds`, so a bad access traps",
    );
    UncheckedLds { object: String, reason: &'static str } => Warning(
        "lds-not-checked",
        "an access to {object} is not checked, because {reason}",
    );
    AllocatedLds { object: String } => Error(
        "lds-allocated",
        "{object} already has its address in LDS, so its kernel cannot be sanitized",
        help: "take the IR from before LLVM's `amdgpu-lower-module-lds`",
    );

    FlatAccess { function: String, processor: &'static str } => Error(
        "flat-access",
        "{processor} cannot reach memory through a generic pointer, as `{function}` does",
        help: "say where the pointer points: `global`, `local`, `constant` or `private` in OpenCL, \
               `__attribute__((address_space(N)))` in C",
    );
    MissingIntrinsic { name: String, requirement: String, processor: &'static str }
        => Error("unavailable-builtin", "`{name}` needs {requirement}, which {processor} lacks");
    HalfImage { processor: &'static str } => Error(
        "unavailable-builtin",
        "reading or writing an image as `half` needs gfx8 or later, and this is {processor}",
        help: "use `read_imagef` and `write_imagef`, and convert",
    );
    IntrinsicArgument { name: String, number: usize, allowed: String, processor: &'static str }
        => Error(
            "builtin-argument-value",
            "on {processor}, argument {number} of `{name}` must be {allowed}",
        );
    FatPointerVariable { name: String } => Error(
        "fat-pointer",
        "`{name}` holds a fat pointer or lies in a buffer, which no global variable can",
        help: "keep a `ptr addrspace(8)` and an offset in it",
    );
    FatPointerUse { what: String } => Error(
        "fat-pointer",
        "{what} has no meaning for a fat pointer, which is a buffer resource and an offset",
    );
    FatAccessLowered { access: &'static str, alignment: u32 } => Remark(
        "fat-pointers",
        "this {access} goes through a buffer resource, with base and offset aligned to {alignment}",
    );
    AtomicLoops => Missed(
        "fat-pointers-missed",
        "no buffer instruction does this atomic, so it is a loop of compare-and-swap",
    );
    LoadPromoted { bytes: u64 } => Remark(
        "scalar-buffer-loads",
        "this load becomes an `s_buffer_load`, which reads {bytes} bytes once for the whole wave",
    );
    LoadNotPromoted { reason: VectorReason }
        => Missed("scalar-buffer-loads-missed", "this load stays a vector load, because {reason}");

    ReportNeedsHsa { triple: amdcc_builtins::Triple }
        => Error("report-target", "LLVM gives no figures to report for `{triple}`",
            help: "make the report with `--target=amdgcn-amd-amdhsa`");
    BackEndError { text: String } => Error("back-end", "{text}");
    BackEndStopped { reason: String } => Fatal("back-end", "LLVM cannot go on: {reason}");
    LinkFailed { linker: String, reason: String }
        => Error("back-end", "`{linker}` failed: {reason}");
    BackEndWarning { text: String } => Warning("backend-plugin", "{text}");
    ReservedClobber { text: String } => Warning(
        "inline-asm",
        "{text}",
        help: "LLVM may not preserve such a register around the statement; pass its value as an \
               operand, or restore it in the text",
    );
    HintIgnored { text: String } => Warning("pass-failed", "{text}");

    BadLibrary { path: String, reason: String }
        => Error("invalid-library", "cannot link the library `{path}`: {reason}");
    MismatchedLibraryCall { name: String } => Error(
        "invalid-library",
        "the library defines `{name}` with other types than this call has",
        help: "declare it as the library does, or use a library that was made for clang 22",
    );
    Undefined { name: String } => Error(
        "undefined-symbol",
        "`{name}` is used but not defined",
        help: "define it, or name the source or object that does among the inputs",
    );
    NoSanitizerRuntime => Error(
        "undefined-symbol",
        "a code object with `-fsanitize=address` needs ROCm's `asanrtl.bc`",
        help: "name the place of ROCm's device libraries with `--rocm-path=DIR` or `ROCM_PATH`, or use \
               `-fsanitize=lds`, which needs no runtime",
    );
    TooOldForSanitizerRuntime { processor: &'static str } => Error(
        "back-end",
        "ROCm's runtime for `-fsanitize=address` needs gfx8 or later, and this is {processor}",
        help: "`-fsanitize=lds` works on every processor",
    );
    UndefinedLibraryFunction { name: String, advice: String }
        => Error("undefined-symbol", "`{name}` is used but not defined", help: "{advice}");
    UnknownToLibraries { name: String } => Error(
        "undefined-symbol",
        "the device libraries do not define `{name}` for this target",
        help: "a newer ROCm may know the processor and the code object version",
    );
    Duplicate { name: String, first: String, second: String } => Error(
        "duplicate-symbol",
        "`{name}` is defined in both `{first}` and `{second}`",
        help: "keep one definition, or make them `static`",
    );
}
