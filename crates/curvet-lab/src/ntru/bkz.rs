//! The simulator of Chen and Nguyen, "BKZ 2.0: better lattice security estimates".

use std::f64::consts::PI;

const MAX_ROUNDS: u32 = 20;
/// The root Hermite factor of BKZ-20, where a simulation starts.
const FIRST_FACTOR: f64 = 1.01263;

/// The mean natural logarithms of the Gram–Schmidt norms of an HKZ-reduced basis of volume 1, as measured for Hoffstein,
/// Pipher, Schanck, Silverman, Whyte and Zhang, "Choosing parameters for NTRUEncrypt".
const HKZ: [f64; 50] = [
    0.4809, 0.4889, 0.4630, 0.4385, 0.4198, 0.3940, 0.3794, 0.3552, 0.3375, 0.3230, 0.3103, 0.2979, 0.2828, 0.2685,
    0.2470, 0.2346, 0.2236, 0.2026, 0.1834, 0.1635, 0.1461, 0.1239, 0.1033, 0.0807, 0.0575, 0.0362, 0.0097, -0.0131,
    -0.0386, -0.0617, -0.0873, -0.1160, -0.1396, -0.1686, -0.2010, -0.2273, -0.2549, -0.2846, -0.3130, -0.3440,
    -0.3729, -0.4037, -0.4279, -0.4591, -0.4852, -0.5069, -0.5313, -0.5480, -0.5470, -0.5202,
];

pub struct Simulator {
    /// By dimension, the logarithm of the radius of a ball of volume 1.
    radii: Vec<f64>,
}

impl Simulator {
    pub fn new(largest_dimension: usize) -> Self {
        // The logarithm of Γ(d/2 + 1).
        let mut gammas = vec![0.0, (PI.sqrt() / 2.0).ln()];
        (2..=largest_dimension).for_each(|d| gammas.push(gammas[d - 2] + (d as f64 / 2.0).ln()));
        Self { radii: gammas.iter().enumerate().map(|(d, gamma)| gamma / d as f64 - PI.ln() / 2.0).collect() }
    }

    /// The smallest block that reaches a root Hermite factor, and the rounds that it takes.
    pub fn smallest_block(&self, dimension: usize, factor: f64) -> Option<(usize, u32)> {
        let block = bisect(HKZ.len() + 1, dimension + 1, |block| self.rounds(dimension, block, factor).is_some())?;
        Some((block, self.rounds(dimension, block, factor)?))
    }

    fn rounds(&self, dimension: usize, block: usize, factor: f64) -> Option<u32> {
        let slope = FIRST_FACTOR.ln();
        let mut norms = Vec::from_iter((0..dimension).map(|i| (dimension as f64 - 1.0 - 2.0 * i as f64) * slope));
        let head = dimension - HKZ.len();
        (1..=MAX_ROUNDS).find(|_| {
            let (mut volume, mut has_changed) = (norms[..block - 1].iter().sum::<f64>(), false);
            for i in 0..head {
                volume += norms.get(i + block - 1).unwrap_or(&0.0);
                let width = block.min(dimension - i);
                let shortest = volume / width as f64 + self.radii[width];
                has_changed |= shortest < norms[i];
                norms[i] = if has_changed { shortest } else { norms[i] };
                volume -= norms[i];
            }
            let tail = -norms[..head].iter().sum::<f64>() / HKZ.len() as f64;
            norms[head..].copy_from_slice(&HKZ.map(|norm| tail + norm));
            norms[0] <= dimension as f64 * factor.ln()
        })
    }
}

/// The first of `low..end` that passes a test which all later ones pass.
pub fn bisect(mut low: usize, end: usize, passes: impl Fn(usize) -> bool) -> Option<usize> {
    let mut high = end;
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if passes(middle) { (low, middle) } else { (middle + 1, high) };
    }
    (low < end).then_some(low)
}
