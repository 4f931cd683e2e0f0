//! Tables of factorials, and the counts that follow from them.

use super::{Modulus, Residue};

/// The factorials up to a limit and their inverses, as values of the modint type `T`.
///
/// ```
/// use cplib::modint::{Factorials, ModInt1000000007 as Mint};
///
/// let table = Factorials::<Mint>::new(52);
/// assert_eq!(table.binomial(52, 5).val(), 2_598_960);
/// assert_eq!(table.permutations(5, 2).val(), 20);
/// ```
#[derive(Clone, Debug)]
pub struct Factorials<T> {
    factorials: Vec<T>,
    inverses: Vec<T>,
}

impl<M: Modulus> Factorials<Residue<M>> {
    /// Tabulates `0..=limit`. O(limit + log modulus).
    ///
    /// # Panics
    /// If the modulus has a prime factor of at most `limit`: then `limit!` has no inverse.
    #[track_caller]
    pub fn new(limit: usize) -> Self {
        let mut factorials = vec![Residue::new(1); limit + 1];
        for n in 1..=limit {
            factorials[n] = factorials[n - 1] * n;
        }
        let Some(last) = factorials[limit].inverse_modulo(M::get()) else {
            panic!("{limit}! has no inverse modulo {}", M::get());
        };
        let mut inverses = vec![last; limit + 1];
        for n in (1..=limit).rev() {
            inverses[n - 1] = inverses[n] * n;
        }
        Self {
            factorials,
            inverses,
        }
    }

    /// `n!`. O(1).
    ///
    /// # Panics
    /// If `n` is past the limit.
    pub fn factorial(&self, n: usize) -> Residue<M> {
        self.factorials[n]
    }

    /// `1 / n!`. O(1).
    ///
    /// # Panics
    /// If `n` is past the limit.
    pub fn inverse_factorial(&self, n: usize) -> Residue<M> {
        self.inverses[n]
    }

    /// The ways to line up `k` of `n` things, which is 0 if `k > n`. O(1).
    ///
    /// # Panics
    /// If `k <= n` and `n` is past the limit.
    pub fn permutations(&self, n: usize, k: usize) -> Residue<M> {
        if k > n {
            return Residue::raw(0);
        }
        self.factorials[n] * self.inverses[n - k]
    }

    /// The ways to choose `k` of `n` things, which is 0 if `k > n`. O(1).
    ///
    /// # Panics
    /// If `k <= n` and `n` is past the limit.
    pub fn binomial(&self, n: usize, k: usize) -> Residue<M> {
        self.permutations(n, k) * self.inverses[k.min(n)]
    }
}
