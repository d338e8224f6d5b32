use arith::cpu::{Cpu, MAX_LANES};
use arith::field::choice::BatchGain;
use arith::field::dispatch::{Spread, groups};
use curvet_curve25519::field::P25519;
use curvet_curve25519::x25519::{X25519, curve::Curve};

arith::rfc7748_tests!(X25519, Curve, base: 9, oracle: crrl::x25519::x25519, tables: "curve25519/src/x25519");
arith::instantiate!(either_curve, X25519, Curve: two_lanes_are_right_and_within_bounds());

#[test]
fn groups_cover_a_batch_in_order_and_a_small_gain_pads_no_sooner() {
    let cpu = Cpu::current();
    for items in 0..40 {
        let [large, small] = [BatchGain::Large, BatchGain::Small].map(|gain| {
            let groups = Vec::from_iter(groups::<P25519>(cpu, items, gain));
            assert!(groups.iter().flat_map(|(group, _)| group.clone()).eq(0..items));
            let singles = groups.iter().filter(|(_, spread)| *spread == Spread::Within);
            singles.inspect(|(group, _)| assert_eq!(group.len(), 1)).count()
        });
        assert!(large <= small && small < MAX_LANES);
    }
}
