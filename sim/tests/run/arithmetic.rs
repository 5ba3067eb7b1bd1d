//! Every operation on edge values of every type, against LLVM's own constant folder.

use std::fmt::Write;

use amdcc_builtins::Target;
use amdcc_llvm::Llvm;
use amdcc_llvm::ir::{self, Constant, Opcode};
use amdcc_lower::{Lowering, OptLevel};

use crate::support::{assert_computes, launch, output, storing, target, zeros};

/// Room for the widest result.
const SLOT_WORDS: usize = 16;

const WIDTHS: [u32; 11] = [1, 7, 8, 16, 24, 32, 33, 64, 80, 100, 128];
const WIDE_WIDTHS: [u32; 2] = [130, 256];

/// Each with the bits of its exponent and of its fraction.
const FLOATS: [(&str, u32, u32); 4] =
    [("half", 5, 10), ("bfloat", 8, 7), ("float", 8, 23), ("double", 11, 52)];

/// Instructions on constants, each with the type of its result.
#[derive(Default)]
struct Cases(Vec<(String, String)>);

impl Cases {
    fn add(&mut self, ty: impl ToString, instruction: String) {
        self.0.push((ty.to_string(), instruction));
    }

    fn module(&self) -> String {
        let mut text = format!("target datalayout = \"{}\"\n", Target::DATA_LAYOUT);
        text += "define amdgpu_kernel void @k(ptr addrspace(1) %out) {\n";
        for (n, (ty, instruction)) in self.0.iter().enumerate() {
            writeln!(text, "%r{n} = {instruction}").unwrap();
            let mut value = format!("%r{n}");
            // Which NaN an operation gives is not defined.
            if FLOATS.iter().any(|float| float.0 == ty) {
                writeln!(text, "%n{n} = fcmp uno {ty} %r{n}, 0.0").unwrap();
                writeln!(text, "%c{n} = select i1 %n{n}, {ty} 77.0, {ty} %r{n}").unwrap();
                value = format!("%c{n}");
            }
            let at = n * SLOT_WORDS;
            writeln!(text, "%p{n} = getelementptr i32, ptr addrspace(1) %out, i32 {at}").unwrap();
            writeln!(text, "store volatile {ty} {value}, ptr addrspace(1) %p{n}").unwrap();
        }
        text + "ret void }"
    }

    /// Runs the instructions, and runs what is left when LLVM has folded them. Poison is skipped.
    fn check(&self) {
        let (context, text) = (Llvm::load().unwrap().context(), self.module());
        let mut module = context.parse("cases.ll", text.as_bytes()).unwrap();
        let options = amdcc_lower::Options { level: Some(OptLevel::O1), ..Default::default() };
        Lowering::new(&context, &target("gfx1100"), options).run(&mut module).unwrap();
        let block = ir::functions(&module).next().unwrap().blocks().next().unwrap();
        let stores = block.instructions().filter(|it| it.opcode() == Some(Opcode::LLVMStore));
        let folded: Vec<_> = stores.map(|it| it.operand(0).unwrap().as_constant()).collect();
        assert_eq!(folded.len(), self.0.len());

        let size = (self.0.len() * SLOT_WORDS) as u32;
        let run = |ir: &str| output("gfx1100", ir, &launch(1, 1), vec![zeros(size)]);
        let (found, expected) = (run(&text), run(&module.print_to_string().to_string()));
        let slots = found.chunks(SLOT_WORDS).zip(expected.chunks(SLOT_WORDS));
        let mut compared = 0;
        for ((found, expected), (folded, case)) in slots.zip(folded.iter().zip(&self.0)) {
            if !matches!(folded, None | Some(Constant::Undefined)) {
                assert_eq!(found, expected, "{}", case.1);
                compared += 1;
            }
        }
        assert!(compared * 2 > self.0.len(), "LLVM folded only {compared} of {}", self.0.len());
    }
}

