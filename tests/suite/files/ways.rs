//! Every way to seal a file, and every way to open one.

use super::*;
use std::ops::Range;
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};

type Seal = fn(&[u8], &mut Vec<u8>) -> io::Result<()>;

pub(super) const SEALS: [Seal; 14] = [
    |plaintext, sink| Write::write_all(sink, &key().seal(CONTEXT, plaintext)?),
    // In parts, from the last to the first.
    |plaintext, sink| {
        let parts: Vec<_> = key().sealer(CONTEXT)?.parts(plaintext.len() as u64, 0)?.collect();
        sink.resize(file::sealed_len(plaintext.len() as u64).unwrap() as usize, 0);
        for part in parts.into_iter().rev() {
            let [from, to] =
                [part.range(), part.sealed_range()].map(|at| at.start as usize..at.end as usize);
            assert_eq!(part.seal(&plaintext[from], &mut sink[to.clone()])?, to.len());
        }
        Ok(())
    },
    |plaintext, sink| {
        assert_eq!(key().encrypt(CONTEXT, plaintext, sink)?, plaintext.len() as u64);
        Ok(())
    },
    |plaintext, sink| {
        let (mut sealer, (whole, rest)) =
            (key().sealer(CONTEXT)?, plaintext.as_chunks::<CHUNK_LEN>());
        let mut output = vec![0; STRIDE];
        sink.extend(sealer.header());
        for chunk in whole {
            sealer.part(CHUNK_LEN)?.seal(chunk, &mut output)?;
            sink.extend(&output);
        }
        let len = sealer.last_part(rest.len())?.seal(rest, &mut output)?;
        Write::write_all(sink, &output[..len])
    },
    |plaintext, sink| key().encrypt_with(CONTEXT, sink, |writer| writer.write_all(plaintext)),
    |plaintext, sink| {
        let mut writer = key().writer(CONTEXT, sink)?;
        for piece in plaintext.chunks(CHUNK_LEN / 2) {
            writer.write_all(piece).and_then(|()| writer.flush())?;
        }
        writer.finish().map(drop)
    },
    |plaintext, sink| {
        block_on(async {
            let mut writer = key().async_writer(CONTEXT, sink).await?;
            writer.write_all(plaintext).await?;
            writer.shutdown().await
        })
    },
    |plaintext, sink| {
        block_on(async {
            let mut writer = key().async_writer(CONTEXT, sink).await?;
            writer.write_all(plaintext).await?;
            writer.finish().await.map(drop)
        })
    },
    |plaintext, sink| {
        assert_eq!(
            block_on(key().async_encrypt(CONTEXT, plaintext, sink))?,
            plaintext.len() as u64
        );
        Ok(())
    },
    |plaintext, sink| {
        block_on(key().async_encrypt_with(CONTEXT, sink, async |mut sink| {
            for piece in plaintext.chunks(5000) {
                sink.write_all(piece).await?;
            }
            sink.shutdown().await
        }))
    },
    |plaintext, sink| key().ciphertext(CONTEXT, plaintext)?.read_to_end(sink).map(drop),
    |plaintext, sink| io::copy(&mut key().ciphertext(CONTEXT, plaintext)?, sink).map(drop),
    |plaintext, sink| {
        block_on(tokio::io::copy_buf(&mut key().async_ciphertext(CONTEXT, plaintext)?, sink))
            .map(drop)
    },
    |plaintext, sink| {
        block_on(key().async_ciphertext(CONTEXT, plaintext)?.read_to_end(sink)).map(drop)
    },
];

/// Each adds what it releases to its second argument, even if it fails.
type Open = fn(&[u8], &mut Vec<u8>) -> io::Result<()>;

pub(super) const OPENS: [Open; 11] = [
    |sealed, sink| Write::write_all(sink, &key().open(CONTEXT, sealed)?),
    |sealed, sink| {
        in_two_ranges(sealed, |opener, range, source| {
            let wanted = opener.sealed_range(range.clone());
            let mut fetched = source[..(wanted.end - wanted.start) as usize].to_vec();
            let outcome = opener.open_in_place(range, &mut fetched).map(|it| sink.extend(&*it));
            assert!(outcome.is_ok() || fetched.iter().all(|&byte| byte == 0));
            Ok(outcome.map(|()| 0)?)
        })
    },
    |sealed, sink| {
        assert_eq!(key().decrypt(CONTEXT, sealed, &mut *sink)?, sink.len() as u64);
        Ok(())
    },
    |sealed, sink| key().reader(CONTEXT, sealed)?.read_to_end(sink).map(drop),
    |sealed, sink| {
        let mut reader = key().reader(CONTEXT, Cursor::new(sealed))?;
        let len = reader.seek(SeekFrom::End(0))?;
        reader.rewind()?;
        reader.take(len).read_to_end(sink).map(drop)
    },
    |sealed, sink| {
        block_on(async { key().async_reader(CONTEXT, sealed).await?.read_to_end(sink).await })
            .map(drop)
    },
    |sealed, sink| {
        let header = sealed.first_chunk().ok_or(Error::Damaged)?;
        let (opener, output) =
            (key().opener(CONTEXT, header, sealed.len() as u64)?, &mut [0; 10_000]);
        for start in (0..=opener.plaintext_len()).step_by(10_000) {
            let wanted = opener.sealed_range(start..start + 10_000);
            let fetched = &sealed[wanted.start as usize..wanted.end as usize];
            let len = opener.open(start..start + 10_000, fetched, output)?;
            sink.extend(&output[..len]);
        }
        Ok(())
    },
    |sealed, sink| {
        assert_eq!(block_on(key().async_decrypt(CONTEXT, sealed, &mut *sink))?, sink.len() as u64);
        Ok(())
    },
    |sealed, sink| {
        block_on(async {
            let mut reader = key().async_reader(CONTEXT, Cursor::new(sealed)).await?;
            let len = reader.seek(SeekFrom::End(0)).await?;
            reader.rewind().await?;
            reader.take(len).read_to_end(sink).await.map(drop)
        })
    },
    |sealed, sink| {
        in_two_ranges(sealed, |opener, range, source| {
            opener.reader(range, source).read_to_end(sink)
        })
    },
    |sealed, sink| {
        in_two_ranges(sealed, |opener, range, source| {
            block_on(opener.async_reader(range, source).read_to_end(sink))
        })
    },
];

fn in_two_ranges(
    sealed: &[u8],
    mut read: impl FnMut(&file::Opener, Range<u64>, &[u8]) -> io::Result<usize>,
) -> io::Result<()> {
    let header = sealed.first_chunk().ok_or(Error::Damaged)?;
    let opener = key().opener(CONTEXT, header, sealed.len() as u64)?;
    [0..20_000, 20_000..u64::MAX].into_iter().try_for_each(|range| {
        let start = opener.sealed_range(range.clone()).start as usize;
        read(&opener, range, &sealed[start..]).map(drop)
    })
}
