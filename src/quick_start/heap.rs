//! Moves the start of glibc's heap, which LLVM shares, onto huge pages.
//!
//! A compilation touches most of its memory once, so a fault for each 4 KiB is a seventh of its time.

const HUGE_PAGE: usize = 2 << 20;
/// The most that glibc will take from the heap for one block.
const LARGEST_BLOCK: usize = 32 << 20;

/// Where a step fails or the kernel has no huge pages, the heap works as before.
pub(super) fn start_on_huge_pages() {
    tune(libc::M_TRIM_THRESHOLD, 2 * LARGEST_BLOCK);
    tune(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK);
    let mut block = Vec::<u8>::new();
    if block.try_reserve_exact(LARGEST_BLOCK - HUGE_PAGE).is_ok() {
        give_back_as_huge_pages(block);
    }
    // A large vector grows without a copy only in a mapping of its own.
    tune(libc::M_MMAP_THRESHOLD, 2 * HUGE_PAGE);
}

fn tune(setting: libc::c_int, bytes: usize) {
    // SAFETY: no other thread allocates yet.
    unsafe { libc::mallopt(setting, bytes as libc::c_int) };
}

fn give_back_as_huge_pages(mut block: Vec<u8>) {
    let unaligned = block.as_ptr().align_offset(HUGE_PAGE);
    let pages = &mut block.spare_capacity_mut()[unaligned..];
    // SAFETY: the range is ours, and the advice leaves its contents alone.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE) };
    // Keeping the part before the first huge page makes later blocks start there.
    block.shrink_to(unaligned + 1);
    block.leak();
}
