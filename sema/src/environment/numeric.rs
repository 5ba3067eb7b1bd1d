//! The predefined macros that describe the arithmetic types, on which the built-in headers rest.
//!
//! In OpenCL C, `long long` and `long double` have 128 bits.

use amdcc_syntax::{CStandard, Language, MacroFamily};

use self::Sign::{Signed, Unsigned};
use super::Source;

/// A standard integer type, as signed and as unsigned.
#[derive(Clone, Copy)]
struct Integer {
    names: [&'static str; 2],
    /// Its length modifier in a `printf` format.
    modifier: &'static str,
    suffixes: [&'static str; 2],
    bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Signed,
    Unsigned,
}

const CHAR: Integer = Integer {
    names: ["signed char", "unsigned char"],
    modifier: "hh",
    suffixes: ["", ""],
    bits: 8,
};
const SHORT: Integer =
    Integer { names: ["short", "unsigned short"], modifier: "h", suffixes: ["", ""], bits: 16 };
const INT: Integer =
    Integer { names: ["int", "unsigned int"], modifier: "", suffixes: ["", "U"], bits: 32 };
const LONG: Integer = Integer {
    names: ["long int", "long unsigned int"],
    modifier: "l",
    suffixes: ["L", "UL"],
    bits: 64,
};
const LONG_LONG: Integer = Integer {
    names: ["long long int", "long long unsigned int"],
    modifier: "ll",
    suffixes: ["LL", "ULL"],
    bits: 64,
};

/// An IEEE 754 binary format, by the values of [`FLOAT_COUNTS`] and [`FLOAT_LIMITS`].
struct Float([&'static str; 7], [&'static str; 4]);

const FLOAT_COUNTS: [&str; 7] =
    ["MANT_DIG", "DIG", "DECIMAL_DIG", "MIN_EXP", "MAX_EXP", "MIN_10_EXP", "MAX_10_EXP"];
const FLOAT_LIMITS: [&str; 4] = ["MAX", "MIN", "DENORM_MIN", "EPSILON"];

const BINARY16: Float = Float(
    ["11", "3", "5", "(-13)", "16", "(-4)", "4"],
    ["6.5504e+4", "6.103515625e-5", "5.9604644775390625e-8", "9.765625e-4"],
);
const BINARY32: Float = Float(
    ["24", "6", "9", "(-125)", "128", "(-37)", "38"],
    ["3.40282347e+38", "1.17549435e-38", "1.40129846e-45", "1.19209290e-7"],
);
const BINARY64: Float = Float(
    ["53", "15", "17", "(-1021)", "1024", "(-307)", "308"],
    [
        "1.7976931348623157e+308",
        "2.2250738585072014e-308",
        "4.9406564584124654e-324",
        "2.2204460492503131e-16",
    ],
);
const BINARY128: Float = Float(
    ["113", "33", "36", "(-16381)", "16384", "(-4931)", "4932"],
    [
        "1.18973149535723176508575932662800702e+4932",
        "3.36210314311209350626267781732175260e-4932",
        "6.47517511943802511092443895822764655e-4966",
        "1.92592994438723585305597794258492732e-34",
    ],
);

const PREFIXES: &[&str] = &[
    "__BOOL_",
    "__CHAR",
    "__CLANG_ATOMIC_",
    "__DBL_",
    "__DECIMAL_",
    "__FLT",
    "__GCC_ATOMIC_",
    "__INT",
    "__LDBL_",
    "__LLONG_",
    "__LONG_",
    "__POINTER_",
    "__PTRDIFF_",
    "__SCHAR_",
    "__SHRT_",
    "__SIG_",
    "__SIZE",
    "__UINT",
    "__WCHAR_",
    "__WINT_",
];

pub(super) fn family(language: Language) -> MacroFamily {
    Source::family(PREFIXES, move |source| describe_types(source, language))
}

fn describe_types(source: &mut Source, language: Language) {
    let is_opencl = language.is_opencl();
    let long_long = Integer { bits: if is_opencl { 128 } else { 64 }, ..LONG_LONG };
    describe_basic_integers(source, long_long);
    describe_sizes(source, long_long.bits);
    describe_integer_aliases(source, long_long);
    if language.is_c_from(CStandard::C23) {
        source.define(&["__CHAR8_TYPE__"], &[CHAR.name(Unsigned)]);
        source.define(&["__CLANG_ATOMIC_CHAR8_T_LOCK_FREE"], &["2"]);
        source.define(&["__GCC_ATOMIC_CHAR8_T_LOCK_FREE"], &["2"]);
    }
    source.define(&["__FLT_RADIX__"], &["2"]);
    source.define(&["__DECIMAL_DIG__"], &["__LDBL_DECIMAL_DIG__"]);
    BINARY16.describe(source, "__FLT16_", "F16");
    BINARY32.describe(source, "__FLT_", "F");
    BINARY64.describe(source, "__DBL_", "");
    (if is_opencl { BINARY128 } else { BINARY64 }).describe(source, "__LDBL_", "L");
}

fn describe_basic_integers(source: &mut Source, long_long: Integer) {
    for (name, integer) in [
        ("SHRT", SHORT),
        ("INT", INT),
        ("LONG", LONG),
        ("WCHAR", INT),
        ("WINT", INT),
        ("SIG_ATOMIC", INT),
    ] {
        integer.max(source, name, Signed);
        integer.width(source, name);
    }
    CHAR.max(source, "SCHAR", Signed);
    long_long.max(source, "LONG_LONG", Signed);
    long_long.width(source, "LLONG");
    LONG.width(source, "POINTER");
    source.define(&["__CHAR_BIT__"], &["8"]);
    source.flag("__BOOL_WIDTH__");
    for (name, spelling) in [
        ("WCHAR", INT.name(Signed)),
        ("WINT", INT.name(Signed)),
        ("CHAR16", SHORT.name(Unsigned)),
        ("CHAR32", INT.name(Unsigned)),
    ] {
        source.define(&["__", name, "_TYPE__"], &[spelling]);
    }
}

fn describe_sizes(source: &mut Source, long_long_bits: u32) {
    let is_wide = long_long_bits > 64;
    let sizes: [(&str, &[&str]); 5] = [
        ("2", &["SHORT"]),
        ("4", &["INT", "FLOAT", "WCHAR_T", "WINT_T"]),
        ("8", &["LONG", "DOUBLE", "POINTER", "PTRDIFF_T", "SIZE_T"]),
        ("16", &["INT128"]),
        (if is_wide { "16" } else { "8" }, &["LONG_LONG", "LONG_DOUBLE"]),
    ];
    for (size, names) in sizes {
        for name in names {
            source.define(&["__SIZEOF_", name, "__"], &[size]);
        }
    }
    for prefix in ["__CLANG_ATOMIC_", "__GCC_ATOMIC_"] {
        for name in
            ["BOOL", "CHAR", "CHAR16_T", "CHAR32_T", "WCHAR_T", "SHORT", "INT", "LONG", "POINTER"]
        {
            source.define(&[prefix, name, "_LOCK_FREE"], &["2"]);
        }
        source.define(&[prefix, "LLONG_LOCK_FREE"], &[if is_wide { "1" } else { "2" }]);
    }
}

/// The types of `<stdint.h>` and `<stddef.h>`.
fn describe_integer_aliases(source: &mut Source, long_long: Integer) {
    // `int64_t` is `long long` where that has 64 bits.
    let long = (long_long.bits > 64).then_some(LONG);
    for (sign, prefix) in [(Signed, "INT"), (Unsigned, "UINT")] {
        for integer in [CHAR, SHORT, INT, long_long].into_iter().chain(long) {
            let name = format!("{prefix}{}", integer.bits);
            integer.alias(source, &name, sign);
            integer.constant_maker(source, &name, sign);
        }
        for integer in [CHAR, SHORT, INT, LONG] {
            for family in ["_LEAST", "_FAST"] {
                let name = format!("{prefix}{family}{}", integer.bits);
                integer.alias(source, &name, sign);
                if sign == Signed {
                    integer.width(source, &name);
                }
            }
        }
    }
    for (name, integer, sign) in [
        ("INTMAX", long_long, Signed),
        ("UINTMAX", long_long, Unsigned),
        ("INTPTR", LONG, Signed),
        ("UINTPTR", LONG, Unsigned),
        ("PTRDIFF", LONG, Signed),
        ("SIZE", LONG, Unsigned),
    ] {
        integer.alias(source, name, sign);
        integer.width(source, name);
    }
    long_long.constant_maker(source, "INTMAX", Signed);
    long_long.constant_maker(source, "UINTMAX", Unsigned);
}

impl Integer {
    fn name(&self, sign: Sign) -> &'static str {
        self.names[sign as usize]
    }

    fn suffix(&self, sign: Sign) -> &'static str {
        self.suffixes[sign as usize]
    }

