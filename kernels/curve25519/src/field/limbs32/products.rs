//! Products of five couples, a couple of columns at a time.
//!
//! With y = 2^51, a number is e + 2^26 o, where e and o are polynomials in y of the even and the odd limbs. As y^5 = 19 and
//! 2^52 = 2y, a product's even columns are ee' + 2y oo', and its odd ones eo' + oe'. Each is below 2^60 in magnitude.

use arith::cpu::{Couple, I32Lanes};
use arith::field::stages::Stages;

pub type Couples<L> = [Couple<L>; 5];

const WIDTHS: [u32; 2] = [26, 25];
const EVEN: usize = 0;
const ODD: usize = 1;

/// Couple `k` of p.
pub const fn modulus(k: usize) -> [i32; 2] {
    [(1 << WIDTHS[EVEN]) - if k == 0 { 19 } else { 1 }, (1 << WIDTHS[ODD]) - 1]
}

/// The couple whose columns a stage takes. The top one comes first, so that its carry wraps round while others are multiplied.
const fn couple_at(stage: usize) -> usize {
    (stage + 4) % 5
}

/// Carries columns as they come.
struct Carry<L: I32Lanes> {
    lanes: L,
    couples: Couples<L>,
    /// The limbs of the top couple, which await the last carry.
    top: [L::Vector; 2],
    /// The latest odd column, whose excess goes to the next couple.
    odd: L::Vector,
}

impl<L: I32Lanes> Carry<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(lanes: L) -> Self {
        let zero = lanes.splat(0);
        Self { lanes, couples: [lanes.constant_couple([0; 2]); 5], top: [zero, zero], odd: zero }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, stage: usize, [mut even, odd]: [L::Vector; 2]) {
        let lanes = self.lanes;
        if stage > 0 {
            let excess = lanes.floor(self.odd, WIDTHS[ODD]);
            even = if couple_at(stage) == 0 {
                // Nothing wraps round into the top odd column, so it is below 2^55 and its excess fits a limb.
                lanes.add_limb_product(even, lanes.truncate(excess), lanes.limbs([19; 4]))
            } else {
                lanes.add(even, excess)
            };
        }
        self.odd = lanes.add(odd, lanes.floor(even, WIDTHS[EVEN]));
        if stage == 0 {
            self.top[EVEN] = lanes.and(even, lanes.splat((1 << WIDTHS[EVEN]) - 1));
            self.top[ODD] = lanes.and(self.odd, lanes.splat((1 << WIDTHS[ODD]) - 1));
        } else {
            self.couples[couple_at(stage)] = lanes.low_bits([even, self.odd], WIDTHS);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(mut self) -> Couples<L> {
        let lanes = self.lanes;
        let even = lanes.add(self.top[EVEN], lanes.floor(self.odd, WIDTHS[ODD]));
        let odd = lanes.add(self.top[ODD], lanes.floor(even, WIDTHS[EVEN]));
        self.couples[4] = lanes.low_bits([even, odd], [WIDTHS[EVEN], 32]);
        self.couples
    }
}

/// `a * b`, of two operands. If `SQUARE`, `b` is `a`.
pub struct Multiplication<L: I32Lanes, const SQUARE: bool> {
    a: Couples<L>,
    b: Couples<L>,
    /// 2a, in a square.
    doubled: Couples<L>,
    /// The couples of `a`, or of 2a in a square, with their limbs exchanged.
    swapped: Couples<L>,
    /// 19b, for the products that wrap round.
    wrapped: Couples<L>,
    carry: Carry<L>,
}

/// The products that a column sums.
#[derive(Clone, Copy, PartialEq)]
enum Terms {
    /// ee'.
    Evens,
    /// y oo'.
    Odds,
    /// eo' + oe'.
    Mixed,
}

impl Terms {
    /// The power of y by which they are multiplied.
    const fn shift(self) -> usize {
        matches!(self, Self::Odds) as usize
    }
}

impl<L: I32Lanes> Multiplication<L, false> {
    #[inline(always)]
    pub fn of(lanes: L, a: Couples<L>, b: Couples<L>) -> Self {
        Self::new(lanes, a, b)
    }
}

impl<L: I32Lanes> Multiplication<L, true> {
    #[inline(always)]
    pub fn square(lanes: L, a: Couples<L>) -> Self {
        Self::new(lanes, a, a)
    }
}

impl<L: I32Lanes, const SQUARE: bool> Multiplication<L, SQUARE> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(lanes: L, a: Couples<L>, b: Couples<L>) -> Self {
        let (mut doubled, mut swapped, mut wrapped) = (a, a, b);
        unroll!(k in 5 => {
            if SQUARE {
                doubled[k] = lanes.add_couples(a[k], a[k]);
            }
            swapped[k] = lanes.swap_limbs(doubled[k]);
            if !SQUARE || k >= 2 {
                wrapped[k] = lanes.scale_couple(b[k], 19);
            }
        });
        Self { a, b, doubled, swapped, wrapped, carry: Carry::new(lanes) }
    }

    /// The coefficient of y^k in those terms, plus any `sum`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn coefficient(&self, mut sum: Option<L::Vector>, terms: Terms, k: usize) -> L::Vector {
        // The last carry finished the highest couples last, so the products that need them come last.
        unroll!(j in 5 => {
            let i = (k + 10 - terms.shift() - j) % 5;
            if i <= j {
                sum = Some(self.add_term(sum, terms, i, j));
            }
            if i < j && !SQUARE {
                sum = Some(self.add_term(sum, terms, j, i));
            }
        });
        sum.unwrap_or(self.carry.lanes.splat(0))
    }

    /// Of couple `i` of `a` and couple `j` of `b`. A square takes each two different couples once, and so doubles their term.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_term(&self, sum: Option<L::Vector>, terms: Terms, i: usize, j: usize) -> L::Vector {
        let lanes = self.carry.lanes;
        let a = if SQUARE && i < j { self.doubled[i] } else { self.a[i] };
        let b = if i + j + terms.shift() < 5 { self.b[j] } else { self.wrapped[j] };
        match terms {
            Terms::Evens => lanes.couple_product(sum, a, b, EVEN),
            Terms::Odds => lanes.couple_product(sum, a, b, ODD),
            Terms::Mixed if SQUARE && i == j => lanes.couple_product(sum, self.swapped[i], b, EVEN),
            Terms::Mixed => {
                let sum = lanes.couple_product(sum, self.swapped[i], b, EVEN);
                lanes.couple_product(Some(sum), self.swapped[i], b, ODD)
            }
        }
    }
}

