//! Passing entries on: the squad's board, the commander's request, and marks.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use warfog_core::{
    Context, Effects, PlayerId, Refusal, Roster, SoldierId,
    contracts::{Battlefield, JournalEntry, Soldier},
};

use crate::{
    BinocularsModule, EntriesRequested, GetScouts, Mark, MarkPosted, Post, PostMark,
    RequestEntries, Scout, Share, Shared,
    refusals::{living_soldier, own_soldier, require_role},
};

/// How many entries binoculars that export can post at once.
pub(crate) const EXPORT_LIMIT: u32 = 1000;

/// The boards and the channels. They belong to a side, not to those who are on it at present.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Radio {
    pub teams: BTreeMap<String, Net>,
    /// Of the players in a team of their own.
    pub loners: BTreeMap<PlayerId, Net>,
}

/// One side's traffic, newest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Net {
    pub boards: BTreeMap<String, VecDeque<Post>>,
    pub marks: VecDeque<Mark>,
}

impl Radio {
    pub fn board(&self, player: &PlayerId, squad: &str, ctx: &Context<'_>) -> Vec<Post> {
        let posts = self.net(player, ctx).and_then(|net| net.boards.get(squad));
        posts.into_iter().flatten().cloned().collect()
    }

    pub fn marks(&self, player: &PlayerId, ctx: &Context<'_>) -> Vec<Mark> {
        self.net(player, ctx).into_iter().flat_map(|net| &net.marks).cloned().collect()
    }

    pub fn forget(&mut self, player: &PlayerId) {
        self.loners.remove(player);
    }

    pub fn fit(&mut self, board_size: u32, roster: &Roster) {
        self.loners.retain(|player, _| roster.get(player).is_some());
        for net in self.teams.values_mut().chain(self.loners.values_mut()) {
            net.boards.values_mut().for_each(|posts| posts.truncate(board_size as usize));
            net.marks.truncate(board_size as usize);
        }
    }

    fn net(&self, player: &PlayerId, ctx: &Context<'_>) -> Option<&Net> {
        team(player, ctx).map_or_else(|| self.loners.get(player), |team| self.teams.get(team))
    }

    fn net_mut(&mut self, player: &PlayerId, ctx: &Context<'_>) -> &mut Net {
        match team(player, ctx) {
            Some(team) => self.teams.entry(team.clone()).or_default(),
            None => self.loners.entry(player.clone()).or_default(),
        }
    }
}

fn team<'a>(player: &PlayerId, ctx: &Context<'a>) -> Option<&'a String> {
    ctx.roster().get(player)?.team.as_ref()
}

fn post(author: &Soldier, entries: Vec<JournalEntry>, ctx: &Context<'_>) -> Post {
    Post {
        time_ms: ctx.now(),
        player: author.player.clone(),
        from: author.card.nickname.clone(),
        entries,
    }
}

impl BinocularsModule {
    pub(crate) fn check_share(
        &self,
        player: &PlayerId,
        Share { soldier, entries: ids }: Share,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Post), Refusal> {
        let author = own_soldier(player, soldier, ctx)?;
        let tier = self.carried(&author).ok().and_then(|pair| self.rules.tiers.get(&pair.tier));
        let limit = if tier.is_some_and(|tier| tier.exports) {
            EXPORT_LIMIT
        } else {
            self.rules.share_limit
        };
        if !(1..=limit as usize).contains(&ids.len()) {
            let message = format!("entries: give from 1 to {limit}, not {}", ids.len());
            return Err(Refusal::bad_request(message).with("limit", limit));
        }
        if BTreeSet::from_iter(&ids).len() < ids.len() {
            return Err(Refusal::bad_request("entries: an entry is named twice"));
        }
        let journal = BTreeMap::from_iter(self.entries(player).map(|entry| (&entry.entry, entry)));
        let find =
            |id| journal.get(id).copied().cloned().ok_or_else(|| Refusal::not_found("entry", id));
        let post = post(&author, ids.iter().map(find).collect::<Result<_, _>>()?, ctx);
        Ok((author, post))
    }

