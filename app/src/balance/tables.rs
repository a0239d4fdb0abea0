//! The report's sentences and tables, which the terminal and the page both show.

use serde::Serialize;

use super::{
    comparison::Comparison,
    statistics::Measured,
    summary::{COUNTS, Summary},
};
use crate::text::{counted, escape_controls};

#[derive(Serialize)]
pub struct Report {
    #[serde(skip)]
    pub title: String,
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Comparison>,
    /// The name of the file with the other rules.
    #[serde(skip)]
    pub other_rules: String,
}

/// A paragraph, or a table whose first row is its head. The text is not escaped.
pub enum Block {
    Heading(String),
    Sentence(String),
    Table(Vec<Vec<String>>),
}

impl Report {
    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks = summary_blocks(self.title.clone(), &self.summary);
        if let Some(against) = &self.against {
            blocks.extend(summary_blocks(format!("With {}", self.other_rules), &against.summary));
            blocks.extend(comparison_blocks(against));
        }
        blocks
    }

    /// As plain text, with each table's columns aligned.
    pub fn text(&self) -> String {
        let text = |block| match block {
            Block::Heading(text) | Block::Sentence(text) => escape_controls(&text),
            Block::Table(rows) => aligned(&rows),
        };
        Vec::from_iter(self.blocks().into_iter().map(text)).join("\n\n")
    }
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
                0 => format!("  {cell:<width$}"),
                _ => format!("  {cell:>width$}"),
            });
        escape_controls(cells.collect::<String>().trim_end())
    };
    Vec::from_iter(rows.iter().map(line)).join("\n")
}

fn head(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}

fn summary_blocks(title: String, summary: &Summary) -> Vec<Block> {
    let Summary { games, draws, cultural_victories, results, commands, refused, .. } = summary;
    let conquests = games - draws - cultural_victories;
    let wins = |name: String, wins: &usize, Measured { value, low, high }: &Measured| {
        let [value, low, high] = [value, low, high].map(|share| 100.0 * share);
        vec![name, wins.to_string(), format!("{value:.1}%"), format!("{low:.1}-{high:.1}%")]
    };
    let mut rows = vec![head(&["Winner", "Games", "Share", "95% interval"])];
    for (player, count) in &summary.wins {
        let bot = (!summary.has_swaps()).then(|| format!(" ({})", results[0].bots[player]));
        rows.push(wins(
            format!("{player}{}", bot.unwrap_or_default()),
            count,
            &summary.win_share[player],
        ));
    }
    for (bot, count) in summary.wins_by_bot.iter().filter(|_| summary.has_swaps()) {
        rows.push(wins(format!("the bot {bot}"), count, &summary.win_share_by_bot[bot]));
    }
    let mut means =
        vec![head(&["In a game", "Mean", "95% interval", "Least (seed)", "Most (seed)"])];
    for (name, of) in COUNTS {
        let Measured { value, low, high } = summary.per_game[name];
        let extremes =
            [results.iter().min_by_key(|it| of(it)), results.iter().max_by_key(|it| of(it))];
        let extremes = extremes.into_iter().flatten().map(|it| format!("{} ({})", of(it), it.seed));
        let cells = [name.into(), format!("{value:.1}"), format!("{low:.1}-{high:.1}")];
        means.push(cells.into_iter().chain(extremes).collect());
    }
    vec![
        Block::Heading(title),
        Block::Sentence(format!(
            "{}: {conquests} won by conquest, {cultural_victories} by culture, {draws} drawn. \
             The bots sent {}, of which {refused} were refused.",
            counted(*games, "game"),
            counted(*commands as usize, "command"),
        )),
        Block::Table(rows),
        Block::Table(means),
    ]
}

fn comparison_blocks(against: &Comparison) -> [Block; 3] {
    let mut rows = vec![head(&["In a game", "Before", "After", "p", "Difference"])];
    rows.extend(against.differences.iter().map(|it| {
        let verdict = if it.beyond_noise { "beyond noise" } else { "within noise" };
        let [first, other] = [it.first, it.other].map(|mean| format!("{mean:.2}"));
        vec![it.measure.clone(), first, other, format!("{:.4}", it.p_value), verdict.into()]
    }));
    let beyond =
        against.differences.iter().filter(|it| it.beyond_noise).map(|it| it.measure.as_str());
    let verdict = match Vec::from_iter(beyond).join(", ") {
        none if none.is_empty() => {
            "No difference is beyond noise. More seeds can show a smaller one.".into()
        }
        measures => format!("The difference is beyond noise in: {measures}."),
    };
    [
        Block::Heading("The same seeds, side by side".into()),
        Block::Table(rows),
        Block::Sentence(verdict),
    ]
}
