//! The names of functions and types, and patterns for them.

use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

/// A function's whole Rust name, as a number. Unlike its symbol, it is the same in two builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub u32);

impl Name {
    pub fn of(text: &'static str) -> Self {
        static NAMES: LazyLock<Mutex<FxHashMap<&str, u32>>> = LazyLock::new(Default::default);
        let mut names = NAMES.lock().expect("no holder panics");
        let next = names.len() as u32;
        Self(*names.entry(text).or_insert(next))
    }
}

/// Modules that hold a system of their own, and so tell its items from a neighbour's.
const SYSTEMS: [&str; 7] = ["bls12_381", "bn254", "fourq", "kummer", "xline", "sntrup739", "sntrup761"];

/// A short name. An item of `arith` loses its path, and one of another kernel keeps that of its crate or system.
pub(super) fn title(mut name: &str) -> String {
    let mut title = String::new();
    while let Some(start) = name.find("curvet_") {
        let length =
            name[start..].find(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).unwrap_or(name.len() - start);
        let path = name[start..start + length].trim_end_matches(':');
        let segments = Vec::from_iter(path["curvet_".len()..].split("::"));
        title += &name[..start];
        if segments[0] != "arith" && segments.len() > 1 {
            title +=
                segments[1..segments.len() - 1].iter().find(|module| SYSTEMS.contains(module)).unwrap_or(&segments[0]);
            title += "::";
        }
        title += segments[segments.len() - 1];
        name = &name[start + path.len()..];
    }
    title + name
}

/// What each `*` stands for, if the pattern fits the whole name. One stands for any text whose angle brackets are balanced.
pub fn matches<'a>(pattern: &str, name: &'a str) -> Option<Vec<&'a str>> {
    let Some((literal, pattern)) = pattern.split_once('*') else { return (pattern == name).then(Vec::new) };
    let name = name.strip_prefix(literal)?;
    let next = pattern.bytes().next();
    let mut depth = 0;
    for end in 0..=name.len() {
        let byte = name.as_bytes().get(end).copied();
        if depth == 0
            && byte == next
            && let Some(mut later) = matches(pattern, &name[end..])
        {
            later.insert(0, &name[..end]);
            return Some(later);
        }
        match byte {
            Some(b'<') => depth += 1,
            Some(b'>') if depth == 0 => break,
            Some(b'>') => depth -= 1,
            _ => {}
        }
    }
    None
}

/// A type's name, cut into its head and its arguments.
pub struct TypeName<'a>(pub &'a str, pub Vec<&'a str>);

impl<'a> TypeName<'a> {
    pub fn of(name: &'a str) -> Self {
        let Some((head, rest)) = name.split_once('<') else { return Self(name, Vec::new()) };
        let (mut rest, mut arguments) = (&rest[..rest.len() - 1], Vec::new());
        while let Some(parts) = matches("*, *", rest) {
            arguments.push(parts[0]);
            rest = parts[1];
        }
        arguments.push(rest);
        Self(head, arguments)
    }
}

#[test]
fn a_wildcard_keeps_its_brackets_balanced() {
    assert_eq!(matches("<* as Field>::*", "<A<B as Field>::C as Field>::mul"), Some(vec!["A<B as Field>::C", "mul"]));
    assert_eq!(matches("<A<*>>::f", "<A<B>>::g::<C<D>>::f"), None);
    assert_eq!(TypeName::of("A<B<C, D>, 4>").1, ["B<C, D>", "4"]);
    assert_eq!(title("<curvet_arith::a::B<curvet_pairing::bn254::c::D>>::f::<core::E>"), "<B<bn254::D>>::f::<core::E>");
}
