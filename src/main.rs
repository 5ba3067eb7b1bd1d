//! The `amdcc` command.

#[cfg(target_env = "gnu")]
mod heap;

fn main() -> std::process::ExitCode {
    #[cfg(target_env = "gnu")]
    heap::use_huge_pages();
    amdcc::internal::main()
}
