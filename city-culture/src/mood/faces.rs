//! Counting the faces of each cause.

use warfog_core::{
    Context, PlayerId,
    contracts::{Diplomacy, Treaties},
};

use super::{
    cause::{FaceCounter, MoodCause, Origin},
    steps::Labourers,
};
use crate::{
    cities::{City, CityStore, NationalBuildings, OwnedCity},
    luxuries::{Loans, LuxurySources},
    nations::Nation,
    rules::{Building, CityCultureRules, Relief},
    territory::{Luxuries, TerritoryMap},
};

/// What one city's mood depends on, apart from its garrison and its owner's wars.
#[derive(Clone, Copy)]
pub(crate) struct MoodInputs<'a> {
    city: &'a City,
    owner: &'a PlayerId,
    nation: &'a Nation,
    rules: &'a CityCultureRules,
    traded_luxuries: &'a Luxuries,
    sources: LuxurySources<'a>,
    national_buildings: &'a NationalBuildings,
}

impl<'a> MoodInputs<'a> {
    pub fn gather(
        OwnedCity { city, owner, nation, nations, .. }: OwnedCity<'a>,
        cities: &'a CityStore,
        territory: &'a TerritoryMap,
        rules: &'a CityCultureRules,
        ctx: &Context<'a>,
    ) -> Self {
        static NO_LUXURIES: Luxuries = Luxuries::new();
        let sources = LuxurySources { cities, nations, territory, grid: ctx.grid() };
        let network = sources.network(owner);
        let traded_luxuries =
            network.and_then(|it| it.reaching(city.cell())).unwrap_or(&NO_LUXURIES);
        let national_buildings = cities.national_buildings(owner, rules);
        Self { city, owner, nation, rules, traded_luxuries, sources, national_buildings }
    }

    /// Visits the kinds of luxury that reach the city, by trade or by grant, and then those borrowed.
    pub fn each_luxury(self, ctx: &Context<'_>, mut visit: impl FnMut(&String)) {
        let own = self.traded_luxuries.union(&self.nation.luxuries);
        let loans = ctx.get::<dyn Treaties>().and_then(|it| self.sources.loans(self.owner, it));
        let Some(Loans { lent_out, borrowed }) = loans else { return own.for_each(visit) };
        own.filter(|it| !lent_out.contains(*it) && !borrowed.contains(*it)).for_each(&mut visit);
        borrowed.iter().for_each(visit);
    }

