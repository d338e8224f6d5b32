//! Fp12 in two vectors. Products are schoolbook, since a lane has no cheaper use.

use super::{Halves, Slots};
use crate::tower::{Coordinate, Fp2, Fp12, Line, Tower, Twist};
use arith::cpu::OctLanes;
use arith::field::residue::Fp;

/// The coefficients of 1, w² and w⁴, and those of w, w³ and w⁵. They are carried, at size 1.
#[derive(Clone, Copy)]
pub struct Fp12Lanes<L: OctLanes, P>([Slots<L, P>; 2]);

impl<L: OctLanes, P: Tower> Fp12Lanes<L, P> {
    pub fn load(lanes: L, f: &Fp12<P>) -> Self {
        outlined!(lanes, f = f, factor = &Slots::<L, P>::entry_factor() => {
            let factor = &Slots::everywhere(lanes, factor);
            let even = Slots::dot(&[[&Slots::load(lanes, [f.of(0), f.of(2), f.of(4)]), factor]]);
            Self([even, Slots::dot(&[[&Slots::load(lanes, [f.of(1), f.of(3), f.of(5)]), factor]])])
        })
    }

    pub fn lanes(&self) -> L {
        self.0[0].lanes
    }

    pub fn store(&self) -> Fp12<P> {
        let [[a, b, c], [d, e, f]] = self.0.each_ref().map(|half| outlined!(half.lanes, half = half => half.store()));
        Fp12::new([a, b, c, d, e, f])
    }

    /// The left factors w^k times the element, for k from -1 to 5: of each, the even half. That is also the odd half of
    /// the next.
    fn shifts(&self) -> [Halves<L, P>; 7] {
        outlined!(self.0[0].lanes, halves = &self.0 => {
            let mut shifts = [*halves; 7];
            unroll!(parity in 2 => {
                let [a, ia] = halves[1 - parity].left(1);
                let xi_a = a.add(&ia).to_operand();
                let i_xi_a = ia.add(&a.negate(1)).to_operand();
                shifts[parity] = [a, ia];
                shifts[parity + 2] = [a.mix(&xi_a, [6, 0, 1, 3]), ia.mix(&i_xi_a, [6, 0, 1, 3])];
                shifts[parity + 4] = [a.mix(&xi_a, [5, 6, 0, 3]), ia.mix(&i_xi_a, [5, 6, 0, 3])];
                if parity == 0 {
                    shifts[6] = [xi_a, i_xi_a];
                }
            });
            shifts
        })
    }

    /// Multiplies by the sum of `coefficients[j]` times w to `powers[j]`.
    fn multiply_by_terms<const N: usize>(&mut self, powers: [usize; N], coefficients: [&Halves<L, P>; N]) {
        let shifts = self.shifts();
        for (half, offset) in self.0.iter_mut().zip([1, 0]) {
            *half =
                Slots::sum_of_products::<N>(core::array::from_fn(|j| [&shifts[powers[j] + offset], coefficients[j]]));
        }
    }

    pub fn multiply(&mut self, other: &Self) {
        let ([a, b, c], [d, e, f]) = (&each_slot(&other.0[0]), &each_slot(&other.0[1]));
        self.multiply_by_terms([0, 2, 4, 1, 3, 5], [a, b, c, d, e, f]);
    }

    /// Takes seven products in each slot, where [`multiply`](Self::multiply) takes twelve.
    ///
    /// With a and b for the halves, the square is a² + vb² + 2abw. The coefficients of a² are a₀² + 2ξa₁a₂, 2a₀a₁ + ξa₂² and
    /// 2a₀a₂ + a₁².
    pub fn set_square(&mut self) {
        outlined!(self.lanes(), shifts = &self.shifts() => {
            let [_, a_itself, v_b, v_a, _, v_v_a, xi_b] = shifts;
            let [a, b] = &self.0;
            let (twice_a, twice_b) = (a.add(a).to_operand(), b.add(b).to_operand());
            // The comments give each term's coefficients.
            let even = [
                // a₀², 2a₀a₁ and 2a₀a₂.
                [a_itself, &a.mix(&twice_a, [0, 4, 4, 0]).right()],
                // 2ξa₁a₂, ξa₂² and a₁².
                [&[v_a[0].pick([0, 0, 2, 0]), v_a[1].pick([0, 0, 2, 0])], &a.mix(&twice_a, [5, 2, 1, 0]).right()],
                // 2ξb₀b₂, b₀² and 2b₀b₁.
                [v_b, &b.mix(&twice_b, [4, 0, 4, 0]).right()],
                // ξb₁², 2ξb₁b₂ and ξb₂².
                [&[xi_b[0].pick([1, 1, 2, 0]), xi_b[1].pick([1, 1, 2, 0])], &b.mix(&twice_b, [1, 6, 2, 0]).right()],
            ];
            let even = Slots::sum_of_products(even);
            let [b0, b1, b2] = &each_slot(&twice_b);
            self.0 = [even, Slots::sum_of_products([[a_itself, b0], [v_a, b1], [v_v_a, b2]])];
        });
    }

