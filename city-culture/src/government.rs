//! The luxury rate, and the way from one government through anarchy to the next.

use warfog_core::{Code, Context, Effects, PlayerId, Refusal, contracts::Revolt};

use crate::{
    AnarchyStarted, ChangeGovernment, CityCultureModule, GovernmentChanged, SetLuxuryRate,
    borders::CityNo, commands::find_row, culture::add, nation::Anarchy,
};

impl CityCultureModule {
    pub(crate) fn check_luxury_rate(
        &self,
        player: &PlayerId,
        SetLuxuryRate { rate }: SetLuxuryRate,
        _: &Context<'_>,
    ) -> Result<(PlayerId, u32), Refusal> {
        let most = self.rules.max_luxury_rate;
        if rate > most {
            let message = format!("rate: expected 0 to {most}, found {rate}");
            return Err(Refusal::bad_request(message).with("limit", most));
        }
        Ok((player.clone(), rate))
    }

    pub(crate) fn set_luxury_rate(&mut self, (player, rate): (PlayerId, u32), _: &mut Effects<'_>) {
        self.nation_mut(&player).luxury_rate = rate;
    }

    pub(crate) fn check_government(
        &self,
        player: &PlayerId,
        ChangeGovernment { government }: ChangeGovernment,
        _: &Context<'_>,
    ) -> Result<(PlayerId, String), Refusal> {
        find_row("government", &self.rules.governments, &government)?;
        let cause = if government == self.rules.anarchy_government {
            "only stands between two governments"
        } else if government == self.find_nation(player)?.government {
            "is in force already"
        } else {
            return Ok((player.clone(), government));
        };
        let refusal = Refusal::new(Code::INVALID_TARGET, format!("{government:?} {cause}"));
        Err(refusal.with("government", government))
    }

    /// During anarchy it only changes what comes after.
    pub(crate) fn change_government(
        &mut self,
        (player, next): (PlayerId, String),
        fx: &mut Effects<'_>,
    ) {
        match &mut self.nation_mut(&player).anarchy {
            Some(anarchy) => anarchy.then = next,
            None => self.overthrow(player, next, false, fx),
        }
    }

    pub(crate) fn on_revolt(&mut self, Revolt { player, .. }: &Revolt, fx: &mut Effects<'_>) {
        if self.nations.get(player).is_some_and(|nation| !nation.in_anarchy(&self.rules)) {
            self.overthrow(player.clone(), self.rules.default_government.clone(), true, fx);
        }
    }

    fn overthrow(
        &mut self,
        player: PlayerId,
        then: String,
        revolution: bool,
        fx: &mut Effects<'_>,
    ) {
        let until_turn = add(fx.turn(), self.rules.anarchy_turns.into());
        if until_turn == fx.turn() {
            return self.install(player, then, fx);
        }
        let anarchy = self.rules.anarchy_government.clone();
        let nation = self.nation_mut(&player);
        (nation.government, nation.anarchy) = (anarchy, Some(Anarchy { until_turn, then }));
        fx.publish(AnarchyStarted { player, revolution, until_turn });
    }

    fn install(&mut self, player: PlayerId, government: String, fx: &mut Effects<'_>) {
        self.nation_mut(&player).government.clone_from(&government);
        fx.publish(GovernmentChanged { player, government });
    }

    /// Installs the governments whose time has come, and returns the cities that they rule.
    pub(crate) fn end_anarchies(&mut self, fx: &mut Effects<'_>) -> Vec<CityNo> {
        let (mut due, mut cities) = (Vec::new(), Vec::new());
        for (player, nation) in &mut self.nations {
            if let Some(anarchy) = nation.anarchy.take_if(|anarchy| anarchy.until_turn <= fx.turn())
            {
                due.push((player.clone(), anarchy.then));
                cities.extend(nation.realm.cities());
            }
        }
        due.into_iter().for_each(|(player, government)| self.install(player, government, fx));
        cities
    }
}
