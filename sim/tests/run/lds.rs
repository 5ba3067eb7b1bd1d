//! Races between the waves of a group, and reads of LDS that nothing wrote.

use amdcc_sim::Finding;

use crate::support::*;

const DECLARATIONS: &str = "
    @tile = addrspace(3) global [128 x i32] poison
    @flag = addrspace(3) global i32 poison
    declare void @_Z7barrierj(i32)";

const BARRIER: &str = "call void @llvm.amdgcn.s.barrier()\n";
const RELEASE: &str = "fence syncscope(\"workgroup\") release\n";

/// `%mine` is `&tile[id]`, and `%theirs` belongs to a work-item of another wave.
fn findings(processor: &str, body: &str) -> Vec<Finding> {
    let body = format!(
        "%other = xor i32 %id, 64
         %mine = getelementptr i32, ptr addrspace(3) @tile, i32 %id
         %theirs = getelementptr i32, ptr addrspace(3) @tile, i32 %other
         {body}"
    );
    run(
        processor,
        &located(&(kernel("", &body) + DECLARATIONS)),
        &launch(256, 128),
        &mut [zeros(1)],
    )
    .findings
}

#[track_caller]
fn assert_codes(body: &str, expected: &[&str]) {
    for processor in PROCESSORS {
        let found = findings(processor, body);
        let codes: Vec<_> = found.iter().map(|it| it.diagnostic.code.name).collect();
        assert_eq!(codes, expected, "{processor}: {body}");
    }
}

fn write_then_read(between: &str) -> String {
    format!(
        "store i32 1, ptr addrspace(3) %mine, !dbg !10
         {between}
         load i32, ptr addrspace(3) %theirs, !dbg !12"
    )
}

#[test]
fn a_race_names_both_accesses_and_counts_its_repeats() {
    let found = findings("gfx1100", &write_then_read(BARRIER));
    assert_eq!(
        report(&found),
        [
            "12: work-item 0 reads offset 256 of `tile`, which wave 2 of its group writes with nothing \
          to order the two (256 times in all) [lds-race]"
        ]
    );
    let [(position, text)] = &found[0].related[..] else { panic!("{found:?}") };
    assert_eq!((&*position.file, position.line, position.column), ("k.cl", 10, 3));
    assert_eq!(text, "wave 2 writes it here");
}

#[test]
fn a_barrier_orders_lds_only_after_a_fence_that_covers_it() {
    let fence =
        |space| format!("fence release, !mmra !{{!\"amdgpu-synchronize-as\", !\"{space}\"}}\n");
    for ordered in [RELEASE.to_owned() + BARRIER, fence("local") + BARRIER] {
        assert_codes(&write_then_read(&ordered), &[]);
    }
    let too_narrow = "fence syncscope(\"wavefront\") release\n".to_owned();
    for unordered in [BARRIER.to_owned() + RELEASE, too_narrow + BARRIER, fence("global") + BARRIER]
    {
        assert_codes(&write_then_read(&unordered), &["lds-race"]);
    }
    assert_codes(&write_then_read("call void @_Z7barrierj(i32 1)"), &[]);
    assert_codes(&write_then_read("call void @_Z7barrierj(i32 2)"), &["lds-race"]);
}

#[test]
fn a_wait_counts_if_it_is_for_lds() {
    // `lgkmcnt(0)` and `vmcnt(0)`, as `llvm-mc` encodes them.
    for (processor, lds, loads) in [("gfx1100", 0xfc07, 0x03f7), ("gfx942", 0xc07f, 0x0f70)] {
        let wait = |limits| format!("call void @llvm.amdgcn.s.waitcnt(i32 {limits})\n{BARRIER}");
        assert_eq!(findings(processor, &write_then_read(&wait(lds))), []);
        assert_eq!(findings(processor, &write_then_read(&wait(loads))).len(), 1);
    }
}

#[test]
fn a_write_races_with_an_earlier_read_or_write() {
    let start = format!("store i32 1, ptr addrspace(3) %mine \n {RELEASE} {BARRIER}");
    let read = "load i32, ptr addrspace(3) %theirs \n load i32, ptr addrspace(3) %mine";
    let write = "store i32 2, ptr addrspace(3) %mine";
    assert_codes(&format!("{start} {read} {BARRIER} {write}"), &["lds-race"]);
    assert_codes(&format!("{start} {read} {RELEASE} {BARRIER} {write}"), &[]);
    assert_codes("store i32 %id, ptr addrspace(3) @flag", &["lds-race"]);
}

