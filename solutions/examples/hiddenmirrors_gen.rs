//! Borders for hiddenmirrors.

pub mod support;

use fastrand::Rng;
use itertools::Itertools;
use support::generator::{Request, Scale};
use support::mirrors::{Light, Square};

/// Two characters of the border that get the same letter.
type Pair = (usize, usize);

/// Chooses the observations, given the size and the number of mirrors.
type Shape = fn(usize, usize, &mut Rng) -> Vec<Pair>;

const SHAPES: &[(&str, Shape)] = &[
    ("planted", planted),
    ("planted_few", planted_few),
    ("fully_observed", fully_observed),
    ("spare_mirrors", spare_mirrors),
    ("straight_through", straight_through),
    ("arbitrary", arbitrary),
];

fn main() {
    let Request {
        shape,
        scale,
        mut rng,
    } = Request::from_args(SHAPES, 8, 2..=8);
    let (size, mirrors) = match scale {
        Scale::Side(size) => (size, 7),
        Scale::Small(growth) => {
            let size = rng.usize(2..=2 + growth / 15);
            let most = most_mirrors_for_brute_force(size).min(2 + growth / 10);
            (size, rng.usize(..=most).max(rng.usize(..=most)))
        }
    };
    let mut pairs = shape(size, mirrors, &mut rng);
    let mut border = vec!['.'; 4 * size];
    rng.shuffle(&mut pairs);
    for (letter, (a, b)) in ('A'..).zip(pairs) {
        (border[a], border[b]) = (letter, letter);
    }
    println!("\"{}\"\n{mirrors}\n{size}", String::from_iter(border));
}

/// Keeps the number of placements below two million.
fn most_mirrors_for_brute_force(size: usize) -> usize {
    match size {
        ..=4 => 7,
        5 => 5,
        6 => 4,
        _ => 3,
    }
}

/// Every beam of a random placement.
fn fully_observed(size: usize, mirrors: usize, rng: &mut Rng) -> Vec<Pair> {
    let mut squares = vec![Square::Empty; size * size];
    for square in squares.iter_mut().take(mirrors) {
        *square = if rng.bool() {
            Square::Slash
        } else {
            Square::Backslash
        };
    }
    rng.shuffle(&mut squares);
    let light = |index| Light::entering(index, size);
    let pairs = (0..4 * size).tuple_combinations();
    pairs
        .filter(|&(a, b)| light(a).through(&squares, size).is_at(light(b)))
        .collect()
}

/// Any number of the beams of a real placement, so that the answer is not 0.
fn planted(size: usize, mirrors: usize, rng: &mut Rng) -> Vec<Pair> {
    some_of(fully_observed(size, mirrors, rng), 2 * size, rng)
}

/// So few beams that they leave the most freedom.
fn planted_few(size: usize, mirrors: usize, rng: &mut Rng) -> Vec<Pair> {
    some_of(fully_observed(size, mirrors, rng), 3, rng)
}

/// More mirrors than the beams call for: the rest must hide, or undo each other.
fn spare_mirrors(size: usize, mirrors: usize, rng: &mut Rng) -> Vec<Pair> {
    planted(size, mirrors / 2, rng)
}

/// Beams that need no mirror at all, which gives a search nothing to prune by.
fn straight_through(size: usize, _: usize, rng: &mut Rng) -> Vec<Pair> {
    planted(size, 0, rng)
}

/// Letters anywhere. Often no placement fits.
fn arbitrary(size: usize, _: usize, rng: &mut Rng) -> Vec<Pair> {
    let mut places = (0..4 * size).collect_vec();
    rng.shuffle(&mut places);
    some_of(places.into_iter().tuples().collect(), size, rng)
}

fn some_of(mut pairs: Vec<Pair>, most: usize, rng: &mut Rng) -> Vec<Pair> {
    rng.shuffle(&mut pairs);
    pairs.truncate(rng.usize(1..=most));
    pairs
}
