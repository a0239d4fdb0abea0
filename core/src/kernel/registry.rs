//! The list of the modules and bots that are linked into a program.

use crate::{GameBuilder, Module};

/// A module's entry in the registry, made by [`register!`](crate::register).
pub struct Registration {
    id: &'static str,
    add: fn(GameBuilder) -> GameBuilder,
}

inventory::collect!(Registration);

impl Registration {
    /// The entry for `M`.
    pub const fn of<M: Module + Default>() -> Self {
        Self { id: M::ID, add: |builder| builder.module(M::default()) }
    }

    /// The entries of every crate linked into the program, by id.
    pub fn all() -> Vec<&'static Self> {
        let mut all: Vec<_> = inventory::iter::<Self>().collect();
        all.sort_by_key(|registration| registration.id);
        all
    }

    /// The module's id.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// Adds the module to a game that is being built.
    pub fn add_to(&self, builder: GameBuilder) -> GameBuilder {
        (self.add)(builder)
    }
}

/// Submits a module to the registry. The program must still name the crate (`use weather as _`),
/// or the linker drops it.
#[macro_export]
macro_rules! register {
    ($module:ty) => {
        $crate::__inventory::submit!($crate::Registration::of::<$module>());
    };
}

/// A bot's entry in the registry, made by [`register_bot!`](crate::register_bot).
pub struct BotRegistration(#[doc(hidden)] pub fn(GameBuilder) -> GameBuilder);

inventory::collect!(BotRegistration);

impl BotRegistration {
    /// Adds every bot that has registered itself in this program.
    pub fn add_all_to(builder: GameBuilder) -> GameBuilder {
        inventory::iter::<Self>().fold(builder, |builder, entry| entry.0(builder))
    }
}

/// Submits a bot to the registry under a name of its own, so that the command line and the server
/// know it: `register_bot!("raider", Raider)`. The program must name the crate, as for a module.
#[macro_export]
macro_rules! register_bot {
    ($name:literal, $bot:expr) => {
        $crate::__inventory::submit!($crate::BotRegistration(|builder| builder.bot($name, $bot)));
    };
}
