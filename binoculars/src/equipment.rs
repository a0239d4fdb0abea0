//! What a soldier carries: loot, crafting, wear and repair.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use warfog_core::{
    Code, Context, Counts, Effects, FieldPoint, Host, PlayerId, Refusal, SoldierId, check_id,
    contracts::Soldier, limits, unknown_name,
};

use crate::{
    BinocularsModule, CancelReason, Craft, Equip, GrantLoot, Loot, LootGranted, Repair, codes,
    refusals::{any_soldier, living_soldier, refuse, require_role},
};

/// One soldier's things, which it keeps through a death.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kit {
    pub player: PlayerId,
    pub pair: Option<Pair>,
    pub materials: Counts,
    pub aim: Option<FieldPoint>,
    /// The life in which the binoculars were raised, so that even an unannounced death lowers them.
    pub raised_in: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pair {
    pub tier: String,
    pub wear: u32,
}

impl Kit {
    pub fn is_raised_by(&self, soldier: &Soldier) -> bool {
        soldier.alive && self.raised_in == Some(soldier.life)
    }
}

impl BinocularsModule {
    /// A soldier's kit, which starts out empty.
    pub(crate) fn kit(&mut self, soldier: &Soldier) -> &mut Kit {
        self.kits.entry(soldier.id.clone()).or_insert_with(|| Kit {
            player: soldier.player.clone(),
            pair: None,
            materials: Counts::default(),
            aim: None,
            raised_in: None,
        })
    }

    pub(crate) fn carried(&self, soldier: &Soldier) -> Result<&Pair, Refusal> {
        let pair = self.kits.get(&soldier.id).and_then(|kit| kit.pair.as_ref());
        pair.ok_or_else(|| refuse(codes::NO_BINOCULARS, soldier, "carries no binoculars"))
    }

    pub(crate) fn materials(&self, id: &SoldierId) -> Counts {
        self.kits.get(id).map(|kit| kit.materials.clone()).unwrap_or_default()
    }

    /// Forgets a soldier that has left the game.
    pub(crate) fn dismiss(&mut self, id: &SoldierId, fx: &mut Effects<'_>) {
        self.end_watch(id, CancelReason::Interrupted, fx);
        self.kits.remove(id);
    }

    pub(crate) fn check_equip(
        &self,
        _: &Host,
        Equip { soldier, tier }: Equip,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Option<String>), Refusal> {
        self.known_tier(tier.as_deref())?;
        Ok((any_soldier(&soldier, ctx)?, tier))
    }

    /// Gives a soldier a new pair in place of its old one, lowered.
    pub(crate) fn equip(&mut self, soldier: &Soldier, tier: Option<String>, fx: &mut Effects<'_>) {
        self.lower(&soldier.id, CancelReason::Lowered, fx);
        self.kit(soldier).pair = tier.map(|tier| Pair { tier, wear: 0 });
    }

    pub(crate) fn check_loot(
        &self,
        _: &Host,
        GrantLoot { soldier, loot: name, tier, materials }: GrantLoot,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, Option<String>, Loot), Refusal> {
        let soldier = any_soldier(&soldier, ctx)?;
        let mut loot = match &name {
            None => Loot::default(),
            Some(name) => self.rules.loot.get(name).cloned().ok_or_else(|| {
                Refusal::bad_request(format!(
                    "loot: {}",
                    unknown_name("loot", name, self.rules.loot.keys())
                ))
            })?,
        };
        self.known_tier(tier.as_deref())?;
        let named = materials.iter().try_for_each(|(material, _)| check_id(material));
        named.map_err(|cause| Refusal::bad_request(format!("materials: {cause}")))?;
        loot.tier = tier.or(loot.tier);
        loot.materials.add(&materials);
        if name.is_none() && loot == Loot::default() {
            return Err(Refusal::bad_request("give \"loot\", \"tier\" or \"materials\""));
        }
        let held = self.materials(&soldier.id);
        let kinds =
            BTreeSet::from_iter(held.iter().chain(loot.materials.iter()).map(|(kind, _)| kind));
        if kinds.len() > limits::KINDS {
            let message = format!("a soldier carries at most {} kinds of material", limits::KINDS);
            return Err(Refusal::new(Code::TOO_LARGE, message).with("limit", limits::KINDS));
        }
        Ok((soldier, name, loot))
    }

