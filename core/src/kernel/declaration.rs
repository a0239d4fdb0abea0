//! How a module tells the kernel what it does.

use std::{
    any::{Any, TypeId},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    providers::{AsContract, AsContractMut, Provided, downcast, downcast_mut},
    stateful::LifecycleOf,
    wiring::{ExpectedWire, Run, Timer, View, answer},
};
use crate::{
    Actor, Area, Caller, Command, Context, Declaration, Effects, Event, Floor, Millis, Module,
    Query, Refusal, Stage, Stateful, ViewParts, contracts::Contract, json::describe,
};

type Check<M, A, R, T> = fn(&M, &A, R, &Context<'_>) -> Result<T, Refusal>;
type AddParts<M> =
    fn(&M, &Actor, Option<Area>, &Context<'_>, &mut ViewParts<'_>) -> Result<(), Refusal>;

impl<M: Module> Declaration<'_, M> {
    /// It has rules, a scenario section and a save section.
    pub fn stateful(&mut self) -> &mut Self
    where
        M: Stateful,
    {
        self.wiring.modules[self.slot].lifecycle = Some(Box::new(LifecycleOf::<M>::new()));
        self
    }

    /// It provides a contract: `provides::<dyn WorldMap>(|module| module)`.
    pub fn provides<C: Contract + ?Sized>(&mut self, borrow: fn(&M) -> &C) -> &mut Self {
        let borrow: AsContract<C> = Box::new(move |module| borrow(downcast(module)));
        let (contract, slot) = (TypeId::of::<C>(), self.slot);
        self.wiring.providers.push(Provided {
            contract,
            name: C::NAME,
            slot,
            borrow: Box::new(borrow),
        });
        self
    }

    /// It lets the host's wiring call the `&mut` methods of a contract that it provides.
    pub fn driven_through<C: Contract + ?Sized>(
        &mut self,
        borrow: fn(&mut M) -> &mut C,
    ) -> &mut Self {
        let borrow: AsContractMut<C> = Box::new(move |module| borrow(downcast_mut(module)));
        self.wiring.driven.push((self.slot, Arc::new(borrow)));
        self
    }

    /// In a game with a provider of `C`, it needs the host to [`wire`](crate::GameBuilder::wire) `E`
    /// to it. A game that is built without that has `warning` among its
    /// [`warnings`](crate::Game::warnings).
    pub fn expects_wire<E: Any, C: Contract + ?Sized>(
        &mut self,
        warning: &'static str,
    ) -> &mut Self {
        let (slot, event, contract) = (self.slot, TypeId::of::<E>(), TypeId::of::<C>());
        self.wiring.expected_wires.push(ExpectedWire { slot, event, contract, warning });
        self
    }

    /// It cannot work without a provider of `C`, which is started before it.
    pub fn requires<C: Contract + ?Sized>(&mut self) -> &mut Self {
        self.wiring.modules[self.slot].requires.push((TypeId::of::<C>(), C::NAME));
        self
    }

    /// It reads `C` if that has a provider.
    pub fn uses<C: Contract + ?Sized>(&mut self) -> &mut Self {
        self.wiring.modules[self.slot].uses.push(C::NAME);
        self
    }

    /// It handles a command in two steps. `check` changes nothing, and returns a plan or a refusal;
    /// `apply` carries the plan out and cannot fail. The type of the caller, a [`Caller`], says who
    /// may send it.
    pub fn command<C: Command, A: Caller, Plan: 'static>(
        &mut self,
        check: Check<M, A, C, Plan>,
        apply: fn(&mut M, Plan, &mut Effects<'_>) -> C::Reply,
    ) -> &mut Self {
        let slot = self.slot;
        self.wiring.command::<C>(A::ACCESS, move |game, actor, command| {
            let plan =
                check(downcast(game.module_in(slot)), A::of(actor), command, &game.context())?;
            Ok(game.run(slot, |module, fx| apply(downcast_mut(module), plan, fx)))
        });
        self
    }

    /// It answers a query.
    pub fn query<Q: Query, A: Caller>(&mut self, answer: Check<M, A, Q, Q::Reply>) -> &mut Self {
        let slot = self.slot;
        self.wiring.query::<Q>(A::ACCESS, move |game, actor, query| {
            answer(downcast(game.module_in(slot)), A::of(actor), query, &game.context())
        });
        self
    }

    /// It has a part in `game.view`: all that it shows the caller, enough to reconnect.
    /// `game.changes` computes it for each request, and sends what differs.
    pub fn view<V: Serialize + JsonSchema + 'static>(
        &mut self,
        view: Check<M, Actor, Option<Area>, V>,
    ) -> &mut Self {
        let view: View = Box::new(move |module, actor, area, ctx| {
            answer(view(downcast(module), actor, area, ctx))
        });
        self.wiring.modules[self.slot].view = Some((view, describe::<V>));
        self
    }

    /// [`view`](Self::view) for a module whose view is large and mostly stays the same.
    /// `game.changes` calls `parts` instead, which must add the same members and give the same
    /// refusals.
    pub fn view_in_parts<V: Serialize + JsonSchema + 'static>(
        &mut self,
        view: Check<M, Actor, Option<Area>, V>,
        parts: AddParts<M>,
    ) -> &mut Self {
        self.wiring.modules[self.slot].view_parts =
            Some(Box::new(move |module, actor, area, ctx, out| {
                parts(downcast(module), actor, area, ctx, out)
            }));
        self.view(view)
    }

    /// It publishes `E`, which puts that event into the protocol's schema.
    pub fn publishes<E: Event + JsonSchema>(&mut self) -> &mut Self {
        self.wiring.event::<E>();
        self
    }

    /// It listens for an [`Event`] or a [`Signal`](crate::Signal). Listeners run in the order of
    /// their modules' ids, so a neighbour may not have heard it yet: to read a neighbour, react to
    /// the neighbour's follow-up.
    pub fn on<E: Any>(&mut self, listen: fn(&mut M, &E, &mut Effects<'_>)) -> &mut Self {
        self.wiring.listeners.entry(TypeId::of::<E>()).or_default().push((
            self.slot,
            Box::new(move |module, event, fx| listen(downcast_mut(module), downcast(event), fx)),
        ));
        self
    }

    /// It has a timer. `due` returns when it should next run, and `run` is called while that time is
    /// not in the future. Keep `due` cheap: it is asked at every step of the clock and every command.
    pub fn timer(
        &mut self,
        stage: Stage,
        due: fn(&M, &Context<'_>) -> Option<Millis>,
        run: fn(&mut M, &mut Effects<'_>),
    ) -> &mut Self {
        let due = Box::new(move |module: &dyn Any, ctx: &Context<'_>| due(downcast(module), ctx));
        self.wiring.timers.push(Timer { stage, slot: self.slot, due, run: erased(run) });
        self
    }

    /// It has something to do at each turn boundary.
    pub fn each_turn(&mut self, stage: Stage, run: fn(&mut M, &mut Effects<'_>)) -> &mut Self {
        self.wiring.turn_steps.push((stage, self.slot, erased(run)));
        self
    }

    /// It works periodically. `steps` bounds how often in an advance of the given length, so that
    /// the kernel can refuse one that would not end.
    pub fn periodic(&mut self, steps: fn(&M, Millis) -> u64) -> &mut Self {
        self.wiring
            .steps
            .push((self.slot, Box::new(move |module, span| steps(downcast(module), span))));
        self
    }

    /// It can interrupt play with a question. While `question` returns one, every other player command
    /// gets `answer_pending`, and the host's `game.end_turn` sends
    /// [`FloorForfeited`](crate::events::FloorForfeited).
    pub fn interrupts(&mut self, question: fn(&M, &Context<'_>) -> Option<Floor>) -> &mut Self {
        self.wiring
            .questions
            .push((self.slot, Box::new(move |module, ctx| question(downcast(module), ctx))));
        self
    }
}

fn erased<M: Module>(run: fn(&mut M, &mut Effects<'_>)) -> Run {
    Box::new(move |module, fx| run(downcast_mut(module), fx))
}
