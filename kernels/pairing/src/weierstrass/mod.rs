//! Points of y² = x³ + b, by the formulas of Renes, Costello and Batina ("Complete addition formulas for prime order
//! elliptic curves"). They are right for all points of a curve of odd order. Everything here is constant-time.

pub mod base;
#[cfg(feature = "alloc")]
mod buckets;
#[cfg(feature = "alloc")]
pub mod chords;
pub mod lanes;
mod law;

pub use law::Subgroup;

use core::marker::PhantomData;

use crate::tower::{Coordinate, Unreduced};
use arith::curve::sums::split::Parts;
use arith::curve::sums::{self, Method, Number, Terms};

/// A curve, with an endomorphism that multiplies its points of order r by a constant.
pub trait Weierstrass: Copy + 'static {
    type Field: Coordinate;
    const B: Self::Field;
    /// See [`Law`](sums::Law) for these three.
    const PARTS: usize;
    const PART_BITS: u32;
    const CROSSOVERS: [usize; 2];

    /// The parts of 3b.
    const THREE_B: [i32; 2];
    /// The endomorphism conjugates each coordinate, and multiplies x and y by these.
    const IMAGE_FACTORS: [Self::Field; 2];

    /// Multiplies by 3b, with additions alone.
    fn times_3b(a: &Self::Field) -> Self::Field;
    fn split(scalar: &Number) -> Parts;

    /// φ over Fp, whose factor for y is 1, and ψ over Fp2.
    fn endomorphism(&Point { x, y, z }: &Point<Self>) -> Point<Self> {
        let [for_x, for_y] = &Self::IMAGE_FACTORS;
        let y = if Self::Field::DEGREE == 1 { y } else { y.conjugate().mul(for_y) };
        Point { x: x.conjugate().mul(for_x), y, z: z.conjugate() }
    }
}

/// (x/z, y/z).
#[derive(Clone, Copy)]
pub struct Point<C: Weierstrass> {
    pub x: C::Field,
    pub y: C::Field,
    pub z: C::Field,
}

/// x and y, of any point but the identity.
pub type Affine<C> = [<C as Weierstrass>::Field; 2];

/// The coefficients of y, x and 1 in the equation of a line.
pub type Equation<C> = [<C as Weierstrass>::Field; 3];

/// Doublings in a row from which Jacobian coordinates repay the two conversions.
const JACOBIAN_RUN: u32 = 4;

impl<C: Weierstrass> Point<C> {
    pub const IDENTITY: Self = Self { x: Coordinate::ZERO, y: Coordinate::ONE, z: Coordinate::ZERO };

    pub const fn from_affine([x, y]: Affine<C>) -> Self {
        Self { x, y, z: Coordinate::ONE }
    }

    /// Zeros for the identity.
    pub fn affine(&self) -> Affine<C> {
        let inverse = self.z.invert();
        [self.x.mul(&inverse), self.y.mul(&inverse)]
    }

    #[inline(always)]
    pub fn assign_if(&mut self, mask: u64, other: &Self) {
        self.x = Coordinate::select(mask, &self.x, &other.x);
        self.y = Coordinate::select(mask, &self.y, &other.y);
        self.z = Coordinate::select(mask, &self.z, &other.z);
    }

    pub fn equal_mask(&self, other: &Self) -> u64 {
        let agree = |ours: &C::Field, theirs: &C::Field| ours.mul(&other.z).equal_mask(&theirs.mul(&self.z));
        agree(&self.x, &other.x) & agree(&self.y, &other.y)
    }

    pub fn negate(&self) -> Self {
        Self { y: self.y.negate(), ..*self }
    }

