//! Descriptors: each family's range check, and what the runner reports about them.

use amdcc_sim::{Argument, End, FindingKind, Outcome};

use super::{keep, kernel};
use crate::support::{buffer, launch, run, words, zeros};

const GFX9: u32 = 0x0002_0000;
const GFX10: u32 = 0x3101_4000;
const GFX11: u32 = 0x3100_4000;
const SWIZZLE: u16 = 0x8000;
const ADD_LANE: u32 = 1 << 23;
const RAW: [(&str, u32); 7] = [
    ("gfx600", GFX9),
    ("gfx803", GFX9),
    ("gfx942", GFX9),
    ("gfx1030", GFX10),
    ("gfx1100", GFX11),
    ("gfx1200", GFX11),
    ("gfx1250", 0),
];

const fn oob_select(flags: u32, mode: u32) -> u32 {
    flags & !(3 << 28) | mode << 28
}

/// A descriptor, `%rsrc` or the four words `%words`, of 256 words that count from 100.
#[derive(Clone, Copy)]
struct Buffer {
    processor: &'static str,
    stride: u16,
    size: u64,
    flags: u32,
    skipped_bytes: u32,
}

fn described(processor: &'static str, stride: u16, size: u64, flags: u32) -> Buffer {
    Buffer { processor, stride, size, flags, skipped_bytes: 0 }
}

impl Buffer {
    /// Gives `%out` and the described words too.
    fn run(self, lanes: u32, body: &str) -> (Outcome, Vec<u32>, Vec<u32>) {
        let Buffer { processor, stride, size, flags, skipped_bytes } = self;
        let body = format!(
            "%base = getelementptr i8, ptr addrspace(1) %data, i32 {skipped_bytes}
            %rsrc = call ptr addrspace(8) @.make.buffer.rsrc(
              ptr addrspace(1) %base, i16 {stride}, i64 {size}, i32 {flags})
            %bits = ptrtoint ptr addrspace(8) %rsrc to i128
            %words = bitcast i128 %bits to <4 x i32>
            %own = mul i32 %lane, 4
            {body}"
        );
        let ir = kernel(", ptr addrspace(1) %data", &body);
        let mut arguments: [Argument; 2] = [zeros(4 * lanes), buffer(100..356)];
        let outcome = run(processor, &ir, &launch(lanes, lanes), &mut arguments);
        (outcome, words(&arguments[0]), words(&arguments[1]))
    }

    fn four_words(self, call: &str) -> Vec<u32> {
        let (outcome, out, _) =
            self.run(1, &format!("%r = call <4 x i32> {call} {}", keep("<4 x i32>")));
        assert_eq!(outcome.end, End::Finished, "{:?}", outcome.findings);
        out
    }

    fn raw(self, offset: i32, soffset: u32) -> Vec<u32> {
        self.four_words(&format!(
            "@.raw.ptr.buffer.load(ptr addrspace(8) %rsrc, i32 {offset}, i32 {soffset}, i32 0)"
        ))
    }

    fn indexed(self, index: u32, offset: u32) -> Vec<u32> {
        self.four_words(&format!(
            "@.struct.buffer.load(<4 x i32> %words, i32 {index}, i32 {offset}, i32 0, i32 0)"
        ))
    }

    fn scalar(self, offset: u32) -> Vec<u32> {
        self.four_words(&format!("@.s.buffer.load(<4 x i32> %words, i32 {offset}, i32 0)"))
    }

    /// Each lane loads the word at `offset`.
    fn word_each(self, lanes: u32, offset: &str) -> (Outcome, Vec<u32>) {
        let load = format!("@.raw.buffer.load(<4 x i32> %words, i32 {offset}, i32 0, i32 0)");
        let (outcome, out, _) = self.run(lanes, &format!("%r = call i32 {load} {}", keep("i32")));
        (outcome, out[..lanes as usize].to_vec())
    }
}

fn findings(outcome: &Outcome) -> Vec<(FindingKind, &str, u64)> {
    outcome.findings.iter().map(|it| (it.kind, it.diagnostic.code.name, it.count)).collect()
}

