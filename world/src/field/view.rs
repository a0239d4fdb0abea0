//! What a player sees of the field.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Actor, ArmyId, Context, FieldBox, FieldPoint, Millis, PlayerId, Refusal, SoldierId,
    contracts::{Battlefield, Crate, Weather},
};

use super::{Field, GetField, Stance, rules::millimetres, troops::Trooper};

/// A crate is in sight when the point this far above it is.
const CRATE_HEIGHT_MM: i32 = 300;

/// The battlefield as the caller sees it, apart from the walls. The host sees all of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FieldView {
    /// The weather.
    pub weather: Weather,
    /// The caller's own soldiers, by id; for the host, everybody's.
    pub soldiers: Vec<SoldierView>,
    /// The other living soldiers that are in sight or on the minimap, by handle.
    pub silhouettes: Vec<Silhouette>,
    /// The crates in sight, by id.
    pub crates: Vec<CrateView>,
    /// All smoke, in the order in which it clears.
    pub smoke: Vec<SmokeView>,
    /// The radio masts of the caller's side, by id.
    pub masts: Vec<MastView>,
    /// The jamming zones, by id, which only the host is shown.
    pub jamming: Vec<JammingView>,
}

/// A soldier as its own player knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SoldierView {
    /// Its id.
    pub id: SoldierId,
    /// Who plays it.
    pub player: PlayerId,
    /// Its nickname.
    pub nickname: String,
    /// Its formation.
    pub formation: String,
    /// Its role.
    pub role: String,
    /// Its weapon.
    pub weapon: String,
    /// Its squad.
    pub squad: String,
    /// Where it stands, or where it fell.
    pub at: FieldPoint,
    /// Where it looks from.
    pub eyes: FieldPoint,
    /// How it holds itself.
    pub stance: Stance,
    /// Whether it sits in a window.
    pub in_window: bool,
    /// Whether it is firing.
    pub firing: bool,
    /// Whether it lives.
    pub alive: bool,
    /// The army in which it was last enlisted.
    pub army: Option<ArmyId>,
}

/// Whose something is. It never says which player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// The caller's own or a team-mate's.
    Ally,
    /// Anybody else's.
    Enemy,
}

/// A soldier without a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Silhouette {
    /// An opaque handle, which holds for this viewer until the soldier dies.
    pub handle: String,
    /// Whose side it is on.
    pub side: Side,
    /// Where it stands.
    pub at: FieldPoint,
    /// How it holds itself.
    pub stance: Stance,
    /// The hitbox of its body.
    pub body: FieldBox,
    /// The hitbox of its head.
    pub head: FieldBox,
    /// Whether it is firing.
    pub firing: bool,
    /// Whether one of the caller's soldiers has a line of sight to it.
    pub in_sight: bool,
    /// Whether it is on the caller's minimap.
    pub on_minimap: bool,
}

/// A crate, seen from outside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CrateView {
    /// Its opaque id.
    pub id: String,
    /// Whose side its soldier was on; null for the host, which has no side.
    pub side: Option<Side>,
    /// Where it lies.
    pub at: FieldPoint,
}

/// A sphere of smoke.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SmokeView {
    /// Its centre.
    pub at: FieldPoint,
    /// Its radius.
    pub radius_mm: u32,
    /// When it is gone.
    pub ends_ms: Millis,
}

/// A radio mast.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MastView {
    /// Its id.
    pub id: String,
    /// The player whose side it serves.
    pub player: PlayerId,
    /// Where it stands.
    pub at: FieldPoint,
    /// How far from it soldiers are on that side's minimap.
    pub radius_m: u32,
}

/// A jamming zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct JammingView {
    /// Its id.
    pub id: String,
    /// Its centre.
    pub at: FieldPoint,
    /// Its radius.
    pub radius_mm: u32,
}

impl Field {
    pub fn all_walls(&self) -> Vec<FieldBox> {
        self.walls.all().iter().copied().collect()
    }

    pub fn view(&self, actor: &Actor, ctx: &Context<'_>) -> FieldView {
        match actor.player() {
            Some(player) => self.seen_by(player, self.troops.of_player(player), ctx),
            None => self.truth(ctx.now()),
        }
    }

    pub(super) fn look(
        &self,
        actor: &Actor,
        query: GetField,
        ctx: &Context<'_>,
    ) -> Result<FieldView, Refusal> {
        let Some(id) = query.soldier else { return Ok(self.view(actor, ctx)) };
        let own = self.troops.get(&id).filter(|trooper| actor.speaks_for(Some(&trooper.player)));
        let own = own.ok_or_else(|| Refusal::not_found("soldier", &id))?;
        Ok(self.seen_by(&own.player, [own], ctx))
    }

