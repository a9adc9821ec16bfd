//! Moving a reader, with as few calls of its source as that takes.
//!
//! The position changes last, so that it stays true if the source fails or panics.

use super::{Next, Reader};
use crate::batch::AeadBatch;
use crate::stream::error::Error;
use crate::stream::format::MAX_NUMBER;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

impl<C: AeadBatch, R: Read + Seek> Seek for Reader<C, R> {
    /// A jump seeks the source once, and reads one segment. A seek from the end checks the last
    /// segment first. As in a file, a seek may pass the end.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = match to {
            SeekFrom::Start(position) => Ok(Some(position)),
            SeekFrom::Current(offset) => Ok(self.position.checked_add_signed(offset)),
            SeekFrom::End(offset) => self.total().map(|total| total.checked_add_signed(offset)),
        };
        let out_of_range = || io::Error::new(ErrorKind::InvalidInput, "a seek out of range");
        let target = target.and_then(|target| target.ok_or_else(out_of_range));
        // After an error, reading goes on from where it was.
        let position = *target.as_ref().unwrap_or(&self.position);
        let arrival = if self.reaches(position) { Ok(()) } else { self.jump(position) };
        target.and(arrival)?;
        self.position = position;
        Ok(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl<C: AeadBatch, R: Read + Seek> Reader<C, R> {
    /// Whether reading can go on at `position` with the source where it stands.
    fn reaches(&self, position: u64) -> bool {
        let number = position / self.format.layout.len as u64;
        let is_ahead = match self.next {
            Next::Segments if position != self.position => number == self.next_number(),
            Next::Segments | Next::ExpectedEnd => number >= self.first,
            Next::End | Next::Damage | Next::Unknown => false,
        };
        is_ahead || self.opened_at(position).is_some() || self.is_past_end(position)
    }

    /// Makes the segment of `position` the next to be opened, or the last one if that comes first.
    fn jump(&mut self, position: u64) -> io::Result<()> {
        let number = position / self.format.layout.len as u64;
        // `read` cannot seek, so this must find out now whether the segment exists. One byte of it
        // shows that. Only otherwise is the length needed, and a lasting error will come again.
        let exists = number <= MAX_NUMBER
            && match self.move_source(number) {
                Err(error) if error.kind() != ErrorKind::InvalidInput => return Err(error),
                moved => {
                    moved.and_then(|()| self.read_source(self.format.layout.stride)).unwrap_or(0)
                        > 0
                }
            };
        if !exists {
            let last = self.last_number()?;
            self.move_source(number.min(last))?;
        }
        self.next = Next::Segments;
        Ok(())
    }

    /// The length of the plaintext, which the last segment authenticates.
    fn total(&mut self) -> io::Result<u64> {
        if self.total.is_none() {
            let last = self.last_number()?;
            self.move_source(last)?;
            self.next = Next::Segments;
        }
        loop {
            match self.total {
                Some(total) => return Ok(total),
                None => self.advance()?,
            }
        }
    }

    fn last_number(&mut self) -> io::Result<u64> {
        let origin = self.leave()?;
        let sealed_len = self.source.seek(SeekFrom::End(0))?.saturating_sub(origin);
        let last = sealed_len.saturating_sub(1) / self.format.layout.stride as u64;
        if last > MAX_NUMBER {
            self.next = Next::Damage;
            return Err(Error::Damaged.into());
        }
        Ok(last)
    }

    fn move_source(&mut self, number: u64) -> io::Result<()> {
        let origin = self.leave()?;
        (self.first, self.in_order_since) = (number, number);
        let place = origin.checked_add(self.source_offset()).ok_or(ErrorKind::InvalidInput)?;
        self.source.seek(SeekFrom::Start(place)).map(drop)
    }

    /// Empties the buffer before the source moves, and returns the origin.
    fn leave(&mut self) -> io::Result<u64> {
        let origin = match self.origin {
            Some(origin) => origin,
            None => {
                let here = self.source.stream_position()?;
                *self.origin.insert(here.checked_sub(self.source_offset()).ok_or(Error::Damaged)?)
            }
        };
        (self.filled, self.opened, self.next) = (0, 0, Next::Unknown);
        Ok(origin)
    }
}
