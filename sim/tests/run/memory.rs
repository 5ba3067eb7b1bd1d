//! Valid accesses in every address space.

use std::num::NonZero;

use amdcc_sim::{Argument, Launch, Options};

use crate::support::*;

#[test]
fn one_generic_access_reaches_a_different_space_in_each_lane() {
    let body = "
        %slot = alloca [2 x i32], addrspace(5)
        %private = addrspacecast ptr addrspace(5) %slot to ptr
        %cell = getelementptr i32, ptr addrspace(3) @tile, i32 %id
        %local = addrspacecast ptr addrspace(3) %cell to ptr
        %global = addrspacecast ptr addrspace(1) %own to ptr
        %kind = urem i32 %id, 3
        %is0 = icmp eq i32 %kind, 0
        %is1 = icmp eq i32 %kind, 1
        %other = select i1 %is1, ptr %local, ptr %global
        %any = select i1 %is0, ptr %private, ptr %other
        store i32 %id, ptr %any
        %value = load i32, ptr %any
        %shared = call i1 @llvm.amdgcn.is.shared(ptr %any)
        %scratch = call i1 @llvm.amdgcn.is.private(ptr %any)
        %a = select i1 %shared, i32 1000, i32 0
        %b = select i1 %scratch, i32 2000, i32 %a
        %result = add i32 %value, %b";
    let ir = storing(body) + "@tile = addrspace(3) global [100 x i32] poison";
    assert_computes(&ir, |id| id + [2000, 1000, 0][id as usize % 3]);
}

#[test]
fn null_stays_null_across_address_spaces() {
    let body = "
        %local = addrspacecast ptr null to ptr addrspace(3)
        %bits = ptrtoint ptr addrspace(3) %local to i32
        %back = addrspacecast ptr addrspace(3) %local to ptr
        %null = icmp eq ptr %back, null
        %result = select i1 %null, i32 %bits, i32 0";
    assert_computes(&storing(body), |_| u32::MAX);
}

#[test]
fn a_pointer_survives_integers_and_memory() {
    let body = "
        %slot = alloca i64, addrspace(5)
        %far = getelementptr i32, ptr addrspace(1) %own, i64 -1000000
        %number = ptrtoint ptr addrspace(1) %far to i64
        %moved = add i64 %number, 2000000
        store i64 %moved, ptr addrspace(5) %slot
        %loaded = load ptr addrspace(1), ptr addrspace(5) %slot
        %back = getelementptr i16, ptr addrspace(1) %loaded, i64 1000000
        store i32 %id, ptr addrspace(1) %back";
    assert_computes(&kernel("", body), |id| id);
}

#[test]
fn variables_start_with_their_initializers() {
    let variables = "
        %node = type { i8, ptr addrspace(1), <3 x i16> }
        @text = addrspace(1) constant [4 x i8] c\"abc\\00\"
        @nodes = addrspace(1) global [2 x %node] [
          %node zeroinitializer,
          %node { i8 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @text, i64 1),
                  <3 x i16> <i16 100, i16 200, i16 300> }]";
    let body = "
        %at = getelementptr %node, ptr addrspace(1) @nodes, i32 1
        %node = load %node, ptr addrspace(1) %at
        %text = extractvalue %node %node, 1
        %numbers = extractvalue %node %node, 2
        %index = urem i32 %id, 3
        %place = getelementptr i8, ptr addrspace(1) %text, i32 %index
        %letter = load i8, ptr addrspace(1) %place
        %number = extractelement <3 x i16> %numbers, i32 %index
        %a = zext i8 %letter to i32
        %b = zext i16 %number to i32
        %result = add i32 %a, %b";
    let ir = variables.to_owned() + &storing(body);
    assert_computes(&ir, |id| [100 + 98, 200 + 99, 300][id as usize % 3]);
}

