//! What seeks ask of the source, and what streams ask of the allocator.

use super::*;

const PAGE: usize = 4096;

#[derive(Default)]
struct Counted {
    inner: Cursor<Vec<u8>>,
    reads: usize,
    bytes: usize,
    seeks: usize,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reads += 1;
        self.inner.read(buffer).inspect(|count| self.bytes += count)
    }
}

impl Seek for Counted {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.seeks += 1;
        self.inner.seek(to)
    }
}

fn read_pages(pages: impl Iterator<Item = usize>) -> Counted {
    let message = message(300 * PAGE);
    let inner = Cursor::new(by_aead_stream(&rocca(), &message, PAGE, false));
    let mut reader = reader(&rocca(), PAGE, Counted { inner, ..Counted::default() });
    for page in pages {
        let mut bytes = [0; PAGE];
        reader.seek(SeekFrom::Start((page * PAGE) as u64)).unwrap();
        reader.read_exact(&mut bytes).unwrap();
        assert!(bytes == message[page * PAGE..][..PAGE]);
    }
    reader.into_inner()
}

mod slow {
    use super::*;

    #[test]
    fn a_jump_takes_one_seek_and_one_segment() {
        let source = read_pages((1..=256).map(|i| i * 77 % 300));
        assert_eq!((source.seeks, source.bytes), (257, 256 * (PAGE + 32)));
    }

    #[test]
    fn reading_in_order_seeks_once_and_reads_ahead() {
        let source = read_pages(10..266);
        assert!(source.seeks == 2 && source.reads < 40 && source.bytes <= 264 * (PAGE + 32));
    }

    #[test]
    fn memory_follows_the_data_up_to_a_few_segments() {
        let peak = |len: usize, segment_len| {
            let (message, mut opened) = (vec![1; len], vec![0; len]);
            let mut sealed = Vec::with_capacity(2 * len + 32);
            let heap = allocation_counter::measure(|| {
                let mut writer = writer(&rocca(), segment_len, &mut sealed);
                writer.write_all(&message).and_then(|()| writer.try_finish()).unwrap();
                drop(writer);
                reader(&rocca(), segment_len, &*sealed).read_exact(&mut opened).unwrap();
            });
            heap.bytes_max
        };
        assert!(peak(100, 1 << 20) < 2000);
        assert_eq!(peak(200_000, PAGE), peak(2_000_000, PAGE));
    }
}

#[test]
fn a_seek_to_where_the_reader_stands_calls_nothing() {
    let inner = Cursor::new(by_aead_stream(&rocca(), &message(100), 10, false));
    let mut reader = reader(&rocca(), 10, Counted { inner, ..Counted::default() });
    for to in [SeekFrom::Start(0), SeekFrom::Start(35), SeekFrom::Start(500), SeekFrom::End(-5)] {
        reader.seek(to).unwrap();
        for count in [0, 5, 200] {
            io::copy(&mut (&mut reader).take(count), &mut io::sink()).unwrap();
            let (here, before) = (
                reader.stream_position().unwrap(),
                (reader.get_ref().reads, reader.get_ref().seeks),
            );
            assert_eq!(reader.seek(SeekFrom::Start(here)).unwrap(), here);
            assert_eq!((reader.get_ref().reads, reader.get_ref().seeks), before);
        }
    }
}
