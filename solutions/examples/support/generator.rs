//! The command line of a generator.

use std::ops::RangeInclusive;

use fastrand::Rng;
use itertools::Itertools;

const USAGE: &str = "usage: GENERATOR [--shape NAME] [--full | --side N] SEED SIZE";

/// How large an input to make.
#[derive(Clone, Copy)]
pub enum Scale {
    /// Small enough for the brute force, and growing with a number from 1 to 100.
    Small(usize),
    /// A square with this side.
    Side(usize),
}

/// What the command line asks of a generator whose shapes are values of `S`.
pub struct Request<S> {
    pub shape: S,
    pub scale: Scale,
    pub rng: Rng,
}

impl<S: Copy> Request<S> {
    /// Exits with status 2 on a bad command line. `--full` stands for `--side full_side`.
    pub fn from_args(shapes: &[(&str, S)], full_side: usize, sides: RangeInclusive<usize>) -> Self {
        Self::parse(shapes, full_side, sides).unwrap_or_else(|cause| {
            let names = shapes.iter().map(|(name, _)| name).join(" ");
            eprintln!("{cause}\n{USAGE}\nshapes: {names}");
            std::process::exit(2)
        })
    }

    fn parse(
        shapes: &[(&str, S)],
        full_side: usize,
        sides: RangeInclusive<usize>,
    ) -> Result<Self, String> {
        let mut args = std::env::args_os()
            .skip(1)
            .map(|arg| arg.to_string_lossy().into_owned());
        let (mut shape, mut side, mut positional) = (None, None, Vec::new());
        while let Some(arg) = args.next() {
            match arg.as_str() {
                "--shape" => {
                    let name = args.next().unwrap_or_default();
                    let known = shapes.iter().find(|(known, _)| *known == name);
                    shape = Some(known.ok_or(format!("no shape is called {name:?}"))?.1);
                }
                "--full" => side = Some(full_side),
                "--side" => side = Some(number("N", &args.next().unwrap_or_default(), &sides)?),
                _ if arg.starts_with("--") => return Err(format!("unknown option {arg:?}")),
                _ => positional.push(arg),
            }
        }
        let [seed, size] = &positional[..] else {
            return Err("expected a SEED and a SIZE".into());
        };
        let mut rng = Rng::with_seed(number("SEED", seed, &(0..=u64::MAX))?);
        let size = number("SIZE", size, &(1..=100))?;
        let by_seed = shapes[rng.usize(..shapes.len())].1;
        Ok(Self {
            shape: shape.unwrap_or(by_seed),
            scale: side.map_or(Scale::Small(size), Scale::Side),
            rng,
        })
    }
}

fn number<T>(name: &str, text: &str, range: &RangeInclusive<T>) -> Result<T, String>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    let (low, high) = (range.start(), range.end());
    let valid = text.parse().ok().filter(|number| range.contains(number));
    valid.ok_or(format!("{name} must be from {low} to {high}, not {text:?}"))
}