#[test]
fn an_unaligned_private_access_spans_words() {
    let body = "
        %bytes = alloca [12 x i8], addrspace(5)
        store <3 x i32> <i32 u0x03020100, i32 u0x07060504, i32 u0x0B0A0908>, ptr addrspace(5) %bytes
        %skip = urem i32 %id, 8
        %at = getelementptr i8, ptr addrspace(5) %bytes, i32 %skip
        %next = getelementptr i8, ptr addrspace(5) %at, i32 1
        store i16 -1, ptr addrspace(5) %next, align 1
        %result = load i32, ptr addrspace(5) %at, align 1";
    assert_computes(&storing(body), |id| (id % 8) | 0xff_ff00 | (id % 8 + 3) << 24);
}

#[test]
fn each_row_of_16_lanes_may_start_anywhere() {
    let bytes: Vec<u8> = (0..2048u32).map(|index| (index * 7 % 251) as u8).collect();
    let ir = kernel(
        ", ptr addrspace(1) %in, i32 %pitch, i32 %stride",
        "%row = lshr i32 %id, 4
         %column = and i32 %id, 15
         %down = mul i32 %row, %pitch
         %across = mul i32 %column, %stride
         %offset = add i32 %down, %across
         %from = getelementptr i8, ptr addrspace(1) %in, i32 %offset
         %word = load i32, ptr addrspace(1) %from, align 1
         store i32 %word, ptr addrspace(1) %own",
    );
    for (pitch, stride) in [(0, 0), (5, 0), (0, 4), (4, 4), (200, 4), (201, 4), (64, 2), (8, 12)] {
        let word = |id: u32| {
            let offset = id / 16 * pitch + id % 16 * stride;
            u32::from_le_bytes(*bytes[offset as usize..].first_chunk().unwrap())
        };
        let [pitch, stride] = [pitch, stride].map(|it| Argument::Value(it.to_le_bytes().into()));
        let arguments = vec![zeros(100), Argument::Buffer(bytes.clone()), pitch, stride];
        for processor in PROCESSORS {
            let found = output(processor, &ir, &launch(100, 100), arguments.clone());
            assert_eq!(found, Vec::from_iter((0..100).map(word)));
        }
    }
}

#[test]
fn a_vector_of_booleans_is_packed_in_memory() {
    let body = "
        %byte = trunc i32 %id to i8
        store i8 %byte, ptr addrspace(1) %own
        %bits = load <8 x i1>, ptr addrspace(1) %own
        %reversed = shufflevector <8 x i1> %bits, <8 x i1> poison,
          <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
        store <8 x i1> %reversed, ptr addrspace(1) %own";
    assert_computes(&kernel("", body), |id| (id as u8).reverse_bits().into());
}

#[test]
fn arrays_of_variable_length_are_freed_in_each_iteration() {
    // Without freeing, 80 iterations of 16 KiB would pass the limit.
    let body = "
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          %top = call ptr addrspace(5) @llvm.stacksave()
          %len = add i32 %id, 4096
          %array = alloca i32, i32 %len, addrspace(5)
          %last = sub i32 %len, 1
          %at = getelementptr i32, ptr addrspace(5) %array, i32 %last
          store i32 %i, ptr addrspace(5) %at
          %result = load i32, ptr addrspace(5) %at
          call void @llvm.stackrestore(ptr addrspace(5) %top)
          %next = add i32 %i, 1
          %more = icmp ult i32 %i, %id
          br i1 %more, label %loop, label %end
        end:";
    assert_computes(&storing(body), |id| id);
}

#[test]
fn bytes_are_set_copied_and_moved_by_each_lane() {
    let body = "
        %bytes = alloca [8 x i8], addrspace(5)
        %len = urem i32 %id, 4
        store i64 u0x0807060504030201, ptr addrspace(5) %bytes
        %second = getelementptr i8, ptr addrspace(5) %bytes, i32 1
        call void @llvm.memmove(ptr addrspace(5) %second, ptr addrspace(5) %bytes, i32 %len, i1 0)
        call void @llvm.memset(ptr addrspace(5) %bytes, i8 9, i32 1, i1 0)
        call void @llvm.memcpy(ptr addrspace(1) %own, ptr addrspace(5) %bytes, i64 4, i1 0)";
    let expected = [0x0403_0209, 0x0403_0109, 0x0402_0109, 0x0302_0109];
    assert_computes(&kernel("", body), |id| expected[id as usize % 4]);
}

