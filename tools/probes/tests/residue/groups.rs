//! The calls of the groups, whose scalars and elements may both be secret.

use curvet::group::{Group, HashToGroup, Pairing, Scalar, ed25519, fourq};
use curvet::{bls12_381::Bls12_381, bn254::Bn254, ristretto255};
use residue::Inspector;

use crate::{Source, secret_array};

pub fn examine(inspector: &mut Inspector, items: usize) {
    scalars::<ed25519::Scalar>(inspector, "ed25519.scalar");
    scalars::<fourq::Scalar>(inspector, "fourq.scalar");
    group::<ed25519::Point>(inspector, "ed25519.group", items);
    group::<fourq::Point>(inspector, "fourq.group", items);
    group::<ristretto255::Point>(inspector, "ristretto255", items);
    hash::<ristretto255::Point>(inspector, "ristretto255");
    packed(inspector, items.max(5));
    pairing::<Bls12_381>(inspector, "bls12_381");
    pairing::<Bn254>(inspector, "bn254");
}

fn scalar<S: Scalar>(turn: u8) -> S {
    S::from_wide_bytes(&secret_array(turn))
}

fn scalars<S: Scalar>(inspector: &mut Inspector, group: &str) {
    let name = |call| format!("{group}.{call}");
    let pair = |turn| [scalar::<S>(turn), scalar::<S>(turn + 2)];
    inspector.check(&name("random"), Source::new, |source| S::random_with(source));
    inspector.check(&name("from_wide_bytes"), secret_array, |bytes| S::from_wide_bytes(bytes));
    inspector.check(&name("to_bytes"), scalar::<S>, |a| a.to_bytes());
    inspector.check(&name("try_from"), |turn| scalar::<S>(turn).to_bytes(), |bytes| S::try_from(bytes.as_ref()));
    inspector.check(&name("square"), scalar::<S>, |a| a.square());
    inspector.check(&name("invert"), scalar::<S>, |a| a.invert());
    inspector.check(&name("ct_eq"), pair, |[a, b]| a.ct_eq(b));
    inspector.check(&name("select"), pair, |[a, b]| S::select(true.into(), a, b));
    inspector.check(&name("sum"), pair, |both| both.iter().copied().sum::<S>());
    inspector.check(&name("product"), pair, |both| both.iter().copied().product::<S>());
    inspector.check_consuming(&name("neg"), scalar, S::neg);
    inspector.check_by_value(&name("add"), |turn| pair(turn).into(), S::add);
    inspector.check_by_value(&name("sub"), |turn| pair(turn).into(), S::sub);
    inspector.check_by_value(&name("mul"), |turn| pair(turn).into(), <S as std::ops::Mul>::mul);
}

fn group<G: Group>(inspector: &mut Inspector, group: &str, items: usize) {
    let name = |call| format!("{group}.{call}");
    let scalar = scalar::<G::Scalar>;
    let elements = [0, 1, 2].map(|turn| G::mul_base(&scalar(turn)));
    let element = |turn| elements[usize::from(turn)];
    let pair = |turn| [element(turn), element(2)];
    inspector.check(&name("random"), Source::new, |source| G::random_with(source));
    inspector.check(&name("mul_base"), scalar, |a| G::mul_base(a));
    inspector.check(&name("to_bytes"), element, |p| p.to_bytes());
    inspector.check(&name("try_from"), |turn| element(turn).to_bytes(), |bytes| G::try_from(bytes.as_ref()));
    inspector.check(&name("double"), element, |p| p.double());
    inspector.check(&name("ct_eq"), pair, |[p, q]| p.ct_eq(q));
    inspector.check(&name("select"), pair, |[p, q]| G::select(false.into(), p, q));
    inspector.check(&name("sum"), pair, |both| both.iter().copied().sum::<G>());
    inspector.check_consuming(&name("neg"), element, G::neg);
    inspector.check_by_value(&name("add"), |turn| pair(turn).into(), G::add);
    inspector.check_by_value(&name("sub"), |turn| pair(turn).into(), G::sub);
    inspector.check_by_value(&name("mul"), |turn| (element(turn), scalar(turn)), G::mul);
    let terms = |turn| (vec![element(turn); items], vec![scalar(turn); items]);
    inspector.check(&name("mul_many"), terms, |(elements, scalars)| G::mul_many(elements, &scalars[0]));
    inspector.check(&name("multi_mul"), terms, |(elements, scalars)| G::multi_mul(elements, scalars));
}

fn hash<G: HashToGroup>(inspector: &mut Inspector, group: &str) {
    inspector.check(&format!("{group}.hash"), secret_array::<32>, |message| G::hash(message, b"probe"));
}

fn packed(inspector: &mut Inspector, items: usize) {
    inspector.check("ristretto255.from_uniform_bytes", secret_array, |it| ristretto255::Point::from_uniform_bytes(it));
    let messages = |turn| (vec![secret_array::<32>(turn); items], vec![0; 32 * items]);
    inspector
        .check("ristretto255.hash_into", messages, |(all, out)| ristretto255::hash_into(out, all, b"probe").unwrap());
    let points = ristretto255::Point::GENERATOR.to_bytes().repeat(items);
    let blinding = |turn| (vec![0; 32 * items], vec![Ok(()); items], scalar(turn), &points);
    inspector.check("ristretto255.mul_many_into", blinding, |(out, status, scalar, points)| {
        ristretto255::mul_many_into(out, status, scalar, points).unwrap()
    });
}

fn pairing<E: Pairing>(inspector: &mut Inspector, curve: &str) {
    let name = |part| format!("{curve}.{part}");
    scalars::<E::Scalar>(inspector, &name("scalar"));
    group::<E::G1>(inspector, &name("g1"), 2);
    group::<E::G2>(inspector, &name("g2"), 2);
    group::<E::Gt>(inspector, &name("gt"), 2);
    hash::<E::G1>(inspector, &name("g1"));
    hash::<E::G2>(inspector, &name("g2"));
    let pair = |turn| (E::G1::mul_base(&scalar(turn)), E::G2::mul_base(&scalar(turn)));
    inspector.check(&name("pair"), pair, |(p, q)| E::pair(p, q));
    inspector.check_consuming(&name("prepare"), |turn| pair(turn).1, E::PreparedG2::from);
    let prepared = [0, 1].map(|turn| E::PreparedG2::from(pair(turn).1));
    inspector.check(
        &name("product_prepared"),
        |turn| [(pair(turn).0, &prepared[usize::from(turn)])],
        |pairs| E::product_prepared(pairs),
    );
}