    fn alias(&self, source: &mut Source, name: &str, sign: Sign) {
        source.define(&["__", name, "_TYPE__"], &[self.name(sign)]);
        self.max(source, name, sign);
        let conversions: &[&str] = if sign == Signed { &["d", "i"] } else { &["o", "u", "x", "X"] };
        for conversion in conversions {
            source.define(
                &["__", name, "_FMT", conversion, "__"],
                &["\"", self.modifier, conversion, "\""],
            );
        }
    }

    fn max(&self, source: &mut Source, name: &str, sign: Sign) {
        let max = u128::MAX >> (128 - self.bits + u32::from(sign == Signed));
        source.define(&["__", name, "_MAX__"], &[&max.to_string(), self.suffix(sign)]);
    }

    fn width(&self, source: &mut Source, name: &str) {
        source.define(&["__", name, "_WIDTH__"], &[&self.bits.to_string()]);
    }

    fn constant_maker(&self, source: &mut Source, name: &str, sign: Sign) {
        let suffix = self.suffix(sign);
        source.define(&["__", name, "_C_SUFFIX__"], &[suffix]);
        source
            .define(&["__", name, "_C(c)"], &[if suffix.is_empty() { "c" } else { "c##" }, suffix]);
    }
}

impl Float {
    fn describe(&self, source: &mut Source, prefix: &str, suffix: &str) {
        let Float(counts, limits @ [max, ..]) = self;
        for (name, count) in FLOAT_COUNTS.iter().zip(counts) {
            source.define(&[prefix, name, "__"], &[count]);
        }
        for (name, limit) in FLOAT_LIMITS.iter().zip(limits).chain([(&"NORM_MAX", max)]) {
            source.define(&[prefix, name, "__"], &[limit, suffix]);
        }
        for value in ["DENORM", "INFINITY", "QUIET_NAN"] {
            source.define(&[prefix, "HAS_", value, "__"], &["1"]);
        }
    }
}
