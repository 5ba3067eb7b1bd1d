//! What uses a global, itself or inside a constant.

use amdcc_llvm::ir::{Function, Value};

/// Instructions, aliases, and the variables whose initializers hold the address.
pub(crate) fn final_users(value: Value) -> Vec<Value> {
    let through =
        |user| if Value::is_compound_constant(user) { final_users(user) } else { vec![user] };
    value.users().flat_map(through).collect()
}

/// The function of each instruction among them.
pub(crate) fn naming_functions(global: Value) -> Vec<Function> {
    final_users(global).into_iter().filter_map(Value::function).collect()
}
