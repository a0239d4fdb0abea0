//! What a ray meets and who can see whom: the field's side of the `Battlefield` contract.

use warfog_core::{
    FieldBox, FieldPoint, Millis, PlayerId, SoldierId,
    contracts::{Battlefield, Crate, Hit, Soldier, Weather},
};

use super::{
    Field,
    geometry::{Along, Ray},
    troops::Trooper,
    validate,
};

/// A ray is followed for about 500 m, then 4 km, then across the whole field. Most meet somebody in
/// the first stretch, and never pay for the rest.
const STRETCHES_MM: [i64; 3] = [1 << 19, 1 << 22, 1 << 28];
const HOURS_A_DAY: u64 = 24;

impl Field {
    /// Whether neither a wall nor smoke touches the segment.
    pub(super) fn is_clear(&self, from: FieldPoint, to: FieldPoint, now: Millis) -> bool {
        !self.walls.between(from, to) && !self.smoke.veils(&Ray::new(from, to), Along::AIM, to, now)
    }

    /// Whether any of seven points of `target` can be seen from `eyes`: the centres of its head and
    /// its body, its crown, and the corners of its shoulders. Soldiers do not hide each other.
    pub(super) fn shows(&self, eyes: FieldPoint, target: &Trooper, now: Millis) -> bool {
        let [body, head] = target.hitboxes(&self.rules);
        let (FieldBox { min, max }, crown) = (body, FieldPoint { z: head.max.z, ..target.at });
        let shoulders = [FieldPoint { x: min.x, ..max }, FieldPoint { y: min.y, ..max }];
        let points = [centre(head), centre(body), crown, max, FieldPoint { z: max.z, ..min }];
        points.into_iter().chain(shoulders).any(|point| self.is_clear(eyes, point, now))
    }

    fn shown<'a>(&self, troopers: impl IntoIterator<Item = &'a Trooper>) -> Vec<Soldier> {
        troopers.into_iter().map(|trooper| trooper.soldier(&self.rules)).collect()
    }
}

impl Battlefield for Field {
    fn soldiers(&self) -> Vec<Soldier> {
        self.shown(self.troops.iter())
    }

    fn trace(&self, observer: &Soldier, aim: FieldPoint, now: Millis) -> Option<Hit> {
        // The arithmetic is only safe for a ray from the field, and any caller can make a `Soldier`.
        validate::on_field("at", observer.at).ok()?;
        observer.at.within(observer.eyes, validate::TALLEST_MM).then_some(())?;

        let ray = Ray::new(observer.eyes, aim);
        let ground = ray.ground();
        for stretch in STRETCHES_MM {
            let end = ray.after(stretch)?;
            let end = ground.map_or(end, |ground| ground.min(end));
            let first = self.troops.first_on(&ray, end, &observer.id, &self.rules);
            let place = first.map_or(end, |(place, ..)| place);
            let at = ray.point(place);
            // A wall or the ground wins a tie, so what only touches its surface is hidden.
            if Some(place) == ground || self.walls.stop(&ray, place, at) {
                return None;
            }
            if let Some((_, target, hitbox)) = first {
                let hit = Hit::new(target.soldier(&self.rules), centre(hitbox), at);
                let in_range = observer.at.within(target.at, self.rules.sight_range_mm());
                return in_range.then(|| hit.through_smoke(self.smoke.veils(&ray, place, at, now)));
            }
        }
        None
    }

    fn soldier(&self, id: &SoldierId) -> Option<Soldier> {
        self.troops.get(id).map(|trooper| trooper.soldier(&self.rules))
    }

    fn soldiers_of(&self, player: &PlayerId) -> Vec<Soldier> {
        self.shown(self.troops.of_player(player))
    }

    fn soldiers_in(&self, squad: &str) -> Vec<Soldier> {
        self.shown(self.troops.in_squad(squad))
    }

    fn soldiers_near(&self, at: FieldPoint, radius_mm: u64) -> Vec<Soldier> {
        let mut near: Vec<_> = self.troops.near(at, radius_mm).collect();
        near.sort_unstable_by_key(|trooper| &trooper.id);
        self.shown(near)
    }

    fn crates_near(&self, at: FieldPoint, radius_mm: u64, now: Millis) -> Vec<Crate> {
        let mut near: Vec<_> = self.crates.near(at, radius_mm, now).cloned().collect();
        near.sort_unstable_by(|a, b| a.id.cmp(&b.id));
        near
    }

    fn weather(&self, now: Millis) -> Weather {
        self.weather.unwrap_or_else(|| {
            let hour = now.get() / self.game_hour_ms.get().max(1) % HOURS_A_DAY;
            if self.rules.fog_hours.contains(&(hour as u8)) { Weather::Fog } else { Weather::Clear }
        })
    }

    fn is_jammed(&self, at: FieldPoint) -> bool {
        self.jamming.covers(at)
    }
}

fn centre(FieldBox { min, max }: FieldBox) -> FieldPoint {
    FieldPoint::new(min.x.midpoint(max.x), min.y.midpoint(max.y), min.z.midpoint(max.z))
}
