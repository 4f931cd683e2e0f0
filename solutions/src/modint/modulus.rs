//! Where a modulus is kept, and how a product is reduced by it.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// A source of a modulus, for code that is generic over [`Static`] and [`Dynamic`].
pub trait Modulus: Copy + Eq {
    /// The modulus, at least 1. O(1).
    fn get() -> u32;

    /// The remainder of `value`. O(1).
    fn reduce(value: u64) -> u32;
}

/// The modulus `M`. The compiler turns division by it into multiplication.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Static<const M: u32>;

impl<const M: u32> Modulus for Static<M> {
    fn get() -> u32 {
        M
    }

    fn reduce(value: u64) -> u32 {
        (value % M as u64) as u32
    }
}

/// The modulus that [`ModInt::set_modulus`](super::ModInt::set_modulus) sets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dynamic;

// Not thread-local: a solution may set the modulus and then move to a thread with a larger stack.
static MODULUS: AtomicU32 = AtomicU32::new(998_244_353);
static RECIPROCAL: AtomicU64 = AtomicU64::new(u64::MAX / 998_244_353);

impl Dynamic {
    #[track_caller]
    pub(super) fn set(modulus: u32) {
        assert!(modulus > 0, "the modulus must not be 0");
        MODULUS.store(modulus, Relaxed);
        RECIPROCAL.store(u64::MAX / modulus as u64, Relaxed);
    }
}

impl Modulus for Dynamic {
    #[inline]
    fn get() -> u32 {
        MODULUS.load(Relaxed)
    }

    /// Barrett's reduction. The reciprocal falls short of 2⁶⁴ / m by at most 1 and `value` is below
    /// 2⁶⁴, so the quotient is right or one too small, and one subtraction mends that.
    #[inline]
    fn reduce(value: u64) -> u32 {
        let modulus = Self::get() as u64;
        let quotient = ((value as u128 * RECIPROCAL.load(Relaxed) as u128) >> 64) as u64;
        let rest = value.wrapping_sub(quotient.wrapping_mul(modulus));
        rest.min(rest.wrapping_sub(modulus)) as u32
    }
}
