//! Builds the table of a [`Comb`](super::comb::Comb).

use alloc::{boxed::Box, vec, vec::Vec};

use super::comb::{Edwards, Integer, PASSES, TEETH};
use super::edwards::{Cached, Completed};
use crate::cpu::Row;
use crate::field::dispatch::Kernel;
use crate::field::inversion::{DivideAll, Fraction};
use crate::field::{Array, Field, Operand};

const ENTRIES: usize = 1 << (TEETH - 1);

/// The table of a point of odd order, on a scalar field.
///
/// For each block and index it holds the block's top tooth, plus or minus each other tooth as the index says.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn comb_table<C: Edwards, F: Field<Of = C::Over>>(mut power: Completed<F>) -> Box<[Row]> {
    let field = power.e.field();
    let two_d = &Operand::load(field, &[C::TWO_D]);
    let mut fractions = Vec::with_capacity(C::BLOCKS * ENTRIES);
    for _ in 0..C::BLOCKS {
        // Each tooth's negative, and twice each tooth.
        let [mut minus, mut twice] = [[power.cached(two_d); TEETH as usize - 1]; 2];
        let mut entries = [power; ENTRIES];
        for tooth in 0..TEETH as usize - 1 {
            minus[tooth] = Completed { e: power.e.negate(), ..power }.cached(two_d);
            power.set_double();
            twice[tooth] = power.cached(two_d);
            (1..PASSES).for_each(|_| power.set_double());
        }
        entries[0] = power;
        (0..PASSES).for_each(|_| power.set_double());

        minus.iter().for_each(|tooth| entries[0].add(tooth));
        for index in 1..ENTRIES {
            let tooth = index.ilog2() as usize;
            entries[index] = entries[index - (1 << tooth)];
            entries[index].add(&twice[tooth]);
        }
        for entry in &entries {
            let Cached { sum, difference, two_d_t, two_z } = entry.cached(two_d);
            let numerators = [sum.number(), difference.number(), two_d_t.number()];
            fractions.push(Fraction { numerators, denominator: two_z.number() });
        }
    }
    DivideAll::<C::Over, 3>(&mut fractions).run(field);

    let mut table = vec![Row([0; ENTRIES]); C::BLOCKS * C::ROWS_PER_BLOCK].into_boxed_slice();
    for (n, fraction) in fractions.iter().enumerate() {
        let rows = &mut table[n / ENTRIES * C::ROWS_PER_BLOCK..];
        for (part, number) in fraction.numerators.iter().enumerate() {
            for i in 0..Integer::<C>::LEN {
                rows[3 * i + part].0[n % ENTRIES] = number[i];
            }
        }
    }
    table
}
