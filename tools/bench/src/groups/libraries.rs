//! Each library's calls on BLS12-381, whose inputs are already decoded.

use std::rc::Rc;

use curvet_rust::bls12_381::{Bls12_381, G1};
use curvet_rust::group::{Group, Pairing, Scalar};

use super::{Inputs, Library};
use crate::contestant::{Call, Row, put};
use crate::rivals::linked::locked_version;

pub const ALL: &[Library<Inputs>] = &[
    ("curvet", String::new, curvet),
    ("blst", || format!("blst {}", locked_version("blst")), blst),
    ("arkworks", || format!("arkworks (ark-ec {})", locked_version("ark-ec")), arkworks),
    // Elsewhere it needs clang.
    #[cfg(target_arch = "x86_64")]
    ("mcl", || format!("mcl (mcl_rust {})", locked_version("mcl_rust")), mcl),
];

fn curvet(inputs: &Inputs, row: Row) -> Call {
    let (points, scalars, q) =
        (inputs.points[..row.items()].to_vec(), inputs.scalars[..row.items()].to_vec(), inputs.other);
    if row == Row::Pairing {
        return Rc::new(move |out, _, _| put(out, &Bls12_381::pair(&points[0], &q).to_bytes()));
    }
    Rc::new(move |out, _, _| G1::multi_mul_vartime(&points, &scalars).is_ok_and(|sum| put(out, &sum.to_bytes())))
}

fn little_endian(scalar: &impl Scalar) -> Vec<u8> {
    scalar.to_bytes().as_ref().iter().rev().copied().collect()
}

fn blst(inputs: &Inputs, row: Row) -> Call {
    use blst::min_pk::{AggregatePublicKey, PublicKey, Signature};
    use blst::{MultiPoint, blst_fp12, blst_p1_affine, blst_p2_affine};

    let decode = |point: &G1| blst_p1_affine::from(PublicKey::uncompress(&point.to_bytes()).expect("it is a point"));
    let points = Vec::from_iter(inputs.points[..row.items()].iter().map(decode));
    if row == Row::Pairing {
        let q = blst_p2_affine::from(Signature::uncompress(&inputs.other.to_bytes()).expect("it is a point"));
        return Rc::new(move |out, _, _| {
            let value = blst_fp12::miller_loop(&q, &points[0]).final_exp();
            for (out, part) in out.chunks_exact_mut(48).zip(value.fp6.iter().flat_map(|c| &c.fp2).flat_map(|c| &c.fp)) {
                // SAFETY: it writes 48 bytes.
                unsafe { blst::blst_bendian_from_fp(out.as_mut_ptr(), part) };
            }
            true
        });
    }
    let scalars = Vec::from_iter(inputs.scalars[..row.items()].iter().flat_map(little_endian));
    Rc::new(move |out, _, _| put(out, &AggregatePublicKey::from(points.mult(&scalars, 255)).to_public_key().compress()))
}

fn arkworks(inputs: &Inputs, row: Row) -> Call {
    use ark_bls12_381::{Bls12_381, Fr, G1Affine, G1Projective, G2Affine};
    use ark_ec::{VariableBaseMSM, pairing::Pairing};
    use ark_serialize::{CanonicalDeserialize, CanonicalSerialize};

    fn decode<T: CanonicalDeserialize>(bytes: &[u8]) -> T {
        T::deserialize_compressed_unchecked(bytes).expect("it is well formed")
    }
    let points: Vec<G1Affine> = inputs.points[..row.items()].iter().map(|point| decode(&point.to_bytes())).collect();
    if row == Row::Pairing {
        let q: G2Affine = decode(&inputs.other.to_bytes());
        return Rc::new(move |out, _, _| {
            let is_written = Bls12_381::pairing(points[0], q).serialize_compressed(&mut *out).is_ok();
            out.chunks_mut(48).for_each(<[u8]>::reverse);
            is_written
        });
    }
    let scalars: Vec<Fr> = inputs.scalars[..row.items()].iter().map(|scalar| decode(&little_endian(scalar))).collect();
    Rc::new(move |out, _, _| {
        G1Projective::msm(&points, &scalars).is_ok_and(|sum| sum.serialize_compressed(out).is_ok())
    })
}

#[cfg(target_arch = "x86_64")]
fn mcl(inputs: &Inputs, row: Row) -> Call {
    use mcl_rust::{CurveType, Fr, G1, G2, GT};

    unsafe extern "C" {
        safe fn mclBn_setETHserialization(is_on: i32);
        safe fn mclBn_verifyOrderG1(is_on: i32);
    }
    assert!(mcl_rust::init(CurveType::BLS12_381));
    mclBn_setETHserialization(1);
    mclBn_verifyOrderG1(0);
    macro_rules! decode {
        ($type:ident, $value:expr) => {{
            let mut decoded = $type::zero();
            assert!(decoded.deserialize(&$value.to_bytes()), "it is well formed");
            decoded
        }};
    }
    let points = Vec::from_iter(inputs.points[..row.items()].iter().map(|point| decode!(G1, point)));
    if row == Row::Pairing {
        let q = decode!(G2, inputs.other);
        return Rc::new(move |out, _, _| {
            let mut value = GT::zero();
            mcl_rust::pairing(&mut value, &points[0], &q);
            put(out, &value.serialize());
            // It writes each imaginary part first.
            out.chunks_mut(96).for_each(|pair| pair.rotate_left(48));
            true
        });
    }
    let scalars = Vec::from_iter(inputs.scalars[..row.items()].iter().map(|scalar| decode!(Fr, scalar)));
    Rc::new(move |out, _, _| {
        let mut sum = G1::zero();
        G1::mul_vec(&mut sum, &points, &scalars);
        put(out, &sum.serialize())
    })
}