    /// What everybody sees.
    fn sky(&self, now: Millis) -> FieldView {
        let clouds = self.smoke.clouds.iter().filter(|cloud| now < cloud.ends_ms);
        let smoke =
            clouds.map(|c| SmokeView { at: c.at, radius_mm: c.radius_mm, ends_ms: c.ends_ms });
        FieldView { weather: self.weather(now), smoke: smoke.collect(), ..FieldView::default() }
    }

    fn truth(&self, now: Millis) -> FieldView {
        let lying = self.crates.dropped.iter().filter(|dropped| dropped.lies(now));
        let mut crates: Vec<_> = lying.map(|dropped| crate_view(&dropped.contents, None)).collect();
        crates.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        let zones = self.jamming.zones.iter();
        let jamming = zones.map(|(id, zone)| JammingView {
            id: id.clone(),
            at: zone.centre,
            radius_mm: zone.radius_mm,
        });
        FieldView {
            soldiers: self.troops.iter().map(|trooper| self.soldier_view(trooper)).collect(),
            crates,
            masts: self.mast_views(self.masts.iter()),
            jamming: jamming.collect(),
            ..self.sky(now)
        }
    }

    fn seen_by<'a>(
        &'a self,
        player: &PlayerId,
        lookouts: impl IntoIterator<Item = &'a Trooper>,
        ctx: &Context<'_>,
    ) -> FieldView {
        let (now, roster, range_mm) = (ctx.now(), ctx.roster(), self.rules.sight_range_mm());
        let side = |other| if roster.allied(player, other) { Side::Ally } else { Side::Enemy };
        let lookouts: Vec<_> = lookouts.into_iter().filter(|trooper| trooper.alive).collect();
        let masts = self.mast_views(
            roster
                .allies(player)
                .flat_map(|ally| self.masts.of_player(ally).map(move |(id, at)| (ally, id, at))),
        );

        let (mut noticed, mut crates) = (BTreeMap::new(), BTreeMap::new());
        for lookout in &lookouts {
            let eyes = lookout.eyes(&self.rules);
            for other in
                self.troops.near(lookout.at, range_mm).filter(|other| other.player != *player)
            {
                if !noticed.contains_key(&other.id) && self.shows(eyes, other, now) {
                    let near = |own: &&Trooper| {
                        own.at.within(other.at, millimetres(self.rules.minimap_radius_m))
                    };
                    noticed.insert(&other.id, (other, true, lookouts.iter().any(near)));
                }
            }
            for found in self.crates.near(lookout.at, range_mm, now) {
                if !crates.contains_key(&found.id)
                    && self.is_clear(eyes, found.at.raised(CRATE_HEIGHT_MM), now)
                {
                    crates.insert(&found.id, crate_view(found, Some(side(&found.player))));
                }
            }
        }
        for mast in &masts {
            for other in self
                .troops
                .near(mast.at, millimetres(mast.radius_m))
                .filter(|other| other.player != *player)
            {
                let (_, _, on_minimap) = noticed.entry(&other.id).or_insert((other, false, false));
                *on_minimap = true;
            }
        }

        let silhouettes = noticed.into_values().map(|(other, in_sight, on_minimap)| {
            let handle = other.soldier(&self.rules).silhouette(player, ctx.rolls());
            let ([body, head], side) = (other.hitboxes(&self.rules), side(&other.player));
            let Trooper { at, stance, firing, .. } = *other;
            Silhouette { handle, side, at, stance, body, head, firing, in_sight, on_minimap }
        });
        let mut silhouettes: Vec<_> = silhouettes.collect();
        // The order of the soldiers' ids would link a handle to the one of the next life.
        silhouettes.sort_unstable_by(|a, b| a.handle.cmp(&b.handle));
        FieldView {
            soldiers: self.troops.of_player(player).map(|own| self.soldier_view(own)).collect(),
            silhouettes,
            crates: crates.into_values().collect(),
            masts,
            ..self.sky(now)
        }
    }

    fn mast_views<'a>(
        &self,
        masts: impl Iterator<Item = (&'a PlayerId, &'a String, &'a FieldPoint)>,
    ) -> Vec<MastView> {
        let radius_m = self.rules.mast_radius_m;
        let mut masts: Vec<_> = masts
            .map(|(player, id, &at)| MastView {
                id: id.clone(),
                player: player.clone(),
                at,
                radius_m,
            })
            .collect();
        masts.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        masts
    }

    fn soldier_view(&self, trooper: &Trooper) -> SoldierView {
        let Trooper { id, player, card, squad, at, stance, in_window, firing, alive, army, .. } =
            trooper.clone();
        SoldierView {
            id,
            player,
            nickname: card.nickname.clone(),
            formation: card.formation.clone(),
            role: card.role.clone(),
            weapon: card.weapon.clone(),
            squad: squad.to_string(),
            at,
            eyes: trooper.eyes(&self.rules),
            stance,
            in_window,
            firing,
            alive,
            army,
        }
    }
}

fn crate_view(found: &Crate, side: Option<Side>) -> CrateView {
    CrateView { id: found.id.clone(), side, at: found.at }
}
