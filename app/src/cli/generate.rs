//! `warfog generate`: a seeded world of any size, with a square plot of land for each player.

use std::io::{self, Write};

use anyhow::ensure;

use crate::cli::{Verdict, args, input::text::DOCUMENT_BYTES, plots::Plots};

pub fn generate(args: &args::Generate) -> Verdict {
    let text = Plots::new(args.players, args.spacing)?.scenario(&args.seed);
    ensure!(
        (text.len() as u64) < DOCUMENT_BYTES,
        "the scenario would be over the limit of {} MiB; ask for fewer players",
        DOCUMENT_BYTES >> 20
    );
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}
