//! Moving a reader, with as few calls of its source as that takes.
//!
//! The position changes last, so that it stays true if the source fails or panics.

use super::{Next, Reader};
use crate::batch::AeadBatch;
use crate::stream::error::Error;
use crate::stream::framing::MAX_NUMBER;
use core::ops::ControlFlow;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// A seek under way. It goes in steps, so that it can be resumed after `WouldBlock`.
#[derive(Debug)]
pub struct Seeking {
    to: SeekFrom,
    step: Step,
    /// Why the seek has failed. The reader is then on its way back to where it was.
    error: Option<io::Error>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Plan,
    /// Move the source to a segment that may not exist.
    Try(u64),
    /// Learn whether that segment exists, by reading from it. A later `read` could not seek back.
    Probe,
    /// Ask the source for its length.
    Measure,
    /// Move the source to a segment that exists.
    Move(u64),
    /// Open the last segment, which authenticates the length.
    ReadEnd,
}

impl Seeking {
    /// A seek that has not begun.
    pub fn new(to: SeekFrom) -> Self {
        Self { to, step: Step::Plan, error: None }
    }
}

/// Goes on with a seek, and returns the new position.
pub fn resume_seek<C: AeadBatch, R: Read + Seek>(
    reader: &mut Reader<C, R>,
    seeking: &mut Seeking,
) -> io::Result<u64> {
    loop {
        match reader.step(seeking.to, seeking.step) {
            Ok(ControlFlow::Continue(step)) => seeking.step = step,
            Ok(ControlFlow::Break(position)) => {
                reader.position = position;
                return seeking.error.take().map_or(Ok(position), Err);
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
            Err(error) if matches!(seeking.to, SeekFrom::End(_)) => {
                let back = Seeking::new(SeekFrom::Start(reader.position));
                *seeking = Seeking { error: Some(error), ..back };
            }
            Err(error) => return Err(seeking.error.take().unwrap_or(error)),
        }
    }
}

impl<C: AeadBatch, R: Read + Seek> Seek for Reader<C, R> {
    /// A jump seeks the source once, and reads one segment. A seek from the end checks the last
    /// segment first. As in a file, a seek may pass the end.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        resume_seek(self, &mut Seeking::new(to))
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.position)
    }
}

impl<C: AeadBatch, R: Read + Seek> Reader<C, R> {
    /// Whether reading can go on at `position` with the source where it stands.
    fn reaches(&self, position: u64) -> bool {
        let number = position / self.key.framing.len as u64;
        let is_ahead = match self.next {
            Next::Segments if position != self.position => number == self.next_number(),
            Next::Segments | Next::ExpectedEnd => number >= self.first,
            Next::End | Next::Damage | Next::Unknown => false,
        };
        is_ahead || self.opened_at(position).is_some() || self.is_past_end(position)
    }

    /// Takes one step, and gives the next or the new position.
    fn step(&mut self, to: SeekFrom, step: Step) -> io::Result<ControlFlow<u64, Step>> {
        let out_of_range = || io::Error::new(ErrorKind::InvalidInput, "a seek out of range");
        let from = |start: u64, offset| start.checked_add_signed(offset).ok_or_else(out_of_range);
        // In a seek from the end, the target is unknown until the last segment has been opened.
        let target = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => Some(from(self.position, offset)?),
            SeekFrom::End(offset) => self.total.map(|total| from(total, offset)).transpose()?,
        };
        let number = target.map_or(u64::MAX, |position| position / self.key.framing.len as u64);
        let next = match (step, target) {
            (Step::Plan | Step::ReadEnd, Some(position)) if self.reaches(position) => {
                return Ok(ControlFlow::Break(position));
            }
            (Step::ReadEnd, None) => self.advance().map(|()| Some(Step::ReadEnd))?,
            (Step::Plan | Step::ReadEnd, _) if number <= MAX_NUMBER => Some(Step::Try(number)),
            (Step::Plan | Step::ReadEnd, _) => Some(Step::Measure),
            (Step::Try(number), _) => match self.move_source(number) {
                Err(error) if error.kind() == ErrorKind::InvalidInput => Some(Step::Measure),
                moved => moved.map(|()| Some(Step::Probe))?,
            },
            (Step::Probe, _) => match self.read_source(self.key.framing.stride) {
                Ok(1..) => None,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
                // Some sources refuse a read past their end. A lasting error will come again.
                _ => Some(Step::Measure),
            },
            (Step::Measure, _) => Some(Step::Move(number.min(self.last_number()?))),
            (Step::Move(number), _) => self.move_source(number).map(|()| None)?,
        };
        // With no next step, the source stands where reading can go on.
        Ok(next.map(ControlFlow::Continue).unwrap_or_else(|| {
            self.next = Next::Segments;
            target.map_or(ControlFlow::Continue(Step::ReadEnd), ControlFlow::Break)
        }))
    }

    fn last_number(&mut self) -> io::Result<u64> {
        let origin = self.leave()?;
        let sealed_len = self.source.seek(SeekFrom::End(0))?.saturating_sub(origin);
        let last = sealed_len.saturating_sub(1) / self.key.framing.stride as u64;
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
