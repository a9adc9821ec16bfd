//! A file that must not change while it is read, or the reader would get a mix of old and new.

use std::fs::File;
use std::io::{Error, Read, Result};
use std::time::{Duration, SystemTime};

/// A kernel stamps files from a clock that ticks at least this often.
const TICK: Duration = Duration::from_millis(20);

/// Gives an error in place of its end, if its length or its time of modification has changed.
pub(crate) struct Steady {
    pub(super) file: File,
    before: Option<Stamp>,
    /// A terminal reports its end once, and then waits for more.
    has_ended: bool,
}

type Stamp = (u64, Option<SystemTime>);

/// Only a regular file has one.
fn stamp(file: &File) -> Result<Option<Stamp>> {
    file.metadata().map(|found| found.is_file().then(|| (found.len(), found.modified().ok())))
}

impl Steady {
    pub(super) fn new(file: File) -> Self {
        let before = stamp(&file).unwrap_or_default();
        // A write in the same tick as the last one would leave the time as it is.
        let age = before.and_then(|(_, time)| time?.elapsed().ok());
        std::thread::sleep(age.map_or(Duration::ZERO, |age| TICK.saturating_sub(age)));
        Self { file, before, has_ended: false }
    }

    pub(super) fn len(&self) -> Option<u64> {
        self.before.map(|(len, _)| len)
    }
}

impl Read for Steady {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = if self.has_ended { 0 } else { self.file.read(buffer)? };
        self.has_ended |= count == 0 && !buffer.is_empty();
        if self.has_ended && self.before.is_some() && stamp(&self.file)? != self.before {
            return Err(Error::other("the file changed while it was read"));
        }
        Ok(count)
    }
}
