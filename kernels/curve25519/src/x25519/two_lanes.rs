//! One ladder in two lanes of NEON and in general registers, for a core whose 64-bit multiplier is slow.
//!
//! Each has its own multiplier of 32 bits. The lanes take the addition's products and the doubling's last, and the registers take
//! the rest of the doubling meanwhile. The idea is that of Emil Lenngren's X25519 for AArch64.
//!
//! ```text
//! lanes        (DA, CB)     (CB + DA)², (CB - DA)²     (E (BB + a24 E), x1 (CB - DA)²)
//! registers    AA     BB            E, BB + a24 E      AA BB
//! ```

use super::curve::Curve;
use crate::field::P25519;
use crate::field::limbs32::TenLimbs;
use crate::field::limbs32::products::{Couples, Multiplication, Rescaling, modulus};
use arith::cpu::{I32Lanes, TwoLanes};
use arith::curve::ladder::{Ladder, Rungs, climb};
use arith::curve::montgomery::Montgomery;
use arith::field::stages::{Stages, alone, in_turns};
use arith::field::words::transpose;
use arith::field::{Field, Prime, Words};

/// Five couples, of which number `$k` is `$couple`.
macro_rules! couples {
    (|$k:ident| $couple:expr) => {
        couples!(|$k| $couple; 0 1 2 3 4)
    };
    (|$k:ident| $couple:expr; $($index:literal)*) => {
        [$({
            let $k: usize = $index;
            $couple
        }),*]
    };
}

struct Points<L: TwoLanes> {
    lanes: L,
    /// (x2, x3).
    x: Couples<L>,
    /// (z2, z3).
    z: Couples<L>,
    /// (_, x1).
    difference: Couples<L>,
}

impl<L: TwoLanes> Rungs<TenLimbs<L>> for Points<L> {
    /// In the RFC's names. `cargo xtask estimate` chose how the two sides take turns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, second: L::Vector) {
        let (lanes, one) = (self.lanes, self.lanes.one());
        let a_c =
            couples!(|k| lanes.add_couples(self.x[k], lanes.sub_couples(self.z[k], lanes.constant_couple(modulus(k)))));
        let b_d = couples!(|k| lanes.sub_couples(self.x[k], self.z[k]));
        // To double the second point, the registers take C and D. The names below are those for doubling the first.
        let second = lanes.mask(second, 0);
        let a = couples!(|k| lanes.chosen_lane(second, a_c[k]));
        let b = couples!(|k| lanes.chosen_lane(second, b_d[k]));

        let d_b = couples!(|k| lanes.swap_lanes(b_d[k]));
        let (da_cb, aa) = in_turns(Multiplication::of(lanes, a_c, d_b), Multiplication::square(one, a));

        // The registers go ahead while the lanes wait for their carry.
        let mut bb = Multiplication::square(one, b);
        unroll!(stage in 3 => { bb.advance(stage) });
        let mut squares = Multiplication::square(lanes, couples!(|k| lanes.sum_and_difference(da_cb[k], modulus(k))));
        unroll!(stage in 2 => {
            squares.advance(stage);
            bb.advance(3 + stage);
        });
        let bb = bb.finish();
        unroll!(stage in 3 => { squares.advance(2 + stage) });
        let e = couples!(|k| one.sub_couples(aa[k], bb[k]));
        let factor = alone(Rescaling::new(one, bb, Some((e, one.limbs([Curve::A24 as i32; 4])))));
        let squares = squares.finish();

        let left = couples!(|k| lanes.before_lane::<1>(factor[k], squares[k]));
        let right = couples!(|k| lanes.before_lane::<1>(e[k], self.difference[k]));
        let (x2, z2_z3) = in_turns(Multiplication::of(one, aa, bb), Multiplication::of(lanes, left, right));
        self.z = z2_z3;
        self.x = couples!(|k| lanes.before_lane::<0>(x2[k], squares[k]));
    }
}

/// Runs the ladder's first item.
#[inline(always)]
pub fn run<L: TwoLanes>(lanes: L, ladder: Ladder<Curve>) {
    let field = TenLimbs::new(lanes);
    field.enter(
        #[inline(always)]
        move || {
            let [zero, one] = [0, 1].map(Words::small);
            let load = |numbers: [[u64; 4]; 2]| field.couples(&field.unpack(&transpose(lanes, &numbers)[..4]));
            let x = load([one, ladder.points[0]]);
            let mut points = Points { lanes, x, z: load([zero, one]), difference: x };
            climb(field, &mut points, &ladder.scalars[..1], 0..P25519::BITS);
            field.pack(&field.stowed(&points.x), &mut ladder.out[0].numerators);
            field.pack(&field.stowed(&points.z), core::slice::from_mut(&mut ladder.out[0].denominator));
        },
    );
}
