//! The bot behind `easy`, `normal` and `hard`: what it does in each thought, and in which order.

use std::collections::BTreeSet;

use warfog_core::{
    Bot, GameRules, Millis, PlayerHandle,
    contracts::Contact,
    requests::{Clock, GetClock},
};
use warfog_diplomacy::{GetOffers, Offer};
use warfog_intelligence::GetContacts;

use crate::{
    attack::Campaign,
    cities, defence, economy, exploring,
    forces::Forces,
    judgement::Judgement,
    memory::Memory,
    scouting,
    targets::{Survey, is_town},
    treaties::{Position, Relations},
};

/// It never thinks more often than this, however short a turn is.
const MIN_INTERVAL: Millis = Millis::new(250);

/// Warfog's own bot. A bot of yours can leave to it whatever it does not do itself.
#[derive(Clone, Copy, Debug)]
pub struct StandardBot(pub(crate) Judgement);

impl Bot for StandardBot {
    type Memory = Memory;

    fn interval(&self, rules: &GameRules) -> Millis {
        let period = rules.turn_ms.min(rules.game_hour_ms);
        Millis::new(period.get() / self.0.thoughts).max(MIN_INTERVAL)
    }

    fn think(&self, player: &mut PlayerHandle<'_>, memory: &mut Memory) {
        let Ok(clock) = player.query(GetClock::new()) else { return };
        let mut contacts = player.query(GetContacts::new()).unwrap_or_default();
        contacts.retain(|contact| contact.visible);
        let in_sight = BTreeSet::from_iter(contacts.iter().map(|contact| contact.army.clone()));
        memory.answered.retain(|army| in_sight.contains(army));
        let noticed = std::mem::replace(&mut memory.in_sight, in_sight);
        let offers = player.query(GetOffers::new()).unwrap_or_default();
        let (received, sent): (Vec<_>, Vec<_>) =
            offers.into_iter().partition(|it| it.to == *player.id());
        if !received.is_empty() {
            self.answer_offers(player, &clock, &received, memory);
        }
        let thoughts = memory.since_plan.map(|count| count.saturating_add(1));
        let is_arriving =
            memory.arrival_ms.is_some_and(|time| self.0.is_alert && time <= clock.time_ms);
        if clock.active.is_some()
            || is_arriving
            || thoughts.is_none_or(|count| u64::from(count) >= self.0.thoughts_per_plan)
        {
            memory.since_plan = Some(0);
            return self.plan(player, &clock, &contacts, &sent, memory);
        }
        memory.since_plan = thoughts;
        // Between plans it heeds only an army that has just come into sight.
        if contacts.iter().any(|it| it.max > defence::SCOUT_PARTY && !noticed.contains(&it.army))
            && let Ok(mut forces) = Forces::read(player, &clock)
        {
            defence::defend(
                player,
                &contacts,
                &mut forces,
                &Relations::read(player),
                &self.0,
                memory,
            );
        }
    }

    fn answer(&self, player: &mut PlayerHandle<'_>, memory: &mut Memory) {
        let mut offers = player.query(GetOffers::new()).unwrap_or_default();
        offers.retain(|offer| offer.to == *player.id());
        if let Ok(clock) = player.query(GetClock::new()) {
            self.answer_offers(player, &clock, &offers, memory);
        }
    }
}

impl StandardBot {
    /// It plans every second turn, makes one attack at a time, and trusts old reports.
    pub const EASY: Self = Self(Judgement::EASY);
    /// It is careful, and slower than `HARD`.
    pub const NORMAL: Self = Self(Judgement::NORMAL);
    /// It looks often, keeps its reports fresh, and attacks in many places at once.
    pub const HARD: Self = Self(Judgement::HARD);

    fn answer_offers(
        &self,
        player: &mut PlayerHandle<'_>,
        clock: &Clock,
        offers: &[Offer],
        memory: &mut Memory,
    ) {
        let (mut relations, forces) = (Relations::read(player), Forces::read(player, clock).ok());
        let survey = (forces.as_ref())
            .and_then(|forces| Survey::take(player, forces, &mut relations, &self.0, memory).ok());
        memory.is_weary = cities::is_weary(player);
        position(&relations, forces.as_ref(), survey.as_ref(), memory).answer(player, offers);
    }

    /// Each part is left out if the game lacks a module that it needs.
    fn plan(
        &self,
        player: &mut PlayerHandle<'_>,
        clock: &Clock,
        contacts: &[Contact],
        sent_offers: &[Offer],
        memory: &mut Memory,
    ) {
        let (judgement, mut relations) = (&self.0, Relations::read(player));
        let (mut forces, mut survey) = (Forces::read(player, clock).ok(), None);
        if let Some(forces) = &mut forces {
            defence::defend(player, contacts, forces, &relations, judgement, memory);
            survey = Survey::take(player, forces, &mut relations, judgement, memory).ok();
            if let Some(survey) = &survey {
                let free = scouting::scout(player, forces, survey, judgement, memory);
                exploring::explore(player, forces, survey, free, memory).ok();
                economy::gather(player, forces, survey, memory);
                Campaign {
                    strength: forces.strength(),
                    forces,
                    survey,
                    relations: &mut relations,
                    judgement,
                    memory,
                }
                .run(player);
            }
            economy::train(player, forces);
            memory.arrival_ms = forces.next_arrival;
        }
        let tended = (clock.turn, forces.as_ref().map_or(0, |forces| forces.bases.len()));
        if std::mem::replace(&mut memory.tended, tended) != tended {
            memory.is_weary =
                cities::tend(player, relations.is_at_war(), judgement).unwrap_or(false);
            let position = position(&relations, forces.as_ref(), survey.as_ref(), memory);
            position.propose(player, sent_offers, clock.turn, memory);
        }
    }
}

fn position<'a>(
    relations: &'a Relations,
    forces: Option<&Forces>,
    survey: Option<&'a Survey>,
    memory: &Memory,
) -> Position<'a> {
    let bases = forces.into_iter().flat_map(|forces| &forces.bases);
    let towns = bases.filter(|base| is_town(&base.site.landmark)).count() as u64;
    let strength = forces.map_or(0, Forces::strength);
    Position { relations, survey, strength, towns, is_weary: memory.is_weary }
}
