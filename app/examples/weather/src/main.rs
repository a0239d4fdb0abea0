//! The whole `warfog` program, with the weather in it.

// Without this line the linker drops the crate, and its registration with it.
use warfog_weather as _;

fn main() -> std::process::ExitCode {
    warfog::cli::main()
}
