//! `warfog generate`: a seeded world of any size.

use std::io::{self, Write};

use anyhow::ensure;

use super::{args, verdict::Verdict};
use crate::{
    documents::text_file::DOCUMENT_BYTES,
    worldgen::{Layout, scenario_json},
};

pub fn generate(args: &args::Generate) -> Verdict {
    let text =
        scenario_json(&Layout::new(args.players, args.spacing, args.grid, args.wrap)?, &args.seed);
    ensure!(
        (text.len() as u64) < DOCUMENT_BYTES,
        "the scenario would be over the limit of {} MiB; ask for fewer players",
        DOCUMENT_BYTES >> 20
    );
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}
