//! Internal to amdcc: builtins, processors and descriptors in words.
//!
//! `amdcc explain`, the editor's hover text and the reference page all come from here. A page is
//! Markdown with nothing but code blocks, lists and backticks, so that it also reads as plain text.

pub mod builtin;
pub mod descriptor;
pub mod library;
pub mod processor;

mod signature;

pub use signature::Signature;

/// The fence is longer than any run of backticks in `code`.
pub fn code_block(language: &str, code: &str) -> String {
    let longest = code.split(|character| character != '`').map(str::len).fold(2, usize::max);
    format!("{fence}{language}\n{}\n{fence}\n", code.trim_end(), fence = "`".repeat(longest + 1))
}

/// A page for a terminal, with code indented in place of its fences.
pub fn plain_text(page: &str) -> String {
    let mut is_code = false;
    let mut text = String::new();
    for line in page.trim().lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else {
            text.extend([if is_code && !line.is_empty() { "    " } else { "" }, line, "\n"]);
        }
    }
    text
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| format!("- {item}\n")).collect()
}
