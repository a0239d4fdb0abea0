//! Who is the bot's friend or enemy, and its wars, offers and answers. It never breaks a treaty.

use std::collections::BTreeMap;

use warfog_core::{PlayerHandle, PlayerId, Standing, contracts::Contact, requests::GetPlayer};
use warfog_diplomacy::{
    AnswerOffer, Clause, DeclareWar, GetEnemies, GetRelation, GetTreaties, Offer, ProposePeace,
    ProposeTreaty, Terms,
};

use crate::{memory::Memory, targets::Survey, troops::scaled};

/// It signs nothing for more turns than this, so nobody can tie its hands for the whole game.
const MAX_TERM: u32 = 30;
/// Turns that it waits after an offer of each kind, before it makes that player another. It waits
/// as long for peace after it has declared a war.
pub(crate) const PEACE_PAUSE: u64 = 8;
const ALLIANCE_PAUSE: u64 = 20;
const REFUSAL_PAUSE: u64 = 500;
/// With less than these shares of an enemy's power, in percent, it sues for peace and accepts it.
const SUES_BELOW: u64 = 50;
const ACCEPTS_BELOW: u64 = 80;
const CLEARLY_STRONGER: u64 = 150;

/// How the bot stands with a site's owner.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stance {
    Unowned,
    Enemy,
    /// It could declare war.
    AtPeace,
    /// A treaty binds the two for now.
    Bound,
    TeamMate,
}

impl Stance {
    pub fn forbids_attack(self) -> bool {
        matches!(self, Self::Bound | Self::TeamMate)
    }
}

pub(crate) struct Relations {
    /// `None` in a game without Diplomacy, where every other team is an enemy.
    enemies: Option<Vec<PlayerId>>,
    stances: BTreeMap<PlayerId, Stance>,
}

impl Relations {
    pub fn read(player: &PlayerHandle<'_>) -> Self {
        let treaties = player.query(GetTreaties::new()).unwrap_or_default();
        let partners = treaties.into_iter().flat_map(|treaty| [treaty.from, treaty.to]);
        let stances = partners.map(|partner| (partner, Stance::Bound)).collect();
        Self { enemies: player.query(GetEnemies::new()).ok(), stances }
    }

    pub fn is_at_war(&self) -> bool {
        self.enemies.as_ref().is_none_or(|enemies| !enemies.is_empty())
    }

    pub fn may_be_enemy(&self, contact: &Contact) -> bool {
        let owner = contact.owner.as_ref();
        contact.visible
            && owner
                .map_or(self.is_at_war(), |it| *it != PlayerId::barbarian() && self.is_enemy(it))
    }

    fn is_enemy(&self, other: &PlayerId) -> bool {
        self.enemies.as_ref().is_none_or(|enemies| enemies.contains(other))
    }

    fn neighbours_at_peace(&self) -> impl Iterator<Item = &PlayerId> {
        let at_peace = self.stances.iter().filter(|(_, stance)| **stance == Stance::AtPeace);
        // It may have declared war since it noted the stance.
        at_peace.map(|(other, _)| other).filter(|other| !self.is_enemy(other))
    }

    pub fn stance(&mut self, owner: Option<&PlayerId>, player: &PlayerHandle<'_>) -> Stance {
        let Some(owner) = owner else { return Stance::Unowned };
        if let Some(stance) = self.stances.get(owner) {
            return *stance;
        }
        let [own, other] = [player.id(), owner].map(|id| player.query(GetPlayer::new(id)).ok());
        let stance = match other.filter(|it| it.standing == Standing::Playing) {
            None => Stance::Unowned,
            Some(other) if other.team.is_some() && own.is_some_and(|it| it.team == other.team) => {
                Stance::TeamMate
            }
            Some(_) if self.is_enemy(owner) => Stance::Enemy,
            Some(_) => Stance::AtPeace,
        };
        self.stances.insert(owner.clone(), stance);
        stance
    }

    /// Returns whether they are at war now.
    pub fn declare_war(&mut self, player: &mut PlayerHandle<'_>, on: &PlayerId, why: &str) -> bool {
        let is_rested = player.query(GetRelation::new(on)).is_ok_and(|it| it.level <= 0);
        let declared = is_rested && player.command(DeclareWar::new(on), why).is_ok();
        if declared {
            self.enemies.get_or_insert_default().push(on.clone());
        }
        declared
    }
}

/// What the bot weighs when it deals with another player.
pub(crate) struct Position<'a> {
    pub relations: &'a Relations,
    /// `None` in a game without a map.
    pub survey: Option<&'a Survey>,
    /// The strength of its soldiers, and the number of its towns.
    pub strength: u64,
    pub towns: u64,
    pub is_weary: bool,
}

