//! Who sees what on the battlefield.

use std::collections::BTreeMap;

use warfog_core::{
    Actor, Context, FieldBox, FieldPoint, Millis, PlayerId, ViewParts,
    contracts::{Battlefield, BinocularAims, Crate},
};

use super::{
    geometry::box_centre,
    rules::{FieldRules, millimetres},
    soldiers::SoldierState,
    state::BattlefieldState,
    view::*,
};

/// A crate is in sight when the point this far above it is.
const CRATE_HEIGHT_MM: i32 = 300;

/// How a player knows of another player's soldier.
struct Detection<'a> {
    soldier: &'a SoldierState,
    in_sight: bool,
    on_minimap: bool,
}

pub(crate) fn view_for(
    actor: &Actor,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> FieldView {
    let smoke = smoke_views(battlefield, ctx.now());
    FieldView { smoke, ..view_without_smoke(actor, battlefield, ctx) }
}

/// Adds [`view_for`] and the walls for `game.changes`.
pub(crate) fn add_parts(
    actor: &Actor,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
    parts: &mut ViewParts<'_>,
) {
    let FieldView { weather, soldiers, silhouettes, crates, smoke: _, masts, jamming } =
        view_without_smoke(actor, battlefield, ctx);
    parts.add_object("field", |parts| {
        parts.add("weather", weather);
        parts.add("soldiers", soldiers);
        parts.add("silhouettes", silhouettes);
        parts.add("crates", crates);
        let revision = battlefield.smoke.revision(ctx.now());
        parts.add_public("smoke", revision, || smoke_views(battlefield, ctx.now()));
        parts.add("masts", masts);
        parts.add("jamming", jamming);
    });
    parts.add_public("field_walls", battlefield.walls.revision(), || battlefield.walls.all());
}

fn view_without_smoke(
    actor: &Actor,
    battlefield: &BattlefieldState,
    ctx: &Context<'_>,
) -> FieldView {
    match actor.player() {
        Some(player) => {
            player_view(player, battlefield.soldiers.of_player(player), battlefield, ctx)
        }
        None => host_view(battlefield, ctx.now()),
    }
}

/// Whether any tested point of `target` can be seen from `eyes`. Soldiers do not hide each other.
fn can_see(
    eyes: FieldPoint,
    target: &SoldierState,
    battlefield: &BattlefieldState,
    now: Millis,
) -> bool {
    tested_points(eyes, target.hitboxes(&battlefield.rules))
        .any(|point| battlefield.is_clear(eyes, point, now))
}

/// Points on the middle and on both outlines of the head, at two heights, and of the body, at six.
/// The other two corners of the shoulders come last.
fn tested_points(
    eyes: FieldPoint,
    [body, head]: [FieldBox; 2],
) -> impl Iterator<Item = FieldPoint> {
    let centre = box_centre(body);
    // The outlines are the two edges on the diagonal that lies across the line of sight.
    let looks_along_min_max = (eyes.x < centre.x) == (eyes.y < centre.y);
    let edges = move |FieldBox { min, max }: FieldBox, outline: bool| {
        if outline == looks_along_min_max {
            [FieldPoint { x: min.x, ..max }, FieldPoint { y: min.y, ..max }]
        } else {
            [FieldPoint { z: max.z, ..min }, max]
        }
    };
    let points = move |hitbox: FieldBox, heights: i32| {
        let ([left, right], FieldBox { min, max }) = (edges(hitbox, true), hitbox);
        [box_centre(hitbox), left, right].into_iter().flat_map(move |column| {
            let heights = (1..=heights).map(move |step| min.z + (max.z - min.z) * step / heights);
            heights.map(move |z| FieldPoint { z, ..column })
        })
    };
    points(head, 2).chain(points(body, 6)).chain(edges(body, false))
}

/// The soldier that `observer` is looking at through binoculars, however little of it shows.
fn under_binoculars<'a>(
    observer: &SoldierState,
    battlefield: &'a BattlefieldState,
    ctx: &Context<'_>,
) -> Option<&'a SoldierState> {
    let aims = ctx.get::<dyn BinocularAims>()?;
    let observer = observer.to_contract(&battlefield.rules);
    let aim = aims.aim_of(&observer)?;
    let hit = battlefield.trace(&observer, aim.at, ctx.now())?;
    battlefield.soldiers.get(&hit.soldier.id).filter(|_| aim.through_smoke || !hit.through_smoke)
}

/// Everybody sees all smoke.
pub(super) fn smoke_views(battlefield: &BattlefieldState, now: Millis) -> Vec<SmokeView> {
    let clouds = battlefield.smoke.present(now);
    clouds.map(|c| SmokeView { at: c.at, radius_mm: c.radius_mm, ends_ms: c.ends_ms }).collect()
}

