//! Sources as they are while someone types, and with tokens lost or out of place.
//!
//! `AMDCC_SEEDS=500` tries that many damaged copies of each case.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use amdcc::Emit;
use amdcc_fuzz::{dialect_marks, exercise};
use fastrand::Rng;

#[test]
fn every_prefix_of_a_valid_file_is_checked() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let text = fs::read(examples.join("buffer_copy.cl")).unwrap();
    for end in 0..=text.len() {
        survives(&text[..end], Emit::Nothing);
    }
}

#[test]
fn a_case_with_tokens_deleted_or_swapped_gives_errors_or_valid_ir() {
    let seeds = std::env::var("AMDCC_SEEDS").map_or(2, |count| count.parse().unwrap());
    for path in amdcc_expectation::files().unwrap() {
        let text = fs::read(&path).unwrap();
        for (seed, mark) in (0..seeds).zip(dialect_marks(&path)) {
            let damaged = damage(&text, &mut Rng::with_seed(seed));
            survives(&[mark.as_bytes(), b"\n", &damaged].concat(), Emit::Ir);
        }
    }
}

fn damage(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut tokens = Vec::from_iter(text.chunk_by(|left, right| in_word(left) && in_word(right)));
    let visible =
        Vec::from_iter((0..tokens.len()).filter(|&at| !tokens[at].trim_ascii().is_empty()));
    for _ in 0..random.usize(1..4) {
        let (Some(&one), Some(&other)) = (random.choice(&visible), random.choice(&visible)) else {
            break;
        };
        if random.bool() { tokens[one] = b" " } else { tokens.swap(one, other) }
    }
    tokens.concat()
}

fn survives(text: &[u8], emit: Emit) {
    assert!(catch_unwind(|| exercise(text, emit)).is_ok(), "{}", String::from_utf8_lossy(text));
}
