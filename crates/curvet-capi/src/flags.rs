//! A batch whose verdicts reach C as one flag for each item.

use std::ops::Range;

use curvet::Error;

use crate::failure::Failure;

/// Items whose verdicts are held at once.
const BLOCK: usize = 256;

/// Gives `run` the items of each block and room for their verdicts, which it turns into flags.
pub fn in_blocks(
    ok: &mut [u8],
    mut run: impl FnMut(&Range<usize>, &mut [Result<(), Error>]) -> Result<(), Error>,
) -> Result<(), Failure> {
    let (mut status, mut outcome) = ([Ok(()); BLOCK], Ok(()));
    for (block, ok) in ok.chunks_mut(BLOCK).enumerate() {
        match run(&(block * BLOCK..block * BLOCK + ok.len()), &mut status[..ok.len()]) {
            Err(Error::SomeRefused) => outcome = Err(Failure::SomeRefused),
            other => other?,
        }
        ok.iter_mut().zip(&status).for_each(|(flag, verdict)| *flag = verdict.is_ok().into());
    }
    outcome
}

/// The bytes of a range of packed items.
pub fn part<'a>(packed: &'a [u8], size: usize, items: &Range<usize>) -> &'a [u8] {
    &packed[items.start * size..items.end * size]
}

pub fn part_mut<'a>(packed: &'a mut [u8], size: usize, items: &Range<usize>) -> &'a mut [u8] {
    &mut packed[items.start * size..items.end * size]
}
