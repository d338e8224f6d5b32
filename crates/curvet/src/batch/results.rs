//! The results of a batch of agreements.

use alloc::vec::Vec;
use core::{fmt, iter::FusedIterator, slice};

use crate::Error;
use crate::agreement::{Agreement, SharedSecret};

type Outcome<A> = Result<SharedSecret<A>, Error>;

/// One result for each item of a batch, in order. It lends its secrets, and wipes them on drop.
pub struct Agreements<A: Agreement>(Vec<Outcome<A>>);

impl<A: Agreement> Agreements<A> {
    /// The number of items, refused ones included.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the batch had no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The result of one item, or `None` past the end.
    pub fn get(&self, index: usize) -> Option<Result<&SharedSecret<A>, Error>> {
        self.0.get(index).map(lend)
    }

    /// The results, in order.
    pub fn iter(&self) -> Iter<'_, A> {
        Iter(self.0.iter())
    }

    /// Room for the whole batch: growth would leave copies of secrets behind.
    pub(super) fn with_capacity(items: usize) -> Self {
        Self(Vec::with_capacity(items))
    }

    pub(super) fn extend(&mut self, packed: &[u8], status: &[Result<(), Error>]) {
        self.0.extend(packed.chunks_exact(A::SHARED_BYTES).zip(status).map(|(bytes, status)| {
            status.map(|()| {
                let mut shared = SharedSecret::zeros();
                shared.bytes_mut().copy_from_slice(bytes);
                shared
            })
        }));
    }
}

fn lend<A: Agreement>(outcome: &Outcome<A>) -> Result<&SharedSecret<A>, Error> {
    outcome.as_ref().map_err(|error| *error)
}

impl<A: Agreement> fmt::Debug for Agreements<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

impl<'a, A: Agreement> IntoIterator for &'a Agreements<A> {
    type Item = Result<&'a SharedSecret<A>, Error>;
    type IntoIter = Iter<'a, A>;

    fn into_iter(self) -> Iter<'a, A> {
        self.iter()
    }
}

/// The iterator over [`Agreements`].
#[derive(Clone, Debug)]
pub struct Iter<'a, A: Agreement>(slice::Iter<'a, Outcome<A>>);

impl<'a, A: Agreement> Iterator for Iter<'a, A> {
    type Item = Result<&'a SharedSecret<A>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(lend)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<A: Agreement> ExactSizeIterator for Iter<'_, A> {}

impl<A: Agreement> FusedIterator for Iter<'_, A> {}
