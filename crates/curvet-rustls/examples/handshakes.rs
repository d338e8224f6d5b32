//! Times whole TLS 1.3 handshakes in memory, both ends on one thread. It needs the `openssl` command.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::Instant;

use rustls::NamedGroup;
use rustls::crypto::aws_lc_rs::default_provider;

/// A whole number of the pool's batches.
const HANDSHAKES: u32 = 64;
const ROUNDS: usize = 100;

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
        let mut least = [f64::INFINITY; 3];
        for (which, (client, server)) in ends.iter().enumerate().cycle().take(3 * ROUNDS) {
            let start = Instant::now();
            (0..HANDSHAKES).for_each(|_| drop(common::handshake(client, server, |_| ()).expect("it succeeds")));
            least[which] = least[which].min(1e6 * start.elapsed().as_secs_f64() / f64::from(HANDSHAKES));
        }
        println!("{:28} {:7.1} {:7.1} {:14.1}", format!("{name:?}"), least[0], least[1], least[2]);
    }
}
