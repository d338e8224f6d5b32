//! BLS12-381's constants, and the formulas that depend on its parameter z.
//!
//! The tests of membership are Scott's ("A note on group membership tests for G1, G2 and GT on BLS pairing-friendly
//! curves").

use super::isogenies;
use crate::family::{Curve, Family, tables};
use crate::tower::{Coordinate, Fp2, Fp12, Tower, Twist};
use crate::weierstrass::{Affine, Point, Weierstrass, base};
use arith::curve::sums::Number;
use arith::curve::sums::split::{Lattice, Parts};
use arith::field::montgomery::Modulus;
use arith::field::order::Order;
use arith::field::residue::{Characteristic, Fp};
use arith::field::words::hex;
use arith::group::Endian;

const MINUS_Z: u64 = 0xd201_0000_0001_0000;
const Z: i128 = -(MINUS_Z as i128);
/// Modulo 2^128, which is all that a lattice needs.
const ZZ: i128 = Z.wrapping_mul(Z);

pub static ORDER: Order = Order::new(hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"));

#[derive(Clone, Copy)]
pub struct Parameters;

impl Characteristic for Parameters {
    type Words = [u64; 6];
    const MODULUS: &'static Modulus<[u64; 6]> = &Modulus::new(hex(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    ));
}

impl Tower for Parameters {
    const FROBENIUS: [Fp2<Self>; 5] = [
        Fp2::hex(
            "1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8",
            "fc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36fec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3",
        ),
        Fp2::hex(
            "0",
            "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac",
        ),
        Fp2::hex(
            "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09",
            "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09",
        ),
        Fp2::hex(
            "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad",
            "0",
        ),
        Fp2::hex(
            "5b2cfd9013a5fd8df47fa6b48b1e045f39816240c0b8fee8beadf4d8e9c0566c63a3e6e257f87329b18fae980078116",
            "144e4211384586c16bd3ad4afa99cc9170df3560e77982d0db45f3536814f0bd5871c1908bd478cd1ee605167ff82995",
        ),
    ];
    const ROOT_OF_MINUS_TWO: Fp<Self> =
        Fp::hex("d5e1c086ffe8016d063c6dad7a2fffc9072bb5785a686bcefeedc2e0124838bdccf325ee5d80be9902109f7dbc79812");
}

fn to_the_z(f: &Fp12<Parameters>) -> Fp12<Parameters> {
    f.power_cyclotomic(MINUS_Z).conjugate()
}

fn times_z<C: Weierstrass>(point: &Point<C>) -> Point<C> {
    point.times_sparse(MINUS_Z).negate()
}

impl Family for Parameters {
    type G1 = Base;
    type G2 = Twisted;
    const ENDIAN: Endian = Endian::Big;
    const TWIST: Twist = Twist::Multiplicative;
    const LOOP: u128 = MINUS_Z as u128;
    const CLOSES: bool = false;
    const TARGET_GENERATOR: Fp12<Self> = tables::target(include_bytes!("gt.bin"));
    const TARGET_CROSSOVERS: [usize; 2] = [6, 1024];

    /// (z - 1)²(z + p)(z² + p² - 1) + 3 (Hayashida, Hayasaka and Teruya, "Efficient final exponentiation via cyclotomic
    /// structure for pairings over families of elliptic curves").
    fn hard_part(f: &Fp12<Self>) -> Fp12<Self> {
        let a = to_the_z(f).mul(&f.conjugate());
        let b = to_the_z(&a).mul(&a.conjugate());
        let c = to_the_z(&b).mul(&b.frobenius());
        let d = to_the_z(&to_the_z(&c)).mul(&c.frobenius().frobenius()).mul(&c.conjugate());
        d.mul(&f.squared_cyclotomic()).mul(f)
    }

    fn target_mask(f: &Fp12<Self>) -> u64 {
        f.frobenius().equal_mask(&to_the_z(f))
    }
}

/// y² = x³ + 4, whose endomorphism multiplies G1 by -z².
#[derive(Clone, Copy)]
pub struct Base;

pub const GLV: Lattice<2> =
    Lattice { basis: [[ZZ, 1], [1, 1 - ZZ]], coordinates: [hex("17c6becf1e01faadd63f6e522f6cfee2e"), hex("2")] };

impl Weierstrass for Base {
    type Field = Fp<Parameters>;
    const B: Self::Field = Fp::hex("4");
    const PARTS: usize = 2;
    const PART_BITS: u32 = 127;
    const CROSSOVERS: [usize; 2] = [24, 48];
    const THREE_B: [i32; 2] = [12, 0];
    const IMAGE_FACTORS: [Self::Field; 2] =
        [Fp::hex("5f19672fdf76ce51ba69c6076a0f77eaddb3a93be6f89688de17d813620a00022e01fffffffefffe"), Fp::ONE];

    fn times_3b(a: &Self::Field) -> Self::Field {
        a.thrice().twice().twice()
    }

    fn split(scalar: &Number) -> Parts {
        GLV.split(scalar)
    }
}

impl Curve for Base {
    type Family = Parameters;
    const GENERATOR: Affine<Self> = [
        Fp::hex("17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
        Fp::hex("8b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"),
    ];

    fn table() -> &'static [Affine<Self>] {
        static TABLE: [Affine<Base>; base::entries::<Base>()] = tables::real_pairs(include_bytes!("g1.bin"));
        &TABLE
    }

    fn subgroup_mask(point: &Point<Self>) -> u64 {
        Self::endomorphism(point).equal_mask(&times_z(&times_z(point)).negate())
    }

    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2] {
        isogenies::TO_BASE.map(inputs)
    }

    fn clear_cofactor(point: &Point<Self>) -> Point<Self> {
        point.sub(&times_z(point))
    }
}

