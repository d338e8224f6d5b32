//! Cutting a stream of text into blocks of whole lines.

use curvet::keyfile::front_end::blank_wide_spaces;

use super::BLOCK_ITEMS;
use super::memory::{Wiped, append};
use crate::failure::{Failure, Outcome};
use crate::input::Input;

/// Without its line end.
const MAX_LINE_BYTES: usize = 64 << 10;
const READ_BYTES: usize = 128 << 10;

/// Consecutive lines of the input, in UTF-8.
#[derive(Default)]
pub struct Block {
    /// The number of the first, counted from 1.
    pub first_line: u64,
    /// How much of the input had been read by its end.
    pub bytes_read: u64,
    text: Wiped,
    /// Where each line's LF is.
    ends: Vec<usize>,
}

impl Block {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.ends.iter().scan(0, |start, &end| Some(&self.text[std::mem::replace(start, end + 1)..end]))
    }

    pub fn skip_lines(&mut self, count: usize) {
        let bytes = self.ends.drain(..count).next_back().map_or(0, |end| end + 1);
        self.text.drain(..bytes);
        self.ends.iter_mut().for_each(|end| *end -= bytes);
        self.first_line += count as u64;
    }
}

pub struct Lines {
    input: Input,
    /// It reads UTF-8, unless a byte-order mark says UTF-16.
    decoder: encoding_rs::Decoder,
    raw: Wiped,
    /// Decoded up to `end`, and handed out up to `start`. It has no LF between there and `searched`.
    text: Wiped,
    start: usize,
    searched: usize,
    end: usize,
    next_line: u64,
    bytes_read: u64,
    has_ended: bool,
}

impl Lines {
    pub fn new(input: Input) -> Self {
        let decoder = encoding_rs::UTF_8.new_decoder();
        // Room for an unfinished line with its CR, one read after decoding, and a last LF. The added bytes are for
        // those that the decoder may have kept from the read before.
        let decoded_bytes = decoder.max_utf8_buffer_length(READ_BYTES + 4).expect("a read is small");
        Self {
            input,
            decoder,
            raw: vec![0; READ_BYTES].into(),
            text: vec![0; MAX_LINE_BYTES + 1 + decoded_bytes + 1].into(),
            start: 0,
            searched: 0,
            end: 0,
            next_line: 1,
            bytes_read: 0,
            has_ended: false,
        }
    }

    /// Fills `block` with the lines that are ready, and waits only if there is none. Returns false at the end.
    pub fn next_block(&mut self, block: &mut Block) -> Outcome<bool> {
        block.ends.clear();
        loop {
            let pending = &self.text[self.start..self.end];
            let (from, mut line_start) = (self.searched - self.start, 0);
            let mut ends = memchr::memchr_iter(b'\n', &pending[from..]).map(|end| from + end).take(BLOCK_ITEMS);
            // Ends at a line that is too long, or else at the start of whatever follows.
            let too_long = ends.find(|&end| {
                let fits = fits(&pending[line_start..end]);
                if fits {
                    block.ends.push(end);
                    line_start = end + 1;
                }
                !fits
            });
            if line_start > 0 {
                block.text.clear();
                append(&mut block.text, &pending[..line_start]);
                blank_wide_spaces(&mut block.text);
                (block.first_line, block.bytes_read) = (self.next_line, self.bytes_read);
                self.next_line += block.len() as u64;
                self.start += line_start;
                self.searched = self.start;
                return Ok(true);
            }
            if too_long.is_some() || !fits(pending) {
                let cause = format!("line {} is over 64 KiB, so the run ends there", self.next_line);
                return Err(Failure::about(&self.input.name, cause));
            }
            if self.has_ended {
                return Ok(false);
            }
            self.read_more()?;
        }
    }

    fn read_more(&mut self) -> Outcome {
        self.text.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        (self.start, self.searched) = (0, self.end);
        let count = self.input.read(&mut self.raw)?;
        self.bytes_read += count as u64;
        self.has_ended = count == 0;

        let (_, taken, written, _) =
            self.decoder.decode_to_utf8(&self.raw[..count], &mut self.text[self.end..], self.has_ended);
        debug_assert_eq!(taken, count);
        self.end += written;
        if self.has_ended && self.end > 0 {
            self.text[self.end] = b'\n';
            self.end += 1;
        }
        Ok(())
    }
}

fn fits(line: &[u8]) -> bool {
    line.len() <= MAX_LINE_BYTES || line.len() == MAX_LINE_BYTES + 1 && line.ends_with(b"\r")
}
