//! Counting a curve's points: here for small primes, and by PARI/GP for the rest.

use foldhash::HashMap;
use num_bigint::{BigInt, BigUint};
use num_modular::{ModularCoreOps, ModularSymbols, ModularUnaryOps};
use num_traits::{ToPrimitive, Zero};

use super::pari::Pari;
use super::weierstrass::Weierstrass;
use crate::{Result, Watch};

/// Up to here, baby and giant steps take milliseconds.
const SMALL_BITS: u64 = 48;
/// Mestre's method needs a prime above 229, and points of larger order than its baby steps.
const TINY: u64 = 1 << 10;

/// Hasse's bound.
pub fn is_possible(p: &BigUint, count: &BigInt) -> bool {
    (BigInt::from(p + 1u8) - count).magnitude().pow(2) <= p * 4u8
}

/// Starts PARI/GP once, if it is needed.
#[derive(Default)]
pub struct Counter(Option<Pari>);

impl Counter {
    pub fn count(&mut self, curve: &Weierstrass, watch: &Watch) -> Result<BigUint> {
        self.ask(curve, "ellcard(E)", watch)?.ok_or_else(|| refusal!("PARI/GP counted no points"))
    }

    /// Faster, since it may give nothing for a curve or twist whose order is composite.
    pub fn count_if_promising(&mut self, curve: &Weierstrass, watch: &Watch) -> Result<Option<BigUint>> {
        self.ask(curve, "ellsea(E, -1)", watch)
    }

    fn ask(&mut self, curve: &Weierstrass, call: &str, watch: &Watch) -> Result<Option<BigUint>> {
        if let Some(count) = count_small(curve) {
            return Ok(Some(count));
        }
        let pari = match &mut self.0 {
            Some(pari) => pari,
            none => none.insert(Pari::start()?),
        };
        let count = pari.evaluate(&format!("E = ellinit([{}, {}], {}); {call}", curve.a, curve.b, curve.p), watch)?;
        require!(count.is_zero() || is_possible(&curve.p, &count), "PARI/GP gave a count outside the Hasse interval");
        Ok(count.to_biguint().filter(|count| !count.is_zero()))
    }
}

/// For a nonsingular curve, if its prime is small.
pub fn count_small(curve: &Weierstrass) -> Option<BigUint> {
    let [p, a, b] = [curve.p.to_u64().filter(|p| p >> SMALL_BITS == 0)?, curve.a.to_u64()?, curve.b.to_u64()?];
    let y_squared = |x: u64| x.sqm(&p).addm(a, &p).mulm(x, &p).addm(b, &p);
    if p < TINY {
        return Some((1 + (0..p).map(|x| (1 + y_squared(x).legendre(&p)) as u64).sum::<u64>()).into());
    }
    // Mestre: some point of the curve or its twist has an order with only one multiple in the Hasse interval.
    (0..p).map(|x| (x, y_squared(x))).filter(|&(_, f)| f != 0).find_map(|(x, f)| {
        // This point is on y² = x³ + af²x + bf³, which is the twist unless f is a square.
        let count = Small { p, a: a.mulm(f.sqm(&p), &p) }.only_multiple_of_order(Some([x.mulm(f, &p), f.sqm(&p)]))?;
        Some(if f.legendre(&p) == 1 { count } else { 2 * p + 2 - count }.into())
    })
}

struct Small {
    p: u64,
    a: u64,
}

/// `None` is the neutral element.
type Point = Option<[u64; 2]>;

impl Small {
    fn add(&self, first: Point, second: Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2]), p) = (first, second, &self.p) else { return first.or(second) };
        let (rise, run) = if x1 == x2 { (3 * x1.sqm(p) + self.a, y1 + y2) } else { (y2 + p - y1, x2 + p - x1) };
        let slope = rise.mulm(run.invm(p)?, p);
        let x = slope.sqm(p).subm(x1 + x2, p);
        Some([x, slope.mulm(x1 + p - x, p).subm(y1, p)])
    }

    fn multiply(&self, point: Point, k: u64) -> Point {
        (0..=k.ilog2()).rev().fold(None, |sum, bit| self.add(self.add(sum, sum), point.filter(|_| k >> bit & 1 == 1)))
    }

    fn only_multiple_of_order(&self, point: Point) -> Option<u64> {
        let reach = (4 * self.p).isqrt();
        let (lowest, highest, stride) = (self.p + 1 - reach, self.p + 1 + reach, (2 * reach).isqrt());
        let negative = point.map(|[x, y]| [x, y.negm(&self.p)]);
        let multiples = |first, step| std::iter::successors(Some(first), move |&sum| Some(self.add(sum, step)));
        let babies = HashMap::from_iter(multiples(None, negative).zip(0..stride));
        let giants = multiples(self.multiply(point, lowest), self.multiply(point, stride));
        let hits = giants.zip((lowest..=highest).step_by(stride as usize));
        let mut hits = hits.filter_map(|(giant, k)| Some(k + babies.get(&giant)?)).filter(|&k| k <= highest);
        hits.next().filter(|_| hits.next().is_none())
    }
}

#[test]
fn mestres_count_is_the_sum_of_symbols() {
    // The first three give square or nearly square groups, where the fewest points settle the count.
    for p in [1297u64, 1123, 3137, 1031, 2003] {
        for [a, b] in (0..80).map(|i| [i % 4 * (p - 1) / 3, i / 4]) {
            let curve = Weierstrass::new(p.into(), a.into(), b.into());
            let count = 1 + (0..p).map(|x| 1 + i64::from(((x * x + a) * x + b).legendre(&p))).sum::<i64>();
            assert!(curve.is_singular() || count_small(&curve) == Some((count as u64).into()), "{p} {a} {b}");
        }
    }
}
