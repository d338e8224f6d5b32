//! What each instruction computes, by Intel's manual. Operands are numbered as there, from the destination.

use std::array::from_fn;

use iced_x86::Mnemonic::*;

use super::{Step, Vector};

/// A result before its mask, and the bytes that each bit of the mask stands for.
type Outcome = (Vector, usize);

pub fn result(step: &Step) -> Outcome {
    let operands = &operands(step);
    let outcome = on_masks(step, operands).or_else(|| arithmetic(step, operands)).or_else(|| shuffle(step, operands));
    outcome.unwrap_or_else(|| panic!("the emulator lacks {:?}", step.instruction.code()))
}

/// The operands that an instruction has, and zeros for the others.
fn operands(step: &Step) -> [Vector; 4] {
    // To read a destination in memory would do no harm, but it may not be initialised.
    let is_read = |operand| operand < step.instruction.op_count() && !(operand == 0 && step.is_memory(0));
    from_fn(|operand| if is_read(operand as u32) { step.read(operand as u32) } else { [0; 64] })
}

fn word(vector: &Vector, lane: usize) -> u64 {
    u64::from_le_bytes(vector.as_chunks().0[lane])
}

fn from_words(words: [u64; 8]) -> Vector {
    words.map(u64::to_le_bytes).as_flattened().try_into().expect("the lengths agree")
}

/// Those that make each lane of 64 bits by itself.
fn arithmetic(step: &Step, operands: &[Vector; 4]) -> Option<Outcome> {
    const LOW_52: u64 = (1 << 52) - 1;
    let product = |a: u64, b: u64| u128::from(a & LOW_52) * u128::from(b & LOW_52);
    let (mnemonic, double) = (step.instruction.mnemonic(), f64::from_bits);
    let is_shift = matches!(mnemonic, Vpsllq | Vpsrlq | Vpsraq);
    let mut words = [0; 8];
    for (lane, result) in words.iter_mut().enumerate() {
        let [old, a, b, c] = operands.each_ref().map(|operand| word(operand, lane));
        // The plain shifts take one count for all lanes.
        let count = if is_shift { word(&operands[2], 0) } else { b }.min(64) as u32;
        let all_three = |row: u64| {
            [old, a, b]
                .iter()
                .zip([4, 2, 1])
                .fold(!0, |all, (bits, weight)| all & if row & weight == 0 { !bits } else { *bits })
        };
        *result = match mnemonic {
            Vpaddq => a.wrapping_add(b),
            Vpsubq => a.wrapping_sub(b),
            Vpmullq => a.wrapping_mul(b),
            Vpmadd52luq => old.wrapping_add(product(a, b) as u64 & LOW_52),
            Vpmadd52huq => old.wrapping_add((product(a, b) >> 52) as u64),
            Vaddpd => (double(a) + double(b)).to_bits(),
            Vsubpd => (double(a) - double(b)).to_bits(),
            Vmulpd => (double(a) * double(b)).to_bits(),
            Vfmadd132pd => double(old).mul_add(double(b), double(a)).to_bits(),
            Vfmadd213pd => double(a).mul_add(double(old), double(b)).to_bits(),
            Vfmadd231pd => double(a).mul_add(double(b), double(old)).to_bits(),
            Vpandq | Vpandd | Vandpd | Vandps => a & b,
            Vpandnq | Vpandnd | Vandnpd => !a & b,
            Vporq | Vpord | Vorpd => a | b,
            Vpxorq | Vpxord | Vxorpd | Vxorps => a ^ b,
            Vpternlogq | Vpternlogd => (0..8).filter(|row| c >> row & 1 == 1).fold(0, |any, row| any | all_three(row)),
            Vpsllq | Vpsllvq => a.unbounded_shl(count),
            Vpsrlq | Vpsrlvq => a.unbounded_shr(count),
            Vpsraq => (a as i64).unbounded_shr(count) as u64,
            Vpmovm2q => (word(&operands[1], 0) >> lane & 1).wrapping_neg(),
            Vprolq => a.rotate_left(b as u32),
            Vprorq => a.rotate_right(b as u32),
            Vpshldq => a << (c % 64) | b.unbounded_shr(64 - c as u32 % 64),
            Vpshldvq => old << (b % 64) | a.unbounded_shr(64 - b as u32 % 64),
            _ => return None,
        };
    }
    let has_short_lanes = matches!(mnemonic, Vpandd | Vandps | Vpandnd | Vpord | Vpxord | Vxorps | Vpternlogd);
    Some((from_words(words), if has_short_lanes { 4 } else { 8 }))
}

