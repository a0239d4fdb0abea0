//! Putting modules together into a game.

use std::{
    any::{Any, TypeId},
    marker::PhantomData,
    sync::Arc,
};

use crate::{
    Bot, BuildError, Declaration, Effects, Game, GameRules, Module, ParsedSave, Rules, Scenario,
    contracts::Contract,
    kernel::{
        bot_seats::InstalledBots,
        context::AnyModule,
        game,
        providers::{self, Slot, downcast},
        wiring::{Declared, Wiring},
    },
};

struct Added {
    id: &'static str,
    module: AnyModule,
    declare: fn(&mut Wiring, Slot),
}

type Wire = Box<dyn FnOnce(&mut Wiring) + Send>;

/// The modules and the wiring of a game that has not started. The `warfog` crate's `GameModules`
/// fills one in with the standard modules.
#[derive(Default)]
#[must_use]
pub struct GameBuilder {
    added: Vec<Added>,
    wires: Vec<Wire>,
    bots: InstalledBots,
}

impl Game {
    /// A builder without modules.
    pub fn builder() -> GameBuilder {
        GameBuilder::default()
    }
}

impl GameBuilder {
    /// Adds a module by value.
    pub fn module<M: Module>(mut self, module: M) -> Self {
        let declare = |wiring: &mut Wiring, slot| {
            M::declare(&mut Declaration { wiring, slot, module: PhantomData });
        };
        self.added.push(Added { id: M::ID, module: Box::new(module), declare });
        self
    }

    /// Adds a provider of one contract that is not a module, such as a host's map or a mock:
    /// `provider::<dyn WorldMap>(Box::new(map))`.
    pub fn provider<C: Contract + ?Sized>(self, provider: Box<C>) -> Self {
        self.module(ProviderModule(provider))
    }

    /// Adds a bot that a seat can name, in place of any other of that name.
    pub fn bot(mut self, name: impl Into<String>, bot: impl Bot) -> Self {
        self.bots.insert(name.into(), Arc::new(bot));
        self
    }

    /// Makes each `E` call into the provider of `C`. Without a provider it does nothing.
    pub fn wire<E: Any, C: Contract + ?Sized>(
        mut self,
        call: fn(&mut C, &E, &mut Effects<'_>),
    ) -> Self {
        self.wires.push(Box::new(move |wiring| {
            if let Some((slot, borrow)) = wiring.driver::<C>() {
                wiring.listeners.entry(TypeId::of::<E>()).or_default().push((
                    slot,
                    Box::new(move |module, event, fx| call(borrow(module), downcast(event), fx)),
                ));
            }
        }));
        self
    }

    /// The ids of the modules added so far.
    pub fn module_ids(&self) -> Vec<&'static str> {
        self.added.iter().map(|added| added.id).collect()
    }

    /// Whether a module added so far provides `C`.
    pub fn provides<C: Contract + ?Sized>(&self) -> bool {
        let mut wiring = Wiring::default();
        for (slot, added) in self.added.iter().enumerate() {
            wiring.modules.push(Declared::default());
            (added.declare)(&mut wiring, slot);
        }
        providers::find::<C>(&wiring.providers).is_some()
    }

    /// Starts a new game with every module that was added. The scenario's script is not played.
    ///
    /// # Errors
    /// If the modules do not fit together, or the scenario has faults.
    pub fn start(self, scenario: &Scenario) -> Result<Game, BuildError> {
        let mut game = self.assemble()?;
        game.start(scenario)?;
        Ok(game)
    }

    /// Resumes a saved game with every module that was added.
    ///
    /// # Errors
    /// If the modules do not fit together, or the save is refused.
    pub fn load(self, save: &str) -> Result<Game, BuildError> {
        let mut game = self.assemble()?;
        game.load(save)?;
        Ok(game)
    }

    /// [`load`](Self::load) for a save that has been read from a stream.
    ///
    /// # Errors
    /// If the modules do not fit together, or the save is refused.
    pub fn load_parsed(self, save: ParsedSave) -> Result<Game, BuildError> {
        let mut game = self.assemble()?;
        game.load_parsed(save)?;
        Ok(game)
    }

    fn assemble(mut self) -> Result<Game, BuildError> {
        self.added.sort_by_key(|added| added.id);
        let mut wiring = Wiring { bots: self.bots, ..Wiring::default() };
        game::declare(&mut wiring);
        for (slot, &Added { id, declare, .. }) in self.added.iter().enumerate() {
            if id == GameRules::MODULE || wiring.modules.iter().any(|module| module.id == id) {
                return Err(BuildError::Modules(format!("two modules have the id {id:?}")));
            }
            wiring.modules.push(Declared { id, ..Declared::default() });
            declare(&mut wiring, slot);
        }
        self.wires.into_iter().for_each(|wire| wire(&mut wiring));
        wiring.turn_steps.sort_by_key(|(stage, slot, _)| (*stage, *slot));
        check_contracts(&wiring)?;
        if let Some(name) = wiring.doubled {
            return Err(BuildError::Modules(format!("the request {name} is declared twice")));
        }
        wiring.start_order = start_order(&wiring)?;
        Ok(Game::new(wiring, self.added.into_iter().map(|added| added.module).collect()))
    }
}

fn check_contracts(wiring: &Wiring) -> Result<(), BuildError> {
    let id = |slot: Slot| wiring.modules[slot].id;
    for (index, second) in wiring.providers.iter().enumerate() {
        if let Some(first) =
            wiring.providers[..index].iter().find(|p| p.contract == second.contract)
        {
            let (contract, first, second) = (second.name, id(first.slot), id(second.slot));
            return Err(BuildError::DoubledProvider { contract, first, second });
        }
    }
    for module in &wiring.modules {
        for &(wanted, contract) in &module.requires {
            if !wiring.providers.iter().any(|provided| provided.contract == wanted) {
                let installed = wiring.modules.iter().map(|module| module.id).collect();
                return Err(BuildError::MissingProvider { module: module.id, contract, installed });
            }
        }
    }
    Ok(())
}

fn start_order(wiring: &Wiring) -> Result<Vec<Slot>, BuildError> {
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(0..wiring.modules.len()));
    while !waiting.is_empty() {
        let ready = |&slot: &Slot| wiring.required_by(slot).all(|other| order.contains(&other));
        let Some(next) = waiting.iter().position(ready) else {
            let ids: Vec<_> = waiting.iter().map(|&slot| wiring.modules[slot].id).collect();
            return Err(BuildError::Modules(format!(
                "the modules {ids:?} require each other; one must only use the other's contract"
            )));
        };
        order.push(waiting.remove(next));
    }
    Ok(order)
}

struct ProviderModule<C: ?Sized>(Box<C>);

impl<C: Contract + ?Sized> Module for ProviderModule<C> {
    const ID: &'static str = C::NAME;

    fn declare(module: &mut Declaration<'_, Self>) {
        module.provides::<C>(|it| &it.0).driven_through::<C>(|it| &mut it.0);
    }
}
