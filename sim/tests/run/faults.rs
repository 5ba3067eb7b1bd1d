//! Faults: what they say, and that the same one is reported whatever the threads do.

use std::num::NonZero;

use amdcc_sim::{Argument, End, Options};

use crate::support::*;

const VARIABLES: &str = "
    @k.first = addrspace(3) global [4 x i32] poison
    @_ZZ1kPiE6second = addrspace(3) global [4 x i32] poison
    @table = addrspace(4) constant [2 x i32] [i32 1, i32 2]";

/// Runs 8 work-items, with 8 words in `out`, 4 in `input` and 16 bytes in `tile`.
#[track_caller]
fn assert_faults(body: &str, expected: &str) {
    let ir =
        located(&(kernel(", ptr addrspace(4) %input, ptr addrspace(3) %tile", body) + VARIABLES));
    for processor in PROCESSORS {
        let outcome =
            run(processor, &ir, &launch(8, 8), &mut [zeros(8), zeros(4), Argument::Local(16)]);
        assert_eq!(
            (outcome.end, report(&outcome.findings)),
            (End::Faulted, vec![expected.to_owned()])
        );
    }
}

#[test]
fn an_access_past_either_end_names_its_object() {
    assert_faults(
        "%at = getelementptr i8, ptr addrspace(1) %own, i32 1
         store i32 0, ptr addrspace(1) %at, !dbg !11",
        "11: work-item 7 writes 4 bytes at offset 29 of argument `out`, which has 32 bytes of \
         global memory [out-of-bounds]",
    );
    assert_faults(
        "%at = getelementptr i32, ptr addrspace(4) %input, i32 %id
         load i32, ptr addrspace(4) %at, !dbg !12",
        "12: work-item 4 reads 4 bytes at offset 16 of argument `input`, which has 16 bytes of \
         constant memory (and 3 more of its wave) [out-of-bounds]",
    );
    assert_faults(
        "%before = sub i32 %id, 1
         %at = getelementptr i8, ptr addrspace(3) %tile, i32 %before
         atomicrmw xchg ptr addrspace(3) %at, i8 0 monotonic, !dbg !13",
        "13: work-item 0 writes 1 byte at offset -1 of argument `tile`, which has 16 bytes of \
         local memory [out-of-bounds]",
    );
    assert_faults(
        "%array.i = alloca [7 x i16], addrspace(5)
         %at = getelementptr i16, ptr addrspace(5) %array.i, i32 %id
         load i16, ptr addrspace(5) %at, !dbg !14",
        "14: work-item 7 reads 2 bytes at offset 14 of `array`, which has 14 bytes of private \
         memory [out-of-bounds]",
    );
    assert_faults(
        "call void @llvm.memset(ptr addrspace(3) @_ZZ1kPiE6second, i8 0, i64 -1, i1 0), !dbg !15",
        "15: work-item 0 writes 18446744073709551615 bytes at offset 0 of `second`, which has 16 \
         bytes of local memory [out-of-bounds]",
    );
}

#[test]
fn an_access_that_lands_in_a_neighbour_is_still_outside() {
    let body = "
        %from = ptrtoint ptr addrspace(3) @k.first to i32
        %to = ptrtoint ptr addrspace(3) @_ZZ1kPiE6second to i32
        %distance = sub i32 %to, %from
        %at = getelementptr i8, ptr addrspace(3) @k.first, i32 %distance
        store i32 0, ptr addrspace(3) %at";
    let ir = kernel("", body) + VARIABLES;
    let report = report(&run("gfx1100", &ir, &launch(1, 1), &mut [zeros(1)]).findings).concat();
    assert!(
        report.ends_with("of `first`, which has 16 bytes of local memory, in `k` [out-of-bounds]")
    );
}

#[test]
fn each_lane_has_its_own_length_of_array() {
    assert_faults(
        "%len = sub i32 9, %id
         %array = alloca i8, i32 %len, addrspace(5)
         %at = getelementptr i8, ptr addrspace(5) %array, i32 2
         store i8 0, ptr addrspace(5) %at, !dbg !10",
        "10: work-item 7 writes 1 byte at offset 2 of `array`, which has 2 bytes of private memory \
         [out-of-bounds]",
    );
}

#[test]
fn null_and_wild_pointers_are_told_apart() {
    assert_faults(
        "%at = getelementptr i32, ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3)), i32 %id
         load i32, ptr addrspace(3) %at, !dbg !10",
        "10: work-item 0 reads 4 bytes through a null pointer (and 7 more of its wave) [out-of-bounds]",
    );
    assert_faults(
        "load i32, ptr inttoptr (i64 u0xDEAD00000000BEEF to ptr), !dbg !10",
        "10: work-item 0 reads 4 bytes at global address 0xdead00000000beef, where there is no \
         object (and 7 more of its wave) [out-of-bounds]",
    );
}

#[test]
fn constant_memory_cannot_be_written_through_a_cast() {
    assert_faults(
        "%generic = addrspacecast ptr addrspace(4) @table to ptr
         %at = getelementptr i32, ptr %generic, i32 1
         store i32 0, ptr %at, !dbg !10",
        "10: work-item 0 writes at offset 4 of `table`, which is constant (and 7 more of its wave) \
         [constant-write]",
    );
}

fn in_item_5(instruction: &str) -> String {
    format!(
        "  %is = icmp eq i32 %id, 5
           br i1 %is, label %then, label %end
         then:
           {instruction}, !dbg !10
           br label %end
         end:"
    )
}

