//! Local variables whose every access is in sight, as unoptimized code has them.

use amdcc_llvm::ir::{Opcode, Value};

/// The `alloca` that `address` is, in any address space.
pub(crate) fn variable_at(mut address: Value) -> Option<Value> {
    if address.opcode() == Some(Opcode::LLVMAddrSpaceCast) {
        address = address.operand(0)?;
    }
    (address.opcode() == Some(Opcode::LLVMAlloca)).then_some(address)
}

/// Every load and store of `variable`, provided that it has no other use and they have one type.
pub(crate) fn accesses_to(variable: Value) -> Option<Vec<Value>> {
    let (mut addresses, mut accesses, mut ty) = (vec![variable], Vec::new(), None);
    while let Some(address) = addresses.pop() {
        for user in address.users() {
            let accessed = match user.opcode()? {
                Opcode::LLVMLoad => user,
                Opcode::LLVMStore => user.operand(0).filter(|&stored| stored != address)?,
                Opcode::LLVMAddrSpaceCast => {
                    addresses.push(user);
                    continue;
                }
                _ if user.is_lifetime_marker() => continue,
                _ => return None,
            };
            if *ty.get_or_insert(accessed.ty()) != accessed.ty() {
                return None;
            }
            accesses.push(user);
        }
    }
    Some(accesses)
}
