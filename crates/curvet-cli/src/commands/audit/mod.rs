//! `curvet audit`

mod text;

use std::path::{Path, PathBuf};
use std::time::Duration;

use curvet::keyfile::front_end::MAX_FILE_BYTES;
use curvet_lab::audit::{self, Description, Form, Number};
use curvet_lab::{Error, integer};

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
#[command(mut_arg("time_limit", |limit| limit.help("Stop after so long; an audit factors until then")))]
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
            return self.survey(count);
        }
        if let Some(prefix) = &self.forge {
            let Number(p) = required("p", &self.p)?;
            let forgery = self.common.watch("seeds", |watch| Ok(audit::forge(&p, prefix, watch)?))?;
            return self.common.print(&forgery, text::forgery);
        }

        let file = self.file.as_deref().map(CurveFile::read).transpose()?;
        let search_time = match self.common.time_limit {
            // A built-in curve comes with the primes that a longer search than any here has found.
            _ if file.is_none() && self.p.is_none() => Duration::ZERO,
            Some(limit) => limit,
            None => SEARCH_TIME,
        };
        let reports =
            self.common.watch("curves", |watch| Ok(audit::audit_all(&self.curves(file)?, search_time, watch)?))?;
        self.common.print(&reports, |reports| text::reports(reports))
    }

    /// At the time limit it prints what it has counted, and still fails.
    fn survey(&self, count: u64) -> Outcome {
        let Number(p) = required("p", &self.p)?;
        let survey = self.common.watch("curves", |watch| Ok(audit::survey(&p, count, watch)?))?;
        self.common.print(&survey, |survey| text::survey(survey, |h| audit::estimated_share(p.magnitude(), h)))?;
        if survey.curves < count {
            return Err(Failure::Refused(format!("{} after {} of {count} curves", Error::TimeLimit, survey.curves)));
        }
        Ok(())
    }

    fn curves(&self, file: Option<CurveFile>) -> Outcome<Vec<Description>> {
        match (file, &self.p, &self.names[..]) {
            (Some(file), ..) => file.parse(),
            (_, Some(_), _) => Ok(vec![self.described()?]),
            _ if self.all => Ok(audit::all()),
            (.., []) => Err(Failure::usage("name a curve, or give one by --file or by --p, --a and --b")),
            (.., names) => names.iter().map(|name| Ok(audit::by_name(name)?)).collect(),
        }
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

struct CurveFile {
    /// Fit to show.
    name: String,
    /// In UTF-8, unless it is DER.
    content: Vec<u8>,
}

impl CurveFile {
    fn read(path: &Path) -> Outcome<Self> {
        let mut input = Input::open(path)?;
        let file = input.read_small()?;
        if file.len() > MAX_FILE_BYTES {
            let cause = format_args!("a curve's file has at most {} MiB", MAX_FILE_BYTES >> 20);
            return Err(Failure::about(input.name, cause));
        }
        // DER has no byte-order mark, and must stay as it is.
        let content = match encoding_rs::Encoding::for_bom(&file) {
            Some((encoding, _)) => encoding.decode(&file).0.into_owned().into_bytes(),
            None => file.to_vec(),
        };
        Ok(Self { name: input.name, content })
    }

    /// This tests the modulus of OpenSSL's parameters for primality, so it belongs under the time limit.
    fn parse(self) -> Outcome<Vec<Description>> {
        audit::read(&self.content).map_err(|error| Failure::about(self.name, shown::text(&error.to_string())))
    }
}
