//! A private copy of a message, or of one piece at a time, which no other thread or process can change.

use core::hint::black_box;

use crate::{Error, Message};

/// The longest message that is kept whole. Every signature pays to wipe this much stack, and a small device to have it.
pub const WINDOW_BYTES: usize = if cfg!(target_pointer_width = "64") { 2048 } else { 512 };

pub struct Window {
    bytes: [u8; WINDOW_BYTES],
    filled: usize,
    /// Whether earlier bytes of the message have made room for these.
    has_moved: bool,
}

impl Window {
    pub const EMPTY: Self = Self { bytes: [0; WINDOW_BYTES], filled: 0, has_moved: false };

    /// Reads the message once, and gives `absorb` each piece from the copy.
    pub fn read(&mut self, message: &mut dyn Message, absorb: &mut dyn FnMut(&[u8])) -> Result<(), Error> {
        (self.filled, self.has_moved) = (0, false);
        message.read(&mut |mut piece| {
            while !piece.is_empty() {
                if self.filled == WINDOW_BYTES {
                    absorb(&self.bytes);
                    (self.filled, self.has_moved) = (0, true);
                }
                let (fitting, rest) = piece.split_at(piece.len().min(WINDOW_BYTES - self.filled));
                self.bytes[self.filled..][..fitting.len()].copy_from_slice(fitting);
                // The compiler takes a slice never to change, and might otherwise read it in place of the copy.
                black_box(&mut self.bytes);
                self.filled += fitting.len();
                piece = rest;
            }
        })?;
        absorb(&self.bytes[..self.filled]);
        Ok(())
    }

    /// What the last reading gave, if all of it fitted.
    pub fn whole_message(&self) -> Option<&[u8]> {
        (!self.has_moved).then(|| &self.bytes[..self.filled])
    }
}