/// 0, 1, -1, 5, the least and the greatest value, and one with a mixture of bits.
fn integers(bits: u32) -> Vec<String> {
    let hex = |bit: &dyn Fn(u32) -> bool| {
        let digit = |at: u32| (0..4).filter(|n| at + n < bits && bit(at + n)).map(|n| 1 << n).sum();
        let digits =
            (0..bits.div_ceil(4)).rev().map(|n| char::from_digit(digit(4 * n), 16).unwrap());
        format!("u0x{}", digits.collect::<String>())
    };
    let patterns: [&dyn Fn(u32) -> bool; 7] = [
        &|_| false,
        &|n| n == 0,
        &|_| true,
        &|n| n == 0 || n == 2,
        &|n| n == bits - 1,
        &|n| n != bits - 1,
        &|n| (n * n + n / 3) % 7 < 3,
    ];
    patterns.map(hex).into()
}

fn floats((ty, exponent, fraction): (&str, u32, u32)) -> Vec<String> {
    let (bits, top) = (1 + exponent + fraction, (1u64 << exponent) - 1);
    let (one, infinity, half) = (top >> 1 << fraction, top << fraction, 1 << (fraction - 1));
    let (sign, two_and_a_half) = (1 << (bits - 1), one + 2 * half + half / 2);
    let mixed = one + (9 << fraction) + (0x5_a3c9_17e5_d2b7 >> (52 - fraction));
    let values = [0, sign, 1, one + 1, sign | two_and_a_half, mixed, infinity - 1, sign | infinity];
    let write = |value: u64| format!("bitcast (i{bits} {value} to {ty})");
    values.into_iter().chain([infinity | half]).map(write).collect()
}

fn pairs(values: &[String]) -> impl Iterator<Item = (&String, &String)> {
    values.iter().flat_map(move |a| values.iter().map(move |b| (a, b)))
}

#[test]
fn integer_instructions() {
    for bits in WIDTHS.into_iter().chain(WIDE_WIDTHS) {
        let (mut cases, ty, values) = (Cases::default(), format!("i{bits}"), integers(bits));
        for (a, b) in pairs(&values) {
            let mut names = vec!["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr"];
            if bits <= 128 && *b != values[0] {
                names.extend(["udiv", "urem", "sdiv", "srem"]);
            }
            names.iter().for_each(|name| cases.add(&ty, format!("{name} {ty} {a}, {b}")));
            for test in ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"] {
                cases.add("i1", format!("icmp {test} {ty} {a}, {b}"));
            }
        }
        for (a, name) in values.iter().flat_map(|a| ["shl", "lshr", "ashr"].map(|name| (a, name))) {
            cases.add(&ty, format!("{name} {ty} {a}, {}", bits * 3 / 4));
        }
        cases.check();
    }
}

#[test]
fn integer_intrinsics() {
    for bits in [7, 16, 32, 48, 128] {
        let (mut cases, ty, values) = (Cases::default(), format!("i{bits}"), integers(bits));
        let mut call = |result: &str, name: &str, arguments: String| {
            cases.add(result, format!("call {result} @llvm.{name}({arguments})"));
        };
        for (a, b) in pairs(&values) {
            let both = || format!("{ty} {a}, {ty} {b}");
            for sign in ["s", "u"] {
                for name in ["min", "max", "add.sat", "sub.sat"] {
                    call(&ty, &format!("{sign}{name}"), both());
                }
                for name in ["add", "sub", "mul"] {
                    call(&format!("{{{ty}, i1}}"), &format!("{sign}{name}.with.overflow"), both());
                }
                call("i8", &format!("{sign}cmp"), both());
            }
            for (name, by) in [("fshl", 0), ("fshl", 45), ("fshr", 0), ("fshr", 45)] {
                call(&ty, name, format!("{}, {ty} {by}", both()));
            }
            for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"] {
                call(
                    &ty,
                    &format!("vector.reduce.{name}"),
                    format!("<3 x {ty}> <{}, {ty} 3>", both()),
                );
            }
        }
        for a in &values {
            let swap = (bits % 16 == 0).then_some("bswap");
            for name in ["ctpop", "bitreverse"].into_iter().chain(swap) {
                call(&ty, name, format!("{ty} {a}"));
            }
            for name in ["abs", "ctlz", "cttz"] {
                call(&ty, name, format!("{ty} {a}, i1 false"));
            }
        }
        cases.check();
    }
}