    /// The result is off by a factor from Fp, which a final exponentiation removes.
    pub fn multiply_by_line(&mut self, twist: Twist, line: &Line<P>) {
        let lanes = self.0[0].lanes;
        let one = Fp2::ONE;
        let terms = outlined!(lanes, terms = &[line.y.unwrap_or(&one), &line.x, &line.c] => Slots::load(lanes, *terms));
        self.multiply_by_line_terms(twist, &terms);
    }

    /// The same for a line whose y, x and c are in three slots, at size 1.
    pub fn multiply_by_line_terms(&mut self, twist: Twist, terms: &Slots<L, P>) {
        let powers = if twist == Twist::Divisive { [0, 1, 3] } else { [3, 2, 0] };
        self.multiply_by_terms(powers, each_slot(terms).each_ref());
    }

    /// [`Fp12::power_cyclotomic`], without compression: a slot that is left out saves nothing.
    ///
    /// Inlined, its vectors would deepen the caller's frame on every back end.
    #[inline(never)]
    pub fn power_cyclotomic(lanes: L, f: &Fp12<P>, exponent: u64) -> Fp12<P> {
        let base = Self::load(lanes, f);
        let two = Self::load(lanes, &Fp12::new([Fp2 { re: Fp::ONE.twice(), im: Fp::ONE.twice() }; 6])).0[0];
        let mut power = base;
        for bit in (0..exponent.ilog2()).rev() {
            power.square_cyclotomic(&two);
            if exponent >> bit & 1 == 1 {
                power.multiply(&base);
            }
        }
        power.store()
    }

    /// With a and b for the coefficients of 1, w and w² and of the rest, the even half becomes 3(a² + ξb²) and the odd
    /// half 6vab, each with twice itself taken or added. That is a product too, or values would grow.
    fn square_cyclotomic(&mut self, two: &Slots<L, P>) {
        outlined!(two.lanes, two = two => {
            let [even, odd] = &self.0;
            let (a, b) = (even.mix(odd, [0, 4, 1, 3]), even.mix(odd, [5, 2, 6, 3]));
            // Times ξ, b serves the even half; in the odd half only its last slot does, and moves to the first.
            let (ib, three_a) = (b.mul_by_i(1), a.multiple(3));
            let xi_b = b.add(&ib);
            let i_xi_b = ib.add(&b.negate(1));
            let (three_xi_b, three_i_xi_b) = (xi_b.multiple(3).to_operand(), i_xi_b.multiple(3).to_operand());
            let (v_b, i_v_b) = (b.mix(&xi_b, [6, 0, 1, 3]).multiple(6).to_operand(), ib.mix(&i_xi_b, [6, 0, 1, 3]).multiple(6).to_operand());
            // A square in Fp2 is one product in each lane: (re + im)(re - im) and 2 re im.
            let [re, im] = three_a.right();
            let sums = re.add(&im.gather(&re, [0, 9, 2, 11, 4, 13, 6, 15])).to_operand();
            let differences = a.gather(&a.add(&a.mul_by_i(1)), [8, 1, 10, 3, 12, 5, 14, 7]).to_operand();
            let [b_re, b_im] = &b.right();
            let [a_re, a_im] = &a.pick([2, 0, 1, 3]).right();
            let negated = even.negate(1).to_operand();
            self.0 = [
                Slots::dot(&[[&sums, &differences], [&three_xi_b, b_re], [&three_i_xi_b, b_im], [&negated, two]]),
                Slots::dot(&[[&v_b, a_re], [&i_v_b, a_im], [odd, two]]),
            ];
        });
    }
}

/// The first three slots, each as a right factor in every slot.
fn each_slot<L: OctLanes, P: Tower>(slots: &Slots<L, P>) -> [Halves<L, P>; 3] {
    outlined!(slots.lanes, slots = slots => [slots.pick([0; 4]).right(), slots.pick([1; 4]).right(), slots.pick([2; 4]).right()])
}
