//! What one player can give another. Each contract says what there is to give, and its provider
//! obeys the orders beside it. Check first: an order that cannot be carried out is dropped.

use derive_new::new;

use super::Contract;
use crate::{Cell, Millis, PlayerId, Signal, SiteId};

/// Gold and luxuries. Its provider obeys [`TransferGold`], and reads the loans of
/// [`Treaties`](super::Treaties).
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait Wealth: Send {
    /// What is in a player's treasury.
    fn gold(&self, player: &PlayerId) -> u64;

    /// How many sources of a luxury a player has of its own, lent out or not.
    fn luxury_sources(&self, player: &PlayerId, luxury: &str) -> usize;
}

impl Contract for dyn Wealth {
    const NAME: &'static str = "Wealth";
}

/// The order to move gold from one treasury to another.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct TransferGold {
    /// Who pays.
    #[new(into)]
    pub from: PlayerId,
    /// Who is paid.
    #[new(into)]
    pub to: PlayerId,
    /// How much.
    pub amount: u64,
}

/// Sites that change hands without a battle. Its provider obeys [`HandOverSite`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait SiteTransfers: Send {
    /// Whether a site can pass to another player at `now`.
    fn can_hand_over(&self, site: &SiteId, now: Millis) -> bool;
}

impl Contract for dyn SiteTransfers {
    const NAME: &'static str = "SiteTransfers";
}

/// The order to give a site to a player, with all that is in it.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct HandOverSite {
    /// The site.
    #[new(into)]
    pub site: SiteId,
    /// Its new owner.
    #[new(into)]
    pub to: PlayerId,
}

/// Knowledge that players pass on. Its provider obeys [`ShareMap`] and [`ShareReport`].
#[cfg_attr(feature = "mocks", mockall::automock)]
pub trait KnowledgeSharing: Send {
    /// Whether a player has a report on the site or the army that it knows by this id.
    fn has_report(&self, player: &PlayerId, target: &str) -> bool;
}

impl Contract for dyn KnowledgeSharing {
    const NAME: &'static str = "KnowledgeSharing";
}

/// The order to copy a player's explored cells and remembered sites. [`MapShared`] follows.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct ShareMap {
    /// The giver.
    #[new(into)]
    pub from: PlayerId,
    /// The receiver.
    #[new(into)]
    pub to: PlayerId,
}

/// A player has explored cells from another's map, so it knows of them what the giver does. Any
/// [`TrackCells`](super::TrackCells) for them has ended.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct MapShared {
    /// The giver.
    #[new(into)]
    pub from: PlayerId,
    /// The receiver.
    #[new(into)]
    pub to: PlayerId,
    /// The cells that the receiver had not explored.
    pub cells: Vec<Cell>,
}

/// The order to copy a player's latest report on a target.
#[derive(Clone, Debug, PartialEq, Eq, new)]
#[non_exhaustive]
pub struct ShareReport {
    /// The giver.
    #[new(into)]
    pub from: PlayerId,
    /// The receiver.
    #[new(into)]
    pub to: PlayerId,
    /// The id by which the giver knows the site or the army.
    #[new(into)]
    pub target: String,
}

impl Signal for TransferGold {}
impl Signal for HandOverSite {}
impl Signal for ShareMap {}
impl Signal for MapShared {}
impl Signal for ShareReport {}
