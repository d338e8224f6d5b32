//! BN254's constants, and the formulas that depend on its parameter u.

use crate::family::maps::Svdw;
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

const MINUS_U: u64 = (1 << 62) + (1 << 55) + 1;
const U: i128 = -(MINUS_U as i128);

pub static ORDER: Order = Order::new(hex("2523648240000001ba344d8000000007ff9f800000000010a10000000000000d"));

#[derive(Clone, Copy)]
pub struct Parameters;

impl Characteristic for Parameters {
    type Words = [u64; 4];
    const MODULUS: &'static Modulus<[u64; 4]> =
        &Modulus::new(hex("2523648240000001ba344d80000000086121000000000013a700000000000013"));
}

impl Tower for Parameters {
    const FROBENIUS: [Fp2<Self>; 5] = [
        Fp2::hex(
            "1b377619212e7c8cb6499b50a846953f850974924d3f77c2e17de6c06f2a6de9",
            "9ebee691ed1837503eab22f57b96ac8dc178b6db2c08850c582193f90d5922a",
        ),
        Fp2::hex("0", "25236482400000017080eb4000000006181800000000000cd98000000000000b"),
        Fp2::hex(
            "23dfc9d1a39f4db8c69b87a8848aa075a7333a0e62d78cbf4b1b8eeae58b81c5",
            "23dfc9d1a39f4db8c69b87a8848aa075a7333a0e62d78cbf4b1b8eeae58b81c5",
        ),
        Fp2::hex("25236482400000017080eb4000000006181800000000000cd98000000000000c", "0"),
        Fp2::hex(
            "19f3db6884cdca43c2b0d5792cd135accb1baea0b017046e859975ab54b5ef9b",
            "b2f8919bb3235bdf7837806d32eca5b9605515f4fe8fba521668a54ab4a1078",
        ),
    ];
    const ROOT_OF_MINUS_TWO: Fp<Self> = Fp::hex("287356138c16491e7318baef6eabf2573db8be33a50e6a8b7c8e22a34e8fc9c");
}

fn to_the_u(f: &Fp12<Parameters>) -> Fp12<Parameters> {
    f.power_cyclotomic(MINUS_U).conjugate()
}

impl Family for Parameters {
    type G1 = Base;
    type G2 = Twisted;
    const ENDIAN: Endian = Endian::Little;
    const TWIST: Twist = Twist::Divisive;
    const LOOP: u128 = (6 * U + 2).unsigned_abs();
    const CLOSES: bool = true;
    const TARGET_GENERATOR: Fp12<Self> = tables::target(include_bytes!("gt.bin"));
    const TARGET_CROSSOVERS: [usize; 2] = [6, 1024];

    /// With a = 12u³ + 6u² + 6u and b = a - 2u, the exponent is (a + 6u² + 1) + bp + ap² + (b - 1)p³
    /// (Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster hashing to G2").
    fn hard_part(f: &Fp12<Self>) -> Fp12<Self> {
        let two_u = to_the_u(f).squared_cyclotomic();
        let six_u = two_u.squared_cyclotomic().mul(&two_u);
        let six_uu = to_the_u(&six_u);
        let a = to_the_u(&six_uu.squared_cyclotomic()).mul(&six_uu).mul(&six_u);
        let b = a.mul(&two_u.conjugate());
        let images = b.mul(&f.conjugate()).frobenius().mul(&a).frobenius().mul(&b).frobenius();
        images.mul(&a).mul(&six_uu).mul(f)
    }

    /// The relation of G2's test.
    fn target_mask(f: &Fp12<Self>) -> u64 {
        let power = to_the_u(f);
        let images = power.squared_cyclotomic().conjugate().frobenius().mul(&power).frobenius().mul(&power).frobenius();
        images.mul(&power).equal_mask(&f.conjugate())
    }
}

/// y² = x³ + 2, whose endomorphism multiplies by 36u³ + 18u² + 6u + 1.
#[derive(Clone, Copy)]
pub struct Base;

pub const GLV: Lattice<2> = Lattice {
    basis: [[-2 * U - 1, 6 * U * U + 2 * U], [6 * U * U + 4 * U + 1, 2 * U + 1]],
    coordinates: [hex("37937ca688a6b4905"), hex("2a01fab7e04a017bd3a22fc67c12a7c5d")],
};

impl Weierstrass for Base {
    type Field = Fp<Parameters>;
    const B: Self::Field = Fp::hex("2");
    const PARTS: usize = 2;
    const PART_BITS: u32 = 126;
    const CROSSOVERS: [usize; 2] = [24, 64];
    const THREE_B: [i32; 2] = [6, 0];
    const IMAGE_FACTORS: [Self::Field; 2] =
        [Fp::hex("25236482400000017080eb4000000006181800000000000cd98000000000000b"), Fp::ONE];

    fn times_3b(a: &Self::Field) -> Self::Field {
        a.thrice().twice()
    }

    fn split(scalar: &Number) -> Parts {
        GLV.split(scalar)
    }
}

impl Curve for Base {
    type Family = Parameters;
    const GENERATOR: Affine<Self> = [Fp::hex("-1"), Fp::ONE];

