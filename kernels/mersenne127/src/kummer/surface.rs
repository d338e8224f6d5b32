//! The surface in squared form, and its points as bytes.

use crate::field::Fp;
use arith::Error;
use arith::field::Words;
use arith::field::inversion::Fraction;
use arith::field::words::hex;

/// The prime order of the base point.
pub const ORDER: [u64; 4] = hex("4000000000000000334d69820c75294ad3d8036065eab00b88cf4b47bf3fa43");
pub const SCALAR_BITS: u32 = 251;

pub const IDENTITY: [i32; 4] = [11, -22, -19, -3];
/// The reciprocals of the identity's coordinates, and of their Hadamard transform, up to a factor.
pub const INVERSE_IDENTITY: [i32; 4] = [-114, 57, 66, 418];
pub const INVERSE_DUAL: [i32; 4] = [-833, 2499, 1617, 561];

/// A point (x : y : z : t) as x/y, x/z and x/t, which is how it travels and how the ladder needs it.
#[derive(Clone, Copy)]
pub struct Ratios(pub [Fp; 3]);

pub const BASE: Ratios = Ratios([Fp::new(6), Fp::new(0x6b373971f8a71f9d_56c7af4d6b1e3068), Fp::ONE]);

/// (x : y : z : t).
#[derive(Clone, Copy)]
pub struct Point(pub [Fp; 4]);

impl Ratios {
    pub fn decode_vartime(bytes: &[u8]) -> Result<Self, Error> {
        let field = |i: usize| Fp::read_canonical(&bytes[16 * i..][..16]).ok_or(Error::NonCanonical);
        let ratios = Self([field(0)?, field(1)?, field(2)?]);
        // Twist security covers only the surface: nothing is known of the ladder elsewhere.
        let is_point = ratios.0.iter().all(|ratio| ratio.zero_mask() == 0) && ratios.point().is_on_surface_vartime();
        if is_point { Ok(ratios) } else { Err(Error::NotOnCurve) }
    }

    pub fn point(&self) -> Point {
        let [b, c, d] = self.0;
        Point([b * c * d, c * d, b * d, b * c])
    }

    /// All ones if this is the identity.
    pub fn identity_mask(&self) -> u64 {
        let [x, rest @ ..] = Point::identity().0;
        self.0.iter().zip(rest).fold(u64::MAX, |all, (&ratio, divisor)| all & (ratio * divisor - x).zero_mask())
    }

    /// Whether this is the identity, or one of the three points of order 2 that have no zero coordinate.
    pub fn has_small_order_vartime(&self) -> bool {
        let identity = Point::identity().0;
        let is_translate =
            |by: usize| (1..4).all(|i| (self.0[i - 1] * identity[i ^ by] - identity[by]).zero_mask() != 0);
        (0..4).any(is_translate)
    }
}

impl Point {
    pub fn identity() -> Self {
        Self(IDENTITY.map(|coordinate| Fp::signed(coordinate.into())))
    }

    fn is_on_surface_vartime(&self) -> bool {
        let [x, y, z, t] = self.0;
        let small = Fp::signed;
        let quadric = small(306_475) * (x.square() + y.square() + z.square() + t.square())
            - small(485_875) * (x * t + y * z)
            - small(12_259) * (x * z + y * t)
            + small(240_875) * (x * y + z * t);
        (quadric.square() + small(344_574_175_176) * (x * y) * (z * t)).zero_mask() != 0
    }

    /// Its ratios, which are all zero if any coordinate is.
    pub fn fraction(&self) -> Fraction<[u64; 2], 3> {
        let [x, y, z, t] = self.0;
        let (xy, zt) = (x * y, z * t);
        Fraction { numerators: [x * zt, xy * t, xy * z].map(Fp::words), denominator: (y * zt).words() }
    }
}

/// Writes canonical ratios.
pub fn encode(ratios: &[[u64; 2]; 3], out: &mut [u8]) {
    ratios.iter().zip(out.chunks_exact_mut(16)).for_each(|(ratio, out)| ratio.write(out));
}
