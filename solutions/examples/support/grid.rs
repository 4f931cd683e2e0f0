//! A rectangle of characters.

use std::fmt;
use std::ops::{Index, IndexMut};

use fastrand::Rng;
use itertools::iproduct;

/// A row and a column.
pub type Cell = (usize, usize);
/// A change of row and of column.
pub type Step = (isize, isize);

pub const STEPS: [Step; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

pub struct Grid(Vec<Vec<char>>);

impl Grid {
    pub fn from_fn(height: usize, width: usize, mut paint: impl FnMut(Cell) -> char) -> Self {
        let row = |row| (0..width).map(|column| paint((row, column))).collect();
        Self((0..height).map(row).collect())
    }

    /// Takes as rows the words that are not numbers.
    pub fn from_words(words: &[String]) -> Self {
        let rows = words.iter().filter(|word| word.parse::<usize>().is_err());
        Self(rows.map(|row| row.chars().collect()).collect())
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    /// The cells that hold `wanted`, in reading order.
    pub fn find(&self, wanted: char) -> Vec<Cell> {
        let cells = iproduct!(0..self.height(), 0..self.width());
        cells.filter(|&cell| self[cell] == wanted).collect()
    }

    /// The cell one step away, unless that is off the grid.
    pub fn neighbour(&self, (row, column): Cell, (down, right): Step) -> Option<Cell> {
        let (row, column) = (
            row.checked_add_signed(down)?,
            column.checked_add_signed(right)?,
        );
        (row < self.height() && column < self.width()).then_some((row, column))
    }

    /// Paints over random cells that hold `kind`, until at most `limit` are left.
    pub fn thin_out(&mut self, kind: char, limit: usize, paint: char, rng: &mut Rng) {
        let mut cells = self.find(kind);
        rng.shuffle(&mut cells);
        for cell in cells.into_iter().skip(limit) {
            self[cell] = paint;
        }
    }
}

impl Index<Cell> for Grid {
    type Output = char;

    fn index(&self, (row, column): Cell) -> &char {
        &self.0[row][column]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, (row, column): Cell) -> &mut char {
        &mut self.0[row][column]
    }
}

/// The height and the width, then the rows.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.height(), self.width())?;
        self.0
            .iter()
            .try_for_each(|row| write!(f, "\n{}", String::from_iter(row)))
    }
}
