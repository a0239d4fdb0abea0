//! Intelligence's commands. Those of the line format are in `exchange`.

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Counts, Effects, Host, PlayerId, Refusal, SiteId, contracts::MarchPlan,
};

use crate::{IntelligenceModule, rules::check_level};

warfog_core::requests! {
    Command "intelligence.recon": StartRecon => MarchPlan;
    Command "intelligence.set_observation_level": SetObservationLevel => ();
}

/// Sends scouts to watch a site or a visible contact, and to report when the watch ends.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StartRecon {
    /// The caller's site that they leave.
    #[new(into)]
    pub from: SiteId,
    /// The id of the site or the army.
    #[new(into)]
    pub target: String,
    /// 2 or 3.
    #[schemars(range(min = 2, max = 3))]
    pub level: u8,
    /// The scouts.
    #[new(into)]
    pub troops: Counts,
}

/// Sets a player's observation level, from the next sample on.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetObservationLevel {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// 0 to 3.
    #[schemars(range(max = 3))]
    pub level: u8,
}

impl IntelligenceModule {
    pub(crate) fn check_level(
        &self,
        _: &Host,
        command: SetObservationLevel,
        ctx: &Context<'_>,
    ) -> Result<SetObservationLevel, Refusal> {
        ctx.roster().find(&command.player)?;
        check_level(command.level)
            .map_err(|fault| Refusal::bad_request(format!("level: {fault}")))?;
        Ok(command)
    }

    pub(crate) fn set_level(&mut self, command: SetObservationLevel, _: &mut Effects<'_>) {
        if let Some(seat) = self.pictures.seat(&command.player) {
            self.settle(seat);
            self.pictures[seat].level = command.level;
            self.scratch.stir();
        }
    }
}
