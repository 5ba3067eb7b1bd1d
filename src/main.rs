//! The `amdcc` command.

#![cfg_attr(target_env = "gnu", no_main)]

#[cfg(target_env = "gnu")]
mod quick_start;

#[cfg(not(target_env = "gnu"))]
fn main() -> std::process::ExitCode {
    amdcc::internal::main().into()
}
