use arith::Error;
use curvet_curve25519::ed25519::Ed25519;

arith::scheme_tests!(Ed25519);

#[test]
fn each_refusal_names_its_cause() {
    any_scheme::refusals_name_their_causes::<Ed25519>(&[
        (Error::NonCanonical, &["non-canonical key: y = p", "non-canonical key: y = 1 with sign bit"]),
        (Error::NotOnCurve, &["key not on the curve"]),
        (Error::SmallOrder, &["key of small order, number 0", "key of small order, number 7"]),
        (Error::MalformedSignature, &["S = L", "S + 8 L", "R not on the curve", "non-canonical R: y = p + 1"]),
        (Error::WrongSignature, &["altered message", "S = 0", "key and R with components, altered message"]),
    ]);
}
