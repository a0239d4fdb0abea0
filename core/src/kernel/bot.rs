//! The trait of a computer player, and the same with its type erased, as the kernel holds it.

use std::any::Any;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::providers::{downcast, downcast_mut};
use crate::{Checker, GameRules, Millis, PlayerHandle, json};

/// A computer player. It cannot cheat, since a [`PlayerHandle`] is all that it is given.
///
/// One value plays all the seats that name it, so whatever it keeps between two thoughts belongs in
/// [`Memory`](Self::Memory). Then a catch-up, a reload and a replay give what live play gives.
///
/// ```
/// use warfog_core::{requests::GetClock, *};
///
/// struct TurnCounter;
///
/// impl Bot for TurnCounter {
///     type Memory = Vec<u64>;
///
///     fn think(&self, player: &mut PlayerHandle<'_>, turns: &mut Vec<u64>) {
///         turns.extend(player.query(GetClock::new()).map(|clock| clock.turn));
///     }
/// }
///
/// let scenario = Scenario::new([Player::new("red").bot("counter")]);
/// let mut game = Game::builder().bot("counter", TurnCounter).start(&scenario)?;
/// game.advance_to(600_000)?;
/// assert!(game.save()?.as_str().contains(r#""bots":{"red":[1,2,3]}"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Bot: Send + Sync + 'static {
    /// What it remembers for one seat. It is saved and hashed, so it holds no float and no hash map.
    /// With `#[serde(default)]`, older saves still load after it has gained a field.
    type Memory: Default + Serialize + DeserializeOwned + Send + 'static;

    /// Looks at the game and gives orders. In `turns` pacing the kernel then ends its turn. If one
    /// of its orders has put a question to a human, it thinks again once that is answered.
    fn think(&self, player: &mut PlayerHandle<'_>, memory: &mut Self::Memory);

    /// In `turns` pacing, answers a question that stops play, such as an offer of peace. One that
    /// it leaves open is declined.
    fn answer(&self, _player: &mut PlayerHandle<'_>, _memory: &mut Self::Memory) {}

    /// In real time it thinks when it takes its seat, and at each multiple of this.
    fn interval(&self, rules: &GameRules) -> Millis {
        rules.turn_ms
    }
}

pub(crate) type AnyMemory = Box<dyn Any + Send>;

/// Why the kernel runs a bot.
#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    Thought,
    Question,
}

pub(crate) trait AnyBot: Send + Sync {
    fn run(&self, occasion: Occasion, player: &mut PlayerHandle<'_>, memory: &mut dyn Any);
    /// At least 1 ms.
    fn interval(&self, rules: &GameRules) -> Millis;
    fn empty_memory(&self) -> AnyMemory;
    fn write_memory(&self, memory: &dyn Any) -> Box<RawValue>;
    fn read_memory(&self, text: &str, check: &Checker) -> Option<AnyMemory>;
}

impl<B: Bot> AnyBot for B {
    fn run(&self, occasion: Occasion, player: &mut PlayerHandle<'_>, memory: &mut dyn Any) {
        match occasion {
            Occasion::Thought => self.think(player, downcast_mut(memory)),
            Occasion::Question => self.answer(player, downcast_mut(memory)),
        }
    }

    fn interval(&self, rules: &GameRules) -> Millis {
        Bot::interval(self, rules).max(Millis::new(1))
    }

    fn empty_memory(&self) -> AnyMemory {
        Box::new(B::Memory::default())
    }

    fn write_memory(&self, memory: &dyn Any) -> Box<RawValue> {
        json::raw(downcast::<B::Memory>(memory))
    }

    fn read_memory(&self, text: &str, check: &Checker) -> Option<AnyMemory> {
        Some(Box::new(json::decode_text::<B::Memory>(text, check)?))
    }
}
