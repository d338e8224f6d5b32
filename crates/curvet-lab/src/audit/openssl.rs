//! The explicit parameters of SEC 1, section C.2, as `openssl ecparam -param_enc explicit` writes them.

use base64ct::{Base64, Encoding};
use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, UintRef};
use der::{Decode, Reader, Tag, Tagged};
use num_bigint::BigUint;

use super::validation::modulus;
use super::weierstrass::Weierstrass;
use super::{Description, Number, Procedure, Seed};
use crate::integer::MAX_BITS;
use crate::{Error, Result};

const BEGIN: &str = "-----BEGIN EC PARAMETERS-----";
const END: &str = "-----END EC PARAMETERS-----";
const PRIME_FIELD: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.1.1");

impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        refusal!("the EC PARAMETERS are malformed: {error}")
    }
}

pub fn read(file: &[u8]) -> Result<Description> {
    let text = String::from_utf8_lossy(file);
    let Some((_, rest)) = text.split_once(BEGIN) else {
        require!(AnyRef::from_der(file).is_ok(), "it holds neither JSON nor OpenSSL's EC PARAMETERS");
        return parameters(file);
    };
    let (body, rest) = rest.split_once(END).ok_or_else(|| refusal!("the EC PARAMETERS have no END line"))?;
    require!(!rest.contains(BEGIN), "it holds several EC PARAMETERS; give each a file of its own");
    let der = Base64::decode_vec(&String::from_iter(body.split_whitespace()));
    parameters(&der.map_err(|_| refusal!("the EC PARAMETERS are not in base64"))?)
}

fn number(bytes: &[u8]) -> Result<BigUint> {
    Some(BigUint::from_bytes_be(bytes))
        .filter(|value| value.bits() <= MAX_BITS)
        .ok_or_else(|| refusal!("a number has more than {MAX_BITS} bits"))
}

fn octets(value: AnyRef<'_>) -> Result<&[u8]> {
    value.tag().assert_eq(Tag::OctetString)?;
    Ok(value.value())
}

fn parameters(der: &[u8]) -> Result<Description> {
    let outer = AnyRef::from_der(der)?;
    require!(outer.tag() != Tag::ObjectIdentifier, "the parameters only name a curve; use -param_enc explicit");
    outer.sequence(|fields| {
        let _version: u8 = fields.decode()?;
        let p = fields.sequence(|field| {
            require!(field.decode::<ObjectIdentifier>()? == PRIME_FIELD, "only curves over prime fields are audited");
            number(field.decode::<UintRef<'_>>()?.as_bytes())
        })?;
        let (a, b, seed) = fields.sequence(|curve| {
            let (a, b) = (number(octets(curve.decode()?)?)?, number(octets(curve.decode()?)?)?);
            let seed = curve.decode::<Option<BitStringRef<'_>>>()?;
            Ok::<_, Error>((a, b, seed.map(|seed| Seed { procedure: Procedure::Nist, value: seed.raw_bytes().into() })))
        })?;
        let curve = Weierstrass::new(modulus(&p.into())?, a, b);
        let [x, y] = base_point(&curve, octets(fields.decode()?)?)?.map(|coordinate| Some(coordinate.into()));
        let order = number(fields.decode::<UintRef<'_>>()?.as_bytes())?;
        let cofactor = match fields.decode::<Option<UintRef<'_>>>()? {
            Some(cofactor) => number(cofactor.as_bytes())?,
            // The multiple that is nearest to p + 1, as the audit will verify.
            None => (&curve.p + 1u8 + &order / 2u8) / order.clone().max(1u8.into()),
        };
        let [b, order, cofactor] = [curve.b, order, cofactor].map(|value| Some(Number::from(value)));
        Ok(Description { p: curve.p.into(), a: curve.a.into(), b, x, y, order, cofactor, seed, ..Default::default() })
    })
}

/// SEC 1, section 2.3.4, and the hybrid form of X9.62.
fn base_point(curve: &Weierstrass, encoded: &[u8]) -> Result<[BigUint; 2]> {
    let width = curve.p.bits().div_ceil(8) as usize;
    match encoded {
        [4 | 6 | 7, both @ ..] if both.len() == 2 * width => Ok([number(&both[..width])?, number(&both[width..])?]),
        [form @ (2 | 3), x @ ..] if x.len() == width => {
            let x = number(x)?;
            let y = curve.lift(&x).ok_or_else(|| refusal!("the base point is not on the curve"))?;
            Ok([x, if y.bit(0) == (*form == 3) { y } else { &curve.p - y }])
        }
        _ => Err(refusal!("the base point's encoding is malformed")),
    }
}
