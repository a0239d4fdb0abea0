//! Decides whose work a world does next.
//!
//! Each account is charged for the time that its work takes, and pays that off at `--max-share` of
//! real time. Accounts take turns, one job at a time, and those that owe little go first.

use std::{
    collections::{BTreeMap, VecDeque},
    time::{Duration, Instant},
};

use super::job::Account;

/// An account that owes more work than this goes after those that owe less.
const LIGHT_DEBT: Duration = Duration::from_millis(10);
/// A player that owes more work than this is not served until it has paid off the excess.
const MAX_DEBT: Duration = Duration::from_secs(1);

/// How much of the world's time an account has used lately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Light,
    Heavy,
    OverLimit,
}

struct Line<J> {
    jobs: VecDeque<J>,
    /// When everything that it has been charged is paid off.
    paid_at: Instant,
}

pub struct Turns<J> {
    share_percent: u32,
    lines: BTreeMap<Account, Line<J>>,
    /// The accounts that have jobs.
    order: VecDeque<Account>,
    waiting: usize,
}

impl<J> Turns<J> {
    pub fn new(share_percent: u32) -> Self {
        Self { share_percent, lines: BTreeMap::new(), order: VecDeque::new(), waiting: 0 }
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    pub fn waiting_of(&self, account: &Account) -> usize {
        self.lines.get(account).map_or(0, |line| line.jobs.len())
    }

    pub fn jobs(&self) -> impl Iterator<Item = &J> {
        self.order.iter().flat_map(|account| &self.lines[account].jobs)
    }

    pub fn add(&mut self, account: Account, job: J, now: Instant) {
        let jobs = &mut self.line(&account, now).jobs;
        jobs.push_back(job);
        if jobs.len() == 1 {
            self.order.push_back(account);
        }
        self.waiting += 1;
    }

    pub fn charge(&mut self, account: &Account, work: Duration, now: Instant) {
        let time_to_pay = self.time_to_pay(work);
        let line = self.line(account, now);
        line.paid_at = line.paid_at.max(now - work) + time_to_pay;
    }

    pub fn usage(&self, account: &Account, now: Instant) -> Usage {
        let owed = self.lines.get(account).map(|line| line.paid_at.saturating_duration_since(now));
        match owed.unwrap_or_default() {
            owed if owed <= self.time_to_pay(LIGHT_DEBT) => Usage::Light,
            owed if owed <= self.time_to_pay(MAX_DEBT) || account.is_host => Usage::Heavy,
            _ => Usage::OverLimit,
        }
    }

    pub fn has_light_job(&self, now: Instant) -> bool {
        self.first(Usage::Light, now).is_some()
    }

    /// When [`next`](Self::next) will have a job, if no more are added.
    pub fn ready_at(&self, now: Instant) -> Option<Instant> {
        let mut earliest = None::<Instant>;
        for account in &self.order {
            if self.usage(account, now) != Usage::OverLimit {
                return Some(now);
            }
            let ready = self.lines[account].paid_at - self.time_to_pay(MAX_DEBT);
            earliest = Some(earliest.map_or(ready, |earliest| earliest.min(ready)));
        }
        earliest
    }

    /// A heavy account is never left out for good, since it becomes light as it waits.
    pub fn next(&mut self, now: Instant) -> Option<(J, Usage)> {
        let mut usages = [Usage::Light, Usage::Heavy].into_iter();
        let (place, usage) = usages.find_map(|usage| Some((self.first(usage, now)?, usage)))?;
        let account = self.order.remove(place)?;
        let jobs = &mut self.lines.get_mut(&account)?.jobs;
        let job = jobs.pop_front()?;
        if !jobs.is_empty() {
            self.order.push_back(account);
        }
        self.waiting -= 1;
        Some((job, usage))
    }

    /// Every job, whatever its account owes.
    pub fn take_all(&mut self) -> Vec<J> {
        self.order.clear();
        self.waiting = 0;
        self.lines.values_mut().flat_map(|line| line.jobs.drain(..)).collect()
    }

    pub fn forget_idle_accounts(&mut self, now: Instant) {
        self.lines.retain(|_, line| !line.jobs.is_empty() || line.paid_at > now);
    }

    fn first(&self, usage: Usage, now: Instant) -> Option<usize> {
        self.order.iter().position(|account| self.usage(account, now) == usage)
    }

    fn line(&mut self, account: &Account, now: Instant) -> &mut Line<J> {
        self.lines.entry(account.clone()).or_insert(Line { jobs: VecDeque::new(), paid_at: now })
    }

    fn time_to_pay(&self, work: Duration) -> Duration {
        work * 100 / self.share_percent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn player(id: &str) -> Account {
        Account { is_host: false, player: Some(id.into()) }
    }

    fn waiting(jobs: &[&'static str], now: Instant) -> Turns<&'static str> {
        let mut turns = Turns::new(20);
        jobs.iter().for_each(|job| turns.add(player(&job[..1]), *job, now));
        turns
    }

    fn served(turns: &mut Turns<&'static str>, now: Instant) -> Vec<&'static str> {
        std::iter::from_fn(|| turns.next(now)).map(|(job, _)| job).collect()
    }

    #[test]
    fn players_take_turns_and_each_keeps_its_own_order() {
        let now = Instant::now();
        let mut turns = waiting(&["a1", "a2", "a3", "b1", "c1", "b2"], now);
        assert_eq!(served(&mut turns, now), ["a1", "b1", "c1", "a2", "b2", "a3"]);
        assert_eq!((turns.waiting(), turns.ready_at(now)), (0, None));
    }

    #[test]
    fn heavy_players_go_last_until_they_have_paid() {
        let now = Instant::now();
        for (wait, order) in [(Duration::ZERO, ["c1", "a1", "b1"]), (SECOND, ["a1", "b1", "c1"])] {
            let mut turns = waiting(&["a1", "b1", "c1"], now);
            ["a", "b"].iter().for_each(|id| turns.charge(&player(id), SECOND / 10, now));
            assert_eq!(served(&mut turns, now + wait), order);
        }
    }

    #[test]
    fn a_player_over_its_limit_waits_even_in_an_idle_world_and_the_host_never_does() {
        let (now, host) = (Instant::now(), Account { is_host: true, player: Some("a".into()) });
        let mut turns = waiting(&["a1"], now);
        turns.add(host.clone(), "host", now);
        [player("a"), host].iter().for_each(|account| turns.charge(account, SECOND * 3, now));
        turns.forget_idle_accounts(now);
        assert_eq!(served(&mut turns, now), ["host"]);
        // Two seconds too many, paid at a fifth of real time.
        assert_eq!(turns.ready_at(now), Some(now + SECOND * 10));
        assert_eq!(served(&mut turns, now + SECOND * 9), [""; 0]);
        assert_eq!(served(&mut turns, now + SECOND * 10), ["a1"]);
    }
}