    pub(super) fn rules(self) -> &'a CityCultureRules {
        self.rules
    }

    /// The labourers before any cause is counted.
    pub(super) fn born(self) -> Labourers {
        let difficulty = &self.rules.difficulties[&self.nation.difficulty];
        Labourers::born(self.city.population.labourers(), difficulty.born_content)
    }

    /// Disorder is ignored here, so that spending on luxury can always end it.
    pub(super) fn spending_faces(self, luxury_rate: u32) -> i64 {
        let commerce = self.city.actual_yields(self.nation, self.rules).commerce;
        self.nation.luxury_spending(commerce, luxury_rate, self.rules) as i64
    }

    pub(super) fn count_faces(self, counter: &mut FaceCounter, ctx: &Context<'_>) {
        let Self { city, nation, rules, .. } = self;
        self.count_buildings(counter);
        let police =
            city.police_units(rules, ctx).min(nation.government(rules).police_limit.into());
        counter.add(MoodCause::Police, police as i64);

        let timer_faces = |timer: u64, per_face: u32| -(timer.div_ceil(per_face.into()) as i64);
        counter.add(MoodCause::Hurry, timer_faces(city.hurry_timer, rules.hurry_turns_per_face));
        counter.add(MoodCause::Draft, timer_faces(city.draft_timer, rules.draft_turns_per_face));
        counter.add(MoodCause::LuxurySpending, self.spending_faces(nation.luxury_rate));
        let entertainers = city.population.specialists().entertainer;
        counter.add(MoodCause::Entertainers, times(entertainers, rules.entertainer_faces));
        self.count_luxuries(counter, ctx);

        let diplomacy = ctx.get::<dyn Diplomacy>();
        if let Some(diplomacy) = diplomacy {
            self.count_wars(counter, diplomacy);
        }
        self.count_foreigners(counter, diplomacy);
    }

    /// The city's own buildings that affect mood at present.
    fn active_buildings(self) -> impl Iterator<Item = (&'a String, &'a Building)> {
        let all = self.city.building_rows(self.rules).map(|(name, building, _)| (name, building));
        all.filter(move |(_, building)| self.nation.is_active(building))
    }

    /// The nation's buildings that affect its other cities at present: name, row, how many there
    /// are, and how many of them are on this city's continent.
    fn active_national_buildings(
        self,
    ) -> impl Iterator<Item = (&'a String, &'a Building, i64, i64)> {
        self.national_buildings.iter().filter_map(move |(name, by_continent)| {
            let building = &self.rules.buildings[name];
            let near = by_continent.get(&self.city.continent()).copied().unwrap_or(0);
            let is_active = self.nation.is_active(building);
            is_active.then(|| (name, building, by_continent.values().sum(), near))
        })
    }

    fn count_foreigners(self, counter: &mut FaceCounter, diplomacy: Option<&dyn Diplomacy>) {
        for (homeland, group) in self.city.population.foreign() {
            if homeland.is_barbarian() {
                let faces = -times(group.obedient(), self.rules.barbarian_faces);
                counter.add(MoodCause::BarbarianOrigin, faces);
            } else if diplomacy.is_some_and(|diplomacy| diplomacy.at_war(self.owner, homeland)) {
                let faces = -times(group.obedient(), self.rules.homeland_war_faces);
                let origin = || Origin::Opponent(homeland.clone());
                counter.add_part(MoodCause::HomelandWar, faces, origin);
            }
        }
    }

    fn count_buildings(self, counter: &mut FaceCounter) {
        for (name, building) in self.active_buildings() {
            let faces = building.content.into();
            counter.add_part(MoodCause::Building, faces, || Origin::Building(name.clone()));
        }
        for (name, building, all, near) in self.active_national_buildings() {
            let here = i64::from(self.city.has_building(name));
            let others = match (building.continental, self.city.continent()) {
                (false, _) => all - here,
                (true, Some(_)) => near - here,
                (true, None) => 0,
            };
            let faces = others * i64::from(building.content_all_cities);
            counter.add_part(MoodCause::RemoteBuilding, faces, || Origin::Building(name.clone()));
        }
    }

    fn count_luxuries(self, counter: &mut FaceCounter, ctx: &Context<'_>) {
        let (each, mut kinds) = (i64::from(self.rules.luxury_faces), 0);
        self.each_luxury(ctx, |luxury| {
            counter.add_part(MoodCause::Luxuries, each, || Origin::Luxury(luxury.clone()));
            kinds += 1;
        });
        if let Some((name, _)) = self.active_buildings().find(|(_, building)| building.marketplace)
        {
            let faces = ((kinds + 1) / 2 * (kinds / 2 + 1) - kinds) * each;
            counter.add_part(MoodCause::Marketplace, faces, || Origin::Building(name.clone()));
        }
    }

    fn count_wars(self, counter: &mut FaceCounter, diplomacy: &dyn Diplomacy) {
        let (size, rules) = (self.city.population.size(), self.rules);
        let mood = diplomacy.war_mood(self.owner, size, self.nation.government(rules).weariness);
        for (cause, sign, shares) in [
            (MoodCause::WarWeariness, -1, mood.weariness),
            (MoodCause::WarEnthusiasm, 1, mood.enthusiasm),
        ] {
            for (opponent, faces) in shares {
                counter.add_part(cause, sign * i64::from(faces), || Origin::Opponent(opponent));
            }
            if counter.faces[cause] < 0 {
                self.count_relief(counter);
            }
            let faces = sign * counter.faces[cause];
            let bound = faces.clamp(0, size.into());
            counter.add_part(cause, sign * (bound - faces), || Origin::Limit(bound as u32));
        }
    }

    fn count_relief(self, counter: &mut FaceCounter) {
        let mut relieve = |name: &String, faces| {
            counter.add_part(MoodCause::WarWeariness, faces, || Origin::Relief(name.clone()));
        };
        if let Some((name, _)) =
            self.active_buildings().find(|(_, b)| b.weariness_relief == Relief::Local)
        {
            relieve(
                name,
                times(self.city.population.size(), self.rules.local_relief_percent) / 100,
            );
        }
        for (name, building, count, _) in self.active_national_buildings() {
            if building.weariness_relief == Relief::Global {
                relieve(name, count * i64::from(self.rules.global_relief_faces));
            }
        }
    }
}

fn times(citizens: u32, each: u32) -> i64 {
    i64::from(citizens) * i64::from(each)
}
