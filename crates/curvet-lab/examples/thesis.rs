//! Prints the thesis's figures beside the lab's, as the table of `docs/lab.md`.

use std::time::Duration;

use curvet_lab::audit::{self, Report, Verdict};
use curvet_lab::chain::{Costs, Curve, Digits, Method, Search};
use curvet_lab::{Result, Watch, formulas, ntru};

const B: &str = "1,2,4,5,7,11,13,17,19";
const S1: &str = "1:0,0:1,1:1,1:-1";
const S5E: &str = "1:0,0:1,1:1,1:-1,2:0,0:2,4:0,0:4,5:0,0:5,1:5,1:-5,5:1,5:-1,5:5,5:-5";

fn row(figure: &str, place: &str, thesis: &str, ours: impl std::fmt::Display) {
    println!("| {figure} | {place} | {thesis} | {ours} |");
}

fn per_bit(digits: &str, curve: Curve, method: Method, from_base: bool, count: u64) -> Result<String> {
    let costs = Costs::counted(curve, "0.8".parse()?);
    let search = Search::new(&digits.parse::<Digits>()?.signed(), costs, method, from_base)?;
    Ok(format!("{:.3}", search.average(count, 256, 1, &Watch::default())?.per_bit))
}

fn chains() -> Result {
    let edwards = |digits, count| per_bit(digits, Curve::Edwards, Method::Reduced, false, count);
    let hessian = |digits, method| per_bit(digits, Curve::HessianOmega, method, false, 100);
    let window = |digits| per_bit(digits, Curve::Edwards, Method::Window, false, 1000);
    row("M a bit, digit 1", "table 4.2", "7.792", edwards("1", 1000)?);
    row("Digits B, from P", "table 4.2", "7.472", per_bit(B, Curve::Edwards, Method::Reduced, true, 200)?);
    row("Digits B, from any digit", "", "", edwards(B, 100)?);
    row("Two scalars, digits S1", "table 4.4", "9.187", edwards(S1, 100)?);
    row("Two scalars, digits S5e", "table 4.4", "8.792", edwards(S5E, 100)?);
    row("NAF", "table 4.8", "8.478", window("1")?);
    row("Sliding window, odd digits to 21", "table 4.8", "7.573", window("1,3,5,7,9,11,13,15,17,19,21")?);
    row("Hessian, tree search, digits 1, 5, 7", "section 3.7", "8.73", hessian("1,5,7", Method::Tree)?);
    row("Hessian, optimal, the same digits", "table 4.5", "8.523", hessian("1,5,7", Method::Reduced)?);
    row("Hessian, optimal, with 11 and 13 too", "", "", hessian("1,5,7,11,13", Method::Reduced)?);

    let counted = |wanted| {
        let found = formulas::costs().into_iter().filter(move |(name, _)| *name == wanted);
        String::from_iter(found.map(|(_, count)| format!("{}M + {}S", count.multiplications, count.squarings)))
    };
    row("Hessian addition", "section 3.6", "11M", counted("hessian-add"));
    row("Hessian doubling", "section 3.6", "6M + 2S", counted("hessian-double"));
    row("Hessian tripling", "section 3.6", "6M + 6S", counted("hessian-triple-omega"));
    row("Edwards tripling", "section 4.2", "9M + 3S", counted("edwards-triple"));
    Ok(())
}

fn curves() -> Result {
    let reports = audit::audit_all(&audit::all(), Duration::ZERO, &Watch::default())?;
    let named = |prefix: &'static str| {
        reports.iter().filter(move |report| report.curve.name.iter().any(|name| name.starts_with(prefix)))
    };
    for (name, place, thesis) in [("P-224", "section 5.1.2", "2^58"), ("FRP256v1", "section 5.2.2", "2^79")] {
        let bits = named(name).filter_map(|report| report.checks.twist.bits).map(|bits| format!("2^{bits:.1}"));
        row(&format!("Rho on the twist of {name}"), place, thesis, String::from_iter(bits));
    }
    let is_missed = |report: &&Report| report.provenance.and_then(|seed| seed.walk).is_some_and(|walk| !walk.walk_2005);
    let sizes = Vec::from_iter(named("brainpool").filter(is_missed).map(|report| report.curve.p.0.bits().to_string()));
    row("Brainpool sizes that the walk of 2005 misses", "section 5.4.1", "all but 512", sizes.join(", "));
    let passing = named("BADA55").filter(|report| report.verdict == Verdict::Pass).count();
    row("BADA55 curves that pass every check", "sections 5.2 to 5.4", "6", passing);
    for p in named("P-224").map(|report| report.curve.p.0.magnitude()) {
        let share: f64 = [1, 2, 4].map(|h| 100.0 * audit::estimated_share(p, h)).iter().sum();
        row(
            "224-bit curves with cofactor 1, 2 or 4",
            "section 5.1.3",
            "0.89%, counted",
            format!("{share:.2}%, estimated"),
        );
    }
    Ok(())
}

fn main() -> Result {
    println!("| Figure | Where | Thesis | curvet |\n|---|---|--:|--:|");
    chains()?;
    curves()?;
    let set = ntru::judge(739, 9829, None, &Watch::default())?;
    row("Bits of security of NTRU Prime (739, 9829, 246)", "section 9.5", "232", format!("{:.2}", set.security));
    Ok(())
}
