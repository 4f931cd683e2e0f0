//! Prints the speed of the solutions and of `cplib::modint` beside their baselines, as Markdown.

mod modint;
mod processes;
#[path = "../support/mod.rs"]
pub mod support;

const TABLES: [(&str, fn()); 3] = [
    ("limit", processes::at_the_limit),
    ("beyond", processes::beyond_the_limit),
    ("modint", modint::beside_ac_library),
];

fn main() {
    let Some(wanted) = support::bench_args() else {
        return;
    };
    let names = TABLES.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no table is called {unknown:?}; there are {names:?}");
        std::process::exit(2);
    }
    for (name, print) in TABLES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            print();
        }
    }
}

/// Starts a table whose column titles are parted by ` | `.
fn print_heading(titles: &str) {
    println!("\n| {titles} |");
    println!("|{}", " --- |".repeat(titles.split('|').count()));
}
