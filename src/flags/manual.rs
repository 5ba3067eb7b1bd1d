//! Lays the table of flags out as a manual page.

use roff::{Roff, bold, roman};

use super::groups;
use super::help::{ENDING, INTRODUCTION, usage};

/// The source of `amdcc(1)`.
pub fn manual_page() -> String {
    let (purpose, description) = INTRODUCTION.split_once("\n\n").unwrap_or_default();
    let mut page = Roff::new();
    page.control("TH", ["AMDCC", "1", "", concat!("amdcc ", env!("CARGO_PKG_VERSION"))]);
    page.control("SH", ["NAME"]).text([roman(format!("amdcc - {purpose}"))]);
    as_written(page.control("SH", ["SYNOPSIS"]), description);
    page.control("SH", ["OPTIONS"]);
    for group in groups() {
        page.control("SS", [group.title]);
        for flag in group.flags {
            let spellings = Vec::from_iter(flag.spellings.iter().map(|&it| usage(it, flag.value)));
            page.control("TP", []).text([bold(spellings.join(", "))]).text([roman(flag.help)]);
        }
    }
    as_written(page.control("SH", ["NOTES"]), ENDING);
    page.render()
}

fn as_written(page: &mut Roff, text: &str) {
    page.control("nf", []).text([roman(text.trim())]).control("fi", []);
}