    pub(crate) fn grant(
        &mut self,
        (soldier, name, loot): (Soldier, Option<String>, Loot),
        fx: &mut Effects<'_>,
    ) {
        let grade = |tier: &String| self.rules.tiers.get(tier).map(|tier| tier.grade);
        // Changing pairs lowers them, which is not worth it for one that is just the same.
        let is_better = |found: &String| match self.carried(&soldier) {
            Ok(old) if old.tier == *found => old.wear > 0,
            Ok(old) => grade(found) >= grade(&old.tier),
            Err(_) => true,
        };
        let tier = loot.tier.filter(is_better);
        if tier.is_some() {
            self.equip(&soldier, tier.clone(), fx);
        }
        self.kit(&soldier).materials.add(&loot.materials);
        let (player, materials) = (soldier.player, loot.materials);
        fx.publish(LootGranted { player, soldier: soldier.id, loot: name, tier, materials });
    }

    pub(crate) fn check_craft(
        &self,
        player: &PlayerId,
        Craft { soldier, tier }: Craft,
        ctx: &Context<'_>,
    ) -> Result<(Soldier, String, Counts), Refusal> {
        let soldier = living_soldier(player, soldier, ctx)?;
        require_role(&soldier, &self.rules.craft_roles)?;
        let recipes = &self.rules.recipes;
        let (tier, cost) = match &tier {
            Some(tier) => recipes
                .get_key_value(tier)
                .ok_or_else(|| unknown_name("recipe", tier, recipes.keys())),
            None => (recipes.first_key_value().filter(|_| recipes.len() == 1))
                .ok_or_else(|| format!("name one of {:?}", Vec::from_iter(recipes.keys()))),
        }
        .map_err(|cause| Refusal::bad_request(format!("tier: {cause}")))?;
        self.afford(&soldier, cost)?;
        Ok((soldier, tier.clone(), cost.clone()))
    }

    pub(crate) fn craft(
        &mut self,
        (soldier, tier, cost): (Soldier, String, Counts),
        fx: &mut Effects<'_>,
    ) {
        self.kit(&soldier).materials.remove(&cost);
        self.equip(&soldier, Some(tier), fx);
    }

    pub(crate) fn check_repair(
        &self,
        player: &PlayerId,
        Repair { soldier }: Repair,
        ctx: &Context<'_>,
    ) -> Result<Soldier, Refusal> {
        let soldier = living_soldier(player, soldier, ctx)?;
        if self.carried(&soldier)?.wear == 0 {
            return Err(refuse(codes::NOT_WORN, &soldier, "has binoculars that need no repair"));
        }
        self.afford(&soldier, &self.rules.repair_cost)?;
        Ok(soldier)
    }

    pub(crate) fn repair(&mut self, soldier: &Soldier) {
        if let Some(Kit { pair: Some(pair), materials, .. }) = self.kits.get_mut(&soldier.id) {
            materials.remove(&self.rules.repair_cost);
            pair.wear = 0;
        }
    }

    fn afford(&self, soldier: &Soldier, cost: &Counts) -> Result<(), Refusal> {
        let mut missing = cost.clone();
        missing.remove(&self.materials(&soldier.id));
        if missing.is_empty() {
            return Ok(());
        }
        let list = Vec::from_iter(missing.iter().map(|(material, n)| format!("{n} {material}")))
            .join(", ");
        Err(refuse(codes::NOT_ENOUGH_MATERIALS, soldier, &format!("lacks {list}"))
            .with("missing", missing))
    }

    fn known_tier(&self, tier: Option<&str>) -> Result<(), Refusal> {
        let tiers = &self.rules.tiers;
        match tier.filter(|tier| !tiers.contains_key(*tier)) {
            None => Ok(()),
            Some(tier) => Err(Refusal::bad_request(format!(
                "tier: {}",
                unknown_name("tier", tier, tiers.keys())
            ))),
        }
    }
}
