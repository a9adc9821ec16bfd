//! `AeadBatch` on datagrams and on long streams, against the same cipher's single calls.

use super::batches::{imix, named};
use super::shapes::cut;
use crate::{Race, Suite, Target};
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
use areion::{Areion256Opp, Areion512Opp};
use calls::sealer::AD;
use rocca::aead::Tag;
use rocca::stream::{Reader, Writer};
use rocca::{AeadBatch, KeyInit, Packet, RoccaS};
use std::hint::black_box;
use std::io::{BufRead, Read, Write};
use std::time::Duration;

/// Each starts `offset` bytes into a cache line.
fn datagrams<A: AeadBatch, const N: usize>(
    arena: &mut [u8],
    lengths: [usize; N],
    offset: usize,
) -> [&mut [u8]; N] {
    cut(&mut arena[offset..], lengths.map(|len| AD.len() + len + size_of::<Tag<A>>()), 0)
}

fn enter<A: AeadBatch + Clone + 'static, const N: usize>(
    race: &mut Race,
    name: &str,
    lengths: [usize; N],
    offset: usize,
) {
    let cipher = A::new(&Default::default());
    let single = cipher.clone();
    race.add_batch(&format!("{name}::encrypt_batch"), N as f64, move |arena| {
        let packet = |bytes| Packet::from_datagram(&cipher, &Default::default(), bytes, AD.len());
        A::encrypt_batch(datagrams::<A, N>(arena, lengths, offset).into_iter().map(packet))
    });
    race.add_batch(&format!("{name}, single calls"), N as f64, move |arena| {
        for datagram in datagrams::<A, N>(arena, lengths, offset) {
            let (header, rest) = datagram.split_at_mut(AD.len());
            let (message, tag) = rest.split_at_mut(rest.len() - size_of::<Tag<A>>());
            let made = single.encrypt_inout_detached(&Default::default(), header, message.into());
            tag.copy_from_slice(&made.unwrap());
        }
    });
}

fn burst<const N: usize>(label: &str, lengths: [usize; N], offset: usize) -> Race {
    let mut race = named(label, lengths);
    enter::<RoccaS, N>(&mut race, "RoccaS", lengths, offset);
    enter::<Areion256Opp, N>(&mut race, "Areion256Opp", lengths, offset);
    enter::<Areion512Opp, N>(&mut race, "Areion512Opp", lengths, offset);
    race
}

pub fn bursts() -> Suite {
    let target = |ours, against| Target { ours, against };
    Suite {
        name: "Batches of datagrams",
        races: vec![
            burst("", [64; 16], 0),
            burst("", [1536; 16], 0),
            burst("", [16384; 16], 0),
            burst("IMIX", imix(), 0),
            // The header has 13 bytes, so only these messages start at a multiple of 16.
            burst("1536 B, aligned", [1536; 16], 3),
            burst("16 KiB, aligned", [16384; 16], 3),
            burst("IMIX, aligned", imix(), 3),
        ],
        targets: vec![
            target("RoccaS::encrypt_batch", ("single calls", &["RoccaS, single calls"])),
            target(
                "Areion256Opp::encrypt_batch",
                ("single calls", &["Areion256Opp, single calls"]),
            ),
            target(
                "Areion512Opp::encrypt_batch",
                ("single calls", &["Areion512Opp, single calls"]),
            ),
        ],
    }
}

fn opp<A: AeadBatch + Clone + 'static>(name: &str, len: usize) -> Race {
    let mut race = Race::new(format!("{name}, {len} B"), len);
    for (name, apart) in [("two buffers", true), ("in place", false)] {
        let (cipher, nonce) = (A::new(&Default::default()), Default::default());
        let mut tags: [Tag<A>; 16] = Default::default();
        race.add_batch(name, 16.0, move |arena| {
            let (inputs, outputs) = arena.split_at_mut(16 * len + 320);
            let buffers = inputs.chunks(len).zip(outputs.chunks_mut(len));
            A::encrypt_batch(tags.iter_mut().zip(buffers).map(
                |(tag, (input, output))| match apart {
                    true => Packet::to_encrypt(&cipher, &nonce, AD, input, output, tag),
                    false => Packet::new(&cipher, &nonce, AD, output, tag),
                },
            ))
        });
    }
    race
}