    pub fn add(&self, other: &Self) -> Self {
        let mut sum = *self;
        sum.add_assign(other);
        sum
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.negate())
    }

    pub fn twice(&self) -> Self {
        let mut point = *self;
        point.double(1);
        point
    }

    /// 12 products and 9 reductions.
    #[inline(never)]
    pub fn add_assign(&mut self, other: &Self) {
        let (xx, yy, zz) = (self.x.mul(&other.x), self.y.mul(&other.y), self.z.mul(&other.z));
        let xy = cross([&self.x, &self.y], [&other.x, &other.y], [&xx, &yy]);
        let yz = cross([&self.y, &self.z], [&other.y, &other.z], [&yy, &zz]);
        let xz = cross([&self.x, &self.z], [&other.x, &other.z], [&xx, &zz]);
        self.set_sum([&xx, &yy, &C::times_3b(&zz)], [&xy, &yz, &xz]);
    }

    /// 11 products and 8 reductions.
    #[inline(never)]
    pub fn add_affine(&mut self, [x, y]: &Affine<C>) {
        let (xx, yy) = (self.x.mul(x), self.y.mul(y));
        let xy = cross([&self.x, &self.y], [x, y], [&xx, &yy]);
        let (yz, xz) = (y.mul(&self.z).add(&self.y), x.mul(&self.z).add(&self.x));
        self.set_sum([&xx, &yy, &C::times_3b(&self.z)], [&xy, &yz, &xz]);
    }

    /// Becomes the sum of two points, given x₁x₂, y₁y₂ and 3b z₁z₂, and the sums such as x₁y₂ + x₂y₁.
    #[inline(always)]
    fn set_sum(&mut self, [xx, yy, bzz]: [&C::Field; 3], [xy, yz, xz]: [&C::Field; 3]) {
        let sum = yy.add(bzz);
        let difference = yy.sub(bzz);
        let bxz = C::times_3b(xz);
        let three_xx = xx.thrice();
        self.x = C::Field::dot::<true>([xy, yz], [&difference, &bxz]);
        self.y = C::Field::dot::<false>([&sum, &three_xx], [&difference, &bxz]);
        self.z = C::Field::dot::<false>([yz, &three_xx], [&sum, xy]);
    }

    /// 3M + 5S. Gives 2yz and y² - 3bz², which are the tangent's coefficients of y and 1.
    #[inline(never)]
    fn double_once(&mut self) -> [C::Field; 2] {
        let (yy, zz) = (self.y.square(), self.z.square());
        let two_yz = self.y.add(&self.z).square().sub(&yy).sub(&zz);
        let e = C::times_3b(&zz);
        let two_e = e.twice();
        let three_e = two_e.add(&e);
        let four_ee = two_e.square_wide();
        self.x = self.x.mul(&self.y).twice().mul(&yy.sub(&three_e));
        // From -6 to 2.
        self.y = yy.add(&three_e).square_wide().sub(&four_ee.add(&four_ee).add(&four_ee)).reduce();
        self.z = yy.twice().twice().mul(&two_yz);
        [two_yz, yy.sub(&e)]
    }

    pub fn double(&mut self, times: u32) {
        if times < JACOBIAN_RUN {
            return (0..times).for_each(|_| _ = self.double_once());
        }
        // The point is (x/z², y/z³) in between, and the identity is all zeros.
        self.x = self.x.mul(&self.z);
        self.y = self.y.mul(&self.z.square());
        (0..times).for_each(|_| self.double_jacobian());
        self.x = self.x.mul(&self.z);
        self.z = self.z.square().mul(&self.z);
        self.y = Coordinate::select(self.z.zero_mask(), &self.y, &Coordinate::ONE);
    }

    /// 3M + 4S, and 6 reductions. The result is scaled by a half, which saves most of its multiples.
    #[inline(never)]
    fn double_jacobian(&mut self) {
        let (xx, yy) = (self.x.square(), self.y.square());
        let slope = xx.add(&xx.half());
        let s = self.x.mul(&yy);
        self.z = self.y.mul(&self.z);
        self.x = slope.square().sub(&s).sub(&s);
        let run = s.sub(&self.x);
        self.y = match C::Field::DEGREE {
            1 => C::Field::dot::<true>([&slope, &yy], [&run, &yy]),
            _ => slope.mul_wide(&run).sub(&yy.square_wide()).reduce(),
        };
    }

    /// Doubles the point, and gives the tangent at it.
    pub fn double_with_tangent(&mut self) -> Equation<C> {
        let xx = self.x.square();
        let [y, c] = self.double_once();
        [y, xx.negate().thrice(), c]
    }

    /// Adds another point, and gives the line through both.
    pub fn add_with_chord(&mut self, other: &Self) -> Equation<C> {
        let minor = |a, b, c, d| C::Field::dot::<true>([a, c], [b, d]);
        let Self { x, y, z } = &*self;
        let q = other;
        let chord = [minor(z, &q.x, x, &q.z), minor(y, &q.z, z, &q.y), minor(x, &q.y, y, &q.x)];
        self.add_assign(other);
        chord
    }

    /// See [`sums::sparse_multiple`]. The point may lie outside the subgroup.
    pub fn times_sparse(&self, factor: u64) -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(law) = in_lanes() {
            return law.times_sparse(self, factor);
        }
        sums::sparse_multiple(Subgroup(PhantomData), self, factor)
    }

    pub fn sum(method: Method, terms: Terms<Self>) -> Self {
        // Over Fp, a long sum is faster with affine buckets, which give each lane a point of its own.
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(law) = in_lanes().filter(|_| C::Field::DEGREE == 2 || terms.count <= 64) {
            return law.sum(method, terms);
        }
        sums::sum(Subgroup(PhantomData), method, terms)
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
fn in_lanes<C>() -> Option<lanes::InLanes<impl arith::cpu::OctLanes, C>> {
    eight_lanes_for!(Pairing, arith::cpu::Cpu::chosen())
        .map(|ifma| lanes::InLanes(arith::cpu::x86::Zmm(ifma), PhantomData))
}

/// `a[0] * b[1] + a[1] * b[0]`, given the products `a[0] * b[0]` and `a[1] * b[1]`.
#[inline(always)]
fn cross<F: Coordinate>(a: [&F; 2], b: [&F; 2], products: [&F; 2]) -> F {
    a[0].add(a[1]).mul(&b[0].add_unreduced(b[1])).sub(products[0]).sub(products[1])
}