#[test]
fn masked_elements_are_not_touched() {
    let body = "
        %pointers = getelementptr i32, ptr addrspace(1) %own, <2 x i32> <i32 0, i32 5000>
        %value = insertelement <2 x i32> zeroinitializer, i32 %id, i32 0
        call void @llvm.masked.scatter(<2 x i32> %value, <2 x ptr addrspace(1)> %pointers, <2 x i1> <i1 1, i1 0>)
        %both = call <2 x i32> @llvm.masked.load(ptr addrspace(1) %own, <2 x i1> <i1 1, i1 0>, <2 x i32> splat (i32 7))
        %result = call i32 @llvm.vector.reduce.add(<2 x i32> %both)";
    assert_computes(&storing(body), |id| id + 7);
}

#[test]
fn each_atomic_operation_leaves_its_result() {
    let negative = |value: i32| value.cast_unsigned();
    let cases = [
        ("xchg", "i32 9", 5, 9),
        ("sub", "i32 9", 5, negative(-4)),
        ("nand", "i32 6", 5, !4),
        ("max", "i32 -1", 5, 5),
        ("umax", "i32 -1", 5, u32::MAX),
        ("min", "i8 -1", 0x105, 0x1ff),
        ("add", "i16 -1", 0x1_0005, 0x1_0004),
        ("uinc_wrap", "i32 5", 5, 0),
        ("udec_wrap", "i32 3", 5, 3),
        ("usub_cond", "i32 9", 5, 5),
        ("usub_sat", "i32 9", 5, 0),
        ("fsub", "float 0.5", 2f32.to_bits(), 1.5f32.to_bits()),
        ("fmax", "float 0.5", f32::NAN.to_bits(), 0.5f32.to_bits()),
        ("fadd", "<2 x half> <half 1.0, half 2.0>", 0x3c00_3c00, 0x4200_4000),
    ];
    for (name, operand, before, after) in cases {
        let ir =
            kernel("", &format!("atomicrmw {name} ptr addrspace(1) %out, {operand} monotonic"));
        assert_eq!(
            output("gfx1100", &ir, &launch(1, 1), vec![buffer([before])]),
            [after],
            "{name}"
        );
    }
}

#[test]
fn atomics_from_many_threads_all_count() {
    let body = "
          atomicrmw add ptr addrspace(1) %out, i64 u0x100000001 monotonic
          %short = getelementptr i32, ptr addrspace(1) %out, i32 2
          atomicrmw add ptr addrspace(1) %short, i16 1 monotonic
          %word = getelementptr i32, ptr addrspace(1) %out, i32 3
          br label %retry
        retry:
          %guess = phi i32 [0, %entry], [%found, %retry]
          %more = add i32 %guess, 1
          %pair = cmpxchg ptr addrspace(1) %word, i32 %guess, i32 %more seq_cst seq_cst
          %found = extractvalue {i32, i1} %pair, 0
          %done = extractvalue {i32, i1} %pair, 1
          br i1 %done, label %end, label %retry
        end:";
    let (program, mut arguments) =
        (decode(target("gfx1100"), &kernel("", body)).unwrap(), [zeros(4)]);
    let options = Options { threads: NonZero::new(4), ..Options::default() };
    program.run(&launch(8000, 4), &mut arguments, options).unwrap();
    assert_eq!(words(&arguments[0]), [8000; 4]);
}

#[test]
fn lds_arrays_with_no_size_are_one_block() {
    let arrays = "
        @a = external addrspace(3) global [0 x i32]
        @b = external addrspace(3) global [0 x i32]";
    let body = "
        %to = getelementptr i32, ptr addrspace(3) @a, i32 %id
        %from = getelementptr i32, ptr addrspace(3) @b, i32 %id
        store i32 %id, ptr addrspace(3) %to
        %result = load i32, ptr addrspace(3) %from";
    let launch = Launch { dynamic_lds: 12, ..launch(3, 3) };
    assert_eq!(output("gfx942", &(storing(body) + arrays), &launch, vec![zeros(3)]), [0, 1, 2]);
}
