//! The results of a batch.

use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator, slice};

use crate::Error;
use crate::agreement::SharedSecret;

/// One result for each item of a batch, in order. It lends its secrets, and wipes them on drop.
pub struct Outcomes<T>(Vec<Result<T, Error>>);

/// The results of a batch of agreements.
pub type Agreements<A> = Outcomes<SharedSecret<A>>;
/// The iterator over [`Agreements`].
pub type Iter<'a, A> = Lent<'a, SharedSecret<A>>;

impl<T> Outcomes<T> {
    /// The number of items, refused ones included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the batch had no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The result of one item, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<Result<&T, Error>> {
        self.0.get(index).map(lend)
    }

    /// The results, in order.
    pub fn iter(&self) -> Lent<'_, T> {
        Lent(self.0.iter())
    }

    /// Room for the whole batch: growth would leave copies of secrets behind.
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self(Vec::with_capacity(items))
    }

    /// Adds the items that have these verdicts. `result` takes a good one's place among them.
    pub(crate) fn extend(&mut self, status: &[Result<(), Error>], result: impl Fn(usize) -> T) {
        self.0.extend(status.iter().enumerate().map(|(item, status)| status.map(|()| result(item))));
    }
}

fn lend<T>(outcome: &Result<T, Error>) -> Result<&T, Error> {
    outcome.as_ref().map_err(|error| *error)
}

impl<T: fmt::Debug> fmt::Debug for Outcomes<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a, T> IntoIterator for &'a Outcomes<T> {
    type Item = Result<&'a T, Error>;
    type IntoIter = Lent<'a, T>;

    fn into_iter(self) -> Lent<'a, T> {
        self.iter()
    }
}

/// The iterator over [`Outcomes`].
#[derive(Clone, Debug)]
pub struct Lent<'a, T>(slice::Iter<'a, Result<T, Error>>);

impl<'a, T> Iterator for Lent<'a, T> {
    type Item = Result<&'a T, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(lend)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> ExactSizeIterator for Lent<'_, T> {}

impl<T> FusedIterator for Lent<'_, T> {}
