use std::vec::Vec;

use super::batch::verify_on;
use super::{Signature, SigningKey, VerifyingKey, verify_batch, verify_each, verify_each_into};
use crate::Error;
use arith::cpu::Cpu;
use arith::testing::files::vectors;
use arith::testing::sign::{Case, cases};
use curve25519::ed25519::Ed25519;

fn is_valid_batch(cases: &[&Case]) -> bool {
    let parse =
        |case: &&Case| Ok((VerifyingKey::try_from(&case.public[..])?, Signature::try_from(&case.signature[..])?));
    let Ok::<Vec<_>, Error>(parsed) = cases.iter().map(parse).collect() else { return false };
    let items =
        Vec::from_iter(parsed.iter().zip(cases).map(|((key, signature), case)| (key, &case.message[..], signature)));
    let verdict = verify_batch(&items).is_ok();
    assert!(Cpu::each().all(|cpu| verify_on(cpu, &items).is_ok() == verdict));
    verdict
}

#[test]
fn a_batch_passes_exactly_if_every_item_does() {
    let cases = cases::<Ed25519>();
    for batch in vectors("ed25519")["batches"].as_array().unwrap() {
        let named =
            batch["cases"].as_array().unwrap().iter().map(|name| cases.iter().find(|case| case.name == *name).unwrap());
        assert_eq!(is_valid_batch(&Vec::from_iter(named)), batch["valid"], "{}", batch["name"]);
    }
    for (i, case) in cases.iter().enumerate() {
        let mut batch = [&cases[0], &cases[1], &cases[2], &cases[3], &cases[4]];
        batch[i % 5] = case;
        assert_eq!(is_valid_batch(&batch), case.is_valid, "{}", case.name);
    }
}

#[test]
fn each_verdict_on_keys_or_on_bytes_is_that_of_a_single_call() {
    let mut cases = cases::<Ed25519>();
    cases.retain(|case| case.public.len() == 32 && case.signature.len() == 64);
    let parse =
        |case: &Case| Ok((VerifyingKey::try_from(&case.public[..])?, Signature::try_from(&case.signature[..])?));
    let parsed: Vec<Result<_, Error>> = cases.iter().map(parse).collect();
    let items = parsed.iter().zip(&cases).map(|(parsed, case)| match parsed {
        Ok((key, signature)) => Ok((key, &case.message[..], signature)),
        Err(error) => Err(*error),
    });
    let singly = |(key, message, signature): (&VerifyingKey, _, _)| key.verify(message, signature);
    let well_formed = Vec::from_iter(items.clone().flatten());
    assert_eq!(verify_each(&well_formed), Vec::from_iter(well_formed.iter().copied().map(singly)));

    let publics = Vec::from_iter(cases.iter().flat_map(|case| case.public.clone()));
    let signatures = Vec::from_iter(cases.iter().flat_map(|case| case.signature.clone()));
    let messages = Vec::from_iter(cases.iter().map(|case| &case.message[..]));
    let mut status = std::vec![Ok(()); cases.len()];
    assert_eq!(verify_each_into(&mut status, &publics, &messages, &signatures), Err(Error::SomeRefused));
    assert_eq!(status, Vec::from_iter(items.map(|item| item.and_then(singly))));
    assert_eq!(verify_each_into(&mut status[..1], &publics[..32], &messages[..1], &signatures[..64]), Ok(()));
    assert_eq!(verify_each_into(&mut [], &[], &[], &[]), Ok(()));
    assert!(matches!(verify_each_into(&mut status, &publics, &messages, &signatures[1..]), Err(Error::Length { .. })));
}

#[test]
fn keys_convert_as_in_libsodium() {
    let seed = hex::decode("421151a459faeade3d247115f94aedae42318124095afabe4d1451a559faedee").unwrap();
    let key = SigningKey::try_from(&seed[..]).unwrap();
    let (secret, public) = (key.to_x25519(), key.verifying_key().to_x25519().unwrap());
    assert_eq!(hex::encode(secret.as_bytes()), "8052030376d47112be7f73ed7a019293dd12ad910b654455798b4667d73de166");
    assert_eq!(hex::encode(public), "f1814f0e8ff1043d8a44d25babff3cedcae6c22c3edaa48f857ae70de2baae50");
    assert_eq!(secret.public_key(), public);

    let mixed = cases::<Ed25519>().into_iter().find(|case| case.name.starts_with("key with a component")).unwrap();
    assert_eq!(VerifyingKey::try_from(&mixed.public[..]).unwrap().to_x25519(), Err(Error::WrongSubgroup));
}
