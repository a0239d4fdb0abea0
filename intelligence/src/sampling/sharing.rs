//! Who sees through whose sources, and whose armies are no contacts.

use std::collections::{BTreeMap, BTreeSet};

use warfog_core::{Context, PlayerId, Roster, Standing, contracts::Treaties};

use crate::indexes::Seat;

/// A team, or a player without one. Armies of a player's own side are not its contacts.
pub(super) type Side = usize;

/// What treaties give each player, by seat. Those that get nothing are left out.
#[derive(Default)]
pub(super) struct TreatyLinks {
    allies: BTreeMap<Seat, Vec<Seat>>,
    vision_givers: BTreeMap<Seat, Vec<Seat>>,
}

impl TreatyLinks {
    pub(super) fn read(&mut self, player: &PlayerId, ctx: &Context<'_>) {
        let (Some(treaties), Some(seat)) = (ctx.get::<dyn Treaties>(), ctx.roster().seat(player))
        else {
            return;
        };
        for (links, players) in [
            (&mut self.allies, treaties.allies_of(player)),
            (&mut self.vision_givers, treaties.vision_givers(player)),
        ] {
            links.remove(&seat);
            let seats = Vec::from_iter(players.iter().filter_map(|it| ctx.roster().seat(it)));
            links.extend((!seats.is_empty()).then_some((seat, seats)));
        }
    }
}

/// A team may pool its sources. A treaty lends one player's own sources to one other, and no further.
#[derive(Default)]
pub(super) struct Sharing {
    /// The seats of the players that have not been removed.
    seated: Vec<Seat>,
    /// How many players use a player's sources, in the mean.
    usual_viewers: usize,
    /// By seat.
    sides: Vec<Side>,
    /// By seat, an index into `groups`.
    group_of: Vec<usize>,
    /// Players who pool their sources, each group in seat order.
    groups: Vec<Vec<Seat>>,
    /// For those with a treaty of vision, these take the place of their group.
    sources_for: BTreeMap<Seat, Vec<Seat>>,
    viewers_of: BTreeMap<Seat, Vec<Seat>>,
    /// Each player with each of its allies by treaty.
    allies: BTreeSet<(Seat, Seat)>,
}

impl Sharing {
    pub(super) fn new(roster: &Roster, share_vision: bool, treaties: &TreatyLinks) -> Self {
        let (mut sharing, mut teams) = (Self::default(), BTreeMap::new());
        for (seat, member) in roster.seats().iter().enumerate() {
            let team = member.team.as_ref().filter(|_| member.standing != Standing::Removed);
            // A side has the number of its first seat.
            let side = team.map_or(seat, |team| *teams.entry(team).or_insert(seat));
            let group = if share_vision && side != seat {
                sharing.group_of[side]
            } else {
                sharing.groups.push(Vec::new());
                sharing.groups.len() - 1
            };
            sharing.sides.push(side);
            sharing.group_of.push(group);
            sharing.groups[group].push(seat);
            sharing.seated.extend((member.standing != Standing::Removed).then_some(seat));
        }
        let viewers = sharing.seated.iter().map(|seat| sharing.group(*seat).len()).sum::<usize>();
        sharing.usual_viewers = viewers / sharing.seated.len().max(1);
        sharing.add_treaties(treaties);
        sharing
    }

    fn add_treaties(&mut self, TreatyLinks { allies, vision_givers }: &TreatyLinks) {
        let pairs = |links: &BTreeMap<Seat, Vec<Seat>>| {
            let all = links.iter().flat_map(|(seat, others)| others.iter().map(|it| (*seat, *it)));
            BTreeSet::from_iter(all)
        };
        self.allies = pairs(allies);
        for (viewer, owner) in pairs(vision_givers) {
            for (lists, seat, other) in
                [(&mut self.sources_for, viewer, owner), (&mut self.viewers_of, owner, viewer)]
            {
                let list =
                    lists.entry(seat).or_insert_with(|| self.groups[self.group_of[seat]].clone());
                if let Err(place) = list.binary_search(&other) {
                    list.insert(place, other);
                }
            }
        }
    }

    pub(super) fn seat_count(&self) -> usize {
        self.sides.len()
    }

    #[inline]
    pub(super) fn seated(&self) -> &[Seat] {
        &self.seated
    }

    #[inline]
    pub(super) fn usual_viewers(&self) -> usize {
        self.usual_viewers.max(1)
    }

    /// The players whose sources `viewer` uses, itself included.
    #[inline]
    pub(super) fn sources_for(&self, viewer: Seat) -> &[Seat] {
        self.sources_for.get(&viewer).map_or_else(|| self.group(viewer), Vec::as_slice)
    }

    /// The players who use the sources of `owner`, itself included.
    #[inline]
    pub(super) fn viewers_of(&self, owner: Seat) -> &[Seat] {
        self.viewers_of.get(&owner).map_or_else(|| self.group(owner), Vec::as_slice)
    }

    /// Earlier seats that use exactly the sources that `viewer` does.
    #[inline]
    pub(super) fn same_sources_before(&self, viewer: Seat) -> impl Iterator<Item = Seat> {
        let earlier = self.group(viewer).iter().copied().take_while(move |seat| *seat < viewer);
        earlier.filter(move |seat| self.sources_for.get(seat) == self.sources_for.get(&viewer))
    }

    /// Whether an army of `owner` can be a contact of `viewer`.
    #[inline]
    pub(super) fn is_foreign(&self, owner: Option<Seat>, viewer: Seat) -> bool {
        self.side(owner) != self.sides[viewer]
            && owner.is_none_or(|it| !self.allies.contains(&(viewer, it)))
    }

    #[inline]
    pub(super) fn has_alliances(&self) -> bool {
        !self.allies.is_empty()
    }

    /// Owners who are not players are on a side that no player is on.
    #[inline]
    pub(super) fn side(&self, owner: Option<Seat>) -> Side {
        owner.map_or(Side::MAX, |seat| self.sides[seat])
    }

    #[inline]
    fn group(&self, seat: Seat) -> &[Seat] {
        &self.groups[self.group_of[seat]]
    }
}
