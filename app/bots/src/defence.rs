//! Meeting the armies that the bot sees: holding, reinforcing or intercepting.

use warfog_core::{
    CELL, Millis, PlayerHandle,
    contracts::{Contact, Estimate},
};
use warfog_world::{GetRegion, Purpose};

use crate::{
    forces::{Base, Forces, Mission},
    judgement::Judgement,
    memory::Memory,
    treaties::Relations,
    troops::{Troops, scaled},
};

/// An army of no more soldiers is taken for scouts.
pub(crate) const SCOUT_PARTY: u64 = 3;
/// An army farther than this many cells threatens no site yet.
const THREAT_CELLS: u64 = 12;
/// It chases an army that threatens nothing only this many cells from a base.
const CHASE_CELLS: u64 = 6;
/// A site is safe with this share of the attacker's strength, in percent.
const SAFE_PERCENT: u64 = 150;

/// An army that is heading for a base.
struct Threat {
    base: usize,
    time_left: Millis,
}

/// Holds troops back where they are needed, and decides once about each army that may be hostile.
pub(crate) fn defend(
    player: &mut PlayerHandle<'_>,
    contacts: &[Contact],
    forces: &mut Forces,
    relations: &Relations,
    judgement: &Judgement,
    memory: &mut Memory,
) {
    let mut hostile = Vec::from_iter(contacts.iter().filter(|it| relations.may_be_enemy(it)));
    hostile.sort_by_key(|contact| std::cmp::Reverse(contact.max));
    for contact in hostile {
        let strength =
            forces.troops.guess(Estimate { min: contact.min, max: contact.max }.middle());
        let threat = threat_of(contact, forces);
        if let Some(Threat { base, .. }) = threat {
            let Forces { bases, troops, .. } = forces;
            bases[base].is_threatened |= strength > defence_of(&bases[base], troops) / 4;
            bases[base].hold_back(scaled(strength, SAFE_PERCENT, 100), troops);
        }
        if memory.answered.contains(&contact.army) {
            continue;
        }
        let is_decided = match threat {
            Some(threat) if !is_safe(&threat, strength, forces) => {
                reinforce(player, &threat, strength, forces)
                    || intercept(player, contact, strength, judgement.least_odds, forces)
            }
            // A large army of no known owner may be a harmless patrol.
            _ if contact.identified || contact.max <= SCOUT_PARTY => {
                intercept(player, contact, strength, judgement.ample_odds, forces)
            }
            _ => false,
        };
        if is_decided {
            memory.answered.insert(contact.army.clone());
        }
    }
}

fn defence_of(base: &Base, troops: &Troops) -> u64 {
    let garrison = &base.site.garrison;
    let guests = base.site.guests.values().map(|guests| troops.defence(guests)).sum::<u64>();
    troops.with_bonus(troops.defence(&garrison.troops) + guests, garrison.hero, garrison.walls)
}

fn is_safe(threat: &Threat, strength: u64, forces: &Forces) -> bool {
    defence_of(&forces.bases[threat.base], &forces.troops) >= strength
}

/// The nearest base that lies within about 27 degrees of the contact's heading, which is as well
/// as a bearing gives it.
fn threat_of(contact: &Contact, forces: &Forces) -> Option<Threat> {
    let [x, y] = forces.grid.offset(contact.at, contact.to).map(i128::from);
    let is_ahead = |base: &Base| {
        let [dx, dy] = forces.grid.offset(contact.at, base.at()).map(i128::from);
        let (along, across) = (x * dx + y * dy, x * dy - y * dx);
        along > 0 && 2 * across.abs() <= along
    };
    let ahead = forces.bases.iter().enumerate().filter(|(_, base)| is_ahead(base));
    let (distance, base) =
        ahead.map(|(index, base)| (forces.grid.distance(contact.at, base.at()), index)).min()?;
    let time_left = scaled(forces.troops.time_for_cells(1).get(), distance, CELL as u64).into();
    (distance <= THREAT_CELLS * CELL as u64).then_some(Threat { base, time_left })
}

fn reinforce(
    player: &mut PlayerHandle<'_>,
    threat: &Threat,
    strength: u64,
    forces: &mut Forces,
) -> bool {
    let (target, kinds) = (&forces.bases[threat.base], &forces.troops);
    let present = defence_of(target, kinds);
    let help = |base: &Base| kinds.defenders(&base.spare, (2 * strength).saturating_sub(present));
    let can_help = |base: &Base| {
        let (troops, distance) = (help(base), forces.grid.distance(base.at(), target.at()));
        base.id() != target.id()
            && present + kinds.defence(&troops) >= strength
            && kinds.travel_time(&troops, distance) < threat.time_left
    };
    let Some(from) = forces.nearest_base(target.at(), target.region, can_help) else {
        return false;
    };
    let reason = format!("about {strength} are heading for {}, which has {present}", target.id());
    let mission =
        Mission::new(Purpose::Reinforce, from, target.id().clone(), help(&forces.bases[from]));
    forces.send(player, mission, reason).is_ok()
}

fn intercept(
    player: &mut PlayerHandle<'_>,
    contact: &Contact,
    strength: u64,
    odds: u64,
    forces: &mut Forces,
) -> bool {
    let [x, y] = forces.grid.offset(contact.at, contact.to);
    let can_catch = |base: &Base| {
        let [dx, dy] = forces.grid.offset(contact.at, base.at());
        let is_leaving = x * dx + y * dy < 0;
        !is_leaving
            && forces.cells_between(base.at(), contact.at) <= CHASE_CELLS
            && forces.troops.attack(&base.spare, false) > scaled(strength, odds, 100)
    };
    let region = player.query(GetRegion::new(contact.at)).ok().flatten();
    let Some(from) = forces.nearest_base(contact.at, region, can_catch) else { return false };
    let troops = forces.troops.attackers(&forces.bases[from].spare, 5 * strength.max(1));
    let ours = forces.troops.attack(&troops, false);
    let reason = format!("an army of about {strength} is in reach of {ours}");
    // After a refusal, too, it does not try again.
    forces
        .send(player, Mission::new(Purpose::Intercept, from, contact.army.clone(), troops), reason)
        .ok();
    true
}
