//! What a vector can hold, whatever the input.

/// The true value of an integer. Its lane holds that modulo 2^64.
#[derive(Clone, Copy, Debug)]
pub struct Integers {
    pub min: i128,
    pub max: i128,
}

/// Multiples of `2^grid` in an interval, all of which are doubles.
#[derive(Clone, Copy, Debug)]
pub struct Floats {
    min: f64,
    max: f64,
    grid: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    Integers(Integers),
    Floats(Floats),
    /// The least and the greatest of each of two signed limbs.
    Pairs([[i32; 2]; 2]),
}

impl Integers {
    pub const ANY_WORD: Self = Self::up_to(u64::MAX as i128);

    pub const fn up_to(max: i128) -> Self {
        Self { min: 0, max }
    }

    pub fn fits(self, bits: u32) -> bool {
        self.min >= 0 && self.max < 1 << bits
    }

    pub fn fits_signed(self, bits: u32) -> bool {
        self.min >= -1 << (bits - 1) && self.max < 1 << (bits - 1)
    }

    pub fn mul(self, other: Self) -> Self {
        let corners = [self.min * other.min, self.min * other.max, self.max * other.min, self.max * other.max];
        Self::spanning(corners)
    }

    pub fn spanning<const N: usize>(values: [impl Into<i128>; N]) -> Self {
        let values = values.map(Into::into);
        Self { min: values.into_iter().min().unwrap(), max: values.into_iter().max().unwrap() }
    }

    /// The largest that the lane itself can be.
    pub fn largest_word(self) -> u64 {
        if self.fits(64) { self.max as u64 } else { u64::MAX }
    }
}

fn exponent(x: f64) -> i32 {
    (x.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

impl Floats {
    fn new(min: f64, max: f64, grid: i32) -> Self {
        let floats = Self { min, max, grid };
        let largest = min.abs().max(max.abs());
        assert!(largest == 0.0 || (exponent(largest) < grid + 53 && grid > -900), "{floats:?} may not be exact");
        floats
    }

    pub fn constant(x: f64) -> Self {
        let zeros = (x.to_bits() | 1 << 52).trailing_zeros() as i32;
        Self::new(x, x, if x == 0.0 { 4096 } else { exponent(x) - 52 + zeros })
    }

    /// Every double from `min` to `max`, which must share their sign and exponent.
    fn binade(min: f64, max: f64) -> Self {
        assert_eq!(min.to_bits() >> 52, max.to_bits() >> 52, "the exponent varies from {min:e} to {max:e}");
        Self::new(min, max, exponent(min) - 52)
    }

    /// With only the bits of the mask, which has the sign's and the exponent's.
    pub fn masked(self, mask: u64) -> Self {
        assert!(self.min > 0.0 && mask >> 52 == 0xfff, "{self:?} cannot be masked by {mask:x}");
        let last_place = Self::binade(self.min, self.max).grid;
        // The leading ones keep order, and any bits below them may take every value.
        let leading = !u64::MAX.unbounded_shr(mask.leading_ones());
        let [min, max] = [self.min.to_bits() & leading, self.max.to_bits() & leading | mask & !leading];
        Self::new(f64::from_bits(min), f64::from_bits(max), last_place + mask.trailing_zeros() as i32)
    }

    pub fn negated(self) -> Self {
        Self { min: -self.max, max: -self.min, ..self }
    }

    /// The extremes of `a * b + self`. Rounding keeps order, so they lie at the corners.
    fn extremes(self, a: Self, b: Self) -> (f64, f64) {
        let corners = |c: f64| {
            [a.min.mul_add(b.min, c), a.min.mul_add(b.max, c), a.max.mul_add(b.min, c), a.max.mul_add(b.max, c)]
        };
        (corners(self.min).into_iter().fold(f64::MAX, f64::min), corners(self.max).into_iter().fold(f64::MIN, f64::max))
    }

    /// `self + a * b`, which must be exact.
    pub fn add_product(self, a: Self, b: Self) -> Self {
        let (min, max) = self.extremes(a, b);
        Self::new(min, max, self.grid.min(a.grid + b.grid))
    }

    pub fn add(self, other: Self) -> Self {
        self.add_product(other, Self::constant(1.0))
    }

    /// `self + a * b` rounded without a change of exponent, and what the rounding drops.
    pub fn round_product(self, a: Self, b: Self) -> (Self, Self) {
        let (min, max) = self.extremes(a, b);
        let rounded = Self::binade(min.min(self.min), max.max(self.max));
        let half_unit = 2f64.powi(rounded.grid - 1);
        (rounded, Self::new(-half_unit, half_unit, rounded.grid.min(a.grid + b.grid)))
    }
}

impl Bound {
    pub fn integers(self) -> Integers {
        match self {
            Self::Integers(integers) => integers,
            Self::Floats(Floats { min, max, .. }) if min > 0.0 => {
                Integers { min: min.to_bits().into(), max: max.to_bits().into() }
            }
            Self::Floats(_) | Self::Pairs(_) => Integers::ANY_WORD,
        }
    }

    pub fn floats(self) -> Floats {
        match self {
            Self::Floats(floats) => floats,
            Self::Integers(Integers { min, max }) => {
                assert!(self.integers().fits(63), "{self:?} is not a positive double");
                Floats::binade(f64::from_bits(min as u64), f64::from_bits(max as u64))
            }
            Self::Pairs(_) => panic!("{self:?} is not a double"),
        }
    }

    pub fn union(self, other: Self) -> Self {
        if let (Self::Integers(a), Self::Integers(b)) = (self, other) {
            return Self::Integers(Integers { min: a.min.min(b.min), max: a.max.max(b.max) });
        }
        if let (Self::Pairs(a), Self::Pairs(b)) = (self, other) {
            return Self::Pairs([0, 1].map(|i| [a[i][0].min(b[i][0]), a[i][1].max(b[i][1])]));
        }
        let (a, b) = (self.floats(), other.floats());
        Self::Floats(Floats { min: a.min.min(b.min), max: a.max.max(b.max), grid: a.grid.min(b.grid) })
    }
}
