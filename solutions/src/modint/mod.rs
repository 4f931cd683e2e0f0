//! Integers modulo any number from 1 to `u32::MAX`, under the names that ac-library-rs uses.
//!
//! ```
//! use cplib::modint::ModInt998244353 as Mint;
//! use proconio::{input, source::once::OnceSource};
//!
//! const HALF: Mint = Mint::constant(2).inv();
//!
//! input! { from OnceSource::from("-1 998244353000000000000000000007"), a: Mint, b: Mint }
//! assert_eq!(a.val(), 998_244_352);
//! assert_eq!((b + 3) * HALF, Mint::new(5));
//! assert_eq!(1 - a, Mint::new(2));
//! assert_eq!((1..=5).product::<Mint>().to_string(), "120");
//! ```
//!
//! Every operator takes a residue, a primitive integer or a reference to either on its right, and
//! an integer may stand on the left. Rust needs that integer's type before it can call a method
//! on the result, so write `(1_u32 - p).pow(3)`. Division costs and panics as `inv` does; the
//! other operators are O(1) and never panic.

mod convert;
mod factorials;
mod modulus;
mod ops;

use std::marker::PhantomData;

pub use convert::ParseModIntError;
pub use factorials::Factorials;
pub use modulus::{Dynamic, Modulus, Static};

/// An integer modulo `M`, which is fixed at compile time. `M` must not be 0.
pub type StaticModInt<const M: u32> = Residue<Static<M>>;
/// An integer modulo the prime 998,244,353.
pub type ModInt998244353 = StaticModInt<998_244_353>;
/// An integer modulo the prime 1,000,000,007.
pub type ModInt1000000007 = StaticModInt<1_000_000_007>;
/// An integer modulo the prime 1,000,000,009.
pub type ModInt1000000009 = StaticModInt<1_000_000_009>;
/// An integer modulo the number last given to [`ModInt::set_modulus`], at first 998,244,353.
pub type ModInt = Residue<Dynamic>;

/// The type behind [`StaticModInt`] and [`ModInt`]: one `u32`, always below the modulus.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Residue<M>(u32, PhantomData<M>);

impl<M: Modulus> Residue<M> {
    /// Reduces any primitive integer, negative ones included. O(1).
    pub fn new(value: impl Into<Self>) -> Self {
        value.into()
    }

    /// Skips the reduction. Needs `value < modulus`, or later results are wrong. O(1).
    pub const fn raw(value: u32) -> Self {
        Self(value, PhantomData)
    }

    /// The representative in `0..modulus`. O(1).
    pub const fn val(self) -> u32 {
        self.0
    }

    /// The modulus. O(1).
    pub fn modulus() -> u32 {
        M::get()
    }
}

// A `const fn` cannot call a trait's methods, so each kind of modulus has its own `pow` and `inv`.
impl<const M: u32> StaticModInt<M> {
    /// As [`new`](Self::new), for use in a `const`. O(1).
    pub const fn constant(value: i128) -> Self {
        Self::raw(value.rem_euclid(M as i128) as u32)
    }

    /// `self` to the power `exponent`, where 0⁰ = 1. O(log exponent).
    pub const fn pow(self, mut exponent: u64) -> Self {
        let (mut power, mut square) = (1 % M as u64, self.0 as u64);
        while exponent > 0 {
            while exponent & 1 == 0 {
                square = square * square % M as u64;
                exponent >>= 1;
            }
            power = power * square % M as u64;
            exponent -= 1;
        }
        Self::raw(power as u32)
    }

    /// The inverse. O(log M).
    ///
    /// # Panics
    /// If the value shares a factor with the modulus, as 0 does.
    #[track_caller]
    pub const fn inv(self) -> Self {
        Self::or_panic(self.checked_inv())
    }

    /// The inverse, or `None` if the value shares a factor with the modulus. O(log M).
    pub const fn checked_inv(self) -> Option<Self> {
        self.inverse_modulo(M)
    }
}

impl ModInt {
    /// Sets the modulus for all threads. Values made before the call lose their meaning, and no
    /// other thread may compute during it. O(1).
    ///
    /// ```
    /// use cplib::modint::ModInt;
    ///
    /// ModInt::set_modulus(10);
    /// assert_eq!(ModInt::new(3).inv().val(), 7);
    /// assert_eq!(ModInt::new(4).checked_inv(), None);
    /// ```
    ///
    /// # Panics
    /// If `modulus` is 0.
    #[track_caller]
    pub fn set_modulus(modulus: u32) {
        Dynamic::set(modulus);
    }

    /// `self` to the power `exponent`, where 0⁰ = 1. O(log exponent).
    #[inline]
    pub fn pow(mut self, mut exponent: u64) -> Self {
        let mut power = Self::new(1_u32);
        while exponent > 0 {
            // Multiplying by 1 is cheaper than a branch on bits that nobody can predict.
            power *= Self::raw(if exponent & 1 == 1 { self.0 } else { 1 });
            self *= self;
            exponent >>= 1;
        }
        power
    }

    /// The inverse. O(log modulus).
    ///
    /// # Panics
    /// If the value shares a factor with the modulus, as 0 does.
    #[track_caller]
    pub fn inv(self) -> Self {
        Self::or_panic(self.checked_inv())
    }

    /// The inverse, or `None` if the value shares a factor with the modulus. O(log modulus).
    pub fn checked_inv(self) -> Option<Self> {
        self.inverse_modulo(Self::modulus())
    }
}

impl<M: Modulus> Residue<M> {
    /// Euclid's algorithm, which unlike Fermat's theorem needs no prime.
    const fn inverse_modulo(self, modulus: u32) -> Option<Self> {
        // Throughout, a ≡ x * self and b ≡ y * self, and |x| and |y| stay within the modulus.
        let (mut a, mut b, mut x, mut y) = (modulus, self.0, 0, 1);
        while b > 0 {
            (a, b, x, y) = (b, a % b, y, x - (a / b) as i64 * y);
        }
        match a {
            1 => Some(Self::raw(if x < 0 { x + modulus as i64 } else { x } as u32)),
            _ => None,
        }
    }

    #[track_caller]
    const fn or_panic(inverse: Option<Self>) -> Self {
        match inverse {
            Some(inverse) => inverse,
            None => panic!("no inverse: the value shares a factor with the modulus"),
        }
    }
}
