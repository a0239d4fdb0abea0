//! The `warfog` program, for a team to link with its own modules.

mod args;
mod bench;
mod check;
mod describe;
mod dice;
mod exchange;
mod generate;
mod import_map;
mod input;
mod measure;
mod pipe;
mod plots;
mod recording;
mod render;
mod replay;
mod run;
mod serve;
mod show;
mod simulate;

use std::{io, process::ExitCode};

use args::{Action, Args};
use clap::Parser;

/// Whether what was checked holds. Anything else that goes wrong is an error.
type Verdict = anyhow::Result<bool>;

/// Runs the command line on this process's arguments, with every module that has registered itself.
///
/// ```no_run
/// // use my_module as _;
/// fn main() -> std::process::ExitCode {
///     warfog::cli::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let verdict = match Args::parse().action.unwrap_or_default() {
        Action::Run(args) => run::run(&args),
        Action::Pipe(args) => pipe::pipe(&args),
        Action::Serve(args) => serve::serve(*args),
        Action::Check(args) => check::check(&args),
        Action::Replay(args) => replay::replay(&args),
        Action::Simulate(args) => simulate::simulate(&args),
        Action::Generate(args) => generate::generate(&args),
        Action::Bench(args) => bench::bench(&args),
        Action::Rules(args) => describe::rules(&args),
        Action::Schema(args) => describe::schema(&args),
        Action::Render(args) => render::render(&args),
        Action::ImportMap(args) => import_map::import(&args),
        Action::Completions(args) => describe::completions(&args),
        Action::ImportIntelligence(args) => exchange::import(&args),
        Action::ExportIntelligence(args) => exchange::export(&args),
    };
    match verdict {
        Ok(holds) => ExitCode::from(u8::from(!holds)),
        // The reader has gone, as `head` does, and nothing was checked to the end.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::from(141)
        }
        Err(error) => {
            show::complain("error", &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
