//! The statement of each representation: its prime, its limbs and their bounds. Nothing here is read from the library.

use anyhow::{Result, bail};
use num_bigint::BigInt;

use super::{Limb, Reading, Representation, Vector};
use crate::algebra::{I, Interval, Polynomial, constant, two_to};
use crate::ir::TypeName;
use crate::proofs::Build;
use crate::words::View;

/// The prime of a field, or of the one field of a crate.
pub(super) fn prime(name: &str) -> Result<BigInt> {
    Ok(match name.split("::").next().unwrap_or_default() {
        "curve25519" => two_to(255) - 19,
        "curve448" => two_to(448) - two_to(224) - 1,
        "curve41417" => two_to(414) - 17,
        "mersenne127" => two_to(127) - 1,
        _ => bail!("the field {name} has no proof"),
    })
}

/// Where limb `k` of so many begins, if they are as nearly equal as can be.
fn even_offset(prime: &BigInt, count: usize, k: usize) -> u32 {
    (k as u32 * prime.bits() as u32).div_ceil(count as u32)
}

fn limb(offset: usize, length: usize, reading: Reading, weight: u32, product: Interval, operand: Interval) -> Limb {
    let (p, o) = (product, operand);
    let classes = [p.clone(), o.clone(), p.clone(), o.clone(), o, p.clone(), p];
    Limb { places: (offset..offset + length).collect(), reading, weight: constant(two_to(weight)), classes }
}

/// A signed limb of this width: in a product it is half of its unit and one part in `2^slack`, and in an operand twice that.
fn balanced(width: u32, slack: u32) -> [Interval; 2] {
    [width - 1, width].map(|bits| Interval::magnitude(two_to(bits) + two_to(bits - slack)))
}

impl Representation {
    pub fn of(name: &str, build: &Build) -> Result<Self> {
        Self::stated(name, build, false)
    }

    /// `is_base` says that it holds the parts of an extension.
    fn stated(name: &str, build: &Build, is_base: bool) -> Result<Self> {
        let TypeName(head, arguments) = TypeName::of(name);
        let mut field = match (head.rsplit("::").next().unwrap_or(head), &arguments[..]) {
            ("Saturated", [lanes]) => Self::saturated(prime(head)?, lanes, build)?,
            ("Unsaturated", [field, lanes]) => Self::unsaturated(prime(field)?, lanes)?,
            ("Ifma", [field, lanes, count, ..]) => Self::ifma(prime(field)?, lanes, count.parse()?, is_base)?,
            ("Doubles", [field, lanes, _]) => Self::doubles(prime(field.trim_start_matches("Paired<"))?, lanes)?,
            ("Limbs32", [field, lanes, count, _]) => Self::limbs32(prime(field)?, lanes, count.parse()?)?,
            ("TenLimbs", [lanes]) => Self::ten_limbs(prime(head)?, lanes)?,
            ("Extension", [base]) => Self::stated(base, build, true)?.extended(),
            ("PairedParts", [lanes]) => Self::ifma(prime(head)?, lanes, 3, true)?.paired(lanes)?,
            ("Interleaved", [first, second, _]) => Self::of(first, build)?.beside(Self::of(second, build)?)?,
            _ => bail!("the representation {name} has no proof"),
        };
        field.name = name.into();
        Ok(field)
    }

    /// `limb` takes a limb's number, and the offsets of its lane's words in the first vector.
    fn new(
        prime: BigInt,
        lanes: &str,
        vectors: usize,
        limbs: usize,
        limb: impl Fn(usize, &[usize]) -> Limb,
    ) -> Result<Self> {
        let vector = Vector::of(lanes)?;
        let lanes = vector.lanes.iter().map(|places| (0..limbs).map(|k| limb(k, places)).collect()).collect();
        Ok(Self {
            name: String::new(),
            prime,
            base: None,
            length: vectors * vector.length,
            vector,
            lanes,
            has_room: false,
        })
    }

    fn with_room(mut self) -> Self {
        use super::Class::{Converted, Operand};
        self.lanes
            .iter_mut()
            .flatten()
            .for_each(|limb| limb.classes[Converted as usize] = limb.classes[Operand as usize].clone());
        Self { has_room: true, ..self }
    }

