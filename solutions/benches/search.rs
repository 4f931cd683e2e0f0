//! Looks for the input within a statement's limits on which a program is slowest, and prints it.
//!
//! It takes the slowest of the stored cases and of every generator shape, then climbs by small
//! changes for as long as it is given.

pub mod support;

use std::path::Path;
use std::process::exit;
use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use support::programs::{PROBLEMS, example, generate, shapes, solution};
use support::{Input, bench_args, fastest_runs, measure};

fn main() {
    let Some(args) = bench_args() else { return };
    let Some((problem, name, seconds)) = parse(&args) else {
        eprintln!("usage: cargo bench --bench search -- PROBLEM[_textbook] SECONDS");
        eprintln!("problems: {}", PROBLEMS.join(" "));
        exit(2)
    };
    let program = if name == problem {
        solution(name)
    } else {
        example(name)
    };
    let stored = Input::stored(problem).into_iter();
    let stored = stored.map(|input| std::fs::read_to_string(input.path).unwrap());
    let generated = iproduct!(0..8, shapes(problem))
        .map(|(seed, shape)| generate(problem, &format!("--shape {shape} --full {seed} 100")));

    let mut slowest = Slowest {
        program: &program,
        text: String::new(),
        cpu: Duration::ZERO,
    };
    for text in stored.chain(generated) {
        slowest.challenge(text);
    }
    let (start, mut rng) = (Instant::now(), Rng::with_seed(seconds));
    while start.elapsed().as_secs() < seconds {
        let mut text = slowest.text.clone().into_bytes();
        for _ in 0..rng.usize(1..=3) {
            match problem {
                "coinsgame" => flip_cell(&mut text, b'#', &mut rng),
                "ammunitiondumps" => flip_warehouse(&mut text, &mut rng),
                _ => change_border(&mut text, &mut rng),
            }
        }
        slowest.challenge(String::from_utf8(text).unwrap());
    }
    println!("{}", slowest.text.trim_end());
}

fn parse(args: &[String]) -> Option<(&str, &str, u64)> {
    let [name, seconds] = args else { return None };
    let problem = name.strip_suffix("_textbook").unwrap_or(name);
    PROBLEMS
        .contains(&problem)
        .then_some((problem, name, seconds.parse().ok()?))
}

struct Slowest<'a> {
    program: &'a Path,
    text: String,
    cpu: Duration,
}

impl Slowest<'_> {
    /// Noise only adds time, so one fast run rules a challenger out, but one slow run proves nothing.
    fn challenge(&mut self, text: String) {
        let name = self.program.file_name().unwrap().to_string_lossy();
        let challenger = Input::write(&format!("{name}_challenger"), &text);
        if (0..2).any(|_| measure(self.program, &challenger).cpu <= self.cpu) {
            return;
        }
        if self.text.is_empty() {
            self.text.clone_from(&text);
        }
        let holder = Input::write(&format!("{name}_holder"), &self.text);
        let runs = fastest_runs(&[(self.program, &challenger), (self.program, &holder)], 5);
        self.cpu = runs[0].cpu.max(runs[1].cpu);
        if runs[0].cpu > runs[1].cpu {
            eprintln!("{:.2?}", self.cpu);
            self.text = text;
        }
    }
}

fn flip_cell(text: &mut [u8], filled: u8, rng: &mut Rng) {
    let cells = text
        .iter()
        .positions(|cell| [b'.', filled].contains(cell))
        .collect_vec();
    text[rng.choice(cells).unwrap()] ^= b'.' ^ filled;
}

/// The start does not change the work, so it moves to a first cell that is always a warehouse.
fn flip_warehouse(text: &mut Vec<u8>, rng: &mut Rng) {
    flip_cell(text, b'W', rng);
    let cells = text.iter().positions(|cell| b".W".contains(cell));
    let (first, last) = cells.minmax().into_option().unwrap();
    text[first] = b'W';
    text.truncate(last + 1);
    text.extend(b"\n1 1");
}

/// Swaps two characters, adds a letter, or takes one away.
fn change_border(text: &mut [u8], rng: &mut Rng) {
    let border = text
        .iter()
        .positions(|&c| c == b'.' || c.is_ascii_uppercase())
        .collect_vec();
    let places = rng.choose_multiple(border, 2);
    let (a, b) = (places[0], places[1]);
    match (text[a], text[b]) {
        (b'.', b'.') => {
            let unused = (b'A'..).find(|letter| !text.contains(letter)).unwrap();
            (text[a], text[b]) = (unused, unused);
        }
        (letter, _) if rng.u32(..4) == 0 => {
            text.iter_mut()
                .filter(|c| **c == letter)
                .for_each(|c| *c = b'.');
        }
        _ => text.swap(a, b),
    }
}
