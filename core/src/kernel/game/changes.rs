//! `game.changes`: a caller's view as a patch to an earlier one.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::Game;
use crate::{
    Actor, Area, GameRules, Refusal, Rules, ViewParts,
    kernel::changes::{SentViews, SharedState, patch},
    requests::{Changes, GetChanges},
};

/// It is in no save and no hash.
#[derive(Default)]
pub(super) struct ViewCache {
    pub shared: SharedState,
    /// By seat, and under `None` for the host.
    pub sent: BTreeMap<Option<usize>, SentViews>,
}

impl Game {
    pub(super) fn changes(&self, actor: &Actor, query: GetChanges) -> Result<Changes, Refusal> {
        let GetChanges { area, since } = query;
        let ViewCache { shared, sent } = &mut *self.state.views.borrow_mut();
        let seat = actor.player().and_then(|player| self.state.kernel.roster.seat(player));
        let sent = sent.entry(seat).or_default();
        let old = since.and_then(|cursor| sent.find(&cursor));
        let new = shared.build(area, old.as_ref(), |parts| self.add_views(actor, area, parts))?;
        let patch = RawValue::from_string(patch(old.as_deref(), &new)).expect("a patch is JSON");
        let cursor = SentViews::cursor(&new);
        sent.record(old.as_deref(), new);
        Ok(Changes { cursor, patch })
    }

    fn add_views(
        &self,
        actor: &Actor,
        area: Option<Area>,
        parts: &mut ViewParts<'_>,
    ) -> Result<(), Refusal> {
        let (ctx, roster) = (self.context(), &self.state.kernel.roster);
        parts.add_object(GameRules::MODULE, |game| {
            game.add("time_ms", ctx.now());
            game.add("turn", ctx.turn());
            game.add("active", self.active());
            game.add("pacing", ctx.game_rules().pacing);
            game.add("last_seq", self.last_seq(actor));
            game.add_public("players", roster.revision(), || Vec::from_iter(roster.iter()));
        });
        for (slot, declared) in self.wiring.modules.iter().enumerate() {
            let module = self.module_in(slot);
            if let Some(add) = &declared.view_parts {
                parts.add_object(declared.id, |parts| add(module, actor, area, &ctx, parts))?;
            } else if let Some((show, _)) = &declared.view {
                parts.add_text(declared.id, show(module, actor, area, &ctx)?.get());
            }
        }
        Ok(())
    }
}
