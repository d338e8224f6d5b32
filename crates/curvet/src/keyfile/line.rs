//! The lines of a batch: bare keys in fields.

use super::error::{Cause, Error};
use super::key::{Origin, Role, algorithm_for_length};
use super::scan::{self, is_space, one_of};
use super::{Wiped, digits, text};
use crate::Algorithm;

const MAX_FIELDS: usize = 2;

/// Reads lines whose fields have given roles. It allocates only to make room for a longer field than before.
pub struct LineReader {
    roles: &'static [Role],
    scratch: Wiped,
}

impl LineReader {
    /// For lines with one field for each of `roles`, which are one or two.
    pub fn new(roles: &'static [Role]) -> Self {
        debug_assert!((1..=MAX_FIELDS).contains(&roles.len()));
        Self { roles, scratch: digits::scratch(0) }
    }

    /// Whether `line` has only separators, white space and a comment.
    pub fn is_blank(line: &[u8]) -> bool {
        matches!(Self::new(&[Role::Secret]).fields(line), Ok(None))
    }

    /// The algorithm that the length of a key on `line` tells.
    pub fn algorithm_by_length(&mut self, line: &[u8]) -> Option<Algorithm> {
        let fields = self.fields(line).ok()??;
        fields[..self.roles.len()].iter().find_map(|field| algorithm_for_length(self.decode(field).ok()?.1.len()))
    }

    /// Gives each key of `line` to `take`, in order, until one is refused. Returns false for a blank or comment line.
    #[inline]
    pub fn read(
        &mut self,
        line: &[u8],
        algorithm: Algorithm,
        mut take: impl FnMut(Role, &[u8]),
    ) -> Result<bool, Error> {
        let Some(fields) = self.fields(line)? else { return Ok(false) };
        for (&role, field) in self.roles.iter().zip(fields) {
            let (digits, key) = self.decode(field)?;
            if key.len() != role.bytes(algorithm) {
                let expected = Some((algorithm.name(), role.bytes(algorithm)));
                return Err(Cause::Length { expected, found: key.len(), origin: Origin::Digits(digits) }.into());
            }
            take(role, key);
        }
        Ok(true)
    }

    /// Empty fields at the end do not count: a spreadsheet pads each row to the widest.
    fn fields<'a>(&self, line: &'a [u8]) -> Result<Option<[&'a [u8]; MAX_FIELDS]>, Cause> {
        let mut fields = [&line[..0]; MAX_FIELDS];
        let mut found = 0;
        let mut rest = scan::trim(line);
        for index in 0.. {
            let (field, after) = rest.split_at(scan::span_until(rest, |byte| is_space(byte) | one_of(b",;#")(byte)));
            let field = text::unquote(field);
            if !field.is_empty() {
                found = index + 1;
                if let Some(place) = fields.get_mut(index) {
                    *place = field;
                }
            }
            rest = scan::skip(after, one_of(b" \t"));
            if rest.is_empty() || scan::starts_in(rest, |byte| is_space(byte) | (byte == b'#')) {
                break;
            }
            rest = scan::skip(&rest[usize::from(scan::starts_in(rest, one_of(b",;")))..], one_of(b" \t"));
        }
        // Otherwise a file with such line ends would pass for its first line.
        if !rest.is_empty() && (!scan::starts_in(rest, one_of(b"#")) || scan::any(rest, one_of(b"\r"))) {
            return Err(Cause::Malformed("line: it must end in LF or CRLF"));
        }
        match found {
            0 => Ok(None),
            _ if found == self.roles.len() => Ok(Some(fields)),
            _ => Err(Cause::Fields { expected: self.roles.len(), found }),
        }
    }

    fn decode(&mut self, field: &[u8]) -> Result<(digits::Digits, &[u8]), Cause> {
        if self.scratch.len() < digits::scratch_bytes(field.len()) {
            self.scratch = digits::scratch(field.len().next_power_of_two());
        }
        match digits::decode_into(&mut self.scratch, field) {
            Ok((digits, length)) => Ok((digits, &self.scratch[..length])),
            Err(Cause::NotAKey) => Err(Cause::NotDigits),
            Err(cause) => Err(cause),
        }
    }
}
