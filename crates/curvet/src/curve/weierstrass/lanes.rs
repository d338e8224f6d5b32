//! The formulas of [`super`] over Fp2, with one point's coordinates in eight lanes: two rounds of products each.
//!
//! They are homogeneous, so the factor that entering the lanes leaves on all coordinates does no harm.

use core::marker::PhantomData;

use super::{Point, Weierstrass};
use crate::cpu::OctLanes;
use crate::curve::sums::fixed::masks;
use crate::curve::sums::split::Parts;
use crate::curve::sums::{self, Law, Method, Number, Terms};
use crate::field::tower::Coordinate;
use crate::field::tower::lanes::Slots;

/// x, y and z, carried and of at most [`SIZE`].
type Coordinates<L, C> = Slots<L, <<C as Weierstrass>::Field as Coordinate>::Over>;

/// That of a doubled point is 2, and of its negative 8.
const SIZE: u64 = 8;

#[derive(Clone, Copy)]
pub struct InLanes<L, C>(pub L, pub PhantomData<C>);

impl<L: OctLanes, C: Weierstrass> InLanes<L, C> {
    fn load(self, point: &Point<C>) -> Coordinates<L, C> {
        outlined!(self.0, point = point => Slots::load(self.0, [&point.x, &point.y, &point.z]))
    }

    fn store(self, point: &Coordinates<L, C>) -> Point<C> {
        let [x, y, z] = outlined!(self.0, point = point => point.store());
        Point { x, y, z }
    }

    pub fn sum(self, method: Method, terms: Terms<Point<C>>) -> Point<C> {
        let get = &|i| {
            let (point, scalar) = (terms.get)(i);
            (self.load(&point), scalar)
        };
        self.store(&sums::sum(self, method, Terms { count: terms.count, get }))
    }

    pub fn times_sparse(self, point: &Point<C>, factor: u64) -> Point<C> {
        self.store(&sums::sparse_multiple(self, &self.load(point), factor))
    }

    /// From size 1 to at most 36.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn times_3b(a: &Coordinates<L, C>) -> Coordinates<L, C> {
        let ([re, im], ia) = (C::THREE_B, a.times_i(1));
        a.multiple(re.unsigned_abs()).plus(&if im < 0 { ia.negate(4) } else { ia }.multiple(im.unsigned_abs()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn negative(point: &Coordinates<L, C>) -> Coordinates<L, C> {
        point.mix(&point.negate(SIZE / 2), [0, 5, 2, 3]).carry()
    }
}

impl<L: OctLanes, C: Weierstrass> Law for InLanes<L, C> {
    type Point = Coordinates<L, C>;
    type Addend = Coordinates<L, C>;
    const PARTS: usize = C::PARTS;
    const PART_BITS: u32 = C::PART_BITS;
    /// Those of a group whose buckets are not affine.
    const CROSSOVERS: [usize; 2] = [6, 1024];

    fn identity(self) -> Self::Point {
        self.load(&Point::IDENTITY)
    }

    fn addend(self, point: &Self::Point) -> Self::Point {
        *point
    }

    fn add(self, sum: &mut Self::Point, addend: &Self::Point) {
        outlined!(self.0, q = addend => {
            let ([p, ip], [re, im], next) = (&sum.left(SIZE), &q.right(), [1, 2, 0, 3]);
            // (xx, yy, zz), and the sums (xy, yz, zx).
            let straight = Slots::dot(&[[p, re], [ip, im]]);
            let crossed = Slots::dot(&[[p, &re.pick(next)], [ip, &im.pick(next)], [&p.pick(next), re], [&ip.pick(next), im]]);
            let (yy, bzz_bzx) = (straight.pick([1; 4]), Self::times_3b(&straight.mix(&crossed, [2, 2, 2, 6])));
            let (plus, minus) = (yy.plus(&bzz_bzx), yy.plus(&bzz_bzx.negate(64)));
            let [a, ia] = &crossed.mix(&plus, [0, 4, 1, 3]).carry().left(64);
            let [b, ib] = &crossed.negate(1).mix(&straight.multiple(3), [1, 4, 4, 3]).carry().left(4);
            let [a_re, a_im] = &minus.mix(&plus, [0, 0, 4, 0]).carry().right();
            let [b_re, b_im] = &bzz_bzx.mix(&crossed, [3, 3, 4, 3]).carry().right();
            *sum = Slots::dot(&[[a, a_re], [ia, a_im], [b, b_re], [ib, b_im]]);
        });
    }

    /// With e = 3bz² and d = y² - 3e, the double is (2xyd, (y² + e)d + 8ey², 8y³z).
    fn double(self, point: &mut Self::Point, times: u32) {
        outlined!(self.0 => {
            for _ in 0..times {
                let xy_yy_yz_zz = Slots::product(&point.pick([0, 1, 1, 2]).left(SIZE), &point.pick([1, 1, 2, 2]).right());
                let (yy, e) = (xy_yy_yz_zz.pick([1; 4]), Self::times_3b(&xy_yy_yz_zz.pick([3; 4])));
                let d = yy.plus(&e.multiple(3).negate(128));
                let low = xy_yy_yz_zz.plus(&xy_yy_yz_zz.mix(&e, [0, 4, 0, 0]));
                let left = low.mix(&xy_yy_yz_zz.mix(&e, [0, 0, 2, 4]).multiple(8), [0, 1, 6, 7]).carry();
                let terms = Slots::product(&left.left(512), &d.mix(&yy, [0, 0, 4, 4]).carry().right());
                *point = terms.mix(&terms.plus(&terms.pick([3; 4])), [0, 5, 2, 3]).carry();
            }
        });
    }

    fn negate(self, addend: &Self::Point) -> Self::Point {
        outlined!(self.0, point = addend => Self::negative(point))
    }

    fn choose(self, table: &[Self::Point], index: u64, is_negated: u64) -> Self::Point {
        outlined!(self.0, table = table, masks = &masks(index) => {
            let mut chosen = table[0];
            for (entry, mask) in table.iter().zip(masks).skip(1) {
                chosen = Slots::select(*mask, &chosen, entry);
            }
            Slots::select(is_negated, &chosen, &Self::negative(&chosen))
        })
    }

    fn point(self, addend: &Self::Point) -> Self::Point {
        *addend
    }

    fn map(self, point: &mut Self::Point) {
        let [x, y] = C::IMAGE_FACTORS;
        let factors = self.load(&Point { x, y, z: Coordinate::ONE });
        outlined!(self.0, factors = &factors => {
            *point = Slots::product(&factors.left(1), &point.conjugate(SIZE).carry().right());
        });
    }

    fn split(scalar: &Number) -> Parts {
        C::split(scalar)
    }
}
