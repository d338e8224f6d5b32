//! The four traits. They are sealed, so they can grow.

use core::fmt::Debug;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::{Choice, CtOption, Method};
use crate::random::DRAWING;
use crate::{ByteArray, Error, Random, Tag};
use arith::cpu::{Depth, guarded, try_guarded};

pub trait Sealed: Copy + Eq + Debug + Send + Sync + 'static {}

/// An integer modulo the order of a group. `==` is constant-time, and it prints redacted.
pub trait Scalar:
    Sealed
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + Sum
    + Product
    + From<u64>
    + for<'a> TryFrom<&'a [u8], Error = Error>
{
    /// The encoding.
    type Bytes: ByteArray;
    /// The length of the encoding.
    const BYTES: usize = size_of::<Self::Bytes>();
    /// The neutral element of addition.
    const ZERO: Self;
    /// The neutral element of multiplication.
    const ONE: Self;

    /// A uniform scalar from the operating system's generator.
    #[cfg(feature = "getrandom")]
    fn random() -> Result<Self, Error> {
        Self::random_with(&mut crate::random::SystemRandom)
    }

    /// A uniform scalar from `rng`.
    fn random_with(rng: &mut dyn Random) -> Result<Self, Error> {
        try_guarded(DRAWING, |_| {
            let mut bytes = [0; 64];
            rng.fill(&mut bytes)?;
            Ok(Self::from_wide_bytes(&bytes))
        })
    }

    /// The scalar with this encoding.
    ///
    /// # Errors
    /// [`Error::NonCanonical`] for a number that is not below the order.
    fn from_bytes(bytes: &Self::Bytes) -> Result<Self, Error>;

    /// Reduces a number of 512 bits, in the byte order of the encoding. A hash of that length gives a uniform scalar.
    fn from_wide_bytes(bytes: &[u8; 64]) -> Self;

    /// The least residue, in the byte order that the group's module states.
    fn to_bytes(&self) -> Self::Bytes;

    /// The scalar times itself.
    fn square(&self) -> Self;

    /// The inverse, which zero does not have.
    fn invert(&self) -> CtOption<Self>;

    /// Whether the two are equal.
    fn ct_eq(&self, other: &Self) -> Choice;

    /// One of the two.
    fn select(choice: Choice, if_false: &Self, if_true: &Self) -> Self;

    /// Overwrites this copy with zero, in a way that is not optimised away.
    fn wipe(&mut self) {
        arith::cpu::secret::wipe(core::slice::from_mut(self), Self::ZERO);
    }
}

/// An element of a group of prime order. `==` is constant-time.
///
/// A `_vartime` form gives the same result as the constant-time one, and is for public inputs only.
pub trait Group:
    Sealed
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Mul<Self::Scalar, Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign<Self::Scalar>
    + Sum
    + for<'a> TryFrom<&'a [u8], Error = Error>
{
    /// The integers modulo the order.
    type Scalar: Scalar;
    /// The encoding.
    type Bytes: ByteArray;
    /// The length of the encoding.
    const BYTES: usize = size_of::<Self::Bytes>();
    /// The neutral element.
    const IDENTITY: Self;
    /// The base of [`mul_base`](Self::mul_base).
    const GENERATOR: Self;

    /// A uniform element from the operating system's generator.
    #[cfg(feature = "getrandom")]
    fn random() -> Result<Self, Error> {
        Self::random_with(&mut crate::random::SystemRandom)
    }

    /// A uniform element from `rng`. Whoever knows what `rng` gave knows its logarithm.
    fn random_with(rng: &mut dyn Random) -> Result<Self, Error> {
        try_guarded(Depth::for_values_of(size_of::<Self>()), |_| Ok(Self::mul_base(&Self::Scalar::random_with(rng)?)))
    }

    /// The element with this encoding. It may be the identity, which most protocols must then refuse.
    ///
    /// # Errors
    /// The first that applies of [`Error::NonCanonical`], [`Error::NotOnCurve`] and [`Error::WrongSubgroup`].
    fn from_bytes(bytes: &Self::Bytes) -> Result<Self, Error>;

    /// The element's one encoding.
    fn to_bytes(&self) -> Self::Bytes;

    /// Whether the two are equal.
    fn ct_eq(&self, other: &Self) -> Choice;

    /// One of the two.
    fn select(choice: Choice, if_false: &Self, if_true: &Self) -> Self;

    /// The element plus itself.
    fn double(&self) -> Self;

    /// The generator times `scalar`, from a table where the group has one.
    fn mul_base(scalar: &Self::Scalar) -> Self;

    /// Multiplies every element by one scalar. The groups without a pairing give each element a vector lane.
    fn mul_many(elements: &mut [Self], scalar: &Self::Scalar);

    /// The sum of each element times its scalar. The empty sum is the identity.
    ///
    /// # Errors
    /// [`Error::UnequalCounts`] unless there is one scalar for each element.
    fn multi_mul(elements: &[Self], scalars: &[Self::Scalar]) -> Result<Self, Error> {
        Self::multi_mul_by(Method::ConstantTime, elements, scalars)
    }

    /// `==`.
    fn eq_vartime(&self, other: &Self) -> bool {
        self == other
    }

    /// `+`.
    fn add_vartime(&self, other: &Self) -> Self {
        *self + *other
    }

    /// `-`, of one element.
    fn neg_vartime(&self) -> Self {
        -*self
    }

    /// [`double`](Self::double).
    fn double_vartime(&self) -> Self {
        self.double()
    }

    /// `*`.
    fn mul_vartime(&self, scalar: &Self::Scalar) -> Self;

    /// [`mul_base`](Self::mul_base).
    fn mul_base_vartime(scalar: &Self::Scalar) -> Self {
        Self::mul_base(scalar)
    }

    /// [`multi_mul`](Self::multi_mul), by the method of Straus, of Bos and Coster or of Pippenger, as suits the length.
    /// Without the feature `alloc` it is always Straus's.
    fn multi_mul_vartime(elements: &[Self], scalars: &[Self::Scalar]) -> Result<Self, Error> {
        Self::multi_mul_by(Method::Vartime, elements, scalars)
    }

    /// [`mul_many`](Self::mul_many), on rayon's current pool.
    #[cfg(feature = "rayon")]
    fn par_mul_many(elements: &mut [Self], scalar: &Self::Scalar) {
        use rayon::prelude::*;
        elements.par_chunks_mut(PARALLEL_CHUNK).for_each(|elements| Self::mul_many(elements, scalar));
    }

    /// [`multi_mul`](Self::multi_mul), on rayon's current pool.
    #[cfg(feature = "rayon")]
    fn par_multi_mul(elements: &[Self], scalars: &[Self::Scalar]) -> Result<Self, Error> {
        sum_in_parallel(Method::ConstantTime, PARALLEL_CHUNK, elements, scalars)
    }

    /// [`multi_mul_vartime`](Self::multi_mul_vartime), on rayon's current pool.
    #[cfg(feature = "rayon")]
    fn par_multi_mul_vartime(elements: &[Self], scalars: &[Self::Scalar]) -> Result<Self, Error> {
        // The longer a sum, the less a term costs: so each thread gets one.
        let chunk = elements.len().div_ceil(rayon::current_num_threads()).max(PARALLEL_CHUNK);
        sum_in_parallel(Method::Vartime, chunk, elements, scalars)
    }

    /// For the project's benchmark. It may change in any release.
    #[doc(hidden)]
    fn multi_mul_by(method: Method, elements: &[Self], scalars: &[Self::Scalar]) -> Result<Self, Error>;
}

