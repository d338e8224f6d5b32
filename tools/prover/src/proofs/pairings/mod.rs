//! The fields and curves of the pairings: the prime fields in Montgomery's form, and all that is built on them.

mod chords;
mod in_lanes;
mod prime_field;
mod run;
mod slots;
mod textbook;
mod tower;

pub use prime_field::{after_rows, by_contract};

use anyhow::{Result, bail};
use num_bigint::BigInt;

use super::{Plan, hex};
use crate::algebra::{I, Interval, Polynomial, constant, inverse, two_to};
use crate::words::{Byte, View, Words};

pub fn plan(plan: &mut Plan) {
    slots::plan(plan);
    in_lanes::plan(plan);
    chords::plan(plan);
    prime_field::plan(plan);
    tower::plan(plan);
}

/// A modulus of Montgomery's arithmetic.
#[derive(Clone)]
pub struct Prime {
    pub value: BigInt,
    /// The bytes of an element.
    pub length: usize,
}

impl Prime {
    /// It takes the name of any type in the curve's module.
    pub fn of(name: &str) -> Result<Self> {
        let value = match name.split("::").next().unwrap_or_default() {
            "bls12_381" => {
                let x = -hex("d201000000010000");
                (&x - 1u8).pow(2) * (x.pow(4) - x.pow(2) + 1) / 3 + x
            }
            "bn254" => {
                [36, 36, 24, 6, 1].into_iter().fold(BigInt::ZERO, |sum, term| sum * -hex("4080000000000001") + term)
            }
            _ => bail!("the field of {name} has no proof"),
        };
        Ok(Self { length: 8 * value.bits().div_ceil(64) as usize, value })
    }

    /// Montgomery's R.
    pub fn radix(&self) -> BigInt {
        two_to(8 * self.length as u32)
    }

    /// The reciprocal of a constant.
    pub fn over(&self, divisor: &BigInt) -> Polynomial {
        constant(inverse(divisor, &self.value))
    }

    /// The bytes are reduced numbers, with these residues.
    pub fn prove_reduced(
        &self,
        words: &mut Words,
        bytes: &[Byte],
        wanted: impl IntoIterator<Item = Polynomial>,
    ) -> Result<()> {
        for (number, wanted) in bytes.chunks(self.length).zip(wanted) {
            let found = words.read(number, View::Unsigned)?;
            words.algebra.prove_congruent(&found, &wanted, &self.value)?;
            words.algebra.prove_within(&found, &Interval::below(self.value.clone()))?;
        }
        Ok(())
    }
}

/// The curve y² = x³ + b of this name: its field's degree, and b.
fn curve(name: &str) -> Result<(usize, Polynomial)> {
    let i = Polynomial::from(I);
    Ok(match name {
        "bls12_381::Base" => (1, constant(4)),
        "bls12_381::Twisted" => (2, &(constant(1) + i) << 2),
        "bn254::Base" => (1, constant(2)),
        "bn254::Twisted" => (2, constant(1) - i),
        _ => bail!("the curve {name} has no proof"),
    })
}

/// A real part, plus i times any imaginary one.
fn complex(parts: &[Polynomial]) -> Polynomial {
    parts.iter().zip([constant(1), I.into()]).map(|(part, unit)| part * unit).sum()
}
