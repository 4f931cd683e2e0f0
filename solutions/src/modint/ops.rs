//! Operators, sums and products.

use std::iter::{Product, Sum};
use std::ops::*;

use super::{Modulus, Residue};

impl<M: Modulus> Residue<M> {
    fn plus(self, value: u32) -> Self {
        self.minus(M::get() - value)
    }

    /// `self - value` for `value <= modulus`. It never leaves `u32`, however large the modulus.
    fn minus(self, value: u32) -> Self {
        let (difference, borrow) = self.0.overflowing_sub(value);
        Self::raw(difference.wrapping_add(if borrow { M::get() } else { 0 }))
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<M: Modulus, T: Into<Self>> $Op<T> for Residue<M> {
            type Output = Self;
            #[track_caller]
            fn $op(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }

        impl<M: Modulus, T: Into<Residue<M>>> $Op<T> for &Residue<M> {
            type Output = Residue<M>;
            fn $op(self, other: T) -> Residue<M> {
                (*self).$op(other)
            }
        }

        impl<M: Modulus, T: Into<Self>> $Assign<T> for Residue<M> {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = (*self).$op(other);
            }
        }

        integer_on_the_left!($Op $op: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    };
}

macro_rules! integer_on_the_left {
    ($Op:ident $op:ident: $($int:ty)*) => {$(
        integer_on_the_left!($Op $op, $int, Residue<M>);
        integer_on_the_left!($Op $op, $int, &Residue<M>);
    )*};
    ($Op:ident $op:ident, $int:ty, $Right:ty) => {
        impl<M: Modulus> $Op<$Right> for $int {
            type Output = Residue<M>;
            #[track_caller]
            fn $op(self, other: $Right) -> Residue<M> {
                Residue::new(self).$op(other)
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, |a, b| a.plus(b.0));
operator!(Sub sub, SubAssign sub_assign, |a, b| a.minus(b.0));
operator!(Mul mul, MulAssign mul_assign, |a, b| Self::raw(M::reduce(a.0 as u64 * b.0 as u64)));
operator!(Div div, DivAssign div_assign, |a, b| a.mul(Self::or_panic(b.inverse_modulo(M::get()))));

impl<M: Modulus> Neg for Residue<M> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::raw(0) - self
    }
}

impl<M: Modulus> Neg for &Residue<M> {
    type Output = Residue<M>;
    fn neg(self) -> Residue<M> {
        -*self
    }
}

impl<M: Modulus, T: Into<Self>> Sum<T> for Residue<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::raw(0), Add::add)
    }
}

impl<M: Modulus, T: Into<Self>> Product<T> for Residue<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::new(1), Mul::mul)
    }
}
