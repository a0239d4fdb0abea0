//! The events, notices and orders that cross crates. Those that belong to one contract stand beside
//! it in [`contracts`](crate::contracts).

use derive_new::new;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Area, ArmyId, Audience, MapPoint, Millis, PlayerId, Refusal, Signal, SiteId,
    contracts::{Army, Landmark, Snapshot, WatchTarget},
};

crate::events! {
    "game.player_added": PlayerAdded, |_| Audience::Everyone, "{player} joins the game";
    "game.player_removed": PlayerRemoved, |_| Audience::Everyone, "{player} leaves the game";
    "game.player_eliminated": PlayerEliminated, |_| Audience::Everyone, "{player} is eliminated",
        notable: true;
    "game.player_revived": PlayerRevived, |_| Audience::Everyone, "{player} is back in the game";
    "game.team_changed": TeamChanged, |_| Audience::Everyone, "{player} changes team to {team}";
    "game.turn_started": TurnStarted, |e| Audience::from(&e.player), "{player} begins turn {turn}";
    "game.bot_changed": BotChanged, |_| Audience::Everyone, "the bot of {player} is now {bot}";
    "game.bot_ordered": BotOrdered, |_| Audience::Host, "{player} orders {command}: {reason}";
    "world.site_added": SiteAdded, |e| e.site.owner.iter().collect(), "{site.id} is founded";
    "world.site_razed": SiteRazed, |e| e.site.owner.iter().collect(), "{site.id} is razed",
        notable: true;
    "world.site_owner_changed": SiteOwnerChanged, |e| e.from.iter().chain(&e.site.owner).collect(),
        "{site.id} passes from {from} to {site.owner}", notable: true;
    "world.battle_fought": BattleFought, |e| Audience::Host, "{attacker} attacks {site}",
        notable: !(e.attacker_losses.troops.is_empty() && e.defender_losses.troops.is_empty());
    "world.armies_fought": ArmiesFought, |_| Audience::Host,
        "{attacker} intercepts an army of {defender} at {at}", notable: true;
}

impl Signal for WorldAdvancing {}
impl Signal for AiTurn {}
impl Signal for FloorForfeited {}
impl Signal for WatchEnded {}
impl Signal for Conscript {}
impl Signal for IdentifyArmy {}
impl Signal for TerrainChanged {}
impl Signal for LandmarkChanged {}
impl Signal for ArmyLeftMap {}
impl Signal for TurnedBackAtSite {}

/// The clock is about to step. It is delivered while every module is still at the old moment, so
/// an observer can cover the whole span at once. A new game sends one for time 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct WorldAdvancing {
    /// The end of this step. Nothing is due before it.
    pub to: Millis,
    /// The end of the whole advance, or the next thought of a bot if that is sooner.
    pub target: Millis,
}

/// An AI seat is to act, after which the kernel ends its turn. If it interrupts play with a
/// question, this is sent again once that is answered.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct AiTurn {
    /// The seat.
    pub player: PlayerId,
}

/// The host has ended the turn of the player who had to answer a question, which declines the question.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct FloorForfeited {
    /// Who should have answered.
    pub player: PlayerId,
}

/// A [`WatchOrder`](crate::contracts::WatchOrder) has ended, or failed.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct WatchEnded {
    /// Whose scouts.
    pub player: PlayerId,
    /// Their march.
    pub march: ArmyId,
    /// What they were to watch.
    pub target: WatchTarget,
    /// The order's label.
    pub level: u8,
    /// The target at the end of the watch, or `None` if they did not see the watch through.
    pub snapshot: Option<Snapshot>,
    /// The scouts. No garrison catches them if this is empty.
    #[new(default)]
    pub scouts: crate::Counts,
}

/// The order to add soldiers of the plainest type to a garrison.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct Conscript {
    /// Where.
    pub site: SiteId,
    /// How many.
    pub soldiers: u64,
}

/// A player has identified one of an army's soldiers, which identifies its visible contact too.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct IdentifyArmy {
    /// Who has.
    pub player: PlayerId,
    /// The soldier's army.
    pub army: ArmyId,
}

/// The map's terrain is no longer as it was. Its provider sends this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TerrainChanged {
    /// It covers every cell that has changed, and may run past an edge that wraps.
    pub area: Area,
}

