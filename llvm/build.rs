//! Records where the building toolchain lives, since it has a libLLVM and a linker.

use std::env;
use std::process::Command;

fn main() {
    let rustc = env::var_os("RUSTC").expect("cargo names the compiler");
    let sysroot = Command::new(rustc).args(["--print", "sysroot"]).output().expect("rustc runs");
    println!("cargo::rustc-env=BUILD_SYSROOT={}", String::from_utf8_lossy(&sysroot.stdout).trim());
    println!("cargo::rerun-if-changed=build.rs");
}
