//! Local variables whose every access is in sight, as unoptimized code has them.

use amdcc_llvm::ir::{Opcode, Value};

/// The `alloca` that a plain `load` reads.
pub(super) fn variable_read_by(load: Value) -> Option<Value> {
    let mut address = load.operand(0).filter(|_| !load.is_volatile())?;
    if address.opcode() == Some(Opcode::LLVMAddrSpaceCast) {
        address = address.operand(0)?;
    }
    (address.opcode() == Some(Opcode::LLVMAlloca)).then_some(address)
}

/// Every `store` to `variable`, provided that it is only ever loaded and stored, as one type.
pub(super) fn stores_to(variable: Value) -> Option<Vec<Value>> {
    let (mut addresses, mut stores, mut ty) = (vec![variable], Vec::new(), None);
    while let Some(address) = addresses.pop() {
        for user in address.users() {
            let accessed = match user.opcode()? {
                Opcode::LLVMLoad => user,
                Opcode::LLVMStore => {
                    stores.push(user);
                    user.operand(0).filter(|&stored| stored != address)?
                }
                Opcode::LLVMAddrSpaceCast => {
                    addresses.push(user);
                    continue;
                }
                _ if user.as_call()?.callee()?.name().starts_with("llvm.lifetime.") => continue,
                _ => return None,
            };
            if *ty.get_or_insert(accessed.ty()) != accessed.ty() {
                return None;
            }
        }
    }
    Some(stores)
}
