//! The report's plots, as SVG.

use super::{game::PLOTTED_SEATS, statistics::Measured, summary::Summary};
use crate::render::{escaped, shortened};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [&str; PLOTTED_SEATS] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#f0e442"];
const WIDTH: f64 = 720.0;
/// The edges of the drawing inside a plot.
const RIGHT: f64 = 700.0;
const TOP: f64 = 34.0;
const LEFT: f64 = 50.0;
const BOTTOM: f64 = 220.0;
const BINS: u64 = 15;

/// The results under each set of rules, with its name.
type Sets<'a> = [(&'a str, &'a Summary)];

/// Each plot with its caption.
pub fn all(sets: &Sets<'_>) -> Vec<(String, String)> {
    let mut plots = vec![
        ("Share of games won, with the 95% interval".into(), wins(sets)),
        ("Games by their length in turns".into(), lengths(sets)),
    ];
    for (name, summary) in sets {
        plots.push((format!("Mean sites held by turn, with {name}"), sites_held(summary)));
    }
    plots
}

fn svg<'a>(height: f64, legend: impl Iterator<Item = &'a str>, drawing: &str) -> String {
    let names = Vec::from_iter(legend);
    let step = (RIGHT - LEFT) / names.len().max(3) as f64;
    let keys = names.iter().zip(COLOURS).enumerate().map(|(index, (name, colour))| {
        let x = LEFT + step * index as f64;
        bar([x, 8.0, 12.0, 12.0], colour)
            + &text(x + 17.0, 19.0, "start", &shortened(name, step as usize / 9))
    });
    format!(
        r#"<svg viewBox="0 0 {WIDTH} {height}" role="img">{}{drawing}</svg>"#,
        keys.collect::<String>()
    )
}

fn text(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(text))
}

fn bar([x, y, width, height]: [f64; 4], colour: &str) -> String {
    format!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{colour}"/>"#
    )
}

fn line(points: impl IntoIterator<Item = [f64; 2]>, colour: &str, width: u32) -> String {
    let points: String = points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1} ")).collect();
    format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#)
}

/// Grid lines and numbers for axes from 0 to `most`, and where a pair of values lies between them.
fn axes(most: [u64; 2]) -> (String, impl Fn(f64, f64) -> [f64; 2]) {
    let [across, up] = most.map(|most| most.max(1).div_ceil(5) * 5);
    let place = move |x: f64, y: f64| {
        [LEFT + (RIGHT - LEFT) * x / across as f64, BOTTOM - (BOTTOM - TOP) * y / up as f64]
    };
    let marks = (0..=5).map(|fifth| {
        let [x_value, y_value] = [across, up].map(|most| most / 5 * fifth);
        let [x, y] = place(x_value as f64, y_value as f64);
        line([[LEFT, y], [RIGHT, y]], "#ddd", 1)
            + &text(LEFT - 6.0, y + 4.0, "end", &y_value.to_string())
            + &text(x, BOTTOM + 18.0, "middle", &x_value.to_string())
    });
    (marks.collect(), place)
}

fn wins(sets: &Sets<'_>) -> String {
    let shares = |summary: &Summary| -> Vec<(String, Measured)> {
        let players = summary.win_share.iter().map(|(id, share)| (id.to_string(), *share));
        let bots = summary.win_share_by_bot.iter().filter(|_| summary.has_swaps());
        players.chain(bots.map(|(bot, share)| (format!("the bot {bot}"), *share))).collect()
    };
    let (left, row_height) = (170.0, 16.0 * sets.len() as f64 + 12.0);
    let bottom = TOP + row_height * shares(sets[0].1).len() as f64;
    let x_of = |share: f64| left + (RIGHT - left) * share;
    let mut drawing = String::new();
    for quarter in 0..=4 {
        let x = x_of(f64::from(quarter) / 4.0);
        drawing += &line([[x, TOP], [x, bottom]], "#ddd", 1);
        drawing += &text(x, bottom + 18.0, "middle", &format!("{}%", 25 * quarter));
    }
    for (set, (_, summary)) in sets.iter().enumerate() {
        for (row, (name, Measured { value, low, high })) in shares(summary).into_iter().enumerate()
        {
            let y = TOP + row_height * row as f64 + 16.0 * set as f64 + 6.0;
            drawing += &bar([left, y, x_of(value) - left, 14.0], COLOURS[set]);
            drawing += &line([[x_of(low), y + 7.0], [x_of(high), y + 7.0]], "#000", 2);
            if set == 0 {
                drawing +=
                    &text(left - 8.0, y + row_height / 2.0 - 2.0, "end", &shortened(&name, 22));
            }
        }
    }
    svg(bottom + 26.0, sets.iter().map(|(name, _)| *name), &drawing)
}

fn lengths(sets: &Sets<'_>) -> String {
    let longest = sets.iter().flat_map(|(_, it)| &it.results).map(|it| it.turns).max();
    let span = longest.unwrap_or(1).div_ceil(BINS);
    let counts = Vec::from_iter(sets.iter().map(|(_, summary)| {
        let mut counts = [0; BINS as usize];
        summary.results.iter().for_each(|it| counts[((it.turns - 1) / span) as usize] += 1);
        counts
    }));
    let (mut drawing, place) =
        axes([span * BINS, counts.iter().flatten().copied().max().unwrap_or(0)]);
    let width = (RIGHT - LEFT) / (BINS as usize * sets.len()) as f64;
    for (set, counts) in counts.iter().enumerate() {
        for (bin, count) in (0..).zip(counts) {
            let [x, y] = place((bin * span) as f64, *count as f64);
            drawing += &bar([x + width * set as f64, y, width - 2.0, BOTTOM - y], COLOURS[set]);
        }
    }
    svg(BOTTOM + 26.0, sets.iter().map(|(name, _)| *name), &drawing)
}

/// A game that has ended goes on counting with its last turn.
fn sites_held(Summary { results, .. }: &Summary) -> String {
    let turns = results.iter().map(|it| it.turns).max().unwrap_or(0) as usize;
    let mean = |seat: usize, turn: usize| {
        let each = results.iter().map(|it| it.sites_held[turn.min(it.turns as usize)][seat]);
        each.sum::<usize>() as f64 / results.len() as f64
    };
    let players = Vec::from_iter(results[0].bots.keys().take(PLOTTED_SEATS));
    let series =
        (0..players.len()).map(|seat| Vec::from_iter((0..=turns).map(|turn| mean(seat, turn))));
    let series = Vec::from_iter(series);
    let most = series.iter().flatten().fold(0.0, |most: f64, it| most.max(*it));
    let (mut drawing, place) = axes([turns as u64, most.ceil() as u64]);
    for (means, colour) in series.iter().zip(COLOURS) {
        drawing +=
            &line(means.iter().enumerate().map(|(turn, it)| place(turn as f64, *it)), colour, 2);
    }
    svg(BOTTOM + 26.0, players.iter().map(|id| id.as_str()), &drawing)
}
