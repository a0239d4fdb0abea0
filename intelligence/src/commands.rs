//! Intelligence's commands, and their checks.

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Area, Code, Context, Counts, Millis, PlayerId, Refusal, SiteId,
    contracts::{MarchPlan, Marches, Sites},
};

use crate::{
    line_format::{self, Imported, LineSection},
    recon::{self, ReconOrder, ReconPlan},
    rules::check_observation_level,
    view::Viewer,
};

warfog_core::requests! {
    Command "intelligence.recon": StartRecon => MarchPlan;
    Command "intelligence.set_observation_level": SetObservationLevel => ();
    Command "intelligence.import": Import => Imported;
    Command "intelligence.observe_now": ObserveNow => ();
    Command "intelligence.reveal": Reveal => ();
}

warfog_core::plain_requests! {
    /// Takes a sample at the present, so that what has just moved sees and is seen at once.
    ObserveNow;
}

/// Scans that one player can have running.
const MAX_SCANS: usize = 1000;

/// Shows a player an area, at once.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(generate = false, into, strip_option)]
#[non_exhaustive]
pub struct Reveal {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// The cells. Those off the map are left out.
    pub area: Area,
    /// How long it is observed, with the armies on it that have no stealth. Without this it is only
    /// explored.
    #[new(default)]
    #[setters(generate)]
    pub duration_ms: Option<Millis>,
}

/// `scans` counts those that a player has running.
pub(crate) fn check_reveal(
    Reveal { player, area, duration_ms }: Reveal,
    map: Area,
    scans: impl Fn(&PlayerId) -> usize,
    ctx: &Context<'_>,
) -> Result<Reveal, Refusal> {
    ctx.roster().find(&player)?;
    let parts = Vec::from_iter(ctx.grid().parts(area, map));
    if parts.is_empty() {
        let fault = ctx.grid().check_area(map, area);
        fault.map_err(|fault| Refusal::bad_request(format!("area: {fault}")))?;
    }
    if duration_ms.is_some() && scans(&player) >= MAX_SCANS {
        let message = format!("a player has at most {MAX_SCANS} scans running");
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", MAX_SCANS));
    }
    let area = if let [on_map] = parts[..] { on_map } else { area };
    Ok(Reveal { player, area, duration_ms })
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

pub(crate) fn check_recon(
    viewer: Viewer<'_>,
    player: &PlayerId,
    StartRecon { from, target, level, troops }: StartRecon,
    ctx: &Context<'_>,
) -> Result<ReconPlan, Refusal> {
    let (sites, marches) = (ctx.need::<dyn Sites>()?, ctx.need::<dyn Marches>()?);
    recon::check_level(level)?;
    let home = sites.landmark(&from).filter(|home| home.owner.as_ref() == Some(player));
    let home = home.ok_or_else(|| Refusal::not_found("site", &from))?;
    let order = ReconOrder { player, home, troops, level, rules: viewer.rules(), marches };
    let id = target.as_str().into();
    let site =
        viewer.site_memory().map_or_else(|| sites.landmark(&id), |it| it.landmark(&id).cloned());
    if let Some(site) = site {
        return order.plan_for_site(site, ctx);
    }
    let found = viewer.visible_contact(&target);
    let (contact, sighting) = found.ok_or_else(|| Refusal::not_found("target", &target))?;
    order.plan_for_army((&contact, sighting), viewer.level(), viewer.map_area(), ctx)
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

pub(crate) fn check_set_level(
    command: SetObservationLevel,
    ctx: &Context<'_>,
) -> Result<SetObservationLevel, Refusal> {
    ctx.roster().find(&command.player)?;
    check_observation_level(command.level)
        .map_err(|fault| Refusal::bad_request(format!("level: {fault}")))?;
    Ok(command)
}

/// Replaces a player's level, explored cells and contacts with a section in the line format. The
/// game's clock must have reached the section's tick.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, new)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Import {
    /// The player.
    #[new(into)]
    pub player: PlayerId,
    /// The lines.
    #[new(into)]
    pub text: String,
}

pub(crate) fn check_import(
    Import { player, text }: Import,
    map: Area,
    ctx: &Context<'_>,
) -> Result<(PlayerId, LineSection), Refusal> {
    ctx.roster().find(&player)?;
    let section = text.parse()?;
    line_format::check_fits(&section, map, ctx)?;
    Ok((player, section))
}
