//! Hiddenmirrors by the usual method: follow each beam cell by cell, and try all three contents
//! of every cell that it is the first to meet.

pub mod support;

use support::mirrors::{Light, Puzzle, Square};

fn main() {
    let Puzzle {
        beams,
        mirrors,
        size,
    } = Puzzle::from_stdin();
    let mut search = Search {
        size,
        squares: vec![None; size * size],
        undecided: (size * size) as u64,
    };
    println!("{}", search.start(&beams, mirrors as u64));
}

struct Search {
    size: usize,
    squares: Vec<Option<Square>>,
    undecided: u64,
}

impl Search {
    fn start(&mut self, beams: &[(Light, Light)], left: u64) -> u64 {
        match beams.first() {
            Some(&(entry, _)) => self.follow(entry, beams, left),
            // C(undecided, left) * 2^left
            None => (0..left).fold(1, |ways, placed| {
                ways * 2 * self.undecided.saturating_sub(placed) / (placed + 1)
            }),
        }
    }

    /// Goes on with the first of `beams`, which has come as far as `light`.
    fn follow(&mut self, mut light: Light, beams: &[(Light, Light)], left: u64) -> u64 {
        while let Some(square) = light.advance(self.size) {
            match self.squares[square] {
                Some(content) => light.meet(content),
                None => return self.decide(square, light, beams, left),
            }
        }
        match light.is_at(beams[0].1) {
            true => self.start(&beams[1..], left),
            false => 0,
        }
    }

    fn decide(&mut self, square: usize, light: Light, beams: &[(Light, Light)], left: u64) -> u64 {
        self.undecided -= 1;
        let mut count = 0;
        for (content, cost) in [
            (Square::Empty, 0),
            (Square::Slash, 1),
            (Square::Backslash, 1),
        ] {
            if cost <= left {
                let mut onward = light;
                onward.meet(content);
                self.squares[square] = Some(content);
                count += self.follow(onward, beams, left - cost);
            }
        }
        self.squares[square] = None;
        self.undecided += 1;
        count
    }
}
