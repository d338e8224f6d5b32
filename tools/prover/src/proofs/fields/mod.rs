//! Every operation of every `Field` that the build holds. One that is not known here fails.

mod conversions;
mod operations;
mod representation;
mod stated;
mod vector;

pub use operations::Memory;
pub use representation::{Bounds, Class, Limb, Reading, Representation};
pub use vector::Vector;

use anyhow::{Result, bail};

use super::{Build, Plan, Subject};
use operations::Operation;

/// These compute nothing, or run only within another operation.
const WITHOUT_PROOF: [&str; 6] = ["new", "lanes", "width", "enter", "begin_product", "where_negative"];

pub fn plan(plan: &mut Plan) {
    plan.each("<* as Field>::*", method);
    plan.proofs.retain(|proof| {
        let method = crate::ir::matches("<* as Field>::*", &proof.name).map(|parts| parts[1].split("::").next());
        !method.flatten().is_some_and(|method| WITHOUT_PROOF.contains(&method))
    });
    plan.each("<* as FiniteField>::canonical", conversions::canonical);
}

fn method(build: &Build, (function, wildcards): Subject) -> Result<()> {
    let field = Representation::of(wildcards[0], build)?;
    match (wildcards[1], Operation::named(wildcards[1])) {
        (_, Some(operation)) => operation.prove_contracts(build, &field, function),
        ("unpack", _) => conversions::unpack(build, &field, function),
        ("pack", _) => conversions::pack(build, &field, function),
        ("select_limb", _) => conversions::select(build, &field, function),
        _ => bail!("this operation has no proof"),
    }
}
