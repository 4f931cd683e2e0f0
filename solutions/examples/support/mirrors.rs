//! The grid of hiddenmirrors, and how light moves in it, one cell at a time.

use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Square {
    Empty,
    Slash,
    Backslash,
}

/// A place, which may be on the border, and a heading.
#[derive(Clone, Copy)]
pub struct Light {
    row: i32,
    column: i32,
    down: i32,
    right: i32,
}

impl Light {
    /// At the given character of the border, heading into the grid.
    pub fn entering(index: usize, size: usize) -> Self {
        let (along, n) = ((index % size) as i32, size as i32);
        let (row, column, down, right) = match index / size {
            0 => (-1, along, 1, 0),
            1 => (along, n, 0, -1),
            2 => (n, n - 1 - along, -1, 0),
            _ => (n - 1 - along, -1, 0, 1),
        };
        Self {
            row,
            column,
            down,
            right,
        }
    }

    /// Moves one step. Gives the square reached, in reading order, or `None` on the border.
    pub fn advance(&mut self, size: usize) -> Option<usize> {
        self.row += self.down;
        self.column += self.right;
        let inside = 0..size as i32;
        (inside.contains(&self.row) && inside.contains(&self.column))
            .then(|| self.row as usize * size + self.column as usize)
    }

    pub fn meet(&mut self, square: Square) {
        (self.down, self.right) = match square {
            Square::Empty => (self.down, self.right),
            Square::Slash => (-self.right, -self.down),
            Square::Backslash => (self.right, self.down),
        };
    }

    /// Follows the light until it reaches the border.
    pub fn through(mut self, squares: &[Square], size: usize) -> Self {
        while let Some(square) = self.advance(size) {
            self.meet(squares[square]);
        }
        self
    }

    pub fn is_at(self, other: Self) -> bool {
        (self.row, self.column) == (other.row, other.column)
    }
}

pub struct Puzzle {
    /// Where each observed beam goes in and comes out.
    pub beams: Vec<(Light, Light)>,
    pub mirrors: usize,
    pub size: usize,
}

impl Puzzle {
    pub fn from_stdin() -> Self {
        let words = super::words();
        let [mirrors, size] = [1, 2].map(|word| words[word].parse().expect("a number"));
        let letters = words[0].chars().enumerate().filter(|&(_, c)| c != '.');
        let beams = letters
            .tuple_combinations()
            .filter(|((_, a), (_, b))| a == b)
            .map(|((a, _), (b, _))| (Light::entering(a, size), Light::entering(b, size)))
            .collect();
        Self {
            beams,
            mirrors,
            size,
        }
    }
}
