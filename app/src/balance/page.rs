//! The report as one page that needs no other file.

use super::{
    plots,
    tables::{Block, Report},
};
use crate::render::escaped;

const STYLE: &str = "
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; text-align: right; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left; padding-left: 0; overflow-wrap: anywhere }
figure { margin: 1.5rem 0 } figcaption { font-weight: 600 } svg { width: 100%; font-size: 13px }
";

pub fn html_page(report: &Report) -> String {
    let mut sets = vec![("these rules", &report.summary)];
    sets.extend(report.against.as_ref().map(|it| (report.other_rules.as_str(), &it.summary)));
    let mut body: String = report.blocks().iter().map(block).collect();
    body += "<h2>Plots</h2>\n";
    for (caption, svg) in plots::all(&sets) {
        body += &format!("<figure><figcaption>{}</figcaption>{svg}</figure>\n", escaped(&caption));
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>{STYLE}</style>\n{body}</html>\n",
        escaped(&report.title)
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", escaped(text)),
        Block::Sentence(text) => format!("<p>{}</p>\n", escaped(text)),
        Block::Table(rows) => {
            let row = |(index, cells): (usize, &Vec<String>)| {
                let tag = if index == 0 { "th" } else { "td" };
                let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell)));
                format!("<tr>{}</tr>\n", cells.collect::<String>())
            };
            format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
        }
    }
}
