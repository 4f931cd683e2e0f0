//! # HiddenMirrors (TopCoder)
//!
//! A square grid hides a known number of diagonal mirrors. Pairs of letters on its border say where
//! some beams of light go in and come out. Count the placements of mirrors that agree with them.
//!
//! **Idea.** Start with no mirrors, and repair. At any moment the paths of light, or strands, pair
//! up the ports of the border. A mirror where two strands cross makes them trade ends:
//!
//! ```text
//!     c            c            c
//! a --+-- b    a --/-- b    a --\-- b
//!     d            d            d
//!  a-b c-d      a-c b-d      a-d b-c
//! ```
//!
//! If the strand from a letter ends at the wrong port, a mirror is missing on it: take the strand
//! with the fewest choices and branch on its first new mirror. If none is wrong, either an observed
//! strand gets a first new mirror, or the m mirrors left hide in the u other cells, in C(u, m) 2^m
//! ways. The last mirror is never tried, only counted: it fits where all wrong strands cross.
//!
//! **Why it is right.** The branches differ in the first new mirror on one strand, so each
//! placement is in exactly one. Mirrors where a strand crosses only itself cannot move its ends, so
//! a strand is just the XOR of its cells, and the search never makes a closed loop. Strands and
//! letters link the ports into chains and rings. In the end each beam is a ring of its own, and a
//! mirror adds at most one ring, which bounds the mirrors still needed.
//!
//! **Complexity.** For m mirrors and size s, O(s^(m-1)) branches for each way to share the mirrors
//! among the beams, and O(s²) memory.

use std::iter::from_fn;

use cplib::input::{Number, Tokens, Word, refuse};
use itertools::{Itertools, iproduct};
use proconio::input;

/// An index into the border.
type Port = usize;
/// A set of ports, one bit each.
type Ports = u32;
/// A set of cells, with bit `8 * row + column` for each.
type Cells = u64;
/// Down, left, up or right: the way that light enters from the top, right, bottom or left side.
type Heading = usize;