pub fn opp_with_two_buffers() -> Suite {
    let races = [64, 256, 1408].map(|len| {
        [opp::<Areion256Opp>("Areion256Opp", len), opp::<Areion512Opp>("Areion512Opp", len)]
    });
    let against = ("in place", &["in place"][..]);
    Suite {
        name: "Batches of OPP, with two buffers and in place",
        races: races.into_iter().flatten().collect(),
        targets: vec![Target { ours: "two buffers", against }],
    }
}

const SEGMENT: usize = 16384;
const STREAM: usize = 4 << 20;

/// Takes bytes without copying them.
struct Sink;

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Every entrant puts each byte into a buffer that it reuses. All warm up, or each rival would find
/// its source in the cache only because ours had just fetched it.
pub fn streams() -> Suite {
    let mut race = Race::new("4 MiB", STREAM);
    let (cipher, prefix) = (|| RoccaS::new(&Default::default()), [1; 11].into());
    let message: &[u8] = vec![7; STREAM].leak();
    let write = move |sink: &mut dyn Write| {
        let mut writer = Writer::new(cipher(), &prefix, b"", SEGMENT, sink).unwrap();
        writer.write_all(message).unwrap();
        writer.finish().unwrap();
    };
    let mut sealed = Vec::new();
    write(&mut sealed);
    let sealed: &[u8] = sealed.leak();

    race.add("Writer", move |_| write(&mut Sink));
    race.add("aead-stream, sealing", move |_| {
        let (stream, mut buffer) = (StreamBE32::from_aead(cipher(), &prefix), Vec::new());
        for (number, segment) in (0..).zip(message.chunks(SEGMENT).chain([&[][..]])) {
            buffer.clear();
            buffer.extend_from_slice(segment);
            stream.encrypt_in_place(number, segment.is_empty(), b"", &mut buffer).unwrap();
            Sink.write_all(&buffer).unwrap();
        }
    });
    race.add("Reader", move |_| {
        let mut reader = Reader::new(cipher(), &prefix, b"", SEGMENT, sealed).unwrap();
        while let count @ 1.. = Sink.write(reader.fill_buf().unwrap()).unwrap() {
            reader.consume(count);
        }
    });
    race.add("aead-stream, opening", move |_| {
        let (stream, mut buffer) = (StreamBE32::from_aead(cipher(), &prefix), Vec::new());
        let mut source = sealed;
        for number in 0..=(STREAM / SEGMENT) as u32 {
            buffer.resize(source.len().min(SEGMENT + 32), 0);
            source.read_exact(&mut buffer).unwrap();
            stream.decrypt_in_place(number, source.is_empty(), b"", &mut buffer).unwrap();
            Sink.write_all(&buffer).unwrap();
        }
    });
    race.warm_up_all(Duration::from_millis(3));
    let target = |ours, peer| Target { ours, against: ("aead-stream", peer) };
    Suite {
        name: "Streams of RoccaS, in 16 KiB segments",
        races: vec![race],
        targets: vec![
            target("Writer", &["aead-stream, sealing"]),
            target("Reader", &["aead-stream, opening"]),
        ],
    }
}

/// A buffer that is made for the longest segment would take far longer than the bytes do.
pub fn short_streams() -> Suite {
    let mut race = Race::new("100 B, sealed and opened", 100);
    for (name, len) in [("segments of 1 MiB", 1 << 20), ("segments of 1 KiB", 1 << 10)] {
        let (cipher, prefix) = (RoccaS::new(&Default::default()), Default::default());
        race.add(name, move |arena| {
            let (message, sealed) = arena[..100 + 132].split_at_mut(100);
            let mut writer = Writer::new(cipher.clone(), &prefix, AD, len, &mut *sealed).unwrap();
            writer.write_all(message).and_then(|()| writer.try_finish()).unwrap();
            drop(writer);
            Reader::new(cipher.clone(), &prefix, AD, len, &*sealed)
                .unwrap()
                .read_exact(message)
                .unwrap();
        });
    }
    let against = ("segments of 1 KiB", &["segments of 1 KiB"][..]);
    let targets = vec![Target { ours: "segments of 1 MiB", against }];
    Suite { name: "Short streams of RoccaS", races: vec![race], targets }
}