    fn saturated(prime: BigInt, lanes: &str, build: &Build) -> Result<Self> {
        let is_aarch64 = build.program.instances("curve25519::cross_products").len() == 1;
        let (product, operand) = match prime.bits() {
            255 => (two_to(255) + two_to(if is_aarch64 { 210 } else { 23 }), two_to(256)),
            414 => (two_to(414) + two_to(40), two_to(417)),
            bits => (two_to(bits as u32), two_to(bits as u32)),
        };
        let (words, reading) = (prime.bits().div_ceil(64) as usize, Reading::Integer(View::Unsigned));
        let whole = limb(0, 8 * words, reading, 0, Interval::below(product), Interval::below(operand));
        Self::new(prime, lanes, words, 1, |_, _| whole.clone())
    }

    fn unsaturated(prime: BigInt, lanes: &str) -> Result<Self> {
        Self::new(prime.clone(), lanes, 8, 8, |k, _| {
            let offset = even_offset(&prime, 8, k);
            let unit = two_to(even_offset(&prime, 8, k + 1) - offset);
            let (product, operand) = (Interval::below(&unit + two_to(14)), Interval::below(unit * 301 / 100));
            limb(8 * k, 8, Reading::Integer(View::Unsigned), offset, product, operand)
        })
    }

    fn ifma(prime: BigInt, lanes: &str, count: usize, is_base: bool) -> Result<Self> {
        let widths = match prime.bits() {
            255 => vec![51; 5],
            448 => vec![45; 10],
            414 => [52, 52, 52, 51].repeat(2),
            _ => vec![43, 43, 41],
        };
        let stride = Vector::of(lanes)?.length;
        Self::new(prime, lanes, count, count, |k, places| {
            // A narrower limb's bounds are lower in proportion. Each is just below a multiple of the prime.
            let just_below = |bits: u32| Interval::below((two_to(widths[k]) - 64) << (bits - widths[0]));
            let operand = match widths[k] {
                52 => Interval::unsigned(52),
                // A scaling leaves a negative uncarried. An extension scales otherwise, and needs the narrower bound.
                width if width < 48 && !is_base => Interval::unsigned(width + 1),
                width => Interval::below(two_to(width) + two_to(width - 14)),
            };
            let (reading, offset) = (Reading::Integer(View::Unsigned), widths[..k].iter().sum());
            let mut limb = limb(stride * k + places[0], 8, reading, offset, just_below(61), operand.clone());
            let [product, summand, sum] =
                [just_below(61), Interval::unsigned(62 + widths[k] - widths[0]), Interval::below(15u64 << 60)];
            limb.classes = [product.clone(), operand, summand.clone(), summand, sum, product.clone(), product];
            limb
        })
    }

    /// A long prime has two blocks of five limbs, each scaled to start at 2^0. Paired lanes put the blocks side by side.
    fn doubles(prime: BigInt, lanes: &str) -> Result<Self> {
        let (exponents, blocks): (&[u32], _) = match prime.bits() {
            255 => (&[0, 43, 85, 128, 170, 213, 255], 1),
            448 => (&[0, 45, 90, 135, 180, 224], 2),
            414 => (&[0, 42, 83, 125, 166, 207], 2),
            _ => (&[0, 43, 85, 127], 1),
        };
        let (vector, block, has_room) = (Vector::of(lanes)?, exponents.len() - 1, prime.bits() == 127);
        let vectors = block * blocks / vector.lanes[0].len();
        let field = Self::new(prime, lanes, vectors, block * blocks, |k, places| {
            let (exponent, width) = (exponents[k % block], exponents[k % block + 1] - exponents[k % block]);
            let [product, operand] = balanced(width, 16);
            let offset = vector.length * (k % vectors) + places[k / vectors];
            let weight = (k / block) as u32 * exponents[block] + exponent;
            let mut limb = limb(offset, 8, Reading::Double(exponent as i32), weight, product, operand);
            if has_room {
                limb.classes[super::Class::Uncarried as usize] = Interval::magnitude(two_to(width + 5));
            }
            limb
        })?;
        Ok(if has_room { field.with_room() } else { field })
    }

