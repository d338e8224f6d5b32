//! Seeded inputs for the unit tests.

use crate::field::Words;

/// Runs `$body`, which uses the software lanes, in a test whose name has `within_bounds`.
///
/// Those tests are the same in every build, and take the longest to compile. So a run that skips them may set
/// `CURVET_NO_TWINS` to leave them out.
macro_rules! with_twins {
    ($body:expr) => {
        if const { option_env!("CURVET_NO_TWINS").is_some() } { panic!("CURVET_NO_TWINS was set") } else { $body }
    };
}
pub(crate) use with_twins;

/// SplitMix64.
pub struct Seeded(u64);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn words<W: Words>(&mut self) -> W {
        let mut words = W::small(0);
        words.as_mut().fill_with(|| self.word());
        words
    }

    /// Mostly words at which carries start and stop.
    pub fn edge_words<W: Words>(&mut self) -> W {
        let mut words = W::small(0);
        let fill = [0, u64::MAX][self.word() as usize % 2];
        words.as_mut().fill_with(|| match self.word() % 12 {
            0 => self.word(),
            1 => fill ^ (self.word() % 40),
            2 => fill ^ 1 << 32,
            3 => fill ^ 1 << 63,
            4 => fill ^ u64::MAX << 32,
            5 => !fill,
            _ => fill,
        });
        words
    }
}

impl crate::Random for Seeded {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), crate::RandomError> {
        out.fill_with(|| self.word() as u8);
        Ok(())
    }
}

/// A test for each of a module's generic functions.
macro_rules! instantiate {
    ($module:ident, $($subject:ty),+: $test:ident($($argument:expr),*) $(, $($rest:tt)*)?) => {
        #[test]
        fn $test() {
            $module::$test::<$($subject),+>($($argument),*);
        }
        $crate::testing::instantiate!($module, $($subject),+: $($($rest)*)?);
    };
    ($module:ident, $($subject:ty),+:) => {};
}
pub(crate) use instantiate;
