//! `curvet audit`

mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use curvet::keyfile::front_end::{Charset, MAX_FILE_BYTES};
use curvet_lab::audit::{self, Description, Effort, Form, Number};
use curvet_lab::integer;

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::lab::{Common, flag};
use crate::shown;

/// How long a number is searched for large primes, with no time limit given.
const SEARCH_TIME: Duration = Duration::from_secs(5);
const CURVE_FLAGS: [&str; 8] = ["form", "a", "b", "d", "x", "y", "order", "cofactor"];

/// Check a curve against the public security criteria, and against its seed
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["names", "all", "file", "p"]))]
#[command(mut_arg("time_limit", |limit| limit.help("The time for factoring, for each curve; or for a survey or forgery")))]
#[command(after_help = "\
Examples:
  curvet audit P-224 brainpoolP256r1
  curvet audit --p 4294967291 --a -3 --b 844
  openssl ecparam -name prime239v1 -param_enc explicit | curvet audit --file -
  curvet audit --p 4294967291 --survey 2000
  curvet audit --p 2147483647 --forge ba

Integers are decimal, or hex after 0x. Counting points modulo a prime of over 48 bits needs PARI/GP.
A report exits with 0 whatever its verdict: read `verdict` in the JSON.")]
pub struct Audit {
    /// Built-in curves, such as P-256, Curve25519 or BADA55-VR-224
    #[arg(value_name = "NAME", conflicts_with_all = CURVE_FLAGS)]
    names: Vec<String>,
    /// Every built-in curve
    #[arg(long, conflicts_with_all = CURVE_FLAGS)]
    all: bool,
    /// A curve in JSON, or OpenSSL's explicit parameters; - is standard input
    #[arg(long, conflicts_with_all = CURVE_FLAGS)]
    file: Option<PathBuf>,
    /// y^2 = x^3 + ax + b, by^2 = x^3 + ax^2 + x, or ax^2 + y^2 = 1 + dx^2y^2
    #[arg(long, value_enum, default_value = "weierstrass")]
    form: FormName,
    /// The prime modulus
    #[arg(long, allow_hyphen_values = true)]
    p: Option<String>,
    /// The first coefficient
    #[arg(long, allow_hyphen_values = true)]
    a: Option<String>,
    /// The second
    #[arg(long, allow_hyphen_values = true)]
    b: Option<String>,
    /// The second of an Edwards curve
    #[arg(long, allow_hyphen_values = true)]
    d: Option<String>,
    /// The base point's x
    #[arg(long, allow_hyphen_values = true)]
    x: Option<String>,
    /// The base point's y
    #[arg(long, allow_hyphen_values = true)]
    y: Option<String>,
    /// The prime order; without it the points are counted
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    order: Option<String>,
    /// The number of points, divided by the order [default: 1]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    cofactor: Option<String>,
    /// Count the secure curves among the first COUNT of y^2 = x^3 - 3x + b
    #[arg(long, value_name = "COUNT", conflicts_with_all = CURVE_FLAGS)]
    #[arg(conflicts_with_all = ["names", "all", "file", "forge"])]
    survey: Option<u64>,
    /// Find a seed for a secure "verifiably random" curve whose hash starts with HEX
    #[arg(long, value_name = "HEX", conflicts_with_all = CURVE_FLAGS, conflicts_with_all = ["names", "all", "file"])]
    forge: Option<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormName {
    Weierstrass,
    Montgomery,
    Edwards,
}

fn number(name: &str, text: &Option<String>) -> Outcome<Option<Number>> {
    text.as_ref().map(|text| flag(name, integer::parse("the value", text)).map(Number)).transpose()
}

fn required(name: &str, text: &Option<String>) -> Outcome<Number> {
    number(name, text)?.ok_or_else(|| Failure::usage(format_args!("the curve needs --{name}")))
}

impl Audit {
    pub fn run(self) -> Outcome {
        if let Some(count) = self.survey {
            let Number(p) = required("p", &self.p)?;
            let survey = self.common.watch("curves", |watch| audit::survey(&p, count, watch))?;
            let estimate = |h| audit::estimated_share(p.magnitude(), h);
            return self.common.print(&survey, |survey| text::survey(survey, count, estimate));
        }
        if let Some(prefix) = &self.forge {
            let Number(p) = required("p", &self.p)?;
            return self
                .common
                .print(&self.common.watch("seeds", |watch| audit::forge(&p, prefix, watch))?, text::forgery);
        }

        let own_effort = self.common.time_limit.map_or(Effort::Extra(SEARCH_TIME), Effort::Limit);
        // A built-in curve comes with the primes that a longer search than any here has found.
        let (curves, effort) = match (&self.file, &self.p, &self.names[..]) {
            (Some(path), ..) => (read(path)?, own_effort),
            (_, Some(_), _) => (vec![self.described()?], own_effort),
            _ if self.all => (audit::all(), Effort::Extra(Duration::ZERO)),
            (.., []) => return Err(Failure::usage("name a curve, or give one by --file or by --p, --a and --b")),
            (.., names) => (
                names.iter().map(|name| audit::by_name(name)).collect::<Result<_, _>>()?,
                Effort::Extra(Duration::ZERO),
            ),
        };
        let reports = self.common.watch("curves", |watch| audit::audit_all(&curves, effort, watch))?;
        self.common.print(&reports, |reports| text::reports(reports))
    }

    fn described(&self) -> Outcome<Description> {
        Ok(Description {
            form: match self.form {
                FormName::Weierstrass => Form::Weierstrass,
                FormName::Montgomery => Form::Montgomery,
                FormName::Edwards => Form::Edwards,
            },
            p: required("p", &self.p)?,
            a: required("a", &self.a)?,
            b: number("b", &self.b)?,
            d: number("d", &self.d)?,
            x: number("x", &self.x)?,
            y: number("y", &self.y)?,
            order: number("order", &self.order)?,
            cofactor: number("cofactor", &self.cofactor)?,
            ..Description::default()
        })
    }
}

fn read(path: &Path) -> Outcome<Vec<Description>> {
    let mut input = Input::open(path)?;
    let file = input.read_small()?;
    if file.len() > MAX_FILE_BYTES {
        return Err(Failure::about(
            input.name,
            format_args!("a curve's file has at most {} MiB", MAX_FILE_BYTES >> 20),
        ));
    }
    let ((charset, body), mut content) = (Charset::detect(&file), Vec::new());
    charset.append_utf8(&mut content, body);
    audit::read(&content).map_err(|error| Failure::about(input.name, shown::text(&error.to_string())))
}
