//! The planted faults. No two of one target lie in one function, since a function is taken from the copy whole.
//!
//! The ordinary tests try words at which carries start and stop, and so find most slips. A rare fault therefore waits for a
//! value that has no pattern.

use super::Fault;

const X86_64: Fault =
    Fault { name: "", is_rare: false, target: "x86_64", file: "", change: [""; 2], function: "", proof: "" };
const AARCH64: Fault = Fault { target: "aarch64", ..X86_64 };
const RARE: Fault = Fault { is_rare: true, ..X86_64 };
/// The tests on x86-64 run its code too, in general registers and on software lanes.
const RARE_ON_AARCH64: Fault = Fault { is_rare: true, ..AARCH64 };

pub const FAULTS: &[Fault] = &[
    // Words in general registers.
    Fault {
        name: "a sum modulo 2^255 - 19 makes good its overflow by 19",
        file: "curve25519/src/field/saturated.rs",
        change: ["secret::mask(overflow) & 38", "secret::mask(overflow) & 19"],
        function: "<curve25519::Saturated<*> as Field>::add",
        proof: "<curve25519::Saturated<Portable> as Field>::add",
        ..X86_64
    },
    Fault {
        name: "X448's second fold drops the carry into its fourth word",
        file: "curve448/src/field/saturated.rs",
        change: [
            "[r0, r1, r2, r3] = [r0, r1, r2, r3].overflowing_add(&[again, 0, 0, again << 32]).0;",
            "([r0, r1, r2], r3) = ([r0, r1, r2].overflowing_add(&[again, 0, 0]).0, r3 + (again << 32));",
        ],
        function: "curve448::fold",
        proof: "<curve448::Saturated<Adx> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "Curve41417's difference adds the prime once, not twice",
        file: "curve41417/src/field/saturated.rs",
        change: ["&modulus.overflowing_add(&modulus).0", "&modulus"],
        function: "<curve41417::Saturated<*> as Field>::sub",
        proof: "<curve41417::Saturated<Portable> as Field>::sub",
        ..X86_64
    },
    Fault {
        name: "Curve41417's packing folds once, not twice",
        file: "curve41417/src/field/saturated.rs",
        change: ["fold(fold(*a, 0), 0)", "fold(*a, 0)"],
        function: "<curve41417::Saturated<*> as Field>::pack",
        proof: "<curve41417::Saturated<Adx> as Field>::pack",
        ..X86_64
    },
    Fault {
        name: "the least residue of 2^127 - 1 is itself",
        file: "mersenne127/src/field/element.rs",
        change: ["(self.0 + ((self.0 + 1) >> 127)) & P", "(self.0 + (self.0 >> 127)) & P"],
        function: "<mersenne127::Fp>::canonical",
        proof: "<mersenne127::M127 as FiniteField>::canonical",
        ..X86_64
    },
    Fault {
        name: "eight unsaturated limbs lose the middle carry",
        file: "arith/src/field/unsaturated.rs",
        change: ["(4, beta * top + middle)", "(4, beta * top + (middle & 0x7fff_ffff_ffff_ffff >> 2))"],
        function: "<Unsaturated<*>>::finish",
        proof: "<Unsaturated<*> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "Curve41417's reduction is off by one for one value of a word",
        file: "curve41417/src/field/saturated.rs",
        change: [
            "        fold(words, top)\n",
            "        fold(words, top | u64::from(words[3] == 0x6a09_e667_f3bc_c908))\n",
        ],
        function: "<curve41417::Saturated<*>>::reduce",
        proof: "<curve41417::Saturated<Adx> as Field>::square",
        ..RARE
    },
    Fault {
        name: "a row of Montgomery's reduction is off by one for one value of a word",
        file: "arith/src/field/montgomery.rs",
        change: [
            "low[0].wrapping_mul(self.minus_inverse));",
            concat!(
                "low[0].wrapping_mul(self.minus_inverse));\n            let top = top + u64::from(row[1] == ",
                "0xbb67_ae85_84ca_a73b);"
            ),
        ],
        function: "<Modulus<*>>::shift_down::<*>",
        proof: "<Wide<bn254::Parameters>>::reduce_positive_on::<Adx>",
        ..RARE
    },
    Fault {
        name: "packing is off by one for one value of a limb",
        file: "arith/src/field/prime.rs",
        change: [
            "let mut sum = 0i128;\n        unroll!(i in Self::Words::LEN",
            "let mut sum = i128::from(limbs[1] == 0x3c6_ef37_2fe9);\n        unroll!(i in Self::Words::LEN",
        ],
        function: "<* as Prime>::from_limbs::<*>",
        proof: "<Ifma<curve25519::P25519, Ymm<Ifma>, 5> as Field>::pack",
        ..RARE
    },
    // Inline assembly.
    Fault {
        name: "the ADX reduction drops its last carry",
        file: "curve25519/src/field/adx.rs",
        change: ["\"adc {low}, rdx\",", ""],
        function: "curve25519::reduce",
        proof: "<curve25519::Saturated<Adx> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "a row on mulx does not clear the flags",
        file: "arith/src/cpu/x86/mulx.rs",
        change: [
            "concat!(\"xor {\", stringify!($top), \":e}, {\", stringify!($top), \":e}\")",
            "concat!(\"mov {\", stringify!($top), \":e}, 0\")",
        ],
        function: "<Adx as Gpr>::add_mul_word::<*>",
        proof: "mul_wide::<Adx, 6>",
        ..X86_64
    },
    Fault {
        name: "an output may share a register with an input that is still needed",
        file: "mersenne127/src/field/adx.rs",
        change: [
            "y1 = in(reg) y[1],\n            r0 = out(reg) r0,",
            "y1 = in(reg) y[1],\n            r0 = lateout(reg) r0,",
        ],
        function: "mersenne127::mul",
        proof: "<mersenne127::Saturated<Adx> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "a square on mulx takes a stray carry for one value of a word",
        file: "mersenne127/src/field/adx.rs",
        change: [
            "\"add {r0}, {r2}\\n adc {r1}, {r3}\",",
            "\"mov {low}, {r2}\\n add {low}, 0x510e527f\\n add {low}, 1\\n adc {r0}, {r2}\\n adc {r1}, {r3}\",",
        ],
        function: "mersenne127::square",
        proof: "<mersenne127::Saturated<Adx> as Field>::square",
        ..RARE
    },
    Fault {
        name: "the rows of doubles do not double a square's terms",
        file: "arith/src/cpu/x86/fma.rs",
        change: ["vaddpd ymm6, ymm6, ymm6", "vmovapd ymm6, ymm6"],
        function: "add_rows::<*>",
        proof: "<Doubles<curve25519::P25519, Ymm<Avx2>, 6> as Field>::square",
        ..X86_64
    },
    Fault {
        name: "a divstep on x86-64 swaps on the wrong sign",
        file: "arith/src/field/safegcd/divsteps.rs",
        change: ["cmovs {f}, ", "cmovns {f}, "],
        function: "divsteps",
        proof: "divsteps",
        ..X86_64
    },
    Fault {
        name: "a divstep on AArch64 prepares the wrong addend at zero",
        file: "arith/src/field/safegcd/divsteps.rs",
        change: ["cneg {if_kept}, {f}, le", "cneg {if_kept}, {f}, mi"],
        function: "divsteps",
        proof: "divsteps",
        ..AARCH64
    },
    Fault {
        name: "a row on AArch64 forgets the carry between its chains",
        file: "arith/src/cpu/aarch64_rows.rs",
        change: ["add_chain!($($r $t,)+ $last_r $last_t; top),", "add_chain!($($r $t,)+ $last_r $last_t; $last_t),"],
        function: "add_mul_word::<*>",
        proof: "mul_wide::<Portable, 7>",
        ..AARCH64
    },
    Fault {
        name: "the reduction on AArch64 keeps bit 255 as well as folding it",
        file: "curve25519/src/field/aarch64.rs",
        change: ["\"and {r3}, {r3}, #0x7fffffffffffffff\",", ""],
        function: "curve25519::reduce",
        proof: "<curve25519::Saturated<Portable> as Field>::mul",
        ..AARCH64
    },
    // IFMA and doubles.
    Fault {
        name: "Curve41417's product on IFMA wraps round times 16",
        file: "curve41417/src/field/vector.rs",
        change: [
            "even[k] = lanes.multiple(wrapped, 17);\n            });",
            "even[k] = lanes.multiple(wrapped, 16);\n            });",
        ],
        function: "<curve41417::P41417 as Radix<8>>::product::<*>",
        proof: "<Ifma<curve41417::P41417, Zmm<Ifma>, 8> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "X448's product on IFMA may leave a limb negative",
        file: "curve448/src/field/vector.rs",
        change: ["field.zero_limb(k, 58)", "field.zero_limb(k, 55)"],
        function: "<curve448::P448 as Radix<10>>::product::<*>",
        proof: "<Ifma<curve448::P448, Ymm<Ifma>, 10> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "X25519's product on IFMA is off by one, once in 2^48",
        file: "curve25519/src/field/vector.rs",
        change: [
            "        limbs = parts.add(limbs, 0, 2);\n",
            concat!(
                "        limbs = parts.add(limbs, 0, 2);\n        limbs[1] = lanes.add(limbs[1], ",
                "lanes.shift_right(lanes.add(lanes.and(lanes.add(wrapped[2], lanes.splat(0x9b05_688c_2b3e)), ",
                "lanes.splat((1 << 48) - 1)), lanes.splat(1)), 48));\n"
            ),
        ],
        function: "<curve25519::P25519 as Radix<5>>::product::<*>",
        proof: "<Ifma<curve25519::P25519, Zmm<Ifma>, 5> as Field>::mul",
        ..RARE
    },
    Fault {
        name: "X25519's product on a Zen 5 wraps round times 18",
        file: "curve25519/src/field/vector.rs",
        change: ["lanes.hidden(lanes.splat(19))", "lanes.hidden(lanes.splat(18))"],
        function: "<curve25519::P25519 as Radix<5>>::product_with_words::<*>",
        proof: "<Ifma<curve25519::P25519, Zmm<Ifma>, 5, true> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "a product of doubles modulo 2^255 - 19 wraps round times 18",
        file: "curve25519/src/field/vector.rs",
        change: ["let scale = 19.0 *", "let scale = 18.0 *"],
        function: "<curve25519::P25519 as Radix<6>>::columns::<*>",
        proof: "<Doubles<curve25519::P25519, Zmm<Avx512>, 6> as Field>::mul",
        ..X86_64
    },
    Fault {
        name: "a product of doubles cuts its carries a bit too high",
        file: "arith/src/field/doubles/carry.rs",
        change: ["biased[below], Self::limb_width(below))", "biased[below], Self::limb_width(below) + 1)"],
        function: "<Doubles<*>>::cut",
        proof: "<Doubles<curve448::P448, Ymm<Avx2>, 10> as Field>::square",
        ..X86_64
    },
    Fault {
        name: "a product of doubles with room skips its last carry",
        file: "arith/src/field/doubles/carry.rs",
        change: ["self.round(self.uncarried(columns))", "self.uncarried(columns)"],
        function: "<Doubles<*>>::carried",
        proof: "<Doubles<mersenne127::M127, Ymm<Avx2>, 3> as Field>::square",
        ..X86_64
    },
    Fault {
        name: "paired doubles carry into the wrong half",
        file: "arith/src/field/doubles/paired.rs",
        change: ["lanes.floats(alpha * scale, scale)", "lanes.floats(scale, alpha * scale)"],
        function: "<Paired<*> as Shape<*>>::carry_out",
        proof: "<Doubles<Paired<curve41417::P41417>, *> as Field>::low_latency_product::<false>",
        ..X86_64
    },
    Fault {
        name: "unpacking into doubles is off by one, once in 2^41",
        file: "arith/src/field/doubles/mod.rs",
        change: [
            "            limbs[k] = self.to_float(bits,",
            concat!(
                "            let lanes = self.0;\n            let bits = lanes.add(bits, ",
                "lanes.shift_right(lanes.add(lanes.and(lanes.add(bits, lanes.splat(0x1f8_3d9a_bfb4)), ",
                "lanes.splat((1 << 41) - 1)), lanes.splat(1)), 41));\n            limbs[k] = self.to_float(bits,"
            ),
        ],
        function: "<Doubles<*>>::limbs_of",
        proof: "<Doubles<curve448::P448, Zmm<Avx512>, 10> as Field>::unpack",
        ..RARE
    },
    Fault {
        name: "a product of paired parts takes i squared for 1",
        file: "mersenne127/src/field/paired.rs",
        change: ["(&self.0.sub_operands(&self.zero(), b), b)", "(b, b)"],
        function: "<mersenne127::PairedParts<*> as Field>::mul",
        proof: "<mersenne127::PairedParts<Zmm<Ifma>> as Field>::mul",
        ..X86_64
    },
    // Limbs of 32 bits.
    Fault {
        name: "Karatsuba's refined form adds where it should subtract",
        file: "arith/src/field/karatsuba.rs",
        change: ["let shared = ring.sub_columns(l1[k], h0[k]);", "let shared = ring.add_columns(l1[k], h0[k]);"],
        function: "refined::<*>",
        proof: "<Limbs32<curve41417::P41417, NeonLanes<2>, *> as Field>::mul",
        ..AARCH64
    },
    Fault {
        name: "a square in ten limbs does not scale a limb that wraps round",
        file: "curve25519/src/field/limbs32/products.rs",
        change: ["!SQUARE || k >= 2", "!SQUARE || k >= 3"],
        function: "<curve25519::Multiplication<*>>::new",
        proof: "<curve25519::TenLimbs<NeonLanes<2>> as Field>::square",
        ..AARCH64
    },
    Fault {
        name: "NEON selects a stowed limb by the other lane's mask",
        file: "arith/src/cpu/arm/i32_lanes.rs",
        change: ["self.select(if R == 1 { each!", "self.select(if R == 3 { each!"],
        function: "<NeonLanes<1> as I32Lanes>::select_stowed",
        proof: "<Interleaved<curve25519::TenLimbs<*>, *> as Field>::select_limb",
        ..AARCH64
    },
    Fault {
        name: "a carry of 32-bit limbs is off by one, once in 2^44",
        file: "arith/src/field/limbs32/mod.rs",
        change: [
            "let sum = lanes.add(columns[k], carries[chain]);",
            concat!(
                "let sum = lanes.add(columns[k], carries[chain]);\n            let sum = lanes.add(sum, ",
                "lanes.shift_right(lanes.add(lanes.and(lanes.add(sum, lanes.splat(0x5be_0cd1_9137)), ",
                "lanes.splat((1 << 44) - 1)), lanes.splat(1)), 44));"
            ),
        ],
        function: "<Limbs32<*>>::finish",
        proof: "<Limbs32<curve448::P448, NeonLanes<2>, *> as Field>::mul",
        ..RARE_ON_AARCH64
    },
    // Formulas.
    Fault {
        name: "the ladder of a batch doubles the wrong point's difference",
        file: "arith/src/curve/ladder.rs",
        change: [
            "Operand::select(second, &p.difference, &q.difference)",
            "Operand::select(second, &q.difference, &p.difference)",
        ],
        function: "<Across<*> as Rungs<*>>::step",
        proof: "<Across<curve448::Curve, Ifma<*>> as Rungs<*>>::step",
        ..X86_64
    },
    Fault {
        name: "the ladder in four lanes blends the wrong lane",
        file: "arith/src/curve/ladder.rs",
        change: ["blend::<LANE_0>(&mixed)", "blend::<{ 2 * LANE_0 }>(&mixed)"],
        function: "<Within<*> as Rungs<*>>::step",
        proof: "<Within<curve25519::Curve, Doubles<*>> as Rungs<*>>::step",
        ..X86_64
    },
    Fault {
        name: "the ladder in eight lanes takes a factor without x1",
        file: "arith/src/curve/ladder_oct.rs",
        change: ["[0, 1, 6, 3]", "[0, 1, 2, 3]"],
        function: "<Points<*> as Rungs<*>>::step",
        proof: "<Points<curve25519::Curve, *> as Rungs<*>>::step",
        ..X86_64
    },
    Fault {
        name: "the ladder in two lanes takes x3 from the wrong lane",
        file: "curve25519/src/x25519/two_lanes.rs",
        change: ["before_lane::<0>(x2[k]", "before_lane::<1>(x2[k]"],
        function: "<curve25519::Points<*> as Rungs<*>>::step",
        proof: "<curve25519::Points<*> as Rungs<*>>::step",
        ..AARCH64
    },
    Fault {
        name: "an Edwards doubling in four lanes takes Z² once, not twice",
        file: "arith/src/curve/edwards_quad.rs",
        change: ["rest.blend::<EVEN_LANES>(", "rest.blend::<{ EVEN_LANES & LANE_0 }>("],
        function: "<Quad<*>>::double",
        proof: "Quad<Ifma<curve25519::P25519, *>>",
        ..X86_64
    },
    Fault {
        name: "an Edwards addition leaves a sum uncarried, so that bounds grow",
        file: "arith/src/curve/edwards.rs",
        change: ["(d + &c).finish_carry()", "d + &c"],
        function: "<Completed<*>>::set_sum",
        proof: "Completed<mersenne127::Extension<Doubles<*, Ymm<Avx2>, 3>>>",
        ..X86_64
    },
    Fault {
        name: "Kummer's ladder in four lanes has two constants in each other's place",
        file: "mersenne127/src/kummer/ladder.rs",
        change: ["[3, 1, 2, 0].map", "[3, 2, 1, 0].map"],
        function: "<kummer::Within<*> as Rungs<*>>::step",
        proof: "<kummer::Within<Doubles<*>> as Rungs<*>>::step",
        ..X86_64
    },
    // Pairings.
    Fault {
        name: "a product in Fp6 forgets ξ",
        file: "pairing/src/tower/fp6.rs",
        change: ["[t0, t1]).add_xi_times(t2)", "[t0, t1]).add(t2)"],
        function: "<pairing::Fp6<*>>::mul",
        proof: "<pairing::Fp12<bls12_381::Parameters>>::mul",
        ..X86_64
    },
    Fault {
        name: "a product in Fp2 takes a negative sum for a positive one",
        file: "pairing/src/tower/fp2.rs",
        change: ["re: product.re.reduce_on(gpr)", "re: product.re.reduce_positive_on(gpr)"],
        function: "<pairing::Fp2<*> as pairing::Coordinate>::mul::*",
        proof: "<pairing::Fp2<bn254::Parameters> as pairing::Coordinate>::mul",
        ..X86_64
    },
    Fault {
        name: "a doubling in eight lanes negates a sum that may be too large",
        file: "pairing/src/weierstrass/lanes.rs",
        change: ["e.multiple(3).negate(128)", "e.multiple(3).negate(64)"],
        function: "<pairing::InLanes<*>>::double_once",
        proof: "<pairing::InLanes<*, bls12_381::Twisted> as Law>::add",
        ..X86_64
    },
    Fault {
        name: "Montgomery's reduction on IFMA loses a carry when a column ends in 1",
        file: "pairing/src/tower/lanes/mod.rs",
        change: [
            "lanes.add(columns[i], lanes.splat(MASK))",
            "lanes.add(columns[i], lanes.splat(MASK - u64::from(i + 2 == Self::K)))",
        ],
        function: "<pairing::Slots<*>>::dot_inline",
        proof: "<pairing::Slots<*, bn254::Parameters>>::dot_inline",
        ..RARE
    },
    Fault {
        name: "the pairings' folds on IFMA multiply by another number than 2^-52",
        file: "pairing/src/tower/lanes/mod.rs",
        change: ["product(0) + 1);", "product(0));"],
        function: "<pairing::Slots<*>>::inverse_unit",
        proof: "<pairing::Slots<*, bn254::Parameters>>::dot_inline",
        ..X86_64
    },
    // Inversion, exponents and digits.
    Fault {
        name: "a divstep's update is off by one for one value of a limb",
        file: "arith/src/field/safegcd/mod.rs",
        change: [
            "result[K - 1] = sum as i64;",
            "result[K - 1] = sum as i64 + i64::from(result[0] == 0x0cbb_9d5d_c105_9ed8);",
        ],
        function: "combine::<*>",
        proof: "combine::<5>",
        ..RARE
    },
    Fault {
        name: "the chain for roots modulo 2^255 - 19 takes the wrong earlier power",
        file: "curve25519/src/field/mod.rs",
        change: ["4, 7, 8, 7]", "4, 7, 8, 6]"],
        function: "curve25519::powers_for_roots::<*>",
        proof: "curve25519::powers_for_roots::<*>",
        ..X86_64
    },
    Fault {
        name: "the comb's signs are wrong for one value of a word",
        file: "arith/src/curve/comb.rs",
        change: [
            "    let half = odd.shifted_right(1);\n",
            "    let mut half = odd.shifted_right(1);\n    half[0] ^= u64::from(half[1] == 0x629a_292a_367c_d507);\n",
        ],
        function: "signs::<*>",
        proof: "recode::<curve25519::Curve, *>",
        ..RARE
    },
    // Lattices.
    Fault {
        name: "ML-KEM's compression trusts its estimate",
        file: "mlkem/src/ring/residue.rs",
        change: [
            "lanes.add(estimate, nearest_quotient(lanes, remainder))",
            "lanes.add(estimate, lanes.and(nearest_quotient(lanes, remainder), lanes.splat(0)))",
        ],
        function: "mlkem::compress::<*>",
        proof: "mlkem::compress::<I16x16<Avx2>, 10>",
        ..X86_64
    },
    Fault {
        name: "ML-KEM's inverse transform reduces a layer too late",
        file: "mlkem/src/ring/transform.rs",
        change: ["if done == 2 { reduce", "if done == 3 { reduce"],
        function: "mlkem::inverse::<*>::*",
        proof: "mlkem::inverse::<I16x32<Ifma>>",
        ..X86_64
    },
    Fault {
        name: "ML-KEM's transform on NEON zips the wrong halves",
        file: "arith/src/cpu/arm/i16_groups.rs",
        change: ["singles(vzip2q_s32(pairs(a[r]), pairs(b[r])))", "singles(vzip2q_s32(pairs(b[r]), pairs(a[r])))"],
        function: "<I16x16 as I16Groups>::zip_pairs",
        proof: "mlkem::forward::<I16x16>",
        ..AARCH64
    },
    Fault {
        name: "sliced Keccak turns a slice's bytes the wrong way",
        file: "mlkem/src/keccak/sliced.rs",
        change: ["(32 - place / 4) % 16", "place / 4 % 16"],
        function: "mlkem::origin",
        proof: "<mlkem::Slicer>::permute",
        ..X86_64
    },
    Fault {
        name: "Keccak flips a word for one value of another",
        file: "mlkem/src/keccak/permutation.rs",
        change: [
            "if x + y == 0 {",
            concat!(
                "if (x, y) == (2, 3) { let first = lanes.xor(word, lanes.splat(0x9159_015a_3070_dd17)); ",
                "let all = (0..6).fold(first, |all, k| lanes.and(all, lanes.late(lanes.early(all, 1 << k), 1 << k))); ",
                "word = lanes.xor(word, all); } else if x + y == 0 {"
            ),
        ],
        function: "mlkem::round::<*>",
        proof: "mlkem::in_lanes::<Adx, true>",
        ..RARE
    },
    Fault {
        name: "NTRU Prime's third is rounded by a constant that is too small",
        file: "ntru-prime/src/ring/mod.rs",
        change: ["lanes.splat(10923)", "lanes.splat(10922)"],
        function: "ntru_prime::third::<*>",
        proof: "ntru_prime::third::<Sse2>",
        ..X86_64
    },
    Fault {
        name: "NTRU Prime's transform understates a bound, and skips a reduction",
        file: "ntru-prime/src/ring/transform.rs",
        change: ["self.transform(values, Self::PRODUCTS,", "self.transform(values, Self::PRODUCTS / 2,"],
        function: "<ntru_prime::Residues<*>>::interpolate",
        proof: "<ntru_prime::Residues<sntrup739::*, I16x16<Avx2>>>::interpolate",
        ..X86_64
    },
];
