//! Cutting a stream of text into blocks of whole lines.

use curvet::keyfile::front_end::{Charset, blank_wide_spaces};

use super::{BLOCK_ITEMS, Wiped, append};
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
}

pub struct Lines {
    input: Input,
    /// `None` until enough is read to see a byte-order mark.
    charset: Option<Charset>,
    /// Its first `undecoded` bytes wait for the rest of a mark or of a UTF-16 unit.
    raw: Wiped,
    undecoded: usize,
    /// Decoded, and handed out up to `start`. It has no LF between there and `searched`.
    text: Wiped,
    start: usize,
    searched: usize,
    next_line: u64,
    bytes_read: u64,
    has_ended: bool,
}

impl Lines {
    pub fn new(input: Input) -> Self {
        // Room for an unfinished line, one read after decoding, and a last LF.
        let text = Vec::with_capacity(MAX_LINE_BYTES + 2 * READ_BYTES).into();
        Self {
            input,
            charset: None,
            raw: vec![0; READ_BYTES].into(),
            undecoded: 0,
            text,
            start: 0,
            searched: 0,
            next_line: 1,
            bytes_read: 0,
            has_ended: false,
        }
    }

    /// Fills `block` with the lines that are ready, and waits only if there is none. Returns false at the end.
    pub fn next_block(&mut self, block: &mut Block) -> Outcome<bool> {
        block.ends.clear();
        loop {
            let pending = &self.text[self.start..];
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
        self.text.drain(..self.start);
        (self.start, self.searched) = (0, self.text.len());
        let count = self.input.read(&mut self.raw[self.undecoded..])?;
        self.bytes_read += count as u64;
        self.has_ended = count == 0;

        let filled = self.undecoded + count;
        let mut bytes = &self.raw[..filled];
        let may_be_mark = filled < 3 && !bytes.contains(&b'\n') && !self.has_ended;
        if self.charset.is_none() && !may_be_mark {
            let (charset, rest) = Charset::detect(bytes);
            (self.charset, bytes) = (Some(charset), rest);
        }
        self.undecoded = match self.charset {
            None => bytes.len(),
            Some(charset) => {
                let odd = if charset == Charset::Utf8 || self.has_ended { 0 } else { bytes.len() % 2 };
                charset.append_utf8(&mut self.text, &bytes[..bytes.len() - odd]);
                odd
            }
        };
        self.raw.copy_within(filled - self.undecoded..filled, 0);
        if self.has_ended && self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b'\n');
        }
        Ok(())
    }
}

fn fits(line: &[u8]) -> bool {
    line.len() <= MAX_LINE_BYTES || line.len() == MAX_LINE_BYTES + 1 && line.ends_with(b"\r")
}
