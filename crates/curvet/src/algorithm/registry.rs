//! The one list of systems.

/// Passes the list of systems to `$callback!`, so that front ends keep no list of their own.
///
/// An entry is `kind module "feature" Type { facts }`. The feature `full` turns on every one. Its extras are what only
/// some systems of a kind have, in this order: `hpke`, and the `coins` of a standard's deterministic encapsulation.
#[doc(hidden)]
#[macro_export]
macro_rules! with_systems {
    ($callback:ident) => {
        $callback! {
            agreement x25519 "x25519" X25519 { extras: [hpke], status: Standard, security_bits: 128 }
            agreement x448 "x448" X448 { extras: [hpke], status: Standard, security_bits: 224 }
            agreement fourq "fourq" FourQ { extras: [], status: Research, security_bits: 122 }
            agreement kummer "kummer" Kummer { extras: [], status: Research, security_bits: 125 }
            agreement xline "xline" XLine { extras: [], status: Research, security_bits: 125 }
            agreement curve41417 "curve41417" Curve41417 { extras: [], status: Research, security_bits: 205 }
            kem sntrup739 "sntrup739" Sntrup739 { extras: [], status: Research, security_bits: 128 }
            kem sntrup761 "sntrup761" Sntrup761 { extras: [], status: Standard, security_bits: 128 }
            kem sntrup761x25519 "sntrup761x25519" Sntrup761X25519 { extras: [], status: Standard, security_bits: 128 }
            kem mlkem768 "mlkem768" MlKem768 { extras: [hpke coins], status: Standard, security_bits: 192 }
            kem mlkem1024 "mlkem1024" MlKem1024 { extras: [hpke coins], status: Standard, security_bits: 256 }
            kem xwing "xwing" XWing { extras: [hpke coins], status: Standard, security_bits: 128 }
            sign ed25519 "ed25519" Ed25519 { extras: [], status: Standard, security_bits: 128 }
            sign schnorrq "schnorrq" SchnorrQ { extras: [], status: Research, security_bits: 122 }
            sign bls12381 "bls12381" Bls12381 { extras: [], status: Standard, security_bits: 120 }
            sign blsbn254 "blsbn254" BlsBn254 { extras: [], status: Research, security_bits: 100 }
        }
    };
}
