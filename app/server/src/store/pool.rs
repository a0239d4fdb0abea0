//! Connections to a database, lent in the order in which they are asked for.

use parking_lot::{Condvar, Mutex};

use super::sql::Connection;

struct State {
    idle: Vec<Box<dyn Connection>>,
    /// Loans that have been asked for, and loans that have ended.
    asked: u64,
    ended: u64,
}

/// Without the order, a thread that writes part after part could keep SQLite's one connection.
pub struct Pool {
    size: u64,
    state: Mutex<State>,
    loan_ended: Condvar,
}

pub struct Loan<'a> {
    pool: &'a Pool,
    /// `None` if the borrower has to connect. What is here at the end goes back to the pool.
    pub connection: Option<Box<dyn Connection>>,
}

impl Pool {
    pub fn new(size: u64) -> Self {
        let state = Mutex::new(State { idle: Vec::new(), asked: 0, ended: 0 });
        Self { size, state, loan_ended: Condvar::new() }
    }

    pub fn borrow(&self) -> Loan<'_> {
        let mut state = self.state.lock();
        let earlier = state.asked;
        state.asked += 1;
        self.loan_ended.wait_while(&mut state, |state| earlier >= state.ended + self.size);
        Loan { pool: self, connection: state.idle.pop() }
    }

    /// Waits for the loans that are under way, and closes every connection.
    pub fn close(&self) {
        let mut loans: Vec<_> = (0..self.size).map(|_| self.borrow()).collect();
        loans.iter_mut().for_each(|loan| loan.connection = None);
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut state = self.pool.state.lock();
        state.idle.extend(self.connection.take());
        state.ended += 1;
        self.pool.loan_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    #[test]
    fn a_thread_that_asks_again_at_once_comes_after_one_that_waits() {
        let (pool, order) = (Pool::new(1), Mutex::new(Vec::new()));
        let borrow = |name| {
            let _loan = pool.borrow();
            order.lock().push(name);
        };
        thread::scope(|scope| {
            let first = pool.borrow();
            scope.spawn(|| borrow("waiting"));
            while pool.state.lock().asked < 2 {
                thread::yield_now();
            }
            drop(first);
            borrow("again");
        });
        assert_eq!(*order.lock(), ["waiting", "again"]);
    }
}