    /// An odd number of limbs ends with one more, which is always zero.
    fn limbs32(prime: BigInt, lanes: &str, count: usize) -> Result<Self> {
        let stride = Vector::of(lanes)?.length;
        let field = Self::new(prime.clone(), lanes, count.div_ceil(2), count.next_multiple_of(2), |k, places| {
            let offset = even_offset(&prime, count, k);
            let width = even_offset(&prime, count, k + 1) - offset;
            let [product, operand] = if k < count { balanced(width, 8) } else { [0; 2].map(Interval::point) };
            limb(
                stride * (k / 2) + places[0] + 4 * (k % 2),
                4,
                Reading::Integer(View::Signed),
                offset,
                product,
                operand,
            )
        })?;
        Ok(if prime.bits() == 127 { field.with_room() } else { field })
    }

    /// One register of NEON holds the low limbs of both lanes, and then the high ones.
    fn ten_limbs(prime: BigInt, lanes: &str) -> Result<Self> {
        let stride = Vector::of(lanes)?.length;
        Self::new(prime.clone(), lanes, 5, 10, |k, places| {
            let (unit, stray) = (two_to(26 - k as u32 % 2), two_to(11) * u8::from(k == 9));
            let product = Interval::new(-&stray, &unit - 1 + &stray);
            let within = if stride == 16 { places[0] / 2 + 8 * (k % 2) } else { places[0] + 4 * (k % 2) };
            let (reading, offset) = (Reading::Integer(View::Signed), even_offset(&prime, 10, k));
            limb(stride * (k / 2) + within, 4, reading, offset, product, Interval::magnitude(unit + two_to(12)))
        })
    }

    /// The pairings' limbs of 52 bits, of which there are two more than the prime has words. A product is the result of a
    /// reduction, and an operand may have the size of 2^17 of them.
    pub fn slots(prime: BigInt, lanes: &str) -> Result<Self> {
        let count = prime.bits().div_ceil(64) as usize + 2;
        Self::new(prime, lanes, 8, count, |k, places| {
            let [product, operand] = [17, 34].map(|bits| Interval::unsigned(if k + 1 < count { 52 } else { bits }));
            limb(64 * k + places[0], 8, Reading::Integer(View::Unsigned), 52 * k as u32, product, operand)
        })
    }

    /// The real part's limbs, and then the imaginary part's.
    fn extended(mut self) -> Self {
        let base = Some(Box::new(self.clone()));
        for lane in &mut self.lanes {
            let imaginary = Vec::from_iter(lane.iter().map(|limb| Limb {
                places: limb.places.iter().map(|place| place + self.length).collect(),
                weight: &limb.weight * Polynomial::from(I),
                ..limb.clone()
            }));
            lane.extend(imaginary);
        }
        Self { base, length: 2 * self.length, ..self }
    }

    /// The real parts in the lower four of eight lanes, and the imaginary parts above them.
    fn paired(mut self, lanes: &str) -> Result<Self> {
        let base = Some(Box::new(self.clone()));
        let imaginary = self.lanes.split_off(4);
        for (lane, limbs) in self.lanes.iter_mut().zip(imaginary) {
            lane.extend(limbs.into_iter().map(|limb| Limb { weight: &limb.weight * Polynomial::from(I), ..limb }));
        }
        Ok(Self { base, vector: Vector::of(&lanes.replace('>', ", 4>"))?, ..self })
    }

    /// Each vector is one of ours, and then a word of the other's.
    fn beside(mut self, mut other: Self) -> Result<Self> {
        let vector = Vector::of(&format!("Beside<{}, {}>", self.vector.name(), other.vector.name()))?;
        let length = self.length / self.vector.length * vector.length;
        for (start, field) in [(self.vector.length, &mut other), (0, &mut self)] {
            let stride = field.vector.length;
            let places = field.lanes.iter_mut().flatten().flat_map(|limb| &mut limb.places);
            places.for_each(|place| *place = *place / stride * vector.length + start + *place % stride);
        }
        self.lanes.extend(other.lanes);
        Ok(Self { vector, length, ..self })
    }
}

#[test]
fn a_field_or_lanes_without_a_statement_fail() {
    let build = Build::load(&[], "unused".as_ref()).unwrap();
    assert!(Representation::of("Ifma<curve448::P448, Zmm<Ifma>, 10>", &build).is_ok());
    for name in ["Ifma<p521::P521, Zmm<Ifma>, 10>", "Limbs32<curve448::P448, Sve, 16, 8>", "Residues<curve448::P448>"] {
        assert!(Representation::of(name, &build).is_err(), "{name}");
    }
}