/// Those that only move lanes.
fn shuffle(step: &Step, [old, a, b, c]: &[Vector; 4]) -> Option<Outcome> {
    let mnemonic = step.instruction.mnemonic();
    let (length, zeros) = (step.length(0), &[0; 64]);
    let size = match mnemonic {
        Vmovdqa32 | Vmovdqu32 | Vmovaps | Vmovups | Vmovd | Vpbroadcastd | Vbroadcastss | Vbroadcasti32x4
        | Vinserti32x4 | Vinsertf32x4 | Vextracti32x4 | Vpermd | Vpermt2d | Vpermi2d | Vpshufd | Vshufps
        | Vpblendmd | Vpermilps => 4,
        Vpshufb | Vpalignr | Vpslldq | Vpsrldq => 1,
        Vpbroadcastw => 2,
        _ => 8,
    };
    // The search for divisions covers this program too, so these powers of two shift and mask.
    let count = (length >> usize::ilog2(size)).max(1);
    // Lane `index` of two vectors in a row.
    let of_both = |first, second, index: usize| ([first, second][usize::from(index & count != 0)], index & (count - 1));
    let mut result = [0; 64];
    for lane in 0..count {
        let index_in = |order: &Vector| usize::from(order[size * lane]);
        let in_own_four = |order: &Vector| lane / 4 * 4 + usize::from(order[0] >> (lane % 4 * 2) & 3);
        // Each sixteen bytes are cut from those of three vectors in a row.
        let in_own_sixteen =
            |row: [_; 3], start: usize| (row[(lane % 16 + start) / 16], lane & !15 | (lane + start) & 15);
        let (source, index) = match mnemonic {
            Vmovdqa64 | Vmovdqu64 | Vmovdqa32 | Vmovdqu32 | Vmovaps | Vmovups | Vmovapd | Vmovupd => (a, lane),
            Vmovq | Vmovd => (if lane == 0 { a } else { zeros }, 0),
            Vmovsd if step.instruction.op_count() == 2 => (if lane == 0 { a } else { zeros }, 0),
            Vmovddup => (a, lane & !1),
            Vpbroadcastq | Vbroadcastsd | Vpbroadcastw | Vpbroadcastd | Vbroadcastss => (a, 0),
            Vbroadcasti32x4 | Vbroadcasti64x4 | Vbroadcastf64x4 => (a, lane % 4),
            Vinserti32x4 | Vinsertf32x4 | Vinserti64x4 | Vinsertf64x4 if lane / 4 == usize::from(c[0]) => (b, lane % 4),
            Vpinsrq if lane == usize::from(c[0]) => (b, 0),
            Vinserti32x4 | Vinsertf32x4 | Vinserti64x4 | Vinsertf64x4 | Vpinsrq => (a, lane),
            Vextracti32x4 | Vextracti64x4 | Vextractf64x4 | Vpextrq => (a, count * usize::from(b[0]) + lane),
            Vpunpcklqdq | Vunpcklpd | Vmovlhps => ([a, b][lane % 2], lane & !1),
            Vpunpckhqdq | Vunpckhpd => ([a, b][lane % 2], lane | 1),
            Vshufpd => ([a, b][lane % 2], lane & !1 | usize::from(c[0] >> lane & 1)),
            Vshufps => ([a, b][lane / 2 % 2], in_own_four(c)),
            Vpshufd | Vpermilps if step.length(2) == 0 => (a, in_own_four(b)),
            Vpermq | Vpermpd if step.length(2) == 0 => (a, in_own_four(b)),
            Vpermq | Vpermpd | Vpermd => (b, index_in(a) & (count - 1)),
            Vpermt2q | Vpermt2pd | Vpermt2d => of_both(old, b, index_in(a)),
            Vpermi2q | Vpermi2pd | Vpermi2d => of_both(a, b, index_in(old)),
            Valignq => of_both(b, a, lane + (usize::from(c[0]) & (count - 1))),
            Vpshufb => (if b[lane] < 128 { a } else { zeros }, lane & !15 | index_in(b) & 15),
            Vpalignr => in_own_sixteen([b, a, zeros], usize::from(c[0])),
            Vpsrldq => in_own_sixteen([a, zeros, zeros], usize::from(b[0])),
            Vpslldq => in_own_sixteen([zeros, a, zeros], 16 - usize::from(b[0])),
            Vshufi64x2 | Vshuff64x2 => {
                let pair = usize::from(c[0]) >> (lane / 2 * count / 4) & (count / 2 - 1);
                ([a, b][usize::from(2 * lane >= count)], 2 * pair + lane % 2)
            }
            Vpblendmq | Vblendmpd | Vpblendmd => ([a, b][(step.mask() >> lane & 1) as usize], lane),
            _ => return None,
        };
        result[size * lane..][..size].copy_from_slice(&source[size * index..][..size]);
    }
    Some((result, if matches!(mnemonic, Vpblendmq | Vblendmpd | Vpblendmd) { 0 } else { size }))
}

/// Those that read or write a mask as a number.
fn on_masks(step: &Step, [_, a, b, c]: &[Vector; 4]) -> Option<Outcome> {
    let bits = match step.instruction.mnemonic() {
        Kmovw => word(a, 0) & 0xffff,
        Kmovd => word(a, 0) & 0xffff_ffff,
        Kmovq => word(a, 0),
        Kxorw => (word(a, 0) ^ word(b, 0)) & 0xffff,
        mnemonic @ (Vpcmpq | Vpcmpuq | Vpcmpgtq) => {
            let predicate = if mnemonic == Vpcmpgtq { 6 } else { c[0] };
            // Flipping the top bit gives signed numbers the order of unsigned ones.
            let top = u64::from(mnemonic != Vpcmpuq) << 63;
            let holds = |&lane: &usize| {
                let (x, y) = (word(a, lane) ^ top, word(b, lane) ^ top);
                [x == y, x < y, x <= y, false][usize::from(predicate & 3)] != (predicate & 4 != 0)
            };
            (0..step.length(1) / 8).filter(holds).fold(0, |bits, lane| bits | 1 << lane) & step.mask()
        }
        _ => return None,
    };
    Some((from_words([bits, 0, 0, 0, 0, 0, 0, 0]), 0))
}
