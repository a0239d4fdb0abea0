//! From files to a game, with every problem traced to its file and line.

mod document;
pub mod text;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
pub use document::Document;
use serde_json::{Map, Value, json};
use warfog::{BuildError, Checker, Game, GameModules, Key, Problem, Scenario};

use crate::cli::{args::Start, show};

/// The scenarios that are part of the program, by name. The first is the default.
const BUILT_IN: [(&str, &str); 3] = [
    ("border-watch", include_str!("../../../scenarios/border-watch.json")),
    ("two-fords", include_str!("../../../scenarios/two-fords.json")),
    ("golden-age", include_str!("../../../scenarios/golden-age.json")),
];

/// A scenario, with the rules file that is laid over it.
pub struct Sources {
    pub scenario: Document,
    pub rules: Option<Document>,
}

/// What came of reading [`Sources`].
pub struct Reading {
    pub scenario: Option<Scenario>,
    /// It is there only if it could be started, which it may be in spite of errors.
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

    pub fn read(&self) -> Result<Reading> {
        let check = Checker::default();
        let mut tree = self.scenario.parse(&check)?;
        if let (Some(rules), Some(top)) = (&self.rules, tree.as_object_mut()) {
            overlay(
                top.entry("rules").or_insert(json!({})),
                rules_of(rules, &check)?,
                &check.at("rules"),
            );
        }
        let scenario = Scenario::read(tree, &check);
        let (game, later) =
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
        Ok(Reading { scenario, game, problems: [found(&check), later].concat() })
    }

    /// Each problem as `file:line: place: cause`, with whether it is only a warning.
    pub fn describe(&self, problems: &[Problem]) -> Vec<(bool, String)> {
        let places: Vec<&[Key]> = problems.iter().map(|problem| problem.place.as_slice()).collect();
        let mut lines = self.scenario.locate(&places);
        let mut names = vec![&self.scenario.name; places.len()];
        if let Some(rules) = &self.rules {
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

pub fn found(check: &Checker) -> Vec<Problem> {
    check.finish().unwrap_or_else(|problems| problems.as_slice().to_vec())
}

/// A rules file holds what a scenario has under `rules`, with or without that key around it.
fn rules_of(document: &Document, check: &Checker) -> Result<Value> {
    let mut tree = document.parse(&check.at("rules"))?;
    let top = tree
        .as_object_mut()
        .with_context(|| format!("{}: expected rules by module id", document.name))?;
    Ok(if top.len() == 1 { top.remove("rules") } else { None }.unwrap_or(tree))
}

/// Combines two patches into one that does what both would, one after the other.
fn overlay(base: &mut Value, top: Value, check: &Checker) {
    match (base, top) {
        (Value::Object(base), Value::Object(top)) if top.get("replace") != Some(&true.into()) => {
            for (key, value) in top {
                let check = check.at(&key);
                // As one patch it would change the default row, rather than add a blank one.
                let revives = value.is_object() && base.get(&key) == Some(&Value::Null);
                check.ensure(
                    !revives,
                    "the scenario removes this row and the rules file sets it; drop one",
                );
                overlay(base.entry(key).or_insert(Value::Null), value, &check);
            }
        }
        (base, top) => *base = top,
    }
}

/// A game that is ready to play.
pub struct Started {
    pub game: Game,
    pub scenario: Scenario,
    /// Where the scenario came from, unless the game came from a save alone.
    pub sources: Option<Sources>,
}

/// Starts a scenario, a save, or a save with a scenario's modules. Warnings go to standard error.
pub fn start(path: Option<&Path>, Start { rules, load }: &Start) -> Result<Started> {
    let Some(load) = load else { return start_new(Sources::open(path, rules.as_deref())?) };
    let (save, in_save) = (text::read(load, text::SAVE_BYTES)?, || load.display().to_string());
    let mut started = if path.is_some() {
        let mut started = start_new(Sources::open(path, None)?)?;
        started.game.load(&save).with_context(in_save)?;
        started
    } else {
        let game = GameModules::new().load(&save).with_context(in_save)?;
        Started { game, scenario: Scenario::default(), sources: None }
    };
    if let Some(rules) = rules {
        let (document, check) = (Document::read(rules)?, Checker::default());
        let request = [
            ("as", "host".into()),
            ("do", "game.set_rules".into()),
            ("rules", rules_of(&document, &check)?),
        ];
        check.finish().context(document.name.clone())?;
        let request: Map<_, _> =
            request.map(|(key, value)| (key.to_owned(), value)).into_iter().collect();
        started.game.request_value(request.into()).value().context(document.name)?;
    }
    Ok(started)
}

pub fn start_new(sources: Sources) -> Result<Started> {
    let Reading { scenario, game, problems } = sources.read()?;
    let (warnings, errors): (Vec<_>, Vec<_>) =
        sources.describe(&problems).into_iter().partition(|(warning, _)| *warning);
    warnings.iter().for_each(|(_, warning)| show::complain("warning", warning));
    match scenario.zip(game).filter(|_| errors.is_empty()) {
        Some((scenario, game)) => Ok(Started { game, scenario, sources: Some(sources) }),
        None => Err(anyhow!(
            errors.into_iter().map(|(_, error)| show::plain(&error)).collect::<Vec<_>>().join("\n")
        )),
    }
}
