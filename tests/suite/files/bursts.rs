//! When bytes reach a sink or a consumer, and in what pieces.

use super::*;
use std::io::BufRead;

const BURST: usize = 256 * 1024;

/// Notes where each write ends.
#[derive(Default)]
struct Ends(Vec<usize>);

impl Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(self.0.last().unwrap_or(&0) + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A source that would make its reader wait.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(ErrorKind::WouldBlock.into())
    }
}

#[test]
fn long_files_are_written_in_aligned_bursts() {
    let plaintext = message(3 * BURST + 5000);
    let sealed = sealed(&plaintext);
    let expected = [BURST, 2 * BURST, 3 * BURST, sealed.len()];
    let mut ends = Ends::default();
    key().encrypt(CONTEXT, &*plaintext, &mut ends).unwrap();
    assert_eq!(ends.0[..3], expected[..3]);
    for len in [1000, 8192, 100_001, plaintext.len()] {
        let mut ends = Ends::default();
        let write = |sink: &mut file::Sink<_>| {
            plaintext.chunks(len).try_for_each(|piece| sink.write_all(piece))
        };
        key().encrypt_with(CONTEXT, &mut ends, write).unwrap();
        assert_eq!(ends.0, expected, "writes of {len}");
    }
    let mut ends = Ends::default();
    key().decrypt(CONTEXT, &*sealed, &mut ends).unwrap();
    assert!(ends.0.ends_with(&[BURST, 2 * BURST, 3 * BURST, plaintext.len()]), "{:?}", ends.0);
}

#[test]
fn a_short_file_takes_one_write() {
    let mut ends = Ends::default();
    key().encrypt(CONTEXT, &[1; 100][..], &mut ends).unwrap();
    assert_eq!(ends.0, [HEADER_LEN + 132]);
}

#[test]
fn no_full_chunk_waits_for_the_source_or_outlasts_a_flush() {
    fn until_it_waits(mut reader: impl BufRead) -> usize {
        let mut bytes = vec![];
        assert_eq!(reader.read_to_end(&mut bytes).unwrap_err().kind(), ErrorKind::WouldBlock);
        bytes.len()
    }
    let plaintext = message(2 * BURST);
    let sealed = sealed(&plaintext);
    for (chunks, more) in [0, 1, 3, 8, 17].into_iter().flat_map(|chunks| [(chunks, 0), (chunks, 9)])
    {
        let (len, sealed_len) = (chunks * CHUNK_LEN, HEADER_LEN + chunks * STRIDE);
        let (plaintext, sealed) = (&plaintext[..len + more], &sealed[..sealed_len + more]);
        let ciphertext = key().ciphertext(CONTEXT, plaintext.chain(Silent)).unwrap();
        assert_eq!(until_it_waits(ciphertext), sealed_len);
        assert_eq!(until_it_waits(key().reader(CONTEXT, sealed.chain(Silent)).unwrap()), len);
        let mut opened = vec![];
        key().decrypt(CONTEXT, sealed.chain(Silent), &mut opened).unwrap_err();
        assert_eq!(opened.len(), len);

        let mut writer = key().writer(CONTEXT, vec![]).unwrap();
        writer.write_all(plaintext).and_then(|()| writer.flush()).unwrap();
        assert_eq!(writer.get_ref().len(), sealed_len);
    }
}
