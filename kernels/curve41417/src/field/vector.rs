//! Products in vector lanes: ten doubles of 41.4 bits, or eight integers of 51.75.

use super::P41417;
use arith::cpu::convolution::{All, Lower, Upper};
use arith::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use arith::field::Field;
use arith::field::doubles::{self, Doubles, joined};
use arith::field::ifma::{self, Ifma};
use arith::field::karatsuba::halves;

impl doubles::Radix<10> for P41417 {
    const EXPONENTS: &'static [u32] = &[0, 42, 83, 125, 166, 207];
    const WRAP: &'static [(usize, f64)] = &[(0, 17.0)];

    /// With φ = 2^207, so φ² = 17, the halves of the result are a₀b₀ + 17a₁b₁ and a₀b₁ + a₁b₀. What wraps round within a
    /// half is the same again for φb = 17b₁ + b₀φ.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [Column<L::Vector>; 10] {
        let lanes = field.lanes();
        let [a0, a1] = halves::<_, 5, 10>(a);
        let [b0, b1] = halves(b);
        let (starts, scale) = (Doubles::<Self, L, 10>::STARTS, Doubles::<Self, L, 10>::BLOCK_SCALE);
        let [mut first, mut second, mut third] = [*a0; 3];
        if SQUARE {
            // Sharing a product would save ten terms, and cost as much in sums.
            unroll!(k in 5 => { (first[k], second[k]) = (lanes.float_mul(b1[k], lanes.float(17.0)), lanes.float_add(b1[k], b1[k])) });
            let l = [a0, b0];
            let h = [a1, &first];
            let cross = [a0, &second];
            let lower = Convolution::new(Lower::<true>, l, l, scale).start(lanes, starts);
            let lower = Convolution::new(Lower::<true>, h, h, scale).add_to(lanes, lower);
            let lower = Convolution::new(Upper::<false>, cross, cross, 17.0 * scale).add_to(lanes, lower);
            let upper = Convolution::new(Lower::<false>, cross, cross, scale).start(lanes, starts);
            let upper = Convolution::new(Upper::<true>, l, l, scale).add_to(lanes, upper);
            return joined(lower, Convolution::new(Upper::<true>, h, h, scale).add_to(lanes, upper));
        }
        // Both halves share (a₀ + a₁)b₀, and add a₁(17b₁ - b₀) or a₀(b₁ - b₀).
        unroll!(k in 5 => {
            (first[k], second[k]) = (lanes.float_add(a0[k], a1[k]), lanes.float_sub(b1[k], b0[k]));
            third[k] = lanes.float_mul_add(b1[k], lanes.float(16.0), second[k]);
        });
        let shared = Convolution::new(All::<false>, [&first, b0], [&first, b1], 17.0 * scale).start(lanes, starts);
        let lower = Convolution::new(All::<false>, [a1, &third], [a1, &second], -17.0 * scale).add_to(lanes, shared);
        joined(lower, Convolution::new(All::<false>, [a0, &second], [a0, &third], -scale).add_to(lanes, shared))
    }
}

impl ifma::Radix<8> for P41417 {
    const WIDTHS: [u32; 8] = [52, 52, 52, 51, 52, 52, 52, 51];
    const WRAP: &'static [(usize, u64)] = &[(0, 17)];

    /// The product is (a₀b₀ + 17a₁b₁) + (a₀b₁ + a₁b₀)φ. Four columns span 2φ, so the upper ones of each term count twice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 8>,
        a: &[L::Vector; 8],
        b: &[L::Vector; 8],
    ) -> [L::Vector; 8] {
        let lanes = field.lanes();
        let [a0, a1] = halves(a);
        let [b0, b1] = halves(b);
        let zero = field.zero();
        let (mut even, mut limbs) = (zero, zero);
        if SQUARE {
            let (upper, cross) = (add_terms::<L, ABOVE>(lanes, zero, a1, a1), add_terms::<L, ALL>(lanes, zero, a0, a1));
            unroll!(k in 6 => { even[k + 1] = lanes.multiple(upper[k + 1], 2) });
            let upper = add_terms::<L, DIAGONAL>(lanes, even, a1, a1);
            let lower = add_terms::<L, ABOVE>(lanes, zero, a0, a0);
            unroll!(k in 8 => {
                let wrapped = if k < 4 { lanes.add(upper[k], lanes.multiple(cross[k + 4], 4)) } else { upper[k] };
                even[k] = lanes.multiple(wrapped, 17);
                if (1..7).contains(&k) { even[k] = lanes.add(even[k], lanes.add(lower[k], lower[k])) }
            });
            even = add_terms::<L, DIAGONAL>(lanes, even, a0, a0);
            unroll!(k in 4 => { let half = lanes.add(cross[k], even[k + 4]); (limbs[k], limbs[k + 4]) = (even[k], lanes.add(half, half)) });
        } else {
            let cross = add_terms::<L, ALL>(lanes, add_terms::<L, ALL>(lanes, zero, a0, b1), a1, b0);
            let upper = add_terms::<L, ALL>(lanes, zero, a1, b1);
            unroll!(k in 8 => {
                let wrapped = if k < 4 { lanes.add(upper[k], lanes.add(cross[k + 4], cross[k + 4])) } else { upper[k] };
                even[k] = lanes.multiple(wrapped, 17);
            });
            even = add_terms::<L, ALL>(lanes, even, a0, b0);
            unroll!(k in 4 => { (limbs[k], limbs[k + 4]) = (even[k], lanes.add(cross[k], lanes.add(even[k + 4], even[k + 4]))) });
        }
        limbs
    }
}

/// Which terms aᵢbⱼ to take: those with i = j, those with i < j, or all.
const DIAGONAL: u8 = 0;
const ABOVE: u8 = 1;
const ALL: u8 = 2;

#[cfg_attr(not(debug_assertions), inline(always))]
fn add_terms<L: IfmaLanes, const TERMS: u8>(
    lanes: L,
    mut columns: [L::Vector; 8],
    a: &[L::Vector; 4],
    b: &[L::Vector; 4],
) -> [L::Vector; 8] {
    unroll!(i in 4 => {
        unroll!(j in 4 => {
            if TERMS == ALL || TERMS == ABOVE && i < j || TERMS == DIAGONAL && i == j {
                columns[i + j] = lanes.add_low_product(columns[i + j], a[i], b[j]);
                columns[i + j + 1] = lanes.add_high_product(columns[i + j + 1], a[i], b[j]);
            }
        });
    });
    columns
}
