//! Operations across a wave. Lane `n` holds `%v`, which is `100 + n`.

use super::{keep, kernel};
use crate::support::{launch, output, zeros};

const OLD: u32 = 7;
const ALL: u64 = u64::MAX;

/// Runs `body`, which sets `%r`, in the `active` lanes of a wave, and compares each one's result.
#[track_caller]
fn check(processor: &str, active: u64, body: &str, expected: impl Fn(u32) -> u32) {
    let size = if processor.starts_with("gfx1") && !processor.contains('+') { 32 } else { 64 };
    let branch = format!(
        "%v = add i32 %lane, 100
        %is_active = call i1 @.inverse.ballot(i64 {active})
        br i1 %is_active, label %then, label %end
        then: {body} {} br label %end
        end:",
        keep("i32")
    );
    let out = output(processor, &kernel("", &branch), &launch(size, size), vec![zeros(size)]);
    let wanted = |lane| if active >> lane & 1 == 0 { 0 } else { expected(lane) };
    assert_eq!(out, (0..size).map(wanted).collect::<Vec<_>>(), "{body} on {processor}");
}

#[track_caller]
fn call(processor: &str, active: u64, call: &str, expected: impl Fn(u32) -> u32) {
    check(processor, active, &format!("%r = call i32 @.{call}"), expected);
}

fn dpp(control: u32, rows: u32, banks: u32, bound: bool) -> String {
    format!("update.dpp(i32 {OLD}, i32 %v, i32 {control}, i32 {rows}, i32 {banks}, i1 {bound})")
}

#[test]
fn masks_hold_only_active_lanes() {
    let high = "%r = trunc i64 %high to i32";
    let odd = format!(
        "%odd = trunc i32 %lane to i1 %m = call i64 @.ballot(i1 %odd) %high = lshr i64 %m, 32 {high}"
    );
    check("gfx942", 0xff << 36, &odd, |_| 0xaa0);
    call("gfx1100", 0xfe, "icmp(i32 %lane, i32 4, i32 36)", |_| 0b1110);
    call("gfx1100", 0xfe, "icmp(i32 %lane, i32 -1, i32 38)", |_| 0xfe);
    call("gfx1100", 0xfe, "icmp(i32 %lane, i32 -1, i32 34)", |_| 0);
    call("gfx1100", 0xfe, "fcmp(float 0x7ff8000000000000, float 1.0, i32 12)", |_| 0xfe);
    call("gfx1100", 0xfe, "fcmp(float 0x7ff8000000000000, float 1.0, i32 4)", |_| 0);
    let rank = "%low = call i32 @.mbcnt.lo(i32 u0x55555555, i32 0) %r = call i32 @.mbcnt.hi(i32 -1, i32 %low)";
    check("gfx942", ALL, rank, |lane| if lane < 32 { lane.div_ceil(2) } else { lane - 16 });
}

#[test]
fn one_lane_is_read_or_written() {
    call("gfx942", ALL << 40, "readfirstlane(i32 %v)", |_| 140);
    call("gfx942", 0xf0, "readlane(i32 %v, i32 33)", |_| 133);
    call("gfx1100", 0xf0, "readlane(i32 %v, i32 33)", |_| 101);
    call("gfx942", ALL, "writelane(i32 5, i32 40, i32 %v)", |n| if n == 40 { 5 } else { 100 + n });
}

