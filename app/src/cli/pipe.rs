//! `warfog pipe`: a line of JSON in, a line of JSON out.

use std::io::{self, BufRead, Read, Write};

use warfog::{Code, Refusal};

use super::{
    args,
    input::{self, Started},
    verdict::Verdict,
};
use crate::documents::{Recorder, text_file::DOCUMENT_BYTES};

pub fn pipe(args: &args::Pipe) -> Verdict {
    let mut started = input::start(args.scenario.as_deref(), &args.start)?;
    let loaded = args.start.load.is_some();
    started.choose(None, &args.level, loaded)?;
    let Started { mut game, scenario, .. } = started;
    let recorder =
        args.record.as_ref().map(|path| Recorder::start(path, &mut game, &scenario, loaded));
    let mut recorder = recorder.transpose()?;
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    let mut line = Vec::new();
    while stdin.by_ref().take(DOCUMENT_BYTES + 1).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.len() as u64 > DOCUMENT_BYTES && !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            Refusal::new(
                Code::TOO_LARGE,
                format!("a line has at most {} MiB", DOCUMENT_BYTES >> 20),
            )
            .into()
        } else {
            match str::from_utf8(&line) {
                Ok(text) if !text.contains('\0') => game.request(text),
                _ => Refusal::bad_request("the line is not UTF-8 text").into(),
            }
        };
        recorder.iter_mut().try_for_each(|recorder| recorder.record(&mut game))?;
        writeln!(stdout, "{reply}")?;
        stdout.flush()?;
        line.clear();
    }
    Ok(true)
}
