//! `curvet ntru-params`

use std::ops::RangeInclusive;

use curvet_lab::integer;
use curvet_lab::ntru::{self, Set};
use serde::Serialize;

use crate::failure::{Failure, Outcome};
use crate::lab::{Common, flag};

/// Search for Streamlined NTRU Prime parameters, by the security estimates of 2016
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet ntru-params --p 739 --q 9829
  curvet ntru-params --p 700..770 --q 4000..5000 --level 200 --json

The estimates are pre-quantum and of their day: later attacks cost far less.
One p with one q is reported at any level, or else refused with the reason.")]
pub struct NtruParams {
    /// The degree: one value, or an inclusive range
    #[arg(long, value_name = "RANGE", default_value = "500..950")]
    p: String,
    /// The modulus, likewise
    #[arg(long, value_name = "RANGE", default_value = "2..20000")]
    q: String,
    /// Half a key's weight, for one p and one q [default: the largest]
    #[arg(long)]
    t: Option<String>,
    /// The least estimate to list
    #[arg(long, value_name = "BITS", default_value_t = 128.0, value_parser = level)]
    level: f64,
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Listing {
    note: &'static str,
    sets: Vec<Set>,
}

fn level(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|level: &f64| level.is_finite() && *level >= 0.0).ok_or("it must be a number, from 0")
}

/// What is too large for 64 bits is left for the search's own limits to refuse.
fn number(name: &str, text: &str) -> Outcome<u64> {
    let value = flag(name, integer::parse("the value", text))?.to_biguint();
    let value = value.ok_or_else(|| Failure::usage(format_args!("--{name} cannot be negative")))?;
    Ok(value.try_into().unwrap_or(u64::MAX))
}

fn range(name: &str, text: &str) -> Outcome<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = number(name, first)?..=number(name, last)?;
    if range.is_empty() {
        Err(Failure::usage(format_args!("--{name}: the range ends before it starts")))
    } else {
        Ok(range)
    }
}

impl NtruParams {
    pub fn run(self) -> Outcome {
        let (ps, qs, t) = (range("p", &self.p)?, range("q", &self.q)?, self.t.map(|t| number("t", &t)).transpose()?);
        let is_single = ps.start() == ps.end() && qs.start() == qs.end();
        if t.is_some() && !is_single {
            return Err(Failure::usage("--t needs one p and one q, not a range"));
        }
        let sets = self.common.watch("pairs", |watch| {
            Ok(match is_single {
                true => vec![ntru::judge(*ps.start(), *qs.start(), t, watch)?],
                false => ntru::search(ps, qs, self.level, watch)?,
            })
        })?;
        self.common.print(&Listing { note: ntru::NOTE, sets }, describe)
    }
}

fn describe(Listing { note, sets }: &Listing) -> String {
    let mut text = format!("{note}\n\n{:41}hybrid attack\n", "");
    text += "    p      q     t  security     mitm       w  guessed  block  rounds      bkz     mitm\n";
    for Set { p, q, t, mitm, security, hybrid } in sets {
        text += &format!("{p:5} {q:6} {t:5} {security:9.2} {mitm:8.2}");
        text += &match hybrid {
            Some(ntru::Hybrid { w, guessed, block, rounds, bkz, mitm }) => {
                format!("{w:8} {guessed:8} {block:6} {rounds:7} {bkz:8.2} {mitm:8.2}\n")
            }
            None => "    none\n".into(),
        };
    }
    if sets.is_empty() { format!("{note}\n\nNo set in these ranges reaches the level.\n") } else { text }
}
