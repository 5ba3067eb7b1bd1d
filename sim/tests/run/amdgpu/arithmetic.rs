//! Operations within one lane.

use amdcc_sim::Argument;

use super::{keep, kernel};
use crate::support::{launch, output, zeros};

/// Each case is the result's type, a call, and the result's bits.
#[track_caller]
fn check(processor: &str, cases: &[(&str, &str, u64)]) {
    for (ty, call, expected) in cases {
        let ir = kernel("", &format!("%r = call {ty} @.{call} {}", keep(ty)));
        let out = output(processor, &ir, &launch(1, 1), vec![zeros(2)]);
        let found = u64::from(out[1]) << 32 | u64::from(out[0]);
        assert!(found == *expected, "{call} on {processor} gives {found:#x}, not {expected:#x}");
    }
}

fn float(value: f32) -> u64 {
    value.to_bits().into()
}

#[test]
fn bits_and_bytes() {
    check(
        "gfx1250",
        &[
            ("i32", "ubfe(i32 u0x12345678, i32 36, i32 8)", 0x67),
            ("i32", "ubfe(i32 -1, i32 0, i32 32)", 0),
            ("i32", "sbfe(i32 u0x12345678, i32 0, i32 4)", 0xffff_fff8),
            ("i32", "sbfe(i32 u0x80000000, i32 28, i32 8)", 0xffff_fff8),
            ("i32", "sbfe(i32 -1, i32 4, i32 0)", 0),
            ("i32", "alignbyte(i32 u0x11223344, i32 u0x55667788, i32 5)", 0x4455_6677),
            ("i32", "perm(i32 u0x11223344, i32 u0x85667788, i32 u0x07000c0d)", 0x1188_00ff),
            ("i32", "perm(i32 u0x1122b344, i32 u0x85667788, i32 u0x0b0a0908)", 0x00ff_ff00),
            ("i32", "bitop3(i32 u0xf0, i32 u0xcc, i32 u0xaa, i32 u0xea)", 0xea),
            ("i16", "bitop3(i16 u0xf0, i16 u0xcc, i16 u0xaa, i32 u0x41)", 0xff41),
            ("i32", "lerp(i32 u0xff010100, i32 u0xff020200, i32 u0x01010001)", 0xff02_0100),
            ("i32", "sad.u8(i32 u0x0a00ff01, i32 u0x03050000, i32 1000)", 1268),
            ("i32", "sad.hi.u8(i32 3, i32 5, i32 1)", 0x2_0001),
            ("i32", "msad.u8(i32 u0x0a00ff01, i32 u0x03050000, i32 1000)", 1012),
            ("i32", "sad.u16(i32 u0x0001ffff, i32 u0x00030000, i32 1)", 0x1_0002),
            (
                "i64",
                "qsad.pk.u16.u8(i64 u0x0706050403020100, i32 0, i64 u0xffff)",
                0x12_000e_000a_0005,
            ),
            ("i64", "mqsad.pk.u16.u8(i64 u0x0706050403020100, i32 1, i64 0)", 0x2_0001_0000_0001),
            ("i32", "sffbh(i32 u0xffff0000)", 16),
            ("i32", "mul.i24(i32 u0x01ffffff, i32 3)", 0xffff_fffd),
            ("i32", "mulhi.u24(i32 -1, i32 -1)", 0xffff),
            ("i32", "prng.b32(i32 u0x80000001)", 199),
            ("i32", "add.max.i32(i32 u0x7fffffff, i32 1, i32 0, i1 false)", 0x7fff_ffff),
            ("i32", "add.min.i32(i32 -5, i32 1, i32 9, i1 true)", 0),
            (
                "<2 x i16>",
                "pk.add.max.u16(<2 x i16> <i16 -1, i16 1>, <2 x i16> splat (i16 2), <2 x i16> splat (i16 9), i1 false)",
                0x9_ffff,
            ),
        ],
    );
}

