//! `expand_message_xmd` of RFC 9380, section 5.3.1.

use sha2::Sha512;
use sha2::digest::common::BlockSizeUser;
use sha2::digest::{Digest, Output};

use crate::Tag;
use crate::cpu::{Cpu, MAX_LANES};
use crate::sha512::{Parts, Start, digest_each};

/// What all messages under one tag share.
pub struct Expander<'t, H: Digest> {
    /// After the block of zeros, and whatever has been absorbed.
    padded: H,
    domain: Domain<'t, H>,
}

impl<'t, H: Digest + BlockSizeUser + Clone> Expander<'t, H> {
    pub fn new(tag: Tag<'t>) -> Self {
        Self { padded: H::new_with_prefix(&[0; 128][..H::block_size()]), domain: Domain::new(tag) }
    }

    /// Puts `piece` in front of every later message, after any earlier piece.
    pub fn absorb(&mut self, piece: &[u8]) {
        self.padded.update(piece);
    }

    /// Fills `out`, which is at most 255 digests long.
    pub fn expand(&self, out: &mut [u8], message: &[u8]) {
        self.domain.expand_by::<1>(out, out.len(), &[message], |digests, is_padded, inputs| {
            let hasher = if is_padded { self.padded.clone() } else { H::new() };
            digests[0] = inputs[0].iter().fold(hasher, Digest::chain_update).finalize();
        });
    }
}

/// A tag, and the digest that stands for it if it is too long.
struct Domain<'t, H: Digest> {
    tag: &'t [u8],
    short_tag: Option<Output<H>>,
}

impl<'t, H: Digest> Domain<'t, H> {
    fn new(tag: Tag<'t>) -> Self {
        let tag = tag.as_bytes();
        let short_tag = (tag.len() > 255).then(|| H::new_with_prefix("H2C-OVERSIZE-DST-").chain_update(tag).finalize());
        Self { tag, short_tag }
    }

    /// Gives each of up to `MOST` messages so many bytes of `out`. `hash_each` is told whether its inputs follow the padding.
    #[inline(always)]
    fn expand_by<const MOST: usize>(
        &self,
        out: &mut [u8],
        length_of_each: usize,
        messages: &[&[u8]],
        hash_each: impl Fn(&mut [Output<H>], bool, &[Parts]),
    ) {
        let tag = self.short_tag.as_deref().unwrap_or(self.tag);
        let tag_length = &[tag.len() as u8];
        let length = &(length_of_each as u16).to_be_bytes();
        let blank = || -> [Output<H>; MOST] { core::array::from_fn(|_| Default::default()) };
        let count = messages.len();

        let mut seeds = blank();
        let inputs: [Parts; MOST] =
            core::array::from_fn(|i| [messages[i.min(count - 1)], length, &[0], tag, tag_length]);
        hash_each(&mut seeds[..count], true, &inputs[..count]);

        let mut blocks = blank();
        let digest_bytes = blocks[0].len();
        let mut start = 0;
        for counter in 1..=u8::MAX {
            let filled = digest_bytes.min(length_of_each - start);
            if filled == 0 {
                break;
            }
            let mut mixed = seeds.clone();
            for (mixed, block) in mixed.iter_mut().zip(&blocks) {
                mixed.iter_mut().zip(block).for_each(|(byte, other)| *byte ^= other);
            }
            let counter = &[counter];
            let inputs: [Parts; MOST] = mixed.each_ref().map(|mixed| [mixed, &[][..], counter, tag, tag_length]);
            hash_each(&mut blocks[..count], false, &inputs[..count]);
            for (item, block) in blocks[..count].iter().enumerate() {
                out[item * length_of_each + start..][..filled].copy_from_slice(&block[..filled]);
            }
            start += filled;
        }
    }
}

/// An [`Expander`] for SHA-512 that gives each message a lane.
pub struct BatchExpander<'t> {
    domain: Domain<'t, Sha512>,
    padded: Start,
}

impl<'t> BatchExpander<'t> {
    pub fn new(tag: Tag<'t>) -> Self {
        Self { domain: Domain::new(tag), padded: Start::after(&[0; 128]) }
    }

    /// Fills the output of each of at most `MAX_LANES` messages.
    pub fn expand_each<'m, const LENGTH: usize>(
        &self,
        cpu: Cpu,
        out: &mut [[u8; LENGTH]],
        message: impl Fn(usize) -> &'m [u8],
    ) {
        let mut messages: [&[u8]; MAX_LANES] = [&[]; _];
        let messages = &mut messages[..out.len()];
        messages.iter_mut().enumerate().for_each(|(item, place)| *place = message(item));
        self.domain.expand_by::<MAX_LANES>(out.as_flattened_mut(), LENGTH, messages, |digests, is_padded, inputs| {
            let start = if is_padded { &self.padded } else { &Start::EMPTY };
            digest_each(cpu, Output::<Sha512>::cast_slice_to_core_mut(digests), start, inputs);
        });
    }
}
