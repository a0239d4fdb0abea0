//! Moves that take several steps in the right order: interceptions, guests, training and treaties.
//! Random arguments would seldom get that far.

use serde_json::{Value, json};

use super::{
    closed_world::KEEP,
    json::{advance, items},
    logged_game::{Checked, LoggedGame},
    request_generator::RequestGenerator,
    scenarios::ISLAND_PREFIX,
};
use crate::random::RandomStream;

/// One player, with another to deal with, and a site of each.
struct Parties<'a> {
    players: [Value; 2],
    sites: [Value; 2],
    random: &'a RandomStream,
}

pub fn next_requests(
    game: &mut LoggedGame,
    player: &str,
    generator: &RequestGenerator<'_>,
) -> Checked<Vec<Value>> {
    let (random, all) = (generator.random, game.get("host", "world.sites")?);
    let pick = |is_own: bool| {
        let sites = items(&all).iter().filter(|site| {
            let (id, owner) = (site["id"].as_str().unwrap_or(""), &site["owner"]);
            owner.is_string()
                && (*owner == player) == is_own
                && !id.ends_with(KEEP)
                && !id.starts_with(ISLAND_PREFIX)
        });
        random.pick(&Vec::from_iter(sites)).map_or(&Value::Null, |site| *site)
    };
    let [own, other] = [pick(true), pick(false)];
    let (players, sites) =
        ([player.into(), other["owner"].clone()], [own, other].map(|it| it["id"].clone()));
    let it = Parties { players, sites, random };
    let wait = || advance(random.within(20_000..=250_000));
    Ok(match random.below(14) {
        0..=2 => {
            let contacts = game.get(player, "intelligence.contacts")?;
            let visible =
                Vec::from_iter(items(&contacts).iter().filter(|it| it["visible"] == true));
            match random.pick(&visible) {
                Some(contact) => vec![it.march(0, "intercept", &contact["army"]), wait()],
                None => vec![it.march(1, "gather", &"wood".into()), advance(40_000)],
            }
        }
        3..=4 => {
            let mut steps = it.treaty(json!([{"kind": "alliance"}]), json!([]));
            steps.extend([it.march(0, "station", &it.sites[1]), wait()]);
            steps
        }
        5..=6 => {
            let mut attack = it.march(0, "attack", &it.sites[1]);
            attack["capture"] = random.chance(20).into();
            vec![
                it.act(
                    0,
                    "diplomacy.declare_war",
                    json!({"opponent": it.players[1], "break_treaty": true}),
                ),
                attack,
                wait(),
            ]
        }
        7 => {
            let order = json!({"from": it.sites[0], "target": it.sites[1], "level": 2, "troops": it.troops()});
            let report = json!([{"kind": "report", "target": it.sites[1]}]);
            [
                vec![it.act(0, "intelligence.recon", order), advance(300_000)],
                it.treaty(report, json!([])),
            ]
            .concat()
        }
        8 => {
            let train =
                it.act(0, "world.train", json!({"site": it.sites[0], "troops": it.troops()}));
            let cancel = it.act(0, "world.cancel_training", json!({"site": it.sites[0]}));
            [train].into_iter().chain(random.chance(30).then_some(cancel)).collect()
        }
        9 => vec![it.act(0, "diplomacy.cancel", json!({"with": it.players[1]}))],
        _ => it.treaty(it.clauses(0), it.clauses(1)),
    })
}

/// A newcomer joins, and gets a home.
pub fn settle(random: &RandomStream) -> Vec<Value> {
    let player = format!("new-{}", random.below(3));
    vec![
        json!({"as": "host", "do": "game.add_player", "id": player}),
        json!({"as": "host", "do": "world.settle", "player": player}),
    ]
}

impl Parties<'_> {
    fn act(&self, side: usize, name: &str, mut arguments: Value) -> Value {
        (arguments["as"], arguments["do"]) = (self.players[side].clone(), name.into());
        arguments
    }

    fn troops(&self) -> Value {
        json!({self.random.one_of(["spearman", "archer", "horseman"]): self.random.one_of([1, 3, 8, 20])})
    }

    fn march(&self, side: usize, purpose: &str, to: &Value) -> Value {
        let order = json!({"purpose": purpose, "from": self.sites[side], "to": to, "troops": self.troops()});
        self.act(side, "world.march", order)
    }

    fn clauses(&self, side: usize) -> Value {
        let all = [
            (json!({"kind": "peace"}), 30),
            (json!({"kind": "vision"}), 20),
            (json!({"kind": "map"}), 20),
            (json!({"kind": "gold", "amount": self.random.one_of([1, 40, 600])}), 30),
            (json!({"kind": "luxury", "luxury": self.players[side]}), 20),
            (json!({"kind": "site", "site": self.sites[side]}), 8),
        ];
        all.into_iter()
            .filter(|(_, percent)| self.random.chance(*percent))
            .map(|(it, _)| it)
            .collect()
    }

    /// An offer, and mostly an end to it.
    fn treaty(&self, give: Value, take: Value) -> Vec<Value> {
        let ([from, to], turns) = (&self.players, self.random.one_of([1, 3, 20, 20]));
        let offer = self.act(
            0,
            "diplomacy.propose",
            json!({"to": to, "give": give, "take": take, "turns": turns}),
        );
        let end = match self.random.below(10) {
            0 => None,
            1 => Some(self.act(0, "diplomacy.withdraw", json!({"to": to}))),
            n => Some(self.act(1, "diplomacy.answer", json!({"from": from, "accept": n > 2}))),
        };
        [offer].into_iter().chain(end).collect()
    }
}