const STEPS: [isize; 4] = [8, -1, -8, 1];
/// What `/` and `\` XOR into a heading.
const TURNS: [Heading; 2] = [1, 3];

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
fn observed_beams(border: &str, size: usize) -> Result<Vec<[Port; 2]>, String> {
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

fn placements(beams: &[[Port; 2]], mirrors: usize, size: usize) -> u64 {
    let mut search = Search {
        board: Board::new(size),
        strands: Default::default(),
        twins: [None; 32],
        entries: 0,
    };
    for &[entry, exit] in beams {
        (search.twins[entry], search.twins[exit]) = (Some(exit), Some(entry));
        search.entries |= 1 << entry;
    }
    let (mut open, mut wrong) = (0, 0);
    for port in 0..4 * size {
        let (cell, heading) = search.board.entrances[port];
        let beyond = search.board.trace(cell, heading);
        let cells = beyond.cells | 1 << cell;
        open |= cells;
        wrong |= search.connect(port, beyond.end, cells);
    }
    match mirrors {
        0 => (wrong == 0).into(),
        _ => search.count(open, wrong, mirrors),
    }
}

fn members(mut ports: Ports) -> impl Iterator<Item = Port> {
    from_fn(move || {
        let port = (ports != 0).then_some(ports.trailing_zeros() as Port)?;
        ports &= ports - 1;
        Some(port)
    })
}

/// A path of light: the cells that it crosses exactly once, and the port where it leaves.
#[derive(Clone, Copy, Default)]
struct Strand {
    cells: Cells,
    end: Port,
}

struct Board {
    /// The first cell and the heading of light from each port.
    entrances: Vec<(usize, Heading)>,
    /// The straight path onward from each cell in each heading.
    rays: [[Strand; 4]; 64],
    mirrors: Cells,
    turns: [Heading; 64],
}

impl Board {
    fn new(size: usize) -> Self {
        let last = size - 1;
        let corners = [0, last, 9 * last, 8 * last];
        let entrances = iproduct!(0..4, 0..size as isize)
            .map(|(side, along)| {
                (
                    corners[side].wrapping_add_signed(along * STEPS[(side + 3) % 4]),
                    side,
                )
            })
            .collect_vec();
        let mut rays = [[Strand::default(); 4]; 64];
        for (end, &(mut cell, heading)) in entrances.iter().enumerate() {
            let mut cells = 0;
            for _ in 0..size {
                rays[cell][heading ^ 2] = Strand { cells, end };
                cells |= 1 << cell;
                cell = cell.wrapping_add_signed(STEPS[heading]);
            }
        }
        Self {
            entrances,
            rays,
            mirrors: 0,
            turns: [0; 64],
        }
    }

    /// Follows light that leaves a cell, from mirror to mirror.
    fn trace(&self, mut cell: usize, mut heading: Heading) -> Strand {
        let mut cells = 0;
        loop {
            let ray = self.rays[cell][heading];
            cells ^= ray.cells;
            let ahead = ray.cells & self.mirrors;
            if ahead == 0 {
                return Strand { cells, ..ray };
            }
            cell = if STEPS[heading] > 0 {
                ahead.trailing_zeros()
            } else {
                ahead.ilog2()
            } as usize;
            cells ^= self.rays[cell][heading].cells;
            heading ^= self.turns[cell];
        }
    }
}

struct Search {
    board: Board,
    /// The strand from each port, given the mirrors placed so far.
    strands: [Strand; 32],
    /// The other port with the same letter.
    twins: [Option<Port>; 32],
    /// One port of each letter.
    entries: Ports,
}

impl Search {
    /// The ways to put `left` mirrors, at least one, on `open` cells so that no port is `wrong`.
    #[inline(always)]
    fn count(&mut self, mut open: Cells, wrong: Ports, left: usize) -> u64 {
        if wrong == 0 {
            let mut ways = 0;
            for port in members(self.entries) {
                if left > 1 {
                    ways += self.branch(port, open, wrong, left);
                }
                open &= !self.strands[port].cells;
            }
            let free = u64::from(open.count_ones());
            return ways
                + (0..left as u64).fold(1, |ways, k| ways * 2 * free.saturating_sub(k) / (k + 1));
        }
        if left == 1 {
            let fits = members(wrong).fold(open, |fits, port| fits & self.strands[port].cells);
            return fits.count_ones().into();
        }
        let needed = self.mirrors_needed(wrong);
        if needed > left {
            return 0;
        }
        if needed == left {
            let (mut once, mut twice) = (0, 0);
            for port in members(wrong) {
                let Strand { cells, end } = self.strands[port];
                if end > port || wrong >> end & 1 == 0 {
                    twice |= once & cells;
                    once |= cells;
                }
            }
            open &= twice;
        }
        let choices = |&port: &Port| (self.strands[port].cells & open).count_ones();
        let port = members(wrong).min_by_key(choices).unwrap();
        self.branch(port, open, wrong, left)
    }

    /// One for each wrong beam, less one for each ring that they form.
    fn mirrors_needed(&self, mut wrong: Ports) -> usize {
        let mut needed = wrong.count_ones() as usize / 2;
        while let Some(start) = members(wrong).next() {
            let mut port = start;
            while let Some(twin) = self.twins[port].filter(|_| wrong >> port & 1 == 1) {
                wrong &= !(1 << port | 1 << twin);
                port = self.strands[twin].end;
            }
            needed -= usize::from(port == start);
        }
        needed
    }

    /// As `count`, for the ways that put a mirror on the strand from `port`.
    fn branch(&mut self, port: Port, mut open: Cells, wrong: Ports, left: usize) -> u64 {
        let own = self.strands[port];
        let (mut cell, mut heading) = self.board.entrances[port];
        let (mut behind, mut ways) = (0, 0);
        while own.cells & open != 0 {
            let here = 1 << cell;
            if own.cells & open & here != 0 {
                open ^= here;
                let side = self.board.trace(cell, heading ^ TURNS[0]);
                let (near, other) = (side.end, self.strands[side.end]);
                let unaffected = wrong & !(1 << port | 1 << own.end | 1 << near | 1 << other.end);
                self.board.mirrors ^= here;
                for (turn, half, onward, rest) in [
                    (TURNS[0], side.cells, near, other.end),
                    (TURNS[1], side.cells ^ other.cells, other.end, near),
                ] {
                    self.board.turns[cell] = turn;
                    let wrong = unaffected
                        | self.connect(port, onward, behind ^ half)
                        | self.connect(own.end, rest, behind ^ half ^ own.cells ^ other.cells);
                    ways += self.count(open, wrong, left - 1);
                }
                self.board.mirrors ^= here;
                self.board.turns[cell] = 0;
                self.connect(port, own.end, own.cells);
                self.connect(near, other.end, other.cells);
            }
            behind ^= here;
            heading ^= self.board.turns[cell];
            cell = cell.wrapping_add_signed(STEPS[heading]);
        }
        ways
    }

    /// Records a strand, and returns those of its ends that have a letter and the wrong partner.
    fn connect(&mut self, a: Port, b: Port, cells: Cells) -> Ports {
        self.strands[a] = Strand { cells, end: b };
        self.strands[b] = Strand { cells, end: a };
        let wrong =
            |port: Port, end| Ports::from(self.twins[port].is_some_and(|twin| twin != end)) << port;
        wrong(a, b) | wrong(b, a)
    }
}
