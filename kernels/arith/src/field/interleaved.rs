//! Two representations of a field as one, so that the processor has the work of both in view and can keep two kinds of
//! multiplier busy.

use super::dispatch::Representations;
use super::stages::in_turns;
use super::words::MAX_WORDS;
use super::{Array, Field, Integer, Mask, Vector};
use crate::cpu::{Beside, I32Lanes, Lanes, Portable};

/// The lanes of `F`, then those of `G`. `F` has `K` limbs, and `G` no more. Neither may need a state of its own on entry.
#[derive(Clone, Copy)]
struct Interleaved<F, G, const K: usize>(F, G);

/// Lanes of 32-bit limbs, whose limbs come in `K` pairs, and then one item in general registers.
#[inline(always)]
pub fn with_gprs<P: Representations, L: I32Lanes, const K: usize>(lanes: L) -> impl Field<Of = P> {
    Interleaved::<P::Limbs32<L>, P::Saturated<Portable>, K>::new(Beside(lanes, Portable))
}

type Limbs<F, G, const K: usize> = [(Vector<F>, Vector<G>); K];

impl<F: Field, G: Field, const K: usize> Interleaved<F, G, K> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apart(limbs: &Limbs<F, G, K>) -> (F::Limbs, G::Limbs) {
        let (mut first, mut second) = (F::Limbs::filled(limbs[0].0), G::Limbs::filled(limbs[0].1));
        unroll!(k in K => { first[k] = limbs[k].0 });
        unroll!(k in G::Limbs::LEN => { second[k] = limbs[k].1 });
        (first, second)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn together(self, first: F::Limbs, second: G::Limbs) -> Limbs<F, G, K> {
        let mut limbs = [(first[0], self.1.lanes().splat(0)); K];
        unroll!(k in K => { limbs[k].0 = first[k] });
        unroll!(k in G::Limbs::LEN => { limbs[k].1 = second[k] });
        limbs
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<const SQUARE: bool>(self, a: &Limbs<F, G, K>, b: &Limbs<F, G, K>) -> Limbs<F, G, K> {
        let (a, b) = (Self::apart(a), Self::apart(b));
        let (second, first) =
            in_turns(self.1.begin_product::<SQUARE>(a.1, b.1), self.0.begin_product::<SQUARE>(a.0, b.0));
        self.together(first, second)
    }
}

/// Methods that act on each side alone.
macro_rules! side_by_side {
    ($($name:ident($($operand:ident),*)),+) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name(self $(, $operand: &Self::Limbs)*) -> Self::Limbs {
            $(let $operand = Self::apart($operand);)*
            self.together(self.0.$name($(&$operand.0),*), self.1.$name($(&$operand.1),*))
        }
    )+};
}

impl<F: Field, G: Field<Of = F::Of>, const K: usize> Field for Interleaved<F, G, K> {
    type Of = F::Of;
    type Lanes = Beside<F::Lanes, G::Lanes>;
    type Limbs = Limbs<F, G, K>;
    /// A call would move more limbs through memory than the core has time for.
    const INLINE: bool = true;

    #[inline(always)]
    fn new(Beside(first, second): Self::Lanes) -> Self {
        const { assert!(F::Limbs::LEN == K && !F::CARRIES && !G::CARRIES) };
        Self(F::new(first), G::new(second))
    }

    #[inline(always)]
    fn lanes(self) -> Self::Lanes {
        Beside(self.0.lanes(), self.1.lanes())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn unpack(self, words: &[Vector<Self>]) -> Self::Limbs {
        let (mut first, mut second) = ([words[0].0; MAX_WORDS], [words[0].1; MAX_WORDS]);
        unroll!(i in Integer::<F>::LEN => { (first[i], second[i]) = words[i] });
        self.together(self.0.unpack(&first[..words.len()]), self.1.unpack(&second[..words.len()]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pack(self, a: &Self::Limbs, out: &mut [Integer<F>]) {
        let a = Self::apart(a);
        let (first, second) = out.split_at_mut(out.len().min(F::Lanes::COUNT));
        self.0.pack(&a.0, first);
        if !second.is_empty() {
            self.1.pack(&a.1, second);
        }
    }

    #[inline(always)]
    fn select_limb(self, mask: Mask<Self>, if_clear: Vector<Self>, if_set: Vector<Self>) -> Vector<Self> {
        (self.0.select_limb(mask.0, if_clear.0, if_set.0), self.1.select_limb(mask.1, if_clear.1, if_set.1))
    }

    side_by_side!(zero(), add(a, b), sub(a, b));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul(self, a: &Self::Limbs, b: &Self::Limbs) -> Self::Limbs {
        self.product::<false>(a, b)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square(self, a: &Self::Limbs) -> Self::Limbs {
        self.product::<true>(a, a)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &Self::Limbs, operand: &Self::Limbs, factor: Vector<Self>) -> Self::Limbs {
        let (product, operand) = (Self::apart(product), Self::apart(operand));
        self.together(
            self.0.add_multiple(&product.0, &operand.0, factor.0),
            self.1.add_multiple(&product.1, &operand.1, factor.1),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &Self::Limbs, factors: [i32; 4]) -> Self::Limbs {
        let a = Self::apart(a);
        let later = core::array::from_fn(|lane| factors[(F::Lanes::COUNT + lane) % 4]);
        self.together(self.0.scale(&a.0, factors), self.1.scale(&a.1, later))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn to_summand(self, a: Self::Limbs) -> Self::Limbs {
        let a = Self::apart(&a);
        self.together(self.0.to_summand(a.0), self.1.to_summand(a.1))
    }
}