#[test]
fn each_dpp_control_picks_its_lane() {
    type Source = fn(u32) -> Option<u32>;
    let moves: [(u32, Source); 13] = [
        (0b00_01_11_10, |n| Some(n / 4 * 4 + [2, 3, 1, 0][n as usize % 4])),
        (0x103, |n| (n % 16 < 13).then_some(n + 3)),
        (0x112, |n| (n % 16 >= 2).then(|| n - 2)),
        (0x121, |n| Some(if n % 16 == 0 { n + 15 } else { n - 1 })),
        (0x130, |n| (n != 63).then_some(n + 1)),
        (0x134, |n| Some(if n == 63 { 0 } else { n + 1 })),
        (0x138, |n| (n != 0).then(|| n - 1)),
        (0x13c, |n| Some(if n == 0 { 63 } else { n - 1 })),
        (0x140, |n| Some(n / 16 * 16 + 15 - n % 16)),
        (0x141, |n| Some(n / 8 * 8 + 7 - n % 8)),
        (0x142, |n| Some([n, 15, 31, 47][n as usize / 16])),
        (0x143, |n| Some([n, 31][n as usize / 32])),
        (0x155, |n| Some(n / 16 * 16 + 5)),
    ];
    for (control, source) in moves {
        call("gfx942", ALL, &dpp(control, 15, 15, false), |n| source(n).map_or(OLD, |it| 100 + it));
        call("gfx942", ALL, &dpp(control, 15, 15, true), |n| source(n).map_or(0, |it| 100 + it));
    }
    call("gfx1100", ALL, &dpp(0x165, 15, 15, false), |n| 100 + (n ^ 5));
    let reversed = (0..8).map(|n| (7 - n) << (3 * n)).sum::<u32>();
    call("gfx1100", !1, &format!("mov.dpp8(i32 %v, i32 {reversed})"), |n| {
        if n == 7 { 0 } else { 100 + (n ^ 7) }
    });
}

#[test]
fn dpp_masks_keep_the_old_value_and_bound_ctrl_covers_inactive_sources() {
    let written = [20..24, 52..56];
    let masked = |n| if written.iter().any(|it| it.contains(&n)) { 99 + n } else { OLD };
    call("gfx942", ALL, &dpp(0x111, 0b1010, 0b0010, true), masked);
    call("gfx1100", 0b1100, &dpp(0x111, 15, 15, false), |n| if n == 2 { OLD } else { 102 });
    call("gfx1100", 0b1100, &dpp(0x111, 15, 15, true), |n| if n == 2 { 0 } else { 102 });
}

#[test]
fn the_dpp_scan_of_gfx9_gives_prefix_sums() {
    let steps = [(0x111, 15), (0x112, 15), (0x114, 15), (0x118, 15), (0x142, 0xa), (0x143, 0xc)];
    let step = |(n, (control, rows))| {
        format!(
            "%moved{n} = call i32 @.update.dpp(i32 0, i32 %sum{n}, i32 {control}, i32 {rows}, i32 15, i1 false)
            %sum{} = add i32 %sum{n}, %moved{n} ",
            n + 1
        )
    };
    let scan: String = steps.into_iter().enumerate().map(step).collect();
    let body = format!("%sum0 = add i32 %v, 0 {scan} %r = add i32 %sum6, 0");
    check("gfx900", ALL, &body, |n| (100..=100 + n).sum());
}

#[test]
fn swizzles_match_the_examples_of_the_cdna4_guide() {
    let swizzle = |pattern: u32, expected: &dyn Fn(u32) -> u32| {
        call("gfx950", ALL, &format!("ds.swizzle(i32 %v, i32 {pattern})"), |n| {
            100 + n / 32 * 32 + expected(n % 32)
        });
    };
    swizzle(0x10 << 10 | 0x1f, &|n| (n + 16) % 32);
    swizzle(3 << 5 | 0x18, &|n| n / 8 * 8 + 3);
    swizzle(0x8000 | 0b01_01_00_11, &|n| n / 4 * 4 + [3, 0, 1, 1][n as usize % 4]);
    swizzle(0xc000 | 1 << 5, &|n| (n + 1) % 32);
    swizzle(0xc400 | 1 << 5, &|n| (n + 31) % 32);
    swizzle(0xc001 | 1 << 5, &|n| (n + n % 2 * 2) % 32);
    let fft = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];
    swizzle(0xe010, &|n| n / 16 * 16 + fft[n as usize % 16]);
    swizzle(0xe01f, &|n| n);
}

#[test]
fn permutes_match_the_examples_of_the_guides() {
    let permute = |name: &str, active, expected: [u32; 4]| {
        let body = format!(
            "%at = extractelement <4 x i32> <i32 0, i32 0, i32 12, i32 4>, i32 %lane
            %r = call i32 @.{name}(i32 %at, i32 %v)"
        );
        check("gfx1200", active, &body, |n| expected[n as usize]);
    };
    permute("ds.permute", 0xf, [101, 103, 0, 102]);
    permute("ds.permute", 0xa, [0, 103, 0, 0]);
    permute("ds.bpermute", 0xf, [100, 100, 103, 101]);
    permute("ds.bpermute", 0xa, [0, 0, 0, 101]);
    permute("ds.bpermute.fi.b32", 0xa, [0, 100, 0, 101]);
}

