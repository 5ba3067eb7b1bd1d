//! Gives each `alloca` of a run-time size the largest size in its wave, on gfx6 and gfx7.
//!
//! A wave has one stack pointer, so LLVM 22 looks for that size itself. But it does so with a
//! comparison that came with gfx8, and crashes on it. It leaves a uniform size alone.

use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, IntegerPredicate, Opcode, Value};

/// No work-item has more than 128 KiB of scratch on these families.
const COUNT_BITS: u32 = 17;

pub(crate) fn make_allocas_uniform(module: &Module) {
    let instructions = ir::functions(module).flat_map(|function| function.instructions());
    let allocas = instructions.filter(|it| it.opcode() == Some(Opcode::LLVMAlloca));
    for alloca in Vec::from_iter(allocas) {
        if let Some(count) = alloca.operand(0).filter(|count| !count.is_constant()) {
            let builder = Builder::before(alloca);
            let largest = largest_in_wave(&builder, count);
            alloca.set_operand(0, builder.resize(largest, count.ty(), Opcode::LLVMZExt));
        }
    }
}

/// From the top down, a bit is set if some lane still reaches the number with it.
fn largest_in_wave<'m>(builder: &Builder<'m>, count: Value<'m>) -> Value<'m> {
    let (word, mask) = (count.ty().integer(32), count.ty().integer(64));
    let count = builder.resize(count, word, Opcode::LLVMZExt);
    (0..COUNT_BITS).rev().fold(word.zero(), |largest, bit| {
        let tried = builder.binary(Opcode::LLVMOr, largest, word.constant(1 << bit));
        let reaches = builder.compare(IntegerPredicate::LLVMIntUGE, count, tried);
        let lanes = builder.intrinsic("llvm.amdgcn.ballot", &[mask], &[reaches]).value();
        let any = builder.compare(IntegerPredicate::LLVMIntNE, lanes, mask.zero());
        builder.select(any, tried, largest)
    })
}

#[cfg(test)]
mod tests {
    use amdcc_builtins::{Target, Triple};
    use amdcc_llvm::Llvm;
    use amdcc_sim::{Argument, Launch, Options, Program, kernels};

    use super::*;
    use crate::read;

    /// A work-item whose count is 0 goes round the `alloca`.
    const KERNEL: &str = "
        define amdgpu_kernel void @k(ptr addrspace(1) %counts) {
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %own = getelementptr i64, ptr addrspace(1) %counts, i32 %id
          %count = load i64, ptr addrspace(1) %own
          %skips = icmp eq i64 %count, 0
          br i1 %skips, label %end, label %allocate
        allocate:
          %room = alloca i8, i64 %count, addrspace(5)
          store i64 %count, ptr addrspace(1) %own
          br label %end
        end:
          ret void
        }";

    /// What the `alloca` gets in each work-item of a group on gfx700.
    fn allocated(counts: &[u64]) -> Vec<u64> {
        let context = Llvm::load().unwrap().context();
        let module = read(&context, "k.ll", KERNEL.as_bytes()).unwrap().module;
        make_allocas_uniform(&module);
        // The store is to show the count, and the memory is not needed.
        let mut instructions = ir::functions(&module).flat_map(|it| it.instructions());
        let alloca = instructions.find(|it| it.opcode() == Some(Opcode::LLVMAlloca)).unwrap();
        alloca.next().unwrap().set_operand(0, alloca.operand(0).unwrap());
        alloca.erase();

        let target = Target::new(Triple::AMDHSA, "gfx700").unwrap();
        let program = Program::decode(&module, &target, &kernels(&module)[0]).unwrap();
        let items = vec![counts.len() as u32];
        let launch = Launch { global: items.clone(), local: items, ..Launch::default() };
        let mut buffer =
            [Argument::Buffer(counts.iter().flat_map(|it| it.to_le_bytes()).collect())];
        assert!(program.run(&launch, &mut buffer, Options::default()).unwrap().findings.is_empty());
        let [Argument::Buffer(bytes)] = buffer else { unreachable!() };
        bytes.as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)).collect()
    }

    #[test]
    fn the_size_is_the_lanes_own_when_it_is_alone() {
        for count in [2, 3, 1000, 65536, 131_071] {
            assert_eq!(allocated(&[count]), [count]);
        }
    }

    /// Joining the bits of the counts would give more.
    #[test]
    fn each_active_lane_gets_the_largest_size() {
        assert_eq!(allocated(&[7, 8, 3]), [8; 3]);
        assert_eq!(allocated(&[65535, 0, 65536, 1]), [65536, 0, 65536, 65536]);
    }

    #[test]
    fn each_wave_has_its_own_size() {
        let counts = Vec::from_iter(1..=100);
        assert_eq!(allocated(&counts), [vec![64; 64], vec![100; 36]].concat());
    }
}