#[test]
fn floating_point_operations() {
    for float in FLOATS {
        let (mut cases, ty, values) = (Cases::default(), float.0, floats(float));
        for (a, b) in pairs(&values) {
            for name in ["fadd", "fsub", "fmul", "fdiv", "frem"] {
                cases.add(ty, format!("{name} {ty} {a}, {b}"));
            }
            for test in ["oeq", "ogt", "ole", "one", "ord", "ueq", "uge", "ult", "une", "uno"] {
                cases.add("i1", format!("fcmp {test} {ty} {a}, {b}"));
            }
            for name in ["minnum", "maxnum", "minimum", "maximum", "minimumnum", "copysign"] {
                cases.add(ty, format!("call {ty} @llvm.{name}({ty} {a}, {ty} {b})"));
            }
            cases.add(ty, format!("call {ty} @llvm.fma({ty} {a}, {ty} {b}, {ty} -1.0)"));
        }
        for a in &values {
            cases.add(ty, format!("fneg {ty} {a}"));
            for name in ["fabs", "floor", "ceil", "trunc", "round", "roundeven", "rint", "sqrt"] {
                cases.add(ty, format!("call {ty} @llvm.{name}({ty} {a})"));
            }
            for by in [-3, 20, -140, 2000] {
                cases.add(ty, format!("call {ty} @llvm.ldexp({ty} {a}, i32 {by})"));
            }
            for class in (0..10).map(|bit| 1 << bit) {
                cases.add("i1", format!("call i1 @llvm.is.fpclass({ty} {a}, i32 {class})"));
            }
        }
        let parts = format!("{{{ty}, i32}}");
        values[..7]
            .iter()
            .for_each(|a| cases.add(&parts, format!("call {parts} @llvm.frexp({ty} {a})")));
        cases.check();
    }
}

#[test]
fn conversions() {
    let mut cases = Cases::default();
    for from in WIDTHS.into_iter().chain(WIDE_WIDTHS) {
        for (a, to) in
            integers(from).iter().flat_map(|a| [1, 8, 32, 33, 64, 80, 256].map(|to| (a, to)))
        {
            let names: &[&str] = if to < from { &["trunc"] } else { &["zext", "sext"] };
            for name in names.iter().filter(|_| to != from) {
                cases.add(format!("i{to}"), format!("{name} i{from} {a} to i{to}"));
            }
        }
    }
    for (index, float) in FLOATS.into_iter().enumerate() {
        let ty = float.0;
        for (bits, sign) in WIDTHS.into_iter().flat_map(|bits| [(bits, 's'), (bits, 'u')]) {
            let integer = format!("i{bits}");
            for a in integers(bits) {
                cases.add(ty, format!("{sign}itofp {integer} {a} to {ty}"));
            }
            for a in floats(float) {
                cases.add(&integer, format!("fpto{sign}i {ty} {a} to {integer}"));
                cases.add(&integer, format!("call {integer} @llvm.fpto{sign}i.sat({ty} {a})"));
            }
        }
        for &wider in &FLOATS[(index + 1).max(2)..] {
            let to = wider.0;
            floats(float).iter().for_each(|a| cases.add(to, format!("fpext {ty} {a} to {to}")));
            floats(wider).iter().for_each(|a| cases.add(ty, format!("fptrunc {to} {a} to {ty}")));
        }
    }
    // Just above a tie, by less than a wider type in between would keep.
    cases.add("half", "fptrunc double 0x3FF0020000000001 to half".to_owned());
    cases.add("bfloat", "fptrunc double 0x3FF0100000000001 to bfloat".to_owned());
    cases.add("float", "uitofp i64 u0x8000008000000001 to float".to_owned());
    cases.check();
}

