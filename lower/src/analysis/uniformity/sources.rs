//! Where differences between lanes start and end. Whatever is not listed here may differ.

use amdcc_builtins::DescriptorLayout;
use amdcc_builtins::library::{self, Axial, Expansion, Symbol, WorkItem};
use amdcc_llvm::ir::{Function, Opcode::*, Value};

use crate::analysis::Maker;
use crate::buffer_access::{AccessKind, BufferAccess};
use crate::spaces::{CONSTANT, CONSTANT_32_BIT, GLOBAL, LDS};

/// Where an address means the same to every lane.
const SHARED_SPACES: [u32; 4] = [GLOBAL, LDS, CONSTANT, CONSTANT_32_BIT];

/// The starts of the names, after `llvm.amdgcn.`, of what gives one result to the whole wave.
const WAVE_WIDE: [&str; 14] = [
    "ballot",
    "cluster.id.",
    "cluster.workgroup.",
    "dispatch.",
    "fcmp",
    "icmp",
    "implicitarg.ptr",
    "kernarg.segment.ptr",
    "queue.ptr",
    "readfirstlane",
    "wave.id",
    "wave.reduce.",
    "wavefrontsize",
    "workgroup.id.",
];

/// What may make an instruction's result differ between lanes.
#[derive(Clone, Copy)]
pub(super) enum Dependence {
    Nothing,
    Operand(usize),
    Operands,
    /// It may differ even with equal operands.
    Lane,
}

/// A function's arguments come in vector registers, unless they are `inreg`.
pub(super) fn divergent_parameters(function: Function) -> impl Iterator<Item = Value> {
    let differs =
        move |index| !function.is_kernel() && !function.parameter_has_flag(index, "inreg");
    function.parameters().enumerate().filter(move |&(index, _)| differs(index)).map(|(_, it)| it)
}

impl Dependence {
    pub(super) fn of(instruction: Value, layout: DescriptorLayout) -> Dependence {
        match instruction.opcode() {
            Some(LLVMLoad) => {
                let space = instruction.operand(0).and_then(|it| it.ty().address_space());
                let is_plain = !instruction.is_volatile() && instruction.ordering().is_none();
                Self::operands_if(is_plain && space.is_some_and(|it| SHARED_SPACES.contains(&it)))
            }
            Some(LLVMCall) => match BufferAccess::of(instruction) {
                Some(access) => Self::operands_if(reads_one_place(access, layout)),
                None => {
                    let callee = instruction.as_call().and_then(|call| call.callee());
                    callee.map_or(Self::Lane, Self::of_callee)
                }
            },
            Some(LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMVAArg | LLVMInvoke | LLVMCallBr) => {
                Self::Lane
            }
            _ => Self::Operands,
        }
    }

    fn of_callee(callee: Function) -> Dependence {
        let name = callee.base_name();
        if !callee.is_intrinsic() {
            return Self::operands_if(!callee.is_defined() && describes_launch(&name));
        }
        match name.strip_prefix("llvm.amdgcn.") {
            Some(own) if WAVE_WIDE.iter().any(|start| own.starts_with(start)) => Self::Nothing,
            Some("readlane") => Self::Operand(1),
            Some(own) => Self::operands_if(matches!(own, "make.buffer.rsrc" | "s.buffer.load")),
            None => {
                Self::operands_if(callee.accesses_no_memory() && !name.starts_with("llvm.r600"))
            }
        }
    }

    fn operands_if(is_function_of_operands: bool) -> Dependence {
        if is_function_of_operands { Self::Operands } else { Self::Lane }
    }
}

/// Another descriptor may add the lane's number to the address.
fn reads_one_place(access: BufferAccess, layout: DescriptorLayout) -> bool {
    access.kind == AccessKind::Load
        && access.aux().is_zero()
        && Maker::all_of(access.resource())
            .is_some_and(|all| all.iter().all(|it| it.is_plain(layout)))
}

/// Clang leaves OpenCL's queries as calls of a library.
fn describes_launch(symbol: &str) -> bool {
    let name = Symbol::parse(symbol).name;
    let function = library::function(name).filter(|_| name != symbol);
    match function.and_then(|it| it.operation()) {
        Some(Expansion::WorkItem(WorkItem::Along(query))) => {
            !matches!(query, Axial::GlobalId | Axial::LocalId)
        }
        other => other == Some(Expansion::WorkItem(WorkItem::GetWorkDim)),
    }
}