#[test]
fn traps_and_bad_calls_stop_the_launch() {
    assert_faults(&in_item_5("call void @llvm.trap()"), "10: work-item 5 traps [trap]");
    assert_faults(
        &in_item_5("call void inttoptr (i64 64 to ptr)()"),
        "10: work-item 5 calls address 0x40, where there is no function [bad-call]",
    );
    assert_faults(
        &in_item_5("alloca [2000000 x i8], addrspace(5)"),
        "10: work-item 5 needs more than 1024 KiB of private memory [stack-overflow]",
    );
}

#[test]
fn endless_recursion_is_a_fault() {
    let ir = kernel("", "call void @f()") + "define void @f() { call void @f()  ret void }";
    assert_eq!(
        report(&run("gfx1100", &ir, &launch(1, 1), &mut [zeros(1)]).findings),
        ["0: work-item 0 needs more than 16384 nested calls, in `f` [stack-overflow]"]
    );
}

fn barrier_below(limit: u32, otherwise: &str) -> String {
    let body = format!(
        "  %low = icmp ult i32 %id, {limit}
           br i1 %low, label %then, label %else
         then:
           call void @llvm.amdgcn.s.barrier(), !dbg !10
           br label %end
         else:
           {otherwise}
           br label %end
         end:"
    );
    located(&kernel("", &body))
}

#[test]
fn a_barrier_needs_every_lane_and_every_wave() {
    let cases = [(70, ""), (64, ""), (64, "call void @llvm.amdgcn.s.barrier()")];
    for ((limit, otherwise), processor) in
        cases.into_iter().flat_map(|it| PROCESSORS.map(|p| (it, p)))
    {
        let (ir, mut arguments) = (barrier_below(limit, otherwise), [zeros(1)]);
        let program = decode(target(processor), &ir).unwrap();
        let outcome = program.run(&launch(128, 128), &mut arguments, Options::default()).unwrap();
        let expected = format!(
            "10: only {limit} of the 128 work-items of work-group 0 reach this barrier; \
             work-item {limit} does not [partial-barrier]"
        );
        assert_eq!(report(&outcome.findings), [expected]);

        let unchecked = Options { checks: false, ..Options::default() };
        let outcome = program.run(&launch(128, 128), &mut arguments, unchecked).unwrap();
        assert_eq!((outcome.end, outcome.findings), (End::Finished, Vec::new()));
    }
}

#[test]
fn without_checks_an_outside_load_gives_zero_and_a_store_is_dropped() {
    let body = "
        %at = getelementptr i32, ptr addrspace(4) @table, i32 %id
        %loaded = load i32, ptr addrspace(4) %at
        %result = add i32 %loaded, 10";
    let program = decode(target("gfx1100"), &(storing(body) + VARIABLES)).unwrap();
    let (mut arguments, options) = ([zeros(4)], Options { checks: false, ..Options::default() });
    assert_eq!(program.run(&launch(8, 8), &mut arguments, options).unwrap().end, End::Finished);
    assert_eq!(words(&arguments[0]), [11, 12, 10, 10]);
}

#[test]
fn the_report_ends_at_the_lowest_group_that_faults() {
    // Every group reads unwritten LDS once. Group 300 is slow to fault, and later ones are quick.
    let body = "
          load i32, ptr addrspace(3) @k.first, !dbg !10
          %group = call i32 @llvm.amdgcn.workgroup.id.x()
          %is = icmp eq i32 %group, 300
          %turns = select i1 %is, i32 20000, i32 0
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          %next = add i32 %i, 1
          %more = icmp ult i32 %i, %turns
          br i1 %more, label %loop, label %end
        end:
          %at = getelementptr i32, ptr addrspace(1) %out, i32 %group
          load i32, ptr addrspace(1) %at, !dbg !11";
    let program = decode(target("gfx1100"), &located(&(kernel("", body) + VARIABLES))).unwrap();
    for threads in [1, 2, 7] {
        let options = Options { threads: NonZero::new(threads), ..Options::default() };
        let outcome = program.run(&launch(10_000, 1), &mut [zeros(300)], options).unwrap();
        assert_eq!(
            report(&outcome.findings),
            [
                "10: work-item 0 reads offset 0 of `first`, which nothing has written (301 times \
                 in all) [uninitialized-lds]",
                "11: work-item 300 reads 4 bytes at offset 1200 of argument `out`, which has 1200 \
                 bytes of global memory [out-of-bounds]",
            ]
        );
    }
}

#[test]
fn a_fault_in_a_callee_shows_the_call() {
    let ir = kernel("", "call void @f(), !dbg !13") + "define void @f() { unreachable }";
    let findings = run("gfx1100", &located(&ir), &launch(1, 1), &mut [zeros(1)]).findings;
    assert_eq!(
        report(&findings),
        ["0: work-item 0 reaches code that is marked as unreachable, in `f` [trap]"]
    );
    assert_eq!(findings[0].related[0].0.line, 13);
}

#[test]
fn a_call_with_too_few_arguments_is_a_fault() {
    let ir = kernel("", "call void @f(), !dbg !13") + "define void @f(i32 %x) { ret void }";
    assert_eq!(
        report(&run("gfx1100", &located(&ir), &launch(1, 1), &mut [zeros(1)]).findings),
        [
            "13: work-item 0 calls `f` with parameter or result types that are not its own [bad-call]"
        ]
    );
}
