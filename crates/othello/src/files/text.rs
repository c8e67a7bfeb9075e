//! A text of any length, of which only the part that is being read is in memory.

use std::io::{self, BufRead, Read};

use crate::error::{Error, Place};

/// How many bytes are decoded at a time. So much is always in hand, and no game may be longer.
const BLOCK: usize = 1 << 20;

pub(super) struct Text<R, D> {
    file: R,
    decode: D,
    /// UTF-16's byte order mark, if the file has one. Each block needs it.
    mark: Option<[u8; 2]>,
    decoded: String,
    /// How much of that has been read, and the line on which the rest begins.
    offset: usize,
    line: usize,
    is_all_decoded: bool,
}

impl<R: BufRead, D: Fn(&[u8]) -> io::Result<String>> Text<R, D> {
    pub fn new(file: R, decode: D) -> Self {
        Self {
            file,
            decode,
            mark: None,
            decoded: String::new(),
            offset: 0,
            line: 1,
            is_all_decoded: false,
        }
    }

    /// Has `take` read what comes after any white space, unless the text is at its end.
    pub fn next<T>(&mut self, take: impl FnOnce(&mut Cursor) -> T) -> Result<Option<T>, Error> {
        loop {
            self.advance(|cursor| _ = cursor.skip_space());
            if self.decoded.len() - self.offset >= BLOCK || self.is_all_decoded {
                break;
            }
            self.decode_block()?;
        }
        let place = Place::Line(self.line);
        let taken = (self.offset < self.decoded.len()).then(|| self.advance(take));
        if self.offset == self.decoded.len() && !self.is_all_decoded {
            return Err(Error::TooLong(BLOCK >> 20).at(place, None));
        }
        Ok(taken)
    }

    fn advance<T>(&mut self, take: impl FnOnce(&mut Cursor) -> T) -> T {
        let mut cursor = Cursor {
            rest: &self.decoded[self.offset..],
            line: self.line,
        };
        let taken = take(&mut cursor);
        (self.offset, self.line) = (self.decoded.len() - cursor.rest.len(), cursor.line);
        taken
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let mut block: Vec<u8> = self.mark.into_iter().flatten().collect();
        let length = self
            .file
            .by_ref()
            .take(BLOCK as u64)
            .read_to_end(&mut block)?;
        self.is_all_decoded = length < BLOCK;
        self.mark = (block.first_chunk().copied())
            .filter(|mark| matches!(mark, [0xFF, 0xFE] | [0xFE, 0xFF]));
        // It must not end within a character of UTF-8.
        for _ in 0..3 {
            if let (None, &[byte @ 0x80..0xC0, ..]) = (self.mark, self.file.fill_buf()?) {
                block.push(byte);
                self.file.consume(1);
            }
        }
        self.decoded.drain(..std::mem::take(&mut self.offset));
        self.decoded += &(self.decode)(&block)?;
        Ok(())
    }
}

/// What is left of a text, and the line on which that begins.
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub line: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let bytes = self.rest.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        self.line += (0..length).filter(ends_line).count();
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// All up to the first such character, or to the end.
    pub fn take_until(&mut self, is_end: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_until(|next| matches!(next, '\n' | '\r'))
    }

    /// Goes past a mark, if it is next.
    pub fn skip(&mut self, mark: &str) -> bool {
        let is_next = self.rest.starts_with(mark);
        self.take(if is_next { mark.len() } else { 0 });
        is_next
    }

    /// Goes past white space, and the byte order marks of files that were joined. Gives the
    /// character that follows.
    pub fn skip_space(&mut self) -> Option<char> {
        self.take_until(|next| !next.is_whitespace() && next != '\u{FEFF}');
        self.rest.chars().next()
    }
}
