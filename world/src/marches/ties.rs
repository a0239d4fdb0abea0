//! Who goes first when different players' marches are due in the same millisecond.
//!
//! In real time that is the march that was launched first. In `turns` pacing the first seat always
//! launches first, so a roll decides between players instead.

use warfog_core::{Context, Pacing, PlayerId, Roll};

use super::{march::MarchKey, table::MarchTable};

/// A player's place in the tie that `name` adds to the roll. The lowest goes first. In real time
/// every player has 0.
pub(super) fn player_rank(
    player: &PlayerId,
    ctx: &Context<'_>,
    name: impl FnOnce(Roll) -> Roll,
) -> u32 {
    if ctx.game_rules().pacing != Pacing::Turns {
        return 0;
    }
    name(ctx.rolls().roll("world.tie").id(player)).below(u32::MAX.into()) as u32
}

/// The marches that are still to run in the present millisecond, the last one first. It is empty
/// once none is due, so it is not saved.
#[derive(Default)]
pub(crate) struct DueMarches(Vec<MarchKey>);

impl DueMarches {
    /// The next of the marches that are due.
    pub fn take_next(&mut self, marches: &MarchTable, ctx: &Context<'_>) -> Option<MarchKey> {
        let now = ctx.now();
        if ctx.game_rules().pacing != Pacing::Turns {
            return marches.due_by(now).next();
        }
        while self.0.pop_if(|key| !marches.is_due(*key, now)).is_some() {}
        if self.0.is_empty() {
            let rank = |key| player_rank(&marches[key].owner, ctx, |roll| roll.number(now.get()));
            self.0.extend(marches.due_by(now));
            self.0.sort_by_cached_key(|&key| std::cmp::Reverse((rank(key), key)));
        }
        self.0.pop()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
