//! What each task does to an open world. Its answer is held until the commit.

use std::time::Instant;

use tokio::sync::oneshot;
use warfog_core::{Actor, Code, PlayerId, Refusal, Roster, requests::GetEvents};

use super::{
    interruption::{Interruption, catch_panic},
    job::{Account, Job, Task},
    open_game::OpenGame,
    receipts::Receipts,
    request::GameRequest,
    subscriber::Subscriber,
};
use crate::{
    refusals,
    store::Receipt,
    token::{Caller, TokenRecord},
    wire::{Answer, IssueToken, ReadPosition, Welcome, json},
};

fn fault(reply: oneshot::Sender<Answer>, cause: String) -> Interruption {
    let message = "the request made the game fail, and has been undone";
    let _ = reply.send(Err(Refusal::new(refusals::INTERNAL, message)));
    Interruption::Fault(cause)
}

impl OpenGame<'_> {
    pub(super) fn serve_job(&mut self, job: Job, known: &mut Receipts) -> Result<(), Interruption> {
        let Job { account, caller, task, reply } = job;
        let answer = match (task, self.catching_up_to) {
            _ if !self.world.accepts(&caller) => Err(refusals::unauthorized()),
            (
                Task::Request(_) | Task::Follow { .. } | Task::Watch { .. } | Task::Snapshot(_),
                Some(due_ms),
            ) => {
                let message = "the world is catching up after downtime; try again shortly";
                let refusal = Refusal::new(refusals::CATCHING_UP, message);
                Err(refusal.with("time_ms", self.game.now()).with("due_ms", due_ms))
            }
            (Task::Request(request), None) => match self.request(request, &account, known) {
                Ok(answer) => answer,
                Err(cause) => return Err(fault(reply, cause)),
            },
            (Task::Watch { socket, watched, .. }, None) => {
                match catch_panic(|| self.subscribers.watch(&self.game, socket, watched)) {
                    Ok(result) => result.map(|()| "null".into()),
                    Err(cause) => return Err(fault(reply, cause)),
                }
            }
            (Task::Follow { reader, after, history, outbox }, None) => {
                let resumable = self.clients.check_resume(&caller, &reader, after, history);
                let welcome = resumable.and_then(|()| self.welcome(&caller, &reader, after));
                welcome.inspect(|_| {
                    self.subscribers.add(Subscriber::new(caller, reader, after, outbox))
                })
            }
            (Task::Snapshot(receiver), None) => match catch_panic(|| self.game.snapshot()) {
                Ok(snapshot) => snapshot.map(|it| drop(receiver.send(it))).map(|()| "null".into()),
                Err(cause) => return Err(fault(reply, cause)),
            },
            (Task::MarkRead { reader, seq }, _) => self.mark_read(&reader, seq),
            (Task::Describe, _) => self.welcome(&caller, &caller.actor(), None),
            (Task::RulesSchema, _) => Ok(json(&self.game.scenario_schema()["properties"]["rules"])),
            (Task::SetClock(change), _) => self.set_clock(&change),
            (Task::Issue(token), _) => self.issue(token),
            (Task::Revoke(id), _) => self.revoke(id),
            (Task::Delete, _) => {
                let interruption = self.world.delete(self.writes.fence);
                match interruption {
                    Interruption::Deleted => drop(reply.send(Ok("null".into()))),
                    _ => self.held.push((reply, Err(refusals::busy()))),
                }
                return Err(interruption);
            }
        };
        self.held.push((reply, answer));
        Ok(())
    }

    /// The error is the cause of a fault, after which the game is not to be trusted.
    fn request(
        &mut self,
        request: GameRequest,
        account: &Account,
        known: &mut Receipts,
    ) -> Result<Answer, String> {
        if let Some(retry_key) = &request.retry_key
            && let Some(receipt) = known.get(&retry_key.request)
        {
            let message = "request_id: it has been used for another command";
            let reused = || Refusal::new(refusals::REQUEST_ID_REUSED, message);
            return Ok((receipt.digest == retry_key.digest)
                .then(|| receipt.reply.clone())
                .ok_or_else(reused));
        }
        let (before, pacing, started) = (self.game.now(), self.pacing(), Instant::now());
        let reply = catch_panic(|| self.game.request(&request.text))?;
        let value = match reply.text() {
            Ok(value) => value.to_owned(),
            Err(refusal) if refusal.code == Code::HALTED => return Err(refusal.message.clone()),
            Err(refusal) => return Ok(Err(refusal.clone())),
        };
        if !self.writes.add(&mut self.game, &value, started) {
            return Ok(Ok(value));
        }
        self.subscribers.show_command_of(account);
        if let Some(retry_key) = request.retry_key {
            let receipt = Receipt { digest: retry_key.digest, reply: value.clone() };
            known.insert(retry_key.request.clone(), receipt.clone());
            self.writes.batch.receipts.insert(retry_key.request, receipt);
        }
        if request.is_load {
            let message = "the host has loaded a save, so start again from game.view";
            self.subscribers.close_all(&Refusal::new(refusals::WORLD_REPLACED, message));
            self.revoke_tokens_if(|roster, player| roster.get(player).is_none());
            self.clients.start_new_history(&self.game);
        }
        if self.game.now() != before || self.pacing() != pacing || request.is_load {
            self.clock.set(self.game.now().get());
            self.subscribers.announce_clock();
        }
        Ok(Ok(value))
    }

    /// Revokes the tokens of players that are not in the game. Their ids may be free, and somebody
    /// else who takes one must not be seen through an old token.
    pub(super) fn revoke_tokens_if(&mut self, is_absent: fn(&Roster, &PlayerId) -> bool) {
        let (roster, batch) = (self.game.context().roster(), &mut self.writes.batch);
        let tokens = self.world.tokens.read();
        let records = tokens.values().map(|token| &token.record).chain(&batch.issued);
        let absent = records.filter(|record| is_absent(roster, &record.player));
        batch.revoked.extend(absent.map(|record| record.id.clone()));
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
            read_only: caller.record().is_some_and(|record| record.read_only),
            pacing: self.pacing(),
            clock: self.shown_clock(),
            last_seq,
            read_seq: self.clients.read_seq(reader),
            history: self.clients.history(),
        }))
    }

    fn mark_read(&mut self, reader: &Actor, seq: u64) -> Answer {
        reader.player().map(|player| self.game.context().roster().find(player)).transpose()?;
        let last_seq = self.game.last_seq(reader);
        if seq > last_seq {
            let message = format!("seq: {seq} is beyond the newest event, {last_seq}");
            return Err(Refusal::bad_request(message));
        }
        Ok(json(&ReadPosition { read_seq: self.clients.mark_read(reader, seq) }))
    }

    fn issue(&mut self, request: IssueToken) -> Answer {
        self.game.context().roster().find(&request.player)?;
        let (record, secret) = TokenRecord::issue(request)?;
        self.writes.batch.issued.push(record.clone());
        Ok(json(&record.shown(Some(secret))))
    }

    fn revoke(&mut self, id: String) -> Answer {
        if !self.world.tokens.read().values().any(|token| token.record.id == id) {
            return Err(Refusal::not_found("token", id));
        }
        self.writes.batch.revoked.push(id);
        Ok("null".into())
    }
}
