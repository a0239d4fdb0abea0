//! A bot with a stopwatch.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use warfog::{Bot, GameModules, GameRules, Millis, PlayerHandle, bots::StandardBot};

use super::stopwatch::Stopwatch;

/// The time that the standard bots take, with their queries and the carrying out of their commands.
#[derive(Clone, Default)]
pub struct BotTime(Arc<Mutex<Stopwatch>>);

impl BotTime {
    /// The installed modules, with timed bots in place of the three levels.
    pub fn modules(&self) -> GameModules {
        let levels = [
            ("easy", StandardBot::EASY),
            ("normal", StandardBot::NORMAL),
            ("hard", StandardBot::HARD),
        ];
        let add =
            |modules: GameModules, (name, bot)| modules.bot(name, TimedBot(bot, self.clone()));
        levels.into_iter().fold(GameModules::new(), add)
    }

    /// The time since the last call.
    pub fn take(&self) -> Duration {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).total)
    }
}

struct TimedBot(StandardBot, BotTime);

impl Bot for TimedBot {
    type Memory = <StandardBot as Bot>::Memory;

    fn think(&self, player: &mut PlayerHandle<'_>, memory: &mut Self::Memory) {
        let mut stopwatch = self.1.0.lock().unwrap_or_else(PoisonError::into_inner);
        stopwatch.time(|| self.0.think(player, memory));
    }

    fn interval(&self, rules: &GameRules) -> Millis {
        self.0.interval(rules)
    }
}
