//! What can tell where a variable's bytes are, and so keeps them from moving.

use amdcc_llvm::Position;
use amdcc_llvm::ir::{Call, Opcode::*, Value};

use crate::messages::LayoutReason as Reason;

pub(super) struct Obstacle {
    pub reason: Reason,
    pub position: Option<Position>,
}

impl Reason {
    /// For a user of the variable's address that is not followed.
    pub(super) fn of_escape(user: Value) -> Reason {
        match user.opcode().filter(|_| user.is_instruction()) {
            None => Reason::InInitializer,
            Some(LLVMCall) => {
                Reason::Passed(user.as_call().and_then(Call::callee).map(|it| it.source_name()))
            }
            Some(LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg) => Reason::Stored,
            Some(LLVMRet) => Reason::Returned,
            Some(LLVMPtrToInt | LLVMPtrToAddr) => Reason::MadeInteger,
            Some(_) => Reason::Escapes,
        }
    }
}
