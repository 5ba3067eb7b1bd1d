//! The `amdcc` command.

fn main() -> std::process::ExitCode {
    amdcc::internal::main()
}
