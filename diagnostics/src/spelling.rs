//! Guesses what a misspelled name was meant to be.

use std::cmp::Reverse;

/// Long names such as the builtins' share most of their letters, so a third would be too many.
const MOST_EDITS: usize = 3;

/// The candidate closest to `name` in any case, if about a third of its letters or fewer differ.
///
/// Of several equally close, the one that begins most like `name` wins, and then the first.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (limit, folded) = ((name.len() / 3).min(MOST_EDITS), name.to_ascii_lowercase());
    let shared_start =
        |other: &str| folded.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= limit)
        .map(|candidate| {
            (strsim::osa_distance(&folded, &candidate.to_ascii_lowercase()), candidate)
        })
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, candidate)| (distance, Reverse(shared_start(candidate))))
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_shared_start_breaks_ties_and_case_is_ignored() {
        let processors = ["gfx810", "gfx900", "gfx942", "gfx1100"];
        assert_eq!(nearest("gfx110", processors), Some("gfx1100"));
        assert_eq!(nearest("gfx940", processors), Some("gfx942"));
        assert_eq!(nearest("GFX900", processors), Some("gfx900"));
    }

    #[test]
    fn a_long_prefix_does_not_make_names_alike() {
        assert_eq!(nearest("__builtin_strlen", ["__builtin_trap"]), None);
    }
}