    pub(crate) fn share(&mut self, (author, post): (Soldier, Post), fx: &mut Effects<'_>) {
        let squad = author.squad.to_string();
        let board = self.radio.net_mut(&author.player, fx).boards.entry(squad.clone()).or_default();
        board.push_front(post.clone());
        board.truncate(self.rules.board_size as usize);

        let mut readers = BTreeSet::from([author.player.clone()]);
        if team(&author.player, fx).is_some() {
            let members = fx.require::<dyn Battlefield>().soldiers_in(&squad).into_iter();
            readers.extend(
                members.map(|s| s.player).filter(|p| fx.roster().allied(&author.player, p)),
            );
        }
        let Post { player, from, entries, .. } = post;
        fx.publish(Shared { player, from, squad, entries, readers: readers.into_iter().collect() });
    }

    pub(crate) fn scouts(
        &self,
        player: &PlayerId,
        GetScouts { soldier }: GetScouts,
        ctx: &Context<'_>,
    ) -> Result<Vec<Scout>, Refusal> {
        let commander = self.commander(player, soldier, ctx)?;
        let near =
            ctx.require::<dyn Battlefield>().soldiers_near(commander.at, self.radio_range_mm());
        let scouts = near.into_iter().filter(|scout| self.answers(scout, &commander, ctx));
        Ok(scouts
            .map(|s| Scout { nickname: s.card.nickname.clone(), soldier: s.id, player: s.player })
            .collect())
    }

    /// The plan is the commander and the scout.
    pub(crate) fn check_request(
        &self,
        player: &PlayerId,
        RequestEntries { soldier, scout: id }: RequestEntries,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Soldier), Refusal> {
        let commander = self.commander(player, soldier, ctx)?;
        let scout = ctx.require::<dyn Battlefield>().soldier(&id);
        let scout = scout.filter(|scout| self.answers(scout, &commander, ctx));
        Ok((commander, scout.ok_or_else(|| Refusal::not_found("scout", id))?))
    }

    pub(crate) fn brief(
        &mut self,
        (commander, scout): (Soldier, Soldier),
        fx: &mut Effects<'_>,
    ) -> Post {
        let entries = self.entries(&scout.player).take(self.rules.request_size as usize);
        let briefing = post(&scout, entries.cloned().collect(), fx);
        self.papers.entry(commander.player).or_default().briefing = Some(briefing.clone());
        let commander = commander.card.nickname.clone();
        fx.publish(EntriesRequested { player: scout.player, soldier: scout.id, commander });
        briefing
    }

    pub(crate) fn check_mark(
        &self,
        player: &PlayerId,
        PostMark { soldier, entry: id }: PostMark,
        ctx: &Context<'_>,
    ) -> Result<Mark, Refusal> {
        self.commander(player, soldier, ctx)?;
        let entry = self.entries(player).find(|entry| entry.entry == id);
        let JournalEntry { role, distance_m, .. } =
            entry.ok_or_else(|| Refusal::not_found("entry", &id))?;
        Ok(Mark {
            time_ms: ctx.now(),
            player: player.clone(),
            role: role.clone(),
            distance_m: *distance_m,
        })
    }

    pub(crate) fn mark(&mut self, mark: Mark, fx: &mut Effects<'_>) {
        let marks = &mut self.radio.net_mut(&mark.player, fx).marks;
        marks.push_front(mark.clone());
        marks.truncate(self.rules.board_size as usize);
        let Mark { player, role, distance_m, .. } = mark;
        let readers = fx.roster().allies(&player).cloned().collect();
        fx.publish(MarkPosted { player, role, distance_m, readers });
    }

    fn commander(
        &self,
        player: &PlayerId,
        named: Option<SoldierId>,
        ctx: &Context<'_>,
    ) -> Result<Soldier, Refusal> {
        let soldier = living_soldier(player, named, ctx)?;
        require_role(&soldier, &self.rules.commander_roles).map(|()| soldier)
    }

    /// Whether `scout` is one that the commander can ask.
    fn answers(&self, scout: &Soldier, commander: &Soldier, ctx: &Context<'_>) -> bool {
        scout.alive
            && self.rules.scout_roles.contains(&scout.card.role)
            && scout.at.within(commander.at, self.radio_range_mm())
            && ctx.roster().allied(&commander.player, &scout.player)
    }

    fn radio_range_mm(&self) -> u64 {
        u64::from(self.rules.radio_range_m) * 1000
    }
}
