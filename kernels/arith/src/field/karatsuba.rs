//! Products of numbers that are cut in two, a = a₀ + a₁φ, for any multiplier that leaves its columns uncarried
//! (Bernstein, Chuengsatiansup and Lange, "Curve41417: Karatsuba revisited").
//!
//! L, H and M are the products of the low halves, of the high halves and of their sums, each cut likewise. Karatsuba's
//! identity is ab = L + (M - L - H)φ + Hφ². Its *refined* form, (1 - φ)(L - Hφ) + Mφ, takes L₁ - H₀ only once. The
//! *reduced* refined form reduces L - Hφ before it goes on, so that half as many columns meet the factor 1 - φ.

/// Sums of limbs, and of the columns of their products.
pub trait Columns {
    type Limb: Copy;
    type Column: Copy;

    fn add_limbs(&self, a: Self::Limb, b: Self::Limb) -> Self::Limb;
    fn add_columns(&self, a: Self::Column, b: Self::Column) -> Self::Column;
    fn sub_columns(&self, a: Self::Column, b: Self::Column) -> Self::Column;
    /// Multiplies a column by a small constant, which may be zero.
    fn multiple(&self, a: Self::Column, factor: u32) -> Self::Column;
}

/// Products of `N` limbs.
pub trait Multiplier<const N: usize>: Columns + Copy {
    /// The low and high columns of `a * b`, not carried. If `SQUARE`, `b` is `a`.
    fn convolve<const SQUARE: bool>(self, a: &[Self::Limb; N], b: &[Self::Limb; N]) -> [[Self::Column; N]; 2];
}

/// The modulus, as α and β in φ² = α + βφ.
pub type Modulus = [u32; 2];

#[inline(always)]
pub fn halves<T, const N: usize, const K: usize>(limbs: &[T; K]) -> [&[T; N]; 2] {
    const { assert!(K == 2 * N) };
    let (halves, _) = limbs.as_chunks();
    [&halves[0], &halves[1]]
}

/// M.
#[cfg_attr(not(debug_assertions), inline(always))]
fn of_sums<M: Multiplier<N>, const N: usize, const SQUARE: bool>(
    ring: M,
    [a0, a1]: [&[M::Limb; N]; 2],
    [b0, b1]: [&[M::Limb; N]; 2],
) -> [[M::Column; N]; 2] {
    let (mut a, mut b) = (*a0, *b0);
    unroll!(k in N => { (a[k], b[k]) = (ring.add_limbs(a0[k], a1[k]), ring.add_limbs(b0[k], b1[k])) });
    ring.convolve::<SQUARE>(&a, &b)
}

/// The low and high columns of `a * b`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn refined<M: Multiplier<N>, const N: usize, const K: usize, const SQUARE: bool>(
    ring: M,
    a: &[M::Limb; K],
    b: &[M::Limb; K],
) -> [[M::Column; K]; 2] {
    let (a, b) = (halves(a), halves(b));
    let ([l0, l1], [h0, h1]) = (ring.convolve::<SQUARE>(a[0], b[0]), ring.convolve::<SQUARE>(a[1], b[1]));
    let [m0, m1] = of_sums::<M, N, SQUARE>(ring, a, b);
    let [mut low, mut high] = [[l0[0]; K]; 2];
    unroll!(k in N => {
        let shared = ring.sub_columns(l1[k], h0[k]);
        (low[k], low[N + k]) = (l0[k], ring.add_columns(m0[k], ring.sub_columns(shared, l0[k])));
        (high[k], high[N + k]) = (ring.sub_columns(m1[k], ring.add_columns(shared, h1[k])), h1[k]);
    });
    [low, high]
}

/// The columns of `a * b`, reduced.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn reduced_refined<M: Multiplier<N>, const N: usize, const K: usize, const SQUARE: bool>(
    ring: M,
    a: &[M::Limb; K],
    b: &[M::Limb; K],
    [alpha, beta]: Modulus,
) -> [M::Column; K] {
    let (a, b) = (halves(a), halves(b));
    let ([mut t0, mut t1], [h0, h1]) = (ring.convolve::<SQUARE>(a[0], b[0]), ring.convolve::<SQUARE>(a[1], b[1]));
    // T = L - Hφ.
    unroll!(k in N => {
        t0[k] = ring.sub_columns(t0[k], ring.multiple(h1[k], alpha));
        t1[k] = ring.sub_columns(t1[k], ring.add_columns(h0[k], ring.multiple(h1[k], beta)));
    });
    // T + (M - T)φ.
    let [m0, m1] = of_sums::<M, N, SQUARE>(ring, a, b);
    let mut columns = [t0[0]; K];
    unroll!(k in N => {
        let (middle, top) = (ring.sub_columns(m0[k], t0[k]), ring.sub_columns(m1[k], t1[k]));
        columns[k] = ring.add_columns(t0[k], ring.multiple(top, alpha));
        columns[N + k] = ring.add_columns(ring.add_columns(t1[k], middle), ring.multiple(top, beta));
    });
    columns
}

/// Gives the columns of a product from all four products of halves.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn schoolbook<M: Multiplier<N>, const N: usize, const K: usize>(
    ring: M,
    a: &[M::Limb; K],
    b: &[M::Limb; K],
    [alpha, beta]: Modulus,
) -> [M::Column; K] {
    let ([a0, a1], [b0, b1]) = (halves(a), halves(b));
    let ([l0, l1], [h0, h1]) = (ring.convolve::<false>(a0, b0), ring.convolve::<false>(a1, b1));
    let ([x0, x1], [y0, y1]) = (ring.convolve::<false>(a0, b1), ring.convolve::<false>(a1, b0));
    let mut columns = [l0[0]; K];
    unroll!(k in N => {
        // The coefficients of φ and φ², once that of φ³ is reduced.
        let first = ring.add_columns(ring.add_columns(x0[k], y0[k]), ring.add_columns(l1[k], ring.multiple(h1[k], alpha)));
        let second = ring.add_columns(ring.add_columns(x1[k], y1[k]), ring.add_columns(h0[k], ring.multiple(h1[k], beta)));
        columns[k] = ring.add_columns(l0[k], ring.multiple(second, alpha));
        columns[N + k] = ring.add_columns(first, ring.multiple(second, beta));
    });
    columns
}
