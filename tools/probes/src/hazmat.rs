//! The calls that only one system has, which no list of systems reaches.

use arith::Coins;
use curvet::xline::{elligator, hazmat::Multiscalar};
use curvet::{fourq, kummer, xline};

use crate::operations::{Operation, on_arrays};

pub fn operations() -> Vec<Operation> {
    let mut all = Vec::new();
    all.extend([fourq(), kummer()]);
    all.extend(xline());
    all.extend(elligator());
    all.extend(given_coins());
    all
}

fn given_coins() -> [Operation; 3] {
    macro_rules! of_each {
        ($($kem:ident)*) => {[$({
            // Unoptimised, one frame would hold the copies of all three secret keys, in a quarter of the stack that `exercise` has.
            fn public_key() -> curvet::$kem::PublicKey {
                curvet::$kem::SecretKey::from_bytes(&[7; _]).expect("any seed is good").public_key()
            }
            let public = public_key();
            on_arrays(concat!(stringify!($kem), ".hazmat.encapsulate_deterministic"), move |coins| {
                curvet::$kem::hazmat::encapsulate_deterministic(&public, coins).map(|(_, key)| *key.as_bytes())
            })
        }),*]};
    }
    of_each!(mlkem768 mlkem1024 xwing)
}

/// Those whose path depends on their input.
pub fn vartime_operations() -> [Operation; 4] {
    let point = *fourq::SecretKey::from_bytes(&[7; 32]).public_key().as_bytes();
    [
        on_arrays("fourq.hazmat.double_scalar_mul_vartime", move |scalar| {
            fourq::hazmat::double_scalar_mul_vartime(scalar, &[9; 32], &point)
        }),
        chain("ak_vartime", xline::hazmat::ak_vartime),
        chain("prac_vartime", xline::hazmat::prac_vartime),
        // It repeats `public` and `hide`, which are examined, until the public verdict of `hide` is good.
        on_arrays(
            "xline.elligator.generate",
            |random: &[u8; 1024]| Ok(elligator::generate_with(&mut Coins(random))?.1),
        ),
    ]
}

fn fourq() -> Operation {
    let peer = *fourq::SecretKey::from_bytes(&[7; 32]).public_key().as_bytes();
    on_arrays("fourq.hazmat.agree_without_endomorphisms", move |secret| {
        fourq::hazmat::agree_without_endomorphisms(secret, &peer)
    })
}

fn kummer() -> Operation {
    let point = *kummer::SecretKey::from_bytes(&[7; 32]).public_key().as_bytes();
    on_arrays("kummer.hazmat.scalarmult", move |secret| Ok(kummer::hazmat::scalarmult(secret, &point)))
}

type Chain = fn(&Multiscalar, &[u8; 32]) -> Result<[u8; 32], curvet::Error>;

fn chain(name: &str, chain: Chain) -> Operation {
    let point = *xline::SecretKey::from_bytes(&[7; 32]).public_key().as_bytes();
    on_arrays(format!("xline.hazmat.{name}"), move |secret| chain(&Multiscalar::from_secret(secret), &point))
}

fn xline() -> [Operation; 4] {
    let parts = |name: &str, make: fn(&[u8; 32]) -> Multiscalar| {
        on_arrays(format!("xline.hazmat.Multiscalar.{name}"), move |secret| {
            let (a, b) = make(secret).parts();
            Ok((a ^ b).to_le_bytes())
        })
    };
    [
        chain("ladder", xline::hazmat::ladder),
        chain("djb", xline::hazmat::djb),
        parts("from_secret", Multiscalar::from_secret),
        parts("decompose", Multiscalar::decompose),
    ]
}

/// Whether `hide` succeeds is public, and changes a trace. So the key and the tweak vary in turn, where it must succeed.
fn elligator() -> [Operation; 3] {
    // The two low bits of a tweak add a point of small order, and only they affect the verdict.
    let mut keys = (1..=u8::MAX).map(|byte| xline::SecretKey::from_bytes(&[byte; 32]).public_key());
    let key = keys.find(|key| (0..4).all(|tweak| elligator::hide(key, tweak).is_some())).expect("one in 16 will do");
    [
        on_arrays("xline.elligator.reveal", |hidden| Ok(*elligator::reveal(hidden).as_bytes())),
        on_arrays("xline.elligator.hide", |hidden| {
            Ok(elligator::hide(&elligator::reveal(hidden), hidden[0] & !3).expect("a revealed key can be hidden"))
        }),
        on_arrays("xline.elligator.hide/tweak", move |&[tweak]| {
            Ok(elligator::hide(&key, tweak).expect("the key suits every tweak"))
        }),
    ]
}

#[test]
fn every_hazmat_function_is_an_operation_and_is_examined_unless_it_says_vartime() {
    let api = include_str!("../../../snapshots/api.txt");
    let functions = api.lines().filter_map(|line| line.strip_prefix("pub fn curvet::")?.split(['(', '<']).next());
    let paths: Vec<_> =
        functions.filter(|path| path.contains("::hazmat::") || path.contains("::elligator::")).collect();
    assert!(!paths.is_empty());

    // These compute nothing, or only call functions that are examined.
    let excused = ["::clone", "::drop", "::fmt", "::parts", "elligator::generate", "elligator::generate_with"];
    let (constant_time, vartime) = (crate::operations(1), vartime_operations());
    for path in paths.iter().filter(|path| !excused.iter().any(|ending| path.ends_with(ending))) {
        let list = if path.contains("vartime") { &vartime[..] } else { &constant_time };
        assert!(list.iter().any(|operation| operation.name == path.replace("::", ".")), "{path} is not an operation");
    }
}
