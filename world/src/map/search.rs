//! A* over the cells of a map.
//!
//! It keeps what it knows of a cell in an array and not in a hash table, which halves its time. It
//! takes the cells in the same order as `pathfinding::astar`, so it breaks ties the same way.

use std::{cmp::Ordering, collections::BinaryHeap};

use warfog_core::{Cell, limits};

/// The arrays are square pages of this side, each made when the search first enters it.
const SIDE: usize = 32;
const PAGES: usize = 2 * limits::HALF_MAP as usize / SIDE;

/// A cell that a path reaches.
#[derive(Clone, Copy)]
pub(super) struct Step<T> {
    pub cell: Cell,
    /// Whatever the caller keeps of how the path got there.
    pub how: T,
    pub cost: u64,
}

struct Node<T> {
    step: Step<T>,
    parent: u32,
}

struct Waiting {
    /// The least estimate comes first, and of those the one that has come farthest.
    order: u128,
    node: u32,
}

impl Ord for Waiting {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.order.cmp(&other.order)
    }
}

impl PartialOrd for Waiting {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Eq for Waiting {}

pub(super) struct Search<T, E> {
    /// The least cost from a cell to the goal.
    estimate: E,
    nodes: Vec<Node<T>>,
    /// For each page of any map: 0, or one more than its place in `cells`.
    pages: Vec<u16>,
    /// For each cell: 0, or one more than its place in `nodes`.
    cells: Vec<u32>,
    waiting: BinaryHeap<Waiting>,
    current: u32,
}

impl<T: Copy, E: Fn(Cell) -> u64> Search<T, E> {
    /// The cells of a cheapest path, with both ends, and its cost. `expand` calls
    /// [`reach`](Self::reach) with each step from a cell. It is `None` if there is no path, or if
    /// finding it would visit more than `max_visits` cells.
    pub(super) fn run(
        (from, how): (Cell, T),
        to: Cell,
        estimate: E,
        max_visits: usize,
        mut expand: impl FnMut(Step<T>, &mut Self),
    ) -> Option<(Vec<Cell>, u64)> {
        let (nodes, cells, waiting) = Default::default();
        let mut search =
            Self { estimate, nodes, pages: vec![0; PAGES * PAGES], cells, waiting, current: 0 };
        search.reach(Step { cell: from, how, cost: 0 });
        for _ in 0..=max_visits {
            let Waiting { order, node } = search.waiting.pop()?;
            let step = search.nodes[node as usize].step;
            if step.cell == to {
                return Some((search.path_to(node), order as u64));
            }
            // Otherwise a cheaper way to it has been found since.
            if order as u64 == step.cost {
                search.current = node;
                expand(step, &mut search);
            }
        }
        None
    }

    /// `step.cost` is that of the whole path.
    #[inline]
    pub(super) fn reach(&mut self, step: Step<T>) {
        let [x, y] = [step.cell.x, step.cell.y].map(|index| (index + limits::HALF_MAP) as usize);
        let page = &mut self.pages[y / SIDE * PAGES + x / SIDE];
        if *page == 0 {
            self.cells.resize(self.cells.len() + SIDE * SIDE, 0);
            *page = (self.cells.len() / (SIDE * SIDE)) as u16;
        }
        let known = &mut self.cells[(usize::from(*page - 1) * SIDE + y % SIDE) * SIDE + x % SIDE];
        let node = Node { step, parent: self.current };
        match known.checked_sub(1).map(|index| &mut self.nodes[index as usize]) {
            Some(old) if old.step.cost <= step.cost => return,
            Some(old) => *old = node,
            None => {
                self.nodes.push(node);
                *known = self.nodes.len() as u32;
            }
        }
        let estimate = step.cost + (self.estimate)(step.cell);
        let order = u128::from(!estimate) << 64 | u128::from(step.cost);
        self.waiting.push(Waiting { order, node: *known - 1 });
    }

    fn path_to(&self, node: u32) -> Vec<Cell> {
        let parent = |node: &u32| (*node > 0).then(|| self.nodes[*node as usize].parent);
        let nodes = std::iter::successors(Some(node), parent);
        let mut cells = Vec::from_iter(nodes.map(|node| self.nodes[node as usize].step.cell));
        cells.reverse();
        cells
    }
}