fn host_view(battlefield: &BattlefieldState, now: Millis) -> FieldView {
    let present = battlefield.crates.iter().filter(|dropped| dropped.is_present(now));
    let mut crates: Vec<_> = present.map(|dropped| crate_view(&dropped.contents, None)).collect();
    crates.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    let zones = battlefield.jamming.iter();
    let jamming = zones.map(|(id, zone)| JammingView {
        id: id.clone(),
        at: zone.centre,
        radius_mm: zone.radius_mm,
    });
    FieldView {
        soldiers: battlefield
            .soldiers
            .iter()
            .map(|soldier| soldier_view(soldier, &battlefield.rules))
            .collect(),
        crates,
        masts: mast_views(battlefield.masts.iter(), &battlefield.rules),
        jamming: jamming.collect(),
        weather: battlefield.weather_at(now),
        ..FieldView::default()
    }
}

/// What `player` sees through the eyes of `observers`, and by its side's masts, without smoke.
pub(super) fn player_view<'a>(
    player: &PlayerId,
    observers: impl IntoIterator<Item = &'a SoldierState>,
    battlefield: &'a BattlefieldState,
    ctx: &Context<'_>,
) -> FieldView {
    let (now, roster, range_mm) = (ctx.now(), ctx.roster(), battlefield.rules.sight_range_mm());
    let side = |other| if roster.allied(player, other) { Side::Ally } else { Side::Enemy };
    let observers: Vec<_> = observers.into_iter().filter(|soldier| soldier.alive).collect();
    let masts_of = |ally| battlefield.masts.of_player(ally).map(move |(id, at)| (ally, id, at));
    let masts = mast_views(roster.allies(player).flat_map(masts_of), &battlefield.rules);

    let (mut detected, mut crates) = (BTreeMap::new(), BTreeMap::new());
    for observer in &observers {
        let eyes = observer.eyes(&battlefield.rules);
        let aimed_at = under_binoculars(observer, battlefield, ctx).map(|other| &other.id);
        for other in
            battlefield.soldiers.near(observer.at, range_mm).filter(|other| other.player != *player)
        {
            if !detected.contains_key(&other.id)
                && (aimed_at == Some(&other.id) || can_see(eyes, other, battlefield, now))
            {
                let near = |own: &&SoldierState| {
                    own.at.within(other.at, millimetres(battlefield.rules.minimap_radius_m))
                };
                detected.insert(
                    &other.id,
                    Detection {
                        soldier: other,
                        in_sight: true,
                        on_minimap: observers.iter().any(near),
                    },
                );
            }
        }
        for found in battlefield.crates.near(observer.at, range_mm, now) {
            if !crates.contains_key(&found.id)
                && battlefield.is_clear(eyes, found.at.raised(CRATE_HEIGHT_MM), now)
            {
                crates.insert(&found.id, crate_view(found, Some(side(&found.player))));
            }
        }
    }
    for mast in &masts {
        for other in battlefield
            .soldiers
            .near(mast.at, millimetres(mast.radius_m))
            .filter(|other| other.player != *player)
        {
            let unseen = Detection { soldier: other, in_sight: false, on_minimap: false };
            detected.entry(&other.id).or_insert(unseen).on_minimap = true;
        }
    }

    let silhouettes = detected.into_values().map(|detection| {
        let Detection { soldier: other, in_sight, on_minimap } = detection;
        let handle = other.to_contract(&battlefield.rules).silhouette(player, ctx.rolls());
        let ([body, head], side) = (other.hitboxes(&battlefield.rules), side(&other.player));
        let SoldierState { at, stance, firing, .. } = *other;
        Silhouette { handle, side, at, stance, body, head, firing, in_sight, on_minimap }
    });
    let mut silhouettes: Vec<_> = silhouettes.collect();
    // The order of the soldiers' ids would link a handle to the one of the next life.
    silhouettes.sort_unstable_by(|a, b| a.handle.cmp(&b.handle));
    FieldView {
        soldiers: battlefield
            .soldiers
            .of_player(player)
            .map(|own| soldier_view(own, &battlefield.rules))
            .collect(),
        silhouettes,
        crates: crates.into_values().collect(),
        masts,
        weather: battlefield.weather_at(now),
        ..FieldView::default()
    }
}

fn mast_views<'a>(
    masts: impl Iterator<Item = (&'a PlayerId, &'a String, &'a FieldPoint)>,
    rules: &FieldRules,
) -> Vec<MastView> {
    let radius_m = rules.mast_radius_m;
    let mut masts: Vec<_> = masts
        .map(|(player, id, &at)| MastView { id: id.clone(), player: player.clone(), at, radius_m })
        .collect();
    masts.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    masts
}

fn soldier_view(soldier: &SoldierState, rules: &FieldRules) -> SoldierView {
    let SoldierState {
        id, player, card, squad, at, stance, in_window, firing, alive, army, ..
    } = soldier.clone();
    SoldierView {
        id,
        player,
        nickname: card.nickname.clone(),
        formation: card.formation.clone(),
        role: card.role.clone(),
        weapon: card.weapon.clone(),
        squad: squad.to_string(),
        at,
        eyes: soldier.eyes(rules),
        stance,
        in_window,
        firing,
        alive,
        army,
    }
}

fn crate_view(found: &Crate, side: Option<Side>) -> CrateView {
    CrateView { id: found.id.clone(), side, at: found.at }
}
