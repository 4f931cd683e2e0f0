//! # HiddenMirrors (TopCoder)
//!
//! A square grid hides a known number of diagonal mirrors. Pairs of letters on its border say where
//! some beams of light go in and come out. Count the placements of mirrors that agree with them.
//!
//! **Idea.** Start with no mirrors, and repair. The paths of light, or strands, pair up the ports
//! of the border, and a mirror where two strands cross makes them trade ends:
//!
//! ```text
//!     c            c            c
//! a --+-- b    a --/-- b    a --\-- b
//!     d            d            d
//!  a-b c-d      a-c b-d      a-d b-c
//! ```
//!
//! If a letter's strand ends wrongly, branch on its first new mirror. If none does, either some
//! beam gets a first new mirror, or the m mirrors left hide in the u other cells, in C(u, m) 2^m
//! ways. The last mirror is counted, not tried, and so are most choices of the last two.
//!
//! **Why it is right.** The branches differ in the first new mirror on a strand, so each placement
//! is in exactly one. Mirrors where a strand crosses only itself cannot move its ends, so those
//! cells are left out of it, and the search never closes a loop. Strands and letters link the ports
//! into chains and rings. Each beam must end as its own ring, and a mirror adds at most one.
//!
//! **Complexity.** O(size^(mirrors - 1)) branches for each way to share the mirrors among beams.

use std::{array, iter};

use cplib::input::{Number, Tokens, Word, refuse};
use itertools::{Itertools, iproduct};
use proconio::input;

/// An index into the border.
type Port = usize;
/// One bit for each port.
type Ports = u32;
/// One bit for each cell, `8 * row + column`.
type Cells = u64;
/// `4 * cell + heading` on the way into a cell, or `EXIT + port`. Headings: down, left, up, right.
type Light = usize;

const EXIT: Light = 256;
/// What each kind of mirror XORs into a heading.
const SLASH: Light = 1;
const BACKSLASH: Light = 3;

fn main() {
    let mut tokens = Tokens::stdin();
    input! {
        from &mut tokens,
        border: with Word("the border"),
        mirrors: with Number("the mirror count", 0..=7),
        size: with Number("the size", 2..=8),
    }
    tokens.finish();
    let twins = twins(&border, size).unwrap_or_else(|cause| refuse(cause));
    println!("{}", placements(twins, mirrors, size));
}

/// For each port with a letter, the other port with that letter.
fn twins(border: &str, size: usize) -> Result<[Option<Port>; 32], String> {
    let length = border.chars().count();
    if length != 4 * size {
        return Err(format!("the border has length {length}, not 4 x {size}"));
    }
    let mut twins = [None; 32];
    for letter in border.chars().filter(|&c| c != '.') {
        if !letter.is_ascii_uppercase() {
            return Err(format!("the border has {letter:?}, not '.' or A to Z"));
        }
        match border.chars().positions(|c| c == letter).collect_vec()[..] {
            [a, b] => (twins[a], twins[b]) = (Some(b), Some(a)),
            ref all => return Err(format!("the border has {} of {letter}, not 2", all.len())),
        }
    }
    Ok(twins)
}

fn placements(twins: [Option<Port>; 32], mirrors: usize, size: usize) -> u64 {
    let mut search = Search {
        twins,
        entrances: [0; 32],
        next: [[0; 4]; 64],
        cells: [0; 32],
        ends: [0; 32],
        letters: 0,
    };
    let (mut open, mut wrong) = (0, 0);
    for (side, along) in iproduct!(0..4, 0..size) {
        let (port, opposite) = (side * size + along, (side ^ 2) * size + size - 1 - along);
        // Each side is the top one, turned clockwise.
        let cell_at = |depth| {
            let (row, column) = (0..side).fold((depth, along), |(r, c), _| (c, size - 1 - r));
            8 * row + column
        };
        let (mut cells, mut outward) = (0, EXIT + port);
        for cell in (0..size).map(cell_at) {
            search.next[cell][side ^ 2] = outward;
            outward = 4 * cell + (side ^ 2);
            cells |= 1 << cell;
        }
        search.entrances[port] = 4 * cell_at(0) + side;
        search.letters |= Ports::from(twins[port].is_some()) << port;
        wrong |= search.connect(port, opposite, cells);
        open |= cells;
    }
    search.count(open, wrong, mirrors)
}

fn members(mut ports: Ports) -> impl Iterator<Item = Port> {
    iter::from_fn(move || {
        let port = (ports != 0).then_some(ports.trailing_zeros() as Port)?;
        ports &= ports - 1;
        Some(port)
    })
}

fn number(cells: Cells) -> u64 {
    cells.count_ones().into()
}

