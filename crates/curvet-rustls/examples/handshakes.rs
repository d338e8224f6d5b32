//! Times whole TLS 1.3 handshakes in memory, both ends on one thread. It needs the `openssl` command.

#[path = "../tests/common/mod.rs"]
mod common;

use rustls::NamedGroup;
use rustls::crypto::aws_lc_rs::default_provider;
use timing::{Race, Runner};

/// A whole number of the pool's batches.
const HANDSHAKES: usize = 64;

fn main() {
    let identity = common::Identity::new();
    println!("microseconds for both ends   default  curvet  with the pool");
    for name in [NamedGroup::X25519MLKEM768, NamedGroup::X25519] {
        let ends =
            [|provider| provider, curvet_rustls::accelerate, curvet_rustls::accelerate_with_pool].map(|change| {
                let mut provider = change(default_provider());
                provider.kx_groups.retain(|group| group.name() == name);
                (identity.client(provider.clone()), identity.server(provider))
            });
        let mut runners = ends.each_ref().map(|(client, server)| -> Runner {
            let handshake = |_| drop(common::handshake(client, server, |_| ()).expect("it succeeds"));
            Box::new(move |calls| (0..calls * HANDSHAKES).for_each(handshake))
        });
        let least = Race::least_of(100).run(&mut runners);
        let least = Vec::from_iter(least.iter().map(|seconds| 1e6 * seconds / HANDSHAKES as f64));
        println!("{:28} {:7.1} {:7.1} {:14.1}", format!("{name:?}"), least[0], least[1], least[2]);
    }
}
