//! The calls that only X25519 and X448 have, which are in every build of the probes.

use arith::Coins;
use curvet::agreement::on_bytes;
use curvet::{x448, x25519};

use crate::operations::{Operation, on_arrays};

pub fn operations() -> impl Iterator<Item = Operation> {
    let x25519 = ladders("x25519", x25519::hazmat::scalarmult, x25519::hazmat::precomputed_ladder);
    let x448 = ladders("x448", x448::hazmat::scalarmult, x448::hazmat::precomputed_ladder);
    x25519.into_iter().chain(x448).chain([exchange()])
}

/// A fresh secret's public key and agreement, as one side of a handshake makes them.
fn exchange() -> Operation {
    let peer = x25519::hazmat::precomputed_ladder(&[7; 32]);
    Operation::new("x25519.exchange".into(), 64, 32, move |out, coins| {
        let (public, shared) = out.split_at_mut(32);
        on_bytes::exchange::<x25519::X25519>(public, shared, &peer, &mut Coins(coins))
    })
}

fn ladders<const N: usize>(
    system: &str,
    scalarmult: fn(&[u8; N], &[u8; N]) -> [u8; N],
    precomputed_ladder: fn(&[u8; N]) -> [u8; N],
) -> [Operation; 3] {
    let point = precomputed_ladder(&[7; N]);
    [
        on_arrays(format!("{system}.hazmat.scalarmult"), move |secret| Ok(scalarmult(secret, &point))),
        on_arrays(format!("{system}.hazmat.scalarmult_at_other_width"), move |secret| {
            Ok(arith::cpu::at_other_width(|| scalarmult(secret, &point)))
        }),
        on_arrays(format!("{system}.hazmat.precomputed_ladder"), move |secret| Ok(precomputed_ladder(secret))),
    ]
}
