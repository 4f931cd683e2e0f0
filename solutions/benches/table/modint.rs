//! `cplib::modint` and ac-library-rs on the same work.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::print_heading;

/// Few enough to stay in the first-level cache.
const VALUES: usize = 2048;
const ROUNDS: usize = 2000;

/// Does one operation for each value, and returns a digest of the results.
type Job = Box<dyn FnMut() -> u32>;

/// A macro, because the two libraries share names and no trait.
macro_rules! jobs {
    ($Mint:ty) => {{
        let mut rng = fastrand::Rng::with_seed(1);
        let values: [_; VALUES] = std::array::from_fn(|_| <$Mint>::new(rng.u32(1..998_244_353)));
        let exponents: [_; VALUES] = std::array::from_fn(|_| rng.u64(..1 << 30));
        let mut products = values;
        let jobs: [(&str, Job); 4] = [
            (
                "multiply, each waiting for the last",
                Box::new(move || {
                    let values = black_box(&values).iter();
                    values
                        .fold(<$Mint>::new(1), |product, &value| product * value)
                        .val()
                }),
            ),
            (
                "multiply, independent",
                Box::new(move || {
                    for (product, &value) in products.iter_mut().zip(black_box(&values)) {
                        *product *= value;
                    }
                    black_box(&products)[0].val()
                }),
            ),
            (
                "pow, random 30-bit exponents",
                Box::new(move || {
                    let pairs = black_box(&values).iter().zip(&exponents);
                    pairs.fold(0, |digest, (value, &exponent)| {
                        digest ^ value.pow(exponent).val()
                    })
                }),
            ),
            (
                "pow, one 30-bit exponent",
                Box::new(move || {
                    let (values, exponent) = black_box((&values, 1_000_000_005));
                    values
                        .iter()
                        .fold(0, |digest, value| digest ^ value.pow(exponent).val())
                }),
            ),
        ];
        jobs
    }};
}

pub fn beside_ac_library() {
    print_heading("Modulus | Operation | cplib | ac-library-rs | Ratio");
    compare(
        "static",
        jobs!(cplib::modint::ModInt998244353),
        jobs!(ac_library::ModInt998244353),
    );
    cplib::modint::ModInt::set_modulus(black_box(1_000_000_007));
    ac_library::ModInt::set_modulus(black_box(1_000_000_007));
    compare(
        "dynamic",
        jobs!(cplib::modint::ModInt),
        jobs!(ac_library::ModInt),
    );
}

fn compare(modulus: &str, ours: [(&str, Job); 4], theirs: [(&str, Job); 4]) {
    for ((operation, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        let mut sides = [(ours, Duration::MAX), (theirs, Duration::MAX)];
        for _ in 0..ROUNDS {
            let [ours, theirs] = sides.each_mut().map(|(job, fastest)| {
                let start = Instant::now();
                let digest = job();
                *fastest = start.elapsed().min(*fastest);
                digest
            });
            assert_eq!(ours, theirs, "{modulus} {operation}");
        }
        let [ours, theirs] = sides.map(|(_, fastest)| fastest.as_secs_f64() * 1e9 / VALUES as f64);
        println!(
            "| {modulus} | {operation} | {ours:.2} ns | {theirs:.2} ns | {:.2} |",
            ours / theirs
        );
    }
}
