//! The queue of events and signals that wait for delivery.

use std::{
    any::{Any, TypeId},
    collections::VecDeque,
};

use super::event::{Filing, Record};
use crate::{Event, Millis, limits};

pub(crate) struct Message {
    pub time: Millis,
    /// `None` if nothing listens for it.
    pub body: Option<Box<dyn Any + Send>>,
    pub filing: Option<Filing>,
    name: &'static str,
    depth: u32,
}

#[derive(Default)]
pub(crate) struct Bus {
    /// The types that something listens for, sorted.
    heard: Vec<TypeId>,
    queue: VecDeque<Message>,
    /// Messages dated after the present, in time order. All of one moment are delivered before any of
    /// the next, so that follow-ups fall where they would have in live play.
    future: VecDeque<Message>,
    /// The fields of the events that wait, as JSON.
    fields: Vec<u8>,
    /// The depth of the message being delivered.
    depth: u32,
    /// Messages that listeners have posted since the queue was last empty.
    follow_ups: u32,
}

impl Bus {
    pub(crate) fn new(heard: impl Iterator<Item = TypeId>) -> Self {
        let mut heard = Vec::from_iter(heard);
        heard.sort_unstable();
        Self { heard, ..Self::default() }
    }

    #[inline]
    pub(crate) fn publish<E: Event>(&mut self, event: E, time: Millis, now: Millis) {
        let filing = self.write(&event);
        self.post(event, Some(filing), time, now);
    }

    /// Its fields stay in the buffer until the bus is empty.
    #[inline]
    pub(crate) fn write<E: Event>(&mut self, event: &E) -> Filing {
        Filing::of(event, &mut self.fields)
    }

    pub(crate) fn send<T: Any + Send>(&mut self, signal: T, now: Millis) {
        self.post(signal, None, now, now);
    }

    /// The event of a message that is being delivered.
    #[inline]
    pub(crate) fn record(&self, filing: &Filing, time_ms: Millis) -> Record<'_> {
        let (kind, fields) = (filing.kind.name.as_bytes(), &self.fields[filing.fields.clone()]);
        Record { time_ms, kind, fields }
    }

    #[inline]
    fn post<T: Any + Send>(&mut self, body: T, filing: Option<Filing>, time: Millis, now: Millis) {
        let (name, depth) = (std::any::type_name::<T>(), self.depth + 1);
        let is_heard = self.heard.binary_search(&TypeId::of::<T>()).is_ok();
        let body = is_heard.then(|| Box::new(body) as Box<dyn Any + Send>);
        let message = Message { time, body, filing, name, depth };
        self.follow_ups += u32::from(self.depth > 0);
        if time <= now {
            self.queue.push_back(message);
        } else if self.future.back().is_none_or(|last| last.time <= time) {
            self.future.push_back(message);
        } else {
            let after = self.future.partition_point(|other| other.time <= time);
            self.future.insert(after, message);
        }
    }

    /// The next message to deliver, or the name of the one at which a cascade went past its bounds.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Message>, &'static str> {
        if self.queue.is_empty() {
            self.follow_ups = 0;
            let moment = self.future.front().map(|message| message.time);
            if moment == self.future.back().map(|message| message.time) {
                std::mem::swap(&mut self.queue, &mut self.future);
            }
            while let Some(message) = self.future.pop_front_if(|l| Some(l.time) == moment) {
                self.queue.push_back(message);
            }
        }
        let Some(message) = self.queue.pop_front() else {
            self.depth = 0;
            self.fields.clear();
            return Ok(None);
        };
        self.depth = message.depth;
        if self.depth > limits::CASCADE_DEPTH || self.follow_ups > limits::CASCADE_SIZE {
            *self = Self::new(self.heard.iter().copied());
            return Err(message.name);
        }
        Ok(Some(message))
    }
}