/// Enough work to repay handing it to a thread.
#[cfg(feature = "rayon")]
const PARALLEL_CHUNK: usize = 32;

#[cfg(feature = "rayon")]
fn sum_in_parallel<G: Group>(method: Method, chunk: usize, elements: &[G], scalars: &[G::Scalar]) -> Result<G, Error> {
    use rayon::prelude::*;
    Error::check_counts(elements.len(), scalars.len())?;
    // The partial sums wait on the heap. Returned to rayon, they would stay in the stacks of its threads.
    let mut sums = alloc::vec![G::IDENTITY; elements.len().div_ceil(chunk)];
    let depth = Depth::for_values_of(size_of::<G>());
    let chunks = sums.par_iter_mut().zip(elements.par_chunks(chunk).zip(scalars.par_chunks(chunk)));
    chunks.try_for_each(|(sum, (elements, scalars))| {
        try_guarded(depth, |_| G::multi_mul_by(method, elements, scalars).map(|partial| *sum = partial))
    })?;
    try_guarded(depth, |_| {
        let total = sums.iter().copied().sum();
        arith::cpu::secret::wipe(&mut sums, G::IDENTITY);
        Ok(total)
    })
}

/// A group with a hash function of RFC 9380. Its module names the suite.
pub trait HashToGroup: Group {
    /// An element whose logarithm nobody knows.
    fn hash<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self;

    /// [`hash`](Self::hash).
    fn hash_vartime<'t>(message: &[u8], tag: impl Into<Tag<'t>>) -> Self {
        Self::hash(message, tag)
    }
}

/// Three groups of one order, and a bilinear map from the first two into the third.
pub trait Pairing: Sealed {
    /// The integers modulo the order.
    type Scalar: Scalar;
    /// The group with the shortest elements and the fastest arithmetic.
    type G1: HashToGroup<Scalar = Self::Scalar>;
    /// The group on the twist.
    type G2: HashToGroup<Scalar = Self::Scalar>;
    /// The target. Its generator is the pairing of the other two.
    type Gt: Group<Scalar = Self::Scalar>;
    /// An element of G2 with its part of a pairing done in advance. It pays from the second use.
    type PreparedG2: From<Self::G2> + Clone + Debug + Send + Sync + 'static;

    /// The optimal ate pairing.
    fn pair(p: &Self::G1, q: &Self::G2) -> Self::Gt {
        guarded(Depth::for_values_of(size_of::<Self::G2>()), |_| Self::product(&[(*p, *q)]))
    }

    /// The sum in Gt of the pairings of all pairs, for much less than the cost of each. The empty one is the identity.
    fn product(pairs: &[(Self::G1, Self::G2)]) -> Self::Gt;

    /// [`product`](Self::product), of prepared elements.
    fn product_prepared(pairs: &[(Self::G1, &Self::PreparedG2)]) -> Self::Gt;
}
