//! The arithmetic of a field: what each operation means, which bounds it takes and gives, and the proof of that.

use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Class::{self, *};
use super::{Bounds, Limb, Representation};
use crate::algebra::{I, Interval, Polynomial, constant, two_to};
use crate::ir::{Function, Name};
use crate::machine::Argument::Value;
use crate::machine::{Call, Machine};
use crate::proofs::Build;
use crate::words::{Byte, Bytes, View, Words};

/// The bounds that each function has been proved to give, for some bounds of its inputs.
#[derive(Default)]
pub struct Memory(Mutex<FxHashMap<(Name, Vec<Bounds>), Outcome>>);

type Outcome = Arc<OnceLock<Result<Bounds>>>;

/// Every small factor is below this power of two in magnitude.
const FACTOR_BITS: u32 = 17;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Zero,
    Same,
    Conjugate,
    Add,
    Sub,
    Mul,
    Square,
    /// It takes its operand twice.
    SquareOfTwins,
    /// The factor is a vector.
    AddMultiple,
    /// The factors are four numbers of 32 bits.
    Scale,
    /// The factor is a word.
    AddMultipleOrSquare,
}

/// The classes of the inputs, and that of the result.
type Contract = (&'static [Class], Class);

#[derive(Clone, Copy)]
pub(super) struct Operation(Meaning, &'static [Contract]);

impl Operation {
    pub fn named(method: &str) -> Option<Self> {
        const SUMS: Contract = (&[Summand, Summand], Sum);
        Some(match method {
            "zero" => Self(Meaning::Zero, &[(&[], Product), (&[], Operand)]),
            "add" => Self(Meaning::Add, &[(&[Product, Product], FirstSum), SUMS]),
            "sub" => Self(Meaning::Sub, &[(&[Product, Product], Sum), SUMS]),
            "sub_as_summand" => Self(Meaning::Sub, &[(&[Product, Product], FirstSum)]),
            "sum_to_summand" => Self(Meaning::Same, &[(&[FirstSum], Summand)]),
            "to_operand" => Self(Meaning::Same, &[(&[Sum], Operand), (&[Product], Operand)]),
            "to_summand" => Self(Meaning::Same, &[(&[Operand], Converted)]),
            "finish_carry" => Self(Meaning::Same, &[(&[Uncarried], Product), (&[Operand], Operand)]),
            "conjugate" => Self(Meaning::Conjugate, &[(&[Operand], Operand)]),
            "mul" | "low_latency_product::<false>" => Self(Meaning::Mul, &[(&[Operand, Operand], Product)]),
            "square" => Self(Meaning::Square, &[(&[Operand], Product)]),
            "low_latency_product::<true>" => Self(Meaning::SquareOfTwins, &[(&[Operand], Product)]),
            "uncarried_product::<false>" => Self(Meaning::Mul, &[(&[Operand, Operand], Uncarried)]),
            "uncarried_product::<true>" => Self(Meaning::SquareOfTwins, &[(&[Operand], Uncarried)]),
            "add_multiple" => Self(Meaning::AddMultiple, &[(&[Product, Operand], Sum)]),
            "add_multiple_as_operand" => Self(Meaning::AddMultiple, &[(&[Product, Operand], Operand)]),
            "add_multiple_or_square" => Self(Meaning::AddMultipleOrSquare, &[(&[Product, Operand], Sum)]),
            "scale" => Self(Meaning::Scale, &[(&[Operand], Operand)]),
            _ => return None,
        })
    }

    pub(super) fn prove_contracts(
        self,
        build: &Build,
        field: &Representation,
        function: &'static Function,
    ) -> Result<()> {
        for &(inputs, class) in self.1 {
            // A field with room does no work to make a summand.
            let class = if class == Summand && field.has_room { Converted } else { class };
            let bounds = self.bounds(
                build,
                field,
                function,
                Vec::from_iter(inputs.iter().map(|&class| field.bounds(class))),
                class,
            )?;
            for (found, stated) in bounds.iter().zip(field.bounds(class)) {
                ensure!(stated.contains(found), "a limb in {found} may pass the bound {stated} of {class:?}");
            }
        }
        Ok(())
    }

    /// Its result is any element that the proof for the inputs' bounds allows.
    fn apply(self, build: &Build, field: &Representation, machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
        let (count, mut values, mut bounds) = (self.1[0].0.len(), Vec::new(), Vec::new());
        // Zero needs no proof to run, and an unknown of the extension has no conjugate among polynomials.
        if matches!(self.0, Meaning::Zero | Meaning::Conjugate) {
            return Ok(None);
        }
        for index in 0..count {
            let element = machine.argument(call, index, field.length)?;
            let is_twin = self.0 != Meaning::SquareOfTwins || element == machine.argument(call, 1, field.length)?;
            ensure!(is_twin, "a square has two operands");
            let (residues, found) = field.examine(&mut machine.words, &element)?;
            values.push(residues);
            bounds.push(found);
        }
        let factors = match self.factor_length(field) {
            Some(length) => self.read_factors(field, &machine.argument(call, count, length)?, &mut machine.words)?,
            None => Vec::new(),
        };
        // The narrowest contract that covers the call serves, so that one proof does for many. But a sum's bounds follow
        // those of its terms, and formulas count on that.
        let is_sum = matches!(self.0, Meaning::Add | Meaning::Sub) && !field.limbs().any(Limb::is_whole);
        let is_exact = is_sum || field.has_room;
        let covers =
            |stated: &Bounds, found: &Bounds| stated.iter().zip(found).all(|(stated, found)| stated.contains(found));
        let contracts =
            self.1.iter().map(|(inputs, class)| (Vec::from_iter(inputs.iter().map(|&it| field.bounds(it))), *class));
        let covering =
            contracts.filter(|(stated, _)| !is_exact && stated.iter().zip(&bounds).all(|(a, b)| covers(a, b)));
        let narrowest = covering.min_by_key(|(stated, _)| stated[0][0].width());
        let (bounds, class) = narrowest.unwrap_or((bounds, self.1[self.1.len() - 1].1));
        let bounds = self.bounds(build, field, call.function, bounds, class)?;
        let results = self.results(&values, &factors, field.lanes.len());
        let results = Vec::from_iter(results.iter().map(|value| machine.words.algebra.residue(value, &field.prime)));
        field.congruent_to(&mut machine.words, &results, &bounds).map(Some)
    }

    /// The number in each lane of the result, from those of the inputs and each lane's factor.
    fn results(self, inputs: &[Vec<Polynomial>], factors: &[Polynomial], lanes: usize) -> Vec<Polynomial> {
        let result = |lane: usize| {
            let input = |index: usize| &inputs[index][lane];
            match (self.0, lane % 4) {
                (Meaning::Zero, _) => Polynomial::ZERO,
                (Meaning::Same, _) | (Meaning::AddMultipleOrSquare, 1) => input(0).clone(),
                (Meaning::Conjugate, _) => input(0).substitute(|atom| (atom == I).then(|| -&Polynomial::from(I))),
                (Meaning::Add, _) => input(0) + input(1),
                (Meaning::Sub, _) => input(0) - input(1),
                (Meaning::Mul, _) => input(0) * input(1),
                (Meaning::Square | Meaning::SquareOfTwins, _) => input(0) * input(0),
                (Meaning::AddMultiple, _) | (Meaning::AddMultipleOrSquare, 0) => input(0) + input(1) * &factors[lane],
                (Meaning::AddMultipleOrSquare, _) => input(1) * input(1),
                (Meaning::Scale, _) => input(0) * &factors[lane],
            }
        };
        (0..lanes).map(result).collect()
    }

    fn factor_length(self, field: &Representation) -> Option<usize> {
        match self.0 {
            Meaning::AddMultiple => Some(field.vector.length),
            Meaning::Scale => Some(16),
            Meaning::AddMultipleOrSquare => Some(8),
            _ => None,
        }
    }

    /// Each lane's factor, which must be one of those that [`any_factors`](Self::any_factors) covers.
    fn read_factors(self, field: &Representation, bytes: &[Byte], words: &mut Words) -> Result<Vec<Polynomial>> {
        let mut factors = Vec::new();
        for (lane, places) in field.vector.lanes.iter().enumerate() {
            let (factor, least) = match self.0 {
                Meaning::Scale => (words.read(&bytes[4 * (lane % 4)..][..4], View::Signed)?, 1 - two_to(FACTOR_BITS)),
                Meaning::AddMultiple => {
                    ensure!(
                        places.iter().all(|&place| bytes[place..][..8] == bytes[places[0]..][..8]),
                        "a pair differs"
                    );
                    (words.read(&bytes[places[0]..][..8], View::Unsigned)?, BigInt::ZERO)
                }
                _ => {
                    let factor = words.read(bytes, View::Unsigned)?;
                    ensure!(factor.trailing_zeros() != Some(0), "the factor may be odd");
                    (factor, BigInt::ZERO)
                }
            };
            words.algebra.prove_within(&factor, &Interval::new(least, two_to(FACTOR_BITS) - 1))?;
            factors.push(factor);
        }
        Ok(factors)
    }

    /// The argument for any factors. The code branches on the signs of those of a scaling, so the mask gives them.
    fn any_factors(self, field: &Representation, words: &mut Words, negatives: u32) -> Option<Bytes> {
        let positive = Interval::unsigned(FACTOR_BITS);
        match self.0 {
            Meaning::AddMultiple => Some(field.vector.with_words(|_| words.input(positive.clone(), 8).1)),
            Meaning::Scale => Some(Vec::from_iter((0..4).flat_map(|k| {
                let magnitude = words.algebra.input(Interval::new(negatives >> k & 1, positive.max.clone()));
                words.write(if negatives >> k & 1 == 1 { -&magnitude } else { magnitude }, 4)
            }))),
            Meaning::AddMultipleOrSquare => {
                let half = words.algebra.input(Interval::unsigned(FACTOR_BITS - 1));
                Some(words.write(half * constant(2), 8))
            }
            _ => None,
        }
    }

    /// Proves the function right for all inputs within these bounds, once, and gives the bounds of its result.
    fn bounds(
        self,
        build: &Build,
        field: &Representation,
        function: &'static Function,
        inputs: Vec<Bounds>,
        class: Class,
    ) -> Result<Bounds> {
        let outcome = build
            .operations
            .0
            .lock()
            .expect("no holder panics")
            .entry((function.name, inputs.clone()))
            .or_default()
            .clone();
        let outcome = outcome.get_or_init(|| {
            let mut cases = (0..if self.0 == Meaning::Scale { 16 } else { 1 }).map(|negatives| {
                let mut machine = build.machine();
                let elements = inputs.iter().map(|bounds| field.any(&mut machine.words, bounds));
                let (values, mut arguments): (Vec<_>, Vec<_>) = elements.collect::<Result<_>>()?;
                if self.0 == Meaning::SquareOfTwins {
                    arguments.push(arguments[0].clone());
                }
                let factors = self.any_factors(field, &mut machine.words, negatives);
                arguments.extend(factors.clone());
                let factors =
                    factors.map_or(Ok(Vec::new()), |bytes| self.read_factors(field, &bytes, &mut machine.words))?;
                // A saturated number's bound takes a proof at each step, so an extension builds on those of its base.
                let in_base = |machine: &mut Machine, call: &Call| {
                    let base = field.base.as_ref().filter(|base| base.limbs().all(Limb::is_whole));
                    base.map_or(Ok(None), |base| base.stand_in(build, machine, call))
                };
                let result = machine.call(
                    function,
                    &mut Vec::from_iter(arguments.iter().map(|bytes| Value(bytes))),
                    &in_base,
                )?;
                field.prove_element(
                    &mut machine.words,
                    &result,
                    &self.results(&values, &factors, field.lanes.len()),
                    class,
                    false,
                )
            });
            let first = cases.next().context("there is a case")??;
            cases.try_fold(first, |all, case| Ok(all.iter().zip(case?).map(|(a, b)| a.hull(&b)).collect()))
        });
        outcome.as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
    }
}

impl Representation {
    /// Stands in for a call, if it is one of this representation's operations.
    pub fn stand_in(&self, build: &Build, machine: &mut Machine, call: &Call) -> Result<Option<Bytes>> {
        let method = call
            .function
            .title
            .strip_prefix('<')
            .and_then(|rest| rest.strip_prefix(&self.name)?.strip_prefix(" as Field>::"));
        method.and_then(Operation::named).map_or(Ok(None), |operation| operation.apply(build, self, machine, call))
    }

    /// Proves that the element has these residues, and gives its bounds. A saturated number is always held to those of the
    /// class, and with `is_strict` so is every limb.
    pub fn prove_element(
        &self,
        words: &mut Words,
        element: &[Byte],
        residues: &[Polynomial],
        class: Class,
        is_strict: bool,
    ) -> Result<Bounds> {
        let limbs = self.read(words, element)?;
        for (lane, (value, wanted)) in self.values(&limbs).iter().zip(residues).enumerate() {
            words.algebra.prove_congruent(value, wanted, &self.prime).with_context(|| format!("in lane {lane}"))?;
        }
        let bound = |(limb, value): (&Limb, &Polynomial)| {
            let (found, stated) = (words.algebra.interval(value), &limb.classes[class as usize]);
            if !limb.is_whole() && !is_strict {
                return Ok(found);
            }
            words.algebra.prove_within(value, stated)?;
            Ok(found.intersection(stated))
        };
        self.limbs().zip(&limbs).map(bound).collect()
    }
}
