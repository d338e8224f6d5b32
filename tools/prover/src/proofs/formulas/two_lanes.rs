//! X25519's ladder in two lanes of NEON and in general registers. It works limb by limb, so all of it runs as it is.

use anyhow::{Result, ensure};

use super::montgomery::Rung;
use super::{Formulas, Role};
use crate::ir::{Function, matches};
use crate::machine::Argument::{Mutable, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::proofs::fields::{Class, Representation};

const COORDINATE: Role = Role("coordinate", Class::Product);

pub fn step(formulas: &mut Formulas, function: &'static Function) -> Result<()> {
    let (build, field, rung) = (formulas.build, formulas.field, Rung::any(formulas));
    let lanes = [formulas.unknown(), rung.difference.clone()];
    let difference = formulas.element(Role("difference", Class::Product), &lanes)?;
    let mut state = [formulas.elements(COORDINATE, rung.points.clone())?, difference.clone()].concat();
    let (bits, second) = field.vector.with_any_bits(&mut formulas.machine, true);

    // Each product's limbs give way to any others of their bounds and residue, or the polynomials would grow too long.
    let after_carry = |machine: &mut Machine, call: &Call| {
        let Some(lanes) = matches("<curve25519::Carry<*>>::finish", &call.function.title) else { return Ok(None) };
        let layout = Representation::of(&format!("curve25519::TenLimbs<{}>", lanes[0]), build)?;
        let result = machine.proceed(call, NO_HOOK)?;
        let (residues, bounds) = layout.examine(&mut machine.words, &result)?;
        layout.congruent_to(&mut machine.words, &residues, &bounds).map(Some)
    };
    formulas.machine.call(function, &mut [Mutable(&mut state), Value(&second)], &after_carry)?;

    ensure!(state.split_off(2 * field.length) == difference, "the step changes the difference");
    let mut points = formulas.results(&[COORDINATE], &state)?.into_iter().zip(rung.next(field, &bits[0])?);
    points.try_for_each(|(found, wanted)| formulas.prove_point(&found, &wanted, &[]))
}
