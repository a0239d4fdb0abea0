//! The kernel's own requests, `game.*`.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;

use super::Game;
use crate::{
    Access, Actor, Checker, Code, Entry, GameRules, Pacing, Player, Refusal, Rules, Standing,
    check_id,
    events::{BotChanged, BotOrdered, PlayerAdded, PlayerRemoved, TeamChanged, TurnStarted},
    json::{self, Schema},
    kernel::wiring::Wiring,
    requests::*,
    unknown_name,
};

pub(crate) fn declare(wiring: &mut Wiring) {
    use Access::{Anyone, Host};
    wiring.command(Host, |game, _, command| game.advance(command));
    wiring.command(Anyone, |game, actor, EndTurn {}| game.end_turn(actor));
    wiring.command(Host, |game, _, command| game.add_player(command));
    wiring.command(Host, |game, _, command| game.remove_player(command));
    wiring.command(Host, |game, _, command| game.set_team(command));
    wiring.command(Host, |game, _, command| game.set_bot(command));
    wiring.command(Host, |game, _, command| game.set_rules(command));
    wiring.command(Host, |game, _, command| game.reset_module(command));
    wiring.command(Host, |game, _, Load { save }| game.restore(&save.document()));
    wiring.command(Host, |game, _, Reload {}| game.restore(game.save()?.as_str()));
    wiring.query(Anyone, |game, _, GetClock {}| Ok(game.clock()));
    wiring.query(Anyone, |game, _, GetPlayers {}| {
        Ok(game.context().roster().iter().cloned().collect())
    });
    wiring.query(Anyone, |game, _, GetPlayer { player }| {
        game.context().roster().find(&player).cloned()
    });
    wiring.query(Anyone, |game, actor, query| game.events(actor, query));
    wiring.query(Anyone, |game, actor, query| Ok(game.digest(actor, query)));
    wiring.query(Anyone, |game, actor, query| game.view(actor, query));
    wiring.query(Anyone, |game, actor, query| game.changes(actor, query));
    wiring.query(Host, |game, _, GetRules {}| Ok(game.complete_rules()));
    wiring.query(Host, |game, _, GetSave {}| game.save());
    wiring.query(Host, |game, _, GetHash {}| Ok(game.hash()));
    wiring.event::<PlayerAdded>();
    wiring.event::<PlayerRemoved>();
    wiring.event::<TeamChanged>();
    wiring.event::<TurnStarted>();
    wiring.event::<BotChanged>();
    wiring.event::<BotOrdered>();
}

impl Game {
    fn advance(&mut self, Advance { to_ms, by_ms, target_ms }: Advance) -> Result<(), Refusal> {
        if self.state.kernel.rules.pacing == Pacing::Turns {
            let message = "in turns pacing the clock moves when the last player ends its turn";
            return Err(Refusal::new(Code::WRONG_PACING, message));
        }
        let to = match (to_ms, by_ms) {
            (Some(to), None) => to,
            (None, Some(by)) => self.now() + by,
            _ => return Err(Refusal::bad_request("give either \"to_ms\" or \"by_ms\"")),
        };
        self.check_advance(to)?;
        let target = target_ms.unwrap_or(to);
        if target < to {
            return Err(Refusal::bad_request(format!("target_ms: {target} is before {to}")));
        }
        self.move_clock(to, target);
        Ok(())
    }

    fn add_player(&mut self, player: Player) -> Result<(), Refusal> {
        let id = player.id.clone();
        self.check_bot(player.bot.as_deref())?;
        self.state.kernel.roster.add(player, Standing::Playing)?;
        self.state.events.open();
        self.effects().publish(PlayerAdded { player: id.clone() });
        self.seat_bot(&id);
        Ok(())
    }

    fn remove_player(&mut self, RemovePlayer { player }: RemovePlayer) -> Result<(), Refusal> {
        let roster = &mut self.state.kernel.roster;
        let member = roster.get_mut(&player)?;
        (member.standing, member.bot) = (Standing::Removed, None);
        if let Some(seat) = roster.seat(&player) {
            self.state.bots.remove(seat);
            self.state.events.close(seat);
            self.state.views.get_mut().sent.remove(&Some(seat));
        }
        self.effects().publish(PlayerRemoved { player });
        Ok(())
    }

    fn set_team(&mut self, SetTeam { player, team }: SetTeam) -> Result<(), Refusal> {
        team.as_deref().map_or(Ok(()), check_id).map_err(Refusal::bad_request)?;
        if self.state.kernel.roster.set_team(&player, team.clone())? {
            self.effects().publish(TeamChanged { player, team });
        }
        Ok(())
    }

