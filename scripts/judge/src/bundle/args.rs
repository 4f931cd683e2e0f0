//! The command line of `judge bundle`.

use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge bundle ammunitiondumps                    for the judge of its URL, or else AtCoder
  judge bundle coinsgame --for codeforces --copy
  judge bundle coinsgame --for standalone --minify -o - | wc -c";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem whose solution is to be submitted
    pub problem: String,
    /// atcoder, codeforces, library-checker, yukicoder, cses, kattis, luogu, standalone, or a judge
    /// from judge.toml [default: the judge of the problem's URL, or else atcoder]
    #[arg(long = "for", value_name = "JUDGE")]
    pub judge: Option<String>,
    /// Where to write, with - for stdout [default: target/bundle/JUDGE/PROBLEM.rs]
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Also put the source on the clipboard
    #[arg(long)]
    pub copy: bool,
    /// Minify the inlined crates even if they fit when formatted
    #[arg(long)]
    pub minify: bool,
    /// Neither compile the bundle nor run the cases
    #[arg(long)]
    pub no_verify: bool,
}
