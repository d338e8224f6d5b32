//! `expand_message_xmd` of RFC 9380, section 5.3.1.

use sha2::digest::common::BlockSizeUser;
use sha2::digest::{Digest, Output};

/// Fills `out`, which is at most 255 digests long.
pub fn expand<H: Digest + BlockSizeUser>(out: &mut [u8], message: &[u8], tag: &[u8]) {
    let short_tag = (tag.len() > 255).then(|| H::new_with_prefix("H2C-OVERSIZE-DST-").chain_update(tag).finalize());
    let tag = short_tag.as_deref().unwrap_or(tag);
    let finish = |hasher: H, counter: u8| {
        hasher.chain_update([counter]).chain_update(tag).chain_update([tag.len() as u8]).finalize()
    };

    let padded = H::new_with_prefix(&[0; 128][..H::block_size()]).chain_update(message);
    let mut seed = finish(padded.chain_update((out.len() as u16).to_be_bytes()), 0);
    let (mut block, mut rest) = (Output::<H>::default(), out);
    for counter in 1..=u8::MAX {
        let Some(chunk) = rest.split_off_mut(..rest.len().min(block.len())).filter(|chunk| !chunk.is_empty()) else {
            break;
        };
        block.iter_mut().zip(&seed).for_each(|(byte, seed)| *byte ^= seed);
        block = finish(H::new_with_prefix(&block), counter);
        chunk.copy_from_slice(&block[..chunk.len()]);
    }
    crate::cpu::secret::wipe(&mut seed, 0);
    crate::cpu::secret::wipe(&mut block, 0);
}
