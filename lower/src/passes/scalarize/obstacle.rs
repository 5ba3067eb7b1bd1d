//! What can tell where a variable's bytes are, and so keeps them from moving.

use std::fmt;

use amdcc_llvm::Position;
use amdcc_llvm::ir::{Call, Opcode::*, Value};

pub(super) struct Obstacle {
    pub reason: Reason,
    pub position: Option<Position>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// To this function, unless the call is indirect or is assembly.
    Passed(Option<String>),
    Stored,
    Returned,
    MadeInteger,
    InInitializer,
    Escapes,
    Mixed,
    UnknownLane,
    Reinterpreted,
    UnknownLength,
    LongCopy,
    PaddingCopied,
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

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::Passed(Some(signature)) => {
                let callee = signature.split_once('(').map_or(&**signature, |(name, _)| name);
                return write!(f, "its address escapes to `{callee}`");
            }
            Reason::Passed(None) => "its address escapes into a call",
            Reason::Stored => "its address escapes into memory",
            Reason::Returned => "its address escapes as a function's result",
            Reason::MadeInteger => "its address escapes as an integer",
            Reason::InInitializer => "its address escapes into an initializer or an alias",
            Reason::Escapes => "its address escapes",
            Reason::Mixed => {
                "a pointer into it is mixed or compared with one that may lie elsewhere"
            }
            Reason::UnknownLane => "it is reinterpreted, at an offset that may fall in any lane",
            Reason::Reinterpreted => {
                "it is reinterpreted as a type that does not cover whole lanes"
            }
            Reason::UnknownLength => "it is copied or filled as bytes, with a length that varies",
            Reason::LongCopy => "it is copied as bytes, and too many to copy lane by lane",
            Reason::PaddingCopied => "its padding is written as bytes, and then copied out",
        })
    }
}
