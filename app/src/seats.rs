//! Who plays a seat, as `--bots` names it.

use anyhow::{Result, bail};
use warfog::{GameModules, Player, Scenario, unknown_name};

/// A seat with `ai` and no bot.
pub const PASSIVE: &str = "passive";
/// A seat that waits for a person.
pub const HUMAN: &str = "human";
/// The bot of a seat that needs one and names none.
pub const DEFAULT_BOT: &str = "normal";

/// Refuses a name that is neither a bot of this program nor one of `others`.
pub fn check_names(option: &str, names: &[String], others: &[&str]) -> Result<()> {
    let game = GameModules::new().start(&Scenario::default())?;
    let known = [&game.bot_names(), others].concat();
    match names.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => bail!("{option}: {}", unknown_name("bot", name, known)),
        None => Ok(()),
    }
}

pub fn assign(player: &mut Player, name: &str) {
    player.ai = name == PASSIVE;
    player.bot = (![PASSIVE, HUMAN].contains(&name)).then(|| name.to_owned());
}
