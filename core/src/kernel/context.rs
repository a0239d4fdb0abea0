//! What a module is handed when it runs.

use std::{any::Any, ops::Deref};

use super::{
    bus::Bus,
    providers::{self, Provided},
};
use crate::{
    Code, Event, GameRules, Grid, Millis, Refusal, Rolls, Roster, Signal, contracts::Contract,
};

pub(crate) type AnyModule = Box<dyn Any + Send>;

/// The kernel's state that modules may read.
pub(crate) struct KernelState {
    pub rules: GameRules,
    pub seed: String,
    pub rolls: Rolls,
    pub roster: Roster,
    /// What the providers of the map say, as of the last start, load or reset.
    pub grid: Grid,
    pub now: Millis,
    pub turn: u64,
    /// The seat whose turn it is, in `turns` pacing.
    pub active: Option<usize>,
    /// It is the host's choice, and no part of the game.
    pub threads: usize,
}

/// Read access to the game: the clock, the roster, rolls, and other modules' contracts.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) kernel: &'a KernelState,
    pub(crate) providers: &'a [Provided],
    /// The modules on either side of the one that is borrowed mutably, if one is.
    pub(crate) before: &'a [AnyModule],
    pub(crate) after: &'a [AnyModule],
    pub(crate) now: Millis,
}

impl<'a> Context<'a> {
    /// The present. For a listener it is the time of the event, which during catch-up can be
    /// ahead of the other modules' state.
    pub fn now(&self) -> Millis {
        self.now
    }

    /// The turn, from 1. At a boundary it is the new turn from [`Stage::Culture`](crate::Stage) on.
    pub fn turn(&self) -> u64 {
        self.kernel.turn
    }

    /// The kernel's settings.
    pub fn game_rules(&self) -> &'a GameRules {
        &self.kernel.rules
    }

    /// The shape of the map's cells, and which of its edges are joined.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.kernel.grid
    }

    /// The players.
    pub fn roster(&self) -> &'a Roster {
        &self.kernel.roster
    }

    /// How many threads a module may use, the calling one included. No result may depend on it.
    pub fn threads(&self) -> usize {
        self.kernel.threads
    }

    /// The game's chance.
    pub fn rolls(&self) -> &'a Rolls {
        &self.kernel.rolls
    }

    /// Another module's contract, such as `dyn Diplomacy`, if it has a provider.
    pub fn get<C: Contract + ?Sized>(&self) -> Option<&'a C> {
        let (slot, borrow) = providers::find::<C>(self.providers)?;
        let module = match slot.checked_sub(self.before.len()) {
            None => &self.before[slot],
            Some(past) => self.after.get(past.checked_sub(1)?)?,
        };
        Some(borrow(module.as_ref()))
    }

    /// A contract that the module has declared with [`requires`](crate::Declaration::requires).
    ///
    /// # Panics
    /// If it has no provider, which a declared requirement rules out.
    pub fn require<C: Contract + ?Sized>(&self) -> &'a C {
        self.get().unwrap_or_else(|| panic!("{} is used without being required", C::NAME))
    }

    /// An optional contract that this request cannot do without.
    ///
    /// # Errors
    /// `unavailable` if it has no provider.
    pub fn need<C: Contract + ?Sized>(&self) -> Result<&'a C, Refusal> {
        self.get().ok_or_else(|| {
            let message = format!("this needs a module that provides {}", C::NAME);
            Refusal::new(Code::UNAVAILABLE, message).with("contract", C::NAME)
        })
    }
}

/// A [`Context`] that can also publish. Delivery is first in, first out, once the module returns.
pub struct Effects<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) bus: &'a mut Bus,
}

impl Effects<'_> {
    /// Publishes an event that happens now.
    pub fn publish<E: Event>(&mut self, event: E) {
        self.publish_at(self.now, event);
    }

    /// Publishes an event from inside the span of a
    /// [`WorldAdvancing`](crate::events::WorldAdvancing).
    pub fn publish_at<E: Event>(&mut self, time: Millis, event: E) {
        self.bus.publish(event, time.max(self.context.now), self.context.now);
    }

    /// Sends an order or a notice to the modules that listen for it.
    pub fn send<S: Signal>(&mut self, signal: S) {
        self.bus.send(signal, self.context.now);
    }
}

impl<'a> Deref for Effects<'a> {
    type Target = Context<'a>;
    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}
