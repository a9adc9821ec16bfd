//! Making the first error of a sink or source permanent.

use super::buffer::Pipe;
use std::io::{self, ErrorKind, Read, Write};
use std::{borrow::Cow, string::ToString};

/// Stops all calls after one has failed or panicked. A sink or source that has failed may have lost data,
/// and may then report success.
#[derive(Debug, Default)]
pub struct Fuse {
    error: Option<(ErrorKind, Cow<'static, str>)>,
    is_strict: bool,
}

impl Fuse {
    /// A fuse for which `WouldBlock` is permanent too. The default one allows a retry after it.
    pub fn strict() -> Self {
        Self { error: None, is_strict: true }
    }

    /// The earlier failure, if there was one.
    #[inline]
    pub fn check(&self) -> io::Result<()> {
        self.error.as_ref().map_or(Ok(()), |(kind, text)| Err(io::Error::new(*kind, &**text)))
    }

    /// Makes the call and retries it after `Interrupted`, unless an earlier call has failed.
    pub fn watch<T>(&mut self, call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        self.check()?;
        self.error = Some((ErrorKind::Other, "an earlier read or write has panicked".into()));
        let outcome = uninterrupted(call);
        let error = outcome.as_ref().err();
        let error = error.filter(|error| self.is_strict || error.kind() != ErrorKind::WouldBlock);
        self.error = error.map(|error| (error.kind(), error.to_string().into()));
        outcome
    }

    /// Reads from `source` into `pipe`, once.
    pub fn receive(&mut self, pipe: &mut impl Pipe, source: &mut impl Read) -> io::Result<()> {
        self.watch(|| source.read(pipe.room()?).and_then(|count| pipe.add(count)))
    }

    /// Writes a `part` of the pipe's output to `sink`. Unlike `write_all`, it can be resumed after `WouldBlock`.
    pub fn send<P: Pipe>(
        &mut self,
        pipe: &mut P,
        part: impl Fn(&P) -> &[u8],
        sink: &mut impl Write,
    ) -> io::Result<()> {
        while let bytes @ [_, ..] = part(pipe) {
            let count = self.watch(|| match sink.write(bytes)? {
                0 => Err(ErrorKind::WriteZero.into()),
                count => Ok(count),
            })?;
            pipe.consume(count);
        }
        Ok(())
    }
}

/// Makes the call again for as long as it is interrupted.
pub(super) fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