#[test]
fn packing_conversions() {
    check(
        "gfx1250",
        &[
            ("<2 x half>", "cvt.pkrtz(float 2051.0, float -1.0e6)", 0xfbff_6801),
            ("<2 x i16>", "cvt.pknorm.i16(float -2.0, float 0.25)", 0x2000_8001),
            ("<2 x i16>", "cvt.pknorm.u16(float 0x7ff8000000000000, float 1.5)", 0xffff_0000),
            ("<2 x i16>", "cvt.pk.i16(i32 -70000, i32 70000)", 0x7fff_8000),
            ("<2 x i16>", "cvt.pk.u16(i32 5, i32 -1)", 0xffff_0005),
            ("i32", "cvt.pk.u8.f32(float 3.5, i32 6, i32 -1)", 0xff04_ffff),
            ("float", "cvt.off.f32.i4(i32 25)", float(-0.4375)),
            ("i16", "ashr.pk.i8.i32(i32 -4096, i32 40, i32 2)", 0x0a80),
            ("i16", "ashr.pk.u8.i32(i32 -4096, i32 4096, i32 2)", 0xff00),
            ("i16", "sat.pk4.i4.i8(i32 u0x80ff0309)", 0x8f37),
            ("i16", "sat.pk4.u4.u8(i32 u0x80ff0309)", 0xff39),
            ("i16", "cvt.pk.fp8.f16(<2 x half> <half 1.0, half -2.0>)", 0xc038),
            ("<2 x half>", "cvt.pk.f16.bf8(i16 u0xc03c)", 0xc000_3c00),
        ],
    );
}

#[test]
fn eight_bit_floats_have_each_processors_encoding() {
    check(
        "gfx942",
        &[
            ("float", "cvt.f32.fp8(i32 u0x7f00, i32 1)", float(240.0)),
            ("float", "cvt.f32.fp8(i32 1, i32 0)", float(1.0 / 1024.0)),
            ("float", "cvt.f32.bf8(i32 u0xff000000, i32 3)", float(-57344.0)),
            (
                "<2 x float>",
                "cvt.pk.f32.fp8(i32 u0x48400000, i1 true)",
                float(2.0) << 32 | float(1.0),
            ),
            ("i32", "cvt.pk.fp8.f32(float 247.0, float 248.0, i32 -1, i1 false)", 0xffff_807f),
            ("i32", "cvt.pk.bf8.f32(float -0.0, float 1.0, i32 -1, i1 true)", 0x4000_ffff),
        ],
    );
    for processor in ["gfx950", "gfx1200"] {
        check(
            processor,
            &[
                ("float", "cvt.f32.fp8(i32 u0x7e00, i32 1)", float(448.0)),
                ("float", "cvt.f32.fp8(i32 1, i32 0)", float(1.0 / 512.0)),
                ("float", "cvt.f32.fp8(i32 u0x80, i32 0)", float(-0.0)),
                ("float", "cvt.f32.bf8(i32 u0xfc000000, i32 3)", float(f32::NEG_INFINITY)),
                ("i32", "cvt.pk.fp8.f32(float 464.0, float 465.0, i32 0, i1 false)", 0x7f7e),
                ("i32", "cvt.pk.fp8.f32(float 1.0625, float 1.1875, i32 0, i1 false)", 0x3a38),
                ("i32", "cvt.pk.bf8.f32(float -0.0, float 61440.0, i32 0, i1 false)", 0x7c80),
            ],
        );
    }
}

#[test]
fn every_eight_bit_float_survives_a_round_trip() {
    for (processor, format) in
        [("gfx942", "fp8"), ("gfx942", "bf8"), ("gfx950", "fp8"), ("gfx950", "bf8")]
    {
        let body = format!(
            "%x = call float @.cvt.f32.{format}(i32 %lane, i32 0)
            %r = call i32 @.cvt.pk.{format}.f32(float %x, float 0.0, i32 0, i1 false) {}",
            keep("i32")
        );
        let is_other_nan = |byte| (processor, format) == ("gfx950", "bf8") && byte & 0x7f > 0x7c;
        let expected: Vec<_> =
            (0..256).map(|it| if is_other_nan(it) { it | 3 } else { it }).collect();
        assert_eq!(
            output(processor, &kernel("", &body), &launch(256, 256), vec![zeros(256)]),
            expected
        );
    }
}