#[test]
fn a_raw_load_is_checked_one_dword_at_a_time() {
    for (processor, flags) in RAW {
        let buffer = described(processor, 0, 24, flags);
        let crossing = if processor == "gfx1250" { [103, 104, 0, 0] } else { [103, 104, 105, 0] };
        assert_eq!(buffer.raw(8, 0), [102, 103, 104, 105], "{processor}");
        assert_eq!(buffer.raw(12, 0), crossing, "{processor}");
        assert_eq!(buffer.raw(4, 8), crossing, "{processor}");
        assert_eq!(buffer.raw(-4, 0), [0; 4], "{processor}");
        assert_eq!(buffer.raw(4, u32::MAX - 3), [0; 4], "{processor}");
    }
}

#[test]
fn only_gfx6_to_gfx8_let_a_dword_straddle_the_end() {
    for (processor, flags) in RAW {
        let last = if ["gfx600", "gfx803"].contains(&processor) { 101 } else { 0 };
        assert_eq!(described(processor, 0, 6, flags).word_each(3, "%own").1, [100, last, 0]);
    }
}

#[test]
fn each_family_checks_an_indexed_load_in_its_own_way() {
    // Three records of 8 bytes. The first load runs past its record, and the second names a fourth.
    let cases = [
        ("gfx803", 3, GFX9, [104, 105, 0, 0], [0; 4]),
        ("gfx942", 3, GFX9, [104, 105, 106, 107], [0; 4]),
        ("gfx1030", 3, oob_select(GFX10, 0), [104, 105, 0, 0], [0; 4]),
        ("gfx1100", 3, oob_select(GFX11, 0), [104, 105, 0, 0], [0; 4]),
        ("gfx1100", 3, oob_select(GFX11, 1), [104, 105, 106, 107], [0; 4]),
        ("gfx1200", 3, oob_select(GFX11, 2), [104, 105, 106, 107], [106, 107, 108, 109]),
        ("gfx1200", 0, oob_select(GFX11, 2), [0; 4], [0; 4]),
        ("gfx1200", 4, oob_select(GFX11, 3), [104, 0, 0, 0], [106, 0, 0, 0]),
        ("gfx1250", 28, 0, [104, 105, 106, 0], [106, 0, 0, 0]),
        ("gfx1250", 28, 2, [104, 105, 0, 0], [106, 0, 0, 0]),
    ];
    for (processor, size, flags, third, fourth) in cases {
        let buffer = described(processor, 8, size, flags);
        assert_eq!(
            [buffer.indexed(2, 0), buffer.indexed(3, 0)],
            [third, fourth],
            "{processor} {flags:x}"
        );
    }
    assert_eq!(described("gfx942", 0, 8, GFX9).indexed(9, 0), [100, 101, 0, 0]);
}

#[test]
fn gfx10_compares_the_start_of_a_dword_with_the_stride_and_gfx11_its_end() {
    assert_eq!(described("gfx1030", 6, 3, oob_select(GFX10, 0)).indexed(2, 0), [103, 104, 0, 0]);
    assert_eq!(described("gfx1100", 6, 3, oob_select(GFX11, 0)).indexed(2, 0), [103, 0, 0, 0]);
}

#[test]
fn the_stride_is_scaled_from_gfx12_on() {
    let times_four = oob_select(GFX11, 1) | 1 << 18;
    assert_eq!(described("gfx1100", 4, 3, times_four).indexed(1, 0)[0], 101);
    assert_eq!(described("gfx1200", 4, 3, times_four).indexed(1, 0)[0], 104);
    assert_eq!(described("gfx1250", 4 | 1 << 14, 64, 0).indexed(1, 0)[0], 104);
}

