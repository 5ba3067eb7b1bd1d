//! Each wrapper gives the IR that the language reference spells for it.

use amdcc_llvm::build::{self, Access, BuilderExt, GepFlags, MemoryEffects};
use amdcc_llvm::inkwell::attributes::AttributeLoc;
use amdcc_llvm::inkwell::builder::Builder;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::inkwell::values::{BasicValue, FastMathFlags, FunctionValue, InstructionOpcode};
use amdcc_llvm::inkwell::{AddressSpace, AtomicOrdering, AtomicRMWBinOp};
use amdcc_llvm::{Context, Llvm};

/// Fills `@f(ptr %0, i32 %1, float %2)`, verifies the module and looks for each of `expected`.
fn check(
    fill: impl for<'c> FnOnce(&'c Context, &Module<'c>, &Builder<'c>, FunctionValue<'c>),
    expected: &[&str],
) {
    let context = Llvm::load().unwrap().context();
    let (module, builder) = (context.create_module("test"), context.create_builder());
    let pointer = context.ptr_type(AddressSpace::default());
    let parameters = [pointer.into(), context.i32_type().into(), context.f32_type().into()];
    let function = module.add_function("f", context.void_type().fn_type(&parameters, false), None);
    builder.position_at_end(context.append_basic_block(function, ""));
    fill(&context, &module, &builder, function);
    builder.build_return(None).unwrap();
    module.verify().unwrap();
    let text = module.to_string();
    for line in expected {
        assert!(text.contains(line), "no `{line}` in\n{text}");
    }
}

#[test]
fn atomics_take_a_scope() {
    check(
        |context, _, builder, function| {
            let [address, int, float] = function.get_params()[..] else { unreachable!() };
            let (address, agent) = (address.into_pointer_value(), context.sync_scope("agent"));
            let (relaxed, acquire) = (AtomicOrdering::Monotonic, AtomicOrdering::Acquire);
            builder.atomic_rmw(AtomicRMWBinOp::FAdd, address, float, relaxed, agent);
            let pair = builder.compare_exchange(address, int, int, acquire, relaxed, agent);
            build::set_weak(pair.as_instruction_value().unwrap());
            builder.fence(acquire, context.sync_scope(""));
            build::set_atomic(builder.build_store(address, int).unwrap(), relaxed, agent);
        },
        &[
            "atomicrmw fadd ptr %0, float %2 syncscope(\"agent\") monotonic",
            "cmpxchg weak ptr %0, i32 %1, i32 %1 syncscope(\"agent\") acquire monotonic",
            "fence acquire",
            "store atomic i32 %1, ptr %0 syncscope(\"agent\") monotonic",
        ],
    );
}

#[test]
fn instructions_take_flags_and_metadata() {
    check(
        |context, _, builder, function| {
            let [address, int, float] = function.get_params()[..] else { unreachable!() };
            let (address, int) = (address.into_pointer_value(), int.into_int_value());
            builder.gep(context.i16_type(), address, &[int], GepFlags::INBOUNDS | GepFlags::NUW);
            let negated = builder.build_float_neg(float.into_float_value(), "").unwrap();
            build::set_fast_math(negated, FastMathFlags::NoNaNs);
            build::set_fast_math(context.f32_type().const_zero(), FastMathFlags::NoNaNs);

            let hint = context.metadata_string("llvm.loop.mustprogress");
            let node = context.loop_metadata(&[context.metadata_node(&[hint.into()])]);
            let next = context.append_basic_block(function, "");
            let branch = builder.build_unconditional_branch(next).unwrap();
            branch.set_metadata(node, context.get_kind_id("llvm.loop")).unwrap();
            builder.position_at_end(next);
        },
        &[
            "getelementptr inbounds nuw i16, ptr %0, i32 %1",
            "fneg nnan float %2",
            "!0 = distinct !{!0, !1}",
        ],
    );
}

#[test]
fn attributes_carry_their_values() {
    check(
        |context, _, _, function| {
            let int = context.i32_type();
            function.add_attribute(AttributeLoc::Param(0), context.integer_attribute("align", 8));
            function.add_attribute(AttributeLoc::Param(0), context.type_attribute("byref", int));
            let effects =
                MemoryEffects { arguments: Access::Write, ..MemoryEffects::all(Access::Read) };
            function.add_attribute(AttributeLoc::Function, context.memory_attribute(effects));
            function.add_attribute(AttributeLoc::Function, context.flag_attribute("nounwind"));
        },
        &["ptr byref(i32) align 8 %0, i32 %1", "{ nounwind memory(read, argmem: write) }"],
    );
}

#[test]
fn constants_fold_or_say_that_they_cannot() {
    check(
        |context, module, builder, function| {
            let (short, int) = (context.i16_type(), context.i32_type());
            let store = |value| {
                let address = function.get_params()[0].into_pointer_value();
                builder.build_store(address, value).unwrap();
            };
            let global = module.add_global(int.array_type(4), None, "g").as_pointer_value();
            store(
                context
                    .const_gep(int, global, &[int.const_int(2, false)], GepFlags::INBOUNDS)
                    .as_basic_value_enum(),
            );
            store(
                context
                    .const_cast(InstructionOpcode::SExt, short.const_all_ones(), int)
                    .unwrap()
                    .as_basic_value_enum(),
            );
            let address = context.const_cast(InstructionOpcode::PtrToInt, global, short).unwrap();
            assert_eq!(context.const_cast(InstructionOpcode::ZExt, address, int), None);
        },
        &["getelementptr inbounds (i32, ptr @g, i32 2)", "store i32 -1"],
    );
}
