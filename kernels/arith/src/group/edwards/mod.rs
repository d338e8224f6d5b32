//! What the groups on Edwards curves share: single points, outside any kernel. Everything here is constant-time.

pub mod laws;

use core::marker::PhantomData;

use crate::cpu::{Cpu, MAX_LANES, Portable};
use crate::curve::comb::Edwards;
use crate::curve::edwards::{Cached, Completed};
use crate::curve::sums::{Method, Number, Terms};
use crate::field::choice::BatchGain;
use crate::field::choice::Job;
use crate::field::dispatch::{self, Kernel, Representations, Spread};
use crate::field::inversion::Fraction;
use crate::field::order::Order;
use crate::field::{Field, FiniteField, Operand, Product, Words};
use laws::{Sum, on_law};

/// The x and y that a kernel leaves.
pub type Projective = Fraction<[u64; 4], 2>;

/// A curve whose addition law is complete.
pub trait Curve: Edwards<Over: FiniteField<Words = [u64; 4]>, Output = Projective> + Copy {
    const ORDER: &'static Order;
    /// See [`Law`](crate::curve::sums::Law).
    const CROSSOVERS: [usize; 2];
    /// The job by which [the table](crate::field::choice) chooses the form of its sums.
    const SUMS: Job = Job::FourLaneFormula;

    /// Multiplies at most as many points of the subgroup as there are lanes.
    fn multiply(cpu: Cpu, spread: Spread, points: &mut [Extended<Self>], scalar: &Number);
}

/// X, Y, T and Z, of any point of the curve.
#[derive(Clone, Copy)]
pub struct Extended<C>(pub [[u64; 4]; 4], PhantomData<C>);

impl<C: Curve> Extended<C> {
    pub const IDENTITY: Self = Self::new([[0; 4], [1, 0, 0, 0], [0; 4], [1, 0, 0, 0]]);

    pub const fn new(numbers: [[u64; 4]; 4]) -> Self {
        Self(numbers, PhantomData)
    }

    pub fn from_projective(&Fraction { numerators: [x, y], denominator: z }: &Projective) -> Self {
        let [e, h, f] = [x, y, z].map(|number| Self::cold(&number));
        Self::new(Completed { e, f, g: f, h }.numbers())
    }

    pub fn projective(&self) -> Projective {
        Fraction { numerators: [self.0[0], self.0[1]], denominator: self.0[3] }
    }

    /// Loads a number for arithmetic that is too short to repay the choice of a multiplier.
    fn cold(number: &[u64; 4]) -> Operand<<C::Over as Representations>::Saturated<Portable>> {
        Operand::load(Field::new(Portable), &[*number])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<F: Field<Of = C::Over>>(&self, field: F) -> [Product<F>; 4] {
        let mut coordinates = [Operand::small(field, 0).to_summand(); 4];
        unroll!(k in 4 => { coordinates[k] = Operand::load(field, &[self.0[k]]).to_summand() });
        coordinates
    }

    pub fn add(&self, other: &Self) -> Self {
        dispatch::on_gprs(Cpu::current(), Step(self, Some(other)))
    }

    pub fn double(&self) -> Self {
        dispatch::on_gprs(Cpu::current(), Step(self, None))
    }

    pub fn negate(&self) -> Self {
        let [x, y, t, z] = self.0;
        Self::new([Self::cold(&x).negate().number(), y, Self::cold(&t).negate().number(), z])
    }

    /// All ones if our coordinates number `a` and `b` have the ratio of the other's `c` and `d`.
    pub fn ratio_mask(&self, [a, b]: [usize; 2], other: &Self, [c, d]: [usize; 2]) -> u64 {
        let product = |ours: usize, theirs: usize| &Self::cold(&self.0[ours]) * &Self::cold(&other.0[theirs]);
        (&product(a, d) - &product(b, c)).canonical().zero_mask()
    }

    pub fn equal_mask(&self, other: &Self) -> u64 {
        self.ratio_mask([0, 3], other, [0, 3]) & self.ratio_mask([1, 3], other, [1, 3])
    }

    pub fn assign_if(&mut self, mask: u64, other: &Self) {
        (0..4).for_each(|k| self.0[k] = Words::select(mask, self.0[k], &other.0[k]));
    }

    /// The scalars need only be below 2^`SCALAR_BITS`, and the points may lie outside the subgroup.
    pub fn sum(cpu: Cpu, method: Method, terms: Terms<Self>) -> Self {
        on_law(cpu, Sum { method, terms })
    }

    /// All ones if the point's order is that of the subgroup, or 1.
    pub fn subgroup_mask(&self, cpu: Cpu) -> u64 {
        Self::sum(cpu, Method::StrausVartime, Terms { count: 1, get: &|_| (*self, C::ORDER.value) })
            .equal_mask(&Self::IDENTITY)
    }

    /// See [`Arithmetic::multiply_many`](super::Arithmetic::multiply_many).
    pub fn multiply_many<T>(cpu: Cpu, items: &mut [T], point: impl Fn(&mut T) -> &mut Self, scalar: &Number) {
        for (group, spread) in dispatch::groups::<C::Over>(cpu, items.len(), BatchGain::Large) {
            let items = &mut items[group];
            let mut points = [Self::IDENTITY; MAX_LANES];
            points.iter_mut().zip(&mut *items).for_each(|(place, item)| *place = *point(item));
            C::multiply(cpu, spread, &mut points[..items.len()], scalar);
            items.iter_mut().zip(points).for_each(|(item, multiple)| *point(item) = multiple);
        }
    }
}

/// A sum, or without a second point a double.
struct Step<'a, C>(&'a Extended<C>, Option<&'a Extended<C>>);

impl<C: Curve> Kernel<C::Over> for Step<'_, C> {
    type Output = Extended<C>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = C::Over>>(self, field: F) -> Extended<C> {
        let ([x, y, t, z], two_d) = (&self.0.load(field), Operand::load(field, &[C::TWO_D]));
        let mut result = Completed::affine(two_d, two_d);
        if let Some(other) = self.1 {
            let q = Cached::new(other.load(field).each_ref(), &two_d);
            result.set_sum([x, y, t, z], [&q.sum, &q.difference, &q.two_d_t], Some(&q.two_z), None);
        } else {
            result.set_double_of([x, y, z]);
        }
        Extended::new(result.numbers())
    }
}

/// The methods of `Arithmetic` that a newtype of `Extended` passes on.
#[macro_export]
macro_rules! forward_to_extended {
    ($curve:ty) => {
        const IDENTITY: Self = Self(Extended::IDENTITY);

        fn add(&self, other: &Self) -> Self {
            Self(self.0.add(&other.0))
        }

        fn negate(&self) -> Self {
            Self(self.0.negate())
        }

        fn double(&self) -> Self {
            Self(self.0.double())
        }

        fn assign_if(&mut self, mask: u64, other: &Self) {
            self.0.assign_if(mask, &other.0);
        }

        fn sum(cpu: Cpu, method: Method, terms: Terms<Self>) -> Self {
            let get = &|i| {
                let (Self(point), scalar) = (terms.get)(i);
                (point, scalar)
            };
            Self(Extended::sum(cpu, method, Terms { count: terms.count, get }))
        }

        fn multiply_many(cpu: Cpu, elements: &mut [Self], scalar: &Number) {
            Extended::<$curve>::multiply_many(cpu, elements, |element| &mut element.0, scalar);
        }
    };
}
pub use forward_to_extended;
