//! The preprocessor.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| amdcc_fuzz::exercise(text, amdcc::Emit::Preprocessed));
