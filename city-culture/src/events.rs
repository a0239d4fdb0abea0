//! The events that the module publishes. All but a flip and a victory go to the owner alone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{Audience, Effects, PlayerId, SiteId};

use crate::{cities::City, mood::Influence};

/// Defines events about one city, which begin with its owner and its id.
macro_rules! city_events {
    ($(
        $(#[$doc:meta])*
        $name:ident, $kind:literal, $text:literal $(, notable: $notable:literal)?
        { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct $name {
            /// The city's owner.
            pub player: PlayerId,
            /// The city.
            pub city: SiteId,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            /// Publishes it to the city's owner. A city without one has no events.
            pub(crate) fn announce(city: &City, $($field: $type,)* fx: &mut Effects<'_>) {
                if let Some(owner) = city.owner() {
                    fx.publish(Self { player: owner.clone(), city: city.id().clone(), $($field,)* });
                }
            }
        }

        warfog_core::events! { $kind: $name, |e| Audience::from(&e.player), $text $(, notable: $notable)?; }
    )*};
}

city_events! {
    /// A settlement has its first owner.
    CityFounded, "city-culture.city_founded", "{city} becomes a city of {player}" {}

    /// A city's culture has reached another level, and its border has grown.
    CultureLevelChanged, "city-culture.level_changed", "{city} reaches culture level {level}" {
        /// The new level.
        level: u32,
        /// The culture that earned it.
        culture: u64,
    }

    /// A city has new citizens.
    CityGrew, "city-culture.city_grew", "{city} grows to {population} citizens" {
        /// Its citizens now.
        population: u32,
    }

    /// A turn boundary has left a calm city with more unhappy than happy labourers. Unless that is
    /// fixed, the next one brings disorder.
    UnrestWarned, "city-culture.unrest_warned", "unrest in {city}: disorder is one turn away" {}

    /// A city has fallen into disorder.
    DisorderStarted, "city-culture.disorder_started",
    "{city} falls into disorder: {unhappy} unhappy against {happy} happy", notable: true {
        /// Its happy labourers.
        happy: u32,
        /// Its unhappy labourers.
        unhappy: u32,
        /// The causes behind those numbers.
        causes: Vec<Influence>,
    }

    /// A city is calm again.
    DisorderEnded, "city-culture.disorder_ended",
    "order returns to {city}: {happy} happy against {unhappy} unhappy" {
        /// Its happy labourers.
        happy: u32,
        /// Its unhappy labourers.
        unhappy: u32,
        /// The causes behind those numbers.
        causes: Vec<Influence>,
    }

    /// A city has a new building.
    BuildingCompleted, "city-culture.building_completed", "{city} completes {building}" {
        /// The building.
        building: String,
    }

    /// Another city has finished the wonder that this one was building. Its shields are kept.
    ConstructionCancelled, "city-culture.construction_cancelled",
    "{city} gives up {building}, which stands elsewhere" {
        /// The wonder.
        building: String,
    }

    /// A citizen has been drafted. World adds the soldiers to the garrison, and a host with its own
    /// sites does so on this event.
    CitizenDrafted, "city-culture.citizen_drafted", "{city} drafts a citizen as {soldiers} soldiers" {
        /// The soldiers that it has become.
        soldiers: u64,
    }

    /// Citizens of a captured city refuse to work for the captor.
    ResistanceStarted, "city-culture.resistance_started", "{resisting} citizens of {city} resist", notable: true {
        /// How many.
        resisting: u32,
    }

    /// The last resister of a city has given up.
    ResistanceEnded, "city-culture.resistance_ended", "the resistance in {city} ends" {}
}

warfog_core::events! {
    "city-culture.anarchy_started": AnarchyStarted, |e| Audience::from(&e.player),
        "{player} falls into anarchy until turn {until_turn}", notable: true;
    "city-culture.government_changed": GovernmentChanged, |e| Audience::from(&e.player),
        "{player} is now governed by {government}";
    "city-culture.city_flipped": CityFlipped, |e| Audience::from_iter([&e.from, &e.to]),
        "the people of {city} leave {from} for {to}", notable: true;
    "city-culture.cultural_victory": CulturalVictory, |_| Audience::Everyone,
        "{player} wins by culture", notable: true;
}

/// A nation's government has fallen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AnarchyStarted {
    /// The nation.
    pub player: PlayerId,
    /// Whether its people overthrew the government, rather than the player.
    pub revolution: bool,
    /// The first turn of the next government.
    pub until_turn: u64,
}

/// A nation has a new government.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GovernmentChanged {
    /// The nation.
    pub player: PlayerId,
    /// The government.
    pub government: String,
}

/// A player has won by culture. It happens once, and the game goes on until the host ends it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CulturalVictory {
    /// The winner.
    pub player: PlayerId,
}

/// A city passes to a rival by culture. `world.site_owner_changed` follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CityFlipped {
    /// The city.
    pub city: SiteId,
    /// Its owner until now.
    pub from: PlayerId,
    /// Its new owner.
    pub to: PlayerId,
}
