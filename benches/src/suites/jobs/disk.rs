//! Sealed files from file to file, in the page cache of the system's temporary folder.

use super::files::{AGE, CONTEXT, block_on, key};
use crate::{Race, Suite, Target};
use std::cell::LazyCell;
use std::fs::{self, File};
use std::io::{BufReader, Read, Result, Write};
use std::iter::once;
use std::rc::Rc;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

const LEN: usize = 128 << 20;
const SEAL: &str = "seal 128 MiB, file to file";
const OPEN: &str = "open 128 MiB, file to file";

const BLOCKING: &str = "encrypt or decrypt";
const WRITES: &str = "encrypt_with, writes of 8 KiB";
const TOKIO: &str = "async_encrypt or async_decrypt";
const TOKIO_WRITES: &str = "async_encrypt_with, writes of 8 KiB";
const COPY: &str = "a plain copy";
const TOKIO_COPY: &str = "tokio's copy_buf";

/// What a plain copy reads and writes at a time.
const PIECE: usize = 128 << 10;

/// The inputs, which are made only if this suite runs.
struct Files {
    folder: TempDir,
    identity: age::pq::Identity,
}

impl Files {
    fn new() -> Result<Self> {
        let files = Self { folder: TempDir::new()?, identity: age::pq::Identity::generate() };
        let plaintext: Vec<_> = (0..LEN).map(|i| (i % 251) as u8).collect();
        let mut by_age = Vec::new();
        files.seal_by_age(&*plaintext, &mut by_age)?;
        let sealed = key().seal(CONTEXT, &plaintext)?;
        for (name, bytes) in [("plain", plaintext), ("sealed", sealed), ("age", by_age)] {
            let mut file = File::create(files.folder.path().join(name))?;
            file.write_all(&bytes).and_then(|()| file.sync_all())?;
        }
        Ok(files)
    }

    fn seal_by_age(&self, source: impl Read, sink: impl Write) -> Result<()> {
        let encryptor = age::Encryptor::with_recipients(once(&self.identity.to_public() as _));
        let mut writer = encryptor.unwrap().wrap_output(sink)?;
        copy(source, PIECE, &mut writer)?;
        writer.finish().map(drop)
    }

    fn open_by_age(&self, source: File, sink: File) -> Result<()> {
        let decryptor = age::Decryptor::new_buffered(BufReader::new(source)).unwrap();
        copy(decryptor.decrypt(once(&self.identity as _)).unwrap(), PIECE, sink)
    }
}

/// Reads [`PIECE`] at a time, and writes `len` at a time. `io::copy` would have the kernel do it.
fn copy(mut source: impl Read, len: usize, mut sink: impl Write) -> Result<()> {
    let mut buffer = vec![0; PIECE];
    while let count @ 1.. = source.read(&mut buffer)? {
        buffer[..count].chunks(len).try_for_each(|piece| sink.write_all(piece))?;
    }
    Ok(())
}

fn on_tokio<T>(
    source: File,
    sink: File,
    job: impl AsyncFnOnce(tokio::fs::File, tokio::fs::File) -> Result<T>,
) -> Result<()> {
    block_on(job(source.into(), sink.into()));
    Ok(())
}

fn tokio_copy(_: &Files, source: File, sink: File) -> Result<()> {
    on_tokio(source, sink, async |source, mut sink| {
        let mut source = tokio::io::BufReader::with_capacity(PIECE, source);
        tokio::io::copy_buf(&mut source, &mut sink).await
    })
}

fn tokio_writes(_: &Files, source: File, sink: File) -> Result<()> {
    on_tokio(source, sink, async |mut source, sink| {
        let fill = async |mut sink: rocca::file::AsyncSink<'_>| {
            let mut buffer = vec![0; PIECE];
            while let count @ 1.. = tokio::io::AsyncReadExt::read(&mut source, &mut buffer).await? {
                for piece in buffer[..count].chunks(8192) {
                    sink.write_all(piece).await?;
                }
            }
            sink.shutdown().await
        };
        key().async_encrypt_with(CONTEXT, sink, fill).await
    })
}

/// A name, the file that it reads, and the job.
type Entrant = (&'static str, &'static str, fn(&Files, File, File) -> Result<()>);

const SEALING: &[Entrant] = &[
    (BLOCKING, "plain", |_, source, sink| key().encrypt(CONTEXT, source, sink).map(drop)),
    (WRITES, "plain", |_, source, sink| {
        key().encrypt_with(CONTEXT, sink, |sink| copy(source, 8192, sink))
    }),
    (TOKIO, "plain", |_, source, sink| {
        on_tokio(source, sink, async |source, sink| {
            key().async_encrypt(CONTEXT, source, sink).await
        })
    }),
    (TOKIO_WRITES, "plain", tokio_writes),
    (COPY, "plain", |_, source, sink| copy(source, PIECE, sink)),
    (TOKIO_COPY, "plain", tokio_copy),
    (AGE, "plain", |files, source, sink| files.seal_by_age(source, sink)),
];

const OPENING: &[Entrant] = &[
    (BLOCKING, "sealed", |_, source, sink| key().decrypt(CONTEXT, source, sink).map(drop)),
    (TOKIO, "sealed", |_, source, sink| {
        on_tokio(source, sink, async |source, sink| {
            key().async_decrypt(CONTEXT, source, sink).await
        })
    }),
    (COPY, "plain", |_, source, sink| copy(source, PIECE, sink)),
    (TOKIO_COPY, "plain", tokio_copy),
    (AGE, "age", Files::open_by_age),
];

pub fn suite() -> Suite {
    let files = Rc::new(LazyCell::new(|| Files::new().unwrap()));
    let races = [(SEAL, SEALING), (OPEN, OPENING)].map(|(label, entrants)| {
        let mut race = Race::new(label, LEN);
        for &(name, input, job) in entrants {
            let (timed, untimed) = (files.clone(), files.clone());
            race.add(name, move |_| {
                let [source, sink] = [input, "output"].map(|name| timed.folder.path().join(name));
                job(&timed, File::open(source).unwrap(), File::create(&sink).unwrap()).unwrap();
                assert!(sink.metadata().unwrap().len() >= LEN as u64);
            });
            race.prepare_last(move |_| _ = fs::remove_file(untimed.folder.path().join("output")));
        }
        race
    });
    let target = |ours, against| Target { ours, against };
    let (plain, tokio) = ((COPY, &[COPY][..]), (TOKIO_COPY, &[TOKIO_COPY][..]));
    Suite {
        name: "Jobs: from file to file",
        races: races.into(),
        targets: vec![
            target(BLOCKING, (AGE, &[AGE])),
            target(BLOCKING, plain),
            target(WRITES, plain),
            target(TOKIO, tokio),
            target(TOKIO_WRITES, tokio),
        ],
    }
}
