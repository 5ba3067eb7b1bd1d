//! Characters beyond ASCII: those in names, and those that arrive in code pasted from a document.

use crate::literal::first_character;

/// Characters that pass for ASCII, with their names and the character each one imitates.
const LOOKALIKES: &[(char, &str, char)] = &[
    ('\u{a0}', "no-break space", ' '),
    ('\u{ad}', "soft hyphen", ' '),
    ('\u{2009}', "thin space", ' '),
    ('\u{200b}', "zero-width space", ' '),
    ('\u{202f}', "narrow no-break space", ' '),
    ('\u{2060}', "word joiner", ' '),
    ('\u{3000}', "ideographic space", ' '),
    ('\u{feff}', "byte-order mark", ' '),
    ('\u{2018}', "left single quotation mark", '\''),
    ('\u{2019}', "right single quotation mark", '\''),
    ('\u{201c}', "left double quotation mark", '"'),
    ('\u{201d}', "right double quotation mark", '"'),
    ('\u{201e}', "low double quotation mark", '"'),
    ('\u{2010}', "hyphen", '-'),
    ('\u{2011}', "non-breaking hyphen", '-'),
    ('\u{2013}', "en dash", '-'),
    ('\u{2014}', "em dash", '-'),
    ('\u{2212}', "minus sign", '-'),
    ('\u{d7}', "multiplication sign", '*'),
    ('\u{2217}', "asterisk operator", '*'),
    ('\u{37e}', "Greek question mark", ';'),
    ('\u{ff08}', "fullwidth left parenthesis", '('),
    ('\u{ff09}', "fullwidth right parenthesis", ')'),
    ('\u{ff0c}', "fullwidth comma", ','),
    ('\u{ff1a}', "fullwidth colon", ':'),
    ('\u{ff1b}', "fullwidth semicolon", ';'),
];

/// The ASCII character for which `character` was probably meant.
pub(crate) fn imitated(character: char) -> Option<char> {
    lookalike(character).map(|&(_, _, ascii)| ascii)
}

/// Names `character` for a message, in which it might be invisible or look like another.
pub(crate) fn describe(character: char) -> String {
    let code = format!("U+{:04X}", u32::from(character));
    match lookalike(character) {
        Some((_, name, _)) => format!("{code} ({name})"),
        None if character.is_ascii_graphic() => format!("`{character}`"),
        None if character.escape_debug().len() == 1 => format!("`{character}` ({code})"),
        None => code,
    }
}

fn lookalike(character: char) -> Option<&'static (char, &'static str, char)> {
    LOOKALIKES.iter().find(|entry| entry.0 == character)
}

pub(super) fn leading_space(text: &[u8]) -> Option<char> {
    first_character(text)
        .filter(|&it| !it.is_ascii() && (it.is_whitespace() || imitated(it) == Some(' ')))
}

/// The letter of a name that starts `text`, in UTF-8 or as `\u` or `\U`, and its length there.
#[cold]
pub(super) fn leading_letter(text: &[u8]) -> Option<(char, usize)> {
    let (letter, len) = match text {
        [b'\\', b'u', b'{', rest @ ..] => {
            let len = rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            (universal_name(&rest[..len]).filter(|_| rest.get(len) == Some(&b'}'))?, len + 4)
        }
        [b'\\', b'u', ..] => (universal_name(text.get(2..6)?)?, 6),
        [b'\\', b'U', ..] => (universal_name(text.get(2..10)?)?, 10),
        _ => first_character(text).map(|letter| (letter, letter.len_utf8()))?,
    };
    // Beside letters, C17 D.1 admits combining marks and the planes past the first.
    let is_letter = letter.is_alphanumeric()
        || matches!(letter, '\u{300}'..='\u{36f}' | '\u{10000}'..='\u{efffd}');
    (is_letter && !letter.is_ascii()).then_some((letter, len))
}

fn universal_name(digits: &[u8]) -> Option<char> {
    let append =
        |value: u32, &digit| Some(value.checked_mul(16)? | char::from(digit).to_digit(16)?);
    char::from_u32(digits.iter().try_fold(0, append)?)
}

#[cold]
pub(super) fn without_universal_names(mut name: &[u8]) -> String {
    let mut plain = String::new();
    while let Some(&byte) = name.first() {
        let (letter, len) = leading_letter(name).unwrap_or((byte.into(), 1));
        plain.push(letter);
        name = &name[len..];
    }
    plain
}

/// The length of the text that starts with a character which starts no token. Typographic quotes
/// are taken with what they enclose, and undecodable bytes together, since each is one mistake.
pub(super) fn stray_len(text: &[u8]) -> usize {
    let Some(stray) = first_character(text) else {
        return text.iter().take_while(|byte| !byte.is_ascii()).count();
    };
    let len = stray.len_utf8();
    let Some(quote @ ('"' | '\'')) = imitated(stray) else { return len };
    let line = (len..text.len()).take_while(|&at| !matches!(text[at], b'\n' | b'\r'));
    line.filter_map(|at| Some((at, first_character(&text[at..])?)))
        .find(|&(_, close)| imitated(close).unwrap_or(close) == quote)
        .map_or(len, |(at, close)| at + close.len_utf8())
}
