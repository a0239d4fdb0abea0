//! The `warfog` program, for a team to link with its own modules.

mod args;
mod balance;
mod bench;
mod check;
mod describe;
mod generate;
mod import_map;
mod input;
mod line_format;
mod pipe;
mod render;
mod replay;
mod run;
mod serve;
mod show;
mod simulate;
mod verdict;

use std::{io, process::ExitCode};

use args::{Action, Args};
use clap::Parser;
use verdict::Verdict;

/// Runs the command line on this process's arguments, with every module that has registered itself.
///
/// ```no_run
/// // use my_module as _;
/// fn main() -> std::process::ExitCode {
///     warfog::cli::main()
/// }
/// ```
pub fn main() -> ExitCode {
    let verdict: Verdict = match Args::parse().action.unwrap_or_default() {
        Action::Run(args) => run::run(&args),
        Action::Pipe(args) => pipe::pipe(&args),
        Action::Serve(args) => serve::serve(*args),
        Action::Links(args) => serve::links(&args),
        Action::Backup(args) => serve::backup(&args),
        Action::Check(args) => check::check(&args),
        Action::Replay(args) => replay::replay(&args),
        Action::View(args) => replay::view(&args),
        Action::Simulate(args) => simulate::simulate(&args),
        Action::Balance(args) => balance::balance(&args),
        Action::Generate(args) => generate::generate(&args),
        Action::Bench(args) => bench::bench(&args),
        Action::Rules(args) => describe::rules(&args),
        Action::Schema(args) => describe::schema(&args),
        Action::Render(args) => render::render(&args),
        Action::ImportMap(args) => import_map::import(&args),
        Action::Completions(args) => describe::completions(&args),
        Action::ImportIntelligence(args) => line_format::import(&args),
        Action::ExportIntelligence(args) => line_format::export(&args),
    };
    match verdict {
        Ok(holds) => ExitCode::from(u8::from(!holds)),
        // The output was closed early, as by `head`. 141 is what a shell reports for SIGPIPE.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::from(141)
        }
        Err(error) => {
            show::report("error", &format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
