//! BLS signatures by blst. Its verifier decodes both points and checks their orders, as curvet's does.

use super::linked::locked_version;
use crate::contestant::{Contestant, Row, put};
use crate::systems::{BLS12381, BLS12381_SHORT_SIGNATURES};

macro_rules! blst {
    ($name:ident: $variant:ident, $function:ident, $tag:literal) => {
        pub fn $name() -> Contestant {
            use blst::$variant::{PublicKey, SecretKey, Signature};
            Contestant::new("blst", locked_version("blst"), $function)
                .with(Row::Public, |out, secret, _| {
                    SecretKey::from_bytes(secret).is_ok_and(|key| put(out, &key.sk_to_pk().compress()))
                })
                .with(Row::Sign, |out, secret, message| {
                    SecretKey::from_bytes(secret).is_ok_and(|key| put(out, &key.sign(message, $tag, &[]).compress()))
                })
                .with(Row::Verify, |_, claim, message| {
                    let (public, signature) = claim.split_at($function.public_bytes);
                    let (Ok(key), Ok(signature)) = (PublicKey::uncompress(public), Signature::uncompress(signature))
                    else {
                        return false;
                    };
                    signature.verify(true, message, $tag, &[], &key, true) == blst::BLST_ERROR::BLST_SUCCESS
                })
        }
    };
}
blst!(short_keys: min_pk, BLS12381, b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_");
blst!(short_signatures: min_sig, BLS12381_SHORT_SIGNATURES, b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_");