#[test]
fn swizzling_interleaves_records() {
    // Record 9 of 16 bytes is the second of the second group of 8, which starts at word 32.
    let by_dwords = [133, 141, 149, 157];
    assert_eq!(described("gfx803", 16 | SWIZZLE, 16, GFX9 | 1 << 19).indexed(9, 0), by_dwords);
    assert_eq!(described("gfx942", 16 | SWIZZLE, 16, GFX9).indexed(9, 0), by_dwords);
    assert_eq!(described("gfx1100", 16 | 1 << 14, 16, GFX11).indexed(9, 0), by_dwords);
    assert_eq!(described("gfx1100", 16 | 1 << 14, 9, GFX11).indexed(9, 0), [0; 4]);
    assert_eq!(described("gfx1100", 32 | 3 << 14, 16, GFX11).indexed(1, 8), [106, 107, 136, 137]);
    assert_eq!(described("gfx1250", 32, 0, 1).indexed(1, 8), [106, 107, 232, 233]);
}

#[test]
fn a_descriptor_can_add_the_lane_to_the_index() {
    assert_eq!(described("gfx942", 8, 1, ADD_LANE).word_each(3, "4").1, [101, 103, 105]);
    let flags = oob_select(GFX11, 1) | ADD_LANE;
    assert_eq!(described("gfx1100", 8, 2, flags).word_each(3, "4").1, [101, 103, 0]);
}

#[test]
fn the_size_is_cut_to_32_bits_before_gfx1250() {
    assert_eq!(described("gfx942", 0, (1 << 32) + 4, GFX9).raw(0, 0), [100, 0, 0, 0]);
    assert_eq!(described("gfx1250", 0, (1 << 32) + 4, 0).raw(0, 0), [100, 101, 102, 103]);
}

#[test]
fn a_scalar_load_rounds_base_and_offset_apart_and_tests_only_the_start() {
    let unaligned = Buffer { skipped_bytes: 2, ..described("gfx942", 0, 64, 0) };
    assert_eq!(unaligned.scalar(6), [101, 102, 103, 104]);
    assert_eq!(described("gfx1100", 0, 9, 0).scalar(0), [100, 101, 102, 0]);
    assert_eq!(described("gfx1250", 0, 9, 0).scalar(0), [100, 101, 0, 0]);
    assert_eq!(described("gfx1100", 4, 3, 0).scalar(4), [101, 102, 0, 0]);
    let half =
        "%h = call i16 @.s.buffer.load(<4 x i32> %words, i32 7, i32 0) %r = zext i16 %h to i32";
    let body = format!("store i32 u0xbeef0000, ptr addrspace(1) %next {half} {}", keep("i32"));
    let body = format!("%next = getelementptr i32, ptr addrspace(1) %data, i32 1 {body}");
    assert_eq!(described("gfx1200", 0, 8, 0).run(1, &body).1[0], 0xbeef);
}

#[test]
fn a_scalar_load_at_divergent_offsets_is_a_vector_load() {
    let body =
        format!("%r = call i32 @.s.buffer.load(<4 x i32> %words, i32 %own, i32 0) {}", keep("i32"));
    assert_eq!(described("gfx942", 0, 9, GFX9).run(3, &body).1[..3], [100, 101, 0]);
}

#[test]
fn stores_and_atomics_out_of_range_are_dropped_and_counted() {
    let body = format!(
        "call void @.raw.ptr.buffer.store(i8 7, ptr addrspace(8) %rsrc, i32 %own, i32 1, i32 0)
        %old = call i32 @.raw.ptr.buffer.atomic.add(i32 10, ptr addrspace(8) %rsrc, i32 %own, i32 0, i32 0)
        %r = call i32 @.raw.buffer.atomic.cmpswap(i32 5, i32 1903, <4 x i32> %words, i32 %own, i32 0, i32 0)
        {}",
        keep("i32")
    );
    for (processor, flags) in RAW {
        let (outcome, out, data) = described(processor, 0, 8, flags).run(5, &body);
        assert_eq!((&out[..3], &data[..3]), (&[1902, 1903, 0][..], &[1902, 5, 102][..]));

        assert_eq!(findings(&outcome), [(FindingKind::Note, "buffer-range", 3); 3], "{processor}");
    }
}

