//! What each task does to an open world. Its answer is held until the commit.

use std::{collections::BTreeMap, time::Instant};

use warfog_core::{Actor, Code, Refusal, requests::GetEvents};

use super::Live;
use crate::{
    refusals,
    store::Receipt,
    token::{Caller, Grant},
    wire::{Answer, IssueToken, SetClock, Token, Welcome, json},
    world::{
        Halt, Order, Task,
        queue::Job,
        runner::{delete, guarded},
    },
};

impl Live<'_> {
    pub(super) fn serve_job(
        &mut self,
        job: Job,
        known: &mut BTreeMap<String, Receipt>,
    ) -> Result<(), Halt> {
        let Job { caller, task, reply, .. } = job;
        let answer = match (task, self.catching_up_to) {
            _ if !self.world.admits(&caller) => Err(refusals::unauthorized()),
            (Task::Request(_) | Task::Follow { .. }, Some(due_ms)) => {
                let message = "the world is catching up after downtime; try again shortly";
                let refusal = Refusal::new(refusals::CATCHING_UP, message);
                Err(refusal.with("time_ms", self.game.now()).with("due_ms", due_ms))
            }
            (Task::Request(order), None) => match self.request(order, known) {
                Ok(answer) => answer,
                Err(cause) => {
                    let message = "the request made the game fail, and has been undone";
                    let _ = reply.send(Err(Refusal::new(refusals::INTERNAL, message)));
                    return Err(Halt::Fault(cause));
                }
            },
            (Task::Follow { reader, after, outbox }, None) => {
                self.welcome(&caller, &reader, after).inspect(|_| {
                    self.audience.add(caller, reader, after, outbox);
                })
            }
            (Task::Describe, _) => self.welcome(&caller, &caller.actor(), None),
            (Task::SetClock(change), _) => self.set_clock(&change),
            (Task::Issue(token), _) => self.issue(token),
            (Task::Revoke(id), _) => self.revoke(id),
            (Task::Delete, _) => {
                let halt = delete(self.world, self.ledger.fence);
                match halt {
                    Halt::Deleted => drop(reply.send(Ok("null".into()))),
                    _ => self.held.push((reply, Err(refusals::busy()))),
                }
                return Err(halt);
            }
        };
        self.held.push((reply, answer));
        Ok(())
    }

    /// The error is the cause of a fault, after which the game is not to be trusted.
    fn request(
        &mut self,
        order: Order,
        known: &mut BTreeMap<String, Receipt>,
    ) -> Result<Answer, String> {
        if let Some(once) = &order.once
            && let Some(receipt) = known.get(&once.request)
        {
            let message = "request_id: it has been used for another command";
            let reused = || Refusal::new(refusals::REQUEST_ID_REUSED, message);
            return Ok((receipt.digest == once.digest)
                .then(|| receipt.reply.clone())
                .ok_or_else(reused));
        }
        let (before, pacing, started) = (self.game.now(), self.pacing(), Instant::now());
        let reply = guarded(|| self.game.request(&order.text))?;
        let value = match reply.text() {
            Ok(value) => value.to_owned(),
            Err(refusal) if refusal.code == Code::HALTED => return Err(refusal.message.clone()),
            Err(refusal) => return Ok(Err(refusal.clone())),
        };
        if !self.ledger.note(&mut self.game, &value, started) {
            return Ok(Ok(value));
        }
        if let Some(once) = order.once {
            let receipt = Receipt { digest: once.digest, reply: value.clone() };
            known.insert(once.request.clone(), receipt.clone());
            self.ledger.pending.receipts.insert(once.request, receipt);
        }
        if order.is_load {
            let message = "the host has loaded a save, so start again from game.view";
            self.audience.dismiss_all(&Refusal::new(refusals::WORLD_REPLACED, message));
            self.revoke_strangers();
        }
        if self.game.now() != before || self.pacing() != pacing || order.is_load {
            self.clock.set(self.game.now().get());
            self.audience.announce_clock();
        }
        Ok(Ok(value))
    }

    /// A save can free the id of a player who joined after it, and somebody else may then take it.
    fn revoke_strangers(&mut self) {
        let (roster, pending) = (self.game.context().roster(), &mut self.ledger.pending);
        let passes = self.world.passes.read();
        let grants = passes.values().map(|pass| &pass.grant).chain(&pending.issued);
        let strangers = grants.filter(|grant| roster.get(&grant.player).is_none());
        pending.revoked.extend(strangers.map(|grant| grant.id.clone()));
    }

    /// Refuses a reader that is not on the roster, or cannot go on from `after`.
    fn welcome(&self, caller: &Caller, reader: &Actor, after: Option<u64>) -> Answer {
        let mut query = GetEvents::new().limit(0);
        query.after = after;
        self.game.query(reader, query)?;
        let last_seq = self.game.last_seq(reader);
        if let Some(after) = after.filter(|after| *after > last_seq) {
            let message = format!("after: {after} is beyond the newest event, {last_seq}");
            return Err(Refusal::new(refusals::WORLD_REPLACED, message));
        }
        Ok(json(&Welcome {
            world: self.world.name.clone(),
            actor: reader.to_string(),
            read_only: caller.grant().is_some_and(|grant| grant.read_only),
            pacing: self.pacing(),
            clock: self.shown_clock(),
            last_seq,
        }))
    }

    pub(super) fn set_clock(&mut self, change: &SetClock) -> Answer {
        self.clock.change(change, self.game.now().get())?;
        if self.clock.is_paused() {
            self.catching_up_to = None;
        }
        self.ledger.pending.clock_changed = true;
        self.audience.announce_clock();
        Ok(json(&self.shown_clock()))
    }

    fn issue(&mut self, IssueToken { player, read_only }: IssueToken) -> Answer {
        self.game.context().roster().find(&player)?;
        let (grant, secret) = Grant::issue(player.clone(), read_only)?;
        let token = Token { id: grant.id.clone(), player, read_only, token: Some(secret) };
        self.ledger.pending.issued.push(grant);
        Ok(json(&token))
    }

    fn revoke(&mut self, id: String) -> Answer {
        if !self.world.passes.read().values().any(|pass| pass.grant.id == id) {
            return Err(Refusal::not_found("token", id));
        }
        self.ledger.pending.revoked.push(id);
        Ok("null".into())
    }
}