    /// Checks every module's part before any is applied.
    fn set_rules(&mut self, SetRules { rules: mut patches }: SetRules) -> Result<(), Refusal> {
        let (wiring, check) = (Arc::clone(&self.wiring), Checker::default().at("rules"));
        let own = patches.remove(GameRules::MODULE);
        let own = GameRules::read(json::tree(&self.state.kernel.rules), own, &check);
        let mut checked = Vec::new();
        for (slot, id, lifecycle) in wiring.stateful() {
            let Some(patch) = patches.remove(id) else { continue };
            let base = json::tree(&self.state.rules[id]);
            if let Some(rules) = lifecycle.read_rules(base, Some(patch), &check.at(id)) {
                lifecycle.check_rules(self.module_in(slot), &rules, &self.context(), &check.at(id));
                checked.push((slot, id, lifecycle, rules));
            }
        }
        patches.keys().for_each(|id| self.report_unknown_key(id, &[GameRules::MODULE], &check));
        check.finish()?;

        if let Some(rules) = own {
            self.state.events.resize(&rules);
            self.state.kernel.rules = rules;
        }
        for (slot, id, lifecycle, rules) in checked {
            let text = lifecycle.set_rules(self.modules[slot].as_mut(), rules);
            self.state.rules.insert(id.to_owned(), text);
        }
        self.fit_all();
        Ok(())
    }

    fn reset_module(&mut self, ResetModule { module }: ResetModule) -> Result<(), Refusal> {
        let wiring = Arc::clone(&self.wiring);
        let Some((slot, id, lifecycle)) = wiring.stateful().find(|(_, id, _)| *id == module) else {
            let known = wiring.stateful().map(|(_, id, _)| id);
            return Err(Refusal::new(Code::NOT_FOUND, unknown_name("module", &module, known)));
        };
        let check = Checker::default();
        let rules = lifecycle.read_rules(json::tree(&self.state.rules[id]), None, &check);
        let mut empty = lifecycle.empty();
        lifecycle.set_rules(empty.as_mut(), rules.ok_or_else(|| check.problems())?);
        self.modules[slot] = empty;
        self.fit_all();
        Ok(())
    }

    fn clock(&self) -> Clock {
        Clock { time_ms: self.now(), turn: self.state.kernel.turn, active: self.active() }
    }

    /// The number of the newest event in a player's inbox or the host's log; 0 if there is none.
    pub fn last_seq(&self, reader: &Actor) -> u64 {
        self.state.events.inboxes().last_seq(reader, &self.state.kernel.roster).unwrap_or(0)
    }

    fn events(&self, actor: &Actor, query: GetEvents) -> Result<Vec<Entry>, Refusal> {
        let kernel = &self.state.kernel;
        let seat = actor.player().and_then(|player| kernel.roster.seat(player));
        let mut entries =
            self.state.events.inboxes().read(seat, query.after.unwrap_or(0), &kernel.rules);
        let oldest = entries.first().map_or(self.last_seq(actor) + 1, Entry::seq);
        if let Some(after) = query.after.filter(|after| *after < oldest - 1) {
            let message = format!("events {} to {} are no longer kept", after + 1, oldest - 1);
            return Err(Refusal::new(Code::EVENTS_GONE, message).with("oldest_seq", oldest));
        }
        entries
            .retain(|entry| query.kind.as_ref().is_none_or(|kind| entry.kind().starts_with(kind)));
        entries.truncate(query.limit.map_or(usize::MAX, |limit| limit as usize));
        Ok(entries)
    }

    fn digest(&self, actor: &Actor, GetDigest { after }: GetDigest) -> Digest {
        let kernel = &self.state.kernel;
        let seat = actor.player().and_then(|player| kernel.roster.seat(player));
        self.state.events.digest(seat, after.unwrap_or(0), &kernel.rules)
    }

    /// The rules in force, with the settings that a save leaves out.
    fn complete_rules(&self) -> Value {
        let mut rules = json::tree(&self.rules_in_force());
        Schema::of::<GameRules>().add_defaults(&mut rules[GameRules::MODULE]);
        for (_, id, lifecycle) in self.wiring.stateful() {
            lifecycle.add_default_rules(&mut rules[id]);
        }
        rules
    }

    fn view(&self, actor: &Actor, GetView { area }: GetView) -> Result<GameView, Refusal> {
        let (ctx, Clock { time_ms, turn, active }) = (self.context(), self.clock());
        let players = ctx.roster().iter().cloned().collect();
        let (pacing, last_seq) = (ctx.game_rules().pacing, self.last_seq(actor));
        let game = KernelView { time_ms, turn, active, pacing, last_seq, players };
        let mut modules = BTreeMap::new();
        for (slot, module) in self.wiring.modules.iter().enumerate() {
            if let Some((show, _)) = &module.view {
                modules.insert(module.id, show(self.module_in(slot), actor, area, &ctx)?);
            }
        }
        Ok(GameView { game, modules })
    }
}
