//! Counting the faces of each cause.

use warfog_core::{
    Context,
    contracts::{Diplomacy, Sites},
};

use super::cause::{Ledger, MoodCause, Origin};
use crate::{Building, Relief, state::Town};

impl<'a> Town<'a> {
    pub(super) fn tally(self, ledger: &mut Ledger, ctx: &Context<'_>) {
        let Self { city, nation, rules, .. } = self;
        self.tally_buildings(ledger);
        let police_limit = nation.government(rules).police_limit;
        ledger.enter(MoodCause::Police, self.police_units(ctx).min(police_limit.into()) as i64);

        let resented = |timer: u64, per_face: u32| -(timer.div_ceil(per_face.into()) as i64);
        ledger.enter(MoodCause::Hurry, resented(city.hurry_timer, rules.hurry_turns_per_face));
        ledger.enter(MoodCause::Draft, resented(city.draft_timer, rules.draft_turns_per_face));
        ledger.enter(MoodCause::LuxurySpending, self.luxury_faces(nation.luxury_rate));
        ledger.enter(
            MoodCause::Entertainers,
            times(city.specialists.entertainer, rules.entertainer_faces),
        );
        self.tally_luxuries(ledger);

        let diplomacy = ctx.get::<dyn Diplomacy>();
        if let Some(diplomacy) = diplomacy {
            self.tally_wars(ledger, diplomacy);
        }
        for (homeland, group) in &city.foreign {
            if homeland.is_barbarian() {
                ledger.enter(
                    MoodCause::BarbarianOrigin,
                    -times(group.peaceful(), rules.barbarian_faces),
                );
            } else if diplomacy.is_some_and(|diplomacy| diplomacy.at_war(self.owner, homeland)) {
                let faces = -times(group.peaceful(), rules.homeland_war_faces);
                ledger.enter_part(MoodCause::HomelandWar, faces, || {
                    Origin::Opponent(homeland.clone())
                });
            }
        }
    }

    /// Disorder is ignored here, so that spending is always a way out of it.
    pub(super) fn luxury_faces(self, rate: u32) -> i64 {
        self.nation.luxury_spending(self.city.yields.commerce, rate, self.rules) as i64
    }

    pub(crate) fn police_units(self, ctx: &Context<'_>) -> u64 {
        let garrison = ctx.require::<dyn Sites>().garrison_size(&self.city.id);
        garrison / u64::from(self.rules.soldiers_per_police)
    }

    fn working(self) -> impl Iterator<Item = (&'a String, &'a Building)> {
        let working = self.buildings().filter(move |(_, building, _)| self.nation.runs(building));
        working.map(|(name, building, _)| (name, building))
    }

    /// The nation's working buildings that reach far: name, row, how many there are, and how many
    /// of them on this continent.
    fn working_afar(self) -> impl Iterator<Item = (&'a String, &'a Building, i64, i64)> {
        self.far_reaching().iter().filter_map(move |(name, by_continent)| {
            let building = &self.rules.buildings[name];
            let near = by_continent.get(&self.city.continent).copied().unwrap_or(0);
            self.nation.runs(building).then(|| (name, building, by_continent.values().sum(), near))
        })
    }

    fn tally_buildings(self, ledger: &mut Ledger) {
        for (name, building) in self.working() {
            let faces = building.content.into();
            ledger.enter_part(MoodCause::Building, faces, || Origin::Building(name.clone()));
        }
        for (name, building, all, near) in self.working_afar() {
            let here = i64::from(self.city.buildings.contains_key(name));
            let others = match (building.continental, self.city.continent) {
                (false, _) => all - here,
                (true, Some(_)) => near - here,
                (true, None) => 0,
            };
            let faces = others * i64::from(building.content_all_cities);
            ledger.enter_part(MoodCause::RemoteBuilding, faces, || Origin::Building(name.clone()));
        }
    }

    fn tally_luxuries(self, ledger: &mut Ledger) {
        let (each, mut kinds) = (i64::from(self.rules.luxury_faces), 0);
        for luxury in self.luxuries() {
            ledger.enter_part(MoodCause::Luxuries, each, || Origin::Luxury(luxury.clone()));
            kinds += 1;
        }
        if let Some((name, _)) = self.working().find(|(_, building)| building.marketplace) {
            let faces = ((kinds + 1) / 2 * (kinds / 2 + 1) - kinds) * each;
            ledger.enter_part(MoodCause::Marketplace, faces, || Origin::Building(name.clone()));
        }
    }

    fn tally_wars(self, ledger: &mut Ledger, diplomacy: &dyn Diplomacy) {
        let (size, rules) = (self.city.population, self.rules);
        let mood = diplomacy.war_mood(self.owner, size, self.nation.government(rules).weariness);
        for (cause, sign, shares) in [
            (MoodCause::WarWeariness, -1, mood.weariness),
            (MoodCause::WarEnthusiasm, 1, mood.enthusiasm),
        ] {
            for (opponent, faces) in shares {
                ledger.enter_part(cause, sign * i64::from(faces), || Origin::Opponent(opponent));
            }
            if ledger.faces[cause] < 0 {
                self.tally_relief(ledger);
            }
            let faces = sign * ledger.faces[cause];
            let bound = faces.clamp(0, size.into());
            ledger.enter_part(cause, sign * (bound - faces), || Origin::Limit(bound as u32));
        }
    }

    fn tally_relief(self, ledger: &mut Ledger) {
        let mut relieve = |name: &String, faces| {
            ledger.enter_part(MoodCause::WarWeariness, faces, || Origin::Relief(name.clone()));
        };
        if let Some((name, _)) = self.working().find(|(_, b)| b.weariness_relief == Relief::Local) {
            relieve(name, times(self.city.population, self.rules.local_relief_percent) / 100);
        }
        for (name, building, count, _) in self.working_afar() {
            if building.weariness_relief == Relief::Global {
                relieve(name, count * i64::from(self.rules.global_relief_faces));
            }
        }
    }
}

fn times(citizens: u32, each: u32) -> i64 {
    i64::from(citizens) * i64::from(each)
}