#[test]
fn a_permute_crosses_the_halves_of_a_wave_except_on_gfx10_and_gfx11() {
    call("gfx942", ALL, "ds.bpermute(i32 132, i32 %v)", |_| 133);
    call("gfx1200+wavefrontsize64", ALL, "ds.bpermute(i32 132, i32 %v)", |_| 133);
    call("gfx1100+wavefrontsize64", ALL, "ds.bpermute(i32 132, i32 %v)", |n| {
        [101, 133][n as usize / 32]
    });
    call("gfx1100+wavefrontsize64", ALL, "permlane64(i32 %v)", |n| 100 + (n + 32) % 64);
    call("gfx1100", ALL, "permlane64(i32 %v)", |n| 100 + n);
}

#[test]
fn permlanes_pick_from_rows_and_groups() {
    let rotate = |name, flags| {
        format!("{name}(i32 {OLD}, i32 %v, i32 u0x87654321, i32 u0x0fedcba9, {flags})")
    };
    call("gfx1100", ALL, &rotate("permlane16", "i1 0, i1 0"), |n| 100 + n / 16 * 16 + (n + 1) % 16);
    call("gfx1100", ALL, &rotate("permlanex16", "i1 0, i1 0"), |n| {
        116 - n / 16 * 16 + (n + 1) % 16
    });
    for (flags, expected) in [("i1 0, i1 0", OLD), ("i1 0, i1 1", 0), ("i1 1, i1 0", 101)] {
        call("gfx1100", 1, &rotate("permlane16", flags), |_| expected);
    }
    call("gfx1200", ALL, "permlanex16.var(i32 0, i32 %v, i32 %lane, i1 0, i1 0)", |n| {
        100 + (n + 16) % 32
    });
    for width in [16, 32] {
        let swap = |field| {
            format!(
                "%both = call {{i32, i32}} @.permlane{width}.swap(i32 %lane, i32 %v, i1 0, i1 0)
            %r = extractvalue {{i32, i32}} %both, {field}"
            )
        };
        check("gfx950", ALL, &swap(0), |n| if n / width % 2 == 1 { 100 + n - width } else { n });
        check("gfx950", ALL, &swap(1), |n| if n / width % 2 == 0 { n + width } else { 100 + n });
    }
    call("gfx1250", ALL, "permlane.bcast(i32 %v, i32 10, i32 8)", |n| 102 + n / 8 * 8);
    call("gfx1250", ALL, "permlane.up(i32 %v, i32 3, i32 8)", |n| {
        if n % 8 < 3 { 100 + n } else { 97 + n }
    });
    call("gfx1250", ALL, "permlane.down(i32 %v, i32 3, i32 8)", |n| {
        if n % 8 > 4 { 100 + n } else { 103 + n }
    });
    call("gfx1250", ALL, "permlane.xor(i32 %v, i32 8, i32 8)", |n| 100 + n / 16 * 16 + n % 8);
    call("gfx1250", ALL, "permlane.idx.gen(i32 10, i32 8)", |n| 4 * (2 + n / 8 * 8));
}

#[test]
fn reductions_and_counters_cover_the_active_lanes() {
    let active = 1 << 63 | 0b110;
    let reductions = [
        ("add", 366),
        ("sub", -366),
        ("umin", 101),
        ("max", 163),
        ("and", 32),
        ("or", 231),
        ("xor", 160),
    ];
    for (name, total) in reductions {
        call("gfx942", active, &format!("wave.reduce.{name}(i32 %v, i32 0)"), |_| {
            i32::cast_unsigned(total)
        });
    }
    let floats = "%x = uitofp i32 %v to float %sum = call float @.wave.reduce.fadd(float %x, i32 0)
        %r = fptoui float %sum to i32";
    check("gfx942", active, floats, |_| 366);
    let counter = "store i32 10, ptr addrspace(3) @lds
        %first = call i32 @.ds.append(ptr addrspace(3) @lds, i1 false)
        %r = call i32 @.ds.consume(ptr addrspace(3) @lds, i1 false)";
    check("gfx942", active, counter, |_| 13);
}
