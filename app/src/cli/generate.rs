//! `warfog generate`: a seeded world of any size.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::{args, verdict::Verdict};
use crate::{
    documents::text_file::DOCUMENT_BYTES,
    seats,
    worldgen::{Layout, WorldOptions, scenario_json},
};

pub fn generate(args: &args::Generate) -> Verdict {
    let (layout, options) = read_world(args)?;
    let text = scenario_json(&layout, &args.seed, &options);
    ensure!(
        (text.len() as u64) < DOCUMENT_BYTES,
        "the scenario would be over the limit of {} MiB; ask for fewer players",
        DOCUMENT_BYTES >> 20
    );
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}

pub fn read_world(args: &args::Generate) -> Result<(Layout, WorldOptions<'_>)> {
    seats::check_names("--bots", &args.bots, &[seats::PASSIVE, seats::HUMAN])?;
    let (named, seats) = (args.bots.len(), args.players as usize);
    ensure!(named <= seats, "--bots: {named} are named, and there are {seats} players");
    ensure!(!args.mirror || args.spacing.is_multiple_of(2), "--mirror needs an even --spacing");
    let layout = Layout::new(args.players, args.spacing, args.grid, args.wrap)?;
    Ok((
        layout,
        WorldOptions {
            preset: args.preset,
            bots: &args.bots,
            is_mirrored: args.mirror,
            team_size: Some(args.team_size.get()).filter(|size| *size > 1),
        },
    ))
}
