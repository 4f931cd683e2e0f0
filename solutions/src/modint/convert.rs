//! From integers and text, and back to text.

use std::fmt::{self, Debug, Display, Formatter};
use std::str::FromStr;

use super::{Modulus, Residue};

macro_rules! from_integers {
    ($($int:ty)*, |$value:ident| $residue:expr) => {$(
        impl<M: Modulus> From<$int> for Residue<M> {
            fn from($value: $int) -> Self {
                $residue
            }
        }
    )*};
}

from_integers!(u8 u16 u32 u64 usize, |value| Self::raw(M::reduce(value as u64)));
from_integers!(u128, |value| Self::raw((value % M::get() as u128) as u32));
from_integers!(i8 i16 i32 i64 i128 isize, |value| {
    let magnitude = Self::from(value.unsigned_abs());
    if value < 0 { -magnitude } else { magnitude }
});

impl<M: Modulus, T: Copy + Into<Self>> From<&T> for Residue<M> {
    fn from(value: &T) -> Self {
        (*value).into()
    }
}

/// The text was not an optional sign followed by decimal digits.
#[derive(Debug, PartialEq, Eq)]
pub struct ParseModIntError;

impl Display for ParseModIntError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str("not an integer")
    }
}

impl std::error::Error for ParseModIntError {}

/// Reads an integer of any length, in O(length). This is what `input!` calls.
impl<M: Modulus> FromStr for Residue<M> {
    type Err = ParseModIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(ParseModIntError);
        }
        let magnitude = digits.bytes().fold(Self::raw(0), |high, digit| {
            Self::new(high.0 as u64 * 10 + (digit - b'0') as u64)
        });
        Ok(if text.starts_with('-') {
            -magnitude
        } else {
            magnitude
        })
    }
}

impl<M> Display for Residue<M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl<M> Debug for Residue<M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}
