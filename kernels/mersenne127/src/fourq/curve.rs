//! FourQ's constants, and its points as bytes.

use crate::field::{Fp2, M127Squared, square_roots};
use arith::Error;
use arith::cpu::{Cpu, MAX_LANES, QuadLanes, Row};
use arith::curve::comb::Edwards;
use arith::curve::edwards::Completed;
use arith::curve::edwards_quad::Quad;
use arith::curve::tables;
use arith::field::inversion::Fraction;
use arith::field::order::Order;
use arith::field::words::hex;
use arith::field::{Field, Operand, Words};

#[derive(Clone, Copy)]
pub struct Curve;

pub const D: Fp2 = Fp2::new(0xe4_0000000000000142, 0x5e472f846657e0fc_b3821488f1fc0c8d);

/// The curve has 392 times as many points.
pub static ORDER: Order = Order::new(hex("29cbc14e5e0a72f05397829cbc14e5dfbd004dfe0f79992fb2540ec7768ce7"));

pub static COMB: [Row; Curve::BLOCKS * Curve::ROWS_PER_BLOCK] = tables::rows(include_bytes!("comb.bin"));

impl Edwards for Curve {
    type Over = M127Squared;
    /// x and y.
    type Output = Fraction<[u64; 4], 2>;
    const TWO_D: [u64; 4] = Fp2::new(0x1c8_0000000000000284, 0x3c8e5f08ccafc1f9_67042911e3f8191b).words();
    const SCALAR_BITS: u32 = 247;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store<F: Field<Of = M127Squared>>(out: &mut [Self::Output], p: &Completed<F>) {
        p.store_x_and_y(out);
    }
}

/// Any point of the curve.
#[derive(Clone, Copy)]
pub struct Affine {
    pub x: Fp2,
    pub y: Fp2,
}

pub const GENERATOR: Affine = Affine {
    x: Fp2::new(0x1a3472237c2fb305_286592ad7b3833aa, 0x1e1f553f2878aa9c_96869fb360ac77f6),
    y: Fp2::new(0x0e3fee9ba120785a_b924a2462bcbb287, 0x6e1c4af8630e0242_49a7c344844c8b5c),
};

impl Affine {
    pub fn from_numbers(&[x, y]: &[[u64; 4]; 2]) -> Self {
        Self { x: Fp2::from_words(x), y: Fp2::from_words(y) }
    }

    /// X, Y, T and Z.
    pub fn extended(&self) -> [[u64; 4]; 4] {
        [self.x, self.y, self.x * self.y, Fp2::ONE].map(Fp2::words)
    }

    /// y, with the sign of x in the top bit.
    pub fn encode(&self, out: &mut [u8]) {
        let mut words = self.y.canonical().words();
        words[3] |= self.x.sign() << 63;
        words.write(out);
    }

    pub fn decode_vartime(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_all_vartime(cpu, bytes)[0]
    }

    /// Decodes at most as many packed points as the widest kernel has lanes. It accepts exactly what `encode` writes.
    pub fn decode_all_vartime(cpu: Cpu, packed: &[u8]) -> [Result<Self, Error>; MAX_LANES] {
        let (encodings, _) = packed.as_chunks::<32>();
        let mut points = [Err(Error::NonCanonical); MAX_LANES];
        let mut quotients = [[Fp2::ONE; 2]; MAX_LANES];
        for ((point, quotient), mut bytes) in points.iter_mut().zip(&mut quotients).zip(encodings.iter().copied()) {
            bytes[31] &= 0x7f;
            if let Some(y) = Fp2::read_canonical(&bytes) {
                // d is not a square, so the denominator is not zero.
                *quotient = [y.square() - Fp2::ONE, D * y.square() + Fp2::ONE];
                *point = Ok(Self { x: Fp2::ZERO, y });
            }
        }
        let roots = square_roots(cpu, &quotients[..encodings.len()]);
        for ((point, root), bytes) in points.iter_mut().zip(roots).zip(encodings) {
            let sign = u64::from(bytes[31] >> 7);
            *point = point.and_then(|Self { y, .. }| match root.value.with_sign(sign) {
                _ if root.exists == 0 => Err(Error::NotOnCurve),
                x if x.sign() != sign => Err(Error::NonCanonical),
                x => Ok(Self { x, y }),
            });
        }
        points
    }
}

/// A point for each lane.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn load<F: Field<Of = M127Squared>>(field: F, points: &[Affine]) -> Completed<F> {
    let [mut x, mut y] = [[[0; 4]; MAX_LANES]; 2];
    for (lane, point) in points.iter().enumerate() {
        (x[lane], y[lane]) = (point.x.words(), point.y.words());
    }
    Completed::affine(Operand::load(field, &x), Operand::load(field, &y))
}

/// 392 = 8 (1 + 16 (1 + 2)): runs of doublings, and whether an addition follows.
const COFACTOR_CHAIN: [(u32, bool); 3] = [(1, true), (4, true), (3, false)];

/// The point times 392.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn clear_cofactor<F: Field<Of = M127Squared>>(point: &Completed<F>) -> Completed<F> {
    let field = point.e.field();
    let mut multiple = *point;
    let cached = point.cached(&Operand::load(field, &[Curve::TWO_D]));
    for (doublings, adds) in COFACTOR_CHAIN {
        for _ in 0..doublings {
            multiple.set_double();
        }
        if adds {
            multiple.add(&cached);
        }
    }
    multiple
}

/// Multiplies by the cofactor, with the point's X, Y, T and Z in four lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn clear_cofactor_quad<F: Field<Of = M127Squared, Lanes: QuadLanes>>(field: F, point: &Affine) -> [[u64; 4]; 4] {
    let [one, two] = [1, 2].map(Words::small);
    let mut multiple = Quad::load(field, &point.extended());
    let cached = multiple.cached(&Operand::load(field, &[one, one, Curve::TWO_D, two]));
    for (doublings, adds) in COFACTOR_CHAIN {
        for _ in 0..doublings {
            multiple = multiple.double();
        }
        if adds {
            multiple = multiple.add(&cached);
        }
    }
    multiple.numbers()
}
