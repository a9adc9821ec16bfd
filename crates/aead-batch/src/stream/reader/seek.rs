//! Seeking a reader, with as few calls to its source as possible.
//!
//! The reader's position is updated last, so that it stays correct if the source fails or panics.

use super::Reader;
use crate::batch::AeadBatch;
use crate::stream::buffer::Pipe;
use crate::stream::error::Error;
use crate::stream::framing::MAX_NUMBER;
use crate::stream::fuse::uninterrupted;
use crate::stream::open_buffer::Next;
use core::ops::ControlFlow;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

/// A seek in progress. It is a state machine, so that it can be resumed after `WouldBlock`.
#[derive(Debug)]
pub struct Seeking {
    to: SeekFrom,
    step: Step,
    /// The error of a failed seek. It is reported once the reader has returned to its old position.
    error: Option<io::Error>,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Plan,
    /// Move the source to a segment that may not exist.
    Try(u64),
    /// Find out whether that segment exists, by reading from it now. A later `read` could not seek back if it
    /// does not.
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

    /// Goes on with the seek, and returns the new position.
    pub fn resume<C: AeadBatch, R: Read + Seek>(
        &mut self,
        reader: &mut Reader<C, R>,
    ) -> io::Result<u64> {
        loop {
            match reader.step(self.to, self.step) {
                Ok(ControlFlow::Continue(step)) => self.step = step,
                Ok(ControlFlow::Break(position)) => {
                    reader.buffer.position = position;
                    return self.error.take().map_or(Ok(position), Err);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
                Err(error) if matches!(self.to, SeekFrom::End(_)) => {
                    *self = Self::new(SeekFrom::Start(reader.buffer.position));
                    self.error = Some(error);
                }
                Err(error) => return Err(self.error.take().unwrap_or(error)),
            }
        }
    }
}

impl<C: AeadBatch, R: Read + Seek> Seek for Reader<C, R> {
    /// A jump seeks the source once, and reads one segment. A seek from the end checks the last
    /// segment first. As in a file, a seek may pass the end.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        Seeking::new(to).resume(self)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.buffer.position)
    }
}

impl<C: AeadBatch, R: Read + Seek> Reader<C, R> {
    /// Performs one step, and returns either the next step or the new position.
    fn step(&mut self, to: SeekFrom, step: Step) -> io::Result<ControlFlow<u64, Step>> {
        let out_of_range = || io::Error::new(ErrorKind::InvalidInput, "a seek out of range");
        let from = |start: u64, offset| start.checked_add_signed(offset).ok_or_else(out_of_range);
        // In a seek from the end, the target is unknown until the last segment has been opened.
        let target = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => Some(from(self.buffer.position, offset)?),
            SeekFrom::End(offset) => {
                self.buffer.total().map(|total| from(total, offset)).transpose()?
            }
        };
        let number =
            target.map_or(u64::MAX, |position| position / self.buffer.key.framing.len as u64);
        let next = match (step, target) {
            (Step::Plan | Step::ReadEnd, Some(position)) if self.buffer.reaches(position) => {
                return Ok(ControlFlow::Break(position));
            }
            (Step::ReadEnd, None) => self.advance(&mut []).map(|_| Step::ReadEnd)?,
            (Step::Plan | Step::ReadEnd, _) if number <= MAX_NUMBER => Step::Try(number),
            (Step::Plan | Step::ReadEnd, _) => Step::Measure,
            (Step::Try(number), _) => match self.move_source(number) {
                Err(error) if error.kind() == ErrorKind::InvalidInput => Step::Measure,
                moved => moved.map(|()| Step::Probe)?,
            },
            (Step::Probe, _) => match uninterrupted(|| self.source.read(self.buffer.room_for(0))) {
                Ok(count @ 1..) => {
                    let flow = self.arrive(target);
                    return self.buffer.add(count).map(|()| flow);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(error),
                // Some sources report an error for a read past their end. If the error is real, a later read
                // will report it again.
                _ => Step::Measure,
            },
            (Step::Measure, _) => Step::Move(number.min(self.last_number()?)),
            (Step::Move(number), _) => {
                return self.move_source(number).map(|()| self.arrive(target));
            }
        };
        Ok(ControlFlow::Continue(next))
    }

    /// Called when the source is at the position from which reading continues.
    fn arrive(&mut self, target: Option<u64>) -> ControlFlow<u64, Step> {
        self.buffer.next = Next::Segments;
        target.map_or(ControlFlow::Continue(Step::ReadEnd), ControlFlow::Break)
    }

    fn last_number(&mut self) -> io::Result<u64> {
        let origin = self.leave_for(0)?;
        let sealed_len = self.source.seek(SeekFrom::End(0))?.saturating_sub(origin);
        let last = sealed_len.saturating_sub(1) / self.buffer.key.framing.stride as u64;
        if last > MAX_NUMBER {
            self.buffer.next = Next::Damage;
            return Err(Error::Damaged.into());
        }
        Ok(last)
    }

    fn move_source(&mut self, number: u64) -> io::Result<()> {
        let place = self.leave_for(number)?.checked_add(self.buffer.input_offset());
        self.source.seek(SeekFrom::Start(place.ok_or(ErrorKind::InvalidInput)?)).map(drop)
    }

    /// Empties the buffer before the source moves to the segment `number`, and returns the origin.
    fn leave_for(&mut self, number: u64) -> io::Result<u64> {
        let origin = match self.origin {
            Some(origin) => origin,
            None => {
                let origin = self.source.stream_position()?.checked_sub(self.buffer.input_offset());
                *self.origin.insert(origin.ok_or(Error::Damaged)?)
            }
        };
        self.buffer.jump(number);
        Ok(origin)
    }
}
