//! curvet's key exchange for [rustls] 0.23. **It has had no outside audit.**
//!
//! ```
//! let provider = curvet_rustls::accelerate(rustls::crypto::aws_lc_rs::default_provider());
//! provider.install_default().expect("no provider is installed yet");
//! ```
//!
//! A provider that lacks post-quantum key exchange, such as `ring`, gains it with [`add_hybrid`]. No C is compiled for it.
//!
//! A key share of the wrong length, of small order or with a number that is not below q aborts the handshake with `illegal_parameter`.

mod group;
mod hybrid;
mod outcome;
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
/// X25519MLKEM768, likewise.
pub static X25519MLKEM768: AnyGroup = &Hybrid;

static POOLED_X25519: AnyGroup = &Group { name: NamedGroup::X25519, pool: Some(&pool::X25519) };
static POOLED_X448: AnyGroup = &Group { name: NamedGroup::X448, pool: Some(&pool::X448) };

/// Replaces a provider's X25519, X448 and X25519MLKEM768 where they stand. It adds no group, so what is negotiated does
/// not change. A group that is approved under FIPS is left as it is.
///
/// On 32-bit ARM it replaces nothing: `ring` and AWS-LC have X25519 in NEON there, and curvet has only general registers.
pub fn accelerate(provider: CryptoProvider) -> CryptoProvider {
    replace(provider, X25519, X448)
}

/// [`accelerate`], with the ephemeral keys of plain X25519 and X448 made in batches, which costs less for each.
///
/// Each thread keeps up to 64 unused keys for each group, and uses each once. A forked child throws its parent's away.
/// But whoever reads the memory of a process learns the keys of its next handshakes, and a virtual machine that is
/// resumed twice from one snapshot repeats them.
pub fn accelerate_with_pool(provider: CryptoProvider) -> CryptoProvider {
    replace(provider, POOLED_X25519, POOLED_X448)
}

/// Puts X25519MLKEM768 first in a provider's list, unless the provider has it. A client then sends its share in the
/// first flight, which grows by 1.2 KB, and a server takes it from any client that offers it.
///
/// ```
/// #[allow(deprecated, reason = "rustls deprecates it for want of this group")]
/// let provider = curvet_rustls::add_hybrid(rustls::crypto::ring::default_provider());
/// curvet_rustls::accelerate(provider).install_default().expect("no provider is installed yet");
/// ```
pub fn add_hybrid(mut provider: CryptoProvider) -> CryptoProvider {
    if provider.kx_groups.iter().all(|group| group.name() != NamedGroup::X25519MLKEM768) {
        provider.kx_groups.insert(0, X25519MLKEM768);
    }
    provider
}

fn replace(mut provider: CryptoProvider, x25519: AnyGroup, x448: AnyGroup) -> CryptoProvider {
    for group in provider.kx_groups.iter_mut().filter(|group| !group.fips() && !cfg!(target_arch = "arm")) {
        *group = match group.name() {
            NamedGroup::X25519 => x25519,
            NamedGroup::X448 => x448,
            NamedGroup::X25519MLKEM768 => X25519MLKEM768,
            _ => *group,
        };
    }
    provider
}
