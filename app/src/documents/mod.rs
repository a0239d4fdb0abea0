//! The files that the program reads and writes: scenarios, rules, saves and recordings.

mod document;
mod recorder;
mod script_check;
mod sources;
pub mod text_file;

pub use document::Document;
pub use recorder::Recorder;
pub use script_check::all_problems;
pub use sources::{ReadResult, Sources, problems_of, read_rules};
