//! What Sema reports. A field that holds a type has its backticks already.

use crate::types::AddressSpace;

amdcc_diagnostics::diagnostics! {
    // The resource type and the builtins

    OpaqueResource { problem: String } => Error(
        "opaque-resource",
        "{problem}: a buffer resource is an opaque type, made by `__builtin_amdgcn_make_buffer_rsrc`",
        help: "this 128-bit descriptor can be copied, passed and stored, but it has no conversions \
               and no operators",
    );
    BracedResource { ty: String } => Error("opaque-resource", "{ty} cannot be initialized with braces");
    RegionPointerUsed => Error(
        "address-space-mismatch", "no load or store reaches address space 2, the global data share",
    );
    ResourcePointerUsed => Error(
        "opaque-resource", "a pointer into address space 8 is a buffer resource, not an address",
        help: "make one with `__builtin_amdgcn_make_buffer_rsrc`, and reach its memory with the buffer builtins",
    );
    UnknownBuiltin { name: String } => Error("unknown-builtin", "there is no builtin `{name}`");
    UnavailableBuiltin { name: &'static str, requirement: String, processor: &'static str }
        => Error("unavailable-builtin", "`{name}` needs {requirement}, which {processor} lacks");
    DisabledBuiltin { name: &'static str, requirement: String }
        => Error("unavailable-builtin", "`{name}` needs {requirement}, which is turned off");
    BuiltinArgumentType { name: &'static str, parameter: &'static str, expected: String, found: String }
        => Error("builtin-argument-type", "`{parameter}` of `{name}` must be {expected}, not {found}");
    BuiltinOperand { expected: String }
        => Error("builtin-argument-type", "this argument must be {expected}");
    ImmediateNotConstant { name: &'static str, parameter: &'static str } => Error(
        "builtin-argument-not-constant", "`{parameter}` of `{name}` must be an integer constant",
        help: "it becomes part of the instruction, so pass a literal, a macro or an enumerator; \
               a parameter will not do, even in an inline function",
    );
    BuiltinNeedsConstants { name: &'static str }
        => Error("builtin-argument-not-constant", "`{name}` can only be evaluated at compile time, and this call cannot");
    ImmediateNotAllowed {
        name: &'static str, parameter: &'static str, value: String, allowed: String, processor: &'static str,
    } => Error(
        "builtin-argument-value",
        "`{parameter}` of `{name}` is {value}, but on {processor} it must be {allowed}",
    );
    ImmediateMeaningless { name: &'static str, parameter: &'static str, value: String, allowed: String } => Warning(
        "builtin-argument-range", "`{parameter}` of `{name}` is {value}, but only {allowed} has a meaning",
    );
    NameNotConstant { name: &'static str, parameter: &'static str }
        => Error("builtin-argument-not-constant", "`{parameter}` of `{name}` must be a string literal");
    BuiltinPointerSpace { name: &'static str, parameter: &'static str, allowed: String, found: String } => Error(
        "builtin-pointer-space", "`{parameter}` of `{name}` must point into {allowed} memory, but is {found}",
    );
    BuiltinRedeclared { name: String } => Error("redefinition", "`{name}` is a builtin, and cannot be declared");
    NotVariadic => Error("misplaced-statement", "`va_start` needs a function that ends in `...`");

    // The target-independent builtins

    NeedsLibrary { name: &'static str, ty: String } => Error(
        "needs-library", "`{name}` of {ty} needs a function of the C library, which a GPU does not have",
        help: "call the function of OpenCL C or of ROCm's device library",
    );
    NotLockFree { ty: String, size: u64, align: u32 } => Error(
        "atomic-too-wide", "{ty} has {size} bytes aligned to {align}, which cannot be accessed atomically",
        help: "an atomic object has 1, 2, 4 or 8 bytes, and is aligned to its size",
    );
    PrivateAtomic { processor: &'static str } => Error(
        "builtin-argument-type", "on {processor} this atomic operation cannot be done in private memory",
        help: "use a plain assignment, or put the object in local or global memory",
    );
    InvalidOrder { value: i128 }
        => Warning("atomic-memory-ordering", "this operation cannot have memory order {value}, so it gets `seq_cst`");
    InvalidScope { value: i128 } => Error("builtin-argument-value", "this builtin has no memory scope {value}");

    // Inline assembly

    OutputConstraint { text: String } => Error(
        "asm-constraint", "`{text}` is no constraint for an output",
        help: "write `=` or `+`, perhaps `&`, and then `v`, `s`, `a`, or a register such as `{{v0}}` or `{{s[0:1]}}`",
    );
    InputConstraint { text: String } => Error(
        "asm-constraint", "`{text}` is no constraint for this input",
        help: "write `v`, `s`, `a`, a register such as `{{v0}}`, `n` for a constant, or the number of an \
               `=` output that no other input has; for memory, pass the address in a register",
    );
    UnknownClobber { name: String } => Error("asm-constraint", "`{name}` is neither a register nor `memory`");
    NoAccumulators { processor: &'static str } => Error("asm-constraint", "{processor} has no `a` registers");
    AssemblyOperand { expected: String } => Error("asm-operand", "this operand must be {expected}");
    AssemblyEscape { part: String } => Error(
        "asm-template", "`{part}` has no meaning here",
        help: "`%0` and `%[name]` stand for operands; write `%%`, `%{{` and `%}}` for those characters",
    );

    // Names

    Undeclared { name: String } => Error("undeclared", "`{name}` is not declared");
    LibraryFunctionUnavailable { name: String } => Error(
        "opencl-version", "`{name}` is not in this version of OpenCL C, or not on this processor",
        help: "choose the version with `-cl-std`",
    );
    ImplicitFunction { name: String }
        => Strict("implicit-function-declaration", "`{name}` is called, but not declared");
    UnknownType { name: String } => Error("unknown-type", "there is no type `{name}`");
    TypeAsValue { name: String } => Error("syntax", "expected a value, found the type `{name}`");
    MustBeCalled { name: String } => Error("not-a-value", "`{name}` can only be called");
    Redefinition { name: String } => Error("redefinition", "`{name}` is already defined");
    LibraryNameTaken { name: String } => Error(
        "redefinition", "`{name}` is a function of the OpenCL library", help: "choose another name",
    );
    TypedefRedefinition { name: String }
        => Warning("typedef-redefinition", "the typedef `{name}` is repeated, which only C11 allows");
    ConflictingTypes { name: String, new: String, old: String }
        => Error("conflicting-declaration", "`{name}` is {new} here, but was {old}");
    ConflictingLinkage { name: String }
        => Error("conflicting-declaration", "`{name}` is `static` in one declaration, but not in the other");
    OverloadableMismatch { name: String }
        => Error("conflicting-declaration", "`{name}` is `overloadable` in one declaration, but not in the other");
    WrongTag { name: String, keyword: &'static str }
        => Error("conflicting-declaration", "`{name}` was declared as `{keyword} {name}`");

    // Declarations

    DeclaresNothing => Warning("missing-declarations", "this declares nothing");
    ImplicitInt => Strict("implicit-int", "this declaration has no type", help: "write `int` if that is meant");
    OldStyleDefinition => Warning(
        "deprecated-non-prototype", "this definition lists its parameters without their types",
        help: "put the types in the parentheses; C23 removes this form",
    );
    NotAParameter { name: String } => Error("undeclared", "`{name}` is not in the list of parameters");
    NothingToInfer => Error("invalid-type", "`__auto_type` needs a plain name and an expression to initialize it");
    ReservedType => Error("invalid-type", "OpenCL reserves `long double`", help: "use `double`");
    RestrictNeedsPointer { ty: String } => Error("invalid-type", "only a pointer can be `restrict`, not {ty}");
    CannotBeAtomic { ty: String } => Error("invalid-type", "{ty} cannot be atomic");
    InvalidResult { ty: String } => Error("invalid-type", "{ty} cannot be a result");
    VoidParameter => Error("invalid-type", "a parameter cannot be `void`");
    OveralignedElement { ty: String }
        => Error("invalid-type", "{ty} cannot be in an array, since its size is no multiple of its alignment");
    InvalidVectorElement { ty: String } => Error("invalid-type", "a vector's lanes must be numbers, not {ty}");
    FlexibleArrayNotLast => Error("invalid-type", "an array without a length must be the last member");
    OverloadableNeedsPrototype
        => Error("invalid-type", "an `overloadable` function needs a parameter list", help: "write `(void)` for none");
    IncompleteType { what: &'static str, ty: String }
        => Error("incomplete-type", "{what} needs a complete type, and {ty} is not one");
    TentativeArray => Warning("tentative-definition-array", "this array has no length, so it gets one element");
    TypeTooLarge => Error("type-too-large", "this type is larger than any object can be");
    NegativeArrayLength => Error("array-length", "an array's length cannot be negative");
    VariableLength { place: &'static str } => Error("array-length", "a variable-length array cannot be {place}");
    StarLength => Error("array-length", "`[*]` can only stand in a C prototype");
    VariableLengthInOpenCl => Error("array-length", "an array's length must be a constant in OpenCL");
    BitFieldWidth { min: u32, max: u32 } => Error("bit-field-width", "this bit-field's width must be from {min} to {max}");
    EnumeratorOutOfRange { value: i128 } => Error("enumerator-range", "{value} does not fit in this enum");
    StorageClassHere { word: &'static str, what: &'static str } => Error("storage-class", "{what} cannot be `{word}`");
    NotAFunction { name: String }
        => Error("storage-class", "`{name}` is not a function, so it cannot be `inline`, `kernel` or `_Noreturn`");
    StaticAssertFailed { reason: String } => Error("static-assert", "static assertion failed{reason}");
    NotConstant { what: &'static str } => Error("not-constant", "{what} must be a constant");
    NotAnInteger { what: &'static str, ty: String } => Error("not-an-integer", "{what} must be an integer, not {ty}");

    // Attributes and pragmas

    UnknownAttribute { name: String } => Warning("unknown-attributes", "the attribute `{name}` is unknown and has no effect");
    AttributeArgument { name: String, expected: String } => Error("attribute-argument", "`{name}` takes {expected}");
    TargetIgnored { reason: String } => Warning("ignored-attributes", "{reason}, which `target` passes over");
    ForeignTarget { reason: String } => Error(
        "function-target", "this function cannot be compiled to machine code: {reason}",
        help: "choose a processor that fits with `-mcpu`, or stop at IR with `-emit-llvm`",
    );
    InlinedFeature { name: String, feature: &'static str } => Error(
        "function-target", "`{name}` is always inlined and needs `{feature}`, which this function lacks",
        help: "give this function `__attribute__((target(\"{feature}\")))`",
    );
    AliasDefined => Error("invalid-alias", "a definition cannot also be an alias");
    AliasTarget { kind: &'static str, symbol: String }
        => Error("invalid-alias", "this unit defines no {kind} with the symbol `{symbol}`");
    KernelOnlyAttribute { name: String } => Error("kernel-attribute", "only a kernel can have `{name}`");
    NotPlainText => Error("attribute-argument", "this must be a plain string, neither empty nor with a zero in it");
    UnknownExtension { name: String } => Warning("ignored-pragmas", "this target has no extension `{name}` to turn on or off");
    InvalidPack => Warning("ignored-pragmas", "`pack` takes 1, 2, 4, 8 or 16, so this pragma has no effect");
    NothingToPop => Warning("ignored-pragmas", "no `pack` was pushed, so this pragma has no effect");
    HintWithoutLoop => Error("loop-hint", "an unroll hint must stand right before a loop");
    SecondLoopHint => Error("loop-hint", "this loop already has an unroll hint");
    UnrollCount => Error("loop-hint", "an unroll count must be from 0 to 2147483647");

    // OpenCL's restrictions

    NotInThisVersion { what: String } => Error("opencl-version", "this version of OpenCL C does not have {what}");
    NeedsExtension { what: &'static str, extension: &'static str } => Error(
        "opencl-extension", "OpenCL C does not have {what}",
        help: "`#pragma OPENCL EXTENSION {extension} : enable` allows them",
    );
    HalfNeedsExtension { what: &'static str } => Error(
        "opencl-extension", "{what} needs the `cl_khr_fp16` extension",
        help: "add `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`, or use `vload_half` and `vstore_half`",
    );
    DoubleLiteralAsFloat => Warning(
        "double-constant", "this literal is a `float`, since `cl_khr_fp64` is not enabled",
        help: "end it with `f`, or add `#pragma OPENCL EXTENSION cl_khr_fp64 : enable`",
    );
    MainInOpenCl => Error("kernel-signature", "no function can be called `main` in OpenCL C");
    KernelResult { ty: String } => Error("kernel-signature", "a kernel must return `void`, not {ty}");
    VariadicKernel => Error("kernel-signature", "a kernel cannot end in `...`");
    KernelParameterType { ty: String } => Error(
        "kernel-signature", "a kernel cannot take {ty}, since the host may lay it out differently",
        help: "pass a type of fixed size, such as `uint` or `ulong`",
    );
    KernelPointerSpace { space: AddressSpace } => Error(
        "kernel-signature", "a kernel cannot take a pointer to {space} memory",
        help: "say where it points: `global`, `constant` or `local`",
    );
    KernelNestedPointer
        => Error("kernel-signature", "a kernel cannot take a pointer inside other data before OpenCL C 2.0");
    KernelCalled { name: String } => Error("not-callable", "`{name}` is a kernel, which only the host can launch");
    AccessNeedsImage { word: &'static str } => Error("opencl-handle", "only an image can be `{word}`");
    AccessFixedByTypedef { ty: String } => Error("opencl-handle", "{ty} already has an access qualifier");
    HandleInDerivedType { ty: String, place: &'static str } => Error("opencl-handle", "{ty} cannot be {place}");
    ImageVariable => Error("opencl-handle", "an image can only be a parameter");
    HandleNotPrivate { ty: String } => Error("opencl-handle", "{ty} can only be a private variable");
    SamplerPlacement => Error("opencl-handle", "a sampler must be private, or else `const` or `constant`");
    SamplerWithoutValue { name: String } => Error("opencl-handle", "the sampler `{name}` has no value in this unit");

    // Address spaces

    SecondAddressSpace { first: AddressSpace } => Error("conflicting-specifiers", "this type is already in {first} memory");
    ProgramScopeSpace { allowed: &'static str }
        => Error("variable-address-space", "a variable that outlives a function call must be {allowed}");
    NotAtKernelScope { space: AddressSpace } => Error(
        "variable-address-space", "a `{space}` variable must be declared in the outermost block of a kernel",
        help: "declare it there, and pass a pointer to the functions that need it",
    );
    AutomaticInSpace { space: AddressSpace }
        => Error("variable-address-space", "a variable of a function call cannot be in {space} memory");
    StaticInSpace { space: AddressSpace } => Error("variable-address-space", "a static variable cannot be in {space} memory");
    ParameterInSpace { space: AddressSpace } => Error(
        "variable-address-space", "a parameter cannot be in {space} memory",
        help: "for a pointer into that memory, put the qualifier before the `*`",
    );
    FunctionInSpace => Error("invalid-type", "a function is in no address space");
    FieldInSpace { space: AddressSpace }
        => Error("variable-address-space", "a member lies where its struct does, so it cannot be `{space}`");
    ChangesAddressSpace { change: String } => Error("address-space-mismatch", "{change} changes the address space");
    CastChangesAddressSpace { from: AddressSpace, to: AddressSpace }
        => Error("address-space-mismatch", "a pointer to {from} memory cannot be cast to one to {to} memory");
    DisjointAddressSpaces { first: AddressSpace, second: AddressSpace }
        => Error("address-space-mismatch", "pointers to {first} and {second} memory have no address space in common");

    // Initializers

    OnlyVariablesAreInitialized => Error("invalid-initializer", "only a variable can have an initializer");
    CannotBeInitialized { what: &'static str } => Error("invalid-initializer", "{what} cannot have an initializer");
    ConstantNeedsInitializer => Error("invalid-initializer", "a variable in constant memory needs an initializer");
    ArrayNeedsList { ty: String } => Error("invalid-initializer", "{ty} needs its elements in braces");
    InitializerNotConstant => Error("not-constant", "this initializer must be a constant");
    WrongDesignator { ty: String } => Error("invalid-designator", "this names no part of {ty}");
    DesignatorPastEnd { value: i128 } => Error("invalid-designator", "the array has no element {value}");
    DesignatorRange { limit: u64 } => Error("invalid-designator", "a range must have from 1 to {limit} elements");
    VectorLaneCount { ty: String, needed: String, given: u32 }
        => Error("vector-lane-count", "{ty} has {needed}, but this gives {given}");
    ExcessInitializers { ty: String } => Warning("excess-initializers", "{ty} has no room for this value, which is dropped");
    StringTooLong { units: u64, length: u64 }
        => Warning("excess-initializers", "the string has {units} characters, but the array only {length}");

    // Literals

    IntegerTooLarge => Error("integer-too-large", "this number does not fit in 64 bits");
    InvalidFloatLiteral => Error("invalid-number", "this is no floating-point literal of this language");
    ImplicitlyUnsigned => Warning("implicitly-unsigned-literal", "this number fits no signed type, so it is unsigned");
    LiteralRange { ty: String, outcome: &'static str }
        => Warning("literal-range", "this number is out of the range of {ty}, and becomes {outcome}");
    MixedStringPrefixes => Error("string-prefix", "strings with different prefixes cannot be joined");

    // Conversions

    IncompatibleTypes { change: String } => Error("incompatible-types", "{change} is not allowed");
    IntConversion { change: String }
        => Strict("int-conversion", "{change} mixes a pointer and an integer", help: "add a cast if that is meant");
    IncompatiblePointers { change: String }
        => Strict("incompatible-pointer-types", "{change} changes the type pointed to", help: "add a cast if that is meant");
    IncompatibleFunctionPointers { change: String }
        => Strict("incompatible-function-pointer-types", "{change} changes the function's type");
    DiscardsQualifiers { change: String }
        => Warning("incompatible-pointer-types-discards-qualifiers", "{change} loses a qualifier");
    PointerSign { change: String } => Warning("pointer-sign", "{change} changes the sign of the type pointed to");
    InvalidCast { from: String, to: String } => Error("invalid-cast", "{from} cannot be cast to {to}");
    SizesDiffer { from: String, from_size: u64, to: String, to_size: u64 }
        => Error("invalid-cast", "{from} cannot be reinterpreted as {to}: their sizes are {from_size} and {to_size}");
    LanesDiffer { from: String, to: String }
        => Error("invalid-cast", "{from} and {to} must be vectors with the same number of lanes");

    // Operators

    InvalidOperand { operator: &'static str, ty: String } => Error("invalid-operands", "`{operator}` does not take {ty}");
    InvalidOperands { operator: &'static str, left: String, right: String }
        => Error("invalid-operands", "`{operator}` does not take {left} and {right}");
    ScalarOutranksLane { scalar: String, vector: String }
        => Error("invalid-operands", "{scalar} may not fit in a lane of {vector}");
    MaskMismatch { mask: String, result: String }
        => Error("invalid-operands", "{mask} cannot choose the lanes of {result}: their number and width must match");
    ChainedComparison { first: &'static str, second: &'static str } => Strict(
        "parentheses", "`a {first} b {second} c` compares `c` with the 0 or 1 that `a {first} b` gives",
        help: "write `a {first} b && b {second} c`, or put the first comparison in parentheses",
    );
    MeasuresBitField => Error("invalid-operands", "a bit-field has no size, alignment or offset in bytes");
    NotACondition { ty: String } => Error("invalid-condition", "{ty} cannot be a condition");
    FloatChoice { ty: String }
        => Error("invalid-condition", "{ty} cannot be the condition of `?:` in OpenCL C", help: "compare it with zero");
    NotAssignable { reason: &'static str } => Error("not-assignable", "this cannot be changed, since {reason}");
    NoAddress { what: &'static str } => Error("no-address", "{what} has no address");
    ComparesDistinctPointers { left: String, right: String }
        => Warning("compare-distinct-pointer-types", "this compares {left} with {right}");
    ComparesPointerWithInteger { pointer: String, integer: String }
        => Warning("pointer-integer-compare", "this compares {pointer} with {integer}");
    ChoosesDistinctPointers { left: String, right: String }
        => Warning("pointer-type-mismatch", "this chooses between {left} and {right}, and gives a pointer to `void`");
    ChoosesPointerOrInteger { pointer: String, integer: String }
        => Warning("conditional-type-mismatch", "this chooses between {pointer} and {integer}");
    RepeatedAssociation => Error("generic-selection", "`_Generic` already has this choice");
    NoAssociation { ty: String } => Error("generic-selection", "`_Generic` has no choice for {ty}, and no `default`");

    // Members and lanes

    NoSuchMember { ty: String, name: String } => Error("no-such-member", "{ty} has no member `{name}`");
    HasNoMembers { ty: String } => Error("no-such-member", "{ty} has no members");
    WrongMemberOperator { ty: String, wanted: &'static str }
        => Error("member-operator", "the members of {ty} are reached with `{wanted}`");
    GnuVectorSwizzle { ty: String } => Error(
        "invalid-swizzle", "{ty} has no named lanes",
        help: "index it with `[]`, or first assign it to a vector such as `uint4`",
    );
    NotASwizzle { name: String } => Error(
        "invalid-swizzle", "`.{name}` names no lanes",
        help: "use letters from `xyzw`, `s` and hexadecimal digits, or `lo`, `hi`, `even` or `odd`",
    );
    SwizzlePastEnd { name: String, lanes: String } => Error("invalid-swizzle", "`.{name}` goes past the vector's {lanes}");
    SwizzleLength { count: u32 } => Error("invalid-swizzle", "no vector has {count} lanes");
    ColourSwizzle => Warning("opencl-unsupported-rgba", "`rgba` names lanes only from OpenCL C 3.0 on", help: "use `xyzw`");

    // Calls

    NotCallable { ty: String } => Error("not-callable", "{ty} is not a function");
    ArgumentCount { name: String, needed: String, given: usize }
        => Error("argument-count", "{name} takes {needed}, but the call has {given}");
    NoMatchingOverload { name: String, arguments: String, forms: String }
        => Error("no-matching-overload", "no form of `{name}` takes `({arguments})`", help: "the nearest: {forms}");
    AmbiguousCall { name: String, arguments: String, forms: String } => Error(
        "ambiguous-call", "more than one form of `{name}` takes `({arguments})`",
        help: "cast the arguments to choose among {forms}",
    );

    // Statements

    MisplacedStatement { word: &'static str, place: &'static str } => Error("misplaced-statement", "`{word}` must be inside {place}");
    RepeatedCase { value: i128 } => Error("repeated-case", "this `switch` already has a case for {value}");
    RepeatedDefault => Error("repeated-case", "this `switch` already has a `default`");
    UndefinedLabel { name: String } => Error("undefined-label", "this function has no label `{name}`");
    JumpIntoGuardedScope
        => Error("invalid-jump", "no jump may enter a statement expression, or the scope of a variable-length array");
    ReturnLacksValue { name: String, ty: String } => Strict("return-mismatch", "`{name}` must return {ty}");
    ReturnHasValue { name: String } => Strict("return-mismatch", "`{name}` returns `void`, so this value has nowhere to go");

    // Limits

    Unsupported { what: String } => Error(
        "unsupported", "amdcc does not support {what}",
        help: "compile this file with `clang -emit-llvm` and give amdcc the IR",
    );
    TooDeep { limit: u32 } => Fatal("nesting-limit", "this is nested or chained more than {limit} levels deep");
}
