//! Gathers the explanations of the diagnostic codes, and links the command for a quick start.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CODE_PAGES: &str = "docs/codes";

fn main() -> io::Result<()> {
    // A check takes a few milliseconds, and relocating thousands of pointers at start-up, each page
    // of them a fault, would be a large part of that.
    if env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // Code that starts on a huge page's boundary can be mapped with one fault for each.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,max-page-size=0x200000,-z,separate-code");
    }
    // Loading the unwinder or libm as a shared library would add to that. See `src/quick_start`.
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("gnu") {
        println!(
            "cargo::rustc-link-arg-bins=-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive"
        );
        println!("cargo::rustc-link-arg-bins=-Wl,--wrap=pow,--wrap=log2");
    }

    println!("cargo::rerun-if-changed={CODE_PAGES}");
    let entries = fs::read_dir(CODE_PAGES)?.map(|entry| Ok(entry?.path()));
    let mut pages = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    pages.sort();
    let text = pages.iter().map(fs::read_to_string).collect::<io::Result<String>>()?;
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("codes.md"), text)
}
