//! One game: its modules, its state and its event loop.

mod bots;
mod changes;
mod clock;
mod dispatch;
mod handlers;
mod host;
mod protocol;
mod save;
mod schemas;
mod snapshot;
mod start;
mod turns;

use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::BTreeMap,
    fmt,
    num::NonZeroUsize,
    sync::Arc,
};

pub use bots::PlayerHandle;
pub(crate) use handlers::declare;
pub use protocol::Reply;
pub use save::ParsedSave;
pub use schemas::RequestInfo;
use serde_json::value::RawValue;
pub use snapshot::GameSnapshot;

use super::{
    bot_seats::BotSeats,
    bus::Bus,
    context::{AnyModule, KernelState},
    event::Filing,
    event_store::EventStore,
    providers::{Provided, Slot},
    wiring::Wiring,
};
use crate::{
    Actor, Code, Context, Effects, Filed, GameRules, Grid, Millis, Problem, Refusal, Rolls, Roster,
    Standing,
    events::{PlayerEliminated, PlayerRevived},
};

/// What a load replaces, apart from the modules.
struct State {
    kernel: KernelState,
    events: EventStore,
    bots: BotSeats,
    views: RefCell<changes::ViewCache>,
    /// The rules in force by module id, those of absent modules included.
    rules: BTreeMap<String, Box<RawValue>>,
    /// The save sections of absent modules, byte for byte.
    kept: BTreeMap<String, Box<RawValue>>,
    /// Why the game has stopped, if a module never came to an end.
    halted: Option<String>,
}

impl State {
    fn new(seed: &str, roster: Roster, rules: GameRules) -> Self {
        let events = EventStore::new(roster.seats().len());
        let (rolls, seed) = (Rolls::new(seed), seed.to_owned());
        let (grid, now) = (Grid::SQUARE, Millis::ZERO);
        let kernel = KernelState {
            rules,
            seed,
            rolls,
            roster,
            grid,
            now,
            turn: 1,
            active: None,
            threads: 1,
        };
        let (bots, views, rules, kept) = Default::default();
        Self { kernel, events, bots, views, rules, kept, halted: None }
    }
}

type EventSink = Box<dyn FnMut(&Filed<'_>) + Send>;
type ProgressSink = Box<dyn FnMut(Millis, Millis) + Send>;

/// A running game. It does no I/O, reads no clock, and starts no thread unless
/// [allowed to](Self::set_threads). It is `Send`.
///
/// ```
/// use warfog_core::{requests::*, *};
///
/// let mut game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
/// game.command("host", Advance::by(600_000))?;
/// assert_eq!(game.query("red", GetClock::new())?.turn, 3);
/// assert_eq!(game.command("red", Advance::by(1)).unwrap_err().code, Code::FORBIDDEN);
///
/// let loaded = Game::builder().load(game.save()?.as_str())?;
/// assert_eq!(loaded.hash(), game.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    wiring: Arc<Wiring>,
    modules: Vec<AnyModule>,
    state: State,
    bus: Bus,
    warnings: Vec<Problem>,
    recorded: Option<Vec<String>>,
    event_sink: Option<EventSink>,
    progress_sink: Option<ProgressSink>,
}

impl Game {
    pub(crate) fn new(wiring: Wiring, modules: Vec<AnyModule>) -> Self {
        let standings = [TypeId::of::<PlayerEliminated>(), TypeId::of::<PlayerRevived>()];
        let bus = Bus::new(wiring.listeners.keys().copied().chain(standings));
        Self {
            warnings: wiring.missing_wires(),
            wiring: Arc::new(wiring),
            modules,
            state: State::new("", Roster::default(), GameRules::default()),
            bus,
            recorded: None,
            event_sink: None,
            progress_sink: None,
        }
    }

    /// The present.
    pub fn now(&self) -> Millis {
        self.state.kernel.now
    }