/// y² = x³ + 4ξ, whose endomorphism ψ multiplies G2 by z.
#[derive(Clone, Copy)]
pub struct Twisted;

pub const GLS: Lattice<4> = Lattice {
    basis: [[-Z, 1, 0, 0], [0, Z, -1, 0], [0, 0, -Z, 1], [1, 0, -1, Z]],
    coordinates: [
        hex("1381204ca56cd56b533cfcc0d3e76ec2892078a5e8573b29d"),
        hex("17c6becf1e01faadd63f6e522f6cfee2e"),
        hex("1cfbe4f7bd0027db3"),
        hex("2"),
    ],
};

impl Weierstrass for Twisted {
    type Field = Fp2<Parameters>;
    const B: Self::Field = Fp2::hex("4", "4");
    const PARTS: usize = 4;
    const PART_BITS: u32 = 64;
    const CROSSOVERS: [usize; 2] = [8, 16];
    const THREE_B: [i32; 2] = [12, 12];
    const IMAGE_FACTORS: [Self::Field; 2] = [
        Fp2::hex(
            "0",
            "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad",
        ),
        Fp2::hex(
            "135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2",
            "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09",
        ),
    ];

    fn times_3b(a: &Self::Field) -> Self::Field {
        a.mul_by_xi().thrice().twice().twice()
    }

    fn split(scalar: &Number) -> Parts {
        GLS.split(scalar)
    }
}

impl Curve for Twisted {
    type Family = Parameters;
    const GENERATOR: Affine<Self> = [
        Fp2::hex(
            "24aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
            "13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e",
        ),
        Fp2::hex(
            "ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801",
            "606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be",
        ),
    ];

    fn table() -> &'static [Affine<Self>] {
        static TABLE: [Affine<Twisted>; base::entries::<Twisted>()] = tables::complex_pairs(include_bytes!("g2.bin"));
        &TABLE
    }

    fn subgroup_mask(point: &Point<Self>) -> u64 {
        Self::endomorphism(point).equal_mask(&times_z(point))
    }

    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2] {
        isogenies::TO_TWIST.map(inputs)
    }

    /// (z² - z - 1)Q + (z - 1)ψ(Q) + 2ψ²(Q) (Budroni and Pintore, "Efficient hash maps to G2 on BLS curves").
    fn clear_cofactor(point: &Point<Self>) -> Point<Self> {
        let image = Self::endomorphism(point);
        let sum = times_z(point).add(&image);
        times_z(&sum).sub(&sum).sub(point).add(&Self::endomorphism(&image).twice())
    }
}