#[test]
fn an_atomic_of_two_dwords_fails_whole() {
    let body = "%r = call i64 @.raw.ptr.buffer.atomic.swap(i64 0, ptr addrspace(8) %rsrc, i32 8, i32 0, i32 0)";
    assert_eq!(described("gfx942", 0, 12, GFX9).run(1, body).2[2..4], [102, 103]);
    assert_eq!(described("gfx942", 0, 16, GFX9).run(1, body).2[2..4], [0, 0]);
}

#[test]
fn each_lane_may_have_a_descriptor_of_its_own() {
    let body = format!(
        "%sized = insertelement <4 x i32> %words, i32 %own, i32 2
        %r = call i32 @.raw.buffer.load(<4 x i32> %sized, i32 4, i32 0, i32 0) {}",
        keep("i32")
    );
    assert_eq!(described("gfx942", 0, 0, GFX9).run(4, &body).1[..4], [0, 0, 101, 101]);
}

#[test]
fn a_load_to_lds_fills_a_slot_for_each_lane() {
    let copy = |call: &str| {
        let body = format!(
            "%slot = getelementptr <4 x i32>, ptr addrspace(3) @lds, i32 %lane
            store <4 x i32> splat (i32 9), ptr addrspace(3) %slot
            %from = getelementptr i32, ptr addrspace(1) %data, i32 %lane
            call void {call}
            %r = load <4 x i32>, ptr addrspace(3) %slot {}",
            keep("<4 x i32>")
        );
        described("gfx950", 0, 12, GFX9).run(3, &body).1
    };
    let buffer = |size| {
        copy(&format!(
            "@.raw.ptr.buffer.load.lds(ptr addrspace(8) %rsrc, ptr addrspace(3) @lds, i32 {size},
              i32 %own, i32 0, i32 {}, i32 0)",
            if size == 12 { 0 } else { 4 }
        ))
    };
    assert_eq!(buffer(4)[..5], [9, 101, 102, 0, 9]);
    assert_eq!(buffer(1)[..5], [9, 101, 102, 0, 9]);
    assert_eq!(buffer(12), [100, 101, 102, 9, 101, 102, 0, 9, 102, 0, 0, 9]);
    let global =
        "@.global.load.lds(ptr addrspace(1) %from, ptr addrspace(3) @lds, i32 4, i32 4, i32 0)";
    assert_eq!(copy(global)[..5], [9, 101, 102, 103, 9]);
    let apart = "@.global.load.async.to.lds.b64(ptr addrspace(1) %from, ptr addrspace(3) %slot, i32 4, i32 0)";
    assert_eq!(copy(apart)[..8], [9, 101, 102, 9, 9, 102, 103, 9]);
}

#[test]
fn another_familys_flags_leave_a_descriptor_unbound() {
    let wrong = [
        ("gfx942", 0),
        ("gfx942", GFX11),
        ("gfx1100", GFX9),
        ("gfx1200", GFX11 | 1 << 30),
        ("gfx1250", 0xfac),
    ];
    for (processor, flags) in wrong {
        let (outcome, out) = described(processor, 0, 64, flags).word_each(2, "%own");
        assert_eq!(out, [0, 0]);
        assert_eq!(findings(&outcome), [(FindingKind::Warning, "unbound-descriptor", 2)]);
    }
    assert_eq!(findings(&described("gfx942", 0, 0, 0).word_each(2, "%own").0), []);
}

#[test]
fn a_descriptor_past_its_allocation_warns_and_does_not_protect() {
    let warning = (FindingKind::Warning, "descriptor-size", 1);
    assert_eq!(findings(&described("gfx942", 0, 1024, GFX9).word_each(1, "0").0), []);
    assert_eq!(findings(&described("gfx942", 0, 1025, GFX9).word_each(1, "0").0), [warning]);
    let records = described("gfx1100", 16, 65, oob_select(GFX11, 1));
    assert_eq!(findings(&records.word_each(1, "0").0), [warning]);
    let (outcome, _) = described("gfx942", 0, 2048, GFX9).word_each(1, "1024");
    assert_eq!(findings(&outcome), [warning, (FindingKind::Error, "out-of-bounds", 1)]);
}
