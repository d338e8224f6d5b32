//! curvet's key exchange for [rustls] 0.23. **It has had no outside audit.**
//!
//! ```
//! let provider = curvet_rustls::accelerate(rustls::crypto::aws_lc_rs::default_provider());
//! provider.install_default().expect("no provider is installed yet");
//! ```
//!
//! A key share of the wrong length or of small order aborts the handshake with `illegal_parameter`.

mod group;
mod hybrid;
mod pair;
mod pool;

use curvet::{x448, x25519};
use rustls::NamedGroup;
use rustls::crypto::{CryptoProvider, SupportedKxGroup};

use group::Group;
use hybrid::Hybrid;

type AnyGroup = &'static dyn SupportedKxGroup;

/// X25519, for a list of groups that you write yourself.
pub static X25519: AnyGroup = &Group::<x25519::X25519> { name: NamedGroup::X25519, pool: None };
/// X448, likewise. rustls's own providers lack it, so add it if you want it:
///
/// ```
/// let mut provider = rustls::crypto::aws_lc_rs::default_provider();
/// provider.kx_groups.push(curvet_rustls::X448);
/// let provider = curvet_rustls::accelerate(provider);
/// ```
///
/// Since rustls 0.23.49 a server ranks it above X25519, wherever it stands in the list. A client that offers it without
/// sending a share for it then pays a round trip.
pub static X448: AnyGroup = &Group::<x448::X448> { name: NamedGroup::X448, pool: None };
/// X25519MLKEM768, likewise. Its ML-KEM is that of `aws_lc_rs`.
#[cfg(feature = "aws_lc_rs")]
pub static X25519MLKEM768: AnyGroup = &Hybrid { ml_kem: rustls::crypto::aws_lc_rs::kx_group::MLKEM768, x25519: X25519 };

static POOLED_X25519: AnyGroup = &Group { name: NamedGroup::X25519, pool: Some(&pool::X25519) };
static POOLED_X448: AnyGroup = &Group { name: NamedGroup::X448, pool: Some(&pool::X448) };

/// Replaces a provider's X25519, X448 and X25519MLKEM768 where they stand. It adds no group, so what is negotiated does
/// not change.
///
/// - The hybrid is replaced only if the provider's own ML-KEM is at hand: it lists `MLKEM768`, or it is `aws_lc_rs`.
/// - A group that is approved under FIPS is left as it is.
pub fn accelerate(provider: CryptoProvider) -> CryptoProvider {
    replace(provider, X25519, X448)
}

/// [`accelerate`], with ephemeral keys made in batches, which costs less for each.
///
/// Each thread keeps up to 64 unused keys for each group, and uses each once. A forked child throws its parent's away.
/// But whoever reads the memory of a process learns the keys of its next handshakes, and a virtual machine that is
/// resumed twice from one snapshot repeats them.
pub fn accelerate_with_pool(provider: CryptoProvider) -> CryptoProvider {
    replace(provider, POOLED_X25519, POOLED_X448)
}

fn replace(mut provider: CryptoProvider, x25519: AnyGroup, x448: AnyGroup) -> CryptoProvider {
    let listed_ml_kem = provider.kx_groups.iter().copied().find(|group| group.name() == NamedGroup::MLKEM768);
    for group in provider.kx_groups.iter_mut().filter(|group| !group.fips()) {
        *group = match (group.name(), listed_ml_kem.or(known_ml_kem(*group))) {
            (NamedGroup::X25519, _) => x25519,
            (NamedGroup::X448, _) => x448,
            (NamedGroup::X25519MLKEM768, Some(ml_kem)) => Hybrid::shared(ml_kem, x25519),
            _ => *group,
        };
    }
    provider
}

/// The ML-KEM inside a hybrid group, which rustls keeps private.
fn known_ml_kem(_hybrid: AnyGroup) -> Option<AnyGroup> {
    #[cfg(feature = "aws_lc_rs")]
    {
        use rustls::crypto::aws_lc_rs::kx_group;
        // The compiler may copy a group, so its address proves nothing. Its description names every part.
        if format!("{_hybrid:?}") == format!("{:?}", kx_group::X25519MLKEM768) {
            return Some(kx_group::MLKEM768);
        }
    }
    None
}
