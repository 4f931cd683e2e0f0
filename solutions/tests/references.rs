//! The solutions against their brute forces and the textbook methods, on every shape of input.

pub mod support;

use itertools::iproduct;
use support::{answer, example, generate, shapes, solution};

/// Generates an input for each shape and each set of arguments.
fn assert_agrees(
    problem: &str,
    reference: &str,
    argument_sets: impl Iterator<Item = String> + Clone,
) {
    let reference = example(&format!("{problem}_{reference}"));
    let mut answers = Vec::new();
    for (shape, args) in iproduct!(shapes(problem), argument_sets) {
        let args = format!("--shape {shape} {args}");
        let input = generate(problem, &args);
        let expected = answer(&reference, &input);
        assert_eq!(
            answer(&solution(problem), &input),
            expected,
            "{problem}_gen {args}"
        );
        answers.push(expected);
    }
    let trivial = answers
        .iter()
        .filter(|answer| ["0", "1"].contains(&answer.as_str()))
        .count();
    assert!(
        2 * trivial < answers.len(),
        "most answers are 0 or 1: {answers:?}"
    );
}

fn small() -> impl Iterator<Item = String> + Clone {
    (1..=20).map(|seed| format!("{seed} {}", 20 + 4 * seed))
}

fn large(scale: &str, seeds: u64) -> impl Iterator<Item = String> + Clone {
    (0..seeds).map(move |seed| format!("{scale} {seed} 100"))
}

#[test]
fn coinsgame_agrees_with_a_search_over_coin_sets() {
    assert_agrees("coinsgame", "brute", small());
}

#[test]
fn coinsgame_agrees_with_the_pair_search_at_full_size_and_beyond() {
    assert_agrees(
        "coinsgame",
        "textbook",
        large("--full", 5).chain(large("--side 61", 1)),
    );
}

#[test]
fn ammunitiondumps_agrees_with_trying_every_record() {
    assert_agrees("ammunitiondumps", "brute", small());
}

#[test]
fn ammunitiondumps_agrees_with_the_dense_determinant_at_full_size_and_beyond() {
    assert_agrees(
        "ammunitiondumps",
        "textbook",
        large("--full", 8).chain(large("--side 25", 1)),
    );
}

#[test]
fn hiddenmirrors_agrees_with_trying_every_placement() {
    assert_agrees("hiddenmirrors", "brute", small());
}

#[test]
fn hiddenmirrors_agrees_with_backtracking_at_full_size_and_below() {
    assert_agrees(
        "hiddenmirrors",
        "textbook",
        large("--full", 4).chain(large("--side 5", 12)),
    );
}

/// With no obstacles all cells differ, so every set of two or more coins is good.
#[test]
fn coinsgame_solves_its_largest_board() {
    let cells = 2000 * 2000;
    let subsets = (0..cells).fold(1_u64, |power, _| power * 2 % 1_000_000_009);
    let expected = (subsets + 1_000_000_009 - 1 - cells) % 1_000_000_009;
    let board = (".".repeat(2000) + "\n").repeat(2000);
    assert_eq!(answer(&solution("coinsgame"), &board), expected.to_string());
}

/// The top row, the left column and the far corner make one cycle, which has as many spanning
/// trees as vertices.
#[test]
fn ammunitiondumps_solves_its_largest_grid() {
    let full_row = "W".repeat(256) + "\n";
    let left_only = format!("W{}\n", ".".repeat(255));
    let corners = format!("W{}W\n", ".".repeat(254));
    let input = format!(
        "256 256\n{full_row}{}{corners}256 256",
        left_only.repeat(254)
    );
    assert_eq!(
        answer(&solution("ammunitiondumps"), &input),
        (256 + 254 + 2).to_string()
    );
}
