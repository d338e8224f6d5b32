//! Shortcuts that hold only in the subgroup of order p⁴ - p² + 1, where the inverse is the conjugate.
//!
//! An element is A + Bw + Cw² over Fp4 = Fp2[s], with s = w³. Its square is (3A² - 2Ā) + (3sC² + 2B̄)w + (3B² - 2C̄)w²
//! (Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree extensions"). B and C determine A, so
//! a long run of squarings leaves it out (Karabina, "Squaring in cyclotomic subgroups").

use super::{Coordinate, Fp2, Fp12, Tower, Unreduced, invert_all};

/// The most elements that are restored at once.
const MOST_RESTORED: usize = 3;
/// Restoring an element costs about what this many compressed squarings save.
const SHORTEST_RUN: u32 = 7;

/// The parts of (a + bs)², which are from -4 to 6.
#[inline(always)]
fn square_in_fp4<P: Tower>(a: &Fp2<P>, b: &Fp2<P>) -> [Fp2<P>; 2] {
    let (aa, bb) = (a.square_wide(), b.square_wide());
    [aa.add_xi_times(&bb).reduce(), a.add(b).square_wide().sub_both(&aa, &bb).reduce()]
}

impl<P: Tower> Fp12<P> {
    /// The coefficient of w^k becomes 3 * `square`, minus twice itself if k is even and plus that if k is odd.
    #[inline(always)]
    fn update(&mut self, k: usize, square: &Fp2<P>) {
        let half = if k.is_multiple_of(2) { square.sub(self.of(k)) } else { square.add(self.of(k)) };
        *self.of_mut(k) = half.twice().add(square);
    }

    #[inline(never)]
    fn square_compressed(&mut self) {
        let (bb, cc) = (square_in_fp4(self.of(1), self.of(4)), square_in_fp4(self.of(2), self.of(5)));
        self.update(1, &cc[1].mul_by_xi());
        self.update(4, &cc[0]);
        self.update(2, &bb[0]);
        self.update(5, &bb[1]);
    }

    #[inline(never)]
    pub fn square_cyclotomic(&mut self) {
        let aa = square_in_fp4(self.of(0), self.of(3));
        self.update(0, &aa[0]);
        self.update(3, &aa[1]);
        self.square_compressed();
    }

    pub fn squared_cyclotomic(&self) -> Self {
        let mut square = *self;
        square.square_cyclotomic();
        square
    }

    /// Gives each compressed element its A.
    pub(super) fn restore(elements: &mut [Self]) {
        let [mut denominators, mut scratch] = [[Fp2::ONE; MOST_RESTORED]; 2];
        for (element, denominator) in elements.iter_mut().zip(&mut denominators) {
            let [b0, b1, c0, c1] = [1, 4, 2, 5].map(|k| element.of(k));
            let usual = c1.square().mul_by_xi().add(&c0.square().thrice()).sub(&b1.twice());
            let numerator = Fp2::select(b0.zero_mask(), &usual, &c0.mul(c1).twice());
            *denominator = Fp2::select(b0.zero_mask(), &b0.twice().twice(), b1);
            // Only 1 has B = 0, and its numerator is zero too.
            *denominator = Fp2::select(denominator.zero_mask(), denominator, &Fp2::ONE);
            *element.of_mut(3) = numerator;
        }
        invert_all(&mut denominators[..elements.len()], &mut scratch[..elements.len()]);
        for (element, inverse) in elements.iter_mut().zip(&denominators) {
            let [b0, b1, c0, c1] = [1, 4, 2, 5].map(|k| element.of(k));
            let a1 = element.of(3).mul(inverse);
            let a0 = a1.square().twice().add(&b0.mul(c1)).sub(&b1.mul(c0).thrice()).mul_by_xi().add(&Fp2::ONE);
            (*element.of_mut(0), *element.of_mut(3)) = (a0, a1);
        }
    }

    /// Raises it to a public power that is positive and has few bits set.
    #[inline(never)]
    pub fn power_cyclotomic(&self, exponent: u64) -> Self {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if let Some(ifma) = eight_lanes_for!(Pairing, arith::cpu::Cpu::chosen()) {
            return super::lanes::Fp12Lanes::power_cyclotomic(arith::cpu::x86::Zmm(ifma), self, exponent);
        }
        let mut powers = [*self; MOST_RESTORED];
        let mut count = 0;
        let mut power = *self;
        let mut position = 0;
        let mut rest = exponent & !1;
        while count < MOST_RESTORED && rest != 0 && rest.trailing_zeros() - position >= SHORTEST_RUN {
            (position..rest.trailing_zeros()).for_each(|_| power.square_compressed());
            (powers[count], count) = (power, count + 1);
            (position, rest) = (rest.trailing_zeros(), rest & (rest - 1));
        }
        Self::restore(&mut powers[..count]);

        let mut product = (exponent & 1 == 1).then_some(*self);
        let mut include = |factor: &Self| product = Some(product.map_or(*factor, |product| product.mul(factor)));
        powers[..count].iter().for_each(&mut include);
        power = powers[count.saturating_sub(1)];
        while rest != 0 {
            (position..rest.trailing_zeros()).for_each(|_| power.square_cyclotomic());
            include(&power);
            (position, rest) = (rest.trailing_zeros(), rest & (rest - 1));
        }
        product.unwrap_or(Self::ONE)
    }
}
