//! Builds the table of a [`Comb`](super::comb::Comb). It sees only public data.

use alloc::{boxed::Box, vec, vec::Vec};

use super::comb::{Edwards, PASSES, TEETH};
use super::edwards::Completed;
use super::montgomery::{Integer, Point};
use crate::cpu::Row;
use crate::field::dispatch::Kernel;
use crate::field::inversion::{Fraction, divide_all};
use crate::field::root::sqrt_vartime;
use crate::field::{Array, Field, Operand, Words};

const ENTRIES: usize = 1 << (TEETH - 1);

/// The table for a u-coordinate that is not of small order, or `None` if it lies on the twist. For scalar fields.
pub struct CombTableVartime<C: Edwards>(pub Integer<C>);

impl<C: Edwards> Kernel<C::Prime> for CombTableVartime<C> {
    type Output = Option<Box<[Row]>>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Prime = C::Prime>>(self, field: F) -> Self::Output {
        let two_d = &Operand::load(field, &[C::TWO_D]);
        // Reducing a scalar modulo the order is right only after the point's small-order part is gone.
        let base =
            to_edwards::<C, F>(Point::affine(&Operand::load(field, &[self.0])).mixed().clear_cofactor::<C>(), two_d)?;
        Some(tabulate::<C, F>(&entries::<C, F>(base, two_d), two_d))
    }
}

/// Either of the two Edwards points over `point`; they give the same multiples on the u-line.
#[cfg_attr(not(debug_assertions), inline(always))]
fn to_edwards<C: Edwards, F: Field<Prime = C::Prime>>(point: Point<F>, two_d: &Operand<F>) -> Option<Completed<F>> {
    let field = two_d.field();
    let divide = |numerator: Operand<F>, denominator: Operand<F>| {
        let fraction = Fraction { numerator: numerator.number(), denominator: denominator.number() };
        Operand::load(field, &[fraction.value::<C::Prime>()])
    };
    let y = divide(&point.x - &point.z, &point.x + &point.z);
    // x² = (2y² - 2)/(2dy² + 2).
    let (yy, two) = (y.square(), Operand::small(field, 2).settle());
    let x = sqrt_vartime(&divide(&(&yy + &yy).settle() - &two, &(two_d * &yy) + &two))?;
    Some(Completed::affine(x, y))
}

/// For each block and index: the block's top tooth, plus or minus each other tooth as the index says.
#[cfg_attr(not(debug_assertions), inline(always))]
fn entries<C: Edwards, F: Field>(base: Completed<F>, two_d: &Operand<F>) -> Vec<Completed<F>> {
    let mut entries = Vec::with_capacity(C::BLOCKS * ENTRIES);
    let mut powers = [base; (TEETH * PASSES) as usize + 1];
    for block in 0..C::BLOCKS {
        powers[0] = powers[powers.len() - 1];
        for i in 1..powers.len() {
            powers[i] = powers[i - 1].double();
        }
        let tooth_times = |tooth: u32, doublings: u32| &powers[(tooth * PASSES + doublings) as usize];
        let mut entry = *tooth_times(TEETH - 1, 0);
        for tooth in 0..TEETH - 1 {
            entry = entry.add(&tooth_times(tooth, 0).negate(), two_d);
        }
        entries.push(entry);
        for index in 1..ENTRIES {
            // Turning a tooth from minus to plus adds it twice.
            let tooth = index.ilog2();
            entry = entries[block * ENTRIES + index - (1 << tooth)].add(tooth_times(tooth, 1), two_d);
            entries.push(entry);
        }
    }
    entries
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn tabulate<C: Edwards, F: Field<Prime = C::Prime>>(entries: &[Completed<F>], two_d: &Operand<F>) -> Box<[Row]> {
    let field = two_d.field();
    let reciprocal = |p: &Completed<F>| Fraction {
        numerator: Words::small(1),
        denominator: (&(&p.f.settle() + &p.f.settle()) * &p.g).number(),
    };
    let mut reciprocals: Vec<_> = entries.iter().map(reciprocal).collect();
    divide_all(field, &mut reciprocals);

    let mut table = vec![Row([0; ENTRIES]); C::BLOCKS * C::ROWS_PER_BLOCK].into_boxed_slice();
    for (n, (p, reciprocal)) in entries.iter().zip(&reciprocals).enumerate() {
        let (rows, over_two_z) =
            (&mut table[n / ENTRIES * C::ROWS_PER_BLOCK..], Operand::load(field, &[reciprocal.numerator]));
        let (x, y, t) = (&p.e * &p.f, &p.g * &p.h, &p.e * &p.h);
        for (part, value) in [&y + &x, &y - &x, (&t * two_d).carry()].iter().enumerate() {
            let words = (value * &over_two_z).canonical();
            for i in 0..Integer::<C>::LEN {
                rows[3 * i + part].0[n % ENTRIES] = words[i];
            }
        }
    }
    table
}
