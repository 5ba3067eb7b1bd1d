use crate::{Unit, expands};

#[test]
fn a_macro_is_not_replaced_within_itself() {
    expands("#define A B A\n#define B A B\nA", "A B A");
    expands("#define ID(x) x\n#define N ID(N) + 1\nID(ID(N))", "N + 1");
    expands("#define ID(x) x\nID(ID)(1)", "ID ( 1 )");
    expands("#define ID(x) x\n#define OPEN ID(OPEN\nOPEN)", "OPEN");
}

#[test]
fn rescanning_takes_in_the_rest_of_the_file() {
    expands("#define F(x) [x]\n#define G F\nG /* */\n(1) G;", "[ 1 ] F ;");
    expands("#define P(a) a Q\n#define Q(a) P(a)\nP(1)(2)", "1 2 Q");
    expands("#define NIL\n#define F() 1\n#define ID(x) x\nF NIL () ID(F NIL ())", "F ( ) 1");
}

#[test]
fn operands_of_hash_operators_are_not_expanded() {
    let macros = "#define N 4\n#define S(x) #x\n#define XS(x) S(x)\n#define J(a, b) a ## b\n";
    expands(
        &format!("{macros}S(N) XS(N) J(N, N) J(, N) J(N,) J(,) J(a N, N b)"),
        r#""N" "4" NN 4 4 a NN b"#,
    );
    expands(&format!("{macros}J(<, <=) J(1e, +) J(L, 'a')"), "<<= 1e+ L'a'");
    expands("#define J(a, b, c) a ## b ## c\nJ(1,,3) J(,,3) J(1,2,3)", "13 3 123");
}

#[test]
fn stringizing_keeps_spacing_and_escapes_literals() {
    expands(
        "#define S(x) #x\nS(  a +\n b/**/c ) S() S(\"\\n\" '\"' \\n <:)",
        r#""a + b c" "" "\"\\n\" '\"' \n <:""#,
    );
    expands("#define S(x) #x\n#define T(a, b) S(a+ b-a)\nT( 1,)", r#""1+ -1""#);
}

#[test]
fn variadic_arguments() {
    expands(
        "#define F(a, ...) a: __VA_ARGS__ #__VA_ARGS__\nF(1, 2, (3, 4))",
        "1 : 2 , ( 3 , 4 ) \"2, (3, 4)\"",
    );
    expands(
        "#define F(a, rest...) f(a, ## rest)\nF(1) F(1,) F(1, 2)",
        "f ( 1 ) f ( 1 , ) f ( 1 , 2 )",
    );
    let only_variadic = "#define F(...) a, ## __VA_ARGS__\nF()";
    expands(only_variadic, "a");
    Unit::opencl(only_variadic).gives("a ,", &[]);
}

#[test]
fn va_opt_asks_whether_the_expanded_arguments_are_empty() {
    expands("#define NIL\n#define F(...) a __VA_OPT__((b))\nF() F(NIL) F(,)", "a a a ( b )");
    expands("#define F(x, ...) x ## __VA_OPT__(m n) ## x\nF(a) F(a, 1)", "aa am na");
    expands("#define F(x, ...) __VA_OPT__(m x ## x) ## n\nF(, 1)", "m n");
    expands("#define F(x, ...) #__VA_OPT__(x  x ## x)\nF(a) F(a, 1)", r#""" "a aa""#);
}

#[test]
fn directives_may_stand_among_arguments() {
    expands(
        "#define F(a, b) a b\nF(1,\n#undef F\n#if 0\n2\n#else\n3\n#endif\n) F(4)",
        "1 3 F ( 4 )",
    );
}

#[test]
fn built_in_macros() {
    expands("#define L() __LINE__\n__FILE__ L(\n) __COUNTER__ __COUNTER__", "\"main.c\" 3 0 1");
    expands(
        "__has_builtin(__builtin_trap) __has_builtin(trap) __has_builtin(__builtin_offsetof) \
         __has_attribute(__packed__) __has_c_attribute(gnu::packed) __has_warning(\"-Wundef\") \
         __has_feature(c_atomic) __has_extension(modules) __is_identifier(int) __has_include(<no.h>)",
        "1 0 1 1 1 1 1 0 0 0",
    );
    let mut options = crate::c_options();
    options.time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(32 * 86_400 + 61);
    Unit::new("__DATE__ __TIME__", &options, &[]).gives(r#""Feb  2 1970" "00:01:01""#, &[]);
}

#[test]
fn only_a_different_redefinition_is_reported() {
    expands("#define A(x) x + 1\n#define A( x )  x /**/ + 1", "");
    Unit::c("#define A 1 + 1\n#define A 1+1\nA").gives("1 + 1", &["2:9 macro-redefined"]);
}

#[test]
fn a_mistake_gives_one_error() {
    Unit::c("#define F(a, b) a\nF(1); x").gives("Invalid ; x", &["2:1 macro-argument-count"]);
    Unit::c("#define F(a) a ## +\nF(x); x").gives("Invalid ; x", &["2:1 invalid-token-paste"]);
    Unit::c("#define F(a) a\nx F(1; y").gives("x", &["2:3 unclosed-macro-call"]);
    Unit::c("#define F(a) #b\nx").gives("x", &["1:14 invalid-macro"]);
    Unit::c("#define F(...) __VA_OPT__(a ##)\nx").gives("x", &["1:29 invalid-macro"]);
    Unit::c("#define F(a\nx").gives("x", &["1:12 preprocessor-syntax"]);
}
