use arith::Error;
use curvet_mersenne127::fourq::schnorrq::SchnorrQ;

arith::testing::sign::scheme_tests!(SchnorrQ);

#[test]
fn each_refusal_names_its_cause() {
    let causes = [
        (Error::NonCanonical, &["bit 127 of the key flipped"][..]),
        (Error::NotOnCurve, &["bit 200 of the key flipped"]),
        (
            Error::SmallOrder,
            &["key of small order 1", "key of small order 2", "key of small order 7", "key of small order 56"],
        ),
        (Error::MalformedSignature, &["S = N", "S + N, below 2^246", "S + 392 N", "bit 255 of S flipped"]),
        (Error::MalformedSignature, &["bit 127 of R flipped", "R neutral with sign bit", "R neutral with y1 = p"]),
        (Error::WrongSignature, &["altered message", "another key", "S = 0", "N - S", "bit 255 of R flipped"]),
        (Error::WrongSignature, &["key with a component of order 56, altered message"]),
    ];
    any_scheme::refusals_name_their_causes::<SchnorrQ>(&causes);
}
