//! From files to a game, with every problem traced to its file and line.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use warfog::{BuildError, Checker, Game, GameModules, Key, Problem, Scenario};

use super::document::Document;

/// The scenarios that are part of the program, by name. The first is the default.
const BUILT_IN: [(&str, &str); 4] = [
    ("border-watch", include_str!("../../scenarios/border-watch.json")),
    ("two-fords", include_str!("../../scenarios/two-fords.json")),
    ("golden-age", include_str!("../../scenarios/golden-age.json")),
    ("four-winds", include_str!("../../scenarios/four-winds.json")),
];

/// A scenario, with the rules file that overrides its rules.
pub struct Sources {
    pub scenario: Document,
    pub rules: Option<Document>,
}

/// What came of reading [`Sources`].
pub struct ReadResult {
    pub scenario: Option<Scenario>,
    /// The game, if it could be started. Some errors, such as a repeated key, do not prevent that.
    pub game: Option<Game>,
    pub problems: Vec<Problem>,
}

impl Sources {
    /// A path that leads to no file may name a built-in scenario, and without one it is the first.
    pub fn open(scenario: Option<&Path>, rules: Option<&Path>) -> Result<Self> {
        let named =
            |path: &Path| BUILT_IN.iter().find(|(name, _)| path == *name && !path.is_file());
        let scenario = match scenario.map_or(Ok(&BUILT_IN[0]), |path| named(path).ok_or(path)) {
            Ok((_, text)) => Document::new("built-in".into(), text),
            Err(path) => Document::read(path)?,
        };
        Ok(Self { scenario, rules: rules.map(Document::read).transpose()? })
    }

    pub fn read(&self) -> Result<ReadResult> {
        let check = Checker::default();
        let tree = self.scenario.parse(&check)?;
        let scenario = match self.rules.as_ref().filter(|_| tree.is_object()) {
            Some(rules) => Scenario::read_with_rules(tree, read_rules(rules, &check)?, &check),
            None => Scenario::read(tree, &check),
        };
        let (game, start_problems) =
            match scenario.as_ref().map(|scenario| GameModules::new().start(scenario)) {
                None => (None, Vec::new()),
                Some(Err(BuildError::Scenario(problems))) => (None, problems.as_slice().to_vec()),
                Some(Err(error)) => {
                    check.at("modules").error(error.to_string());
                    (None, Vec::new())
                }
                Some(Ok(game)) => {
                    let warnings = game.warnings().to_vec();
                    (Some(game), warnings)
                }
            };
        Ok(ReadResult { scenario, game, problems: [problems_of(&check), start_problems].concat() })
    }

    /// Each problem as `file:line: place: cause`, with whether it is only a warning.
    pub fn describe(&self, problems: &[Problem]) -> Vec<(bool, String)> {
        let places: Vec<&[Key]> = problems.iter().map(|problem| problem.place.as_slice()).collect();
        let mut lines = self.scenario.locate(&places);
        let mut names = vec![&self.scenario.name; places.len()];
        if let Some(rules) = &self.rules {
            // A problem belongs to the file that has more of its place, and to the rules file in a
            // tie. That file may or may not have the key "rules" around its content.
            let inner: Vec<_> =
                places.iter().map(|p| p.strip_prefix(&["rules".into()]).unwrap_or(&[])).collect();
            let found = rules.locate(&inner).into_iter().zip(rules.locate(&places));
            for (index, ((bare, bare_depth), (wrapped, depth))) in found.enumerate() {
                let (depth, line) = (bare_depth + 1, bare).max((depth, wrapped));
                if !inner[index].is_empty() && depth > 1 && depth >= lines[index].1 {
                    (lines[index].0, names[index]) = (line, &rules.name);
                }
            }
        }
        let mut described: Vec<_> =
            (0..problems.len()).map(|i| (names[i], lines[i].0, &problems[i])).collect();
        described.sort_by_key(|(name, line, problem)| (problem.place.is_empty(), *name, *line));
        let text = |(name, line, problem): (_, _, &Problem)| {
            (problem.is_warning, format!("{name}:{line}: {problem}"))
        };
        described.into_iter().map(text).collect()
    }
}

/// The errors and warnings that have been reported so far.
pub fn problems_of(check: &Checker) -> Vec<Problem> {
    check.finish().unwrap_or_else(|problems| problems.as_slice().to_vec())
}

/// A rules file holds what a scenario has under `rules`, with or without that key around it.
pub fn read_rules(document: &Document, check: &Checker) -> Result<Value> {
    let mut tree = document.parse(&check.at("rules"))?;
    let top = tree
        .as_object_mut()
        .with_context(|| format!("{}: expected rules by module id", document.name))?;
    Ok(if top.len() == 1 { top.remove("rules") } else { None }.unwrap_or(tree))
}
