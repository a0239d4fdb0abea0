//! The rows of the three rules tables, and the rows that a game has by default.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// A row of `difficulties`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// Labourers in each city who are content before any cause is counted.
    pub born_content: u32,
}

/// A row of `governments`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Government {
    /// The most content faces that a garrison gives.
    pub police_limit: u32,
    /// What hurrying is paid with.
    #[serde(deserialize_with = "null_as_default")]
    #[schemars(with = "Option<Payment>")]
    pub hurry: Payment,
    /// Citizens that one city can draft in one turn.
    pub draft_limit: u32,
    /// The weariness mode, which tells diplomacy how unhappy a war makes the citizens.
    #[schemars(range(max = 2))]
    pub weariness: u8,
}

/// What hurrying is paid with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Payment {
    /// Nothing can be hurried.
    #[default]
    None,
    /// Citizens of the city.
    Population,
    /// Gold from the treasury.
    Gold,
}

/// A row of `buildings`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Building {
    /// Shields to build it.
    pub cost: u32,
    /// Culture each turn, before the age bonus.
    pub culture: u32,
    /// Content faces in its own city. Below 0 it takes faces away.
    #[schemars(range(min = -1000, max = 1000))]
    pub content: i32,
    /// Content faces in each of the owner's other cities.
    #[schemars(range(min = -1000, max = 1000))]
    pub content_all_cities: i32,
    /// Whether `content_all_cities` applies only on its own continent.
    pub continental: bool,
    /// Whether it makes its city's luxuries count for more.
    pub marketplace: bool,
    /// Where it eases war weariness.
    #[serde(deserialize_with = "null_as_default")]
    #[schemars(with = "Option<Relief>")]
    pub weariness_relief: Relief,
    /// Whether it exists at most once in the world.
    pub wonder: bool,
    /// Under `culture_flips`, whether it makes its city the capital. If null, only `palace` does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(!skip_serializing_if)]
    pub capital: Option<bool>,
    /// The technology that ends all of its effects but culture.
    pub obsolete_by: Option<String>,
    /// The only government under which it has any effect.
    pub requires_government: Option<String>,
}

/// Where a building eases war weariness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Relief {
    /// Nowhere.
    #[default]
    None,
    /// In its own city.
    Local,
    /// In all of the owner's cities.
    Global,
}

fn null_as_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Default + Deserialize<'de>,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

fn by_name<Row, const N: usize>(rows: [(&str, Row); N]) -> BTreeMap<String, Row> {
    rows.into_iter().map(|(name, row)| (name.to_owned(), row)).collect()
}

pub(super) fn difficulties() -> BTreeMap<String, Difficulty> {
    let row = |born_content| Difficulty { born_content };
    by_name([
        ("chieftain", row(4)),
        ("warlord", row(3)),
        ("regent", row(2)),
        ("monarch", row(2)),
        ("emperor", row(1)),
    ])
}

pub(super) fn governments() -> BTreeMap<String, Government> {
    let row = |police_limit, hurry, draft_limit, weariness| Government {
        police_limit,
        hurry,
        draft_limit,
        weariness,
    };
    by_name([
        ("anarchy", row(0, Payment::None, 0, 0)),
        ("despotism", row(2, Payment::Population, 2, 0)),
        ("monarchy", row(3, Payment::Gold, 2, 0)),
        ("feudalism", row(3, Payment::Population, 2, 1)),
        ("republic", row(0, Payment::Gold, 1, 1)),
        ("democracy", row(0, Payment::Gold, 1, 2)),
        ("communism", row(4, Payment::Population, 2, 0)),
    ])
}

pub(super) fn buildings() -> BTreeMap<String, Building> {
    let row = |cost, culture, content| Building { cost, culture, content, ..Building::default() };
    let wonder = |cost, culture, content| Building { wonder: true, ..row(cost, culture, content) };
    by_name([
        ("palace", row(100, 1, 0)),
        ("temple", row(60, 2, 1)),
        ("colosseum", row(120, 2, 2)),
        ("cathedral", row(160, 3, 3)),
        ("library", row(80, 3, 0)),
        ("marketplace", Building { marketplace: true, ..row(100, 0, 0) }),
        ("police_station", Building { weariness_relief: Relief::Local, ..row(160, 0, 0) }),
        (
            "hanging_gardens",
            Building {
                content_all_cities: 1,
                obsolete_by: Some("steam_power".into()),
                ..wonder(300, 4, 3)
            },
        ),
        (
            "grand_cathedral",
            Building { content_all_cities: 2, continental: true, ..wonder(600, 6, 2) },
        ),
        ("universal_suffrage", Building { weariness_relief: Relief::Global, ..wonder(800, 4, 0) }),
    ])
}
