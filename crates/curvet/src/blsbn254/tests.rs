use super::{BlsBn254, SigningKey, aggregate, verify_aggregate};
use crate::Error;
use crate::sign::tests as any_scheme;
arith::testing::instantiate!(any_scheme, BlsBn254: secrets_out_of_range_are_refused());

#[test]
fn an_aggregate_binds_each_key_to_its_message() {
    let signers = [1, 2].map(|byte| SigningKey::from_bytes(&[byte; 32]).unwrap());
    let ([a, b], both) = (
        &signers.each_ref().map(SigningKey::verifying_key),
        aggregate(&[signers[0].sign(b"a"), signers[1].sign(b"b")]).unwrap(),
    );
    assert_eq!(verify_aggregate(&[(a, b"a"), (b, b"b")], &both), Ok(()));
    assert_eq!(verify_aggregate(&[(a, b"b"), (b, b"a")], &both), Err(Error::WrongSignature));
}
