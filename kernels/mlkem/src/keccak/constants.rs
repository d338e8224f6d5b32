//! The constants of Keccak-f\[1600\]. Word `x + 5y` is in column `x` and row `y`.

/// The word that π brings to column `x` of row `y`.
#[inline(always)]
pub const fn source(x: usize, y: usize) -> usize {
    (x + 3 * y) % 5 + 5 * x
}

/// Algorithm 2 of FIPS 202: the triangular numbers, along the walk that π takes.
pub const ROTATIONS: [u32; 25] = {
    let mut rotations = [0; 25];
    let (mut x, mut y, mut step) = (1, 0, 1);
    while step <= 24 {
        rotations[x + 5 * y] = step * (step + 1) / 2 % 64;
        (x, y, step) = (y, (2 * x + 3 * y) % 5, step + 1);
    }
    rotations
};

/// Its algorithms 5 and 6: a shift register gives each round the bits 2^j - 1, for j below 7.
pub const ROUND_CONSTANTS: [u64; 24] = {
    let mut constants = [0; 24];
    let (mut register, mut step) = (1u8, 0);
    while step < 7 * 24 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        (register, step) = (register << 1 ^ ((register >> 7) * 0x71), step + 1);
    }
    constants
};
