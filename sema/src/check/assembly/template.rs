//! Rewrites the text of an `asm` statement with operands from GCC's notation to LLVM's.

/// `names` has an entry for each operand. An error is the part of `text` that is wrong.
pub(super) fn translate<'a>(text: &'a str, names: &[Option<String>]) -> Result<String, &'a str> {
    let (mut result, mut rest, mut in_variants) = (String::new(), text, false);
    while let Some(at) = rest.find(['%', '$', '{', '|', '}']) {
        result += &rest[..at];
        let (special, after) = rest[at..].split_at(1);
        rest = after;
        match special {
            "%" => {
                let length = escape_length(after);
                let escape = escape(&after[..length], names);
                result += &escape.ok_or(&text[text.len() - after.len() - 1..][..=length])?;
                rest = &after[length..];
            }
            "{" if in_variants => return Err(special),
            "{" | "}" => {
                in_variants = special == "{";
                result += if in_variants { "$(" } else { "$)" };
            }
            _ => result.extend(["$", special]),
        }
    }
    if in_variants { Err("{") } else { Ok(result + rest) }
}

/// How much of the text after a `%` belongs to it.
fn escape_length(text: &str) -> usize {
    let operand = without_modifier(text);
    let length = match operand.chars().next() {
        Some('[') => operand.find(']').map_or(1, |close| close + 1),
        Some('0'..='9') => operand.bytes().take_while(u8::is_ascii_digit).count(),
        Some(other) if operand.len() == text.len() => other.len_utf8(),
        _ => 0,
    };
    text.len() - operand.len() + length
}

fn escape(text: &str, names: &[Option<String>]) -> Option<String> {
    let operand = without_modifier(text);
    let position = match text {
        "%" | "{" | "|" | "}" => return Some(text.to_owned()),
        "=" => return Some("${:uid}".to_owned()),
        _ => position_of(operand, names)?,
    };
    Some(match &text[..text.len() - operand.len()] {
        "" => format!("${position}"),
        modifier => format!("${{{position}:{modifier}}}"),
    })
}

/// The operand that a number or a `[name]` stands for.
pub(super) fn position_of(reference: &str, names: &[Option<String>]) -> Option<usize> {
    match reference.strip_prefix('[') {
        Some(rest) => {
            let name = rest.strip_suffix(']')?;
            names.iter().position(|other| other.as_deref() == Some(name))
        }
        None => reference.parse().ok().filter(|&position| position < names.len()),
    }
}

fn without_modifier(text: &str) -> &str {
    text.strip_prefix(|first: char| first.is_ascii_alphabetic()).unwrap_or(text)
}
