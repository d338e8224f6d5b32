//! X448 on every back end and on the bounds model.

use curvet_curve448::{X448, curve::Curve};

arith::rfc7748_tests!(X448, Curve, base: 5, oracle: crrl::x448::x448, tables: "curve448/src");

/// Every column and carry grows with every limb, so the greatest limbs are the worst case.
#[test]
fn the_greatest_limbs_stay_within_bounds() {
    use arith::field::{Field, Prime, unsaturated::Unsaturated};
    use arith::testing::field::big;
    use curvet_curve448::field::P448;
    use num_bigint::BigUint;

    let (field, p) = (Unsaturated::<P448, _>::new(arith::cpu::Portable), big(&P448::modulus()));
    let value = |limbs: &[u64; 8]| limbs.iter().rev().fold(BigUint::ZERO, |sum, &limb| (sum << 56) + limb) % &p;
    let (product, operand, factor) = ([(1 << 56) + (1 << 14); 8], [(1 << 56) / 100 * 301; 8], (1 << 17) - 1);
    let (small, large) = (value(&product), value(&operand));
    for (found, bound, expected) in [
        (field.mul(&operand, &operand), product, &large * &large),
        (field.square(&operand), product, &large * &large),
        (field.to_summand(operand), product, large.clone()),
        (field.add_multiple(&product, &operand, factor), product, &small + &large * factor),
        (field.add(&product, &product), operand, &small + &small),
        (field.sub(&product, &[0; 8]), operand, small.clone()),
        (field.sub(&[0; 8], &product), operand, &p - &small),
    ] {
        assert!(found.iter().all(|&limb| limb < bound[0]), "{found:x?}");
        assert_eq!(value(&found), expected % &p);
    }
}
