//! Large integers: reading them, and the little number theory that several tools share.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_prime::PrimalityTestConfig;
use num_traits::ToPrimitive;
use sha3::Shake256;
use sha3::digest::ExtendableOutput;

use crate::Result;
use crate::error::quoted;

/// The size of the largest integer that is read.
pub const MAX_BITS: u64 = 8192;

/// Reads decimal digits, or hex after `0x`, with an optional sign. `what` names the number in a refusal.
pub fn parse(what: &str, text: &str) -> Result<BigInt> {
    let signed = text.trim();
    let magnitude = signed.strip_prefix(['-', '+']).unwrap_or(signed);
    let hex = magnitude.strip_prefix("0x").or(magnitude.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((magnitude, 10), |digits| (digits, 16));
    let is_number = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix));
    require!(is_number, "{what}: {} is not an integer in decimal, or in hex after 0x", quoted(text));
    // A digit holds over three bits, and a long text would take long to convert.
    let value = (digits.trim_start_matches('0').len() as u64 <= MAX_BITS / 3)
        .then(|| BigInt::parse_bytes(digits.as_bytes(), radix))
        .flatten()
        .filter(|value| value.bits() <= MAX_BITS)
        .ok_or_else(|| refusal!("{what} has more than {MAX_BITS} bits"))?;
    Ok(if signed.starts_with('-') { -value } else { value })
}

/// The Baillie–PSW test, which no known composite passes.
pub(crate) fn is_prime(n: &BigUint) -> bool {
    // The search for a Lucas parameter never ends on a square.
    !is_square(n) && num_prime::nt_funcs::is_prime(n, Some(PrimalityTestConfig::bpsw())).probably()
}

pub(crate) fn is_square(n: &BigUint) -> bool {
    n.sqrt().pow(2) == *n
}

pub(crate) fn residue(n: &BigInt, modulus: &BigUint) -> BigUint {
    n.mod_floor(&modulus.clone().into()).into_parts().1
}

/// Of a positive number of any size.
pub fn log2(n: &BigUint) -> f64 {
    let shift = n.bits().saturating_sub(64);
    (n >> shift).to_f64().map_or(f64::NAN, f64::log2) + shift as f64
}

/// SHAKE256 of the label, big-endian, modulo `2^bits`.
pub(crate) fn seeded(label: &str, bits: u64) -> BigUint {
    let mut bytes = vec![0; bits.div_ceil(8) as usize];
    Shake256::digest_xof(label, &mut bytes);
    BigUint::from_bytes_be(&bytes) % (BigUint::from(1u8) << bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_decimal_or_hex() {
        for (text, value) in [("17", 17), (" +017 ", 17), ("-0x1F", -31), ("0X0", 0)] {
            assert_eq!(parse("n", text), Ok(value.into()));
        }
        for text in ["", "-", "0x", "--1", "0x-1", "1_0", "1e3", "1.0", "ff", "1 2", "１"] {
            assert!(parse("n", text).unwrap_err().to_string().contains("not an integer"), "{text}");
        }
    }

    #[test]
    fn the_limit_is_on_the_value() {
        let largest = (BigInt::from(1) << MAX_BITS) - 1u8;
        assert_eq!(parse("n", &format!("{}{largest}", "0".repeat(9000))), Ok(largest.clone()));
        for text in [(largest + 1u8).to_string(), "9".repeat(1 << 20)] {
            assert_eq!(parse("n", &text).unwrap_err().to_string(), "n has more than 8192 bits");
        }
    }

    #[test]
    fn pseudoprimes_are_composite() {
        let prime = |text| is_prime(parse("n", text).unwrap().magnitude());
        assert!(["2", "3", "4294967291", "170141183460469231731687303715884105727"].into_iter().all(prime));
        // The last three are strong pseudoprimes to every prime base up to 23, 37 and 41.
        let composites =
            ["0", "1", "1194649", "3825123056546413051", "318665857834031151167461", "3317044064679887385961981"];
        assert!(!composites.into_iter().any(prime));
    }
}