    fn table() -> &'static [Affine<Self>] {
        static TABLE: [Affine<Base>; base::entries::<Base>()] = tables::real_pairs(include_bytes!("g1.bin"));
        &TABLE
    }

    /// The curve has prime order.
    fn subgroup_mask(_: &Point<Self>) -> u64 {
        u64::MAX
    }

    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2] {
        static MAP: Svdw<Fp<Parameters>> = Svdw {
            g_of_z: Fp::hex("1"),
            root_of_g_of_z: Fp::hex("-1"),
            c: Fp::hex("252364824000000126cd890000000003cf0f0000000000060c00000000000004"),
            two_thirds_of_c: Fp::hex("252364824000000157efca8000000005551500000000000a9500000000000009"),
            factor: Fp::hex("-1"),
        };
        MAP.map(inputs)
    }

    fn clear_cofactor(point: &Point<Self>) -> Point<Self> {
        *point
    }
}

/// y² = x³ + 2/ξ, whose endomorphism ψ multiplies G2 by 6u².
#[derive(Clone, Copy)]
pub struct Twisted;

pub const GLS: Lattice<4> = Lattice {
    basis: [[-2 * U - 1, 0, -2 * U, -1], [-2 * U, -U - 1, U, -U], [-U - 1, -U, -U, 2 * U], [-2 * U - 1, U, U + 1, U]],
    coordinates: [
        hex("a957fab5402a55fc0d305f177b0b3c4035693ed06fddedff"),
        hex("a957fab5402a55fead500a957fab53fbb2f05603ebd2c5d6"),
        hex("37937ca688a6b4905"),
        hex("a957fab5402a55fc0d305f177b0b3c3e78cd599c2aa84979"),
    ],
};

impl Weierstrass for Twisted {
    type Field = Fp2<Parameters>;
    const B: Self::Field = Fp2::hex("1", "-1");
    const PARTS: usize = 4;
    const PART_BITS: u32 = 64;
    const CROSSOVERS: [usize; 2] = [8, 16];
    const THREE_B: [i32; 2] = [3, -3];
    const IMAGE_FACTORS: [Self::Field; 2] = [Parameters::FROBENIUS[1], Parameters::FROBENIUS[2]];

    fn times_3b(a: &Self::Field) -> Self::Field {
        a.mul_by_conjugate_of_xi().thrice()
    }

    fn split(scalar: &Number) -> Parts {
        GLS.split(scalar)
    }
}

impl Curve for Twisted {
    type Family = Parameters;
    /// The cofactor times (-i, 1).
    const GENERATOR: Affine<Self> = [
        Fp2::hex(
            "61a10bb519eb62feb8d8c7e8c61edb6a4648bbb4898bf0d91ee4224c803fb2b",
            "516aaf9ba737833310aa78c5982aa5b1f4d746bae3784b70d8c34c1e7d54cf3",
        ),
        Fp2::hex(
            "21897a06baf93439a90e096698c822329bd0ae6bdbe09bd19f0e07891cd2b9a",
            "ebb2b0e7c8b15268f6d4456f5f38d37b09006ffd739c9578a2d1aec6b3ace9b",
        ),
    ];

    fn table() -> &'static [Affine<Self>] {
        static TABLE: [Affine<Twisted>; base::entries::<Twisted>()] = tables::complex_pairs(include_bytes!("g2.bin"));
        &TABLE
    }

    /// (u + 1)Q + ψ(uQ) + ψ²(uQ) = ψ³(2uQ).
    fn subgroup_mask(point: &Point<Self>) -> u64 {
        let psi = Self::endomorphism;
        let multiple = point.times_sparse(MINUS_U).negate();
        psi(&psi(&psi(&multiple.twice()).sub(&multiple)).sub(&multiple)).equal_mask(&multiple.add(point))
    }

    fn map(inputs: &[Self::Field; 2]) -> [Point<Self>; 2] {
        static MAP: Svdw<Fp2<Parameters>> = Svdw {
            g_of_z: Fp2::hex("0", "-1"),
            root_of_g_of_z: Fp2::hex(
                "1439ab09c60b248f398c5d77b755f92b9edc5f19d2873545be471151a747e4e",
                "1439ab09c60b248f398c5d77b755f92b9edc5f19d2873545be471151a747e4e",
            ),
            c: Fp2::hex(
                "151b7782da03b932fb6e2a362ae83524721cdccd02a983f5e6e8a3943c1fa2a2",
                "151b7782da03b932fb6e2a362ae83524721cdccd02a983f5e6e8a3943c1fa2a2",
            ),
            two_thirds_of_c: Fp2::hex(
                "1b12e2bd157d0cc1438024ec74578c02bb2e888ac71029d6245c262d2bfc1bb",
                "1b12e2bd157d0cc1438024ec74578c02bb2e888ac71029d6245c262d2bfc1bb",
            ),
            factor: Fp2::hex(
                "1291b24120000000dd1a26c0000000043090800000000009d38000000000000a",
                "1291b24120000000dd1a26c0000000043090800000000009d38000000000000a",
            ),
        };
        MAP.map(inputs)
    }

    /// uQ + ψ(3uQ) + ψ²(uQ) + ψ³(Q).
    fn clear_cofactor(point: &Point<Self>) -> Point<Self> {
        let psi = Self::endomorphism;
        let multiple = point.times_sparse(MINUS_U).negate();
        psi(&psi(&psi(point).add(&multiple)).add(&multiple.times_sparse(3))).add(&multiple)
    }
}
