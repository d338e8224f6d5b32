//! Batcher's bitonic sorting network, for 768 = 3 · 2^8 numbers.
//!
//! The order runs down each lane and then on to the next, so that most comparisons are between whole rows.

use crate::cpu::ShortLanes;

pub const ROWS: usize = 48;
pub type Rows = [[i32; 16]; ROWS];

#[inline(always)]
fn order<L: ShortLanes>(lanes: L, rows: &mut [[i32; 16]], lesser: usize, greater: usize) {
    [rows[lesser], rows[greater]] = lanes.min_max(rows[lesser], rows[greater]);
}

/// Sorts each run of `length` rows, given that it is bitonic in each lane.
#[cfg_attr(not(debug_assertions), inline(always))]
fn clean<L: ShortLanes>(lanes: L, rows: &mut Rows, length: usize) {
    unroll!(level in 3 => {
        let distance = 24 >> level;
        if distance < length {
            for run in rows.chunks_exact_mut(2 * distance) {
                for row in 0..distance {
                    order(lanes, run, row, row + distance);
                }
            }
        }
    });
    // The last stages stay in registers.
    for run in rows.as_chunks_mut::<6>().0 {
        if length > 3 {
            unroll!(row in 3 => { order(lanes, run, row, row + 3) });
        }
        unroll!(half in 2 => {
            unroll!(k in 3 => { order(lanes, run, 3 * half + k % 2, 3 * half + k % 2 + 1) });
        });
    }
}

/// Orders lane `i` of one row against lane `i ^ flip` of another, which may be the same row. The lesser goes to whichever
/// has the top bit of `flip` clear.
#[cfg_attr(not(debug_assertions), inline(always))]
fn order_across<L: ShortLanes>(lanes: L, a: [i32; 16], b: [i32; 16], flip: usize) -> [[i32; 16]; 2] {
    let (top, mut flipped, mut results) = (1 << flip.ilog2(), b, [a, b]);
    unroll!(high in 4 => { unroll!(low in 4 => { flipped[4 * high + low] = b[(4 * high + low) ^ flip] }) });
    let sorted = lanes.min_max(a, flipped);
    unroll!(high in 4 => {
        unroll!(low in 4 => {
            let (i, side) = (4 * high + low, usize::from((4 * high + low) & top != 0));
            (results[0][i], results[1][i ^ flip]) = (sorted[side][i], sorted[1 - side][i]);
        });
    });
    results
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sort<L: ShortLanes>(lanes: L, rows: &mut Rows) {
    // Two sorted runs become two bitonic ones when each place of the first meets its mirror image in the second.
    for level in 0..9 {
        let length = ROWS.min(3 << level);
        if (1..5).contains(&level) {
            for pair in 0..ROWS / 2 {
                // The table spares a division.
                let (row, mirror) = MIRRORS[level - 1][pair];
                order(lanes, rows, row.into(), mirror.into());
            }
        }
        unroll!(bits in 4 => {
            if level == 5 + bits {
                for row in 0..ROWS / 2 {
                    [rows[row], rows[ROWS - 1 - row]] = order_across(lanes, rows[row], rows[ROWS - 1 - row], (2 << bits) - 1);
                }
            }
        });
        unroll!(k in 3 => {
            if level > 7 - k {
                for row in rows.iter_mut() {
                    *row = order_across(lanes, *row, *row, 4 >> k)[0];
                }
            }
        });
        clean(lanes, rows, if (1..5).contains(&level) { length / 2 } else { length });
    }
}

/// For runs of 6, 12, 24 and 48 rows: each row of a first half, and its mirror image.
const MIRRORS: [[(u8, u8); ROWS / 2]; 4] = {
    let (mut mirrors, mut entry) = ([[(0, 0); ROWS / 2]; 4], 0);
    while entry < 2 * ROWS {
        let (level, pair) = (entry / (ROWS / 2), entry % (ROWS / 2));
        let half = 3 << level;
        let (start, offset) = (pair / half * 2 * half, pair % half);
        mirrors[level][pair] = ((start + offset) as u8, (start + 2 * half - 1 - offset) as u8);
        entry += 1;
    }
    mirrors
};

#[test]
fn the_network_sorts() {
    use crate::cpu::{Cpu, with_shorts};

    let mut rng = crate::testing::Seeded::new(768);
    for (round, cpu) in (0..60).flat_map(|round| Cpu::each().map(move |cpu| (round, cpu))) {
        // Zeros and ones find a missing comparison, and the extremes a difference that overflows.
        let mut rows = [[0; 16]; ROWS].map(|row| {
            row.map(|_| {
                [rng.word() as i32, (rng.word() % 60 < round).into(), [i32::MIN, i32::MAX][rng.word() as usize % 2]]
                    [round as usize % 3]
            })
        });
        let mut expected = rows.as_flattened().to_vec();
        expected.sort();
        with_shorts!(cpu, |lanes| sort(lanes, &mut rows));
        assert!((0..768).map(|place| rows[place % ROWS][place / ROWS]).eq(expected), "{}", cpu.name());
    }
}
