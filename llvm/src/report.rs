//! LLVM's diagnostics as data. The C API gives only their printed form, which is taken apart here.

const BAD_OPERAND: &str = "invalid operand in inline asm";
const INLINE_ASM: &str = "<inline asm>";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub severity: Severity,
    pub position: Option<Position>,
    /// One line.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a file, as LLVM knows it from debug information or from parsing text IR.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// In bytes, counted from 1; 0 when only the line is known.
    pub column: u32,
}

impl Report {
    /// Reads `[FILE:LINE:COLUMN: ][error: ]MESSAGE`. A parser adds the line of text and a caret.
    pub(crate) fn parse(severity: Severity, text: &str) -> Report {
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        let (position, rest) =
            split_position(first).map_or((None, first), |(p, rest)| (Some(p), rest));
        let message = rest.strip_prefix("error: ").unwrap_or(rest).trim_end();
        if position.as_ref().is_some_and(|position| position.file.starts_with(INLINE_ASM)) {
            let assembly = lines.next().unwrap_or_default().trim();
            let message = format!("{message}, in the inline assembly `{assembly}`");
            // Only a line marker, which adds to the name, makes the position mean something.
            let position = position.filter(|position| position.file != INLINE_ASM);
            return Report { severity, position, message };
        }
        if message.starts_with(BAD_OPERAND)
            && let Some((_, mark)) = text.rsplit_once("' at line ")
        {
            // It quotes the whole text, which may have several lines.
            let message = format!("{BAD_OPERAND} at line {}", mark.trim_end());
            return Report { severity, position: None, message };
        }
        // LLVM prints `<unknown>:0:0` for no place.
        let position = position.filter(|position| position.line != 0);
        Report { severity, position, message: message.to_owned() }
    }
}

fn split_position(text: &str) -> Option<(Position, &str)> {
    text.match_indices(": ").find_map(|(end, separator)| {
        let (rest, column) = text[..end].rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        let (line, column) = (line.parse().ok()?, column.parse().ok()?);
        Some((Position { file: file.to_owned(), line, column }, &text[end + separator.len()..]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_may_hold_colons() {
        let report = Report::parse(Severity::Error, "a: b:1.cl:3:7: error: no good: 1:2: x\n");
        let position = Position { file: "a: b:1.cl".to_owned(), line: 3, column: 7 };
        assert_eq!((report.position, &*report.message), (Some(position), "no good: 1:2: x"));
    }

    #[test]
    fn an_unknown_place_is_dropped() {
        let report = Report::parse(Severity::Error, "<unknown>:0:0: in function f: too big");
        assert_eq!((report.position, &*report.message), (None, "in function f: too big"));
    }
}
