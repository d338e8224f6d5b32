//! DER's tags, lengths and values. Unlike a general decoder, this can step into a value that is cut short.

pub const INTEGER: u8 = 0x02;
pub const BIT_STRING: u8 = 0x03;
pub const OCTET_STRING: u8 = 0x04;
pub const NULL: u8 = 0x05;
pub const OID: u8 = 0x06;
pub const SEQUENCE: u8 = 0x30;
pub const CONSTRUCTED_0: u8 = 0xa0;
pub const CONSTRUCTED_1: u8 = 0xa1;
pub const PRIMITIVE_1: u8 = 0x81;

/// The bytes that are left. A call that gives `None` consumes nothing.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// Passes a header with this tag, in any spelling, and gives the length that it declares.
    pub fn enter(&mut self, tag: u8) -> Option<usize> {
        let (&first, mut rest) = self.0.strip_prefix(&[tag])?.split_first()?;
        let length = match first {
            ..0x80 => first.into(),
            0x80..=0x84 => {
                let digits = rest.split_off(..usize::from(first - 0x80))?;
                digits.iter().fold(0, |length, &digit| length << 8 | usize::from(digit))
            }
            _ => return None,
        };
        self.0 = rest;
        Some(length)
    }

    /// Passes a whole value with this tag and the shortest header, and gives its content.
    pub fn take(&mut self, tag: u8) -> Option<Self> {
        let mut rest = *self;
        let length = rest.enter(tag)?;
        let shortest = if length < 0x80 { 2 } else { 3 + length.ilog2() as usize / 8 };
        if self.0.len() - rest.0.len() != shortest || self.0[1] == 0x80 {
            return None;
        }
        let content = rest.0.split_off(..length)?;
        *self = rest;
        Some(Self(content))
    }

    /// Like [`take`](Self::take), for a value that nothing may follow.
    pub fn take_last(mut self, tag: u8) -> Option<Self> {
        self.take(tag).filter(|_| self.0.is_empty())
    }

    /// The content of a bit string, which must be whole bytes.
    pub fn bits(self) -> Option<&'a [u8]> {
        self.0.strip_prefix(&[0])
    }
}
