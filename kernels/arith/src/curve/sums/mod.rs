//! Sums of multiples, Σ kᵢPᵢ, in any group. One multiple is a sum of one term.

#[cfg(feature = "alloc")]
mod bos_coster;
pub mod fixed;
#[cfg(feature = "alloc")]
pub mod pippenger;
pub mod split;
pub mod straus;

use split::{Part, Parts};

/// A reduced scalar.
pub type Number = [u64; 4];

/// How a group's elements add. The value is a token, as a field is. Nothing here depends on an element for its time.
pub trait Law: Copy {
    type Point: Copy;
    /// A point in the form in which it is added.
    type Addend: Copy;
    /// The number of parts into which a scalar splits. Part `j` multiplies the `j`th image of a point.
    const PARTS: usize = 1;
    /// A bound on the length of a part.
    const PART_BITS: u32;
    /// The most terms for which Straus's method is the fastest, and then Bos and Coster's. `cargo xtask bench sums`
    /// measured them.
    const CROSSOVERS: [usize; 2];

    fn identity(self) -> Self::Point;
    fn addend(self, point: &Self::Point) -> Self::Addend;
    fn add(self, sum: &mut Self::Point, addend: &Self::Addend);
    /// `times` is at least 1.
    fn double(self, point: &mut Self::Point, times: u32);
    fn negate(self, addend: &Self::Addend) -> Self::Addend;
    /// `table[index]`, negated under the mask, having read every entry.
    fn choose(self, table: &[Self::Addend], index: u64, is_negated: u64) -> Self::Addend;

    /// The inverse of `addend`.
    fn point(self, addend: &Self::Addend) -> Self::Point {
        let mut point = self.identity();
        self.add(&mut point, addend);
        point
    }

    /// Replaces a point by its image under the endomorphism, in a group that has one.
    fn map(self, _point: &mut Self::Point) {}

    fn split(scalar: &Number) -> Parts {
        [Part { magnitude: *scalar, is_negative: 0 }; 4]
    }

    /// See [`pippenger::with_projective_buckets_vartime`], which a group may improve on.
    #[cfg(feature = "alloc")]
    fn pippenger_vartime(self, terms: alloc::vec::Vec<(Self::Point, Part)>) -> Self::Point {
        pippenger::with_projective_buckets_vartime(self, &terms)
    }
}

/// The points and scalars of a sum, by index.
#[derive(Clone, Copy)]
pub struct Terms<'a, P> {
    pub count: usize,
    pub get: &'a dyn Fn(usize) -> (P, Number),
}

/// A way to find a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Signed windows of a fixed width, with shared doublings.
    ConstantTime,
    /// Whichever of those below is the fastest for the number of terms.
    Vartime,
    /// Sliding windows, with shared doublings.
    StrausVartime,
    /// The largest scalar is reduced by the next, in a heap.
    BosCosterVartime,
    /// Points are sorted into buckets by each digit.
    PippengerVartime,
}

/// Without `alloc`, every method but the first is Straus's.
pub fn sum<L: Law>(law: L, method: Method, terms: Terms<L::Point>) -> L::Point {
    match method {
        Method::ConstantTime => fixed::sum(law, terms),
        #[cfg(feature = "alloc")]
        Method::Vartime if terms.count > L::CROSSOVERS[1] => sum(law, Method::PippengerVartime, terms),
        #[cfg(feature = "alloc")]
        Method::Vartime if terms.count > L::CROSSOVERS[0] => sum(law, Method::BosCosterVartime, terms),
        #[cfg(feature = "alloc")]
        Method::BosCosterVartime => bos_coster::sum_vartime(law, split_all_vartime(law, terms)),
        #[cfg(feature = "alloc")]
        Method::PippengerVartime => {
            // Slabs bound the memory. Larger ones would gain little.
            const SLAB: usize = 1 << 18;
            let mut sum = law.identity();
            for first in (0..terms.count).step_by(SLAB) {
                let slab = Terms { count: SLAB.min(terms.count - first), get: &|i| (terms.get)(first + i) };
                law.add(&mut sum, &law.addend(&law.pippenger_vartime(split_all_vartime(law, slab))));
            }
            sum
        }
        _ => straus::sum_vartime(law, terms),
    }
}

/// Multiplies a point by a public number that is positive and has few bits set.
pub fn sparse_multiple<L: Law>(law: L, point: &L::Point, factor: u64) -> L::Point {
    let mut sum = *point;
    let addend = law.addend(point);
    let mut position = factor.ilog2();
    for bit in (0..factor.ilog2()).rev().filter(|bit| factor >> bit & 1 == 1) {
        law.double(&mut sum, position - bit);
        law.add(&mut sum, &addend);
        position = bit;
    }
    if position > 0 {
        law.double(&mut sum, position);
    }
    sum
}

/// Each part that is not zero, with the image that it multiplies.
#[cfg(feature = "alloc")]
fn split_all_vartime<L: Law>(law: L, terms: Terms<L::Point>) -> alloc::vec::Vec<(L::Point, Part)> {
    let mut all = alloc::vec::Vec::with_capacity(terms.count * L::PARTS);
    for (mut point, scalar) in (0..terms.count).map(terms.get) {
        for (j, part) in L::split(&scalar)[..L::PARTS].iter().enumerate() {
            if j > 0 {
                law.map(&mut point);
            }
            all.extend((part.magnitude != [0; 4]).then_some((point, *part)));
        }
    }
    all
}

/// Adds the addend or its negative.
#[inline(always)]
pub fn add_signed_vartime<L: Law>(law: L, sum: &mut L::Point, addend: &L::Addend, is_negated: bool) {
    if is_negated { law.add(sum, &law.negate(addend)) } else { law.add(sum, addend) }
}
