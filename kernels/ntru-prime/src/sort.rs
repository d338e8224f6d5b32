//! Batcher's bitonic sorting network, for 768 = 3 · 2^8 numbers.
//!
//! The order runs down each lane and then on to the next, so that most comparisons are between whole rows.

use arith::cpu::I16Lanes;

pub const ROWS: usize = 48;
pub type Rows = [[i32; 16]; ROWS];

#[inline(always)]
fn order<L: I16Lanes>(lanes: L, rows: &mut [[i32; 16]], lesser: usize, greater: usize) {
    [rows[lesser], rows[greater]] = lanes.min_max(rows[lesser], rows[greater]);
}

/// Sorts each three rows.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sort_threes<L: I16Lanes>(lanes: L, six: &mut [[i32; 16]; 6]) {
    unroll!(half in 2 => {
        unroll!(k in 3 => { order(lanes, six, 3 * half + k % 2, 3 * half + k % 2 + 1) });
    });
}

/// The last stages of a merge, between rows that are less than six apart.
#[cfg_attr(not(debug_assertions), inline(always))]
fn merge_near<L: I16Lanes>(lanes: L, rows: &mut Rows) {
    for six in rows.as_chunks_mut::<6>().0 {
        unroll!(row in 3 => { order(lanes, six, row, row + 3) });
        sort_threes(lanes, six);
    }
}

/// The stages before those, for runs of `6 * SIXES` rows. The halves of a run are sorted if `MIRRORED`, and each place
/// then first meets its mirror image; otherwise the run is bitonic.
#[cfg_attr(not(debug_assertions), inline(always))]
fn merge_far<L: I16Lanes, const SIXES: usize, const MIRRORED: bool>(lanes: L, rows: &mut Rows) {
    for column in 0..6 {
        let place = |k: usize| 6 * k + if MIRRORED && k & (SIXES / 2) != 0 { 5 - column } else { column };
        let mut eight = [[0; 16]; 8];
        unroll!(k in 8 => { eight[k] = rows[place(k)] });
        unroll!(stage in 3 => {
            let distance = SIXES >> (stage + 1);
            let is_mirror = MIRRORED && stage == 0;
            unroll!(k in 8 => {
                if distance > 0 && k & distance == 0 {
                    order(lanes, &mut eight, k, k ^ if is_mirror { SIXES - 1 } else { distance });
                }
            });
        });
        unroll!(k in 8 => { rows[place(k)] = eight[k] });
    }
}

/// Orders lane `i` of one row against lane `i ^ flip` of another, which may be the same row. The lesser goes to whichever
/// has the top bit of `flip` clear.
#[cfg_attr(not(debug_assertions), inline(always))]
fn order_across<L: I16Lanes>(lanes: L, a: [i32; 16], b: [i32; 16], flip: usize) -> [[i32; 16]; 2] {
    let top = 1 << flip.ilog2();
    let mut flipped = b;
    let mut results = [a, b];
    unroll!(high in 4 => { unroll!(low in 4 => { flipped[4 * high + low] = b[(4 * high + low) ^ flip] }) });
    let sorted = lanes.min_max(a, flipped);
    unroll!(high in 4 => {
        unroll!(low in 4 => {
            let i = 4 * high + low;
            let side = usize::from((4 * high + low) & top != 0);
            (results[0][i], results[1][i ^ flip]) = (sorted[side][i], sorted[1 - side][i]);
        });
    });
    results
}

/// The stages between lanes, when runs of `2 << bits` lanes are merged.
#[cfg_attr(not(debug_assertions), inline(always))]
fn merge_across<L: I16Lanes>(lanes: L, rows: &mut Rows, bits: usize) {
    for row in 0..ROWS / 2 {
        let mut two = order_across(lanes, rows[row], rows[ROWS - 1 - row], (2 << bits) - 1);
        unroll!(k in 3 => {
            if bits + k > 2 {
                unroll!(side in 2 => { two[side] = order_across(lanes, two[side], two[side], 4 >> k)[0] });
            }
        });
        [rows[row], rows[ROWS - 1 - row]] = two;
    }
}

/// Stores would bound a stage on its own, so each pass over the rows does as many stages as the registers hold.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn sort<L: I16Lanes>(lanes: L, rows: &mut Rows) {
    for six in rows.as_chunks_mut::<6>().0 {
        sort_threes(lanes, six);
        unroll!(row in 3 => { order(lanes, six, row, 5 - row) });
        sort_threes(lanes, six);
    }
    for level in 0..7 {
        match level {
            0 => merge_far::<L, 2, true>(lanes, rows),
            1 => merge_far::<L, 4, true>(lanes, rows),
            2 => merge_far::<L, 8, true>(lanes, rows),
            _ => {
                unroll!(bits in 4 => { if level == 3 + bits { merge_across(lanes, rows, bits) } });
                merge_far::<L, 8, false>(lanes, rows);
            }
        }
        merge_near(lanes, rows);
    }
}

#[test]
fn the_network_sorts() {
    use arith::cpu::{Cpu, with_i16_lanes};

    let mut rng = arith::testing::Seeded::new(768);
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
        with_i16_lanes!(cpu, |lanes| sort(lanes, &mut rows));
        assert!((0..768).map(|place| rows[place % ROWS][place / ROWS]).eq(expected), "{}", cpu.name());
    }
}
