//! The parts of inversion: a divstep, the matrix of a burst of them, and that matrix's effect on whole numbers.

use std::cell::{Cell, RefCell};

use anyhow::{Context, Result, ensure};

use super::{Build, Plan, Subject};
use crate::algebra::{Interval, Polynomial, constant, two_to};
use crate::assembly::{Block, Instruction};
use crate::ir::{Function, matches};
use crate::machine::Argument::{Mutable, Value};
use crate::machine::{Call, Machine, NO_HOOK};
use crate::words::{Byte, Bytes, View, Words};

/// The divsteps in a burst.
const BURST: u32 = 20;
/// The width of a limb.
const ROUND: u32 = 60;

pub fn plan(plan: &mut Plan) {
    plan.each("divsteps", in_assembly);
    plan.each("portable", in_rust);
    plan.each("burst", burst);
    plan.each("combine::<*>", combine);
}

type State = [Polynomial; 3];

/// The textbook's step on (ζ, f, g), where δ = -ζ - 1/2. Each case decides the sign of ζ and the parity of g.
fn divstep(words: &mut Words, [zeta, f, g]: State) -> Result<State> {
    let is_negative = words.is_negative(&zeta, 63).as_constant().context("the sign of ζ is open")? == 1.into();
    let is_odd = words.algebra.unsigned(&g, 1).as_constant().context("the parity of g is open")? == 1.into();
    Ok(match (is_negative, is_odd) {
        (true, true) => [constant(-2) - zeta, g.clone(), &(g - f) >> 1],
        (false, true) => [zeta - constant(1), f.clone(), &(g + f) >> 1],
        _ => [zeta - constant(1), f, &g >> 1],
    })
}

/// Tries every state, in cases that decide two steps. f is odd, and |f| + |g| < 2^63 with room for the one of them to double.
fn each_case<'a>(build: &'a Build, prove: impl Fn(&mut Machine<'a>, State) -> Result<()>) -> Result<()> {
    let far = 1i64 << 32;
    let zetas = (-4..4).map(Interval::point).chain([Interval::new(-far, -5), Interval::new(4, far)]);
    let (most, less) = (two_to(60) + two_to(20), two_to(60) - two_to(30));
    for zeta in zetas {
        for (f_bits, g_bits) in [1, 3].into_iter().flat_map(|f| (0..4).map(move |g| (f, g))) {
            for bounds in [[&most, &less], [&less, &most]] {
                let mut machine = build.machine();
                let algebra = &mut machine.words.algebra;
                let [f, g] = bounds.map(|most| &algebra.input(Interval::magnitude(most.clone())) << 2);
                let state = [algebra.input(zeta.clone()), f + constant(f_bits), g + constant(g_bits)];
                prove(&mut machine, state)
                    .with_context(|| format!("for ζ in {zeta}, f = {f_bits} and g = {g_bits} modulo 4"))?;
            }
        }
    }
    Ok(())
}

fn write_all(words: &mut Words, values: &[Polynomial]) -> Bytes {
    values.iter().flat_map(|value| words.write(value.clone(), 8)).collect()
}

fn read_all(words: &mut Words, bytes: &[Byte]) -> Result<Vec<Polynomial>> {
    bytes.chunks(8).map(|word| words.read(word, View::Signed)).collect()
}

fn prove_steps(words: &mut Words, start: State, steps: usize, result: &[Byte]) -> Result<()> {
    let expected = (0..steps).try_fold(start, |state, _| divstep(words, state))?;
    ensure!(read_all(words, result)? == expected, "it is not the textbook's step");
    Ok(())
}

/// The loop's whole state is the three numbers, so one turn stands for all.
fn in_rust(build: &Build, (function, _): Subject) -> Result<()> {
    each_case(build, |machine, state| {
        let turns = Cell::new(0);
        let stop_after_one = |machine: &mut Machine, call: &Call| {
            if matches("<core::ops::range::Range<u32> as *>::next", &call.function.title).is_none() {
                return Ok(None);
            }
            let result = machine.proceed(call, NO_HOOK)?;
            Ok(Some(if turns.replace(1) == 0 { result } else { vec![Byte::ZERO; result.len()] }))
        };
        let input = write_all(&mut machine.words, &state);
        let result = machine.call(function, &mut [Value(&input)], &stop_after_one)?;
        prove_steps(&mut machine.words, state, 1, &result)
    })
}

/// A block's opening instructions, the ones that it then repeats, and the steps that those must take.
fn repetition(block: &Block) -> Result<(&[Instruction], &[Instruction], usize)> {
    let all = &block.instructions;
    let shapes = [1, 2].into_iter().flat_map(|steps| (0..8).map(move |opening| (steps, opening)));
    let mut fitting = shapes.filter_map(|(steps, opening)| {
        let (opening, rest) = all.split_at_checked(opening)?;
        let body = &rest[..rest.len() * steps / BURST as usize];
        rest.iter().eq(body.iter().cycle().take(body.len() * BURST as usize / steps)).then_some((opening, body, steps))
    });
    fitting.next().context("the block is not one step repeated")
}

