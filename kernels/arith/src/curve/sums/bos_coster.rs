//! Bos and Coster's method (de Rooij, "Efficient exponentiation using precomputation and vector addition chains"):
//! for the two largest scalars, aP + bQ = (a - b)P + b(P + Q).

use alloc::{collections::BinaryHeap, vec::Vec};

use super::Law;
use super::split::Part;

/// The high and low halves of a scalar, which compare as it does.
type Key = (u128, u128);

fn half((high, low): Key) -> Key {
    (high >> 1, low >> 1 | high << 127)
}

pub fn sum_vartime<L: Law>(law: L, mut terms: Vec<(L::Point, Part)>) -> L::Point {
    let keyed = terms.iter_mut().enumerate().map(|(index, (point, part))| {
        if part.is_negative != 0 {
            *point = law.point(&law.negate(&law.addend(point)));
        }
        let [a, b, c, d] = part.magnitude.map(u128::from);
        ((d << 64 | c, b << 64 | a), index)
    });
    let (mut heap, mut sum): (BinaryHeap<(Key, usize)>, _) = (keyed.collect(), law.identity());
    let Some((mut a, mut largest)) = heap.pop() else { return sum };
    loop {
        let (b, next) = heap.peek().copied().unwrap_or(((0, 0), largest));
        if half(half(a)) >= b {
            // Subtracting would take a step for each multiple of b, so divide a by 2 instead.
            if a.1 & 1 == 1 {
                law.add(&mut sum, &law.addend(&terms[largest].0));
            }
            law.double(&mut terms[largest].0, 1);
            a = half(a);
        } else {
            let addend = law.addend(&terms[largest].0);
            law.add(&mut terms[next].0, &addend);
            let (low, borrow) = a.1.overflowing_sub(b.1);
            a = (a.0 - b.0 - u128::from(borrow), low);
        }
        if a == (0, 0) {
            let Some(top) = heap.pop() else { return sum };
            (a, largest) = top;
        } else if let Some(mut top) = heap.peek_mut().filter(|top| top.0 > a) {
            (a, largest) = core::mem::replace(&mut *top, (a, largest));
        }
    }
}
