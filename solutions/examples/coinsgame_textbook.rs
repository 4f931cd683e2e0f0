//! Coinsgame by the usual method: search backwards for the pairs of cells that presses can tell
//! apart, and group the others. O(n²) time and memory for n empty cells.

pub mod support;

use itertools::iproduct;
use support::grid::{Grid, STEPS};
use support::{MODULUS, power};

fn main() {
    let board = Grid::from_words(&support::words());
    let cells = board.find('.');
    let fallen = cells.len();
    let states = fallen + 1;

    let sources = STEPS.map(|step| {
        let mut sources = vec![Vec::new(); states];
        for (from, &cell) in cells.iter().enumerate() {
            let next = board.neighbour(cell, step);
            let to = next.map_or(fallen, |next| cells.binary_search(&next).unwrap_or(from));
            sources[to].push(from);
        }
        sources
    });

    let mut differ = vec![false; states * states];
    let mut stack: Vec<_> = (0..fallen).map(|cell| (cell, fallen)).collect();
    while let Some((a, b)) = stack.pop() {
        for sources in &sources {
            for (&a, &b) in iproduct!(&sources[a], &sources[b]) {
                let (a, b) = (a.min(b), a.max(b));
                if !std::mem::replace(&mut differ[a * states + b], true) {
                    stack.push((a, b));
                }
            }
        }
    }

    // A bad set is counted at its first cell, with any of the later cells that are like it.
    let mut good = power(2, fallen as u64) + MODULUS - 1;
    for first in 0..fallen {
        let alike = (first + 1..fallen)
            .filter(|later| !differ[first * states + later])
            .count();
        good += MODULUS - power(2, alike as u64);
    }
    println!("{}", good % MODULUS);
}
