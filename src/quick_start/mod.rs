//! How the command starts with glibc. The library uses none of this.
//!
//! A check takes about three milliseconds, so setting up the process is much of it. docs/speed.md
//! says what each part here saves.

#![allow(unsafe_code, reason = "the loader and glibc offer all this only to C")]

mod heap;
mod math;

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::{mem, panic};

/// As from a Rust `main`.
const PANIC_STATUS: u8 = 101;

/// Does what Rust's own start-up does, but for reading `/proc/self/maps` to find the end of the
/// stack. The compiler runs on a stack of its own.
// SAFETY: the crate is `no_main`, so nothing else has this name.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    heap::start_on_huge_pages();
    fill_closed_streams();
    // SAFETY: no handler is involved. A write to a closed pipe now fails as any other does.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let status = panic::catch_unwind(amdcc::internal::main).unwrap_or(PANIC_STATUS);
    let _ = io::stdout().flush();
    // SAFETY: all that this skips is LLVM's taking apart its thousands of static objects.
    unsafe { libc::_exit(status.into()) }
}

/// Otherwise the next file to be opened would become standard output.
fn fill_closed_streams() {
    while let Ok(null) = File::options().read(true).write(true).open("/dev/null")
        && null.as_raw_fd() <= libc::STDERR_FILENO
    {
        mem::forget(null);
    }
}
