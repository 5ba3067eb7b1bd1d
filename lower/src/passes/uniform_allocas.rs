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
    use amdcc_llvm::Llvm;
    use amdcc_llvm::inkwell::passes::PassBuilderOptions;

    use super::*;
    use crate::machine::target_machine;
    use crate::{OptLevel, read};

    /// In a wave of one lane, a ballot is that lane's vote.
    #[test]
    fn the_size_is_the_lanes_own_when_it_is_alone() {
        let context = Llvm::load().unwrap().context();
        let machine = target_machine(&Default::default(), OptLevel::O2);
        for count in [2, 3, 1000, 65536, 131_071] {
            let text = format!(
                "define ptr addrspace(5) @f() {{
                   %count = add i64 {count}, 0
                   %room = alloca i8, i64 %count, addrspace(5)
                   ret ptr addrspace(5) %room
                 }}"
            );
            let module = read(&context, "f.ll", text.as_bytes()).unwrap().module;
            make_allocas_uniform(&module);
            let ballots = ir::functions(&module).find(|it| it.is_intrinsic()).unwrap().calls();
            for ballot in Vec::from_iter(ballots) {
                let (vote, lanes) = (ballot.argument(0).unwrap(), ballot.value());
                let own = Builder::before(lanes).cast(Opcode::LLVMZExt, vote, lanes.ty());
                lanes.replace_uses_with(own);
            }
            module.run_passes("instsimplify", &machine, PassBuilderOptions::create()).unwrap();
            assert!(module.to_string().contains(&format!("alloca i8, i64 {count},")), "{count}");
        }
    }
}
