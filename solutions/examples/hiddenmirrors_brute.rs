//! Hiddenmirrors by trying every placement of the mirrors. For up to some millions of placements.

pub mod support;

use support::mirrors::{Puzzle, Square};

fn main() {
    let puzzle = Puzzle::from_stdin();
    let mut squares = vec![Square::Empty; puzzle.size * puzzle.size];
    println!("{}", placements(&puzzle, &mut squares, 0, puzzle.mirrors));
}

/// The ways to put `left` more mirrors on the squares from `first` on.
fn placements(puzzle: &Puzzle, squares: &mut [Square], first: usize, left: usize) -> u64 {
    if left == 0 {
        let mut beams = puzzle.beams.iter();
        return beams
            .all(|&(entry, exit)| entry.through(squares, puzzle.size).is_at(exit))
            .into();
    }
    let mut count = 0;
    for square in first..squares.len() {
        for mirror in [Square::Slash, Square::Backslash] {
            squares[square] = mirror;
            count += placements(puzzle, squares, square + 1, left - 1);
        }
        squares[square] = Square::Empty;
    }
    count
}