/// By induction: one repetition takes the right steps, and leaves the registers as the opening would for the new state.
fn in_assembly(build: &Build, (function, _): Subject) -> Result<()> {
    let block = build.blocks.find(function.assembly()?.first().context("it has no assembly")?)?;
    let (opening, body, steps) = repetition(block)?;
    each_case(build, |machine, state| {
        let input = write_all(&mut machine.words, &state);
        machine.replace_assembly = Some(Box::new(|words, memory, inputs| {
            let mut registers = block.start(words, memory, inputs);
            registers.run(opening)?;
            registers.run(body)?;
            let (outputs, next_inputs) = (registers.outputs(), registers.inputs());
            let mut restarted = block.start(words, memory, &next_inputs);
            restarted.run(opening)?;
            for (ours, wanted) in outputs.chunks(8).zip(restarted.outputs().chunks(8)) {
                if !wanted.contains(&Byte::UNDEFINED) {
                    let difference = words.read(ours, View::Any)? - words.read(wanted, View::Any)?;
                    ensure!(
                        words.algebra.unsigned(&difference, 64) == Polynomial::ZERO,
                        "a step is not ready for the next"
                    );
                }
            }
            Ok(outputs)
        }));
        let result = machine.call(function, &mut [Value(&input)], NO_HOOK)?;
        prove_steps(&mut machine.words, state, steps, &result)
    })
}

fn is_divsteps(function: &Function) -> bool {
    ["divsteps", "portable"].contains(&&*function.title)
}

/// It packs the low bits of f and g beside the identity, and unpacks any matrix that the steps may leave.
fn burst(build: &Build, (function, _): Subject) -> Result<()> {
    let mut machine = build.machine();
    let [(zeta, mut zeta_bytes), (f, f_bytes), (g, g_bytes)] =
        [(); 3].map(|()| machine.words.input(Interval::signed(64), 8));
    let expected = RefCell::new(Vec::new());
    let steps = |machine: &mut Machine, call: &Call| {
        if !is_divsteps(call.function) {
            return Ok(None);
        }
        let (given, words) = (machine.argument(call, 0, 24)?, &mut machine.words);
        let [f, g] =
            [(&f, 20), (&g, 42)].map(|(x, place)| words.algebra.signed(x, BURST) + constant(two_to(BURST + place)));
        for (given, wanted) in read_all(words, &given)?.iter().zip([&zeta, &f, &g]) {
            words.algebra.prove_equal(given, wanted)?;
        }
        let mut state = vec![words.algebra.input(Interval::signed(64))];
        expected.borrow_mut().push(state[0].clone());
        for _ in 0..2 {
            let [u, v] = [(); 2].map(|()| words.algebra.input(Interval::magnitude(two_to(BURST))));
            state.push(words.algebra.input(Interval::signed(BURST)) + (&u << 20) + (&v << 42));
            expected.borrow_mut().extend([u, v]);
        }
        Ok(Some(write_all(words, &state)))
    };
    let matrix = machine.call(function, &mut [Mutable(&mut zeta_bytes), Value(&f_bytes), Value(&g_bytes)], &steps)?;
    let results = read_all(&mut machine.words, &[zeta_bytes, matrix].concat())?;
    ensure!(results.len() == expected.borrow().len(), "it takes no steps");
    results
        .iter()
        .zip(expected.take())
        .try_for_each(|(result, wanted)| machine.words.algebra.prove_equal(result, &wanted))
}

/// It gives a row times two numbers, plus a multiple of a third, over 2^60 and rounded down. The limbs come out carried.
fn combine(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let (mut machine, length) = (build.machine(), wildcards[0].parse::<usize>()?);
    let words = &mut machine.words;
    let whole = |limbs: &[Polynomial]| limbs.iter().zip(0..).map(|(limb, k)| limb << (ROUND * k)).sum::<Polynomial>();
    let mut inputs =
        |count| Vec::from_iter((0..count).map(|_| words.algebra.input(Interval::magnitude(two_to(ROUND)))));
    let (factors, numbers) = (inputs(3), inputs(3 * length));
    let (factor_bytes, number_bytes) = (write_all(words, &factors), write_all(words, &numbers));
    let (pair, modulus) = number_bytes.split_at(16 * length);
    let (row, multiple) = factor_bytes.split_at(16);
    let result = machine.call(function, &mut [Value(row), Value(pair), Value(multiple), Value(modulus)], NO_HOOK)?;

    let limbs = read_all(&mut machine.words, &result)?;
    let algebra = &mut machine.words.algebra;
    let terms = factors.iter().zip(numbers.chunks(length));
    let total: Polynomial = terms.clone().map(|(factor, limbs)| factor * whole(limbs)).sum();
    let dropped = algebra.unsigned(&terms.map(|(factor, limbs)| factor * &limbs[0]).sum(), ROUND);
    algebra.prove_equal(&((&whole(&limbs) << ROUND) + dropped), &total)?;
    limbs[..length - 1].iter().try_for_each(|limb| algebra.prove_within(limb, &Interval::unsigned(ROUND)))
}