#[test]
fn math() {
    let subnormal = "float 0x3800000000000000";
    check(
        "gfx942",
        &[
            ("float", "rcp(float -2.0)", float(-0.5)),
            ("float", &format!("rcp({subnormal})"), float(f32::INFINITY)),
            ("float", &format!("log({subnormal})"), float(f32::NEG_INFINITY)),
            ("float", "exp2(float -127.0)", 0),
            ("half", "rcp(half 32768.0)", 0x0200),
            ("double", "rsq(double 16.0)", 0.25f64.to_bits()),
            ("float", "rsq.clamp(float -0.0)", float(f32::MIN)),
            ("float", "sqrt(float 2.0)", float(std::f32::consts::SQRT_2)),
            ("float", "sin(float 1000.75)", float(-1.0)),
            ("float", "sin(float 0.375)", float(std::f32::consts::FRAC_1_SQRT_2)),
            ("float", "cos(float 0.25)", 0),
            ("float", "cos(float -3.5)", float(-1.0)),
            ("float", "fract(float -1.25)", float(0.75)),
            ("float", "fract(float 0xb800000000000000)", 0x3f7f_ffff),
            ("float", "frexp.mant(float -12.0)", float(-0.75)),
            ("i32", &format!("frexp.exp({subnormal})"), (-126i32).cast_unsigned().into()),
            ("i32", "frexp.exp(double 0x7ff0000000000000)", 0),
            ("float", "fmed3(float 3.0, float 1.0, float 2.0)", float(2.0)),
            ("float", "fmed3(float 3.0, float 0x7ff8000000000000, float 2.0)", float(2.0)),
            ("float", "cubeid(float 1.0, float -3.0, float 2.0)", float(3.0)),
            ("float", "cubetc(float 1.0, float -3.0, float 2.0)", float(-2.0)),
            ("float", "cubesc(float 4.0, float -3.0, float 2.0)", float(-2.0)),
            ("float", "cubema(float 2.0, float 2.0, float -2.0)", float(-4.0)),
            // 2/π cut to 53 bits, which is one less than the nearest.
            ("double", "trig.preop(double 1.0, i32 0)", std::f64::consts::FRAC_2_PI.to_bits() - 1),
        ],
    );
    check("gfx803", &[("float", "sin(float 1000.75)", 0)]);
}

#[test]
fn each_class_has_its_own_bit() {
    let values = ["7c01", "7e00", "fc00", "bc00", "8001", "8000", "0000", "03ff", "0400", "7c00"];
    for (class, value) in values.into_iter().enumerate() {
        let body = format!(
            "%mask = shl i32 1, %lane %is = call i1 @.class(half 0xH{value}, i32 %mask)
            %r = zext i1 %is to i32 {}",
            keep("i32")
        );
        let expected: Vec<_> = (0..10).map(|bit| u32::from(bit == class)).collect();
        assert_eq!(
            output("gfx942", &kernel("", &body), &launch(10, 10), vec![zeros(10)]),
            expected
        );
    }
}

#[test]
fn dot_products() {
    check(
        "gfx1200",
        &[
            ("i32", "sdot4(i32 u0xff020380, i32 u0x05ff0201, i32 200, i1 false)", 71),
            ("i32", "udot4(i32 -1, i32 2, i32 -1, i1 false)", 509),
            ("i32", "udot4(i32 -1, i32 2, i32 -1, i1 true)", 0xffff_ffff),
            ("i32", "sdot8(i32 u0xf8, i32 u0x17, i32 u0x80000000, i1 true)", 0x8000_0000),
            ("i32", "sudot4(i1 true, i32 255, i1 false, i32 255, i32 300, i1 false)", 45),
            ("i32", "sudot8(i1 false, i32 15, i1 true, i32 15, i32 20, i1 false)", 5),
            (
                "i32",
                "sdot2(<2 x i16> <i16 -2, i16 3>, <2 x i16> <i16 5, i16 7>, i32 1, i1 false)",
                12,
            ),
            (
                "float",
                "fdot2(<2 x half> <half 1.5, half 2.0>, <2 x half> <half 2.0, half -4.0>, float 0.25, i1 false)",
                float(-4.75),
            ),
            (
                "half",
                "fdot2.f16.f16(<2 x half> splat (half 1.5), <2 x half> splat (half 2.0), half 2.0)",
                0x4800,
            ),
            ("float", "dot4.f32.fp8.bf8(i32 u0x4038, i32 u0x4440, float 1.0)", float(11.0)),
        ],
    );
}

