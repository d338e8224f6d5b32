//! Times whole TLS 1.3 handshakes in memory, on one thread: both ends, and then the server alone. It needs the `openssl`
//! command.

#[path = "../tests/common/mod.rs"]
mod common;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rustls::crypto::aws_lc_rs::default_provider;
use rustls::{ClientConfig, NamedGroup, ServerConfig};

/// A whole number of the pool's batches.
const HANDSHAKES: u32 = 64;
const ROUNDS: usize = 200;

/// The time of [`HANDSHAKES`] handshakes at both ends, and at the server. The ends take turns, and each turn ends with a flight.
fn time(client: &Arc<ClientConfig>, server: &Arc<ServerConfig>) -> [Duration; 2] {
    let mut spent = [Duration::ZERO; 2];
    for _ in 0..HANDSHAKES {
        let (mut start, mut end) = (Instant::now(), 0);
        let mut end_turn = || {
            spent[end] += start.elapsed();
            (start, end) = (Instant::now(), 1 - end);
        };
        let connection = common::handshake(client, server, |_| end_turn());
        // The server has read the client's last flight.
        end_turn();
        connection.expect("it succeeds");
    }
    [spent[0] + spent[1], spent[1]]
}

fn main() {
    let identity = common::Identity::new();
    println!("microseconds                 default  curvet  with the pool");
    for name in [NamedGroup::X25519MLKEM768, NamedGroup::X25519] {
        let ends =
            [|provider| provider, curvet_rustls::accelerate, curvet_rustls::accelerate_with_pool].map(|change| {
                let mut provider = change(default_provider());
                provider.kx_groups.retain(|group| group.name() == name);
                (identity.client(provider.clone()), identity.server(provider))
            });
        let rounds = Vec::from_iter((0..ROUNDS).map(|_| ends.each_ref().map(|(client, server)| time(client, server))));
        for (part, label) in ["both ends", "the server"].into_iter().enumerate() {
            let [default, ours, pooled] = [0, 1, 2].map(|provider| {
                let least = rounds.iter().map(|round| round[provider][part]).min().expect("there are rounds");
                1e6 * (least / HANDSHAKES).as_secs_f64()
            });
            println!("{:28} {default:7.1} {ours:7.1} {pooled:14.1}", format!("{name:?}, {label}"));
        }
    }
}
