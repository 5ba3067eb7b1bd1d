//! Bytes that work-groups on several threads read and write at once.
//!
//! Every access is atomic and relaxed, which costs no more than a plain one. An aligned word is one
//! access, so that it never tears. Rust does not define a race between atomics of different sizes;
//! only a kernel with a data race of its own makes one, and no address is ever formed from what it
//! reads without a check.

#![allow(unsafe_code, reason = "the buffers are shared in place, so that memory is not doubled")]

use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU8, AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy)]
pub(crate) struct SharedBytes<'a>(&'a [AtomicU8]);

impl<'a> SharedBytes<'a> {
    pub fn new(bytes: &'a mut [u8]) -> SharedBytes<'a> {
        // SAFETY: `AtomicU8` has the layout of `u8`, and the borrow is exclusive for `'a`.
        SharedBytes(unsafe { &*(ptr::from_mut(bytes) as *const [AtomicU8]) })
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    /// The `count` words at `offset`, if they are aligned.
    #[inline(always)]
    pub fn words(self, offset: usize, count: usize) -> Option<&'a [AtomicU32]> {
        let start = self.0[offset..][..count * 4].as_ptr().cast::<AtomicU32>();
        // SAFETY: the words are in range and aligned, and their bytes are only used atomically.
        start.is_aligned().then(|| unsafe { std::slice::from_raw_parts(start, count) })
    }

    fn double_word(self, offset: usize) -> Option<&'a AtomicU64> {
        let start = self.0[offset..][..8].as_ptr().cast::<AtomicU64>();
        // SAFETY: as for `words`.
        start.is_aligned().then(|| unsafe { &*start })
    }

    /// Reads one to four bytes.
    #[inline(always)]
    pub fn load(self, offset: usize, len: usize) -> u32 {
        if len == 4
            && let Some(words) = self.words(offset, 1)
        {
            return u32::from_le(words[0].load(Relaxed));
        }
        let mut word = 0;
        for (index, byte) in self.0[offset..][..len].iter().enumerate() {
            word |= u32::from(byte.load(Relaxed)) << (8 * index);
        }
        word
    }

    #[inline(always)]
    pub fn store(self, offset: usize, len: usize, word: u32) {
        if len == 4
            && let Some(words) = self.words(offset, 1)
        {
            return words[0].store(word.to_le(), Relaxed);
        }
        for (byte, value) in self.0[offset..][..len].iter().zip(word.to_le_bytes()) {
            byte.store(value, Relaxed);
        }
    }

    /// Changes up to 16 bytes in one indivisible step, and gives what they held.
    pub fn update(self, offset: usize, len: usize, change: impl Fn(u128) -> u128) -> u128 {
        if len == 4
            && let Some(words) = self.words(offset, 1)
        {
            let change = |old| (change(u32::from_le(old).into()) as u32).to_le();
            return u32::from_le(words[0].update(SeqCst, SeqCst, change)).into();
        }
        if len == 8
            && let Some(word) = self.double_word(offset)
        {
            let change = |old| (change(u64::from_le(old).into()) as u64).to_le();
            return u64::from_le(word.update(SeqCst, SeqCst, change)).into();
        }
        static ODD_SIZES: Mutex<()> = Mutex::new(());
        let _alone = ODD_SIZES.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = &self.0[offset..][..len];
        let old = bytes.iter().rfold(0, |bits, byte| bits << 8 | u128::from(byte.load(SeqCst)));
        for (byte, value) in bytes.iter().zip(change(old).to_le_bytes()) {
            byte.store(value, SeqCst);
        }
        old
    }
}
