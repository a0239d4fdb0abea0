//! `warfog import-map`: a Tiled map as a scenario.

use std::io::{self, Write};

use super::{args, show, verdict::Verdict};
use crate::tiled;

pub fn import(args: &args::ImportMap) -> Verdict {
    let [mapping, project, base] = [&args.mapping, &args.project, &args.base].map(Option::as_deref);
    let files = tiled::Files { map: &args.map, mapping, project, base };
    let scenario = tiled::import(&files, &|text| show::report("warning", text))?;
    writeln!(io::stdout(), "{scenario}")?;
    Ok(true)
}
