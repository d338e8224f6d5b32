//! The numbers in `docs/kernels.md`.

use arith::cpu::bounds_model::arrays::Arrays;
use arith::cpu::{Column, FloatLanes, IfmaLanes, Lanes, Portable};
use arith::field::Field;
use arith::field::dispatch::Representations;
use arith::field::doubles::two_to;
use arith::field::layout::offset;
use curvet_curve25519::field::P25519;

const LANES: Arrays<4> = Arrays;

#[test]
fn two_fused_products_split_a_product_exactly() {
    let add = |column, a, b| LANES.add_product(column, LANES.float(a), LANES.float(b));
    let parts = |column: Column<_>| [column.high, column.low].map(|part| f64::from_bits(LANES.store(part)[0]));
    let start = <P25519 as Representations>::Doubles::<Arrays<4>>::STARTS[0].high();
    assert_eq!(start, 3.0 * two_to(94) + two_to(84));

    let first = add(Column { high: LANES.float(start), low: LANES.float(0.0) }, two_to(42) + 5.0, two_to(41) + 7.0);
    assert_eq!(parts(first), [start + two_to(83) + 5.0 * two_to(43), 35.0 - two_to(41)]);
    let second = add(first, 13.0, two_to(40));
    assert_eq!(parts(second), [start + two_to(83) + 7.0 * two_to(43), 35.0 - 5.0 * two_to(40)]);
}

#[test]
fn ifma_splits_a_product_at_bit_52() {
    let [zero, a, b] = [0, (1 << 50) + 1, (1 << 10) + 1].map(|word| LANES.splat(word));
    assert_eq!(LANES.add_low_product(zero, a, b)[0], (1 << 50) + (1 << 10) + 1);
    assert_eq!(LANES.add_high_product(zero, a, b)[0], 1 << 8);
}

#[test]
fn the_high_words_of_a_product_count_38_times() {
    let field = <P25519 as Representations>::Saturated::new(Portable);
    assert_eq!(field.mul(&[0, 0, 0, 1 << 8], &[0, 1 << 36, 0, 0]), [38 << 44, 0, 0, 0]);
}

#[test]
fn limbs_of_32_bits_begin_where_the_page_says() {
    let offsets: [u32; 10] = core::array::from_fn(offset::<P25519, 10>);
    assert_eq!(offsets, [0, 26, 51, 77, 102, 128, 153, 179, 204, 230]);
}
