//! The values of numbers, characters and strings.

use amdcc_syntax::Language;
use amdcc_syntax::literal::{
    FloatSuffix, IntegerLength, Number, NumberError, TextProblemKind, decode_character,
    decode_string, parse_number,
};

const C: Language = Language::DEFAULT_C;

#[test]
fn integers() {
    for (spelling, expected) in [
        ("0", (0, false, IntegerLength::Int)),
        ("017u", (15, true, IntegerLength::Int)),
        ("0x1eLLU", (30, true, IntegerLength::LongLong)),
        ("0b101ul", (5, true, IntegerLength::Long)),
    ] {
        let Ok(Number::Integer(it)) = parse_number(spelling) else { panic!("{spelling}") };
        assert_eq!((it.value, it.is_unsigned, it.length), expected);
    }
}

#[test]
fn floats() {
    for (spelling, expected) in [
        ("09.", ("09.", FloatSuffix::None)),
        (".5e-3f", (".5e-3", FloatSuffix::F)),
        ("0x.fp1h", ("0x.fp1", FloatSuffix::H)),
        ("1e1F16", ("1e1", FloatSuffix::F16)),
    ] {
        let Ok(Number::Float(it)) = parse_number(spelling) else { panic!("{spelling}") };
        assert_eq!((it.digits, it.suffix), expected);
    }
}

#[test]
fn malformed_numbers() {
    for (spelling, error) in [
        ("08", NumberError::BadDigit { digit: '8', radix: 8 }),
        ("1f", NumberError::BadIntegerSuffix("f")),
        ("1lL", NumberError::BadIntegerSuffix("lL")),
        ("0x", NumberError::BadIntegerSuffix("x")),
        ("1.0.0", NumberError::BadFloatSuffix(".0")),
        ("1e+", NumberError::EmptyExponent),
        ("0x1.8", NumberError::MissingExponent),
        ("0x100000000000000000000000000000000", NumberError::TooLarge),
    ] {
        assert_eq!(parse_number(spelling), Err(error));
    }
}

#[test]
fn strings_are_decoded_into_code_units() {
    assert_eq!(decode_string(br#""\n\1011\x41\u00e9""#, C).units, [10, 65, 49, 65, 0xc3, 0xa9]);
    assert_eq!(decode_string(br#"u"\U0001f600""#, C).units, [0xd83d, 0xde00]);
    assert_eq!(decode_string(b"\"\xe9\"", C).units, [0xe9]);
    let problems = decode_string(br#""a\q\x100""#, C).problems;
    assert_eq!(
        problems.into_iter().map(|it| (it.kind, it.bytes)).collect::<Vec<_>>(),
        [(TextProblemKind::UnknownEscape('q'), 2..4), (TextProblemKind::EscapeOutOfRange, 4..9)]
    );
}

#[test]
fn characters() {
    for (spelling, value) in [(r"'\377'", -1), ("'ab'", 0x6162), ("L'\u{e9}'", 0xe9), (r"'\''", 39)]
    {
        assert_eq!(decode_character(spelling.as_bytes(), C).value, value);
    }
    for (spelling, kind) in [
        ("''", TextProblemKind::EmptyCharacter),
        ("'\u{e9}'", TextProblemKind::CharacterTooLarge),
        ("'ab'", TextProblemKind::SeveralCharacters),
    ] {
        assert_eq!(decode_character(spelling.as_bytes(), C).problems[0].kind, kind);
    }
}
