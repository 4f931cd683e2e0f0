//! An input of ammunitiondumps, as a graph.

use std::iter::successors;

use super::grid::{Grid, STEPS};

/// Warehouses are numbered in reading order.
pub struct Warehouses {
    /// For each warehouse, those that its blast reaches.
    pub reached: Vec<Vec<usize>>,
    pub start: usize,
}

impl Warehouses {
    pub fn from_stdin() -> Self {
        let words = super::words();
        let grid = Grid::from_words(&words);
        let cells = grid.find('W');
        let number = |cell| cells.binary_search(&cell).ok();
        let blast = |from, step| {
            successors(Some(from), |&cell| grid.neighbour(cell, step))
                .skip(1)
                .find_map(number)
        };
        let from_end = |back: usize| {
            words[words.len() - back]
                .parse::<usize>()
                .expect("a number")
        };
        Self {
            reached: cells
                .iter()
                .map(|&from| STEPS.iter().filter_map(|&step| blast(from, step)).collect())
                .collect(),
            start: number((from_end(2) - 1, from_end(1) - 1)).expect("the start is a warehouse"),
        }
    }
}
