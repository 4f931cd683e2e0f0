//! The solutions as whole processes.

use std::path::Path;

use itertools::Itertools;

use crate::print_heading;
use crate::support::programs::{PROBLEMS, example, shapes, solution};
use crate::support::{Input, Measurement, fastest_runs};

/// Each program on the stored case that is slowest for it. Those named `slowest` and
/// `slowest_for_textbook` come from the search.
pub fn at_the_limit() {
    print_heading(
        "Problem | Slowest case | Solution | Empty program | Ratio | Textbook, on its slowest | Speed-up",
    );
    for problem in PROBLEMS {
        let (ours, empty) = (solution(problem), example("empty"));
        let textbook = example(&format!("{problem}_textbook"));
        let cases = Input::stored(problem);
        let (our_runs, textbook_runs) = (on_each(&ours, &cases, 20), on_each(&textbook, &cases, 2));
        for ((ours, textbook), case) in our_runs.iter().zip(&textbook_runs).zip(&cases) {
            assert_eq!(ours.answer, textbook.answer, "{problem} {}", case.name);
        }

        let (our_case, textbook_case) =
            (&cases[slowest(&our_runs)], &cases[slowest(&textbook_runs)]);
        let runs = fastest_runs(&[(&ours, our_case), (&empty, our_case)], 300);
        let (ours, empty) = (milliseconds(&runs[0]), milliseconds(&runs[1]));
        let textbook = milliseconds(&fastest_runs(&[(&textbook, textbook_case)], 10)[0]);
        println!(
            "| {problem} | {} | {ours:.2} ms | {empty:.2} ms | {:.1} | {textbook:.1} ms | {:.1} |",
            our_case.name,
            ours / empty,
            textbook / ours
        );
    }
}

/// Every generator shape, at sizes that the textbook methods cannot reach.
pub fn beyond_the_limit() {
    print_heading("coinsgame | 400 x 400 | 1000 x 1000 | Ratio | Memory at 1000 | 2000 x 2000");
    for shape in shapes("coinsgame") {
        let runs = at_sides("coinsgame", &shape, &[400, 1000], 7);
        let (small, large) = (milliseconds(&runs[0]), milliseconds(&runs[1]));
        let largest = milliseconds(&at_sides("coinsgame", &shape, &[2000], 2)[0]);
        println!(
            "| {shape} | {small:.1} ms | {large:.0} ms | {:.1} | {:.0} MB | {largest:.0} ms |",
            large / small,
            megabytes(&runs[1])
        );
    }

    print_heading("ammunitiondumps | 160 x 160 | Memory at 160 | 256 x 256");
    for shape in shapes("ammunitiondumps") {
        let runs = at_sides("ammunitiondumps", &shape, &[160, 256], 3);
        println!(
            "| {shape} | {:.0} ms | {:.0} MB | {:.0} ms |",
            milliseconds(&runs[0]),
            megabytes(&runs[0]),
            milliseconds(&runs[1])
        );
    }
}

fn at_sides(problem: &str, shape: &str, sides: &[usize], rounds: usize) -> Vec<Measurement> {
    let inputs = sides.iter().map(|side| {
        let args = format!("--shape {shape} --side {side} 1 100");
        Input::generate(&format!("{problem}_{side}"), problem, &args)
    });
    on_each(&solution(problem), &inputs.collect_vec(), rounds)
}

fn on_each(program: &Path, inputs: &[Input], rounds: usize) -> Vec<Measurement> {
    let jobs = inputs.iter().map(|input| (program, input)).collect_vec();
    fastest_runs(&jobs, rounds)
}

fn slowest(runs: &[Measurement]) -> usize {
    runs.iter().position_max_by_key(|run| run.cpu).unwrap()
}

fn milliseconds(run: &Measurement) -> f64 {
    run.cpu.as_secs_f64() * 1e3
}

fn megabytes(run: &Measurement) -> f64 {
    run.memory_bytes as f64 / 1e6
}
