//! The paper's encodings. Digits go in groups, little-endian, and the last stands alone in two bytes.

use super::Sntrup739;
use crate::{Parameters, Poly};
use arith::cpu::secret;

const LAST: usize = Sntrup739::P - 1;
const RADIX: u64 = 10240;

/// Three digits in five bytes.
pub fn encode_public(out: &mut [u8], digits: &Poly) {
    let (groups, last) = out.as_chunks_mut::<5>();
    for (group, three) in groups.iter_mut().zip(digits.as_chunks::<3>().0) {
        let number =
            three.iter().rev().fold(0u64, |number, &digit| number.wrapping_mul(RADIX).wrapping_add(digit as u64));
        group.copy_from_slice(&number.to_le_bytes()[..5]);
    }
    last.copy_from_slice(&digits[LAST].to_le_bytes());
}

/// The quotient and remainder of a number below 2^40, by 2^11 and then by 5.
#[inline(always)]
fn split(number: u64) -> (u64, i16) {
    let quotient = (number >> 11).wrapping_mul(0xcccc_cccd) >> 34;
    (quotient, number.wrapping_sub(quotient.wrapping_mul(RADIX)) as i16)
}

/// A group's top digit is taken whole.
pub fn decode_public(bytes: &[u8]) -> Poly {
    let mut digits = Poly::ZERO;
    let (groups, last) = bytes.as_chunks::<5>();
    for (three, &[a, b, c, d, e]) in digits.as_chunks_mut().0.iter_mut().zip(groups) {
        let (rest, first) = split(u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]));
        let (third, second) = split(rest);
        *three = [first, second, third as i16];
    }
    digits[LAST] = i16::from_le_bytes([last[0], last[1]]);
    digits
}

/// Two digits in three bytes.
pub fn encode_rounded(out: &mut [u8], digits: &Poly) {
    let (groups, last) = out.as_chunks_mut::<3>();
    for (group, &[low, high]) in groups.iter_mut().zip(digits.as_chunks().0) {
        *group = [low as u8, (low >> 8 | high << 4) as u8, (high >> 4) as u8];
    }
    last.copy_from_slice(&digits[LAST].to_le_bytes());
}

pub fn decode_rounded(bytes: &[u8]) -> Poly {
    let mut digits = Poly::ZERO;
    let (groups, last) = bytes.as_chunks::<3>();
    for (two, &[a, b, c]) in digits.as_chunks_mut().0.iter_mut().zip(groups) {
        *two = [i16::from_le_bytes([a, b & 15]), i16::from(c) << 4 | i16::from(b >> 4)];
    }
    digits[LAST] = i16::from_le_bytes([last[0], last[1]]);
    digits
}

/// Whether every digit is from 0 to `most`. The digits of keys and ciphertexts are public.
pub fn are_within(digits: &Poly, most: i16) -> bool {
    secret::declassify(secret::mask(
        digits.iter().fold(0, |signs, &digit| signs | digit | most.wrapping_sub(digit)) >= 0,
    ))
}
