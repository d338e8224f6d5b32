//! A curve's subgroup in general registers, for the methods of [`sums`](arith::curve::sums).

use core::marker::PhantomData;

use super::{Point, Weierstrass};
use crate::tower::Coordinate;
use arith::curve::sums::fixed::masks;
use arith::curve::sums::split::Parts;
use arith::curve::sums::{Law, Number};

/// The points of order r.
#[derive(Clone, Copy)]
pub struct Subgroup<C>(pub PhantomData<C>);

#[rustfmt::skip]
impl<C: Weierstrass> Law for Subgroup<C> {
    type Point = Point<C>;
    type Addend = Point<C>;
    const PARTS: usize = C::PARTS;
    const PART_BITS: u32 = C::PART_BITS;
    const CROSSOVERS: [usize; 2] = C::CROSSOVERS;

    #[inline(always)] fn identity(self) -> Point<C> { Point::IDENTITY }
    #[inline(always)] fn addend(self, point: &Point<C>) -> Point<C> { *point }
    #[inline(always)] fn point(self, addend: &Point<C>) -> Point<C> { *addend }
    #[inline(always)] fn add(self, sum: &mut Point<C>, addend: &Point<C>) { sum.add_assign(addend) }
    #[inline(always)] fn double(self, point: &mut Point<C>, times: u32) { point.double(times) }
    #[inline(always)] fn negate(self, addend: &Point<C>) -> Point<C> { addend.negate() }
    #[inline(always)] fn map(self, point: &mut Point<C>) { *point = C::endomorphism(point) }
    #[inline(always)] fn split(scalar: &Number) -> Parts { C::split(scalar) }

    #[inline(never)]
    fn choose(self, table: &[Point<C>], index: u64, is_negated: u64) -> Point<C> {
        let masks = &masks(index);
        let pick = |part: fn(&Point<C>) -> &C::Field| Coordinate::pick(table.iter().map(part), masks);
        let y: C::Field = pick(|point| &point.y);
        Point { x: pick(|point| &point.x), y: y.negate_if(is_negated), z: pick(|point| &point.z) }
    }

    #[cfg(feature = "alloc")]
    fn pippenger_vartime(self, terms: alloc::vec::Vec<(Point<C>, arith::curve::sums::split::Part)>) -> Point<C> {
        super::buckets::sum_vartime(self, terms)
    }
}
