//! Square roots and powers.

use super::{Field, Integer, Operand, Prime, Product, Words};

/// To a power whose bits are all ones, in constant time. The first exponent is 1, and step `i` appends to exponent `i`
/// the ones of the earlier one that it names.
///
/// Each square waits for the one before, so several bases at once fill the gaps.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn powers_of_ones<F: Field, const N: usize, const STEPS: usize>(
    bases: &[Operand<F>; N],
    steps: [usize; STEPS],
) -> [Operand<F>; N] {
    let mut kept = [(*bases, 1); STEPS];
    let mut powers = *bases;
    let mut ones = 1;
    for (i, earlier) in steps.into_iter().enumerate() {
        kept[i] = (powers, ones);
        let (factors, more) = &kept[earlier];
        for _ in 0..*more {
            unroll!(n in N => {
                powers[n] = if N == 1 { powers[n].square_low_latency() } else { powers[n].square() }.to_operand();
            });
        }
        for (power, factor) in powers.iter_mut().zip(factors) {
            *power = (&*power * factor).to_operand();
        }
        ones += more;
    }
    powers
}

/// Either square root, on a field in general registers whose prime is 3 mod 4 or 5 mod 8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sqrt_vartime<F: Field<Of: Prime>>(a: &Operand<F>) -> Option<Operand<F>> {
    let modulus = F::Of::modulus();
    let is_3_mod_4 = modulus[0] % 4 == 3;
    let base = if is_3_mod_4 { *a } else { &a.to_summand() + &a.to_summand() };
    let power = pow_vartime(base, modulus.shifted_right(if is_3_mod_4 { 2 } else { 3 }));
    let mut root = (a * &power).to_operand();
    if !is_3_mod_4 {
        // Atkin's method: `i` is a square root of -1.
        let i = &base * &power.square();
        root = (&root * &(&i - &Operand::small(a.field(), 1).to_summand())).to_operand();
    }
    (root.square().canonical() == a.canonical()).then_some(root)
}

/// For public exponents that are mostly ones: a byte of ones costs one product, and so does any other set bit.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pow_vartime<F: Field<Of: Prime>>(base: Operand<F>, exponent: Integer<F>) -> Product<F> {
    let mut eight_ones = base.to_summand();
    for _ in 0..7 {
        eight_ones = &eight_ones.square() * &base;
    }
    let mut power = Operand::small(base.field(), 1).to_summand();
    for bit in (0..F::Of::BITS as usize).rev() {
        let byte = exponent[bit / 64] >> (bit % 64 / 8 * 8) & 255;
        power = power.square();
        if byte == 255 && bit % 8 == 0 {
            power = &power * &eight_ones;
        } else if byte != 255 && byte >> (bit % 8) & 1 == 1 {
            power = &power * &base;
        }
    }
    power
}