#[test]
fn vectors_and_aggregates() {
    let mut cases = Cases::default();
    let shapes = [(96, 1), (32, 3), (12, 8), (6, 16), (4, 24), (3, 32), (2, 48), (1, 96)];
    let vector = |(len, bits): (usize, u32)| {
        let values = integers(bits).into_iter().rev().cycle().take(len);
        let elements: Vec<_> = values.map(|value| format!("i{bits} {value}")).collect();
        format!("<{len} x i{bits}> <{}>", elements.join(", "))
    };
    for from in shapes {
        // LLVM 22 folds this wrongly unless one width divides the other.
        for (len, bits) in shapes.into_iter().filter(|to| to.1.max(from.1) % to.1.min(from.1) == 0)
        {
            cases.add(
                format!("<{len} x i{bits}>"),
                format!("bitcast {} to <{len} x i{bits}>", vector(from)),
            );
        }
    }
    let (a, b) = ("<3 x i64> <i64 1, i64 -2, i64 3>", "<3 x i64> <i64 7, i64 8, i64 -9>");
    cases.add(
        "<4 x i64>",
        format!("shufflevector {a}, {b}, <4 x i32> <i32 5, i32 0, i32 3, i32 1>"),
    );
    cases.add("<3 x i64>", format!("select <3 x i1> <i1 1, i1 0, i1 1>, {a}, {b}"));
    cases.add("<3 x i64>", format!("insertelement {a}, i64 44, i1 1"));
    cases.add("i64", format!("extractelement {b}, i32 2"));
    let nested = "{i8, [2 x {i16, i64}], i1}";
    let value =
        "{i8 1, [2 x {i16, i64}] [{i16, i64} {i16 2, i64 3}, {i16, i64} {i16 4, i64 -5}], i1 1}";
    cases.add("i64", format!("extractvalue {nested} {value}, 1, 1, 1"));
    cases.add(nested, format!("insertvalue {nested} {value}, i16 9, 1, 1, 0"));
    cases.check();
}

#[test]
fn each_lane_has_its_own_element_index() {
    let body = "
        %at = urem i32 %id, 3
        %wide = zext i32 %id to i64
        %changed = insertelement <3 x i64> <i64 1000, i64 2000, i64 3000>, i64 %wide, i32 %at
        %from = and i32 %id, 1
        %found = extractelement <3 x i64> %changed, i32 %from
        %result = trunc i64 %found to i32";
    assert_computes(&storing(body), |id| if id % 3 == id % 2 { id } else { 1000 + id % 2 * 1000 });
}

#[test]
fn a_directed_rounding_takes_the_neighbour_on_its_side() {
    // Above 1, `half` has steps of 2^-10, and here `id` adds steps of 2^-13.
    for (mode, bias) in [("towardzero", 0), ("upward", 0), ("downward", 7)] {
        let body = format!(
            "%step = shl i32 %id, 10
             %bits = add i32 %step, u0xBF800000
             %negative = bitcast i32 %bits to float
             %half = call half @llvm.fptrunc.round(float %negative, metadata !\"round.{mode}\")
             %short = bitcast half %half to i16
             %result = zext i16 %short to i32"
        );
        assert_computes(&storing(&body), |id| 0xbc00 + (id + bias) / 8);
    }
}

#[test]
fn a_bitcast_splits_elements_that_straddle_others() {
    let body = "
        %vector = insertelement <2 x i24> <i24 u0x123456, i24 0>, i24 u0xABCDEF, i32 1
        %shorts = bitcast <2 x i24> %vector to <3 x i16>
        %index = urem i32 %id, 3
        %short = extractelement <3 x i16> %shorts, i32 %index
        %result = zext i16 %short to i32";
    assert_computes(&storing(body), |id| [0x3456, 0xef12, 0xabcd][id as usize % 3]);
}

/// The folder uses the host's C library for these, in `double`.
#[test]
fn transcendental_intrinsics() {
    let mut cases = Cases::default();
    let names = "sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10";
    for x in ["0.25", "0.75"] {
        for name in names.split(' ') {
            cases.add("float", format!("call float @llvm.{name}(float {x})"));
        }
        cases.add("float", format!("call float @llvm.pow(float {x}, float 1.5)"));
        cases.add("float", format!("call float @llvm.powi(float {x}, i32 -3)"));
        cases.add("{float, float}", format!("call {{float, float}} @llvm.sincos(float {x})"));
    }
    cases.check();
}
