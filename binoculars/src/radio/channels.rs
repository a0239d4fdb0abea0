//! Each side's boards and marks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use warfog_core::{
    Effects, FieldPoint, Millis, PlayerId, Roster,
    contracts::{Battlefield, Soldier},
};

use crate::{
    equipment::Binoculars,
    events::{MarkPosted, Shared},
    journal::Post,
    rules::BinocularsRules,
};

/// How many entries binoculars that export can post at once.
const EXPORT_LIMIT: u32 = 1000;

/// A commander's notice of a target. It has no name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mark {
    /// When it was posted.
    pub time_ms: Millis,
    /// The commander's player.
    pub player: PlayerId,
    /// The target's role, if the commander knows it.
    pub role: Option<String>,
    /// Its distance at the latest sighting.
    pub distance_m: u32,
    /// The sector of that sighting, if the mark was posted `with_position`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sector: Option<String>,
    /// Where the target stood then, on the same condition.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<FieldPoint>,
}

/// What one side has posted, newest first.
#[derive(Debug, Default)]
pub(crate) struct Channel {
    /// By squad.
    pub boards: BTreeMap<String, VecDeque<Post>>,
    pub marks: VecDeque<Mark>,
    /// It grows with each change, and is not saved.
    pub revision: u64,
}

/// A team's channel belongs to the team, not to the players who are in it at present.
#[derive(Debug, Default)]
pub(crate) struct Radio {
    by_team: BTreeMap<String, Channel>,
    /// For the players who are in no team.
    by_player: BTreeMap<PlayerId, Channel>,
}

impl Radio {
    pub fn new(by_team: BTreeMap<String, Channel>, by_player: BTreeMap<PlayerId, Channel>) -> Self {
        Self { by_team, by_player }
    }

    pub fn by_team(&self) -> &BTreeMap<String, Channel> {
        &self.by_team
    }

    pub fn by_player(&self) -> &BTreeMap<PlayerId, Channel> {
        &self.by_player
    }

    pub fn board(&self, player: &PlayerId, squad: &str, roster: &Roster) -> Vec<Post> {
        let posts = self.channel(player, roster).and_then(|channel| channel.boards.get(squad));
        posts.into_iter().flatten().cloned().collect()
    }

    pub fn marks(&self, player: &PlayerId, roster: &Roster) -> Vec<Mark> {
        self.channel(player, roster)
            .into_iter()
            .flat_map(|channel| &channel.marks)
            .cloned()
            .collect()
    }

    /// Adds a post to the board of its author's squad, and tells the allies who have a soldier in it.
    pub fn share(
        &mut self,
        author: &Soldier,
        post: Post,
        rules: &BinocularsRules,
        fx: &mut Effects<'_>,
    ) {
        let (roster, squad) = (fx.roster(), author.squad.to_string());
        let board =
            self.channel_mut(&author.player, roster).boards.entry(squad.clone()).or_default();
        board.push_front(post.clone());
        board.truncate(rules.board_size as usize);

        let mut readers = BTreeSet::from([author.player.clone()]);
        if team(&author.player, roster).is_some() {
            let soldiers = fx.require::<dyn Battlefield>().soldiers_in(&squad);
            let players = soldiers.into_iter().map(|soldier| soldier.player);
            readers.extend(players.filter(|player| roster.allied(&author.player, player)));
        }
        let Post { player, from, entries, .. } = post;
        fx.publish(Shared { player, from, squad, entries, readers: readers.into_iter().collect() });
    }

    pub fn post_mark(&mut self, mark: Mark, rules: &BinocularsRules, fx: &mut Effects<'_>) {
        let marks = &mut self.channel_mut(&mark.player, fx.roster()).marks;
        marks.push_front(mark.clone());
        marks.truncate(rules.board_size as usize);
        let Mark { player, role, distance_m, sector, at, .. } = mark;
        let readers = fx.roster().allies(&player).cloned().collect();
        fx.publish(MarkPosted { player, role, distance_m, sector, at, readers });
    }

    /// A value that changes whenever the boards or the marks of `player`'s side do.
    pub fn revision<'a>(&self, player: &PlayerId, roster: &'a Roster) -> (Option<&'a String>, u64) {
        (team(player, roster), self.channel(player, roster).map_or(0, |channel| channel.revision))
    }

    pub fn remove_player(&mut self, player: &PlayerId) {
        self.by_player.remove(player);
    }

    /// Drops removed players' channels, and the posts and marks that are more than the rules keep.
    pub fn fit(&mut self, rules: &BinocularsRules, roster: &Roster) {
        let size = rules.board_size as usize;
        self.by_player.retain(|player, _| roster.get(player).is_some());
        for channel in self.by_team.values_mut().chain(self.by_player.values_mut()) {
            channel.boards.values_mut().for_each(|posts| posts.truncate(size));
            channel.marks.truncate(size);
        }
    }

    fn channel(&self, player: &PlayerId, roster: &Roster) -> Option<&Channel> {
        match team(player, roster) {
            Some(team) => self.by_team.get(team),
            None => self.by_player.get(player),
        }
    }

    fn channel_mut(&mut self, player: &PlayerId, roster: &Roster) -> &mut Channel {
        let channel = match team(player, roster) {
            Some(team) => self.by_team.entry(team.clone()).or_default(),
            None => self.by_player.entry(player.clone()).or_default(),
        };
        channel.revision += 1;
        channel
    }
}

fn team<'a>(player: &PlayerId, roster: &'a Roster) -> Option<&'a String> {
    roster.get(player)?.team.as_ref()
}

/// How many entries a soldier who carries these binoculars can post at once.
pub(crate) fn share_limit(carried: Option<&Binoculars>, rules: &BinocularsRules) -> u32 {
    let tier = carried.and_then(|binoculars| rules.tiers.get(&binoculars.tier));
    if tier.is_some_and(|tier| tier.exports) { EXPORT_LIMIT } else { rules.share_limit }
}
