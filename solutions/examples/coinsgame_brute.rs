//! Coinsgame by playing it: a search over every set of coins. For up to about 20 empty cells.

pub mod support;

use support::grid::{Cell, Grid, STEPS, Step};

/// One bit for each empty cell.
type Coins = usize;

fn main() {
    let board = Grid::from_words(&support::words());
    let cells = board.find('.');
    let sets: Coins = 1 << cells.len();

    let mut won_by_one_press = Vec::new();
    let mut reached_from = vec![Vec::new(); sets];
    for step in STEPS {
        let moves: Vec<_> = cells
            .iter()
            .map(|&cell| press(&board, &cells, cell, step))
            .collect();
        for coins in 1..sets {
            let (mut remaining, mut some_fell) = (0, false);
            for coin in (0..cells.len()).filter(|coin| coins >> coin & 1 == 1) {
                match moves[coin] {
                    Some(cell) => remaining |= 1 << cell,
                    None => some_fell = true,
                }
            }
            if some_fell && remaining != 0 {
                won_by_one_press.push(coins);
            }
            reached_from[remaining].push(coins);
        }
    }

    let mut is_good = vec![false; sets];
    let mut stack = won_by_one_press;
    while let Some(coins) = stack.pop() {
        if !std::mem::replace(&mut is_good[coins], true) {
            stack.extend(&reached_from[coins]);
        }
    }
    println!("{}", is_good.iter().filter(|&&good| good).count());
}

/// The index in `cells` of the place where a coin ends, unless it falls.
fn press(board: &Grid, cells: &[Cell], from: Cell, step: Step) -> Option<usize> {
    let next = board.neighbour(from, step)?;
    let end = if board[next] == '#' { from } else { next };
    cells.iter().position(|&cell| cell == end)
}
