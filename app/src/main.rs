//! The `warfog` program, with the standard modules.

fn main() -> std::process::ExitCode {
    warfog::cli::main()
}
