//! Puts the start of glibc's heap, which LLVM shares, and each large block on huge pages.
//!
//! A compilation touches most of its memory once, so a fault for each 4 KiB is a large part of it.
//! Where a step fails or the kernel has no huge pages, the heap works as before.

use std::alloc::{GlobalAlloc, Layout, System};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;
/// The most that glibc will take from the heap for one block.
const LARGEST_BLOCK: usize = 32 << 20;
/// A block of this size gets a mapping of its own, in which it grows without a copy.
const LARGE_BLOCK: usize = 2 * HUGE_PAGE;

#[global_allocator]
static ALLOCATOR: Advising = Advising;

struct Advising;

// SAFETY: each call goes to `System` as it is.
unsafe impl GlobalAlloc for Advising {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { advised(System.alloc(layout), layout.size()) }
    }

    /// Such a block may be a kernel's buffer, of which little is ever touched.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        unsafe { advised(System.realloc(block, layout, size), size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Must come before a second thread.
pub(super) fn start_on_huge_pages() {
    tune(libc::M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK);
    tune(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK);
    // The advice for this block outlasts it. Its part before the first huge page is kept, so that
    // later blocks start there.
    let mut block = Vec::<u8>::new();
    if block.try_reserve_exact(LARGEST_BLOCK - HUGE_PAGE).is_ok() {
        block.shrink_to(block.as_ptr().align_offset(HUGE_PAGE) + 1);
        block.leak();
    }
    tune(libc::M_MMAP_THRESHOLD, LARGE_BLOCK);
}

fn tune(setting: libc::c_int, bytes: usize) {
    // SAFETY: no other thread allocates yet.
    unsafe { libc::mallopt(setting, bytes as libc::c_int) };
}

/// # Safety
///
/// `block` is null, or has just come from `malloc`.
#[inline]
unsafe fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE_BLOCK && !block.is_null() {
        // Advice for less than the whole mapping would split it, and then it could not grow.
        let header = block.addr() % PAGE;
        // SAFETY: these pages are mapped, and the advice leaves their contents alone.
        unsafe {
            let len = header + libc::malloc_usable_size(block.cast());
            libc::madvise(block.wrapping_sub(header).cast(), len, libc::MADV_HUGEPAGE);
        }
    }
    block
}