impl Position<'_> {
    /// Its power as a percentage of what it knows of `other`'s. A town counts as ten turns of
    /// training, and a garrison only once it has been seen.
    fn power_against(&self, other: &PlayerId) -> Option<u64> {
        let survey = self.survey?;
        let town = 10 * survey.growth;
        let each = survey.of(other).map(|it| {
            let garrison = if it.age.is_some() { it.defence } else { 0 };
            garrison + if it.is_town() { town } else { 0 }
        });
        let theirs = each.reduce(u64::saturating_add).filter(|theirs| *theirs > 0)?;
        Some(scaled(self.strength.saturating_add(scaled(town, self.towns, 1)), 100, theirs))
    }

    /// An enemy within its reach that it is not clearly stronger than, other than `except`.
    fn feared_enemy(&self, except: Option<&PlayerId>) -> Option<&PlayerId> {
        let mut enemies = self.relations.enemies.iter().flatten().filter(|it| Some(*it) != except);
        enemies.find(|it| self.power_against(it).is_some_and(|power| power < CLEARLY_STRONGER))
    }

    /// Why it would rather be at peace with `other`, if it would.
    fn reason_for_peace(
        &self,
        player: &PlayerHandle<'_>,
        other: &PlayerId,
        below: u64,
    ) -> Option<String> {
        let power = self.power_against(other);
        let level = player.query(GetRelation::new(other)).map_or(0, |it| it.level);
        if self.is_weary
            && (level >= 2 || level >= 1 && power.is_none_or(|power| power < CLEARLY_STRONGER))
        {
            Some("the war has made its cities unhappy".into())
        } else if let Some(power) = power.filter(|power| *power < below) {
            Some(format!("it has {power}% of the power that it knows {other} to have"))
        } else {
            let is_spread = self.feared_enemy(Some(other)).is_some()
                && power.is_none_or(|power| power < 2 * below);
            is_spread.then(|| "it has another war to fight".into())
        }
    }

    /// Whether to accept an offer, and why.
    fn judge(
        &self,
        player: &PlayerHandle<'_>,
        Offer { from, terms, .. }: &Offer,
    ) -> (bool, String) {
        let is_mutual = |clause: &Clause| matches!(clause, Clause::Peace {} | Clause::Alliance {});
        if let Some(Terms { give, take, turns, .. }) = terms {
            let binds = give.iter().chain(take).any(is_mutual);
            let is_swap =
                |clause: &Clause| *clause == Clause::Map {} && give.contains(clause) && binds;
            if !take.iter().all(|clause| is_mutual(clause) || is_swap(clause)) {
                return (false, "it gives nothing away".into());
            } else if binds && *turns > MAX_TERM {
                return (false, format!("it signs for at most {MAX_TERM} turns"));
            } else if !binds {
                // A lasting gift would bind it as any treaty does.
                let lasts =
                    give.iter().any(|it| matches!(it, Clause::Vision {} | Clause::Luxury { .. }));
                return (!lasts, if lasts { "it wants no ties" } else { "it is a gift" }.into());
            }
        }
        if self.relations.stances.get(from) == Some(&Stance::Bound) {
            return (false, "it renews no treaty before its end".into());
        }
        let record = player.query(GetRelation::new(from)).map(|it| it.treaties).unwrap_or_default();
        if record.iter().any(|treaty| treaty.broken_by.as_ref() == Some(from)) {
            return (false, format!("{from} has broken a treaty with it"));
        }
        match self.reason_for_peace(player, from, ACCEPTS_BELOW) {
            Some(reason) => (true, reason),
            None => (false, format!("it has no need of peace with {from}")),
        }
    }

    /// Answers the offers that wait for it.
    pub fn answer(&self, player: &mut PlayerHandle<'_>, offers: &[Offer]) {
        for offer in offers {
            let (accept, reason) = self.judge(player, offer);
            player.command(AnswerOffer::new(&offer.from, accept), reason).ok();
        }
    }

    /// Sues for peace, or seeks an ally against an enemy. It makes one offer at most, since in
    /// `turns` pacing that may stop play.
    pub fn propose(
        &self,
        player: &mut PlayerHandle<'_>,
        open: &[Offer],
        turn: u64,
        memory: &mut Memory,
    ) {
        memory.next_offer_turn.retain(|_, next| turn < *next);
        let is_due = |other: &&PlayerId| {
            !memory.next_offer_turn.contains_key(*other) && open.iter().all(|it| it.to != **other)
        };
        let mut enemies = self.relations.enemies.iter().flatten().filter(is_due);
        let peace =
            enemies.find_map(|it| Some((it, self.reason_for_peace(player, it, SUES_BELOW)?)));
        let (to, pause) = if let Some((enemy, reason)) = peace {
            (enemy, player.command(ProposePeace::new(enemy), reason).map(|_| PEACE_PAUSE))
        } else if let Some(enemy) = self.feared_enemy(None)
            && let Some(ally) = self.relations.neighbours_at_peace().find(is_due)
        {
            let offer = ProposeTreaty::new(ally).give([Clause::Alliance {}, Clause::Map {}]);
            let sent =
                player.command(offer.take([Clause::Map {}]), format!("it is at war with {enemy}"));
            (ally, sent.map(|_| ALLIANCE_PAUSE))
        } else {
            return;
        };

        // Rules that refuse one such offer will refuse the next.
        memory.next_offer_turn.insert(to.clone(), turn + pause.unwrap_or(REFUSAL_PAUSE));
    }
}
