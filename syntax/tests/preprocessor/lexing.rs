use amdcc_syntax::read_source;

use crate::{Unit, expands};

#[test]
fn the_longest_token_wins() {
    expands(
        "a+++b<<=c...d..e 0xe+1 1.2.f <%<:%>:> $x u8\"a\" u8'a'",
        "a ++ + b <<= c ... d . . e 0xe+1 1.2.f { [ } ] $x u8\"a\" u8 'a'",
    );
    expands("#define caf\\u00e9 1\ncaf\u{e9}", "1");
}

#[test]
fn lines_are_spliced_anywhere() {
    expands("#def\\\nine A\\\r\nB +\\\n+ \"x\\\ny\" /\\\n* *\\\n/\rAB", "++ \"xy\"");
    Unit::c("#define A 1 \\ \n 2\nA @")
        .gives("1 2 Invalid", &["1:13 backslash-newline-escape", "3:3 stray-character"]);
    Unit::c("// a \\\nb\n/* /* */ c").gives("c", &["1:6 comment", "3:4 comment"]);
}

#[test]
fn trigraphs_are_off_in_gnu_c() {
    Unit::opencl("a??(@").gives("a [ Invalid", &["1:2 trigraphs", "1:5 stray-character"]);
    Unit::c("a??( // ??(").gives("a ? ? (", &["1:2 trigraphs"]);
}

#[test]
fn pasted_typography_is_named_and_read_as_meant() {
    let unit = Unit::c("a\u{a0}= \u{201c}b c\u{201d} \u{2212} 1");
    unit.gives(
        "a = \"b c\" - 1",
        &["1:2 unicode-whitespace", "1:6 stray-character", "1:16 stray-character"],
    );
    assert!(unit.diagnostics.iter().next().unwrap().message.contains("no-break space"));
}

#[test]
fn odd_text_is_an_error_only_where_it_is_used() {
    Unit::c(b"/* \xe9 */\n#define A @\n#if 0\n\xe9'\n#endif\n\xe9\xe8 'a;")
        .gives("Invalid Invalid", &["6:1 stray-character", "6:4 unclosed-quote"]);
    Unit::c("a /* b").gives("a", &["1:3 unclosed-comment"]);
}

#[test]
fn a_byte_order_mark_selects_the_encoding() {
    for saved in [&b"\xef\xbb\xbfa\xc3\xa9"[..], b"\xff\xfea\0\xe9\0", b"\xfe\xff\0a\0\xe9"] {
        assert_eq!(read_source(saved).unwrap(), "a\u{e9}".as_bytes());
    }
    assert_eq!(read_source(&b"// \xe9"[..]).unwrap(), b"// \xe9");
}

#[test]
fn every_prefix_of_a_file_is_read_to_its_end() {
    let text = "#define F(a, ...) #a __VA_OPT__(, ## a) \\\r\n _Pragma(\"message(\\\"??/\\\")\")\n\
                #if defined(F) && __has_include(<a>) ? '\\x1' : (2)\n#line 3 \"\u{e9}\"\n#else /* */\n\
                # 1 \"a\" 3\n#pragma push_macro(\"F\")\nF(\u{201c}a\u{201d}, \\u00e9)\n#endif\n#include <a>";
    for len in 0..=text.len() {
        let unit = Unit::c(&text.as_bytes()[..len]);
        assert!(!unit.tokens().contains("Invalid") || unit.diagnostics.has_errors(), "{len}");
    }
}