#[test]
fn one_word_that_races_is_found_among_its_neighbours() {
    let body = format!(
        "store i32 1, ptr addrspace(3) %mine
         {RELEASE} {BARRIER}
         %is_chosen = icmp eq i32 %id, 21
         br i1 %is_chosen, label %write, label %read
       write:
         store i32 2, ptr addrspace(3) %mine, !dbg !10
         br label %read
       read:
         load i32, ptr addrspace(3) %theirs, !dbg !12"
    );
    assert_eq!(
        report(&findings("gfx1100", &body)),
        [
            "12: work-item 85 reads offset 84 of `tile`, which wave 0 of its group writes with nothing \
          to order the two (2 times in all) [lds-race]"
        ]
    );
}

#[test]
fn lanes_of_one_wave_do_not_race() {
    let body = "
        store i32 1, ptr addrspace(3) %mine
        %next = xor i32 %id, 31
        %at = getelementptr i32, ptr addrspace(3) @tile, i32 %next
        load i32, ptr addrspace(3) %at";
    assert_codes(body, &[]);
}

#[test]
fn waves_may_write_different_bytes_of_one_word() {
    let body = "
        %wave = lshr i32 %id, 6
        %leader = and i32 %id, 63
        %word = getelementptr i32, ptr addrspace(3) @tile, i32 %leader
        %byte = getelementptr i8, ptr addrspace(3) %word, i32 %wave
        store i8 1, ptr addrspace(3) %byte
        load i8, ptr addrspace(3) %byte\n";
    assert_codes(body, &[]);
    assert_codes(&format!("{body} {BARRIER} load i32, ptr addrspace(3) %word"), &["lds-race"]);
}

#[test]
fn atomics_race_only_with_plain_accesses() {
    let (clear, add) = (
        "store i32 0, ptr addrspace(3) %mine",
        "atomicrmw add ptr addrspace(3) @tile, i32 1 monotonic",
    );
    assert_codes(&format!("{clear} {RELEASE} {BARRIER} {add}"), &[]);
    assert_codes(&format!("{clear} {BARRIER} {add}"), &["lds-race"]);
    assert_codes(add, &["uninitialized-lds"]);
}

#[test]
fn a_flag_that_is_released_and_acquired_orders_what_came_before() {
    let body = |release: &str, acquire: &str| {
        format!(
            "  store atomic i32 0, ptr addrspace(3) @flag monotonic, align 4
               {RELEASE} {BARRIER}
               store i32 1, ptr addrspace(3) %mine
               atomicrmw add ptr addrspace(3) @flag, i32 1 {release}
               br label %wait
             wait:
               %count = load atomic i32, ptr addrspace(3) @flag {acquire}, align 4
               %all = icmp eq i32 %count, 128
               br i1 %all, label %read, label %wait
             read:
               load i32, ptr addrspace(3) %theirs"
        )
    };
    assert_codes(&body("release", "acquire"), &[]);
    assert_codes(&body("monotonic", "acquire"), &["lds-race"]);
    assert_codes(&body("release", "monotonic"), &["lds-race"]);
}

#[test]
fn what_an_earlier_group_wrote_does_not_count() {
    let body = "
        load i32, ptr addrspace(3) %mine, !dbg !10
        store i32 1, ptr addrspace(3) %mine";
    assert_eq!(
        report(&findings("gfx942", body)),
        ["10: work-item 0 reads offset 0 of `tile`, which nothing has written (256 times in all) \
          [uninitialized-lds]"]
    );
}

#[test]
fn a_split_barrier_orders_lds_after_a_wait() {
    let barrier = "
        call void @llvm.amdgcn.s.barrier.signal(i32 -1)
        call void @llvm.amdgcn.s.barrier.wait(i16 -1)";
    let waited = format!("call void @llvm.amdgcn.s.wait.dscnt(i16 0) {barrier}");
    assert_eq!(findings("gfx1200", &write_then_read(&waited)), []);
    assert_eq!(findings("gfx1200", &write_then_read(barrier))[0].diagnostic.code.name, "lds-race");
}
