//! Everything that the modules of one game have declared. It is fixed once the game is built.
//!
//! A [`Game`] holds its wiring, and the handlers in it take that game. So unlike any other two files,
//! these two import each other.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    sync::Arc,
};

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{
    bot_seats::InstalledBots,
    lifecycle::Lifecycle,
    providers::{AsContractMut, Provided, Slot},
};
use crate::{
    Access, Actor, Area, Checker, Command, Context, Effects, Event, Floor, Game, Millis, Problem,
    Query, Refusal, Stage, ViewParts,
    contracts::Contract,
    json::{self, Describe, describe},
};

pub(crate) type Run = Box<dyn Fn(&mut dyn Any, &mut Effects<'_>) + Send + Sync>;
pub(crate) type Answer = Result<Box<RawValue>, Refusal>;
pub(crate) type View =
    Box<dyn Fn(&dyn Any, &Actor, Option<Area>, &Context<'_>) -> Answer + Send + Sync>;
pub(crate) type AddViewParts = Box<
    dyn Fn(&dyn Any, &Actor, Option<Area>, &Context<'_>, &mut ViewParts<'_>) -> Result<(), Refusal>
        + Send
        + Sync,
>;
type Read<T> = Box<dyn Fn(&dyn Any, &Context<'_>) -> T + Send + Sync>;
type Listen = Box<dyn Fn(&mut dyn Any, &dyn Any, &mut Effects<'_>) + Send + Sync>;
type Steps = Box<dyn Fn(&dyn Any, Millis) -> u64 + Send + Sync>;
type Do<C, R> = Box<dyn Fn(&mut Game, &Actor, C) -> Result<R, Refusal> + Send + Sync>;
type Get<Q, R> = Box<dyn Fn(&Game, &Actor, Q) -> Result<R, Refusal> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Declared {
    pub id: &'static str,
    pub lifecycle: Option<Box<dyn Lifecycle>>,
    pub requires: Vec<(TypeId, &'static str)>,
    pub uses: Vec<&'static str>,
    pub view: Option<(View, Describe)>,
    pub view_parts: Option<AddViewParts>,
}

pub(crate) struct EventKind {
    pub fields: Describe,
    pub is_notable: bool,
}

/// A call that the host must wire to a module, in a game that has a provider of `contract`.
pub(crate) struct ExpectedWire {
    pub slot: Slot,
    pub event: TypeId,
    pub contract: TypeId,
    pub warning: &'static str,
}

pub(crate) struct Timer {
    pub stage: Stage,
    pub slot: Slot,
    pub due: Read<Option<Millis>>,
    pub run: Run,
}

/// How a request that came as JSON is read and carried out.
#[derive(Clone, Copy)]
pub(crate) enum FromJson {
    Command(fn(&mut Game, &Actor, Value) -> Answer),
    Query(fn(&Game, &Actor, Value) -> Answer),
}

pub(crate) struct Handler {
    pub access: Access,
    /// A `Do` or a `Get`.
    typed: Box<dyn Any + Send + Sync>,
    pub from_json: FromJson,
    pub arguments: Describe,
    pub reply: Describe,
}

impl Handler {
    pub(crate) fn command<C: Command>(&self) -> Option<&Do<C, C::Reply>> {
        self.typed.downcast_ref()
    }

    pub(crate) fn query<Q: Query>(&self) -> Option<&Get<Q, Q::Reply>> {
        self.typed.downcast_ref()
    }
}

#[derive(Default)]
pub(crate) struct Wiring {
    pub modules: Vec<Declared>,
    /// Slots, with providers ahead of the modules that require them.
    pub start_order: Vec<Slot>,
    pub providers: Vec<Provided>,
    /// An `AsContractMut<C>` for each contract that the wiring may drive.
    pub driven: Vec<(Slot, Arc<dyn Any + Send + Sync>)>,
    /// Looked up by type and never walked: the order of `TypeId`s differs between builds.
    pub listeners: BTreeMap<TypeId, Vec<(Slot, Listen)>>,
    pub timers: Vec<Timer>,
    /// Sorted by stage and slot.
    pub turn_steps: Vec<(Stage, Slot, Run)>,
    pub questions: Vec<(Slot, Read<Option<Floor>>)>,
    pub steps: Vec<(Slot, Steps)>,
    pub requests: BTreeMap<&'static str, Handler>,
    pub events: BTreeMap<&'static str, EventKind>,
    pub expected_wires: Vec<ExpectedWire>,
    pub bots: InstalledBots,
    /// A request that was declared twice.
    pub doubled: Option<&'static str>,
}

impl Wiring {
    /// The provider of a contract that can be borrowed mutably.
    pub(crate) fn driver<C: Contract + ?Sized>(&self) -> Option<(Slot, Arc<AsContractMut<C>>)> {
        self.driven.iter().find_map(|(slot, borrow)| Some((*slot, borrow.clone().downcast().ok()?)))
    }

    /// The stateful modules, in start order.
    pub(crate) fn stateful(&self) -> impl Iterator<Item = (Slot, &'static str, &dyn Lifecycle)> {
        self.start_order.iter().filter_map(|&slot| {
            let module = &self.modules[slot];
            Some((slot, module.id, module.lifecycle.as_deref()?))
        })
    }

    /// The providers of the contracts that a module requires.
    pub(crate) fn required_by(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let required = &self.modules[slot].requires;
        let wanted = move |p: &&Provided| required.iter().any(|(id, _)| *id == p.contract);
        self.providers.iter().filter(wanted).map(|provided| provided.slot)
    }

    /// A warning for each wire that a module expects and has not got.
    pub(crate) fn missing_wires(&self) -> Vec<Problem> {
        let missing = self.expected_wires.iter().filter(|wire| {
            let mut listeners = self.listeners.get(&wire.event).into_iter().flatten();
            self.providers.iter().any(|provided| provided.contract == wire.contract)
                && listeners.all(|(slot, _)| *slot != wire.slot)
        });
        let warning = |wire: &ExpectedWire| Problem {
            place: Vec::new(),
            message: wire.warning.into(),
            is_warning: true,
        };
        missing.map(warning).collect()
    }

    pub(crate) fn event<E: Event + JsonSchema>(&mut self) {
        self.events.insert(E::KIND, EventKind { fields: describe::<E>, is_notable: E::NOTABLE });
    }

    pub(crate) fn command<C: Command>(
        &mut self,
        access: Access,
        run: impl Fn(&mut Game, &Actor, C) -> Result<C::Reply, Refusal> + Send + Sync + 'static,
    ) {
        let from_json = FromJson::Command(|game, actor, json| {
            answer(game.command(actor, arguments::<C>(json)?))
        });
        let typed = Box::new(Box::new(run) as Do<C, C::Reply>);
        let (arguments, reply) = (describe::<C>, describe::<C::Reply>);
        self.handle(C::NAME, Handler { access, typed, from_json, arguments, reply });
    }

    pub(crate) fn query<Q: Query>(
        &mut self,
        access: Access,
        run: impl Fn(&Game, &Actor, Q) -> Result<Q::Reply, Refusal> + Send + Sync + 'static,
    ) {
        let from_json =
            FromJson::Query(|game, actor, json| answer(game.query(actor, arguments::<Q>(json)?)));
        let typed = Box::new(Box::new(run) as Get<Q, Q::Reply>);
        let (arguments, reply) = (describe::<Q>, describe::<Q::Reply>);
        self.handle(Q::NAME, Handler { access, typed, from_json, arguments, reply });
    }

    fn handle(&mut self, name: &'static str, handler: Handler) {
        if self.requests.insert(name, handler).is_some() {
            self.doubled = Some(name);
        }
    }
}

fn arguments<T: DeserializeOwned>(json: Value) -> Result<T, Refusal> {
    let check = Checker::default();
    json::decode(json, &check).ok_or_else(|| check.problems().into())
}

pub(crate) fn answer<T: Serialize>(result: Result<T, Refusal>) -> Answer {
    result.map(|reply| json::raw(&reply))
}
