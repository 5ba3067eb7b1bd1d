//! Prototypes are clang 22's; constraints and availability are what llc 22 can compile.

use amdcc_builtins::{
    Argument, BufferOperation, Builtin, FeatureSet, Intrinsic, Literal, Lowering, Processor,
    Prototype, Role, Scalar, Slot, Special, Type, Typing,
};

fn amdgcn(name: &str) -> Builtin {
    Builtin::from_name(&format!("__builtin_amdgcn_{name}")).expect(name)
}

fn prototype(builtin: Builtin) -> Prototype {
    let Typing::Prototype(prototype) = builtin.typing() else { panic!("{builtin:?} is special") };
    prototype
}

fn intrinsic(builtin: Builtin) -> Intrinsic {
    let Lowering::Intrinsic(call) = builtin.lowering() else { panic!("{builtin:?} is custom") };
    call
}

fn features(processor: &str) -> FeatureSet {
    Processor::from_name(processor).unwrap().features()
}

#[test]
fn every_name_finds_its_row_and_no_other_name_does() {
    for builtin in Builtin::all() {
        assert_eq!(Builtin::from_name(builtin.name()), Some(builtin));
        assert_eq!(Builtin::from_name(&builtin.name()[1..]), None);
    }
    assert_eq!(Builtin::from_name(""), None);
}

#[test]
fn a_resource_is_made_from_a_pointer_into_any_address_space() {
    let make = amdgcn("make_buffer_rsrc");
    let types: Vec<_> = prototype(make).parameters().iter().map(|each| each.ty()).collect();
    assert!(matches!(types[0], Type::Pointer(base) if base.space.is_none()));
    assert_eq!(types[1..], [Scalar::Short, Scalar::Long, Scalar::Int].map(Type::Scalar));
    assert_eq!(prototype(make).result(), Type::BufferResource);
    assert_eq!(intrinsic(make).overloads(), [Slot::Result, Slot::Parameter(0)]);
}

#[test]
fn each_typed_store_takes_what_its_load_gives() {
    for suffix in
        "i8 v2i8 v4i8 i16 v2i16 v4i16 i32 v2i32 v3i32 v4i32 f16 v2f16 v4f16 f32 v2f32 v3f32 v4f32"
            .split(' ')
    {
        for (kind, index) in [("raw", None), ("struct", Some(1))] {
            let load = prototype(amdgcn(&format!("{kind}_ptr_buffer_load_{suffix}")));
            let store = prototype(amdgcn(&format!("{kind}_ptr_buffer_store_{suffix}")));
            assert_eq!(store.parameters()[0].ty(), load.result());
            assert_eq!(store.parameters()[1..], *load.parameters());
            assert_eq!(load.position(Role::Index), index);
        }
    }
}

#[test]
fn clangs_own_spellings_use_gnu_vectors() {
    let result = |name| prototype(amdgcn(name)).result();
    assert_eq!(result("raw_buffer_load_b96"), Type::GnuVector(Scalar::UInt, 3));
    assert_eq!(result("raw_ptr_buffer_atomic_fadd_v2f16"), Type::GnuVector(Scalar::Float16, 2));
}

#[test]
fn every_buffer_access_has_a_resource_offsets_and_a_constant_aux() {
    let accesses = Builtin::all()
        .filter(|builtin| builtin.buffer_operation().is_some_and(|op| op != BufferOperation::Make));
    for access in accesses.map(prototype) {
        let parameter = |role| access.parameters()[access.position(role).unwrap()];
        assert_eq!(parameter(Role::Resource).ty(), Type::BufferResource);
        assert_eq!(parameter(Role::Offset).constant(), None);
        assert_eq!(parameter(Role::ScalarOffset).constant(), None);
        assert!(parameter(Role::Aux).constant().unwrap().must.terms().is_empty());
    }
}

#[test]
fn wide_loads_to_lds_need_gfx950() {
    for name in ["raw_ptr_buffer_load_lds", "struct_ptr_buffer_load_lds"] {
        let size = prototype(amdgcn(name)).parameters()[2].constant().unwrap();
        let sizes = |on| {
            Vec::from_iter(
                (-1..=32).filter(|&n| size.must.contains(Literal::Integer(n), features(on))),
            )
        };
        assert_eq!(sizes("gfx942"), [1, 2, 4]);
        assert_eq!(sizes("gfx950"), [1, 2, 4, 12, 16]);
    }
}

#[test]
fn availability_is_the_back_ends() {
    let processors = ["verde", "tonga", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1250"];
    let on = |name| {
        let requires = amdgcn(name).requires();
        Vec::from_iter(processors.into_iter().filter(|each| requires.is_met_by(features(each))))
    };
    assert_eq!(on("raw_ptr_buffer_atomic_add_i32"), processors);
    assert_eq!(on("raw_ptr_buffer_atomic_fadd_f32"), ["gfx942", "gfx1100", "gfx1250"]);
    assert_eq!(on("raw_ptr_buffer_atomic_fmax_f64"), ["verde", "gfx942", "gfx1030", "gfx1250"]);
    assert_eq!(on("raw_ptr_buffer_load_lds"), ["gfx900", "gfx942", "gfx1030"]);
}

#[test]
fn generic_rows_carry_extra_arguments_and_special_typing() {
    let clz = intrinsic(Builtin::from_name("__builtin_clzl").unwrap());
    assert_eq!(clz.name(), "llvm.ctlz");
    assert_eq!(clz.arguments(), [Argument::Parameter(0), Argument::Flag(true)]);
    let shuffle = Builtin::from_name("__builtin_shufflevector").unwrap();
    assert_eq!(shuffle.typing(), Typing::Special(Special::ShuffleVector));
}

#[test]
fn processors_are_listed_by_family_and_range() {
    let on = |name| amdgcn(name).requires().processors();
    assert_eq!(on("s_barrier").unwrap(), "gfx6 to gfx12");
    assert_eq!(on("log_clampf").unwrap(), "gfx6 and gfx7");
    assert_eq!(on("s_dcache_wb").unwrap(), "gfx8 to gfx1013");
    assert_eq!(on("interp_mov").unwrap(), "gfx6 to gfx909, gfx90c and gfx10");
    assert_eq!(on("wmma_f32_16x16x16_f16_w64").unwrap(), "gfx11");
    assert_eq!(on("trig_preopf"), None);
}

#[test]
fn a_counterpart_is_one_that_the_processor_has() {
    let on = |processor| amdgcn("wmma_f32_16x16x16_f16_w64").counterpart(features(processor));
    assert_eq!(on("gfx1100"), Some(amdgcn("wmma_f32_16x16x16_f16_w32")));
    assert_eq!(on("gfx1201"), Some(amdgcn("wmma_f32_16x16x16_f16_w32_gfx12")));
    assert_eq!(on("gfx1250"), Some(amdgcn("wmma_f32_16x16x32_f16")));
    assert_eq!(on("gfx942"), None);
}