impl<L: I32Lanes, const SQUARE: bool> Stages for Multiplication<L, SQUARE> {
    type Output = Couples<L>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, stage: usize) {
        let k = couple_at(stage);
        let odds = self.coefficient(None, Terms::Odds, k);
        let even = self.coefficient(Some(self.carry.lanes.add(odds, odds)), Terms::Evens, k);
        let odd = self.coefficient(None, Terms::Mixed, k);
        self.carry.take(stage, [even, odd]);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(self) -> Couples<L> {
        self.carry.finish()
    }
}

/// An operand plus any small multiple of another, with the bound of a product.
pub struct Rescaling<L: I32Lanes> {
    addend: Couples<L>,
    term: Option<(Couples<L>, L::Limb)>,
    carry: Carry<L>,
}

impl<L: I32Lanes> Rescaling<L> {
    /// The factor of `term` is below 2^17.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(lanes: L, addend: Couples<L>, term: Option<(Couples<L>, L::Limb)>) -> Self {
        Self { addend, term, carry: Carry::new(lanes) }
    }
}

impl<L: I32Lanes> Stages for Rescaling<L> {
    type Output = Couples<L>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, stage: usize) {
        let (lanes, k) = (self.carry.lanes, couple_at(stage));
        let mut columns = [lanes.widen(lanes.side(self.addend[k], EVEN)), lanes.widen(lanes.side(self.addend[k], ODD))];
        if let Some((operand, factor)) = &self.term {
            let factor = lanes.couple(*factor, *factor);
            unroll!(side in 2 => { columns[side] = lanes.couple_product(Some(columns[side]), operand[k], factor, side) });
        }
        self.carry.take(stage, columns);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(self) -> Couples<L> {
        self.carry.finish()
    }
}
