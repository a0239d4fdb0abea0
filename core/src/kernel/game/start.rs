//! Setting a new game up from a scenario.

use std::sync::Arc;

use super::{Game, State};
use crate::{
    BuildError, Checker, GameRules, Grid, Millis, Pacing, Registration, Roster, Rules, Scenario,
    Standing,
    contracts::{MapShape, WorldMap},
    json,
    kernel::bot_seats::BotSeats,
};

impl Game {
    /// Goes on past a fault wherever it can, so that one run lists them all.
    pub(crate) fn start(&mut self, scenario: &Scenario) -> Result<(), BuildError> {
        let (wiring, check) = (Arc::clone(&self.wiring), Checker::default());
        let mut roster = Roster::default();
        for (index, player) in scenario.players.iter().enumerate() {
            if let Err(refusal) = roster.add(player.clone(), Standing::Playing) {
                check.at("players").at(index).error(refusal.message);
            }
        }
        let (patch, in_rules) = (|id: &str| scenario.rules.get(id).cloned(), check.at("rules"));
        let own = GameRules::read(
            json::tree(&GameRules::preset(scenario.preset)),
            patch(GameRules::MODULE),
            &in_rules,
        );
        self.state = State::new(&scenario.seed, roster, own.unwrap_or_default());
        if check.errors() == 0 {
            let roster = &self.state.kernel.roster;
            self.state.bots = BotSeats::read(roster, Default::default(), &wiring.bots, &check);
        }
        for id in scenario.rules.keys().filter(|id| *id != GameRules::MODULE) {
            self.report_unknown_key(id, &[GameRules::MODULE], &in_rules);
        }
        scenario.sections.keys().for_each(|id| self.report_unknown_key(id, Scenario::KEYS, &check));

        let mut unread = Vec::new();
        for (slot, id, lifecycle) in wiring.stateful() {
            let rules = lifecycle.read_rules(
                lifecycle.preset_rules(scenario.preset),
                patch(id),
                &in_rules.at(id),
            );
            // If its rules or a provider could not be read, checking it would report false faults.
            let ready = !wiring.required_by(slot).any(|provider| unread.contains(&provider));
            let read = rules.filter(|_| ready).is_some_and(|rules| {
                let text = lifecycle.set_rules(self.modules[slot].as_mut(), rules);
                self.state.rules.insert(id.to_owned(), text);
                self.read_grid();
                let section = scenario.sections.get(id).cloned().unwrap_or_default();
                self.run(slot, |module, fx| lifecycle.set_up(module, section, fx, &check.at(id)))
            });
            if !read {
                unread.push(slot);
            }
        }
        let GameRules { pacing, turn_ms, .. } = self.state.kernel.rules;
        if pacing == Pacing::Turns
            && let Err(refusal) = self.check_advance(turn_ms)
        {
            let place = in_rules.at(GameRules::MODULE).at("turn_ms");
            place.error(format!("no turn could ever end: {}", refusal.message));
        }
        self.warnings.extend(check.finish()?);
        self.fit_all();
        self.announce(Millis::ZERO, Millis::ZERO);
        self.finish_command()?;
        self.run_due_bots();
        Ok(self.check_running()?)
    }

    /// Reports `id` below `check` unless it is that of a stateful module of this game.
    pub(super) fn report_unknown_key(
        &self,
        id: &str,
        other_keys: &[&'static str],
        check: &Checker,
    ) {
        let modules = || self.wiring.stateful().map(|(_, id, _)| id);
        if modules().any(|module| module == id) {
            return;
        }
        if Registration::all().iter().any(|registration| registration.id() == id) {
            check.at(id).error(format!("the module {id:?} is not among this game's \"modules\""));
        } else {
            check.at(id).unknown("key", id, modules().chain(other_keys.iter().copied()));
        }
    }

    /// Call it before a module is set up or restored, since an earlier one may have brought the map.
    pub(super) fn read_grid(&mut self) {
        let ctx = self.context();
        let providers = ctx.get::<dyn MapShape>().zip(ctx.get::<dyn WorldMap>());
        self.state.kernel.grid = providers.map_or(Grid::SQUARE, |(shape, map)| {
            Grid::new(shape.cell_shape(), shape.wrap(), map.area())
        });
    }

    /// Events are delivered only once every module has its caches back.
    pub(super) fn fit_all(&mut self) {
        self.state.views.get_mut().shared.outdate_parts();
        self.read_grid();
        for (slot, _, lifecycle) in Arc::clone(&self.wiring).stateful() {
            self.run(slot, |module, fx| lifecycle.fit(module, fx));
        }
        self.deliver_all();
    }
}
