//! The battlefield as other modules read it.

use warfog_core::{
    FieldPoint, Millis, PlayerId, SoldierId,
    contracts::{AnnouncedField, Battlefield, Crate, Hit, Soldier, Weather},
};

use super::{
    geometry::{Ray, box_centre},
    rules::FieldRules,
    soldiers::SoldierState,
    state::BattlefieldState,
    validate,
};

/// A ray is followed for about 500 m, then 4 km, then across the whole battlefield. Most meet somebody in
/// the first stretch, and never pay for the rest.
const STRETCHES_MM: [i64; 3] = [1 << 19, 1 << 22, 1 << 28];

impl AnnouncedField for BattlefieldState {}

impl Battlefield for BattlefieldState {
    fn soldiers(&self) -> Vec<Soldier> {
        to_contract(self.soldiers.iter(), &self.rules)
    }

    fn trace(&self, observer: &Soldier, aim: FieldPoint, now: Millis) -> Option<Hit> {
        // The arithmetic is only safe for a ray from the battlefield, and any caller can make a `Soldier`.
        validate::on_battlefield("at", observer.at).ok()?;
        observer.at.within(observer.eyes, validate::MAX_EYE_HEIGHT_MM).then_some(())?;

        let ray = Ray::new(observer.eyes, aim);
        let ground = ray.ground();
        for stretch in STRETCHES_MM {
            let end = ray.after(stretch)?;
            let end = ground.map_or(end, |ground| ground.min(end));
            let first = self.soldiers.first_hit(&ray, end, &observer.id, &self.rules);
            let place = first.map_or(end, |(place, ..)| place);
            let at = ray.point(place);
            // A wall or the ground wins a tie, so what only touches its surface is hidden.
            if Some(place) == ground || self.walls.block(&ray, place, at) {
                return None;
            }
            if let Some((_, target, hitbox)) = first {
                let hit = Hit::new(target.to_contract(&self.rules), box_centre(hitbox), at);
                let in_range = observer.at.within(target.at, self.rules.sight_range_mm());
                return in_range
                    .then(|| hit.through_smoke(self.smoke.blocks(&ray, place, at, now)));
            }
        }
        None
    }

    fn soldier(&self, id: &SoldierId) -> Option<Soldier> {
        self.soldiers.get(id).map(|soldier| soldier.to_contract(&self.rules))
    }

    fn soldiers_of(&self, player: &PlayerId) -> Vec<Soldier> {
        to_contract(self.soldiers.of_player(player), &self.rules)
    }

    fn soldiers_in(&self, squad: &str) -> Vec<Soldier> {
        to_contract(self.soldiers.in_squad(squad), &self.rules)
    }

    fn soldiers_near(&self, at: FieldPoint, radius_mm: u64) -> Vec<Soldier> {
        let mut near: Vec<_> = self.soldiers.near(at, radius_mm).collect();
        near.sort_unstable_by_key(|soldier| &soldier.id);
        to_contract(near, &self.rules)
    }

    fn crates_near(&self, at: FieldPoint, radius_mm: u64, now: Millis) -> Vec<Crate> {
        let mut near: Vec<_> = self.crates.near(at, radius_mm, now).cloned().collect();
        near.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        near
    }

    fn weather(&self, now: Millis) -> Weather {
        self.weather_at(now)
    }

    fn is_jammed(&self, at: FieldPoint) -> bool {
        self.jamming.covers(at)
    }
}

fn to_contract<'a>(
    soldiers: impl IntoIterator<Item = &'a SoldierState>,
    rules: &FieldRules,
) -> Vec<Soldier> {
    soldiers.into_iter().map(|soldier| soldier.to_contract(rules)).collect()
}
