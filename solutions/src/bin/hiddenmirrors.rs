//! # HiddenMirrors (TopCoder)
//!
//! A square grid hides a known number of diagonal mirrors. Pairs of letters on its border say where
//! some beams of light go in and come out. Count the placements of mirrors that agree with them.
//!
//! **Idea.** Follow each observed beam, and branch on the first new mirror that it meets. The u
//! cells that no beam met take the m mirrors left in C(u, m) 2^m ways.
//!
//! **Why it is right.** The branches differ in the first mirror on one beam, so every placement is
//! in exactly one of them.
//!
//! **Complexity.** O(size^mirrors) branches for a beam.

use cplib::input::{Number, Tokens, Word, refuse};
use itertools::Itertools;
use proconio::input;

fn main() {
    let mut tokens = Tokens::stdin();
    input! {
        from &mut tokens,
        border: with Word("the border"),
        mirrors: with Number("the mirror count", 0..=7),
        size: with Number("the size", 2..=8),
    }
    tokens.finish();
    let beams = observed_beams(&border, size).unwrap_or_else(|cause| refuse(cause));
    println!("{}", placements(&beams, mirrors, size));
}

/// The two places on the border of each letter.
fn observed_beams(border: &str, size: usize) -> Result<Vec<[usize; 2]>, String> {
    if let Some(foreign) = border
        .chars()
        .find(|&c| c != '.' && !c.is_ascii_uppercase())
    {
        return Err(format!(
            "the border has {foreign:?}, which is not '.' or a capital letter"
        ));
    }
    let (length, expected) = (border.len(), 4 * size);
    if length != expected {
        return Err(format!(
            "the border has length {length}, but size {size} needs {expected}"
        ));
    }
    ('A'..='Z')
        .filter(|&letter| border.contains(letter))
        .map(|letter| {
            let ends = border.chars().positions(|c| c == letter).collect_vec();
            let count = ends.len();
            ends.try_into()
                .map_err(|_| format!("the border must have 2 of {letter}, not {count}"))
        })
        .collect()
}

fn placements(beams: &[[usize; 2]], mirrors: usize, size: usize) -> u64 {
    let n = size as i32;
    let port = |index: usize| {
        let k = (index % size) as i32;
        [
            (-1, k, 1, 0),
            (k, n, 0, -1),
            (n, n - 1 - k, -1, 0),
            (n - 1 - k, -1, 0, 1),
        ][index / size]
    };
    let beams = beams.iter().map(|ends| ends.map(port)).collect_vec();
    let mut search = Search {
        size: n,
        cells: [None; 64],
        undecided: (size * size) as u64,
    };
    search.next_beam(&beams, mirrors as u64)
}

type Photon = (i32, i32, i32, i32);

struct Search {
    size: i32,
    cells: [Option<i32>; 64],
    undecided: u64,
}

impl Search {
    fn next_beam(&mut self, beams: &[[Photon; 2]], left: u64) -> u64 {
        match beams.first() {
            Some(&[entry, _]) => self.follow(entry, beams, left),
            None => (0..left).fold(1, |ways, k| {
                ways * 2 * self.undecided.saturating_sub(k) / (k + 1)
            }),
        }
    }

    fn follow(
        &mut self,
        (row, column, down, right): Photon,
        beams: &[[Photon; 2]],
        left: u64,
    ) -> u64 {
        let (row, column) = (row + down, column + right);
        if row.min(column) < 0 || row.max(column) >= self.size {
            let exit = beams[0][1];
            return if (row, column) == (exit.0, exit.1) {
                self.next_beam(&beams[1..], left)
            } else {
                0
            };
        }
        let cell = (row * 8 + column) as usize;
        let turned = |slope| match slope {
            0 => (row, column, down, right),
            _ => (row, column, right * slope, down * slope),
        };
        if let Some(slope) = self.cells[cell] {
            return self.follow(turned(slope), beams, left);
        }
        self.undecided -= 1;
        let mut ways = 0;
        for slope in [0, 1, -1] {
            if let Some(left) = left.checked_sub(u64::from(slope != 0)) {
                self.cells[cell] = Some(slope);
                ways += self.follow(turned(slope), beams, left);
            }
        }
        self.cells[cell] = None;
        self.undecided += 1;
        ways
    }
}
