//! Text for people.

mod map;
mod progress;
mod timeline;
mod value;

use std::io::Write;

pub use map::{knowledge, map, view};
pub use progress::Progress;
pub use timeline::{Timeline, viewer};
use warfog::Millis;

/// Text that a terminal shows as it is: control characters, and those that turn the direction of
/// writing, are spelled out.
pub fn plain(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if steers(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

/// Writes a message, which may have several lines, to standard error.
pub fn complain(label: &str, message: &str) {
    let lines: Vec<_> = message.split('\n').map(plain).collect();
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{label}: {}", lines.join("\n"));
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Hours, minutes and seconds, with milliseconds only if there are any.
pub fn clock(time: Millis) -> String {
    let (seconds, ms) = (time.get() / 1000, time.get() % 1000);
    let fraction = if ms == 0 { String::new() } else { format!(".{ms:03}") };
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