/// What LLVM expands a division of `ty` into, on the pairs in `%out`.
fn division(ty: &str) -> String {
    let fma =
        |name, a, b, c| format!("%{name} = call {ty} @llvm.fma({ty} {a}, {ty} {b}, {ty} {c})");
    let steps = [
        fma("e0", "%minus", "%r0", "1.0"),
        fma("r1", "%r0", "%e0", "%r0"),
        fma("e1", "%minus", "%r1", "1.0"),
        fma("r2", "%r1", "%e1", "%r1"),
        format!("%q0 = fmul {ty} %n, %r2"),
        fma("e2", "%minus", "%q0", "%n"),
        fma("q1", "%e2", "%r2", "%q0"),
        fma("e3", "%minus", "%q1", "%n"),
    ];
    let body = format!(
        "%at = getelementptr <2 x {ty}>, ptr addrspace(1) %out, i32 %lane
        %pair = load <2 x {ty}>, ptr addrspace(1) %at
        %a = extractelement <2 x {ty}> %pair, i32 0
        %b = extractelement <2 x {ty}> %pair, i32 1
        %below = call {{{ty}, i1}} @.div.scale({ty} %a, {ty} %b, i1 false)
        %above = call {{{ty}, i1}} @.div.scale({ty} %a, {ty} %b, i1 true)
        %d = extractvalue {{{ty}, i1}} %below, 0
        %n = extractvalue {{{ty}, i1}} %above, 0
        %flag = extractvalue {{{ty}, i1}} %above, 1
        %minus = fneg {ty} %d
        %r0 = call {ty} @.rcp({ty} %d)
        {}
        %q2 = call {ty} @.div.fmas({ty} %e3, {ty} %r2, {ty} %q1, i1 %flag)
        %q = call {ty} @.div.fixup({ty} %q2, {ty} %b, {ty} %a)
        store {ty} %q, ptr addrspace(1) %at",
        steps.join("\n")
    );
    kernel("", &body)
}

macro_rules! check_division {
    ($float:ty, $bits:ty, $ty:literal, $exponents:expr) => {{
        let fraction_bits = <$float>::MANTISSA_DIGITS - 1;
        let all: $bits = (1 << fraction_bits) - 1;
        let with =
            |exponent: $bits| [0, 3, all / 3, all / 7 * 5].map(|it| exponent << fraction_bits | it);
        let values: Vec<_> =
            $exponents.into_iter().flat_map(with).map(<$float>::from_bits).collect();
        for &a in &values {
            let bytes =
                values.iter().flat_map(|b| [a, -b]).flat_map(<$float>::to_le_bytes).collect();
            let count = values.len() as u32;
            let out = output(
                "gfx1100",
                &division($ty),
                &launch(count, count),
                vec![Argument::Buffer(bytes)],
            );
            let bytes: Vec<_> = out.into_iter().flat_map(u32::to_le_bytes).collect();
            for (b, found) in values.iter().zip(bytes.as_chunks().0.iter().step_by(2)) {
                let (found, wanted) = (<$float>::from_le_bytes(*found), a / -b);
                let agree =
                    found.to_bits() == wanted.to_bits() || found.is_nan() && wanted.is_nan();
                assert!(agree, "{a:e} / -{b:e} gives {found:e}, not {wanted:e}");
            }
        }
    }};
}

#[test]
fn the_steps_of_a_division_give_the_hosts_quotient() {
    check_division!(
        f32,
        u32,
        "float",
        [0, 1, 23, 24, 25, 31, 110, 127, 128, 140, 223, 252, 253, 254, 255]
    );
    check_division!(
        f64,
        u64,
        "double",
        [0, 1, 53, 54, 255, 990, 1023, 1024, 1050, 1791, 2044, 2045, 2046, 2047]
    );
}
