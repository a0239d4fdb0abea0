//! A stream of chance for bots and generated worlds. The games themselves use keyed rolls.

use std::{cell::Cell, ops::RangeInclusive};

use warfog::Rolls;

pub struct Dice {
    rolls: Rolls,
    thrown: Cell<u64>,
}

impl Dice {
    pub fn new(seed: &str) -> Self {
        Self { rolls: Rolls::new(seed), thrown: Cell::new(0) }
    }

    pub fn below(&self, bound: usize) -> usize {
        self.rolls.roll("").number(self.thrown.replace(self.thrown.get() + 1)).below(bound as u64)
            as usize
    }

    pub fn within(&self, range: RangeInclusive<i64>) -> i64 {
        range.start() + self.below((range.end() - range.start() + 1).max(1) as usize) as i64
    }

    pub fn chance(&self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    pub fn one_of<T: Clone, const N: usize>(&self, choices: [T; N]) -> T {
        choices[self.below(N)].clone()
    }
}
