use std::vec::Vec;

use super::chains::COUNTS;
use super::curve::{BASE, COMB, Isogenous, decode_vartime};
use super::djb::{Djb, choices};
use super::endomorphism::{Images, differences};
use super::hazmat::{self, Multiscalar, djb_on, euclidean_vartime, ladder_on};
use super::multiscalar::CURVE;
use super::{PublicKey, SecretKey, XLine, elligator};
use crate::agreement::tests::{
    agreement_tests, bytes, check_comb, known_cases, number, on_twins, quotients, random_cases, vectors, written,
};
use crate::cpu::{Cpu, Portable};
use crate::curve::comb::{Comb, recode};
use crate::curve::{comb_table::comb_table, edwards::Completed};
use crate::field::dispatch::{Kernel, QuadKernel, Representations, Spread};
use crate::field::m127::{Fp2, M127Squared};
use crate::field::{Field, Operand, Words};
use crate::testing::Seeded;
use crate::{Error, Random, RandomError};

agreement_tests!(XLine);

type Chain = fn(&Multiscalar, &[u8; 32]) -> Result<[u8; 32], Error>;

fn portable() -> Cpu {
    Cpu::each().next().unwrap()
}

/// With DJB on a scalar field, where its operations are counted.
const COUNTED: [(&str, Chain); 4] = [
    ("LADDER", hazmat::ladder),
    ("DJB", |pair, x| djb_on(portable(), pair, x)),
    ("AK", |pair, x| euclidean_vartime(portable(), pair, x, false)),
    ("PRAC", |pair, x| euclidean_vartime(portable(), pair, x, true)),
];

fn array(words: [u64; 4]) -> [u8; 32] {
    written(32, |out| words.write(out)).try_into().unwrap()
}

/// The multiple of the base point, and the counts of DBL, ADD and DBLADD.
fn count(chain: Chain, multiscalar: &Multiscalar) -> ([u8; 32], [u32; 3]) {
    COUNTS.take();
    (chain(multiscalar, &array(BASE.words())).unwrap(), COUNTS.take())
}

#[test]
fn each_refusal_names_its_cause() {
    let causes = [("small order", Error::SmallOrder), ("secret", Error::WeakSecret), ("", Error::NonCanonical)];
    any_system::refusals_name_their_causes::<XLine>(&causes);
}

#[test]
fn all_four_chains_give_the_same() {
    for case in known_cases::<XLine>().into_iter().chain(random_cases::<XLine>(30)) {
        let (multiscalar, peer) = (Multiscalar::clamp(&case.secret), case.peer[..].try_into().unwrap());
        for chain in [hazmat::ladder, hazmat::djb, hazmat::ak_vartime, hazmat::prac_vartime] {
            assert_eq!(chain(&multiscalar, peer).unwrap_or([0; 32])[..], case.shared, "{}", case.name);
        }
    }
}

#[test]
fn the_other_chains_are_within_bounds_on_32_bits() {
    let (cpu, pair, x) = (Cpu::TWIN_OF_32_BITS, &Multiscalar::clamp(&[0x6d; 32]), &array(BASE.words()));
    let found =
        [ladder_on(cpu, pair, x), euclidean_vartime(cpu, pair, x, false), euclidean_vartime(cpu, pair, x, true)];
    assert_eq!(found, [hazmat::djb(pair, x); 3]);
}

#[test]
fn decompositions_and_their_counts_are_the_known_ones() {
    for row in vectors("xline")["decompositions"].as_array().unwrap() {
        let multiscalar = Multiscalar::decompose(&array(number(&row["m"])));
        let part = |name| u128::from_str_radix(row[name].as_str().unwrap(), 16).unwrap();
        assert_eq!(multiscalar.parts(), (part("a"), part("b")));
        assert_eq!(hazmat::djb(&multiscalar, &array(BASE.words())).unwrap()[..], bytes(&row["x"]));
        for (name, chain) in COUNTED {
            let (x, counts) = count(chain, &multiscalar);
            assert_eq!((&x[..], &serde_json::json!(counts)), (&bytes(&row["x"])[..], &row["counts"][name]), "{name}");
        }
    }
}

#[test]
fn any_scalar_decomposes_into_two_of_128_bits() {
    let mut rng = Seeded::new(1);
    for _ in 0..2000 {
        let scalar = rng.edge_words();
        let multiscalar = Multiscalar::decompose(&array(scalar));
        assert!(multiscalar.parts().0 >> 127 == 1 && multiscalar.parts().1 >> 127 == 1);
        assert_eq!(multiscalar.residue(&CURVE), CURVE.order.reduce(&scalar));
    }
}

#[test]
fn the_mean_counts_are_within_two_percent_of_table_1() {
    const SCALARS: u32 = 1000;
    let table = [[0.0, 253.0], [128.0, 127.0], [1.0, 179.6], [113.8, 73.4]];
    for ((name, chain), published) in COUNTED.into_iter().zip(table) {
        let (mut rng, mut totals) = (Seeded::new(2014), [0; 2]);
        for _ in 0..SCALARS {
            let (_, [_, adds, both]) = count(chain, &Multiscalar::decompose(&array(rng.words())));
            totals = [totals[0] + adds, totals[1] + both];
        }
        for (total, published) in totals.into_iter().zip(published) {
            let mean = f64::from(total) / f64::from(SCALARS);
            assert!((mean - published).abs() <= 0.02 * published, "{name}: {mean} against {published}");
        }
    }
}

