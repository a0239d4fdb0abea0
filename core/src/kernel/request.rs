//! Commands and queries.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Actor, Code, PlayerId, Refusal};

/// A request that changes the game. Its fields are its arguments; derive with
/// `#[serde(deny_unknown_fields)]`. Rust callers can set any value, so the handler checks ranges.
pub trait Command: Serialize + DeserializeOwned + JsonSchema + 'static {
    /// Its name on the wire, `<module>.<verb>`.
    const NAME: &'static str;
    /// What it answers.
    type Reply: Serialize + JsonSchema + 'static;
}

/// A request that changes nothing.
pub trait Query: Serialize + DeserializeOwned + JsonSchema + 'static {
    /// Its name on the wire, `<module>.<noun>`.
    const NAME: &'static str;
    /// What it answers.
    type Reply: Serialize + JsonSchema + 'static;
}

/// Implements [`Command`](crate::Command) and [`Query`](crate::Query), a line for each request.
///
/// ```
/// # #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
/// # struct GetWind {}
/// warfog_core::requests! {
///     Query "weather.wind": GetWind => u32;
/// }
/// ```
#[macro_export]
macro_rules! requests {
    ($($sort:ident $name:literal: $request:ty => $reply:ty;)*) => {
        $(impl $crate::$sort for $request {
            const NAME: &'static str = $name;
            type Reply = $reply;
        })*
    };
}

/// Who may send a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Access {
    /// Only the host.
    Host,
    /// Only a player, since it acts for the caller or asks about it.
    Player,
    /// Either.
    Anyone,
}

impl Access {
    pub(crate) fn admit(self, actor: &Actor, name: &str) -> Result<(), Refusal> {
        match (self, actor) {
            (Self::Host, Actor::Player(_)) => {
                Err(Refusal::new(Code::FORBIDDEN, format!("only the host may send {name}")))
            }
            (Self::Player, Actor::Host) => {
                Err(Refusal::bad_request(format!("{name} needs a player in \"as\"")))
            }
            _ => Ok(()),
        }
    }
}

/// The caller of a host-only handler.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Host;

/// The type of a handler's caller argument, which decides who may send the request: [`Host`],
/// [`PlayerId`], or [`Actor`] for either.
pub trait Caller: sealed::Caller {}

impl<T: sealed::Caller> Caller for T {}

pub(crate) mod sealed {
    use super::{Access, Actor, Host, PlayerId};

    pub trait Caller: 'static {
        const ACCESS: Access;
        /// Called once `ACCESS` has admitted the actor.
        fn of(actor: &Actor) -> &Self;
    }

    impl Caller for Host {
        const ACCESS: Access = Access::Host;
        fn of(_: &Actor) -> &Self {
            &Host
        }
    }

    impl Caller for PlayerId {
        const ACCESS: Access = Access::Player;
        fn of(actor: &Actor) -> &Self {
            actor.player().expect("the host is turned away before a player's handler runs")
        }
    }

    impl Caller for Actor {
        const ACCESS: Access = Access::Anyone;
        fn of(actor: &Actor) -> &Self {
            actor
        }
    }
}

/// A question that stops play until one player has answered it with one command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    pub(crate) player: PlayerId,
    pub(crate) answer: &'static str,
    pub(crate) other_answer: Option<&'static str>,
}

impl Floor {
    /// `player` must answer with a `C`.
    pub fn new<C: Command>(player: PlayerId) -> Self {
        Self { player, answer: C::NAME, other_answer: None }
    }

    /// It may answer with a `C` instead.
    #[must_use]
    pub fn or<C: Command>(self) -> Self {
        Self { other_answer: Some(C::NAME), ..self }
    }
}
