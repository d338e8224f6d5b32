//! Multiples of a fixed point, from a table of affine ones. It is constant-time.
//!
//! Block `b` of the table holds 1 to 16 times 2^(10b) times the point, and serves two windows of every part.

use core::marker::PhantomData;

use super::{Affine, Point, Subgroup, Weierstrass};
use crate::tower::Coordinate;
use arith::curve::sums::Number;
use arith::curve::sums::fixed::{MULTIPLES, WIDTH, gather, masks, windows};

pub const PASSES: u32 = 2;

pub const fn entries<C: Weierstrass>() -> usize {
    windows::<Subgroup<C>>().div_ceil(PASSES) as usize * MULTIPLES
}

pub fn multiply<C: Weierstrass>(table: &[Affine<C>], scalar: &Number) -> Point<C> {
    let parts = C::split(scalar);
    gather(Subgroup::<C>(PhantomData), PASSES, |sum, part, pass| {
        for (block, window) in table.chunks(MULTIPLES).zip((pass..windows::<Subgroup<C>>()).step_by(PASSES as usize)) {
            let (multiple, is_negated) = parts[part].digit(window, WIDTH);
            let masks = masks(multiple);
            let [x, y] = [0, 1].map(|k| C::Field::pick(block.iter().map(|entry| &entry[k]), &masks[1..]));
            let entry = [x, y.negate_if(is_negated)];
            let before = sum.unwrap_or(Point::IDENTITY);
            let sum = match sum {
                Some(sum) => {
                    sum.add_affine(&entry);
                    sum
                }
                None => sum.insert(Point::from_affine(entry)),
            };
            sum.assign_if(masks[0], &before);
        }
    })
}
