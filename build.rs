//! Links the command at a fixed address.
//!
//! A check takes a few milliseconds, and relocating thousands of pointers at start-up, each page of
//! them a fault, would be a large part of that.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
