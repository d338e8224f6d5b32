//! Arithmetic modulo the groups' orders, and the decoding of RFC 7748's strings.

use anyhow::{Context, Result};

use super::pairings::{Prime, after_rows, by_contract};
use super::{Build, Plan, Subject};
use crate::algebra::{Interval, Polynomial, constant, two_to};
use crate::machine::Argument::{Number, Value};
use crate::machine::{Call, Hook, Machine, NO_HOOK};
use crate::words::{Bytes, View};

/// A function of an `Order`: its name, whether each input is reduced or else any number of four words, and its result.
type Operation = (&'static str, &'static [bool], fn(&[Polynomial]) -> Polynomial);

const OPERATIONS: [Operation; 5] = [
    ("add", &[true, true], |it| &it[0] + &it[1]),
    ("sub", &[true, true], |it| &it[0] - &it[1]),
    ("reduce", &[false], |it| it[0].clone()),
    ("mul", &[false, false], |it| &it[0] * &it[1]),
    ("reduce_wide", &[false, false], |it| &it[0] + (&it[1] << 256)),
];

pub fn plan(plan: &mut Plan) {
    for operation in &OPERATIONS {
        plan.each(&format!("<Modulus<[u64; 4]>>::{}", operation.0), |build, subject| {
            modulo_each_order(build, subject, operation)
        });
    }
    plan.each("clamp::<*::Curve>", |build, subject| decoding(build, subject, true));
    plan.each("decode::<*::Curve>", |build, subject| decoding(build, subject, false));
}

/// It takes each static named `ORDER`, whose first words are its value.
fn modulo_each_order(build: &Build, (function, _): Subject, &(name, inputs, wanted): &Operation) -> Result<()> {
    for (module, symbol) in build.program.statics("ORDER")? {
        for has_adx in build.multipliers() {
            let mut machine = build.machine();
            let address = machine.address_of(module, symbol)?;
            let order = machine.memory.at(address, 32)?.to_vec();
            let order = machine.words.read(&order, View::Unsigned)?.as_constant().context("the order is unknown")?;
            let interval = |&is_reduced: &bool| Interval::below(if is_reduced { order.clone() } else { two_to(256) });
            let (values, mut bytes): (Vec<_>, Vec<Bytes>) =
                inputs.iter().map(|it| machine.words.input(interval(it), 32)).unzip();
            if name == "reduce_wide" {
                bytes = vec![bytes.concat()];
            }
            let modulus = Prime { value: order.clone(), length: 32 };
            let in_product = |machine: &mut Machine, call: &Call| match after_rows(machine, &modulus, call)? {
                None => by_contract(machine, &modulus, has_adx, call),
                result => Ok(result),
            };
            let hook = |machine: &mut Machine, call: &Call| after_product(machine, &modulus, call, &in_product);
            let arguments = [Number(address)].into_iter().chain(bytes.iter().map(|bytes| Value(bytes)));
            let found = machine.call(function, &mut Vec::from_iter(arguments), &hook)?;
            modulus.prove_reduced(&mut machine.words, &found, [wanted(&values)])?;
        }
    }
    Ok(())
}

/// Montgomery's product is proved where it runs, and then forgotten: what follows needs only that it is reduced.
fn after_product(machine: &mut Machine, order: &Prime, call: &Call, within: &Hook) -> Result<Option<Bytes>> {
    if call.function.title != "<Modulus<[u64; 4]>>::montgomery" {
        return Ok(None);
    }
    let (a, b) = (machine.argument(call, 1, 32)?, machine.argument(call, 2, 32)?);
    let value = machine.words.product(&a, &b, View::Unsigned)? * order.over(&order.radix());
    let found = machine.proceed(call, within)?;
    order.prove_reduced(&mut machine.words, &found, [value.clone()])?;
    let reduced = machine.words.algebra.congruent_to(value, Interval::below(order.value.clone()));
    Ok(Some(machine.words.write(reduced, 32)))
}

/// `decodeScalar` if it `clamps`, and otherwise `decodeUCoordinate`, of RFC 7748, section 5.
fn decoding(build: &Build, (function, wildcards): Subject, clamps: bool) -> Result<()> {
    let (mut machine, (bits, cofactor_bits)) =
        (build.machine(), if wildcards[0] == "curve448" { (448, 2) } else { (255, 3) });
    let length = (bits as usize).div_ceil(8);
    let (number, bytes) = machine.words.input(Interval::unsigned(8 * length as u32), length);
    let found = machine.call(function, &mut [Value(&bytes), Number(length)], NO_HOOK)?;
    let (found, algebra) = (machine.words.read(&found, View::Unsigned)?, &mut machine.words.algebra);
    let wanted = match clamps {
        true => (&algebra.bit_field(&number, cofactor_bits, bits - 1) << cofactor_bits) + constant(two_to(bits - 1)),
        false => algebra.unsigned(&number, bits),
    };
    algebra.prove_equal(&found, &wanted)
}
