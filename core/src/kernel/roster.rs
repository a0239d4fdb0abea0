//! The players of a game.

use std::collections::{BTreeMap, BTreeSet};

use derive_new::new;
use derive_setters::Setters;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Checker, Code, PlayerId, Refusal, check_id, check_name, limits};

/// A player as a scenario lists it. As the host's command, it joins the end of the roster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, new, Setters)]
#[serde(deny_unknown_fields)]
#[setters(into, strip_option)]
#[non_exhaustive]
pub struct Player {
    /// Its id: neither `host` nor `barbarian`, and never used before in this game.
    #[new(into)]
    #[setters(skip)]
    pub id: PlayerId,
    /// Its display name; the id by default.
    #[new(default)]
    pub name: Option<String>,
    /// Its team, whose members are allies; a team of its own by default.
    #[new(default)]
    pub team: Option<String>,
    /// Whether the engine plays this seat, passively: it only handles peace and treaties.
    #[new(default)]
    #[serde(default)]
    pub ai: bool,
    /// The bot that plays this seat, such as `easy`, `normal` or `hard`. It overrides `ai`.
    #[new(default)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
}

/// Whether a player is still in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Standing {
    /// It plays.
    Playing,
    /// It has lost its last site. Its queries still work, and gaining a site revives it.
    Eliminated,
    /// The host has removed it for good.
    Removed,
}

/// A player's entry on the roster. All of it is public knowledge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Member {
    /// Its id.
    pub id: PlayerId,
    /// Its display name.
    pub name: String,
    /// Its team, or null for a team of its own.
    pub team: Option<String>,
    /// Whether the engine plays this seat, passively, while no bot does.
    pub ai: bool,
    /// The bot that plays this seat. Left out if none does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    /// Whether it is still in the game.
    pub standing: Standing,
}

impl Member {
    /// Whether the seat waits for a person.
    pub fn is_human(&self) -> bool {
        !self.ai && self.bot.is_none()
    }

    /// Whether it is an `ai` seat without a bot, for which each module decides by itself.
    pub fn is_passive(&self) -> bool {
        self.ai && self.bot.is_none()
    }
}

/// Everybody who has ever joined, in order. A player's position, its *seat*, never changes, so a
/// module can keep a vector by seat and compare no strings.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    members: Vec<Member>,
    seats: BTreeMap<PlayerId, usize>,
    /// The seats of each named team, removed players included.
    teams: BTreeMap<String, BTreeSet<usize>>,
    revision: u64,
}

impl Roster {
    /// Every entry by seat, removed players included.
    pub fn seats(&self) -> &[Member] {
        &self.members
    }

    /// The players that have not been removed, in order.
    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.standing != Standing::Removed)
    }

    /// A player's seat, even if it has been removed.
    pub fn seat(&self, player: &PlayerId) -> Option<usize> {
        self.seats.get(player).copied()
    }

    /// A player that has not been removed.
    pub fn get(&self, player: &PlayerId) -> Option<&Member> {
        let member = &self.members[self.seat(player)?];
        (member.standing != Standing::Removed).then_some(member)
    }

    /// The player that a request names.
    ///
    /// # Errors
    /// `not_found` if it never joined or has been removed.
    pub fn find(&self, player: &PlayerId) -> Result<&Member, Refusal> {
        self.get(player).ok_or_else(|| Refusal::not_found("player", player))
    }

    /// Whether a document names a player that exists; if not, it is reported at `check`. A
    /// removed player passes, since a section may have been kept while its module was not installed.
    pub fn check(&self, player: &PlayerId, check: &Checker) -> bool {
        let known = self.seats.contains_key(player);
        if !known {
            check.unknown("player", player.as_str(), self.seats.keys());
        }
        known
    }

    /// Whether the two are one player or team-mates.
    pub fn allied(&self, a: &PlayerId, b: &PlayerId) -> bool {
        let team = |player| self.get(player).and_then(|member| member.team.as_ref());
        a == b || team(a).is_some_and(|mine| Some(mine) == team(b))
    }

    /// A player and its team-mates, in order. It costs no more in a game with many other teams.
    pub fn allies(&self, player: &PlayerId) -> impl Iterator<Item = &PlayerId> + use<'_> {
        let team = self.get(player).and_then(|member| self.teams.get(member.team.as_ref()?));
        let alone = self.seat(player).filter(|_| team.is_none());
        let members =
            team.into_iter().flatten().copied().chain(alone).map(|seat| &self.members[seat]);
        members.filter(|member| member.standing != Standing::Removed).map(|member| &member.id)
    }

    /// A number that grows whenever an entry may have changed.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// Returns whether the team has changed.
    pub(crate) fn set_team(
        &mut self,
        player: &PlayerId,
        team: Option<String>,
    ) -> Result<bool, Refusal> {
        let old = std::mem::replace(&mut self.get_mut(player)?.team, team.clone());
        let (seat, changed) = (self.seats[player], old != team);
        if let Some(seats) = old.and_then(|old| self.teams.get_mut(&old)) {
            seats.remove(&seat);
        }
        self.add_to_team(seat);
        Ok(changed)
    }

    fn add_to_team(&mut self, seat: usize) {
        if let Some(team) = &self.members[seat].team {
            self.teams.entry(team.clone()).or_default().insert(seat);
        }
    }

    pub(crate) fn add(&mut self, player: Player, standing: Standing) -> Result<(), Refusal> {
        let Player { id, name, team, ai, bot } = player;
        let name = name.unwrap_or_else(|| id.to_string());
        check_id(id.as_str())
            .and_then(|()| check_name(&name))
            .and_then(|()| team.as_deref().map_or(Ok(()), check_id))
            .map_err(Refusal::bad_request)?;
        if id.is_reserved() {
            return Err(Refusal::bad_request(format!("the id {id:?} is reserved")));
        }
        if self.seats.contains_key(&id) {
            let message = format!("the player id {id:?} has been used already");
            return Err(Refusal::new(Code::ALREADY_EXISTS, message).with("player", id));
        }
        if self.members.len() >= limits::PLAYERS {
            let message = format!("a game has at most {} players", limits::PLAYERS);
            return Err(Refusal::new(Code::TOO_LARGE, message));
        }
        self.revision += 1;
        self.seats.insert(id.clone(), self.members.len());
        self.members.push(Member { id, name, team, ai, bot, standing });
        self.add_to_team(self.members.len() - 1);
        Ok(())
    }

    pub(crate) fn get_mut(&mut self, player: &PlayerId) -> Result<&mut Member, Refusal> {
        self.find(player)?;
        self.revision += 1;
        Ok(&mut self.members[self.seats[player]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allies_follow_team_changes_and_removals() {
        let mut roster = Roster::default();
        for player in
            [Player::new("a").team("north"), Player::new("b"), Player::new("c").team("north")]
        {
            roster.add(player, Standing::Playing).unwrap();
        }
        let allies = |roster: &Roster, id: &str| -> String {
            roster.allies(&id.into()).map(PlayerId::as_str).collect()
        };
        assert_eq!([allies(&roster, "c"), allies(&roster, "b")], ["ac", "b"]);
        assert_eq!(roster.set_team(&"b".into(), Some("north".into())), Ok(true));
        assert_eq!(roster.set_team(&"a".into(), None), Ok(true));
        assert_eq!([allies(&roster, "c"), allies(&roster, "a")], ["bc", "a"]);
        roster.get_mut(&"c".into()).unwrap().standing = Standing::Removed;
        assert_eq!([allies(&roster, "c"), allies(&roster, "b")], ["", "b"]);
    }
}
