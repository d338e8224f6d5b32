use std::vec::Vec;

use serde_json::Value;

use super::pop::{self, ProvenKey};
use super::{Bls12381, Signature, SigningKey, VerifyingKey, aggregate, verify_aggregate};
use crate::Error;
use arith::testing::files::{bytes, vectors};

use crate::sign::tests as any_scheme;
arith::testing::instantiate!(any_scheme, Bls12381: secrets_out_of_range_are_refused());

fn read<T: for<'a> TryFrom<&'a [u8], Error = Error>>(digits: &Value) -> T {
    T::try_from(&bytes(digits)).unwrap()
}

#[test]
fn aggregates_are_those_of_the_vectors() {
    for case in vectors("bls12381")["aggregates"].as_array().unwrap() {
        let list = |field: &str| case[field].as_array().unwrap().iter();
        let (keys, messages): (Vec<VerifyingKey>, Vec<_>) =
            (list("publics").map(read).collect(), list("messages").map(bytes).collect());
        let (signatures, sum): (Vec<Signature>, Signature) =
            (list("signatures").map(read).collect(), read(&case["aggregate"]));
        assert_eq!(aggregate(&signatures), if signatures.is_empty() { Err(Error::EmptyAggregate) } else { Ok(sum) });

        let verdict = if case["suite"] == "NUL" {
            verify_aggregate(&Vec::from_iter(keys.iter().zip(messages.iter().map(Vec::as_slice))), &sum)
        } else {
            let keys = Vec::from_iter(keys.into_iter().map(ProvenKey::assume_proven));
            let verdict = pop::verify_same_message(&keys, &messages[0], &sum);
            assert_eq!(
                pop::verify_aggregate(&Vec::from_iter(keys.iter().map(|key| (key, &messages[0][..]))), &sum),
                verdict
            );
            verdict
        };
        let expected = match case["name"].as_str().unwrap() {
            _ if case["valid"] == true => Ok(()),
            "repeated message" => Err(Error::RepeatedMessage),
            "empty" => Err(Error::EmptyAggregate),
            "one message, keys that cancel" => Err(Error::IdentityKey),
            _ => Err(Error::WrongSignature),
        };
        assert_eq!(verdict, expected, "{}", case["name"]);
    }
    let malformed = Signature::from_bytes(&[0; 96]).unwrap();
    assert_eq!(aggregate(&[malformed]), Err(Error::MalformedSignature));
    assert_eq!(
        [pop::verify_aggregate(&[], &malformed), pop::verify_same_message([], b"", &malformed)],
        [Err(Error::EmptyAggregate); 2]
    );
}

#[test]
fn keys_that_cancel_on_one_message_are_refused_among_others() {
    use crate::bls12_381::Scalar;
    use crate::group::Scalar as _;

    let scalars = [Scalar::from(5), Scalar::from(9), -Scalar::from(5)];
    let signers = scalars.map(|scalar| SigningKey::from_bytes(&scalar.to_bytes()).unwrap());
    let keys = signers.each_ref().map(|signer| ProvenKey::assume_proven(signer.verifying_key()));
    let verdict = |messages: [&[u8]; 3]| {
        let sum = aggregate(&[0, 1, 2].map(|i| pop::sign(&signers[i], messages[i]))).unwrap();
        pop::verify_aggregate(&[0, 1, 2].map(|i| (&keys[i], messages[i])), &sum)
    };
    assert_eq!(verdict([b"a", b"b", b"a"]), Err(Error::IdentityKey));
    assert_eq!([verdict([b"a", b"b", b"b"]), verdict([b"a", b"a", b"a"])], [Ok(()); 2]);
}

#[test]
fn proofs_of_possession_are_those_of_the_vectors() {
    for case in vectors("bls12381")["possession"].as_array().unwrap() {
        let (key, proof) = (VerifyingKey::try_from(&bytes(&case["public"])[..]), read(&case["proof"]));
        assert_eq!(key.and_then(|key| ProvenKey::new(key, &proof)).is_ok(), case["valid"], "{}", case["name"]);
        if case["secret"].is_string() {
            let signer: SigningKey = read(&case["secret"]);
            assert_eq!(pop::prove(&signer), proof);
            let verdicts = [pop::sign(&signer, b"m"), signer.sign(b"m")]
                .map(|signature| pop::verify(&key.unwrap(), b"m", &signature));
            assert_eq!(verdicts, [Ok(()), Err(Error::WrongSignature)]);
        }
    }
}