    /// The ids of the game's modules, sorted.
    pub fn module_ids(&self) -> Vec<&'static str> {
        self.wiring.modules.iter().map(|module| module.id).collect()
    }

    /// What was allowed in the wiring and the scenario, and probably not meant.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The host's read access to the roster, the rolls and every contract. It hides nothing.
    pub fn context(&self) -> Context<'_> {
        let (kernel, providers) = (&self.state.kernel, &self.wiring.providers[..]);
        Context { kernel, providers, before: &self.modules, after: &[], now: kernel.now }
    }

    /// Streams every event out as it is filed, whatever the inboxes and the log have room for.
    ///
    /// ```
    /// # use warfog_core::{requests::*, *};
    /// # let mut game = Game::builder().start(&Scenario::new([Player::new("red")]))?;
    /// let (sender, received) = std::sync::mpsc::channel();
    /// game.stream_events(move |filed| _ = sender.send(filed.entry_for(&"red".into())));
    /// game.command("host", Player::new("blue"))?;
    ///
    /// let entry = received.recv()?.expect("everybody hears of a new player");
    /// assert_eq!(entry.decode(), Some(events::PlayerAdded::new("blue".into())));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stream_events(&mut self, sink: impl FnMut(&Filed<'_>) + Send + 'static) {
        self.event_sink = Some(Box::new(sink));
    }

    /// Reports the present and the target after each step of an advance.
    pub fn stream_progress(&mut self, sink: impl FnMut(Millis, Millis) + Send + 'static) {
        self.progress_sink = Some(Box::new(sink));
    }

    /// Lets modules use up to so many threads, the calling one included; 1 by default. Intelligence
    /// uses them to sample a large world. Results stay the same to the bit, and a save does not
    /// hold the number.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.state.kernel.threads = threads.get();
    }

    pub(crate) fn module_in(&self, slot: Slot) -> &dyn Any {
        self.modules[slot].as_ref()
    }

    /// Runs one module mutably, with read access to the rest. What it publishes waits on the bus.
    pub(crate) fn run<T>(
        &mut self,
        slot: Slot,
        run: impl FnOnce(&mut dyn Any, &mut Effects<'_>) -> T,
    ) -> T {
        let (kernel, providers) = (&self.state.kernel, &self.wiring.providers[..]);
        let (module, context) = split(&mut self.modules, slot, kernel, providers, kernel.now);
        run(module, &mut Effects { context, bus: &mut self.bus })
    }

    /// For what the kernel itself publishes.
    fn effects(&mut self) -> Effects<'_> {
        let (kernel, providers) = (&self.state.kernel, &self.wiring.providers[..]);
        let context =
            Context { kernel, providers, before: &self.modules, after: &[], now: kernel.now };
        Effects { context, bus: &mut self.bus }
    }

    /// Delivers everything on the bus, and whatever that causes.
    fn deliver_all(&mut self) {
        loop {
            match self.bus.next() {
                Ok(None) => return,
                Ok(Some(message)) => {
                    if let Some(filing) = &message.filing {
                        self.file(filing, message.time);
                    }
                    if let Some(body) = message.body.as_deref() {
                        self.note_standing(body);
                        self.deliver(body, message.time);
                    }
                }
                Err(name) => {
                    return self.halt(format!("a cascade of events has no end, at {name}"));
                }
            }
        }
    }

    fn deliver(&mut self, body: &dyn Any, time: Millis) {
        let (kernel, providers) = (&self.state.kernel, &self.wiring.providers[..]);
        for (slot, listen) in self.wiring.listeners.get(&body.type_id()).into_iter().flatten() {
            let (module, context) = split(&mut self.modules, *slot, kernel, providers, time);
            listen(module, body, &mut Effects { context, bus: &mut self.bus });
        }
    }

    #[inline]
    fn file(&mut self, filing: &Filing, time: Millis) {
        let State { kernel, events, .. } = &mut self.state;
        let record = self.bus.record(filing, time);
        events.file(filing, record, &kernel.roster, &kernel.rules);
        if let Some(sink) = &mut self.event_sink {
            sink(&Filed {
                filing,
                record,
                last_seq: &|reader: &Actor| events.inboxes().last_seq(reader, &kernel.roster),
            });
        }
    }

    /// The module that owns the sites decides who is eliminated. The roster is updated before any
    /// listener runs.
    fn note_standing(&mut self, body: &dyn Any) {
        let (player, standing) = if let Some(PlayerEliminated { player }) = body.downcast_ref() {
            (player, Standing::Eliminated)
        } else if let Some(PlayerRevived { player }) = body.downcast_ref() {
            (player, Standing::Playing)
        } else {
            return;
        };
        if let Ok(member) = self.state.kernel.roster.get_mut(player) {
            member.standing = standing;
        }
    }

    /// Finishes a command: its events, whatever it made due, and the turns of AI players and bots.
    fn finish_command(&mut self) -> Result<(), Refusal> {
        self.deliver_all();
        self.run_instant(false);
        self.play_automatic_turns();
        self.check_running()
    }

    fn halt(&mut self, cause: String) {
        self.state.halted.get_or_insert(cause);
    }

    fn check_running(&self) -> Result<(), Refusal> {
        self.state.halted.as_ref().map_or(Ok(()), |cause| {
            Err(Refusal::new(Code::HALTED, format!("the game has stopped: {cause}; load a save")))
        })
    }
}

/// One module mutably, and a context that reads all the others.
fn split<'a>(
    modules: &'a mut [AnyModule],
    slot: Slot,
    kernel: &'a KernelState,
    providers: &'a [Provided],
    now: Millis,
) -> (&'a mut dyn Any, Context<'a>) {
    let (before, rest) = modules.split_at_mut(slot);
    let (module, after) = rest.split_at_mut(1);
    (module[0].as_mut(), Context { kernel, providers, before, after, now })
}

/// Shows nothing secret.
impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("now", &self.now()).field("modules", &self.module_ids()).finish_non_exhaustive()
    }
}
