//! A peer with a comb of its own.

use alloc::boxed::Box;

use super::{Rfc7748, clamp, comb, decode, has_small_order_vartime, scalarmult, verdict, write_one};
use crate::Error;
use crate::cpu::{Cpu, Row};
use crate::curve::comb_table::comb_table;
use crate::curve::edwards::Completed;
use crate::curve::montgomery::{Integer, Point};
use crate::field::dispatch::{self, Kernel, Representations, Spread};
use crate::field::root::sqrt_vartime;
use crate::field::{Field, Operand};

/// `None` for a key on the twist, which has no Edwards form here and falls back to the ladder.
pub type Table = Option<Box<[Row]>>;

pub fn prepare_vartime<C: Rfc7748>(cpu: Cpu, peer: &[u8]) -> Result<Table, Error> {
    if has_small_order_vartime::<C>(cpu, peer) {
        return Err(Error::SmallOrder);
    }
    Ok(dispatch::on_gprs(cpu, Prepare::<C>(decode::<C>(peer))))
}

pub fn agree<C: Rfc7748>(cpu: Cpu, out: &mut [u8], secret: &[u8], peer: &[u8], table: &Table) -> Result<(), Error> {
    match table {
        Some(table) => {
            write_one::<C>(cpu, out, |out| comb::<C>(cpu, Spread::Within, table, &[clamp::<C>(secret)], out))
        }
        None => scalarmult::<C>(cpu, out, secret, peer),
    }
    verdict::<C>(cpu, out, peer)
}

struct Prepare<C: Rfc7748>(Integer<C>);

impl<C: Rfc7748> Kernel<C::Prime> for Prepare<C> {
    type Output = Table;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = C::Prime>>(self, field: F) -> Table {
        let divide = |numerator: Operand<F>, denominator: Operand<F>| {
            Operand::load(field, &[C::Prime::divide(&numerator.number(), &denominator.canonical())])
        };
        // Reducing a scalar modulo the order is right only after the point's small-order part is gone.
        let point = Point::affine(&Operand::load(field, &[self.0])).mixed().clear_cofactor::<C>();
        let y = divide(point.difference, point.sum);
        // x² = (2y² - 2)/(2dy² + 2). Either root gives the same multiples on the u-line.
        let yy = y.square();
        let two = Operand::small(field, 2).to_summand();
        let two_d = Operand::load(field, &[C::TWO_D]);
        let x = sqrt_vartime(&divide(&(&yy + &yy).to_summand() - &two, &(&two_d * &yy) + &two))?;
        Some(comb_table::<C, F>(Completed::affine(x, y)))
    }
}
