//! LLVM's diagnostics as data. The C API gives only their printed form, which is taken apart here.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub severity: Severity,
    pub position: Option<Position>,
    /// May run over several lines.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// A place in a file, as LLVM knows it from debug information or from parsing text IR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// In bytes, counted from 1; 0 when only the line is known.
    pub column: u32,
}

impl Report {
    /// Reads `[FILE:LINE:COLUMN: ][error: ]MESSAGE`.
    pub(crate) fn parse(severity: Severity, text: &str) -> Report {
        let (position, message) = match split_position(text) {
            // LLVM prints `<unknown>:0:0` for no place, and `<inline asm>` is no file either.
            Some((position, rest)) if position.line == 0 || position.file == "<inline asm>" => {
                (None, rest)
            }
            Some((position, rest)) => (Some(position), rest),
            None => (None, text),
        };
        let message = message.strip_prefix("error: ").unwrap_or(message).trim_end().to_owned();
        Report { severity, position, message }
    }
}

fn split_position(text: &str) -> Option<(Position, &str)> {
    text.lines().next()?.match_indices(": ").find_map(|(end, separator)| {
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