/// A site has been founded, changed or razed. A provider of the map sends this unless it publishes
/// [`SiteAdded`], [`SiteOwnerChanged`] and [`SiteRazed`]. Remembered sites depend on it.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct LandmarkChanged {
    /// The site.
    #[new(into)]
    pub id: SiteId,
    /// The site as it is now, or `None` if it is gone.
    pub site: Option<Landmark>,
}

/// An army leaves the map. A provider of the map may send this, so that those who watch the army
/// are told exactly whether it vanished in their sight.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct ArmyLeftMap {
    /// The army at that moment.
    pub army: Army,
}

/// A player's army has come to where it expected a site, and turns home. It has seen what stands
/// there, however short its sight is.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TurnedBackAtSite {
    /// The army's owner.
    #[new(into)]
    pub player: PlayerId,
    /// The site that it was sent to.
    #[new(into)]
    pub site: SiteId,
    /// Where it expected the site.
    #[new(into)]
    pub at: MapPoint,
}

macro_rules! roster_events {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
        #[non_exhaustive]
        pub struct $name {
            /// The player.
            pub player: PlayerId,
        }
    )*};
}

roster_events! {
    /// A player has joined a running game.
    PlayerAdded;
    /// The host has removed a player for good.
    PlayerRemoved;
    /// A player has lost its last site. The module that owns the sites publishes it, and the kernel updates the roster.
    PlayerEliminated;
    /// An eliminated player has gained a site.
    PlayerRevived;
}

/// A player has changed team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TeamChanged {
    /// The player.
    pub player: PlayerId,
    /// Its new team, or null for one of its own.
    pub team: Option<String>,
}

/// In `turns` pacing, a player's turn has begun.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct TurnStarted {
    /// The player.
    pub player: PlayerId,
    /// The turn.
    pub turn: u64,
}

/// A site has been added to a running game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct SiteAdded {
    /// The site.
    pub site: Landmark,
}

/// A site has left the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct SiteRazed {
    /// The site as it was.
    pub site: Landmark,
}

/// A site has a new owner, or none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct SiteOwnerChanged {
    /// The site, with its new owner.
    pub site: Landmark,
    /// Its owner until now.
    pub from: Option<PlayerId>,
    /// Whether it was taken by force, rather than handed over.
    pub captured: bool,
}

/// The server's record of one battle. A capture follows it as [`SiteOwnerChanged`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BattleFought {
    /// The site attacked.
    pub site: SiteId,
    /// Who attacked.
    pub attacker: PlayerId,
    /// The site's owner, if it had one.
    pub defender: Option<PlayerId>,
    /// Whether the attacker won.
    pub attacker_won: bool,
    /// Whether anybody in the garrison could defend.
    pub defended: bool,
    /// What the attacker lost.
    #[new(default)]
    pub attacker_losses: Losses,
    /// What the defender lost.
    #[new(default)]
    pub defender_losses: Losses,
    /// Whether some of a beaten attacker got away, and so can tell what the defender lost.
    #[new(default)]
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub attacker_retreated: bool,
}

/// The server's record of a battle between two armies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct ArmiesFought {
    /// The army attacked, by its true id.
    #[new(into)]
    pub army: ArmyId,
    /// Where it was.
    #[new(into)]
    pub at: MapPoint,
    /// Who attacked.
    #[new(into)]
    pub attacker: PlayerId,
    /// The army's owner, who need not be on the roster.
    #[new(into)]
    pub defender: PlayerId,
    /// Whether the attacker won.
    pub attacker_won: bool,
    /// Whether anybody in the army could defend.
    pub defended: bool,
    /// What the attacker lost.
    #[new(default)]
    pub attacker_losses: Losses,
    /// What the defender lost.
    #[new(default)]
    pub defender_losses: Losses,
}

/// What one side lost in a battle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct Losses {
    /// The fallen, by type.
    pub troops: crate::Counts,
    /// How many of them were civilians: of a type that has no defence.
    pub civilians: u64,
}

/// The host has handed a seat to a bot, or taken it back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new)]
#[non_exhaustive]
pub struct BotChanged {
    /// The seat.
    pub player: PlayerId,
    /// The bot that plays it now, or null for none.
    pub bot: Option<String>,
}

/// A bot has sent a command. Only the host hears of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BotOrdered {
    /// Its seat.
    pub player: PlayerId,
    /// The command's name.
    pub command: String,
    /// The command's arguments.
    pub arguments: Value,
    /// Why, in the bot's words.
    pub reason: String,
    /// What the command answered, such as the id of a march; null if it was refused.
    pub reply: Value,
    /// Why it was refused. Left out if it was not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Refusal>,
}
