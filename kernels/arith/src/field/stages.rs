//! Products that are taken a part at a time, so that two multipliers can work in turns.
//!
//! A core looks only so far ahead: 128 operations on a Neoverse N1, which is less than one product. Two whole products, one after the
//! other, would leave each multiplier idle for half of the time.

/// A product that has been begun. Both methods must be forced inline.
pub trait Stages {
    type Output;

    /// Takes the stages from 0 to 4 in turn.
    fn advance(&mut self, stage: usize);
    fn finish(self) -> Self::Output;
}

/// A product that is short enough to take whole.
pub struct Finished<T>(pub T);

impl<T> Stages for Finished<T> {
    type Output = T;

    #[inline(always)]
    fn advance(&mut self, _stage: usize) {}

    #[inline(always)]
    fn finish(self) -> T {
        self.0
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn alone<A: Stages>(product: A) -> A::Output {
    in_turns(product, Finished(())).0
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn in_turns<A: Stages, B: Stages>(mut first: A, mut second: B) -> (A::Output, B::Output) {
    unroll!(stage in 5 => {
        first.advance(stage);
        second.advance(stage);
    });
    (first.finish(), second.finish())
}
