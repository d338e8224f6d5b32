//! The one list of systems.

/// Passes the list of systems to `$callback!`, so that front ends keep no list of their own.
///
/// An entry is `kind module "feature" Type { facts }`. The feature `full` turns on every one.
#[doc(hidden)]
#[macro_export]
macro_rules! with_systems {
    ($callback:ident) => {
        $callback! {
            agreement x25519 "x25519" X25519 { status: Standard, security_bits: 128 }
            agreement x448 "x448" X448 { status: Standard, security_bits: 224 }
            agreement fourq "fourq" FourQ { status: Research, security_bits: 122 }
            agreement kummer "kummer" Kummer { status: Research, security_bits: 125 }
            agreement xline "xline" XLine { status: Research, security_bits: 125 }
            agreement curve41417 "curve41417" Curve41417 { status: Research, security_bits: 205 }
            kem sntrup739 "sntrup739" Sntrup739 { status: Research, security_bits: 128 }
            kem sntrup761 "sntrup761" Sntrup761 { status: Standard, security_bits: 128 }
            kem sntrup761x25519 "sntrup761x25519" Sntrup761X25519 { status: Standard, security_bits: 128 }
            sign ed25519 "ed25519" Ed25519 { status: Standard, security_bits: 128 }
            sign schnorrq "schnorrq" SchnorrQ { status: Research, security_bits: 122 }
            sign bls12381 "bls12381" Bls12381 { status: Standard, security_bits: 120 }
            sign blsbn254 "blsbn254" BlsBn254 { status: Research, security_bits: 100 }
        }
    };
}
