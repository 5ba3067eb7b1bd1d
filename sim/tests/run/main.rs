//! Runs small kernels, written as IR, and compares the results with ones worked out otherwise.

mod amdgpu;
mod arithmetic;
mod calls;
mod control;
mod faults;
mod launch;
mod lds;
mod library;
mod memory;
mod support;
