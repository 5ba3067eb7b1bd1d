//! Address spaces.

use crate::types::AddressSpace;

amdcc_diagnostics::diagnostics! {
    SecondAddressSpace { first: AddressSpace }
        => Error("conflicting-specifiers", "this type is already in {first} memory");
    ProgramScopeSpace { allowed: &'static str } => Error(
        "variable-address-space",
        "a variable that outlives a function call must be {allowed}",
    );
    NotAtKernelScope { space: AddressSpace } => Error(
        "variable-address-space",
        "a `{space}` variable must be declared in the outermost block of a kernel",
        help: "declare it there, and pass a pointer to the functions that need it",
    );
    AutomaticInSpace { space: AddressSpace } => Error(
        "variable-address-space",
        "a variable of a function call cannot be in {space} memory",
    );
    StaticInSpace { space: AddressSpace }
        => Error("variable-address-space", "a static variable cannot be in {space} memory");
    ParameterInSpace { space: AddressSpace } => Error(
        "variable-address-space", "a parameter cannot be in {space} memory",
        help: "for a pointer into that memory, put the qualifier before the `*`",
    );
    FunctionInSpace => Error("invalid-type", "a function is in no address space");
    FieldInSpace { space: AddressSpace } => Error(
        "variable-address-space",
        "a member lies where its struct does, so it cannot be `{space}`",
    );
    ChangesAddressSpace { change: String }
        => Error("address-space-mismatch", "{change} changes the address space");
    CastChangesAddressSpace { from: AddressSpace, to: AddressSpace } => Error(
        "address-space-mismatch",
        "a pointer to {from} memory cannot be cast to one to {to} memory",
    );
    ToFatPointer { from: AddressSpace } => Error(
        "address-space-mismatch",
        "a pointer to {from} memory has no buffer resource, so it cannot become a fat pointer",
        help: "make a resource with `__builtin_amdgcn_make_buffer_rsrc`, and pass that to \
               `__builtin_amdcc_buffer_pointer`",
    );
    FromFatPointer { to: AddressSpace } => Error(
        "address-space-mismatch",
        "a fat pointer is not an address, so it cannot become a pointer to {to} memory",
        help: "qualify the other pointer's target with `__amdcc_buffer` too",
    );
    FatPointerArgument { name: &'static str }
        => Error("address-space-mismatch", "`{name}` takes no fat pointer, which is not an address");
    StaticFatPointer => Error(
        "variable-address-space",
        "only a parameter or a private variable of a function can hold a fat pointer",
        help: "keep the `__amdgpu_buffer_rsrc_t` here, and call `__builtin_amdcc_buffer_pointer` \
               where it is used",
    );
    DisjointAddressSpaces { first: AddressSpace, second: AddressSpace } => Error(
        "address-space-mismatch",
        "pointers to {first} and {second} memory have no address space in common",
    );
}