#[test]
fn keys_hide_and_reveal_as_known() {
    for row in vectors("xline")["elligator"].as_array().unwrap() {
        let key = PublicKey::try_from(&bytes(&row["public"])[..]).unwrap();
        let hidden = elligator::hide(&key, row["tweak"].as_u64().unwrap() as u8);
        assert_eq!(hidden.map(hex::encode).as_deref(), row["hidden"].as_str());
        assert_eq!(hidden.map(|hidden| hex::encode(elligator::reveal(&hidden))).as_deref(), row["revealed"].as_str());
    }
    assert_eq!(elligator::reveal(&[0; 32]).as_bytes(), &[0; 32]);
    assert!(known_cases::<XLine>().iter().filter(|case| decode_vartime(&case.peer).is_err()).all(|case| {
        (0..8).all(|tweak| elligator::hide(&PublicKey::try_from(&case.peer[..]).unwrap(), tweak).is_none())
    }));
}

#[test]
fn a_hidden_key_gives_the_same_secret_and_a_stuck_source_gives_none() {
    struct Source(Option<Seeded>, u8);

    impl Random for Source {
        fn fill(&mut self, out: &mut [u8]) -> Result<(), RandomError> {
            out.fill_with(|| self.0.as_mut().map_or(self.1, |rng| rng.word() as u8));
            Ok(())
        }
    }

    let (mut rng, bob) = (Source(Some(Seeded::new(2)), 0), SecretKey::from_bytes(&[9; 32]));
    for _ in 0..30 {
        let (alice, hidden) = elligator::generate_with(&mut rng).unwrap();
        assert_eq!(bob.agree(&elligator::reveal(&hidden)).unwrap(), alice.agree(&bob.public_key()).unwrap());
    }
    let unhideable =
        (0..).find(|&byte| elligator::hide(&SecretKey::from_bytes(&[byte; 32]).public_key(), byte).is_none());
    assert_eq!(elligator::generate_with(&mut Source(None, unhideable.unwrap())).err(), Some(RandomError::new().into()));
}

#[test]
fn vector_kernels_are_right_and_within_bounds() {
    let mut cases = known_cases::<XLine>();
    cases.retain(|case| case.is_accepted());
    for cases in cases.chunks(8) {
        let multiscalars = Vec::from_iter(cases.iter().map(|case| Multiscalar::clamp(&case.secret)));
        let choices = &Vec::from_iter(multiscalars.iter().map(choices));
        let signs = &Vec::from_iter(
            multiscalars.iter().map(|pair| recode::<Isogenous, _>(pair.residue(&CURVE), &CURVE.order.value)),
        );
        let points = &Vec::from_iter(cases.iter().map(|case| Words::read(&case.peer)));
        let shared = Vec::from_iter(cases.iter().map(|case| [<[u64; 4]>::read(&case.shared)]));
        let publics = Vec::from_iter(cases.iter().map(|case| [<[u64; 4]>::read(&case.public)]));
        let (table, count) = (&COMB, cases.len());

        let (mut differences_in_lanes, mut images) = ([[[0; 4]; 8]; 4], Vec::new());
        for (lane, point) in points.iter().enumerate() {
            let [p, q, plus, minus] = differences(portable(), Spread::Within, &[*point]).map(|numbers| numbers[0]);
            differences_in_lanes
                .iter_mut()
                .zip([p, q, plus, minus])
                .for_each(|(numbers, number)| numbers[lane] = number);
            images.push([q, plus, minus]);
        }
        let differences = &differences_in_lanes;
        on_twins!(M127Squared, |across, within| {
            assert_eq!(quotients::<M127Squared, 3>(count, |out| Images { points, out }.enter(across)), images);
            assert_eq!(
                quotients::<M127Squared, 1>(count, |out| Djb { choices, differences, out }.enter(across)),
                shared
            );
            assert_eq!(
                quotients::<M127Squared, 1>(1, |out| Djb { choices, differences, out }.enter_quad(within)),
                shared[..1]
            );
            assert_eq!(
                quotients::<M127Squared, 1>(count, |out| Comb::<Isogenous> { table, signs, out }.enter(across)),
                publics
            );
            assert_eq!(
                quotients::<M127Squared, 1>(1, |out| Comb::<Isogenous> { table, signs, out }.enter_quad(within)),
                publics[..1]
            );
        });
    }
}

#[test]
fn tables_are_what_the_code_generates() {
    let load = |part: Fp2| Operand::load(<M127Squared as Representations>::Saturated::new(Portable), &[part.words()]);
    let x = Fp2::new(0x47633ef131f5b15d_f297aa31d23c3fb1, 0x02e0940deb7374bf_5d783cee874d8f4a);
    let y = Fp2::new(0x4f735597856d7534_86a0c09c1cc83b3b, 0x0a3182b20f7e15e4_f06d90200dc4c216);
    check_comb("xline", &comb_table::<Isogenous, _>(Completed::affine(load(x), load(y))));
}
