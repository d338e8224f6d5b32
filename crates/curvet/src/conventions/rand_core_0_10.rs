//! Generators of `rand_core` 0.10, for the `_with` form of each call that draws a secret.

use ::rand_core_0_10::{TryCryptoRng, TryRng};

use crate::{Error, Random, RandomError};

/// Lends a generator to a call: `SecretKey::generate_with(&mut Source(&mut rng))`.
#[derive(Debug)]
pub struct Source<R>(pub R);

impl<R: TryCryptoRng> Random for Source<R> {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
        self.0.try_fill_bytes(out).or(Err(RandomError::new()))
    }
}

/// Runs a call that fails only if its generator does, and gives that generator's own error.
#[cfg(any(feature = "kem_0_3", feature = "group_0_14"))]
pub(super) fn draw<R: TryRng + ?Sized, T>(
    rng: &mut R,
    call: impl FnOnce(&mut dyn Random) -> Result<T, Error>,
) -> Result<T, R::Error> {
    struct Keeping<'r, R: TryRng + ?Sized>(&'r mut R, Option<R::Error>);

    impl<R: TryRng + ?Sized> Random for Keeping<'_, R> {
        fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
            self.0.try_fill_bytes(out).map_err(|error| self.1 = Some(error)).or(Err(RandomError::new()))
        }
    }

    let mut source = Keeping(rng, None);
    call(&mut source).map_err(|_| source.1.expect("only the generator can fail"))
}
