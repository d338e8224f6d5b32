//! The contest between the two multiplications of NTRU Prime's ring.

use std::hint::black_box;

use crate::toom::{Toom, interpolation};
use arith::cpu::{Cpu, force_backend, with_i16_lanes};
use ntru_prime::{Parameters, Poly, Ring};

#[derive(Clone, Copy)]
struct Modulo<const P: usize, const Q: i16>;

impl<const P: usize, const Q: i16> Parameters for Modulo<P, Q> {
    const P: usize = P;
    const Q: i16 = Q;
}

/// A name, as `BACKEND_RING_METHOD`, and a function that takes one product.
pub type RingEntry = (String, Box<dyn Fn() -> Poly>);

fn both<R: Parameters>(cpu: Cpu) -> [RingEntry; 2] {
    let factor = |seed: usize| {
        let centred = |i: usize| ((seed + i).pow(3) % R::Q as usize) as i16 - R::HALF;
        Poly(core::array::from_fn(|i| if i < R::P { centred(i) } else { 0 }))
    };
    let (factors, ring, matrix) = ([factor(1), factor(500)], Ring::<R>::new(cpu), interpolation(R::Q));
    let same_factors = factors.clone();
    let toom = move || {
        let [a, b] = black_box(&same_factors);
        if cfg!(target_arch = "x86_64") && cpu.name() == "portable" {
            return Toom::<_, false>(arith::cpu::PortableI16x16).mul::<R>(&matrix, a, b);
        }
        with_i16_lanes!(cpu, |lanes| Toom::<_, true>(lanes).mul::<R>(&matrix, a, b))
    };
    let transform = move || ring.mul(black_box(&factors[0]), &factors[1]);
    let name = |method| format!("{}_sntrup{}_{method}", cpu.name(), R::P);
    assert!(toom().0 == transform().0, "{} is wrong", name("toom"));
    [(name("toom"), Box::new(toom)), (name("transform"), Box::new(transform))]
}

/// Those that this processor can run. Their answers have been compared.
pub fn ring_entries() -> Vec<RingEntry> {
    let cpus =
        ["portable", "avx2", "avx512", "neon"].into_iter().filter(|name| force_backend(name)).map(|_| Cpu::current());
    cpus.flat_map(|cpu| [both::<Modulo<739, 9829>>(cpu), both::<Modulo<761, 4591>>(cpu)]).flatten().collect()
}
