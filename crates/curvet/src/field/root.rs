//! Square roots of public values.

use super::{Field, Integer, Operand, Prime, Words};

/// Either square root, on a scalar field whose prime is 3 mod 4 or 5 mod 8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sqrt_vartime<F: Field<Of: Prime>>(a: &Operand<F>) -> Option<Operand<F>> {
    let modulus = F::Of::modulus();
    let is_3_mod_4 = modulus[0] % 4 == 3;
    let base = if is_3_mod_4 { *a } else { &a.settle() + &a.settle() };
    let power = pow_vartime(base, modulus.shifted_right(if is_3_mod_4 { 2 } else { 3 }));
    let mut root = (a * &power).carry();
    if !is_3_mod_4 {
        // Atkin's method: `i` is a square root of -1.
        let i = &base * &power.square();
        root = (&root * &(&i - &Operand::small(a.field(), 1).settle())).carry();
    }
    (root.square().canonical() == a.canonical()).then_some(root)
}

/// These exponents are mostly ones, so a nibble of ones costs one product and any other set bit does too.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pow_vartime<F: Field<Of: Prime>>(base: Operand<F>, exponent: Integer<F>) -> Operand<F> {
    let mut fifteenth = base;
    for _ in 0..3 {
        fifteenth = (&fifteenth.square() * &base).carry();
    }
    let mut power = Operand::small(base.field(), 1);
    for bit in (0..F::Of::BITS as usize).rev() {
        let nibble = exponent[bit / 64] >> (bit % 64 / 4 * 4) & 15;
        power = power.square().carry();
        let factor = if nibble == 15 {
            (bit % 4 == 0).then_some(fifteenth)
        } else {
            (nibble >> (bit % 4) & 1 == 1).then_some(base)
        };
        if let Some(factor) = factor {
            power = (&power * &factor).carry();
        }
    }
    power
}
