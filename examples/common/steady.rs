//! A file that must not change while it is read, or the reader would get a mix of old and new.

use std::fs::{File, Metadata};
use std::io::{Error, Read, Result};
use std::time::{Duration, SystemTime};

/// A kernel stamps files from a clock that ticks at least this often.
const TICK: Duration = Duration::from_millis(20);

/// Gives an error in place of its end, if its length or its times have changed.
pub(super) struct Steady {
    file: File,
    before: Stamp,
}

type Stamp = (u64, Option<SystemTime>, [i64; 2]);

fn stamp(file: &Metadata) -> Stamp {
    // Unlike the time of modification, no program can set this one back.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        [file.ctime(), file.ctime_nsec()]
    };
    #[cfg(not(unix))]
    let changed = [0; 2];
    (file.len(), file.modified().ok(), changed)
}

impl Steady {
    pub(super) fn new(file: File, metadata: &Metadata) -> Self {
        // A write in the same tick as the last one would leave the times as they are.
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        std::thread::sleep(age.map_or(Duration::ZERO, |age| TICK.saturating_sub(age)));
        Self { file, before: stamp(metadata) }
    }
}

impl Read for Steady {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = self.file.read(buffer)?;
        if count == 0 && stamp(&self.file.metadata()?) != self.before {
            return Err(Error::other("the file changed while it was read"));
        }
        Ok(count)
    }
}
