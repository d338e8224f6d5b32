//! Variable-base multiplication on an Edwards curve: doublings, and between them an entry of a table of eight points or
//! its negative. A digit is three bits of an index, and whether to negate. What the entries are, and so what the digits mean, is the caller's choice.

use super::digits::{Digits, masks};
use super::edwards::{Cached, Completed};
use super::edwards_quad::Quad;
use crate::cpu::{Lanes, QuadLanes};
use crate::field::words::transpose;
use crate::field::{Array, Field, Integer, Mask, Operand};

#[derive(Clone, Copy)]
pub struct Shape {
    /// The number of digits. The top one is positive.
    pub digits: u32,
    /// Between one digit and the next.
    pub doublings: u32,
}

/// The entry at the digit's index, having read all eight.
#[cfg_attr(not(debug_assertions), inline(always))]
fn choose<F: Field>(entries: &[Operand<F>; 8], [odd, second, upper, _]: [Mask<F>; 4]) -> Operand<F> {
    let lanes = entries[0].lanes();
    let mut chosen = entries[0];
    unroll!(k in F::Limbs::LEN => {
        let mut pairs = [chosen.limb(k); 4];
        unroll!(i in 4 => { pairs[i] = lanes.select(odd, entries[2 * i].limb(k), entries[2 * i + 1].limb(k)) });
        let [a, b, c, d] = pairs;
        *chosen.limb_mut(k) = lanes.select(upper, lanes.select(second, a, b), lanes.select(second, c, d));
    });
    chosen
}

/// Eight points, part by part as in [`Cached`].
pub struct Table<F: Field>([[Operand<F>; 8]; 4]);

impl<F: Field> Table<F> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(points: &[Cached<F>; 8]) -> Self {
        let mut parts = [[points[0].sum; 8]; 4];
        for (i, point) in points.iter().enumerate() {
            (parts[0][i], parts[1][i], parts[2][i], parts[3][i]) =
                (point.difference, point.sum, point.two_d_t, point.two_z);
        }
        Self(parts)
    }

    /// The first lane's points, for [`multiply_quad`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn numbers(&self) -> [[Integer<F>; 4]; 8] {
        core::array::from_fn(|i| core::array::from_fn(|part| self.0[part][i].number()))
    }

    #[inline(always)]
    fn look_up(&self, masks: &[Mask<F>; 4]) -> Cached<F> {
        outlined!(self.0[0][0].lanes(), parts = &self.0, masks = masks => {
            let (sum, difference) = Operand::swap(masks[3], &choose(&parts[1], *masks), &choose(&parts[0], *masks));
            Cached { sum, difference, two_d_t: choose(&parts[2], *masks), two_z: choose(&parts[3], *masks) }
        })
    }

    /// Each lane's sum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn multiply(&self, digits: &[Digits], shape: Shape) -> Completed<F> {
        let field = self.0[0][0].field();
        let planes = transpose(field.lanes(), digits);
        let mut sum = Completed::from_cached(&self.look_up(&masks(field.lanes(), &planes, shape.digits - 1)));
        for digit in (0..shape.digits - 1).rev() {
            for _ in 0..shape.doublings {
                sum.set_double();
            }
            let masks = masks(field.lanes(), &planes, digit);
            sum.add_cached(&self.look_up(&masks), masks[3]);
        }
        sum
    }
}

/// [`Table::multiply`] for one item, with a point's coordinates in four lanes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn multiply_quad<F: Field<Lanes: QuadLanes>>(
    field: F,
    table: &[[Integer<F>; 4]; 8],
    digits: &Digits,
    shape: Shape,
) -> Quad<F> {
    let mut entries = [Operand::small(field, 0); 8];
    for (entry, numbers) in entries.iter_mut().zip(table) {
        *entry = Operand::load(field, numbers);
    }
    let planes = transpose(field.lanes(), core::slice::from_ref(digits));
    let mut sum = Quad::neutral(field);
    for digit in (0..shape.digits).rev() {
        let masks = masks(field.lanes(), &planes, digit);
        sum = sum.add_cached(&choose(&entries, masks), masks[3]);
        for _ in 0..if digit > 0 { shape.doublings } else { 0 } {
            sum = sum.double();
        }
    }
    sum
}
