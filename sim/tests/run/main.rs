//! Runs small kernels, written as IR, and compares the results with ones worked out in Rust.

mod amdgpu;
mod launch;
mod support;
