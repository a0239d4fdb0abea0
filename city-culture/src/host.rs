//! The commands through which the host runs its own economy.

use std::collections::BTreeSet;

use warfog_core::{Code, Declaration, Host, Refusal, check_id, limits};

use crate::{
    AdjustTreasury, CityCultureModule, GrantLuxury, GrantTech, RevokeLuxury, SetDifficulty,
    SetYields, Yields, codes, commands::find_row, nation::Nation,
};

pub(crate) fn declare(module: &mut Declaration<'_, CityCultureModule>) {
    module
        .command(
            |module, _: &Host, command: SetYields, _| {
                let town = module.find("host", &command.city)?;
                Ok((town.no, changed(town.city.yields, &command)?))
            },
            |module, (no, yields), _| module.city_mut(no).yields = yields,
        )
        .command(
            |module, _: &Host, grant: GrantTech, _| {
                admit("tech", &grant.tech, &module.find_nation(&grant.player)?.techs)?;
                Ok(grant)
            },
            |module, grant, _| {
                module.nation_mut(&grant.player).techs.insert(grant.tech);
            },
        )
        .command(
            |module, _: &Host, grant: GrantLuxury, _| {
                admit("luxury", &grant.luxury, &module.find_nation(&grant.player)?.luxuries)?;
                Ok(grant)
            },
            |module, grant, _| {
                module.nation_mut(&grant.player).luxuries.insert(grant.luxury);
            },
        )
        .command(
            |module, _: &Host, revoke: RevokeLuxury, _| {
                let granted = &module.find_nation(&revoke.player)?.luxuries;
                if !granted.contains(&revoke.luxury) {
                    return Err(Refusal::not_found("luxury", &revoke.luxury));
                }
                Ok(revoke)
            },
            |module, RevokeLuxury { player, luxury }, _| {
                module.nation_mut(&player).luxuries.remove(&luxury);
            },
        )
        .command(
            |module, _: &Host, set: SetDifficulty, _| {
                module.find_nation(&set.player)?;
                find_row("difficulty", &module.rules.difficulties, &set.difficulty).map(|()| set)
            },
            |module, set, _| module.nation_mut(&set.player).difficulty = set.difficulty,
        )
        .command(
            |module, _: &Host, AdjustTreasury { player, gold }, _| {
                let nation = module.find_nation(&player)?;
                nation.ensure_gold(gold.min(0).unsigned_abs())?;
                Ok((player, nation.treasury.saturating_add_signed(gold).min(limits::INTEGER)))
            },
            |module, (player, treasury), _| {
                module.nation_mut(&player).treasury = treasury;
                treasury
            },
        );
}

fn changed(now: Yields, command: &SetYields) -> Result<Yields, Refusal> {
    let pick = |key: &str, new: Option<u64>, old| match new.unwrap_or(old) {
        value @ ..=limits::INTEGER => Ok(value),
        value => Err(Refusal::bad_request(format!("{key}: {value} is beyond 2^53-1"))),
    };
    Ok(Yields {
        food: pick("food", command.food, now.food)?,
        shields: pick("shields", command.shields, now.shields)?,
        commerce: pick("commerce", command.commerce, now.commerce)?,
        extra_culture: pick("extra_culture", command.extra_culture, now.extra_culture)?,
    })
}

/// Whether `name` may join a nation's technologies or luxuries.
fn admit(what: &str, name: &str, held: &BTreeSet<String>) -> Result<(), Refusal> {
    check_id(name).map_err(|cause| Refusal::bad_request(format!("{what}: {cause}")))?;
    if held.len() >= limits::KINDS && !held.contains(name) {
        let message = format!("{what}: a nation holds at most {}", limits::KINDS);
        return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limits::KINDS));
    }
    Ok(())
}

impl Nation {
    pub(crate) fn ensure_gold(&self, needed: u64) -> Result<(), Refusal> {
        let available = self.treasury;
        if needed <= available {
            return Ok(());
        }
        let message = format!("the treasury holds {available} gold, and this takes {needed}");
        let refusal = Refusal::new(codes::NOT_ENOUGH_GOLD, message);
        Err(refusal.with("needed", needed).with("available", available))
    }
}
