//! Builtins, and the buffer resource type.

use amdcc_builtins::{Spaces, Triple};

use super::ShownType;

amdcc_diagnostics::diagnostics! {
    OpaqueResource { problem: String } => Error(
        "opaque-resource",
        "{problem}: a buffer resource is an opaque type, made by \
         `__builtin_amdgcn_make_buffer_rsrc`",
        help: "this 128-bit descriptor can be copied, passed and stored, but it has no conversions \
               and no operators",
    );
    BracedResource { ty: ShownType }
        => Error("opaque-resource", "{ty} cannot be initialized with braces");
    RegionPointerUsed => Error(
        "address-space-mismatch", "no load or store reaches address space 2, the global data share",
    );
    ResourcePointerUsed => Error(
        "opaque-resource",
        "a pointer into address space 8 is a buffer resource, not an address",
        help: "make one with `__builtin_amdgcn_make_buffer_rsrc`, and reach its memory with the \
               buffer builtins",
    );
    UnknownBuiltin { name: String } => Error("unknown-builtin", "there is no builtin `{name}`");
    UnavailableBuiltin { name: &'static str, requirement: String, processor: &'static str }
        => Error("unavailable-builtin", "`{name}` needs {requirement}, which {processor} lacks");
    DisabledBuiltin { name: &'static str, requirement: String }
        => Error("unavailable-builtin", "`{name}` needs {requirement}, which is turned off");
    NeedsHsa { name: &'static str, triple: Triple } => Error(
        "unavailable-builtin",
        "`{name}` needs HSA's dispatch packet or queue, which `{triple}` lacks",
        help: "compile with `--target=amdgcn-amd-amdhsa`, or pass the value as a kernel argument",
    );
    BuiltinArgumentType {
        name: &'static str,
        parameter: &'static str,
        expected: String,
        found: ShownType,
    } => Error(
        "builtin-argument-type",
        "`{parameter}` of `{name}` must be {expected}, not {found}",
    );
    BuiltinOperand { expected: String }
        => Error("builtin-argument-type", "this argument must be {expected}");
    ImmediateNotConstant { name: &'static str, parameter: &'static str } => Error(
        "builtin-argument-not-constant", "`{parameter}` of `{name}` must be an integer constant",
        help: "it becomes part of the instruction, so pass a literal, a macro or an enumerator; \
               a parameter will not do, even in an inline function",
    );
    BuiltinNeedsConstants { name: &'static str } => Error(
        "builtin-argument-not-constant",
        "`{name}` can only be evaluated at compile time, and this call cannot",
    );
    ImmediateNotAllowed {
        name: &'static str,
        parameter: &'static str,
        value: String,
        allowed: String,
        processor: &'static str,
    } => Error(
        "builtin-argument-value",
        "`{parameter}` of `{name}` is {value}, but on {processor} it must be {allowed}",
    );
    ImmediateMeaningless {
        name: &'static str,
        parameter: &'static str,
        value: String,
        allowed: String,
    } => Warning(
        "builtin-argument-range",
        "`{parameter}` of `{name}` is {value}, but only {allowed} has a meaning",
    );
    ImmediateTooWide { name: &'static str, parameter: &'static str, value: String, bits: u8 }
        => Warning(
            "builtin-argument-range",
            "`{parameter}` of `{name}` is {value}, but the instruction keeps only {bits} bits of it",
        );
    NameNotConstant { name: &'static str, parameter: &'static str } => Error(
        "builtin-argument-not-constant",
        "`{parameter}` of `{name}` must be a string literal",
    );
    BuiltinPointerSpace {
        name: &'static str,
        parameter: &'static str,
        allowed: Spaces,
        found: ShownType,
    } => Error(
        "builtin-pointer-space",
        "`{parameter}` of `{name}` must point into {allowed} memory, but is {found}",
    );
    BuiltinRedeclared { name: String }
        => Error("redefinition", "`{name}` is a builtin, and cannot be declared");
    NotVariadic => Error("misplaced-statement", "`va_start` needs a function that ends in `...`");

    NeedsLibrary { name: &'static str, ty: ShownType } => Error(
        "needs-library",
        "`{name}` of {ty} needs a function of the C library, which a GPU does not have",
        help: "call the function of OpenCL C or of ROCm's device library",
    );
    NotLockFree { ty: ShownType, size: u64, align: u32 } => Error(
        "atomic-too-wide",
        "{ty} has {size} bytes aligned to {align}, which cannot be accessed atomically",
        help: "an atomic object has 1, 2, 4 or 8 bytes, and is aligned to its size",
    );
    PrivateAtomic { processor: &'static str } => Error(
        "builtin-argument-type",
        "on {processor} this atomic operation cannot be done in private memory",
        help: "use a plain assignment, or put the object in local or global memory",
    );
    InvalidOrder { value: i128 } => Warning(
        "atomic-memory-ordering",
        "this operation cannot have memory order {value}, so it gets `seq_cst`",
    );
    InvalidScope { value: i128 }
        => Error("builtin-argument-value", "this builtin has no memory scope {value}");
}
