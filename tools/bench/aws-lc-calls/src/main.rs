//! Makes AWS-LC's calls under qemu, and reports as the probe `emulated` does. Its curves are s2n-bignum's assembly, and its
//! ML-KEM is mlkem-native.
//!
//! Usage: `aws-lc-calls CORE NAME...`, where `CORE` is LLVM's name for the core whose kernels AWS-LC is to choose.

use std::io::{Write, stdout};
use std::{env, thread::yield_now};

use aws_lc_sys::{ED25519_keypair_from_seed, ED25519_sign, ED25519_verify, X25519, X25519_public_from_private};

type In = *const u8;
type Out = *mut u8;

// These are the functions beneath AWS-LC's EVP layer, which would add allocations. They return 0 on success.
unsafe extern "C" {
    #[link_name = "aws_lc_0_48_0_ml_kem_768_keypair_deterministic"]
    fn key_pair(public: Out, length: &mut usize, long: Out, long_length: &mut usize, seed: In) -> i32;
    #[link_name = "aws_lc_0_48_0_ml_kem_768_encapsulate_deterministic"]
    fn encapsulate(sealed: Out, length: &mut usize, key: Out, key_length: &mut usize, public: In, coins: In) -> i32;
    #[link_name = "aws_lc_0_48_0_ml_kem_768_decapsulate"]
    fn decapsulate(key: Out, length: &mut usize, sealed: In, long: In) -> i32;
}

/// AWS-LC tells cores apart by a register that qemu has no value of for the later two. The bits are those of its `arm_arch.h`.
#[cfg(target_arch = "aarch64")]
fn choose_kernels_for(core: &str) {
    unsafe extern "C" {
        #[link_name = "aws_lc_0_48_0_OPENSSL_armcap_P"]
        static mut CAPABILITIES: u32;
    }
    let bits = match core {
        "neoverse-n1" => 1 << 7,
        "neoverse-v2" => 1 << 7 | 1 << 14,
        "apple-m1" => 1 << 13,
        _ => panic!("AWS-LC's kernels for {core} are not known"),
    };
    // SAFETY: there is one thread, and these bits choose among kernels that every core can run.
    unsafe { CAPABILITIES |= bits };
}

#[cfg(not(target_arch = "aarch64"))]
fn choose_kernels_for(_core: &str) {}

/// The probes sign as many bytes.
const MESSAGE: [u8; 200] = [0x5a; 200];
const SEED: [u8; 64] = [7; 64];

/// What the calls leave for each other.
struct Buffers {
    point: [u8; 32],
    shared: [u8; 32],
    verifying_key: [u8; 32],
    signing_key: [u8; 64],
    signature: [u8; 64],
    encapsulation_key: [u8; 1184],
    decapsulation_key: [u8; 2400],
    ciphertext: [u8; 1088],
}

impl Buffers {
    /// Returns whether the call succeeded. A signer starts from its seed, as curvet's does.
    fn call(&mut self, name: &str) -> bool {
        let (seed, message, shared) = (SEED.as_ptr(), MESSAGE.as_ptr(), self.shared.as_mut_ptr());
        // SAFETY: each buffer has the length that AWS-LC's headers give it.
        unsafe {
            match name {
                "x25519.public" => X25519_public_from_private(self.point.as_mut_ptr(), seed),
                "x25519.agree" => return X25519(shared, seed, self.point.as_ptr()) == 1,
                "x25519.exchange" => return self.call("x25519.public") && self.call("x25519.agree"),
                "ed25519.public" => {
                    ED25519_keypair_from_seed(self.verifying_key.as_mut_ptr(), self.signing_key.as_mut_ptr(), seed);
                }
                "ed25519.sign" => {
                    self.call("ed25519.public");
                    let key = self.signing_key.as_ptr();
                    return ED25519_sign(self.signature.as_mut_ptr(), message, MESSAGE.len(), key) == 1;
                }
                "ed25519.verify" => {
                    let key = self.verifying_key.as_ptr();
                    return ED25519_verify(message, MESSAGE.len(), self.signature.as_ptr(), key) == 1;
                }
                "mlkem768.client" => {
                    let (public, long) = (self.encapsulation_key.as_mut_ptr(), self.decapsulation_key.as_mut_ptr());
                    return key_pair(public, &mut 1184, long, &mut 2400, seed) == 0
                        && decapsulate(shared, &mut 32, self.ciphertext.as_ptr(), long) == 0;
                }
                "mlkem768.server" => {
                    let public = self.encapsulation_key.as_ptr();
                    return encapsulate(self.ciphertext.as_mut_ptr(), &mut 1088, shared, &mut 32, public, seed) == 0;
                }
                _ => return false,
            }
        }
        true
    }
}

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [core, names @ ..] = &arguments[..] else { panic!("usage: aws-lc-calls CORE NAME...") };
    choose_kernels_for(core);
    // SAFETY: it holds only bytes.
    let mut buffers: Buffers = unsafe { std::mem::zeroed() };
    for name in ["x25519.public", "ed25519.sign", "mlkem768.client"] {
        assert!(buffers.call(name), "{name} failed");
    }
    for name in names {
        print!("{name} ");
        stdout().flush().expect("cannot write");
        yield_now();
        let works = buffers.call(name);
        yield_now();
        assert!(works, "{name} failed");
    }
}
