//! Numbers of up to 12 bits, packed with their low bits first.
//!
//! A group's eight numbers fill exactly `BITS` bytes, so every group has the same layout. A shuffle brings bytes and lanes
//! together, and a product by a power of two shifts each lane by its own amount.

use arith::cpu::I16Groups;
use arith::cpu::i16_groups::{GROUP, MAX_I16_LANES, NO_BYTE, reach};

/// Room for any vector's groups.
type Padded = [u8; 2 * MAX_I16_LANES];

struct Unpacking {
    /// For each lane, the two bytes of which the second holds its number's top bit.
    words: [u8; 16],
    /// The byte before those, if the number starts there. Only one of 11 bits may.
    third_bytes: Option<[u8; 16]>,
    /// The power of two that takes the top bit to the top of the lane.
    shifts: [i16; GROUP],
}

impl Unpacking {
    const fn new(bits: usize) -> Self {
        let (mut words, mut third_bytes, mut shifts) = ([NO_BYTE; 16], [NO_BYTE; 16], [0; GROUP]);
        let (mut lane, mut has_third_bytes) = (0, false);
        while lane < GROUP {
            let (first, last) = (lane * bits / 8, ((lane + 1) * bits - 1) / 8);
            shifts[lane] = 1 << (8 * (last + 1) - (lane + 1) * bits);
            words[2 * lane + 1] = last as u8;
            if last > first {
                words[2 * lane] = last as u8 - 1;
            }
            if last > first + 1 {
                (third_bytes[2 * lane], has_third_bytes) = (first as u8, true);
            }
            lane += 1;
        }
        Self { words, third_bytes: if has_third_bytes { Some(third_bytes) } else { None }, shifts }
    }
}

/// The numbers from `place` on. It reads a little past them where `bytes` goes on, which is quicker.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unpack<L: I16Groups, const BITS: usize>(lanes: L, bytes: &[u8], place: usize) -> L::I16s {
    let Unpacking { words, third_bytes, shifts } = const { Unpacking::new(BITS) };
    let bytes = &bytes[place / GROUP * BITS..];
    let groups = if bytes.len() >= reach::<L>(BITS) {
        lanes.read_groups::<BITS>(bytes)
    } else {
        let (mut padded, length): (Padded, _) = ([0; _], L::COUNT / GROUP * BITS);
        padded[..length].copy_from_slice(&bytes[..length]);
        lanes.read_groups::<BITS>(&padded)
    };
    let shifts = lanes.repeat(shifts);
    let mut at_the_top = lanes.mul_low(lanes.shuffle_bytes(groups, words), shifts);
    if let Some(order) = third_bytes {
        let low_bits = lanes.shift_right(lanes.mul_low(lanes.shuffle_bytes(groups, order), shifts), 8);
        at_the_top = lanes.xor(at_the_top, low_bits);
    }
    lanes.shift_right(at_the_top, 16 - BITS as u32)
}

struct Packing {
    /// The power of two that takes each number to its place in its first byte.
    shifts: [i16; GROUP],
    /// A shuffle gives a byte its bits from one lane, so there are as many turns as lanes that share a byte.
    orders: [[u8; 16]; GROUP],
    turns: usize,
    /// The order for the bits that the shift takes out of their lanes. Only numbers of 11 bits have any.
    third_bytes: Option<[u8; 16]>,
}

impl Packing {
    const fn new(bits: usize) -> Self {
        let mut packing = Self { shifts: [0; GROUP], orders: [[NO_BYTE; 16]; GROUP], turns: 0, third_bytes: None };
        let (mut lane, mut third_bytes, mut sources) = (0, [NO_BYTE; 16], [0; 16]);
        while lane < GROUP {
            let (first, last) = (lane * bits / 8, ((lane + 1) * bits - 1) / 8);
            packing.shifts[lane] = 1 << (lane * bits % 8);
            let mut byte = first;
            while byte <= last && byte < first + 2 {
                packing.orders[sources[byte]][byte] = (2 * lane + byte - first) as u8;
                sources[byte] += 1;
                if sources[byte] > packing.turns {
                    packing.turns = sources[byte];
                }
                byte += 1;
            }
            if byte <= last {
                third_bytes[last] = 2 * lane as u8;
                packing.third_bytes = Some(third_bytes);
            }
            lane += 1;
        }
        packing
    }
}

/// Writes numbers below 2^BITS at `place`. It may overwrite a little past them where `out` goes on, so write in order.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pack<L: I16Groups, const BITS: usize>(lanes: L, out: &mut [u8], place: usize, numbers: L::I16s) {
    let Packing { shifts, orders, turns, third_bytes } = const { Packing::new(BITS) };
    let shifts = lanes.repeat(shifts);
    let shifted = lanes.mul_low(numbers, shifts);
    let mut groups = lanes.splat(0);
    unroll!(turn in 8 => {
        if turn < turns {
            groups = lanes.xor(groups, lanes.shuffle_bytes(shifted, orders[turn]));
        }
    });
    if let Some(order) = third_bytes {
        groups = lanes.xor(groups, lanes.shuffle_bytes(lanes.mul_high(numbers, shifts), order));
    }
    let out = &mut out[place / GROUP * BITS..];
    if out.len() >= reach::<L>(BITS) {
        lanes.write_groups::<BITS>(groups, out);
    } else {
        let (mut padded, length): (Padded, _) = ([0; _], L::COUNT / GROUP * BITS);
        lanes.write_groups::<BITS>(groups, &mut padded);
        out[..length].copy_from_slice(&padded[..length]);
    }
}
