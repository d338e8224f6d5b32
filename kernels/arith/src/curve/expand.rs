//! `expand_message_xmd` of RFC 9380, section 5.3.1.

use sha2::digest::common::BlockSizeUser;
use sha2::digest::{Digest, Output};

use crate::Tag;

/// What all messages under one tag share.
pub struct Expander<'t, H: Digest> {
    /// After the block of zeros, and whatever has been absorbed.
    padded: H,
    tag: &'t [u8],
    short_tag: Option<Output<H>>,
}

impl<'t, H: Digest + BlockSizeUser + Clone> Expander<'t, H> {
    pub fn new(tag: Tag<'t>) -> Self {
        let tag = tag.as_bytes();
        let short_tag = (tag.len() > 255).then(|| H::new_with_prefix("H2C-OVERSIZE-DST-").chain_update(tag).finalize());
        Self { padded: H::new_with_prefix(&[0; 128][..H::block_size()]), tag, short_tag }
    }

    /// Puts `piece` in front of every later message, after any earlier piece.
    pub fn absorb(&mut self, piece: &[u8]) {
        self.padded.update(piece);
    }

    /// Fills `out`, which is at most 255 digests long.
    pub fn expand(&self, out: &mut [u8], message: &[u8]) {
        let tag = self.short_tag.as_deref().unwrap_or(self.tag);
        let finish = |mut hasher: H, parts: [&[u8]; 2], counter: u8| {
            parts.into_iter().chain([&[counter], tag, &[tag.len() as u8]]).for_each(|part| hasher.update(part));
            hasher.finalize()
        };
        let seed = finish(self.padded.clone(), [message, &(out.len() as u16).to_be_bytes()], 0);
        let mut block = Output::<H>::default();
        let mut rest = out;
        for counter in 1..=u8::MAX {
            let Some(chunk) = rest.split_off_mut(..rest.len().min(block.len())).filter(|chunk| !chunk.is_empty())
            else {
                break;
            };
            block.iter_mut().zip(&seed).for_each(|(byte, seed)| *byte ^= seed);
            block = finish(H::new(), [&block, &[]], counter);
            chunk.copy_from_slice(&block[..chunk.len()]);
        }
    }
}
