//! One run of a formula on elements of Fp or Fp2, with the prime field's contracts in the place of its operations.

use anyhow::{Result, ensure};

use super::prime_field::by_contract;
use super::{Prime, complex};
use crate::algebra::{I, Interval, Polynomial, constant};
use crate::ir::Function;
use crate::machine::{Argument, Hook, Machine, NO_HOOK};
use crate::proofs::Build;
use crate::words::{Byte, Bytes, View, Words};

/// The coefficients of an element, or the coordinates of a point.
pub type Values = Vec<Polynomial>;

pub struct Run<'a> {
    pub machine: Machine<'a>,
    pub prime: Prime,
    pub degree: usize,
    has_adx: bool,
}

impl Prime {
    /// The elements of Fp that these bytes hold, once they are shown to be reduced.
    pub(super) fn reduced_elements(&self, words: &mut Words, bytes: &[Byte]) -> Result<Values> {
        let element = |bytes| {
            let stored = words.read(bytes, View::Any)?;
            words.algebra.prove_within(&stored, &Interval::below(self.value.clone()))?;
            Ok(stored * self.over(&self.radix()))
        };
        bytes.chunks(self.length).map(element).collect()
    }
}

impl<'a> Run<'a> {
    /// A run for each multiplier, on the field of the type of this name.
    pub fn each(build: &'a Build, name: &str, degree: usize, prove: impl Fn(&mut Self) -> Result<()>) -> Result<()> {
        build.multipliers().try_for_each(|has_adx| {
            prove(&mut Self { machine: build.machine(), prime: Prime::of(name)?, degree, has_adx })
        })
    }

    /// The bytes of an element, reduced.
    pub fn element(&mut self, value: &Polynomial) -> Bytes {
        let (words, prime) = (&mut self.machine.words, &self.prime);
        let stored = words.algebra.residue(&(value * constant(prime.radix())), &prime.value);
        let (imaginary, real) = stored.partition(|(monomial, _)| monomial.contains(&I));
        let parts = [real, imaginary.substitute(|atom| (atom == I).then(|| constant(1)))];
        let write = |part| {
            let part = words.algebra.congruent_to(part, Interval::below(prime.value.clone()));
            words.write(part, prime.length)
        };
        parts.into_iter().take(self.degree).flat_map(write).collect()
    }

    /// So many elements in a row.
    pub fn any(&mut self, count: usize) -> (Values, Bytes) {
        let parts = Vec::from_iter((0..count * self.degree).map(|_| self.machine.words.algebra.unknown()));
        let values = Vec::from_iter(parts.chunks(self.degree).map(complex));
        let bytes = values.iter().flat_map(|value| self.element(value)).collect();
        (values, bytes)
    }

    pub fn call(&mut self, function: &'static Function, arguments: &mut [Argument]) -> Result<Bytes> {
        self.call_with(function, arguments, NO_HOOK)
    }

    /// The hook sees each call before the contracts do.
    pub fn call_with(&mut self, function: &'static Function, arguments: &mut [Argument], hook: &Hook) -> Result<Bytes> {
        self.machine.call(function, arguments, &|machine, call| match hook(machine, call)? {
            None => by_contract(machine, &self.prime, self.has_adx, call),
            result => Ok(result),
        })
    }

    /// The bytes are these elements, reduced.
    pub fn prove(&mut self, bytes: &[Byte], wanted: &[Polynomial]) -> Result<()> {
        let (parts, algebra) =
            (self.prime.reduced_elements(&mut self.machine.words, bytes)?, &mut self.machine.words.algebra);
        ensure!(parts.len() == wanted.len() * self.degree, "the result has another length");
        let mut pairs = parts.chunks(self.degree).zip(wanted);
        pairs.try_for_each(|(found, wanted)| algebra.prove_congruent(&complex(found), wanted, &self.prime.value))
    }
}