struct Search {
    twins: [Option<Port>; 32],
    letters: Ports,
    entrances: [Light; 32],
    /// Where light goes from each cell and heading, with the mirrors placed so far.
    next: [[Light; 4]; 64],
    /// The cells that each port's strand crosses exactly once, and its other end.
    cells: [Cells; 32],
    ends: [Port; 32],
}

impl Search {
    /// The ways to put `left` mirrors on `open` cells so that no port stays `wrong`.
    #[inline(always)]
    fn count(&mut self, mut open: Cells, wrong: Ports, left: usize) -> u64 {
        if wrong != 0 && left == 1 {
            // It fits, one way round, wherever the strands of all wrong ports cross.
            return number(members(wrong).fold(open, |fits, port| fits & self.cells[port]));
        } else if wrong != 0 {
            return self.repair(open, wrong, left);
        }
        let mut ways = 0;
        for port in members(self.letters) {
            if left > 1 {
                ways += self.branch(port, self.cells[port], open, wrong, left);
            }
            open &= !self.cells[port];
        }
        let hide = |ways, k| ways * 2 * number(open).saturating_sub(k) / (k + 1);
        ways + (0..left as u64).fold(1, hide)
    }

    fn repair(&mut self, open: Cells, wrong: Ports, left: usize) -> u64 {
        let Some(spare) = left.checked_sub(self.mirrors_needed(wrong)) else {
            return 0;
        };
        let choices = |&port: &Port| number(self.cells[port] & open);
        let port = members(wrong).min_by_key(choices).unwrap();
        let (own, others) = (self.cells[port], !(1 << port | 1 << self.ends[port]));
        let union = |ports| members(ports & others).fold(0, |all, port| all | self.cells[port]);
        if spare == 0 {
            // Only a mirror between two wrong strands adds a ring.
            self.branch(port, own & union(wrong), open, wrong, left)
        } else if left == 2 && wrong.count_ones() == 2 {
            // The beam's two strands share a mirror, or a strand with no letter bridges them.
            let (near, far) = (
                own & open & !union(self.letters),
                union(wrong) & open & !own,
            );
            let bridges = self
                .cells
                .iter()
                .map(|cells| number(cells & near) * number(cells & far));
            bridges.sum::<u64>() / 2 + self.branch(port, own & union(wrong), open, wrong, left)
        } else {
            self.branch(port, own, open, wrong, left)
        }
    }

    /// One for each wrong beam, less one for each ring that they form.
    fn mirrors_needed(&self, mut wrong: Ports) -> usize {
        let mut needed = wrong.count_ones() as usize / 2;
        while let Some(start) = members(wrong).next() {
            let mut port = start;
            while let Some(twin) = self.twins[port].filter(|_| wrong >> port & 1 == 1) {
                wrong &= !(1 << port | 1 << twin);
                port = self.ends[twin];
            }
            needed -= usize::from(port == start);
        }
        needed
    }

    /// As `count`, for the ways that use one of the `sites`, all on the strand from port `a`.
    fn branch(&mut self, a: Port, sites: Cells, mut open: Cells, wrong: Ports, left: usize) -> u64 {
        let (b, own) = (self.ends[a], self.cells[a]);
        let (mut light, mut behind, mut ways) = (self.entrances[a], 0, 0);
        while sites & open != 0 {
            let (cell, heading) = (light / 4, light % 4);
            if (sites & open) >> cell & 1 == 1 {
                open ^= 1 << cell;
                let straight = self.next[cell];
                let (c, half) = self.trace(straight[heading ^ SLASH]);
                let (d, other) = (self.ends[c], self.cells[c]);
                let elsewhere = wrong & !(1 << a | 1 << b | 1 << c | 1 << d);
                for (turn, c, d, half) in [(SLASH, c, d, half), (BACKSLASH, d, c, half ^ other)] {
                    self.next[cell] = array::from_fn(|heading| straight[heading ^ turn]);
                    let wrong = elsewhere
                        | self.connect(a, c, behind ^ half)
                        | self.connect(b, d, behind ^ half ^ own ^ other);
                    ways += self.count(open, wrong, left - 1);
                }
                self.next[cell] = straight;
                self.connect(a, b, own);
                self.connect(c, d, other);
            }
            behind ^= 1 << cell;
            light = self.next[cell][heading];
        }
        ways
    }

    fn trace(&self, mut light: Light) -> (Port, Cells) {
        let mut cells = 0;
        while light < EXIT {
            cells ^= 1 << (light / 4);
            light = self.next[light / 4][light % 4];
        }
        (light - EXIT, cells)
    }

    /// Records a strand, and returns those of its ends that are wrong.
    fn connect(&mut self, a: Port, b: Port, cells: Cells) -> Ports {
        (self.ends[a], self.ends[b], self.cells[a], self.cells[b]) = (b, a, cells, cells);
        let strays = Ports::from(self.twins[a] != Some(b));
        self.letters & (strays << a | strays << b)
    }
}
