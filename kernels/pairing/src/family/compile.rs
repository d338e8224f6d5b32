//! A curve's types and functions that are not generic. Its kernels compile behind them, once, in this crate.

/// Defines a type whose `Arithmetic` is that of `$inner`.
macro_rules! compile_group {
    ($name:ident($inner:ty)) => {
        #[derive(Clone, Copy)]
        pub struct $name(pub $inner);

        #[rustfmt::skip]
        impl Arithmetic for $name {
            const IDENTITY: Self = Self(Arithmetic::IDENTITY);
            const GENERATOR: Self = Self(Arithmetic::GENERATOR);

            #[inline(never)] fn add(&self, other: &Self) -> Self { Self(Arithmetic::add(&self.0, &other.0)) }
            #[inline(never)] fn negate(&self) -> Self { Self(Arithmetic::negate(&self.0)) }
            #[inline(never)] fn double(&self) -> Self { Self(Arithmetic::double(&self.0)) }
            #[inline(never)] fn equal_mask(&self, other: &Self) -> u64 { Arithmetic::equal_mask(&self.0, &other.0) }
            #[inline(never)] fn assign_if(&mut self, mask: u64, other: &Self) { Arithmetic::assign_if(&mut self.0, mask, &other.0) }
            #[inline(never)] fn encode(&self, cpu: Cpu, out: &mut [u8]) { self.0.encode(cpu, out) }
            #[inline(never)] fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> { Arithmetic::decode(cpu, bytes).map(Self) }
            #[inline(never)] fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self { Self(Arithmetic::multiply_generator(cpu, scalar)) }

            #[inline(never)]
            fn sum(cpu: Cpu, method: Method, terms: Terms<Self>) -> Self {
                let get = &|i| {
                    let (Self(element), scalar) = (terms.get)(i);
                    (element, scalar)
                };
                Self(Arithmetic::sum(cpu, method, Terms { count: terms.count, get }))
            }
        }
    };
}
pub(crate) use compile_group;

/// Defines a family's `G1`, `G2`, `Gt` and `PreparedG2`, its hashes and its products of pairings.
macro_rules! compile_family {
    ($family:ty) => {
        use arith::cpu::Cpu;
        use arith::curve::expand::Expander;
        use arith::curve::sums::{Method, Number, Terms};
        use arith::group::Arithmetic;
        use arith::{Error, Tag};
        use $crate::family::{Family, Target, compile_group, maps, miller};
        use $crate::{tower::Fp2, weierstrass::Point};

        compile_group!(G1(Point<<$family as Family>::G1>));
        compile_group!(G2(Point<<$family as Family>::G2>));
        compile_group!(Gt(Target<$family>));

        #[inline(never)]
        pub fn hash_to_g1(message: &[u8], tag: Tag) -> G1 {
            G1(maps::hash(&Expander::new(tag), message))
        }

        #[inline(never)]
        pub fn hash_to_g2(message: &[u8], tag: Tag) -> G2 {
            G2(maps::hash(&Expander::new(tag), message))
        }

        /// An element of G2, as the lines of its Miller loop.
        #[derive(Clone)]
        pub struct PreparedG2 {
            lines: [[Fp2<$family>; 2]; miller::lines::<$family>()],
            is_identity: u64,
        }

        #[inline(never)]
        pub fn prepare(point: &G2) -> PreparedG2 {
            let (lines, is_identity) = miller::prepare::<$family, _>(&point.0);
            PreparedG2 { lines, is_identity }
        }

        #[inline(never)]
        pub fn product(cpu: Cpu, pairs: &mut dyn Iterator<Item = (&G1, &G2)>) -> Gt {
            Gt(Target(miller::product(cpu, &mut pairs.map(|(p, q)| miller::Pair::new(&p.0, &q.0)))))
        }

        #[inline(never)]
        pub fn product_prepared(cpu: Cpu, pairs: &mut dyn Iterator<Item = (&G1, &PreparedG2)>) -> Gt {
            let mut pairs = pairs.map(|(p, q)| miller::Pair::prepared(&p.0, &q.lines, q.is_identity));
            Gt(Target(miller::product(cpu, &mut pairs)))
        }
    };
}
pub(crate) use compile_family;
